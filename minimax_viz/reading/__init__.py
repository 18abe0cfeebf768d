"""From text, files, Python values and graphs to a score tree, and back to text."""

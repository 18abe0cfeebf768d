"""From text, files, Python values and graphs to a score tree, and back to text.

Text becomes tokens (`tokens`), tokens become plain lists and dicts (`brackets`, `lines`), and those
become a tree (`nesting`, `building`). `tree_text` runs the first two stages, and `sources` all.
"""

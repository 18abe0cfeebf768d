"""A tree, or a step of a run, as an annotated NetworkX graph."""

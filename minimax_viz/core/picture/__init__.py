"""From an annotated DiGraph to shapes, and to SVG. It imports no search.

`attributes.py`, in the folder above, lists all that it reads of a node.
"""

"""Score trees from text, files, Python values and graphs; and boards, as people type them.

Text becomes tokens (`tokens`), tokens become plain lists and dicts (`brackets`, `lines`), and those
become a tree (`nesting`, `building`). `tree_text` runs the first two stages, and `trees` all.
"""

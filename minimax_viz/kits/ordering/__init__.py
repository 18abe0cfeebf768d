"""`order=`: trying a node's moves in another order."""

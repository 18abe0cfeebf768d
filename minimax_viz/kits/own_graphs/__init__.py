"""`draw`: a learner's own graph, or the steps of their own search, just as annotated."""

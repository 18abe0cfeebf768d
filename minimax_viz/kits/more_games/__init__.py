"""Connect Four, Nim, and the checks of a learner's own game."""

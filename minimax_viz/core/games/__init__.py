"""The rules: what a game is, score trees, and the built-in games."""

"""The rules: the game protocol, score trees, the built-in games, and reading typed input."""

"""At the end of a game's run, a card for each move at the root, with its true value."""

"""What a game tree's graph says of each node. A search writes this, and the picture reads it."""

from typing import NamedTuple

from .games.protocol import MAX
from .games.scores import show

UNSEEN, OPEN, DONE, PRUNED = "unseen", "open", "done", "pruned"
EXACT, LOWER, UPPER = "exact", "lower", "upper"
SIGNS = {EXACT: "", LOWER: "≥", UPPER: "≤"}
ESTIMATE_SIGNS = {EXACT: "≈", LOWER: "≳", UPPER: "≲"}


class Value(NamedTuple):
    number: float
    bound: str = EXACT  # LOWER is "at least", and UPPER "at most"
    estimated: bool = False  # does it rest on the heuristic?
    so_far: bool = False  # is it only of the children that an open node has taken?

    def assures(self, player: str) -> bool:
        """Can the player count on this number or better?"""
        return self.bound in (EXACT, LOWER if player == MAX else UPPER)


def bare_number(value: Value) -> str:
    """Only the number that is passed around, with no word of any bound."""
    return ("≈" if value.estimated else "") + show(value.number)


def label(value: Value) -> str:
    """A value in a picture. An open node may yet pass any bound on what it has so far."""
    if value.so_far:
        return f"{bare_number(value)}…"
    return (ESTIMATE_SIGNS if value.estimated else SIGNS)[value.bound] + show(value.number)

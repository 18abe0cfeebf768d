"""The record of a search: a tree of calls, each of which counts what happened inside it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ..games.protocol import CHANCE, Move, Moves
from ..games.scores import as_score
from .options import Problem

Window = tuple[float, float]  # α and β


class Call:
    """One call of the search. At a leaf it has only a value."""

    __slots__ = ("children", "cuts", "leaves", "moves", "nodes", "player", "value", "windows")

    def __init__(
        self,
        value: float,
        player: str = "",
        moves: Moves = (),
        children: Sequence["Call"] = (),
        windows: Sequence[Window] = (),
    ) -> None:
        self.value = value
        self.player = player
        self.moves = moves  # in the order searched
        self.children = tuple(children)  # after a cut, fewer than the moves
        self.windows = windows  # the one handed to each child, and then a player's last
        nodes, leaves = 1, 0 if children else 1
        cuts = 1 if len(children) < len(moves) else 0
        for child in children:
            nodes += child.nodes
            leaves += child.leaves
            cuts += child.cuts
        self.nodes: int = nodes  # entered, in this call and below it
        self.leaves: int = leaves  # read
        self.cuts: int = cuts

    @property
    def steps(self) -> int:
        """Each node enters and returns, and each but this one is taken. A cut is a step too."""
        return 3 * self.nodes - 1 + self.cuts

    @property
    def skipped(self) -> int:
        """How many children a cut skipped."""
        return len(self.moves) - len(self.children)


class Guess(Call):
    """A call at the depth limit, whose value is the heuristic's."""


class TableHit(Call):
    """A call that the transposition table answered."""

    def __init__(self, first: Call) -> None:
        super().__init__(first.value)
        self.first, self.leaves = first, 0


class ChanceCall(Call):
    def __init__(
        self,
        value: float,
        moves: Moves,
        children: Sequence[Call],
        windows: Sequence[Window],
        odds: Sequence[Fraction],
    ) -> None:
        super().__init__(value, CHANCE, moves, children, windows)
        self.odds = odds


class Leaves(dict[float, Call]):
    """One record for each score, which is checked when it is first met."""

    def __init__(self, kind: type[Call], problem: Problem) -> None:
        self.kind, self.problem = kind, problem

    def __missing__(self, score: Any) -> Call:
        what = "The estimate" if self.kind is Guess else "The game's score"
        number = as_score(score, what)
        self.problem.check_score(number, what)
        call = self[score] = self.kind(number)
        return call


def choice(call: Call) -> Move | None:
    """The root's first move with the best value, if it has a choice."""
    if call.player == CHANCE or not call.children:
        return None
    return call.moves[[child.value for child in call.children].index(call.value)]

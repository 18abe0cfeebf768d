"""The record of a search: a tree of calls, each of which can count what happened inside it."""

from collections.abc import Sequence
from fractions import Fraction

from ..games.protocol import CHANCE, Moves

Counts = tuple[int, int, int]  # nodes entered, leaves read, cuts made


class Call:
    """One call of the search. At a leaf it has only a value."""

    __slots__ = ("children", "counted", "moves", "player", "value")

    def __init__(
        self, value: float, player: str = "", moves: Moves = (), children: Sequence["Call"] = ()
    ) -> None:
        self.value = value
        self.player = player
        self.moves = moves  # in the order searched
        self.children = children  # after a cut, fewer than the moves
        self.counted: Counts | None = None

    def counts(self) -> Counts:
        """Worked out once, however many parents share this call."""
        if self.counted is None:
            nodes, leaves = 1, 0 if self.children else 1
            cuts = 1 if len(self.children) < len(self.moves) else 0
            for child in self.children:
                inner_nodes, inner_leaves, inner_cuts = child.counted or child.counts()
                nodes += inner_nodes
                leaves += inner_leaves
                cuts += inner_cuts
            self.counted = nodes, leaves, cuts
        return self.counted

    @property
    def nodes(self) -> int:
        return self.counts()[0]

    @property
    def leaves(self) -> int:
        return self.counts()[1]

    @property
    def cuts(self) -> int:
        return self.counts()[2]

    @property
    def steps(self) -> int:
        """Each node enters and returns, and each but this one is taken. A cut is a step too."""
        nodes, _, cuts = self.counts()
        return 3 * nodes - 1 + cuts

    @property
    def skipped(self) -> int:
        """How many children a cut skipped."""
        return len(self.moves) - len(self.children)


class Guess(Call):
    """A call at the depth limit, whose value is the heuristic's."""


class Hit(Call):
    """A call that the transposition table answered."""

    def __init__(self, first: Call) -> None:
        super().__init__(first.value)
        self.first, self.counted = first, (1, 0, 0)


class ChanceCall(Call):
    def __init__(
        self, value: float, moves: Moves, children: Sequence[Call], odds: Sequence[Fraction]
    ) -> None:
        super().__init__(value, CHANCE, moves, children)
        self.odds = odds

"""The ranges of an unknown leaf, each worded as an exam answer."""

from collections import Counter
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from math import inf, isinf
from typing import Any

from ...core.games.protocol import Move, Path
from ...core.games.scores import as_fraction, count, exactly, from_fraction, listed, show
from ...core.search.calls import Call
from ...core.search.nodes import Node
from ...core.search.record import walk
from ...core.words.names import edge_name, name_of, role

LISTED = 8  # the most cuts that a row names one by one
SEARCHED, CUT, CUT_ABOVE = "searched", "cut", "cut above"  # the fates of an edge
End = Fraction | float  # a float only if it is infinite


def as_end(x: End) -> End:
    return x if isinf(x) else as_fraction(x)


def number(end: End) -> str:
    """The number in full, because a rounded end would put some x in the wrong range."""
    if isinstance(end, float):
        return show(end)
    decimal = exactly(float(end))
    return decimal if Fraction(decimal) == end else str(end)


@dataclass(frozen=True, repr=False)
class Interval:
    """A range of x in which the best move, the cuts and the value's formula are the same."""

    low: End
    high: End
    has_low: bool
    has_high: bool
    best_move: Move | None
    cuts: frozenset[Path]  # the path of the node under each edge that is cut
    slope: Fraction
    intercept: End
    call: Call = field(compare=False)
    choice: str = ""  # such as "MAX goes to B", or "" if chance moves first
    skipped: str = ""  # such as "the 5 is skipped", or "" with no pruning

    def __contains__(self, x: End) -> bool:
        at = as_end(x)
        above = at >= self.low if self.has_low else at > self.low
        return above and (at <= self.high if self.has_high else at < self.high)

    @cached_property
    def leaves(self) -> list[Path]:
        """The path of each leaf read."""
        return [path for call, path in walk(self.call) if not call.children]

    def value(self, x: float) -> float:
        """The root's value."""
        if isinstance(self.intercept, float):
            return self.intercept
        return from_fraction(self.slope * as_fraction(x) + self.intercept)

    def fate(self, path: Path) -> str:
        """What the search does with the edge down to a node."""
        if path in self.cuts:
            return CUT
        return CUT_ABOVE if any(path[:n] in self.cuts for n in range(len(path))) else SEARCHED

    @property
    def formula(self) -> str:
        """The root's value, written in terms of x."""
        if not self.slope:
            return number(self.intercept)
        times = number(self.slope)
        term = "x" if self.slope == 1 else f"({times})x" if "/" in times else f"{times}x"
        if self.intercept < 0:
            return f"{term} − {number(-self.intercept)}"
        return f"{term} + {number(self.intercept)}" if self.intercept else term

    def __repr__(self) -> str:
        parts = list(filter(None, [f"the value is {self.formula}", self.choice, self.skipped]))
        text = "{}, {}, and {}".format(*parts) if len(parts) == 3 else listed(parts)
        return f"{condition(self, self)}: {text}"


def condition(first: Interval, last: Interval) -> str:
    """The x from the start of one range to the end of another, or of the same."""
    low, high = number(first.low), number(last.high)
    below = f"{'≤' if last.has_high else '<'} {high}"
    if first.low == last.high:
        return f"x = {low}"
    if isinf(first.low):
        return "any x" if isinf(last.high) else f"x {below}"
    if isinf(last.high):
        return f"x {'≥' if first.has_low else '>'} {low}"
    return f"{low} {'≤' if first.has_low else '<'} x {below}"


class Wording:
    """The words for one tree. `root` is of any run of it: only its names and scores are used."""

    def __init__(self, root: Node, leaf: Path, ranges: list[Interval]) -> None:
        self.root, self.leaf, self.x = root, leaf, root.descend(leaf).game
        self.uses = Counter(self.label(node.game) for node in root.walk())
        self.always = frozenset.intersection(*(one.cuts for one in ranges))
        # An edge is named in every row that cuts it, or in none, so no row hides it in a count.
        crowded = [sorted(map(self.rank, one.cuts)) for one in ranges if len(one.cuts) > LISTED]
        self.first_unnamed = min((ranks[LISTED] for ranks in crowded), default=(True, inf))
        self.rows = [self.row(one) for one in ranges]

    def rank(self, cut: Path) -> tuple[bool, float]:
        """How soon a cut is named: first those that depend on x, from the root down."""
        return cut in self.always, len(cut)

    def label(self, node: Any) -> str:
        return "x" if node is self.x else node.name or f"the {show(node.value)}"

    def name(self, node: Node) -> str:
        """A node's name, such as B or the 5, with its place if the tree has another of those."""
        game: Any = node.game
        is_unique = self.uses[self.label(game)] == 1
        if game is not self.x and not game.name:
            return self.label(game) if is_unique else name_of(node)
        name = "x" if game is self.x else name_of(node)
        return name if is_unique or not node.parent else f"{name} under {self.name(node.parent)}"

    def row(self, one: Interval) -> Interval:
        """The range, with its move and its cuts in words."""
        root = self.root
        cuts = [root.descend(cut) for cut in one.cuts if self.rank(cut) < self.first_unnamed]
        # Leaves first: "all of K and L's 2nd leaf" could be taken for two leaves.
        cuts.sort(key=lambda cut: (bool(cut.moves), [node.place for node in cut.lineage]))
        names = [f"all of {self.name(cut)}" if cut.moves else self.name(cut) for cut in cuts]
        total, *named = (node.size.leaves for node in (root, *cuts) if node.size)
        if rest := total - one.call.leaves - sum(named):
            other = "other " if names else ""
            names.append(count(rest, f"{other}leaf", f"{other}leaves"))
        verb = "are" if len(names) > 1 or rest > 1 else "is"
        skipped = f"{listed(names or ['nothing'])} {verb} skipped" if root.problem.prunes else ""
        choice = ""
        if one.best_move is not None:
            best = root.descend((one.best_move,))
            move = f"plays {edge_name(best)}" if edge_name(best) else f"goes to {self.name(best)}"
            choice = f"{role(root.player)} {move}"
        return replace(one, choice=choice, skipped=skipped)

    def where(self, path: Path, wanted: str) -> str:
        """The x for which an edge has this fate, or "" if there are none."""
        runs = groupby(self.rows, lambda row: row.fate(path))
        spans = [list(rows) for found, rows in runs if found == wanted]
        texts = [condition(rows[0], rows[-1]) for rows in spans]
        return listed(texts, "or") if texts else ""

    def edge(self, path: Path) -> str:
        """For which x the edge down to a node is cut."""
        if not self.root.problem.prunes:
            return "Minimax cuts no edge, whatever x is. Choose α-β in the menu."
        cut, above = self.where(path, CUT), self.where(path, CUT_ABOVE)
        edge = f"The edge to {self.name(self.root.descend(path))}"
        if cut and above:
            return f"{edge} is cut for {cut}. It is also skipped for {above}, by a cut above it."
        if above:
            return f"{edge} is skipped for {above}, by a cut above it. It is never cut itself."
        return f"{edge} is cut for {cut}." if cut else f"{edge} is never cut."

"""How a search depends on the score of one leaf, x.

A search only averages numbers and compares them, so every number in it is a straight line in x.
We run the search with an x that notes where each comparison would come out the other way. Up to
the nearest of those crossings nothing changes, and the next run starts there.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, total_ordering
from math import inf, isinf
from typing import Any

from ...core.errors import InputError, TooLarge
from ...core.games.protocol import Path
from ...core.games.scores import as_fraction
from ...core.games.tree import Tree
from ...core.progress import tracked
from ...core.search.calls import Call, choice
from ...core.search.options import RIGHT_TO_LEFT, Problem
from ...core.search.search import Search
from ..editing.reshaping import with_score
from .ranges import End, Interval, as_end

MOST_NODES = 10_000


@total_ordering
@dataclass(frozen=True, eq=False)
class Linear:
    """slope × x + intercept, which the search can use as it does a number."""

    slope: Fraction
    intercept: Fraction
    compare: Callable[["Linear", Any], End]  # gives a number with the sign of their difference

    def __add__(self, other: Any) -> "Linear":
        if isinstance(other, Linear):
            return Linear(self.slope + other.slope, self.intercept + other.intercept, self.compare)
        return Linear(self.slope, self.intercept + as_fraction(other), self.compare)

    def __mul__(self, times: Fraction | int) -> "Linear":
        return Linear(self.slope * times, self.intercept * times, self.compare)

    def __sub__(self, other: Any) -> "Linear":
        return self + as_fraction(other) * -1

    def __rsub__(self, other: Fraction) -> "Linear":
        return self * -1 + other

    def __truediv__(self, other: int) -> "Linear":
        return self * Fraction(1, other)

    def __float__(self) -> float:
        """A stand-in for `isinf`, which is all that asks. The true number depends on x."""
        return 0.0

    def __eq__(self, other: object) -> bool:
        return self.compare(self, other) == 0

    def __lt__(self, other: object) -> bool:
        return self.compare(self, other) < 0

    __radd__ = __add__
    __rmul__ = __mul__
    __hash__ = object.__hash__  # whether two are equal depends on x


def with_x(problem: Problem, leaf: Path, x: Any) -> Problem:
    assert isinstance(problem.source, Tree)
    tree = with_score(problem.source, leaf, x)
    return replace(problem, source=tree, root=tree.root)


def cut_edges(call: Call, path: Path = ()) -> Iterator[Path]:
    """The path of the node under each edge that is cut."""
    yield from ((*path, move) for move in call.moves[len(call.children) :])
    for move, child in zip(call.moves, call.children, strict=False):
        if child.cuts:
            yield from cut_edges(child, (*path, move))


def range_from(problem: Problem, leaf: Path, low: End, is_point: bool) -> Interval:
    """Search for the one number `low`, or else for the open range just above it."""
    crossings = [low if is_point else as_end(problem.bounds[1])]

    @cache
    def compare(line: Linear, other: Any) -> End:
        if isinf(other):
            return -float(other)
        gap: Linear = line - other
        if not gap.slope:
            return gap.intercept
        crossing = -gap.intercept / gap.slope
        if crossing > low:
            crossings.append(crossing)
            return -gap.slope
        return 0 if is_point and crossing == low else gap.slope

    x: Any = Linear(Fraction(1), Fraction(0), compare)
    search = Search(with_x(problem, leaf, x))
    search.leaves[x] = Call(x)  # the search would refuse a score that is not a number
    call = search.solve(search.problem.root)
    move, cuts = choice(call), frozenset(cut_edges(call))
    slope, intercept = Fraction(0), as_end(call.value)
    if isinstance(call.value, Linear):
        slope, intercept = call.value.slope, call.value.intercept
    if is_point:
        slope, intercept = Fraction(0), slope * low + intercept
    return Interval(low, min(crossings), is_point, is_point, move, cuts, slope, intercept, call)


def pieces(problem: Problem, leaf: Path) -> Iterator[Interval]:
    """Points and open ranges in turn, from the lowest x to the highest."""
    x, highest = map(as_end, problem.bounds)
    while True:
        if not isinf(x):
            yield range_from(problem, leaf, x, is_point=True)
        if x == highest:
            return
        piece = range_from(problem, leaf, x, is_point=False)
        x = piece.high
        yield piece


def ranges_of(problem: Problem, leaf: Path) -> list[Interval]:
    """The ranges that cover every x, from low to high. No two neighbours are alike."""
    assert isinstance(problem.source, Tree)
    if problem.source.root.size.nodes > MOST_NODES:
        raise TooLarge(f"An unknown leaf needs a tree of up to {MOST_NODES:,} nodes. Give a part.")
    is_fixed = problem.order in (None, RIGHT_TO_LEFT) or isinstance(problem.order, list)
    if problem.limit != inf or problem.table or not is_fixed:
        raise InputError(
            "An unknown leaf needs a search of the whole tree, with no table, in a fixed order."
        )
    rows: list[Interval] = []
    for piece in tracked(pieces(problem, leaf), "Trying x: {:,} searches"):
        if rows and (both := joined(rows[-1], piece)):
            rows[-1] = both
        else:
            rows.append(piece)
    return rows


def joined(left: Interval, right: Interval) -> Interval | None:
    """Two neighbours as one, if they are alike. The value never jumps, so a point fits any line."""
    if (left.best_move, left.cuts) != (right.best_move, right.cuts):
        return None
    line = right if left.low == left.high else left
    if right.low != right.high and (line.slope, line.intercept) != (right.slope, right.intercept):
        return None
    return replace(
        line, low=left.low, has_low=left.has_low, high=right.high, has_high=right.has_high
    )

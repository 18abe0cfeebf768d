"""How a search depends on the score of one leaf, x.

A search only averages numbers and compares them, so every number in it is a straight line in x.
We run the search with an x that notes where each comparison would come out the other way. Up to
the nearest of those crossings nothing changes, and the next run starts there.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property, total_ordering
from math import inf, isinf
from typing import Any

from ...core.errors import InputError, TooLarge
from ...core.games.editing import with_score
from ...core.games.protocol import Move, Path
from ...core.games.scores import as_fraction, from_fraction
from ...core.games.tree import Tree
from ...core.progress import tracked
from ...core.search.calls import Call, choice
from ...core.search.options import RIGHT_TO_LEFT, Problem
from ...core.search.record import walk
from ...core.search.search import Search

MOST_NODES = 10_000
End = Fraction | float  # a float only if it is infinite


def as_end(x: End) -> End:
    return x if isinf(x) else as_fraction(x)


@total_ordering
@dataclass(frozen=True, eq=False)
class Line:
    """slope × x + intercept, which the search can use as it does a number."""

    slope: Fraction
    intercept: Fraction
    compare: Callable[["Line", Any], End]  # gives a number with the sign of their difference

    def __add__(self, other: Any) -> "Line":
        if isinstance(other, Line):
            return Line(self.slope + other.slope, self.intercept + other.intercept, self.compare)
        return Line(self.slope, self.intercept + as_fraction(other), self.compare)

    def __mul__(self, times: Fraction | int) -> "Line":
        return Line(self.slope * times, self.intercept * times, self.compare)

    def __sub__(self, other: Any) -> "Line":
        return self + as_fraction(other) * -1

    def __rsub__(self, other: Fraction) -> "Line":
        return self * -1 + other

    def __truediv__(self, other: int) -> "Line":
        return self * Fraction(1, other)

    def __float__(self) -> float:
        return 0.0  # only `isinf` asks

    def __eq__(self, other: object) -> bool:
        return self.compare(self, other) == 0

    def __lt__(self, other: object) -> bool:
        return self.compare(self, other) < 0

    __radd__, __rmul__, __hash__ = __add__, __mul__, object.__hash__


@dataclass(frozen=True)
class Range:
    """The values of x for which the best move, the cuts and the value's line are the same."""

    low: End
    high: End
    has_low: bool
    has_high: bool
    best_move: Move | None
    cuts: frozenset[Path]  # the path of the node under each edge that is cut
    slope: Fraction
    intercept: End
    call: Call = field(compare=False)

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


def with_x(problem: Problem, leaf: Path, x: Any) -> Problem:
    assert isinstance(problem.source, Tree)
    tree = with_score(problem.source, leaf, x)
    return replace(problem, source=tree, root=tree.root)


def cuts_in(call: Call, path: Path = ()) -> Iterator[Path]:
    yield from ((*path, move) for move in call.moves[len(call.children) :])
    for move, child in zip(call.moves, call.children, strict=False):
        if child.cuts:
            yield from cuts_in(child, (*path, move))


def range_from(problem: Problem, leaf: Path, low: End, is_point: bool) -> Range:
    """The one number `low`, or else the open range just above it."""
    crossings = [low if is_point else as_end(problem.bounds[1])]

    @cache
    def compare(line: Line, other: Any) -> End:
        if isinf(other):
            return -float(other)
        gap: Line = line - other
        if not gap.slope:
            return gap.intercept
        crossing = -gap.intercept / gap.slope
        if crossing > low:
            crossings.append(crossing)
            return -gap.slope
        return 0 if is_point and crossing == low else gap.slope

    x: Any = Line(Fraction(1), Fraction(0), compare)
    search = Search(with_x(problem, leaf, x))
    search.leaves[x] = Call(x)  # the search would refuse a score that is not a number
    call = search.solve(search.problem.root)
    move, cuts = choice(call), frozenset(cuts_in(call))
    slope, intercept = Fraction(0), as_end(call.value)
    if isinstance(call.value, Line):
        slope, intercept = call.value.slope, call.value.intercept
    if is_point:
        slope, intercept = Fraction(0), slope * low + intercept
    return Range(low, min(crossings), is_point, is_point, move, cuts, slope, intercept, call)


def pieces(problem: Problem, leaf: Path) -> Iterator[Range]:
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


def ranges_of(problem: Problem, leaf: Path) -> list[Range]:
    """The ranges that cover every x, from low to high. No two neighbours are alike."""
    assert isinstance(problem.source, Tree)
    if problem.source.root.size.nodes > MOST_NODES:
        raise TooLarge(f"An unknown leaf needs a tree of up to {MOST_NODES:,} nodes. Give a part.")
    is_fixed = problem.order in (None, RIGHT_TO_LEFT) or isinstance(problem.order, list)
    if problem.limit != inf or problem.table or not is_fixed:
        raise InputError(
            "An unknown leaf needs a search of the whole tree, with no table, in a fixed order."
        )
    rows: list[Range] = []
    for piece in tracked(pieces(problem, leaf), "Trying x: {:,} searches"):
        if rows and (both := joined(rows[-1], piece)):
            rows[-1] = both
        else:
            rows.append(piece)
    return rows


def joined(left: Range, right: Range) -> Range | None:
    """Two neighbours as one, if they are alike. The value never jumps, so a point fits any line."""
    if (left.best_move, left.cuts) != (right.best_move, right.cuts):
        return None
    line = right if left.low == left.high else left
    if right.low != right.high and (line.slope, line.intercept) != (right.slope, right.intercept):
        return None
    return replace(
        line, low=left.low, has_low=left.has_low, high=right.high, has_high=right.has_high
    )

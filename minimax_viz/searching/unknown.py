"""How a search depends on the score of one leaf, x, found by running it at a few values of x.

A search does nothing but compare numbers. While every comparison comes out the same way, each of
those numbers is a straight line in x, so two runs give the lines. The search can change only
where two lines that it compares cross: at a score, or under a chance node somewhere between.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import inf, isinf
from typing import NamedTuple

from ..errors import InputError, TooLarge
from ..games.editing import with_score
from ..games.protocol import CHANCE, Move, Path
from ..games.scores import as_fraction, from_fraction
from ..games.tree import Tree
from ..progress import tracked
from .answers import choice
from .nodes import Node, root_of
from .options import RIGHT_TO_LEFT, Problem
from .record import walk

MOST_NODES = 10_000
End = Fraction | float  # a float only if it is infinite


def as_end(x: float | Fraction) -> End:
    return x if isinf(x) else as_fraction(x)


@dataclass(frozen=True)
class Range:
    """The values of x for which the best move, the leaves read and the value's line are one."""

    low: End
    high: End
    has_low: bool
    has_high: bool
    best_move: Move | None
    leaves: list[Path]
    slope: Fraction
    intercept: End

    def __contains__(self, x: float | Fraction) -> bool:
        at = as_end(x)
        above = at >= self.low if self.has_low else at > self.low
        return above and (at <= self.high if self.has_high else at < self.high)

    def value(self, x: float) -> float:
        """The root's value."""
        if isinstance(self.intercept, float):
            return self.intercept
        return from_fraction(self.slope * as_fraction(x) + self.intercept)


def with_x(problem: Problem, leaf: Path, x: float) -> Problem:
    assert isinstance(problem.source, Tree)
    tree = with_score(problem.source, leaf, x)
    return replace(problem, source=tree, root=tree.root)


def comparisons(node: Node) -> Iterator[tuple[float, float]]:
    """Each pair of numbers that the search compared, at a node and below it."""
    assert node.call
    prunes = node.problem.prunes
    for taken, call in enumerate(node.call.children):
        if call.children:
            yield from comparisons(node.child(taken))
        if node.player != CHANCE:
            yield call.value, node.totals.best[taken]
            if prunes:
                yield from ((call.value, bound) for bound in (node.alpha, node.beta))
        elif prunes:
            before, after = node.average(taken), node.average(taken + 1)
            if probability := node.odds[taken]:
                needed = before.needed(probability, node.alpha, node.beta)
                yield from zip(needed, node.problem.bounds, strict=True)
            yield from ((after.most, node.alpha), (after.least, node.beta))


class Probe(NamedTuple):
    """One ordinary run."""

    x: Fraction
    root: Node
    pairs: list[tuple[float, float]]

    @property
    def signs(self) -> list[int]:
        return [(a > b) - (a < b) for a, b in self.pairs]

    def range(self, low: End, high: End, slope: Fraction = Fraction(0)) -> Range:
        call = self.root.call
        assert call
        leaves = [path for inner, path in walk(call) if not inner.children]
        intercept = as_end(call.value) - slope * self.x
        return Range(low, high, low == high, low == high, choice(call), leaves, slope, intercept)


class Sweep:
    def __init__(self, problem: Problem, leaf: Path) -> None:
        self.problem, self.leaf = problem, leaf

    def probe(self, x: Fraction) -> Probe:
        root = root_of(with_x(self.problem, self.leaf, from_fraction(x)))
        return Probe(x, root, list(comparisons(root)))

    def between(self, one: Probe, other: Probe) -> Range | None:
        """The open range that two runs are both in, if they made the same comparisons."""
        if one.signs != other.signs:
            return None

        def slope(first: float, second: float) -> Fraction:
            if first == second:
                return Fraction(0)
            return (as_fraction(second) - as_fraction(first)) / (other.x - one.x)

        crossings = list(map(as_end, self.problem.bounds))
        for (a, b), (c, d) in zip(one.pairs, other.pairs, strict=True):
            if (a, b) != (c, d) and not (isinf(a) or isinf(b)) and slope(a, c) != slope(b, d):
                gap = as_fraction(b) - as_fraction(a)
                crossings.append(one.x + gap / (slope(a, c) - slope(b, d)))
        low = max(x for x in crossings if x < one.x)
        high = min(x for x in crossings if x > one.x)
        assert one.root.call and other.root.call
        return one.range(low, high, slope(one.root.call.value, other.root.call.value))

    def beside(self, x: Fraction, limit: End) -> Range:
        """The open range that holds the numbers just past x, towards a limit."""
        if isinstance(limit, Fraction):
            step = (limit - x) / 64
        else:
            step = (1 + abs(x) // 100) * Fraction(1 if limit > x else -1, 4)
        for _ in range(30):
            found = self.between(self.probe(x + step), self.probe(x + 2 * step))
            if found and found.low <= x <= found.high:
                return found
            step /= 8
        raise InputError("These scores are too close together, for their size, to tell apart.")

    def onwards(self, x: Fraction, limit: End) -> Iterator[Range]:
        """Each open range from x to a limit, and the point at its far end."""
        end: End = x
        while end != limit:
            found = self.beside(Fraction(end), limit)
            end = found.high if limit > x else found.low
            yield found
            if isinstance(end, Fraction):
                yield self.probe(end).range(end, end)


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
    sweep = Sweep(problem, leaf)
    low, high = map(as_end, problem.bounds)
    start = Fraction(0 if isinf(low) else low)
    down, up = (list(tracked(sweep.onwards(start, end), "Ranges: {:,}")) for end in (low, high))
    rows: list[Range] = []
    for piece in (*down[::-1], sweep.probe(start).range(start, start), *up):
        if rows and (both := joined(rows[-1], piece)):
            rows[-1] = both
        else:
            rows.append(piece)
    return rows


def joined(left: Range, right: Range) -> Range | None:
    """Two neighbours as one, if they are alike. The value never jumps, so a point fits any line."""
    if (left.best_move, left.leaves) != (right.best_move, right.leaves):
        return None
    line = right if left.low == left.high else left
    if right.low != right.high and (line.slope, line.intercept) != (right.slope, right.intercept):
        return None
    if right.low == right.high and right.low < left.high:  # a point inside it
        return left
    return replace(
        line, low=left.low, has_low=left.has_low, high=right.high, has_high=right.has_high
    )

"""Random trees that are built to have the cuts asked for.

Seen from the side to move, a call ends LOW (at or under its own bound), INSIDE its window, or
HIGH (at or over the opponent's bound). Choosing an ending for each call fixes the cuts, and
the leaves are then ranked to fit. No two leaves tie, so both tie rules make the same cuts.
"""

import math
import random
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ...core.attributes import Graph
from ...core.errors import Advice, InputError, TooLarge, brief, whole_number
from ...core.games.protocol import CHANCE, MAX
from ...core.games.scores import count as counted
from ...core.progress import tracked
from ...core.run import Run
from ...core.search.nodes import Node
from ...sources import score_tree, search

LOW, INSIDE, HIGH = "low", "inside", "high"
MAX_LEAVES, MAX_TOTAL, MAX_BRANCHING = 5000, 500_000, 50


class Plan(NamedTuple):
    """A call part of the way through its children."""

    branching: int
    depth: int
    ending: str
    has_own: bool  # is its own bound finite?
    has_other: bool
    left: int
    improved: bool = False

    def choices(self) -> list[str]:
        """How the next child may end. One that ends LOW is so good for this call that it cuts."""
        allowed = {HIGH: self.has_own, INSIDE: self.ending != LOW, LOW: self.ending == HIGH}
        return [ending for ending, ok in allowed.items() if ok]

    def child(self, ending: str) -> "Plan":
        b = self.branching
        return Plan(b, self.depth - 1, ending, self.has_other, self.has_own, b)

    def after(self, ending: str) -> "Plan":
        rose = ending == INSIDE
        return self._replace(
            has_own=self.has_own or rose, left=self.left - 1, improved=self.improved or rose
        )

    def later_cuts(self, ending: str) -> float:
        return int(self.left > 1) if ending == LOW else most_cuts(self.after(ending))

    def cuts_with(self, ending: str) -> float:
        return most_cuts(self.child(ending)) + self.later_cuts(ending)


@cache
def most_cuts(plan: Plan) -> float:
    """The most cuts that the rest of a call can make; -inf if it cannot end as planned."""
    if plan.depth == 0:
        return 0
    if plan.left == 0:
        return 0 if plan.ending == LOW or (plan.ending == INSIDE and plan.improved) else -math.inf
    return max(map(plan.cuts_with, plan.choices()), default=-math.inf)


class Ranking:
    """Makes one tree's leaves from left to right, and ranks them to fit a plan."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.leaves: list[int] = []  # their numbers, from the lowest score to the highest

    def leaf(self, above: int | None, below: int | None) -> int:
        """A new leaf, ranked anywhere between two others."""
        first = 0 if above is None else self.leaves.index(above) + 1
        last = len(self.leaves) if below is None else self.leaves.index(below)
        self.leaves.insert(self.rng.randint(first, last), len(self.leaves))
        return len(self.leaves) - 1

    def call(
        self, plan: Plan, is_max: bool, own: int | None, other: int | None, need: float
    ) -> tuple[int, int]:
        """Make a call's leaves, left to right. Returns the leaf that it passes up, and its cuts."""
        if plan.depth == 0:
            ends = {LOW: (None, own), INSIDE: (own, other), HIGH: (other, None)}[plan.ending]
            return self.leaf(*(ends if is_max else ends[::-1])), 0
        cuts, value = 0, 0
        while plan.left:
            ending = self.rng.choice(
                [e for e in plan.choices() if plan.cuts_with(e) >= max(need - cuts, 0)]
            )
            due = need - cuts - plan.later_cuts(ending)
            value, made = self.call(plan.child(ending), not is_max, other, own, due)
            cuts += made
            if ending == LOW:
                for _ in range((plan.left - 1) * plan.branching ** (plan.depth - 1)):
                    self.leaf(None, None)
                return value, cuts + int(plan.left > 1)
            own, plan = value if ending == INSIDE else own, plan.after(ending)
        return own if plan.ending == INSIDE and own is not None else value, cuts


def is_deep(cut: Node) -> bool:
    """Would the parent's own best value fail to justify this cut?"""
    parent = cut.parent
    assert cut.call
    if parent is None:
        return False
    if cut.index == 0 or parent.player == cut.player:
        return True
    best, value = parent.totals.best[cut.index], cut.call.value
    if value == best:
        return not cut.problem.cut_on_equal
    return (value < best) == (cut.player == MAX)


def has_deep_cut(run: Run) -> bool:
    cuts = (node for node in cuts_in(run.root) if node.depth > 2 and node.supplier())
    return any(is_deep(node) for node in cuts if all(n.player != CHANCE for n in node.lineage))


def exercises(
    count: int,
    *,
    seed: int | str,
    branching: int = 2,
    depth: int = 3,
    min_cuts: int = 0,
    deep_cutoff: bool = False,
) -> list[Graph]:
    """Different random trees, the same for the same seed.

    min_cuts: at least so many nodes skip a child under alpha-beta.
    deep_cutoff: some cut is one that the parent's own best value would not justify.
    """
    count, min_cuts = whole_number("count", count, 0), whole_number("min_cuts", min_cuts, 0)
    branching, depth = whole_number("branching", branching, 2), whole_number("depth", depth, 1)
    if not isinstance(seed, int | str):
        raise InputError(f"seed must be a whole number or text, not {brief(seed)}.")
    leaves = branching ** min(depth, 20)
    if leaves > MAX_LEAVES or count * leaves > MAX_TOTAL or branching > MAX_BRANCHING:
        raise TooLarge(
            f"Exercises have up to {MAX_BRANCHING} children a node, {MAX_LEAVES:,} leaves a tree "
            f"and {MAX_TOTAL:,} in all. Ask for fewer or smaller ones."
        )
    plan = Plan(branching, depth, INSIDE, False, False, branching)
    if min_cuts > (most := int(most_cuts(plan))):
        raise InputError(
            f"A tree of branching {branching} and depth {depth} can have {counted(most, 'cut')} "
            f"at most, not {min_cuts}. Make it deeper or wider.",
            Advice("Or lower {}.", "min_cuts"),
        )
    if deep_cutoff and depth < 4:
        raise InputError(
            "A deep cutoff needs four plies: its bound comes from three up.",
            Advice("Use {}.", "depth", 4),
        )
    found = distinct_scores(plan, min_cuts, deep_cutoff, random.Random(seed))
    numbers = tracked(range(count), "Making exercises: {:,}")
    return [score_tree(next(found), branching=branching) for _ in numbers]


def distinct_scores(plan: Plan, need: int, deep: bool, rng: random.Random) -> Iterator[list[int]]:
    leaves = plan.branching**plan.depth
    spread, seen = max(9, leaves * 2 // 3), set()
    while True:
        ranking = Ranking(rng)
        ranking.call(plan, True, None, None, need)
        numbers = sorted(rng.sample(range(-spread, spread + 1), leaves))
        scores = [score for _, score in sorted(zip(ranking.leaves, numbers, strict=True))]
        if tuple(scores) in seen:
            spread += 1  # small numbers are running out
        elif not deep or has_deep_cut(search(scores, "alphabeta", branching=plan.branching)):
            seen.add(tuple(scores))
            yield scores


def within(scores: list[float], bounds: tuple[float, float], rng: random.Random) -> list[float]:
    """Whole numbers within the bounds that rank as these scores do, and so keep their cuts."""
    (low, high), ample = bounds, 9 + 2 * len(scores)
    first = min(high, 0) - ample if math.isinf(low) else low
    last = max(low, 0) + ample if math.isinf(high) else high
    room = range(math.ceil(first), math.floor(last) + 1)
    if len(room) < len(scores):
        raise InputError(
            f"{len(scores)} different whole scores do not fit within these bounds.",
            Advice("Widen {}, or make the tree smaller.", "bounds"),
        )
    return reranked(scores, room, rng)


def reranked(scores: list[float], pool: Sequence[float], rng: random.Random) -> list[float]:
    """New scores that rank as the old ones do. Without chance or bounds, no cut changes."""
    old = sorted(set(scores))
    if len(old) > len(pool):
        return scores
    new = dict(zip(old, sorted(rng.sample(pool, len(old))), strict=True))
    return [new[score] for score in scores]


def cuts_in(node: Node) -> Iterator[Node]:
    """The nodes that skip a child, in the order that they do."""
    if node.call and node.call.cuts:
        for child in node.children():
            yield from cuts_in(child)
        if node.skipped:
            yield node

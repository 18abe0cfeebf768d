"""The one search. Minimax, alpha-beta, depth limits, ordering and chance all go through `expand`.

The search returns a tree of calls. Without a transposition table a call depends only on its
position, window and remaining depth, so equal calls are one shared record, while the counts
stay those of the plain algorithm.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..errors import MAX_LEVELS, MAX_NODES, MAX_SECONDS, Advice, InputError, TooLarge
from ..games.protocol import CHANCE, Game, Move, Path, has_identity, odds_of
from ..games.scores import as_score
from ..progress import Progress, bulk
from .ordering import ordering
from .problem import CannotPrune, Problem

INF = math.inf
EXACT, LOWER, UPPER = "exact", "lower", "upper"


@dataclass(slots=True, eq=False, repr=False)
class Call:
    """One call of the search, and all that happened inside it."""

    value: float
    estimated: bool = False  # did a heuristic stand in for any leaf below?
    bound: str = EXACT
    moves: Sequence[Move] = ()  # in the order searched; after a cut, more moves than children
    children: Sequence["Call"] = ()
    best_index: int = 0  # the first child that gave the value
    nodes: int = 1
    leaves: int = 1
    cuts: int = 0
    seen_at: Path | None = None  # for a hit in the table, where the position was searched


class Search:
    """The search of one problem, with the calls it has made so far."""

    def __init__(self, problem: Problem, budget: int = MAX_NODES) -> None:
        self.problem = problem
        self.budget = budget
        self.work = self.next_check = 0
        self.met_chance = False
        self.progress = Progress("Searching: {:,} positions")
        self.known: dict[Any, Call] = {}
        self.leaves: dict[tuple[float, bool], Call] = {}
        self.ordered = ordering(problem.order, problem.me, self.true_value)
        self.oracle: Search | None = None
        self.visit: Callable[[Game, Path, float, float, float], Call] = (
            self.look_up if problem.table else self.reuse if problem.repeats else self.expand
        )

    @bulk()
    def solve(self, game: Game, depth: float) -> Call:
        """Search a position with the window wide open."""
        self.progress = Progress("Searching: {:,} positions")
        try:
            return self.visit(game, (), -INF, INF, depth)
        finally:
            self.progress.end()

    def expand(self, game: Game, path: Path, alpha: float, beta: float, depth: float) -> Call:
        """Search a position. Outside the window from alpha to beta, the value may be a bound."""
        problem = self.problem
        self.work += 1
        if self.work >= self.next_check or len(path) > MAX_LEVELS:
            self.check_limits(path)
        moves = tuple(game.moves())
        if not moves:
            return self.leaf(game.score(problem.me), False)
        if depth == 0:
            return self.leaf(problem.evaluate(game), True)
        if self.ordered:
            moves = self.ordered(game, moves, path, depth)
        if game.to_move == CHANCE:
            return self.average(game, moves, path, depth)

        is_max, prunes, visit = game.to_move == problem.me, problem.prunes, self.visit
        ceiling = beta
        children: list[Call] = []
        value, best, exact, estimated, nodes, leaves, cuts = 0.0, 0, True, False, 1, 0, 0
        for move in moves:
            child = visit(game.play(move), path + (move,), alpha, beta, depth - 1)  # noqa: RUF005
            if not children or (child.value > value if is_max else child.value < value):
                value, best, exact = child.value, len(children), child.bound is EXACT
            elif child.value == value and child.bound is EXACT:
                exact = True
            children.append(child)
            nodes += child.nodes
            leaves += child.leaves
            cuts += child.cuts
            estimated |= child.estimated
            if prunes:
                if is_max and value > alpha:
                    alpha = value
                elif not is_max and value < beta:
                    beta = value
                if alpha > beta or (alpha == beta and problem.cut_on_equal):
                    break

        if len(children) < len(moves):
            cuts, exact = cuts + 1, False
        # Nothing unread can change an infinite value: it is as far as its bound can go.
        bound = EXACT if exact or value in (INF, -INF) else LOWER if value >= ceiling else UPPER
        return Call(value, estimated, bound, moves, children, best, nodes, leaves, cuts)

    def average(self, game: Game, moves: Sequence[Move], path: Path, depth: float) -> Call:
        """A chance node: the children's values, weighed by their probabilities."""
        if self.problem.prunes:
            raise CannotPrune
        self.met_chance = True
        children = [self.visit(game.play(m), (*path, m), -INF, INF, depth - 1) for m in moves]
        value = weighed(odds_of(game, moves), children)
        nodes, leaves = 1 + sum(c.nodes for c in children), sum(c.leaves for c in children)
        estimated = any(child.estimated for child in children)
        return Call(value, estimated, EXACT, moves, children, 0, nodes, leaves)

    def leaf(self, score: Any, estimated: bool) -> Call:
        if type(score) is not int:
            score = as_score(score, "The estimate" if estimated else "The game's score")
        call = self.leaves.get((score, estimated))
        if call is None:
            call = self.leaves[score, estimated] = Call(score, estimated)
        return call

    def reuse(self, game: Game, path: Path, alpha: float, beta: float, depth: float) -> Call:
        """Share the record of an equal call. Nobody can tell that it was not made again."""
        key = game, game.to_move, alpha, beta, depth
        call = self.known.get(key)
        if call is None:
            call = self.known[key] = self.expand(game, path, alpha, beta, depth)
        return call

    def look_up(self, game: Game, path: Path, alpha: float, beta: float, depth: float) -> Call:
        """A transposition table, as taught: a stored bound serves only if it settles the call."""
        key = game, game.to_move, depth
        hit = self.known.get(key)
        if hit is not None:
            low, high = (hit.value, beta) if hit.bound is LOWER else (alpha, hit.value)
            if hit.bound is EXACT or low > high or (low == high and self.problem.cut_on_equal):
                return hit
        call = self.expand(game, path, alpha, beta, depth)
        self.known[key] = Call(call.value, call.estimated, call.bound, leaves=0, seen_at=path)
        return call

    def true_value(self, game: Game, path: Path, depth: float) -> float:
        """A value from a search on the side, which the best and the worst order need."""
        if self.oracle is None:
            plain = replace(self.problem, order=None, table=False, prunes=False)
            self.oracle = Search(replace(plain, repeats=has_identity(game) or plain.is_tree))
        self.oracle.progress = self.progress
        return self.oracle.visit(game, path, -INF, INF, depth).value

    def check_limits(self, path: Path) -> None:
        seconds = self.progress.tick(self.work)
        self.next_check = self.work + min(self.work // 16, 256)  # often at first: it may be slow
        if len(path) > MAX_LEVELS:
            cause = f"goes on for more than {MAX_LEVELS} moves"
        elif self.problem.is_tree:
            return  # its size was checked when it was built
        elif self.work > self.budget or seconds > MAX_SECONDS:
            cause = f"is too large to search: stopped after {self.work:,} positions"
        else:
            return
        raise TooLarge(f"This game {cause}.", Advice("Use a smaller {}.", "depth"))


def weighed(odds: Sequence[float], children: Sequence[Call]) -> float:
    """The sum of probability × value, over as many children as are given."""
    terms = [p * child.value for p, child in zip(odds, children, strict=False) if p]
    if INF in terms and -INF in terms:
        raise InputError(
            "A chance node has both ∞ and -∞, which have no average. Use finite scores."
        )
    return float(f"{math.fsum(terms):.14g}")  # so that 1/3 of 3, 3 and 3 ties with 3

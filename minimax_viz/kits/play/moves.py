"""The best move and each move's value, by the quickest search, for when nobody watches it."""

from dataclasses import replace

from ...core.attributes import Value
from ...core.games.protocol import Move, is_built_in
from ...core.search.calls import choice
from ...core.search.options import Evaluate, Problem
from ...core.search.search import Search
from ...core.search.values import Values
from ...sources import Source, make_problem
from ..ordering.sorters import PROMISING


def best_move(
    game: Source, *, depth: int | None = None, evaluate: Evaluate | None = None, side: object = None
) -> Move | None:
    """The first move with the best value, or None if the game is over."""
    search = quickest(make_problem(game, depth=depth, evaluate=evaluate, side=side))
    return choice(search.solve(search.problem.root))


def move_values(
    game: Source, *, depth: int | None = None, evaluate: Evaluate | None = None, side: object = None
) -> dict[Move, float]:
    """Each move's exact value for MAX."""
    values = valued_moves(make_problem(game, depth=depth, evaluate=evaluate, side=side))
    return {move: value.number for move, value in values.items()}


def quickest(problem: Problem) -> Search:
    """The search that does the least work."""
    order = PROMISING if is_built_in(problem.root) else None
    return Search(replace(problem, prunes=True, table=problem.repeats, order=order))


def valued_moves(problem: Problem) -> dict[Move, Value]:
    search, root = quickest(problem), problem.root
    values, moves = Values(search.problem), root.moves() if problem.limit else ()
    return {move: values.of(search.solve(root.play(move), 1)) for move in moves}

"""Quick answers, for when nobody watches the search."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from ..games.protocol import CHANCE, Move
from ..reading.sources import Source
from .engine import Search
from .ordering import PROMISING
from .problem import CannotPrune, Evaluate, Problem, make_problem

T = TypeVar("T")


def quickly(problem: Problem, ask: Callable[[Search], T]) -> T:
    """Ask the search that does the least work."""
    order = PROMISING if hasattr(problem.root, "promising_moves") else None
    quick = replace(problem, table=problem.repeats, order=order)
    try:
        return ask(Search(replace(quick, prunes=True)))
    except CannotPrune:  # a game shows its chance nodes only when it is searched
        return ask(Search(quick))


def best_move(
    game: Source, *, depth: int | None = None, evaluate: Evaluate | None = None
) -> Move | None:
    """The first move with the best value, or None if the game is over."""
    problem = make_problem(game, depth=depth, evaluate=evaluate)
    call = quickly(problem, lambda search: search.solve(problem.root, problem.depth))
    return call.moves[call.best_index] if call.children and problem.root.to_move != CHANCE else None


def move_values(
    game: Source, *, depth: int | None = None, evaluate: Evaluate | None = None
) -> dict[Move, float]:
    """Each move's exact value for MAX, who in a game is the side to move."""
    problem = make_problem(game, depth=depth, evaluate=evaluate)
    root, depth_left = problem.root, problem.depth - 1
    moves = list(root.moves()) if problem.depth else []
    return quickly(
        problem, lambda search: {m: search.solve(root.play(m), depth_left).value for m in moves}
    )

"""Quick answers, for when nobody watches the search."""

from dataclasses import replace

from ..games.protocol import CHANCE, Move
from ..games.sources import Source
from ..games.tree import Tree
from .engine import Search
from .ordering import PROMISING
from .problem import Evaluate, Problem, pose


def quickest(problem: Problem, budget: int | None = None) -> Search:
    """The search that finds the problem's values with the least work."""
    ours = hasattr(problem.root, "promising_moves")
    # A learner's game may turn up a chance node at any depth, so it is not pruned.
    prunes = ours or (isinstance(problem.source, Tree) and not problem.source.has_chance)
    quick = replace(
        problem,
        prunes=prunes or problem.prunes,
        cut_on_equal=True,
        table=problem.repeats,
        order=PROMISING if ours else None,
    )
    return Search(quick) if budget is None else Search(quick, budget)


def best_move(
    game: Source, *, depth: int | None = None, evaluate: Evaluate | None = None
) -> Move | None:
    """The first move with the best value, or None if the game is over."""
    problem = pose(game, depth=depth, evaluate=evaluate)
    call = quickest(problem).solve(problem.root, problem.depth)
    return call.moves[call.best] if call.children and problem.root.to_move != CHANCE else None


def move_values(
    game: Source, *, depth: int | None = None, evaluate: Evaluate | None = None
) -> dict[Move, float]:
    """Each move's exact value for MAX, who in a game is the side to move."""
    problem = pose(game, depth=depth, evaluate=evaluate)
    search, root = quickest(problem), problem.root
    moves = root.moves() if problem.depth else ()
    return {move: search.solve(root.play(move), problem.depth - 1).value for move in moves}

"""Another exercise like a given one: the same tree with new scores, or a board as full."""

import math
import random
from dataclasses import replace
from fractions import Fraction

from ...core.errors import InputError
from ...core.games.scores import as_fraction, from_fraction
from ...core.games.tictactoe import TicTacToe
from ...core.games.tree import Tree, TreeNode
from ...core.run import Run
from ..editing.reshaping import rebuilt
from ..play.moves import move_values
from .exercises import has_deep_cut, reranked

CHANGES = 80  # that are tried on a tree's scores


def has_another(run: Run) -> bool:
    return not run.root.in_game or type(run.problem.source) is TicTacToe


def one_like(model: Run, last: Run, rng: random.Random) -> Run:
    """A run like `model`, with the same options, and not the `last` one again."""
    source = last.problem.source
    if isinstance(source, TicTacToe):
        return Run(model.problem.on(another_board(source, rng)))
    return another_tree(model, last, rng)


def another_board(last: TicTacToe, rng: random.Random) -> TicTacToe:
    """A board with as many free cells, from 3 to 7, on which the move matters."""
    free = min(max(len(last.moves()), 3), 7)
    while True:
        game = TicTacToe(prefer_fast_wins=last.prefer_fast_wins)
        while len(game.moves()) > free:
            game = game.play(rng.choice(game.moves()))
        if game.board != last.board and len(set(move_values(game).values())) > 1:
            return game


def another_tree(model: Run, last: Run, rng: random.Random) -> Run:
    """The last tree with new scores, and with as many cuts as the model.

    We swap two scores at a time, and keep each change that leaves enough cuts. That suits any
    shape, order and tie rule, and chance too, since the search itself is the judge.
    """
    tree = last.problem.source
    assert isinstance(tree, Tree)
    leaves = [node for node in tree.root.walk() if not node.children]
    run, scores, pool, deep = last, tree.root.scores, score_pool(model), has_deep_cut(model)
    wanted = max(model.cuts, 1)  # one, if the search can make any
    for attempt in range(CHANGES):
        tried = two_swapped(scores, rng) if attempt else reranked(scores, pool, rng)
        changed = Run(model.problem.on(with_scores(tree, dict(zip(leaves, tried, strict=True)))))
        if changed.cuts >= min(wanted, run.cuts) and (not deep or has_deep_cut(changed)):
            run, scores = changed, tried
    if scores == tree.root.scores:
        raise InputError("No other scores were found that give this tree as many cuts.")
    return run


def with_scores(tree: Tree, scores: dict[TreeNode, float]) -> Tree:
    return rebuilt(tree, lambda node: replace(node, value=scores.get(node, node.value)))


def score_pool(run: Run) -> list[float]:
    """Round numbers about as large as the run's own scores, and within its bounds."""
    low, high = run.problem.bounds
    if math.isinf(low) or math.isinf(high):
        assert isinstance(run.problem.root, TreeNode)
        scores = run.problem.root.scores
        finite = [score for score in scores if math.isfinite(score)] or [0]
        spare = max(9 + len(scores) - (max(finite) - min(finite)), 0) / 2  # room for all to differ
        low, high = max(min(finite) - spare, low), min(max(finite) + spare, high)
    step = Fraction(10) ** math.floor(math.log10((high - low) / 4))
    if high - low >= 4:
        step = max(step / 100, Fraction(1))
    first, last = math.ceil(as_fraction(low) / step), math.floor(as_fraction(high) / step)
    return [from_fraction(number * step) for number in range(first, last + 1)]


def two_swapped(scores: list[float], rng: random.Random) -> list[float]:
    swapped, (a, b) = list(scores), rng.choices(range(len(scores)), k=2)
    swapped[a], swapped[b] = scores[b], scores[a]
    return swapped

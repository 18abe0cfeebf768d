"""The order in which a node's moves are tried. Every sort is stable."""

import inspect
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from math import inf
from numbers import Integral
from typing import Any

from ...core.errors import InputError, brief, one_of
from ...core.games.protocol import CHANCE, MAX, Game, Move, Moves, about
from ...core.games.tree import Tree, TreeNode
from ...core.search.options import RIGHT_TO_LEFT, Order, Problem, Sorter
from ...core.search.search import Search

PROMISING = "promising"  # a built-in game's own order, for answers that nobody watches


def sorter_for(search: Search) -> Sorter:
    """The function that sorts a node's moves."""
    problem, order = search.problem, search.problem.order
    if order == RIGHT_TO_LEFT:
        return lambda game, moves, depth: moves[::-1]
    if order == PROMISING:  # the root keeps its order, so that the first best move stays first
        to_the_end = problem.limit == inf
        return lambda game, moves, depth: game.promising_moves(to_the_end) if depth else moves
    if isinstance(order, str):
        return by_value(problem, search)
    if not callable(order):
        return as_listed(order or ())
    if wants_position(order):
        return lambda game, moves, depth: tuple(sorted(moves, key=lambda m: order(game, m)))
    return lambda game, moves, depth: tuple(sorted(moves, key=order))


def by_value(problem: Problem, main: Search) -> Sorter:
    """The best or the worst move first, by the values of a plain search on the side."""
    repeats = problem.repeats or problem.is_tree
    plain = Search(replace(problem, order=None, table=False, prunes=False, repeats=repeats))

    def sort(game: Game, moves: Moves, depth: int) -> Moves:
        player = problem.player(game)
        if player == CHANCE:
            return moves
        plain.progress = main.progress  # they share one time limit
        values = {m: plain.minimax(game.play(m), -inf, inf, depth + 1).value for m in moves}
        highest_first = (player == MAX) == (problem.order == "best")
        return tuple(sorted(moves, key=values.__getitem__, reverse=highest_first))

    return sort


def as_listed(order: Iterable[Move]) -> Sorter:
    """The moves in the list come first. In a tree, a node's name stands for the move to it."""
    rank = {move: place for place, move in enumerate(dict.fromkeys(order))}

    def place(game: Game, move: Move) -> int:
        if move not in rank and isinstance(game, TreeNode):
            move = game.play(move).name
        return rank.get(move, len(rank))

    return lambda game, moves, depth: tuple(sorted(moves, key=lambda move: place(game, move)))


def wants_position(key: Callable[..., Any]) -> bool:
    """Is it `key(position, move)`, rather than `key(move)`?"""
    if not inspect.isfunction(key):
        return False
    return sum(p.default is p.empty for p in inspect.signature(key).parameters.values()) == 2


def checked_order(order: Order, source: Tree | Game) -> Order:
    """The option in its one spelling, if it suits the source."""
    if order is None or callable(order):
        return order
    if isinstance(order, str) or not isinstance(order, Iterable):
        try:
            named = one_of("order", order, "best", "worst", RIGHT_TO_LEFT, "left-to-right")
        except InputError:
            raise InputError(
                f"order is {brief(order)}. Give 'best', 'worst', 'right-to-left', a list of moves "
                "or a key function."
            ) from None
        return None if named == "left-to-right" else named
    moves = list(order)
    if isinstance(source, Tree) and source.root.position is None:
        known = {name for node in source.nodes() for name in (node.name, *node.moves())}
        for move in moves:
            is_place = isinstance(move, Integral) and 0 in known
            if not is_place and not (isinstance(move, Hashable) and move in known):
                raise InputError(f"order lists {brief(move)}, which is no move or node here.")
        return moves
    game = source.root if isinstance(source, Tree) else source
    legal = list(game.moves())
    is_alien = moves and legal and type(moves[0]) is not type(legal[0])
    if is_alien and not any(move in legal for move in moves):
        raise InputError(f"order lists {brief(moves[0])}, but moves look like {legal[0]!r}.")
    if (word := about(game).move) and 0 in moves:
        raise InputError(f"order lists 0, but {word}s are counted from 1. Add 1 to each.")
    return moves

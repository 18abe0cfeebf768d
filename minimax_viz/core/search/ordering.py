"""The order in which a node's moves are tried. Every sort is stable."""

import inspect
from collections.abc import Callable, Iterable
from math import inf
from typing import Any

from ..games.protocol import CHANCE, MAX, Game, Move, Moves
from ..games.tree import TreeNode
from .options import RIGHT_TO_LEFT, Problem

Sorter = Callable[[Any, Moves, int], Moves]  # of a position, its moves and its depth
PROMISING = "promising"  # a built-in game's own order, for answers that nobody watches


def ordering(problem: Problem, value_of: Callable[[Game, int], float]) -> Sorter | None:
    """The function that sorts a node's moves, if they need sorting."""
    order = problem.order

    def by_value(game: Game, moves: Moves, depth: int) -> Moves:
        player = problem.player(game)
        if player == CHANCE:
            return moves
        values = {move: value_of(game.play(move), depth + 1) for move in moves}
        highest_first = (player == MAX) == (order == "best")
        return tuple(sorted(moves, key=values.__getitem__, reverse=highest_first))

    if order is None:
        return None
    if order == RIGHT_TO_LEFT:
        return lambda game, moves, depth: moves[::-1]
    if order == PROMISING:  # the root keeps its order, so that the first best move stays first
        to_the_end = problem.limit == inf
        return lambda game, moves, depth: game.promising_moves(to_the_end) if depth else moves
    if isinstance(order, str):
        return by_value
    if not callable(order):
        return as_listed(order)
    if wants_position(order):
        return lambda game, moves, depth: tuple(sorted(moves, key=lambda m: order(game, m)))
    return lambda game, moves, depth: tuple(sorted(moves, key=order))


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

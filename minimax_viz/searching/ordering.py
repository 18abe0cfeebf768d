"""The order in which a node's moves are tried. Every sort is stable."""

import inspect
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from ..errors import InputError, brief, one_of
from ..games.connect_four import ConnectFour
from ..games.protocol import CHANCE, Game, Move, Path
from ..games.tictactoe import TicTacToe

Order = str | Iterable[Move] | Callable[..., Any] | None
Moves = tuple[Move, ...]
Sorter = Callable[[Game, Moves, Path, float], Moves]

PROMISING = "promising"  # a built-in game's own order, for answers that nobody watches


def checked_order(order: Order, game: Game) -> Order:
    if order is None or callable(order):
        return order
    if isinstance(order, str) or not isinstance(order, Iterable):
        try:
            return one_of("order", order, "best", "worst")
        except InputError:
            raise InputError(
                f"order is {brief(order)}. Give 'best', 'worst', a list of moves or a key function."
            ) from None
    moves, legal = list(order), list(game.moves())
    is_alien = moves and legal and type(moves[0]) is not type(legal[0])
    if is_alien and not any(move in legal for move in moves):
        raise InputError(f"order lists {brief(moves[0])}, but moves look like {legal[0]!r}.")
    if isinstance(game, TicTacToe | ConnectFour) and 0 in moves:
        raise InputError("order lists 0, but cells and columns are counted from 1. Add 1 to each.")
    return moves


def ordering(
    order: Order, me: Hashable, value_of: Callable[[Game, Path, float], float]
) -> Sorter | None:
    """The function that sorts a node's moves, if they need sorting."""
    if order is None:
        return None
    if order == PROMISING:  # the root keeps its order, so that the first best move stays first
        return lambda game, moves, path, _: tuple(game.promising_moves()) if path else moves  # type: ignore[attr-defined]
    if isinstance(order, str):

        def by_value(game: Game, moves: Moves, path: Path, depth: float) -> Moves:
            def value(move: Move) -> float:
                return value_of(game.play(move), (*path, move), depth - 1)

            if game.to_move == CHANCE:
                return moves
            highest_first = (game.to_move == me) == (order == "best")
            return tuple(sorted(moves, key=value, reverse=highest_first))

        return by_value
    if not callable(order):
        rank = {move: place for place, move in reversed(list(enumerate(order)))}
        last = max(rank.values(), default=0) + 1
        return lambda game, moves, *_: tuple(sorted(moves, key=lambda m: rank.get(m, last)))
    if wants_position(order):
        return lambda game, moves, *_: tuple(sorted(moves, key=lambda m: order(game, m)))
    return lambda game, moves, *_: tuple(sorted(moves, key=order))


def wants_position(key: Callable[..., Any]) -> bool:
    """Is it `key(position, move)`, rather than `key(move)`?"""
    if not inspect.isfunction(key):
        return False
    return sum(p.default is p.empty for p in inspect.signature(key).parameters.values()) == 2

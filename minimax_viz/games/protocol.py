"""What the search needs from a game."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any, Protocol

from ..errors import InputError, brief
from .scores import as_score

Move = Any
Path = tuple[Move, ...]
MAX, MIN, CHANCE = "max", "min", "chance"


class Game(Protocol):
    """A position that never changes. It may also have `estimate(player)`, a heuristic."""

    @property
    def to_move(self) -> Hashable:
        """Whose turn it is: any name for a player, or "chance"."""

    def moves(self) -> Collection[Move]:
        """The legal moves; none when the game is over. Chance may give {move: probability}."""

    def play(self, move: Move) -> "Game":
        """The new position after the move."""

    def score(self, player: Any) -> float:
        """What the finished game is worth to the player."""


def check_game(game: Any) -> None:
    """Catch the usual slips in a learner's game before the search trips over them."""
    name = type(game).__name__
    if isinstance(game, type):
        raise InputError(f"{game.__name__} is a class. Give a position: {game.__name__}().")
    for part in ("to_move", "moves", "play", "score"):
        if not hasattr(game, part):
            raise InputError(
                f"{name} has no {part}. A game needs to_move, moves(), play(move), score(player)."
            )
    if callable(game.to_move):
        raise InputError(f"{name}.to_move is a method. Make it a field or a @property.")
    moves = game.moves()
    if not isinstance(moves, Iterable):
        raise InputError(f"{name}.moves() gave {brief(moves)}. Return a list, empty at the end.")
    for move in list(moves)[:1]:
        after = game.play(move)
        if after is game or not hasattr(after, "moves"):
            raise InputError(f"{name}.play() must return a new position and leave this one alone.")


def has_identity(game: Game) -> bool:
    """Can equal positions be recognised, and so be looked up in a dict?"""
    try:
        hash(game)
    except TypeError:
        return False
    return type(game).__eq__ is not object.__eq__


def check_odds(odds: Iterable[object], where: str) -> list[float]:
    """The probabilities of a chance node."""
    checked = [as_score(p, f"A probability at {where}") for p in odds]
    if min(checked) < 0 or abs(sum(checked) - 1) > 1e-6:
        raise InputError(
            f"The probabilities at {where} are {brief(checked)}, which add up to "
            f"{sum(checked):g}. They must be 0 or more and add up to 1, such as 1/3 and 2/3."
        )
    return checked


def uneven(odds: list[float]) -> list[float] | None:
    """The odds, unless they are all the same, which needs no saying."""
    return odds if len(set(odds)) > 1 else None


def odds_of(game: Game, moves: Sequence[Move]) -> list[float]:
    """The probability of each of a chance position's moves."""
    odds = game.moves()
    if isinstance(odds, Mapping):
        return check_odds([odds[move] for move in moves], "a chance position")
    return [1 / len(moves)] * len(moves)

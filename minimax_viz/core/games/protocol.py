"""What the search needs from a game, and what a built-in game adds to that."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypeGuard

from ..errors import InputError, brief
from .scores import as_fraction, as_score

Move = Any
Moves = tuple[Move, ...]  # those of one position
Path = tuple[Move, ...]  # one after another, from the root
MAX, MIN, CHANCE = "max", "min", "chance"
PLAYERS = (MAX, MIN, CHANCE)
TURNS = (MAX, MIN)  # the usual cycle of players
A_GAME_NEEDS = "A game needs to_move, moves(), play(move) and score(player), as lesson 4 shows."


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


class About(NamedTuple):
    """How a game is named and drawn. With these defaults, it shows itself through `str`."""

    grid: tuple[int, int] | None = None  # the columns and rows of its `board`
    drops: bool = False  # is a move a column that a disc falls down, rather than a cell?
    move: str = ""  # the word for a move that is a number from 1
    line: str = ""  # what the winner has
    field: str = ""  # what its text is, for the editor's field
    depth: int | None = None  # how far the computer looks ahead, if not to the end
    good_order: Moves | None = None  # moves that are usually strong, first


class BuiltIn(ABC):
    """A game of ours: it needs no checking, and it says how it is named and drawn."""

    __slots__ = ()
    about: ClassVar[About]
    players: ClassVar = "X", "O"
    to_move: str

    @abstractmethod
    def moves(self) -> Sequence[Move]: ...

    @abstractmethod
    def identity(self) -> Hashable:
        """The same for the same position of one search, and quick to look up."""

    @abstractmethod
    def highest_score(self, moves: float) -> float:
        """The most that a game can score if it takes so many more moves, or longer."""

    @abstractmethod
    def scoring(self) -> str:
        """What a win scores, as a sentence."""

    @abstractmethod
    def heuristic(self) -> str:
        """What its `estimate` is, in words."""

    @abstractmethod
    def from_text(self, text: str) -> "BuiltIn":
        """The position that is typed, under the same rules. `str` gives that text."""

    def rules(self) -> list[str]:
        """In words, the options that it was made with."""
        return []

    def promising_moves(self, to_the_end: bool) -> Moves:
        """Moves that include a best one, in an order that prunes well."""
        order = self.about.good_order
        return tuple(sorted(self.moves(), key=order.index) if order else self.moves())

    def move_text(self, move: Move) -> str:
        return str(move)

    def as_root(self) -> Self:
        """The same position, as the start of a search."""
        return self


def about(game: object) -> About:
    return game.about if isinstance(game, BuiltIn) else About()


def looks_like_game(source: object) -> bool:
    """Has it any part of a game? One is enough, so that it is told which parts are missing."""
    return any(hasattr(source, part) for part in ("moves", "play", "to_move"))


def is_built_in(game: object) -> TypeGuard[BuiltIn]:
    """Is it one of our own games? A learner's subclass is not: it may have changed the rules."""
    return isinstance(game, BuiltIn) and "about" in vars(type(game))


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


def odds_of(game: Game, moves: Sequence[Move]) -> Sequence[Fraction]:
    """The probability of each of a chance position's moves."""
    odds = game.moves()
    if isinstance(odds, Mapping):
        return exact_odds(*(odds[move] for move in moves))
    return [Fraction(1, len(moves))] * len(moves)


@lru_cache(maxsize=256)
def exact_odds(*odds: object) -> Sequence[Fraction]:
    fractions = [as_fraction(p) for p in check_odds(odds, "a chance position")]
    total = sum(fractions)
    return [p / total for p in fractions]


def player_name(player: object) -> str:
    """What a player is called. An enum's member, or an object, goes by its `name`."""
    return str(getattr(player, "name", player))


@dataclass
class Referee:
    """What a search is told about a game. This one trusts it, as it can a tree or our own."""

    max_player: Hashable  # the `to_move` of MAX
    even: float | None  # the score of a draw, if it is known what wins
    repeats: bool  # can one position come up twice, and be recognised?
    identify: Callable[[Any], Hashable]  # the same for the same position

    def admit(self, game: Game, names: list[Any]) -> None:
        """Add whoever moves here to the names met so far."""
        names.append(game.to_move)

    def explain(self, error: Exception) -> None:
        """Raise a clearer error, if a slip in the game has caused this one."""

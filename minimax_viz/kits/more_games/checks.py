"""Checking one position of a learner's own game, for slips that would give a wrong answer."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import islice
from math import isclose
from numbers import Real
from typing import Any

from ...core.errors import MAX_NODES, InputError, TooLarge, brief
from ...core.games.protocol import A_GAME_NEEDS, CHANCE, Game, Move
from ...core.games.scores import as_score
from .watching import Watch, fields_of


def has_identity(game: Game) -> bool:
    """Can equal positions be recognised, and so be looked up in a dict?"""
    try:
        hash(game)
    except TypeError:
        return False
    return type(game).__eq__ is not object.__eq__


def identity(game: Any) -> Hashable:
    """The same only for the same position, even if its == overlooks a field."""
    fields = tuple(fields_of(game).values())
    if isinstance(game, tuple):
        fields += tuple(game)
    try:
        hash(fields)
    except TypeError:
        return game, repr(fields)
    # A dataclass is no more than its fields, which are quicker to compare.
    kind: Any = type(game) if hasattr(game, "__dataclass_fields__") else game
    return kind, fields


def fingerprint(game: Any) -> Any:
    """The same for the same position, even of a game that has no ==."""
    return identity(game) if has_identity(game) else (type(game), repr(fields_of(game)))


def where(game: Game) -> str:
    """A position, as a message points to it."""
    has_text = (
        type(game).__str__ is not object.__str__ or type(game).__repr__ is not object.__repr__
    )
    fields = (f"{name}={brief(value)}" for name, value in fields_of(game).items())
    text = " ".join((str(game) if has_text else ", ".join(fields)).split())
    return f"at “{text}”" if len(text) < 100 else f"at “{text[:99]}…”"


def check_position(game: Game, max_player: Hashable) -> None:
    """Try each method on one position."""
    moves = checked_moves(game)
    if not moves:
        score_of(game, max_player)
    checked_plays(game, moves)


def checked_moves(game: Game) -> list[Move]:
    given = game.moves()

    def slip(what: str, fix: str) -> InputError:
        return InputError(f"{type(game).__name__}.moves() gave {what} {where(game)}.", fix)

    if not isinstance(given, Iterable):
        raise slip(brief(given), "Return a list, empty at the end.")
    moves = list(islice(given, MAX_NODES + 1))
    if len(moves) > MAX_NODES:
        raise TooLarge(*slip(f"more than {MAX_NODES:,} moves", "That is the limit.").args)
    if isinstance(given, Mapping):
        if game.to_move != CHANCE and are_odds(list(given.values())):
            fix = f"There to_move is {brief(game.to_move)}, which is a player. Make it 'chance'."
            raise slip("probabilities", fix)
    elif game.to_move == CHANCE and hold_their_odds(moves):
        raise slip(
            brief(moves),
            "The outcomes in a list are equally likely, but these seem to hold probabilities. "
            "Return a dict: {outcome: probability}.",
        )
    for move in moves:
        try:
            hash(move)
        except TypeError:
            fix = "A move must never change: make it a tuple, a number or text."
            raise slip(f"the move {brief(move)}", fix) from None
    return moves


def checked_plays(game: Game, moves: Sequence[Move]) -> list[Game]:
    """The position after each of the moves."""
    if not moves:
        return []
    name, watch, children = type(game).__name__, Watch(game), []
    for move in moves:
        child = game.play(move)
        if (watch.undo_changes() and watch.change_matters(move)) or child is game:
            raise InputError(
                f"{name}.play({brief(move)}) changes the position that it is called on, "
                f"{where(game)}. Return a new position, with copies of the lists that change: "
                "copy.deepcopy(self), not copy.copy(self)."
            )
        if not hasattr(child, "moves"):
            raise InputError(
                f"{name}.play({brief(move)}) gave {brief(child)} {where(game)}. "
                "Return a new position."
            )
        children.append(child)
    return children


def hold_their_odds(outcomes: list[Move]) -> bool:
    """Are they pairs such as (value, probability), either way round?"""
    if not all(isinstance(outcome, tuple | list) for outcome in outcomes):
        return False
    return any(map(are_odds, zip(*outcomes, strict=False)))


def are_odds(values: Sequence[Any]) -> bool:
    in_range = all(isinstance(p, Real) and 0 <= float(p) < 1 for p in values)
    return in_range and isclose(sum(values), 1, abs_tol=0.02)


def score_of(game: Game, player: Hashable) -> float:
    score = game.score(player)
    if type(score) is int:
        return score
    return as_score(score, f"{type(game).__name__}.score({brief(player)}) {where(game)}")


def check_parts(game: Any) -> None:
    name = type(game).__name__
    if isinstance(game, type):
        raise InputError(f"{game.__name__} is a class. Give a position: {game.__name__}().")
    for part in ("to_move", "moves", "play", "score"):
        if not hasattr(game, part):
            raise InputError(f"{name} has no {part}.", A_GAME_NEEDS)
        if part != "to_move" and not callable(getattr(game, part)):
            raise InputError(f"{name}.{part} must be a method, not a field or a @property.")
    if callable(game.to_move):
        raise InputError(f"{name}.to_move is a method. Make it a field or a @property.")

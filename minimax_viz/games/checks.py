"""Catching the slips in a learner's own game, which would give a wrong answer or a traceback.

Before a search, `survey` plays through the game: all of a small one, and a sample of a large one.
"""

import random
from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from itertools import pairwise
from math import isclose
from numbers import Real
from typing import Any, NamedTuple

from ..errors import MAX_LEVELS, InputError, brief
from .protocol import CHANCE, Game
from .scores import as_score, show
from .watching import Watch, fields_of

SURVEYED = 1500  # moves
LONG_RUN = 4  # moves by a side that never passes the turn; one fewer if it is the only side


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
    return game, fields


def first_player(game: Game) -> Hashable:
    """MAX is the side to move, or after chance the first side that moves."""
    for _ in range(MAX_LEVELS):
        if game.to_move != CHANCE or not (moves := list(game.moves())):
            break
        game = game.play(moves[0])
    return game.to_move


def where(game: Game) -> str:
    """A position, as a message points to it."""
    has_text = (
        type(game).__str__ is not object.__str__ or type(game).__repr__ is not object.__repr__
    )
    fields = (f"{name}={brief(value)}" for name, value in fields_of(game).items())
    text = " ".join((str(game) if has_text else ", ".join(fields)).split())
    return f"at “{text[:99]}{'…' if text[99:] else ''}”"


def check_position(game: Any, max_player: Hashable = None) -> list[Game]:
    """Try each method on one position. Gives the positions that follow it."""
    name = type(game).__name__
    moves = game.moves()
    if not isinstance(moves, Iterable):
        raise InputError(
            f"{name}.moves() gave {brief(moves)} {where(game)}. Return a list, empty at the end."
        )
    if isinstance(moves, Mapping) and game.to_move != CHANCE and are_odds(list(moves.values())):
        raise InputError(
            f"{name}.moves() gave probabilities {where(game)}, but to_move is "
            f"{brief(game.to_move)}, which would be searched as a player. Make it 'chance' there."
        )
    moves, children = list(moves), []
    if not moves and max_player is not None:
        score_of(game, max_player)
    watch = Watch(game) if moves else None
    for move in moves:
        try:
            hash(move)
        except TypeError:
            raise InputError(
                f"{name}.moves() gave the move {brief(move)} {where(game)}. A move must never "
                "change: make it a tuple, a number or text."
            ) from None
        child = game.play(move)
        assert watch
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


def are_odds(values: list[Any]) -> bool:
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
            raise InputError(
                f"{name} has no {part}. A game needs to_move, moves(), play(move), score(player)."
            )
        if part != "to_move" and not callable(getattr(game, part)):
            raise InputError(f"{name}.{part} must be a method, not a field or a @property.")
    if callable(game.to_move):
        raise InputError(f"{name}.to_move is a method. Make it a field or a @property.")


class Sample(NamedTuple):
    runs: dict[Hashable, int]  # for each side that moves, the most moves that it makes in a row
    passing: set[Hashable]  # the sides that are seen to pass the turn
    endings: list[Game]


def sample_of(root: Game) -> Sample:
    """Check positions along seeded random games, so that every depth is reached."""
    rng, sample, tried = random.Random(0), Sample({}, set(), []), 0
    todo, is_known = [(root, 0, 1)], has_identity(root)
    seen: set[Hashable] = set()
    while todo and tried < SURVEYED:
        game, depth, run = todo.pop()
        children, side = check_position(game), game.to_move
        tried += len(children)
        if children:
            sample.runs[side] = max(sample.runs.get(side, 0), run)
        else:
            sample.endings.append(game)
        if any(child.to_move != side for child in children):
            sample.passing.add(side)
        if is_known:
            children = [child for child in children if identity(child) not in seen]
            seen.update(map(identity, children))
        if children and depth < MAX_LEVELS:
            rng.shuffle(children)
            todo += [(c, depth + 1, run + 1 if c.to_move == side else 1) for c in children]
        elif todo:  # go on from anywhere
            todo.append(todo.pop(rng.randrange(len(todo))))
    return sample


def survey(root: Any, mid_game: bool) -> float | None:
    """Refuse a game with a slip. Gives the score of a draw, if the scores show what that is.

    `mid_game` allows for a game with extra turns, whose last moves may all be one side's.
    """
    check_parts(root)
    runs, passing, endings = sample_of(root)
    me = first_player(root)
    scores = [score_of(game, me) for game in endings]
    for side, run in runs.items():
        long_run = LONG_RUN if len(runs) > 1 else LONG_RUN - 1
        is_stuck = side != CHANCE and side not in passing and run >= long_run
        if is_stuck and not mid_game and (any(scores) or not endings):
            raise InputError(
                f"{type(root).__name__}.to_move never changes once it is {brief(side)}, in the "
                f"games that begin {where(root)}. Have play() pass the turn to the other player."
            )
    others = [side for side in runs if side not in (me, CHANCE)]
    if others:
        evens = {check_scores(endings, me, other) for other in others}
        return evens.pop() if len(evens) == 1 else None
    # In the last moves of a game the other side is seen only as the one whose turn it would be.
    for side in (game.to_move for game in endings if game.to_move not in (me, CHANCE, None)):
        with suppress(LookupError, AttributeError, TypeError):  # such as "over", who is no player
            return check_scores(endings, me, side)
    return None


def check_scores(endings: list[Game], me: Hashable, other: Hashable) -> float | None:
    """Minimax needs what is better for one side to be worse for the other."""
    pairs = {(score_of(game, me), score_of(game, other)): game for game in endings}
    ranked = sorted(pairs, key=lambda pair: (pair[0], -pair[1]))
    clash = next(([low, high] for low, high in pairwise(ranked) if high[1] > low[1]), [])
    # One score for both, whoever made the last move, is a score "for the side to move".
    if len(ranked) == 1 and ranked[0][0] == ranked[0][1] not in (0, 0.5):
        clash = ranked if len({str(game.to_move) for game in endings}) > 1 else []
    if clash:
        found = ", and ".join(
            f"{show(a)} to {brief(me)} and {show(b)} to {brief(other)} {where(pairs[a, b])}"
            for a, b in clash
        )
        ignores = all(a == b for a, b in pairs)
        raise InputError(
            f"{type(endings[0]).__name__}.score(player) gives {found}. Minimax needs what is "
            "better for one side to be worse for the other.",
            "Use `player`: return the score for one side, and its negative for the other."
            if ignores
            else "Return the player's points less the opponent's.",
        )
    sums = {round(a + b, 9) if a != -b else 0 for a, b in pairs}
    return sums.pop() / 2 if len(sums) == 1 else None

"""The referee of a learner's game, which trusts it only as far as it has been tried."""

import traceback
from collections.abc import Hashable
from itertools import takewhile
from typing import Any

from ...core.errors import MAX_LEVELS, Advice, InputError, TooLarge
from ...core.games.protocol import CHANCE, Game, Referee
from ...core.games.scores import count
from ...core.search.minimax import Minimax
from ...core.search.options import Options
from .checks import check_position, fingerprint, has_identity, identity, where
from .players import admit
from .survey import Survey


class WaryReferee(Referee):
    """Names the slips that the search meets, since a large game is surveyed only in part."""

    def admit(self, game: Game, names: list[Any]) -> None:
        admit(game, names)

    def explain(self, error: Exception) -> None:
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        calls = [frame.f_locals for frame in frames if frame.f_code is Minimax.minimax.__code__]
        line = [call["node"] for call in calls]  # the positions on the way to the error
        if not isinstance(error, TooLarge):
            for game in line:
                check_position(game, self.max_player)
        elif calls and calls[-1]["depth"] >= MAX_LEVELS:
            check_ending(line)


def check_ending(line: list[Game]) -> None:
    """Say why a line of play has not ended, if its positions show why."""
    name, rolls = type(line[0]).__name__, len(list(takewhile(is_chance, reversed(line))))
    stuck = f"Have {name}.play() give the turn back to a player after a roll."
    seen: dict[Hashable, int] = {}
    for number, game in enumerate(line):
        first = seen.setdefault(fingerprint(game), number)
        if first == number:
            continue
        cause = (
            f"This game can go on for ever: the position {where(game)} comes again, "
            f"{count(number - first, 'move')} later."
        )
        if all(map(is_chance, line[first:])):
            raise TooLarge(cause, "Only chance moves in between.", stuck) from None
        fix = "Keep a count of the moves in the position, and end the game at some number."
        raise TooLarge(cause, fix, Advice("Or look only so far ahead: {}.", "depth", 4)) from None
    if rolls > MAX_LEVELS / 2:
        cause = f"From the position {where(line[-rolls])}, to_move stays 'chance'"
        raise TooLarge(f"{cause} for {rolls} moves in a row.", stuck) from None


def is_chance(game: Game) -> bool:
    return game.to_move == CHANCE


def surveyed(game: Game, given: Options, mid_game: bool) -> Referee:
    """The referee of a game that has passed its survey."""
    survey = Survey(game, given.side, mid_game)
    if given.depth is not None and given.evaluate is None and hasattr(game, "estimate"):
        survey.check_estimates(given.depth)
    if given.table and not has_identity(game):
        raise InputError(
            f"A table must recognise equal positions. Make {type(game).__name__} a "
            "@dataclass(frozen=True) that holds tuples, not lists."
        )
    return WaryReferee(survey.max_player, survey.even, has_identity(game), identity)

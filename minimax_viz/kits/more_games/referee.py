"""The referee of a learner's game, which trusts it only as far as it has been tried."""

import traceback
from typing import Any

from ...core.errors import InputError
from ...core.games.protocol import Game, Referee
from ...core.search.minimax import Minimax
from ...core.search.options import Options
from .checks import check_position, has_identity, identity
from .players import admit
from .survey import Survey


class WaryReferee(Referee):
    """A large game is surveyed only in part, so the search may still meet a slip."""

    def admit(self, game: Game, names: list[Any]) -> None:
        admit(game, names)

    def explain(self, error: Exception) -> None:
        for frame, _ in traceback.walk_tb(error.__traceback__):
            if frame.f_code is Minimax.minimax.__code__:
                check_position(frame.f_locals["node"], self.max_player)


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

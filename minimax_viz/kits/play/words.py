"""What `play` says of a game."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...core.games.protocol import CHANCE, Game, Move
from ...core.games.scores import show
from ...core.run import Run
from ...core.search.options import Problem
from ...core.words.positions import move_phrase
from ..more_games.checks import score_of


class Turn(NamedTuple):
    game: Game  # the position before the move
    move: Move
    run: Run | None = None  # the search that chose it, if the computer did


def replies(turns: Sequence[Turn], is_yours: Callable[[Game], bool]) -> list[str]:
    """What has happened since the user last moved."""
    said: list[str] = []
    for game, move, _ in reversed(turns):
        if is_yours(game):
            break
        who = "Chance gave" if game.to_move == CHANCE else "The computer played"
        said.insert(0, f"{who} {move_phrase(game, move)}.")
    return said


def verdict(problem: Problem, turns: Sequence[Turn], end: Game, you_start: bool) -> str:
    """Who has won, by the two sides' scores."""
    first, even = problem.max_player, problem.referee.even
    movers = (turn.game.to_move for turn in turns)
    other = next((player for player in movers if player not in (first, CHANCE)), None)
    firsts = score_of(end, first)
    if other is not None:
        others = score_of(end, other)
    elif even is not None:
        others = 2 * even - firsts
    else:
        return f"The game is over, with a score of {show(firsts)} for the first player."
    yours, its = (firsts, others) if you_start else (others, firsts)
    if yours == its:
        return "A draw." if yours in (0, even) else f"Each side scores {show(yours)}."
    return "You win!" if yours > its else "You lose."

"""What a trace proves: the first call that went wrong, and for boards the mistake behind it."""

import math
from typing import NamedTuple

from ..games.protocol import MAX
from ..games.scores import show
from ..games.tictactoe import TicTacToe
from .tracing import Trace, Visit, is_number


class Finding(NamedTuple):
    visit: Visit
    text: str


def sign(value: float) -> int:
    return (value > 0) - (value < 0)


def truth_of(visit: Visit) -> float:
    assert visit.spot.call
    return visit.spot.call.value


def contradicts(visit: Visit, pruning: bool) -> bool:
    """Is the result wrong whichever way the learner's signs run? Outside α…β it is only a bound."""
    result, spot = visit.result, visit.spot
    assert spot.call
    if not is_number(result) or (pruning and not visit.window and spot.moves and spot.parent):
        return False
    alpha, beta = visit.window or (-math.inf, math.inf)
    truth, said = (
        (sign(spot.call.value), sign(result)) if spot.position else (spot.call.value, result)
    )
    truths = [truth] if spot.player == MAX and not spot.position else [truth, -truth]
    return all((said > t and result > alpha) or (said < t and result < beta) for t in truths)


def first_wrong_call(trace: Trace) -> Finding | None:
    pruning = any(visit.window for visit in trace.visits) or any(
        "inf" in v.text for v in trace.visits
    )
    for visit in sorted(trace.visits, key=lambda v: v.start if v.stray else v.end or math.inf):
        spot = visit.spot
        assert spot.call
        if visit.stray == "after the end":
            return Finding(visit, f"{visit.text} was called after the game had ended.")
        if visit.stray:
            return Finding(visit, f"{visit.text} was given more than one new mark.")
        if visit.end is None or (spot.position and not spot.parent):
            continue
        if visit.result is None:
            return Finding(visit, f"{visit.text} returned nothing.")
        if contradicts(visit, pruning):
            worth = f"that node is worth {show(spot.call.value)}"
            if spot.position:
                worth = f"that position is {'no draw' if spot.call.value else 'a draw'}"
            return Finding(visit, f"{visit.text} returned {show(visit.result)}, but {worth}.")
    unfinished = [visit for visit in trace.visits if visit.end is None]
    if unfinished and isinstance(trace.outcome.error, Exception):
        return Finding(unfinished[-1], f"{unfinished[-1].text} raised the error.")
    return None


def board_mistake(trace: Trace, answer: object, left_behind: set[int]) -> tuple[str, str]:
    """The name of a mistake that the trace shows being made, and advice."""
    strays = {visit.stray for visit in trace.visits}
    inner = [v for v in trace.visits if v.spot.parent and not v.stray and is_number(v.result)]
    if "extra marks" in strays or any(cell != answer for cell in left_behind):
        return "a move not undone", "a move is not undone. Empty the cell again after each call."
    if "after the end" in strays:
        return (
            "search goes on after a win",
            "the search goes on after a win. Test for a line first.",
        )
    for visit in inner:
        game = visit.spot.game
        if (
            isinstance(game, TicTacToe)
            and game.winning_line
            and "." not in game.board
            and not visit.result
        ):
            return "a draw tested before a win", (
                "a draw is tested before a win, so a line made on the ninth move scores 0."
            )
    deciding = [visit for visit in inner if visit.children]
    for first in (1, 0):
        if (
            any(v.result not in (-1, 0, 1) for v in deciding)
            and all(v.result + 1 - first in v.spot.moves for v in deciding)
            and any(
                abs(v.result) not in [abs(c.result) for c in v.children if is_number(c.result)]
                for v in deciding
            )
        ):
            return (
                "a move returned for a score",
                "the recursion returns a move where a score is due.",
            )
    if reuses_a_bound(inner):
        return "bounds cached as exact", (
            "a bound is cached as if it were exact. Store whether each value is ≥, ≤ or exact."
        )
    chosen = [v for v in inner if v.spot.path == (answer,) and v.window and v.result in v.window]
    if chosen and any(
        v.spot.depth == 1 and v.start < chosen[0].start and v.result == chosen[0].result
        for v in inner
    ):
        return "a tied bound chosen at the root", (
            "a tied bound is chosen at the root. A move that only equals α may be worse: use >."
        )
    return "", ""


def reuses_a_bound(visits: list[Visit]) -> bool:
    """Was a bound returned again, unsearched, for a window that it does not settle?"""
    searched: dict[object, Visit] = {}
    # How the learner's signs run on each player's turn, from the won games that they scored.
    signs = {
        v.spot.player: sign(v.result * truth_of(v)) for v in visits if not v.spot.moves and v.result
    }
    for visit in sorted(visits, key=lambda v: v.end or 0):
        earlier, result = searched.get(visit.spot.game), visit.result
        if visit.children:
            searched[visit.spot.game] = visit
        elif earlier and earlier.window and visit.window and earlier.result == result:
            was_upper = visit.window[0] < result <= earlier.window[0]
            was_lower = earlier.window[1] <= result < visit.window[1]
            truth = sign(truth_of(visit))
            turned = truth * signs.get(visit.spot.player, truth * sign(result) or 1)
            if (was_upper or was_lower) and sign(result) != turned:
                return True
    return False

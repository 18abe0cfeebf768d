"""What a trace proves: the first call that went wrong, and for boards the mistake behind it."""

import math
from itertools import compress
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
    assert visit.node.call
    return visit.node.call.value


def contradicts(visit: Visit, pruning: bool) -> bool:
    """Is the result wrong whichever way the learner's signs run? Outside α…β it is only a bound."""
    result, node = visit.result, visit.node
    assert node.call
    if not is_number(result) or (pruning and not visit.window and node.moves and node.parent):
        return False
    alpha, beta = visit.window or (-math.inf, math.inf)
    truth, said = (
        (sign(node.call.value), sign(result)) if node.position else (node.call.value, result)
    )
    truths = [truth] if node.player == MAX and not node.position else [truth, -truth]
    return all((said > t and result > alpha) or (said < t and result < beta) for t in truths)


def first_wrong_call(trace: Trace) -> Finding | None:
    pruning = any(visit.window or "inf" in visit.text for visit in trace.visits)
    for visit in sorted(trace.visits, key=lambda v: v.start if v.stray else v.end or math.inf):
        node = visit.node
        assert node.call
        if visit.stray == "after the end":
            return Finding(visit, f"{visit.text} was called after the game had ended.")
        if visit.stray:
            return Finding(visit, f"{visit.text} was given more than one new mark.")
        if visit.end is None or (node.position and not node.parent):
            continue
        if visit.result is None:
            return Finding(visit, f"{visit.text} returned nothing.")
        if contradicts(visit, pruning):
            worth = f"that node is worth {show(node.call.value)}"
            if node.position:
                worth = f"that position is {'no draw' if node.call.value else 'a draw'}"
            return Finding(visit, f"{visit.text} returned {show(visit.result)}, but {worth}.")
    unfinished = [visit for visit in trace.visits if visit.end is None]
    if unfinished and isinstance(trace.outcome.error, Exception):
        return Finding(unfinished[-1], f"{unfinished[-1].text} raised the error.")
    return None


ADVICE = {
    "a move not undone": "a move is not undone. Empty the cell again after each call.",
    "search goes on after a win": "the search goes on after a win. Test for a line first.",
    "a draw tested before a win": "a draw is tested before a win, so a ninth-move line scores 0.",
    "a move returned for a score": "the recursion returns a move where a score is due.",
    "bounds cached as exact": "a bound is cached as if exact. Store whether it is ≥, ≤ or exact.",
    "a tied bound chosen at the root": "a move that only equals α may be worse. Use >.",
}


def board_mistake(trace: Trace, answer: object, left_behind: set[int]) -> tuple[str, str]:
    """The name of a mistake that the trace shows being made, and advice."""
    strays = {visit.stray for visit in trace.visits}
    visits = [v for v in trace.visits if v.node.parent and not v.stray and is_number(v.result)]
    shown = (
        "extra marks" in strays or any(cell != answer for cell in left_behind),
        "after the end" in strays,
        any(is_won_and_full(visit) and not visit.result for visit in visits),
        returns_moves([visit for visit in visits if visit.children]),
        reuses_a_bound(visits),
        chooses_a_tied_bound([visit for visit in visits if visit.node.depth == 1], answer),
    )
    return next(compress(ADVICE.items(), shown), ("", ""))


def is_won_and_full(visit: Visit) -> bool:
    game = visit.node.game
    return isinstance(game, TicTacToe) and bool(game.winning_line) and "." not in game.board


def returns_moves(visits: list[Visit]) -> bool:
    """Is every result one of the call's free cells, and some result none of its children's?"""
    invents = any(
        abs(visit.result) > 1
        and all(child.result not in (visit.result, -visit.result) for child in visit.children)
        for visit in visits
    )
    return invents and any(all(v.result + n in v.node.moves for v in visits) for n in (0, 1))


def chooses_a_tied_bound(moves: list[Visit], answer: object) -> bool:
    for number, visit in enumerate(moves):
        if visit.node.path == (answer,) and visit.result in (visit.window or ()):
            return any(earlier.result == visit.result for earlier in moves[:number])
    return False


def reuses_a_bound(visits: list[Visit]) -> bool:
    """Was a bound returned again, unsearched, for a window that it does not settle?"""
    searched: dict[object, Visit] = {}
    # How the learner's signs run on each player's turn, from the won games that they scored.
    signs = {
        v.node.player: sign(v.result * truth_of(v)) for v in visits if not v.node.moves and v.result
    }
    for visit in sorted(visits, key=lambda v: v.end or 0):
        earlier, result = searched.get(visit.node.game), visit.result
        if visit.children:
            searched[visit.node.game] = visit
        elif earlier and earlier.window and visit.window and earlier.result == result:
            was_upper = visit.window[0] < result <= earlier.window[0]
            was_lower = earlier.window[1] <= result < visit.window[1]
            truth = sign(truth_of(visit))
            turned = truth * signs.get(visit.node.player, truth * sign(result) or 1)
            if (was_upper or was_lower) and sign(result) != turned:
                return True
    return False

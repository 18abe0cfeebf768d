"""The first call that went wrong, where a trace proves it.

A call may be right for the arguments that it was given, and those wrong. It is blamed only if
every call that ended before it was right, and no reading of its arguments gives its result.
"""

import math
from typing import Any, NamedTuple

from ..games.protocol import MAX
from ..games.scores import show
from .answers import is_same, number_in, quoted
from .boards import sign
from .guard import Outcome
from .locating import subtree_at
from .tracing import Trace, Visit
from .trees import value_of

FIRST = "The first call to go wrong:"


class Finding(NamedTuple):
    visit: Visit
    step: int  # the event at which it shows
    text: str


def first_wrong_call(trace: Trace, seen: Outcome, zero_is_draw: bool = False) -> Finding | None:
    """`seen` is what the function did when it was not recorded."""
    if not is_same(trace.outcome, seen):
        return None
    for visit in sorted(trace.visits, key=lambda v: (v.end or math.inf, -v.start)):
        if finding := went_past_the_end(visit):
            return finding
        if visit.end is None:
            if not isinstance(seen.error, Exception) or isinstance(seen.error, RecursionError):
                return None
            return Finding(visit, len(trace.events) - 1, f"The error arose in {visit.text}.")
        node = visit.node
        if node is None or (node.position and node.parent is None):  # a player's root gives a move
            return None
        if visit.result is None and visit.code in (trace.searchers or ()):
            return Finding(visit, visit.end, f"{FIRST} {visit.text} returned nothing.")
        if node.position and not zero_is_draw:
            return None
        if not is_right(visit):
            return blamed(visit, trace)
    return None


def went_past_the_end(visit: Visit) -> Finding | None:
    """Was this call made, with one more mark, by a call on a board that has a line?"""
    caller = visit.caller
    if not (caller and caller.node and caller.node.position) or caller.node.moves:
        return None
    if not visit.subject or visit.subject.count(".") != caller.subject.count(".") - 1:
        return None
    text = f"{FIRST} {caller.text} searched on, but that game is over."
    return Finding(caller, visit.start, text)


def truth_of(visit: Visit) -> float:
    assert visit.node and visit.node.call
    return visit.node.call.value


def gives(visit: Visit, truth: float) -> bool:
    """Is the result that value, or a bound on it that lies outside α…β?"""
    result = number_in(visit.result)
    if result is None or visit.node is None:
        return False
    alpha, beta = visit.window or (-math.inf, math.inf)
    said, truth = (sign(result), sign(truth)) if visit.node.position else (result, truth)
    return said == truth or (truth < said and result <= alpha) or (truth > said and result >= beta)


def is_right(visit: Visit) -> bool:
    """Negamax turns the sign on MIN's turn, and a player may score for either side."""
    assert visit.node
    may_turn = visit.node.position or visit.node.player != MAX
    return gives(visit, truth_of(visit)) or bool(may_turn and gives(visit, -truth_of(visit)))


def blamed(visit: Visit, trace: Trace) -> Finding | None:
    node: Any = visit.node
    result = number_in(visit.result)
    if result is None or visit.end is None:
        return None
    if any(number_in(c.result) == result and not gives(c, truth_of(c)) for c in visit.children):
        return None  # it hands up a result that is right only if this is negamax
    if visit.code is trace.entry and node.parent is None:
        is_sure = is_own_doing(visit, trace)
    elif node.position:
        is_sure = len(visit.children) == len(node.moves)
    else:
        # It may have been handed the wrong side, or a bound under a name that is not known here.
        tree = subtree_at(node)
        excuses = [value_of(tree, True), value_of(tree, False), *visit.numbers]
        is_sure = abs(result) not in map(abs, excuses)
        if visit.numbers:
            is_sure = is_sure and len(visit.children) == len(node.moves)
        if not node.moves:
            is_sure = is_sure and visit.subject is None  # with a flat list, the index may be wrong
    if not is_sure:
        return None
    worth = f"that node is worth {show(truth_of(visit))}"
    if node.position:
        worth = f"that position is {'no draw' if truth_of(visit) else 'a draw'}"
    text = f"{FIRST} {visit.text} returned {quoted(visit.result)}, but {worth}."
    return Finding(visit, visit.end, text)


def is_own_doing(visit: Visit, trace: Trace) -> bool:
    """Is the outermost call's wrong value its own work, and not that of a helper?"""
    if visit.code in (trace.searchers or ()):
        return True
    return bool(visit.children) and all(gives(child, truth_of(child)) for child in visit.children)

"""The first of a learner's calls that is certainly wrong.

A call's result may differ from its node's value and be right. Negamax turns the sign, alpha-beta
gives bounds, and a call that is handed the wrong turn answers the question that it was asked. We do
not know what the learner's arguments mean, so a call is blamed only if none of that can explain it.
"""

from functools import cache
from itertools import product, takewhile
from math import inf, isclose
from types import CodeType
from typing import NamedTuple

from ...core.games.protocol import MAX
from ...core.games.scores import show
from ...core.games.tictactoe import OTHER
from ...core.search.calls import Call, ChanceCall
from ...core.search.nodes import Node
from ...core.words.names import side_of
from .answers import quoted, scores_in
from .boards import sign
from .tracing import Invocation, Moment, Trace

WINDOWS = [("alpha", "beta"), ("α", "β")]
FLAGS = "True", "False", "1", "-1", "0"  # arguments that can say who maximises
FIRST = "The first call to go wrong for certain:"


class Finding(NamedTuple):
    event: Moment  # at which it shows
    text: str

    @property
    def node(self) -> Node | None:
        return self.event.visit.node


class Judge:
    """Holds the calls of the first trace against the true tree. The others show how it scores."""

    def __init__(self, traces: list[Trace], searchers: set[CodeType]) -> None:
        self.trace, self.options, self.searchers = traces[0], traces[0].options, searchers
        self.calls = [v for t in traces for v in t.visits if v.code in searchers and v.outcome]
        self.swapped = cache(self.with_turns_swapped)

    def first_wrong_call(self) -> Finding | None:
        knows_scale = self.knows_scale()
        for event in self.trace.events:
            visit, node = event.visit, event.visit.node
            if event.kind != "return" or visit.code not in self.searchers or not node:
                continue
            if self.options.is_game and not node.parent:  # it gives a move
                continue
            if visit.result is None:
                return Finding(event, f"{FIRST} {visit.text} returned nothing.")
            if knows_scale and not self.may_be_right(visit, node):
                said = f"{visit.text} returned {quoted(visit.result)}"
                return Finding(event, f"{FIRST} {said}, but {self.worth(node)}.")
        return None

    def knows_scale(self) -> bool:
        """Are its numbers the game's? In tic-tac-toe it is enough that 0 is a draw."""
        placed = [(scores_in(visit.result), visit.node) for visit in self.calls if visit.node]
        ends = [(said, node.score) for said, node in placed if not node.moves]
        if self.options.takes == "game":
            return bool(ends) and all(true in said or -true in said for said, true in ends)
        if self.options.is_board:
            numbers = [number for visit in self.calls for number in scores_in(visit.result)]
            low, high = min(numbers, default=0), max(numbers, default=0)
            draws = [said[0] for said, true in ends if not true and len(said) == 1]
            return low < 0 < high and not any(draw and low < draw < high for draw in draws)
        return True

    def may_be_right(self, visit: Invocation, node: Node) -> bool:
        window = next((names for names in WINDOWS if {*names} <= visit.numbers.keys()), ())
        alpha, beta = [visit.numbers[name][0] for name in window] or (-inf, inf)
        scores, values = scores_in(visit.result), self.values_of(visit, node)
        for score, value, side in product(scores, values, (1, -1)):
            said, true = score, side * value
            if self.options.is_board:
                said, true = sign(said), sign(true)
            is_bound = window and (score <= alpha if true < said else score >= beta)
            if is_bound or isclose(said, true, abs_tol=1e-9):
                return True
        below = [call for call in visit.below if call.code in self.searchers]
        first = next((call for call in below if call.node is not node), None)
        if not scores or alpha >= beta or (self.options.is_game and first and not first.node):
            return True  # it was asked something else, such as with the other side to move
        # Any other number that it was given may be a bound, or a limit on the depth.
        others = {abs(n) for k, given in visit.numbers.items() if k not in window for n in given}
        reached = {call.node and call.node.path for call in (visit, *below)}
        is_whole = None not in reached and node.call and len(reached) == node.call.nodes
        return bool(others) and (not is_whole or any(abs(score) in others for score in scores))

    def values_of(self, visit: Invocation, node: Node) -> list[float]:
        """The node's value; or, if the call can have been told to, with max and min swapped."""
        assert node.call
        values = [node.score, self.swapped(node.call)]
        flags = {k: text for k, text in visit.arguments.items() if text in FLAGS}
        if self.options.is_game:  # the position has the turn
            return values if flags or len(self.searchers) > 1 else values[:1]
        for name, text in flags.items():
            if "max" in name.lower() and text in ("True", "False"):  # as in is_max
                return [values[(text == "True") != (node.player == MAX)]]
        return values

    def with_turns_swapped(self, call: Call) -> float:
        values = [self.swapped(child) for child in call.children]
        if isinstance(call, ChanceCall):
            return sum(float(p) * value for p, value in zip(call.odds, values, strict=True))
        return (min if call.player == MAX else max)(values, default=call.value)

    def worth(self, node: Node) -> str:
        if self.options.is_board:
            return f"{winner_at(node)} wins from there" if node.score else "that position is a draw"
        to_whom = f" to {side_of(self.trace.root)}" if node.in_game else ""
        return f"that node is worth {show(node.score)}{to_whom}"


def winner_at(node: Node) -> str:
    """Who wins a game of tic-tac-toe that is no draw."""
    side = str(node.problem.max_player)
    return side if node.score > 0 else OTHER[side]


def error_in(trace: Trace) -> Finding | None:
    """The innermost call that an error ended."""
    ended = takewhile(lambda event: not event.visit.outcome, reversed(trace.events))
    raises = [event for event in ended if event.kind == "raise"]
    if not raises or not isinstance(trace.outcome.error, Exception):
        return None
    return Finding(raises[-1], f"The error arose in {raises[-1].visit.text}.")


def misstep_in(trace: Trace) -> Finding | None:
    """The first call in a game that was made where no move leads."""
    for event in trace.events if trace.options.is_game else ():
        visit, line = event.visit, event.above
        if event.kind != "call" or visit.node or visit.code not in trace.recurring or not line:
            continue
        caller, here = line.visit, line.visit.node
        if not here or visit.subject in (None, caller.subject):
            continue
        if not here.moves:
            end = "it is at the depth limit" if here.is_guess else "that game is over"
            return Finding(line, f"The call {caller.text} searched on, but {end}.")
        cells = zip(caller.subject, visit.subject, strict=True) if trace.options.is_board else ()
        if cells and all(before in (".", now) for before, now in cells):  # else it may be mirrored
            said = f"The call {caller.text} called {visit.text}"
            return Finding(line, f"{said}, but no legal move leads to that board.")
    return None

"""One call of a learner's function, recorded line by line, and the first call in it to go wrong.

`Trace` records the calls, `locate_all` tells which node of the true tree each is about, and
`first_wrong_call` holds their results against those nodes. Each says nothing if in doubt.
"""

import math
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ..errors import is_theirs
from ..games.protocol import MAX
from ..games.scores import show
from ..searching.nodes import Node
from .answers import is_same, number_in, quoted
from .boards import board_in, free_cells, in_rows, marked, sign
from .guard import Guard, Outcome
from .options import Options
from .trees import Nested, copy_of, value_of

MAX_EVENTS = 30_000
WINDOWS = [("alpha", "beta"), ("α", "β"), ("a", "b"), ("lo", "hi"), ("low", "high")]
FIRST = "The first call to go wrong:"

# Given a call's arguments: the board or the subtree among them, as it is at that moment.
FindSubject = Callable[[list[Any]], Any]


@dataclass(eq=False)
class Visit:
    """One call of a function that is part of the learner's search."""

    code: CodeType
    text: str  # such as minimax(node=[1, 2], is_max=False)
    subject: Any
    numbers: list[float]  # among its arguments
    window: tuple[float, float] | None
    caller: "Visit | None"
    start: int  # the index of its first event
    end: int | None = None  # and of its last, if it returned
    result: Any = None
    children: list["Visit"] = field(default_factory=list)
    node: Node | None = None  # if `locate_all` can tell


class Event(NamedTuple):
    code: CodeType
    line: int
    say: str
    visit: Visit | None


class Trace:
    """A recording. Each call of the function itself, or of one of the searchers, is a visit."""

    def __init__(
        self, guard: Guard, find_subject: FindSubject, searchers: set[CodeType] | None
    ) -> None:
        self.guard, self.find_subject = guard, find_subject
        self.searchers = searchers  # None stands for every function
        self.events: list[Event] = []
        self.visits: list[Visit] = []
        self.open: list[tuple[FrameType, Visit]] = []
        self.recurring: set[CodeType] = set()
        self.is_unwinding = False
        self.entry: CodeType | None = None  # of the function itself, unless it is an object
        self.outcome = Outcome()

    def record(self, function: Callable[..., object], arguments: Sequence[object]) -> None:
        self.entry = getattr(function, "__code__", None)

        def traced() -> object:
            sys.settrace(self.on_event)  # the guard puts back the one before
            return function(*arguments)

        self.outcome = self.guard.attempt(traced)
        self.open.clear()

    @property
    def is_cut_short(self) -> bool:
        return len(self.events) >= MAX_EVENTS

    def on_event(self, frame: FrameType, kind: str, result: Any) -> Any:
        code = frame.f_code
        if self.guard.tracer:  # this function has taken its place
            self.guard.tracer(frame, kind, result)
        if kind == "opcode":
            return self.on_event
        if not is_theirs(code.co_filename):
            return self.guard.tracer
        if self.is_cut_short:
            self.guard.stop(frame)
        is_generated = code.co_filename == "<string>" and code.co_name.startswith("__")
        if is_generated or code.co_name.startswith("<"):  # as by a dataclass; or a comprehension
            return self.guard.tracer
        if kind == "call":
            say = f"Call {self.enter(frame)}."
        elif kind == "line":
            shown = [f"{k} = {self.peek(v)}" for k, v in frame.f_locals.items() if not callable(v)]
            say = f"Line {frame.f_lineno} is next. {', '.join(shown[:10])}"
        elif kind == "exception":
            say = f"{result[0].__name__} is raised here."
        elif self.is_unwinding:
            say = f"{code.co_name} is cut short."
        else:
            say = f"{code.co_name} returns {self.peek(result)}."
        visit = self.open[-1][1] if self.open else None
        self.events.append(Event(code, frame.f_lineno, say, visit))
        if kind == "return" and visit and self.open[-1][0] is frame:
            self.open.pop()
            if not self.is_unwinding:
                visit.end, visit.result = len(self.events) - 1, result
        self.is_unwinding = kind == "exception" or (self.is_unwinding and kind == "return")
        return self.on_event

    def enter(self, frame: FrameType) -> str:
        """Note a call, and give its text."""
        code, variables = frame.f_code, frame.f_locals
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        given = {name: variables.get(name) for name in names}
        shown = [f"{name}={self.peek(value)}" for name, value in given.items() if name != "self"]
        text = f"{code.co_name}({', '.join(shown)})"
        if self.searchers is None or code in self.searchers or code is self.entry:
            numbers = {k: n for k, v in given.items() if (n := number_in(v)) is not None}
            windows = [(numbers[a], numbers[b]) for a, b in WINDOWS if {a, b} <= numbers.keys()]
            visit = Visit(
                code,
                text,
                subject=self.find_subject(list(given.values())),
                numbers=list(numbers.values()),
                window=windows[0] if windows else None,
                caller=self.open[-1][1] if self.open else None,
                start=len(self.events),
            )
            if visit.caller:
                visit.caller.children.append(visit)
            if any(above.code is code for _, above in self.open):
                self.recurring.add(code)
            self.visits.append(visit)
            self.open.append((frame, visit))
        return text

    def peek(self, value: object) -> str:
        """A variable's value. A board is written in X, O and '.', whatever its own marks."""
        board = self.find_subject([value]) if isinstance(value, list | tuple) else None
        return in_rows(board) if isinstance(board, str) else quoted(value)


def searchers_in(trace: Trace, is_score: Callable[[float], bool]) -> set[CodeType]:
    """The functions that make up the search, given a trace of all: they recur, and give scores.

    That leaves out a constructor, and a helper that builds, copies, prints or measures a tree.
    """

    def gives_scores(code: CodeType) -> bool:
        results = [v.result for v in trace.visits if v.code is code and v.result is not None]
        if all(isinstance(result, tuple | list | dict) for result in results):  # with a move
            parts = [r.values() if isinstance(r, dict) else r for r in results]
            results = [part for each in parts for part in each if number_in(part) is not None]
        numbers = [n for result in results if (n := number_in(result)) is not None]
        return len(numbers) == len(results) and any(map(is_score, numbers))

    return set(filter(gives_scores, trace.recurring))


# Given a call, the node of its caller, and all the calls that the caller made: its own node.
Locate = Callable[[Visit, Node, list[Visit]], Node | None]


def locate_all(trace: Trace, root: Node, locate: Locate) -> None:
    """Set each visit's node. The function itself is at the root."""
    outermost = [visit for visit in trace.visits if not visit.caller]  # a lambda may make several
    for visit in trace.visits:  # a caller comes before the calls that it makes
        caller = visit.caller
        if caller is None and visit.code is trace.entry:
            visit.node = root
        elif caller is None:
            visit.node = locate(visit, root, outermost)
        elif caller.node:
            visit.node = locate(visit, caller.node, caller.children)


def subtree_among(arguments: list[Any]) -> Nested:
    lists = [value for value in arguments if isinstance(value, list | tuple) and value]
    return copy_of(lists[0]) if lists and is_tree(lists[0]) else None


def is_tree(value: Any, levels: int = 8) -> bool:
    if isinstance(value, list | tuple):
        return levels > 0 and all(is_tree(child, levels - 1) for child in value)
    return number_in(value) is not None


def subtree_at(node: Node) -> Nested:
    assert node.call
    return [subtree_at(child) for child in node.children()] if node.moves else node.call.value


def locate_in_tree(visit: Visit, here: Node, made: list[Visit]) -> Node | None:
    """A call is known by the list or the score that it is given."""
    given = visit.numbers if visit.subject is None else [visit.subject]
    taken = [earlier.node.path for earlier in made if earlier.node]
    nodes = [here, *(child for child in here.children() if child.path not in taken)]
    return next((node for node in nodes if subtree_at(node) in given), None)


def locate_in_scores(visit: Visit, here: Node, made: list[Visit]) -> Node | None:
    """A call on a flat list is known by its turn, if its caller makes one for each child."""
    caller = visit.caller
    if len(made) == len(here.moves):
        return here.child(made.index(visit))
    if len(made) > 1:
        return None
    if here.parent is None and (caller is None or caller.code is not visit.code):
        return here  # the search proper, called by a wrapper
    if caller and (caller.subject, caller.numbers) == (visit.subject, visit.numbers):
        return here
    return here.child(0) if here.moves else None  # the other child was cut


def board_among(arguments: list[Any], options: Options) -> str | None:
    """The board that is one of the arguments, or an attribute of one, such as `self.board`."""
    attributes = [v for owner in arguments for v in getattr(owner, "__dict__", {}).values()]
    return next(filter(None, (board_in(v, options) for v in arguments + attributes)), None)


def locate_on_board(visit: Visit, here: Node, _: list[Visit]) -> Node | None:
    """A call is known by the one mark that its board adds to its caller's."""
    game: Any = here.game
    if visit.subject == game.board:
        return here
    for cell in free_cells(game.board) if here.moves else ():
        if visit.subject == marked(game.board, cell, game.to_move):
            return here.descend((cell,))
    return None


class Finding(NamedTuple):
    visit: Visit
    step: int  # the event at which it shows
    text: str


def first_wrong_call(trace: Trace, seen: Outcome, zero_is_draw: bool = False) -> Finding | None:
    """The first call to go wrong, if the recording ended as the call that was `seen` did.

    A call may be right for the arguments that it was given, and those wrong. It is blamed only if
    every call that ended before it was right, and no reading of its arguments gives its result.
    """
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

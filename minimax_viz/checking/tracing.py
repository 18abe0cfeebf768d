"""One call of a learner's function, recorded line by line."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ..errors import is_theirs
from ..searching.nodes import Node
from .answers import number_in, quoted
from .guard import Guard

MAX_EVENTS = 30_000
WINDOWS = [("alpha", "beta"), ("α", "β"), ("a", "b"), ("lo", "hi"), ("low", "high")]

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
    node: Node | None = None  # if it can be told; see locating.py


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

    def record(self, function: Callable[..., object], arguments: Sequence[object]) -> "Trace":
        self.entry = getattr(function, "__code__", None)

        def traced() -> object:
            sys.settrace(self.on_event)  # the guard puts back the one before
            return function(*arguments)

        self.outcome = self.guard.attempt(traced)
        self.open.clear()
        return self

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
        """A variable's value. A board is nine characters, whatever its own shape and marks."""
        board = self.find_subject([value]) if isinstance(value, list | tuple) else None
        return board if isinstance(board, str) else quoted(value)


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

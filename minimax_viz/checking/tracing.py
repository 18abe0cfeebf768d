"""A learner's function, recorded line by line, with each of its calls tied to a node."""

import reprlib
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from numbers import Real
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ..errors import InputError, is_theirs
from ..games.tictactoe import TicTacToe
from ..games.tictactoe_text import read_board
from ..searching.nodes import Node
from .cases import Nested
from .guard import Stopped, attempt

MAX_EVENTS = 30_000
WINDOWS = [
    ("alpha", "beta"),
    ("α", "β"),
    ("a", "b"),
    ("lo", "hi"),
    ("low", "high"),
    ("lower", "upper"),
]


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def peek(value: object) -> str:
    if isinstance(value, list) and len(value) == 9 and all(x in ("X", "O", ".") for x in value):
        return "".join(value)
    return reprlib.repr(value)


@dataclass(eq=False)
class Visit:
    """One call of the learner's search, at one node."""

    text: str  # such as minimax([1, 2], False)
    node: Node
    start: int
    window: tuple[float, float] | None = None
    end: int | None = None
    result: Any = None
    children: list["Visit"] = field(default_factory=list)
    stray: str = ""  # for a board that no legal move leads to: "after the end" or "extra marks"


class Event(NamedTuple):
    code: CodeType
    line: int
    say: str
    visit: Visit | None


# Given a call's variables and the call that made it: its node, and whether it is a stray.
Locate = Callable[[dict[str, Any], Visit | None], tuple[Node, str] | None]


class Trace:
    def __init__(
        self, call: Callable[[], object], locate: Locate, searchers: set[CodeType]
    ) -> None:
        self.locate, self.searchers = locate, searchers
        self.events: list[Event] = []
        self.visits: list[Visit] = []
        self.open: list[tuple[FrameType, Visit]] = []
        self.unwinding = False
        self.outcome = attempt(lambda: traced(call, self.on_event), 1.5)

    def on_event(self, frame: FrameType, kind: str, result: Any) -> Any:
        code = frame.f_code
        if not is_theirs(code.co_filename):
            return None
        if len(self.events) >= MAX_EVENTS:
            raise Stopped
        if code.co_name.startswith("<") and code not in self.searchers:
            return None  # a comprehension, or the lambda that adapts a signature
        variables = frame.f_locals
        if kind == "call":
            arguments = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
            text = (
                f"{code.co_name}({', '.join(f'{a}={peek(variables.get(a))}' for a in arguments)})"
            )
            say = f"Call {text}."
            if code in self.searchers or not self.open:
                self.enter(frame, text)
        elif kind == "line":
            shown = [f"{k} = {peek(v)}" for k, v in variables.items() if not callable(v)]
            say = f"Line {frame.f_lineno} is next. {', '.join(shown[:10])}"
        elif kind == "exception":
            say = f"{result[0].__name__} is raised here."
        else:
            say = f"{code.co_name} " + (
                "is cut short." if self.unwinding else f"returns {peek(result)}."
            )
        visit = self.open[-1][1] if self.open else None
        self.events.append(Event(code, frame.f_lineno, say, visit))
        if kind == "return" and visit and self.open[-1][0] is frame:
            self.open.pop()
            if not self.unwinding:
                visit.end, visit.result = len(self.events) - 1, result
        self.unwinding = kind == "exception" or (self.unwinding and kind == "return")
        return self.on_event

    def enter(self, frame: FrameType, text: str) -> None:
        above, variables = self.open[-1][1] if self.open else None, frame.f_locals
        if above and above.node.parent is None and not self.is_searching():
            above.text = text  # the search proper, called from a wrapper at the root
            if not above.node.position:
                above.window = window_in(variables)
                self.open.append((frame, above))
                return
        if found := self.locate(variables, above):
            visit = Visit(text, found[0], len(self.events), window_in(variables), stray=found[1])
            if above:
                above.children.append(visit)
            self.visits.append(visit)
            self.open.append((frame, visit))

    def is_searching(self) -> bool:
        return any(frame.f_code in self.searchers for frame, _ in self.open)


def window_in(variables: dict[str, Any]) -> tuple[float, float] | None:
    pairs = ((variables[a], variables[b]) for a, b in WINDOWS if a in variables and b in variables)
    return next((pair for pair in pairs if all(map(is_number, pair))), None)


def traced(call: Callable[[], object], tracer: Any) -> object:
    sys.settrace(tracer)
    try:
        return call()
    finally:
        sys.settrace(None)


def recursive_functions(call: Callable[[], object]) -> set[CodeType]:
    """The learner's functions that make up the search: those that are re-entered on an input."""
    found: set[CodeType] = set()
    calls = iter(range(2000))

    def on_call(frame: FrameType, _kind: str, _arg: object) -> None:
        if next(calls, None) is None:
            raise Stopped
        code, above = frame.f_code, frame.f_back
        counts_down = code.co_argcount == 1 and type(frame.f_locals.get(code.co_varnames[0])) is int
        while above and above.f_code is not code:
            above = above.f_back
        if (
            above
            and is_theirs(code.co_filename)
            and not counts_down
            and code.co_name.isidentifier()
        ):
            found.add(code)

    attempt(lambda: traced(call, on_call), 0.5)
    return found


def tree_locator(root: Node, argument: Nested, takes: str) -> Locate:
    """A list is known by its identity. A leaf, or a node of a flat list, is the next child."""
    lists: dict[int, Node] = {}

    def note(item: Nested, node: Node) -> None:
        if isinstance(item, list):
            lists[id(item)] = node
            for child, below in zip(item, node.children(), strict=True):
                note(child, below)

    if takes == "tree":
        note(argument, root)

    def locate(variables: dict[str, Any], above: Visit | None) -> tuple[Node, str] | None:
        if above is None:
            return root, ""
        values, here = list(variables.values()), above.node
        for node in (lists[id(value)] for value in values if id(value) in lists):
            if node.depth > here.depth:
                return node, ""
        first = above.children[-1].node.index + 1 if above.children else 0
        for child in map(here.child, range(first, len(here.moves))):
            if takes == "scores":
                return child, ""
            same = any(lists.get(id(value)) is here for value in values[:1])
            if (
                not child.moves
                and not same
                and child.game.score("max") in filter(is_number, values)
            ):
                return child, ""
        return None

    return locate


def board_locator(root: Node) -> Locate:
    """A board is known by the one mark that it adds to its caller's."""

    def locate(variables: dict[str, Any], above: Visit | None) -> tuple[Node, str] | None:
        if above is None:
            return root, ""
        here = above.node
        assert isinstance(here.game, TicTacToe)
        for value in variables.values():
            if isinstance(value, list | tuple | str) and len(value) in (3, 9) and not above.stray:
                with suppress(InputError):
                    board, was = read_board(value), here.game.board
                    if any(old not in (".", new) for old, new in zip(was, board, strict=True)):
                        continue
                    added = [n + 1 for n in range(9) if board[n] != was[n]]
                    if not added:
                        return None
                    if len(added) > 1 or not here.moves:
                        return here, "extra marks" if len(added) > 1 else "after the end"
                    if board[added[0] - 1] == here.game.to_move:
                        return here.descend(tuple(added)), ""
        return None

    return locate

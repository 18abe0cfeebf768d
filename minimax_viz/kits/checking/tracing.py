"""One call of a learner's function, as a list of events: calls, lines and returns.

Lines take long to record, so each function has an allowance of events. Past it, a helper that does
not recur is left alone. Of a search, the calls and returns are still recorded, but not the calls
inside a call that was seen before.
"""

import sys
from collections import Counter
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, field
from inspect import CO_GENERATOR
from opcode import opname
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ...core.errors import is_theirs
from ...core.run import Run
from ...core.search.nodes import Node
from .answers import scores_in
from .boards import in_rows
from .calling import Learner
from .guard import Outcome, as_returned
from .subjects import caches_in, own_scope, subject_in, variable_text

HELPER_EVENTS, SEARCH_EVENTS = 500, 6_000  # the allowances
MAX_LINES = 1_000  # of one call
MAX_EVENTS = 200_000


@dataclass(eq=False)
class Invocation:
    """One call of one of the learner's functions."""

    code: CodeType
    arguments: dict[str, str]
    numbers: dict[str, list[float]]  # that it is given, alone or as in (alpha, beta)
    subject: Any  # see `subject_in`
    caller: "Invocation | None"
    lines_left: int = 0
    children: list["Invocation"] = field(default_factory=list)
    outcome: Outcome | None = None  # if it returned
    node: Node | None = None  # of the true tree, if that can be told

    @property
    def text(self) -> str:
        given = ", ".join(f"{name}={text}" for name, text in self.arguments.items())
        board = in_rows(self.subject) if isinstance(self.subject, str) else ""
        return f"{self.code.co_name}({given})" + ("" if board in given else f" on {board}")

    @property
    def result(self) -> Any:
        return self.outcome.value if self.outcome else None

    @property
    def lineage(self) -> Iterator["Invocation"]:
        """This call, its caller, and so on."""
        visit: Invocation | None = self
        while visit:
            yield visit
            visit = visit.caller

    @property
    def below(self) -> list["Invocation"]:
        """The calls that it makes, then those that they make, and so on."""
        visits = [*self.children]
        for visit in visits:
            visits += visit.children
        return visits

    @property
    def key(self) -> Hashable:
        return self.text, repr(self.subject)


class Moment(NamedTuple):
    kind: str  # "call", "line" (which is about to run), "return" or "raise"
    visit: Invocation
    line: int
    variables: dict[str, str]
    above: "Moment | None"  # where the caller stands
    ids: dict[str, int]  # of the variables' values, to tell which are shared with another call


class Trace:
    """The record of one call. Calls whose keys are `wanted` keep their lines in any case."""

    def __init__(self, run: Run, learner: Learner, wanted: Collection[Hashable]) -> None:
        self.root, self.wanted = run.root, wanted
        self.given = learner.arguments(learner.case_of(run))
        self.learner, self.options, self.guard = learner, learner.options, learner.guard
        self.events: list[Moment] = []
        self.visits: list[Invocation] = []
        self.stack: list[Moment] = []  # the latest event of each open call
        self.recurring: set[CodeType] = set()
        self.leading: set[CodeType] = set()  # the functions that recur, and those that call them
        self.spent: Counter[CodeType] = Counter()
        self.is_named: dict[CodeType, bool] = {}
        self.caches: dict[str, Any] = {}  # that were full before this call, by name
        self.seen: set[Hashable] = set()
        self.is_in_repeat = self.is_full = False
        self.outcome = Outcome()

    def record(self, extra: float) -> None:
        def traced() -> object:
            sys.settrace(self.on_call)  # the guard puts back the one before
            return self.learner.function(*self.given)

        self.outcome = self.guard.attempt(traced, extra=extra)

    def keep(self, search: set[CodeType]) -> None:
        """Drop the calls of helpers, but for those that lead to the search or never returned."""
        kept = {visit for visit in self.visits if visit.code in search or not visit.outcome}
        for visit in reversed(self.visits):
            if visit in kept and visit.caller:
                kept.add(visit.caller)
        kept = kept or {visit for visit in self.visits if not visit.caller}
        self.visits = [visit for visit in self.visits if visit in kept]
        self.events = [event for event in self.events if event.visit in kept]
        for visit in self.visits:
            visit.children = [child for child in visit.children if child in kept]

    def on_call(self, frame: FrameType, kind: str, _arg: object) -> Any:
        guards_tracer = self.guard.tracer and self.guard.tracer(frame, kind, None)
        self.is_full = len(self.events) >= MAX_EVENTS
        if self.is_in_repeat or self.is_full or not self.is_followed(frame):
            return guards_tracer
        code = frame.f_code
        visit = Invocation(
            code,
            arguments=self.variables(frame),
            numbers={k: found for k, value in own_scope(frame) if (found := scores_in(value))},
            subject=subject_in(frame, self.options),
            caller=self.stack[-1].visit if self.stack else None,
        )
        callers = [event.visit.code for event in self.stack[-50:]]
        if code in callers:
            self.recurring.update(callers[callers.index(code) :])
            self.leading.update(callers)
        key = visit.key
        if self.spent[code] < SEARCH_EVENTS or len(callers) < 2 or key in self.wanted:
            visit.lines_left = MAX_LINES
        else:
            self.is_in_repeat = key in self.seen
        self.seen.add(key)
        self.visits.append(visit)
        if visit.caller:
            visit.caller.children.append(visit)
        above = self.stack[-1] if self.stack else None
        self.stack.append(Moment("call", visit, frame.f_lineno, visit.arguments, above, {}))
        self.note("call", frame)
        return self.on_event

    def is_followed(self, frame: FrameType) -> bool:
        """Is the call recorded? A lambda or a generator is part of the line that uses it."""
        code = frame.f_code
        if code not in self.is_named:
            is_made = code.co_filename == "<string>" and "__" in code.co_name  # by @dataclass
            is_own = is_theirs(code.co_filename) and not is_made
            is_plain = code.co_name.isidentifier() and not code.co_flags & CO_GENERATOR
            self.is_named[code] = is_own and is_plain
            self.caches.update(caches_in(frame) if is_own else {})
            inner = [code, *(part for part in code.co_consts if isinstance(part, CodeType))]
            if any(code.co_name in part.co_names + part.co_freevars for part in inner):
                self.recurring.add(code)  # even if it does not on this input
        return self.is_named[code] and (code in self.leading or self.spent[code] < HELPER_EVENTS)

    def on_event(self, frame: FrameType, kind: str, result: Any) -> Any:
        if self.guard.tracer:  # this function has taken its place
            self.guard.tracer(frame, kind, result)
        visit = self.stack[-1].visit
        if kind == "line" and visit.lines_left:
            visit.lines_left -= 1
            self.note("line", frame)
            if not visit.lines_left and self.guard.has_stopped:  # it is known to be endless
                self.guard.stop(frame)
        elif kind == "return":
            # This event also comes when an error ends the call.
            has_returned = "RETURN" in opname[frame.f_code.co_code[frame.f_lasti]]
            visit.outcome = Outcome(as_returned(result)) if has_returned else None
            self.note("return" if has_returned else "raise", frame)
            self.stack.pop()
            self.is_in_repeat = False
        return self.on_event

    def note(self, kind: str, frame: FrameType) -> None:
        latest = self.stack[-1]
        variables = latest.variables if kind == "call" else self.variables(frame)
        ids = {name: id(value) for name, value in frame.f_locals.items()}
        self.stack[-1] = Moment(kind, latest.visit, frame.f_lineno, variables, latest.above, ids)
        self.events.append(self.stack[-1])
        self.spent[frame.f_code] += 1

    def variables(self, frame: FrameType) -> dict[str, str]:
        """A call's own variables as text. A `self` that its caller has too is left out."""
        hidden, variables, above = [*frame.f_code.co_freevars], frame.f_locals, frame.f_back
        if "self" in variables and above and above.f_locals.get("self") is variables["self"]:
            hidden.append("self")
        return {
            name: variable_text(value, self.options)
            for name, value in variables.items()
            if name not in hidden and not callable(value)
        }

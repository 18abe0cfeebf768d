"""The verdict on a learner's function, and its wording."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..errors import brief, describe, place_of
from ..games.scores import count, show
from ..run import Run
from .evidence import Finding
from .guard import Outcome, Stopped
from .tracing import Trace, is_number

Function = Callable[..., object]
PATIENCE = 2  # seconds for one call on a small input
BUDGET = 4  # seconds for shrinking, or for the boards after which only the tricky ones are tried


@dataclass(frozen=True)
class Report:
    """The verdict, as plain data. It is true if the function passed."""

    passed: bool
    tried: int
    counterexample: Any = None  # the tree, the scores, or the nine cells
    to_move: str | None = None
    expected: Any = None  # the value, or the list of best cells
    actual: Any = None
    mistake: str = ""  # the name of a known mistake, if there is evidence of one
    diagnosis: str = ""

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return (
            f"Passed on all {count(self.tried, 'input')}."
            if self.passed
            else f"Failed. {self.diagnosis}"
        )


class Failure(NamedTuple):
    """What it takes to draw a failure and to step through it."""

    run: Run
    trace: Trace
    finding: Finding | None
    wasted: frozenset[int] = frozenset()  # leaves read that should have been skipped


def what_happened(outcome: Outcome) -> str:
    return f"your function {fate(outcome)}"


def fate(outcome: Outcome) -> str:
    if isinstance(outcome.error, Stopped):
        return f"was still running after some seconds{place_of(outcome.error)}. Is a loop endless?"
    if isinstance(outcome.error, RecursionError):
        return f"recursed without end{place_of(outcome.error)}. Does each call get nearer a leaf?"
    if outcome.error:
        return f"raised {describe(outcome.error)}."
    if isinstance(outcome.value, tuple):
        return f"returned {brief(outcome.value)}. One number is wanted: pick it with a lambda."
    if outcome.value is None:
        return "returned nothing (None). Does every path end in a return?"
    return f"returned {show(outcome.value) if is_number(outcome.value) else brief(outcome.value)}."


def diagnosis(opening: str, finding: Finding | None, advice: str) -> str:
    call = f" The first call to go wrong: {finding.text}" if finding else ""
    return opening + call + (f" Likely mistake: {advice}" if advice else "")

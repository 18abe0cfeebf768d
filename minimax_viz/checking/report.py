"""The verdict on a learner's function."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..errors import Advice, InputError
from ..games.protocol import Path
from ..games.scores import count
from ..run import Run
from .answers import fate, is_same, number_in
from .guard import Outcome, Stopped
from .tracing import Finding, Trace

Function = Callable[..., object]
Sentences = Sequence[str | Advice]

ONE_NUMBER = "One number is wanted: pick it with a lambda."
IN_VAIN = "marked: a leaf read in vain"  # in the legend of a picture


class Mistake(NamedTuple):
    name: str
    advice: str


class Failure(NamedTuple):
    """What it takes to draw a failure and to step through it."""

    run: Run  # the true search of the input
    trace: Trace
    finding: Finding | None = None
    chosen: int | None = None  # the free cell that a player gave
    wasted: Sequence[Path] = ()  # leaves that were read in vain


class Details(NamedTuple):
    sentences: Sentences = ()  # of the diagnosis, so that the command can spell options its own way
    failure: Failure | None = None


@dataclasses.dataclass(frozen=True)
class Report:
    """The verdict, as plain data. It is true if the function passed."""

    passed: bool
    tried: int
    counterexample: Any = None  # the tree, the scores, the nine cells or the three rows
    to_move: Any = None
    expected: Any = None  # the value, or the list of best moves
    actual: Any = None
    mistake: str = ""  # the name of a known mistake, if a model of it gives the same answers
    diagnosis: str = ""  # on a pass, a remark or nothing

    details = Details()  # no field, so `asdict`, `==` and `pickle` leave it out

    def explained(self, sentences: Sentences, failure: Failure | None = None) -> "Report":
        """The same verdict, with a diagnosis."""
        report = dataclasses.replace(self, diagnosis=str(InputError(*sentences)))
        vars(report)["details"] = Details(sentences, failure)
        return report

    @property
    def headline(self) -> str:
        return f"Passed on all {count(self.tried, 'input')}." if self.passed else "Failed."

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return f"{self.headline} {self.diagnosis}".strip()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), dataclasses.astuple(self)


def about_the_call(
    function: Function, arguments: Sequence[object], outcome: Outcome, failure: Failure
) -> list[str]:
    """The first call to go wrong, if that is known, or else the call that shows the failure."""
    if failure.finding:
        return [failure.finding.text]
    name, again = getattr(function, "__name__", ""), failure.trace.outcome
    call = f"{name if name.isidentifier() else 'function'}({', '.join(map(repr, arguments))})"
    sentences = [f"The call was {call}."]
    is_answer = number_in(again.value) is not None or isinstance(again.value, tuple)
    if is_answer and not is_same(outcome, again) and not isinstance(outcome.error, Stopped):
        sentences.append(f"The same call again {fate(again)}")
        sentences.append("Does it use chance, or something kept from an earlier call?")
    return sentences


def likely(mistake: Mistake | None) -> list[str]:
    return [f"Likely mistake: {mistake.advice}"] if mistake else []

"""The verdict on a learner's function, and how a notebook shows it."""

import dataclasses
from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from ...core.errors import Advice, worded
from ...core.games.scores import count
from .call_table import HEADING, CallRow, as_text, call_table
from .recording import Recording

if TYPE_CHECKING:
    from .replay import Replay

Sentences = Sequence[str | Advice]

CELL = "text-align: left; white-space: pre; padding: 1px 8px"
CAUTION = "Right code can differ from this too: negamax flips signs, and alpha-beta gives bounds."


class KnownMistake(NamedTuple):
    name: str
    advice: str


class Note(str):
    """A sentence that a notebook shows without quotes."""

    def __repr__(self) -> str:
        return str(self)


@dataclasses.dataclass(repr=False)
class Report:
    """The verdict, as plain data. It is true if the function passed."""

    passed: bool
    tried: int
    counterexample: Any = None  # the tree, the scores, the cells, the rows or the position
    to_move: Any = None
    expected: Any = None  # the value, or the list of best moves
    actual: Any = None
    mistake: str = ""  # the name of a known mistake, if a model of it gives the same answers
    diagnosis: str = ""  # on a pass, a remark or nothing
    points: float = 1  # what the check is worth, passed or not
    calls: list[CallRow] = dataclasses.field(default_factory=list)  # on the counterexample

    def __post_init__(self) -> None:
        """Add two attributes that are no fields, so `asdict`, `==` and `pickle` leave them out."""
        self.sentences: Sentences = ()  # of the diagnosis: the command spells options its own way
        self.failure: Recording | None = None

    def explained(self, sentences: Sentences) -> "Report":
        """The report, with its diagnosis filled in."""
        self.sentences = sentences
        self.diagnosis = worded(sentences) + (f"\n\n{as_text(self.calls)}" if self.calls else "")
        return self

    def diagnosed(
        self, said: Sentences, failure: Recording, known: KnownMistake | None
    ) -> "Report":
        """The report of a failure: what was `said` of it, its known mistake, and the call."""
        learner = failure.trace.learner
        given = map(repr, learner.arguments(learner.case_of(failure.run)))
        call = learner.how_called(["position"] if learner.options.takes == "game" else given)
        self.failure, self.calls = failure, call_table(failure)
        self.mistake = known.name if known else ""
        return self.explained(
            [*said, *([f"Likely mistake: {known.advice}"] if known else []), *call]
        )

    def replay(self) -> "Replay | Note":
        """A widget that steps through the function's own lines, on the input that it failed."""
        if self.failure is None:
            return Note(f"{self} There is no failed input to step through.")
        from .replay import Replay  # ipywidgets is slow to import, and a grader has no need of it

        return Replay(self.failure)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        headline = f"Passed on all {count(self.tried, 'input')}." if self.passed else "Failed."
        return f"{headline} {self.diagnosis}".strip()

    def _repr_html_(self) -> str | None:
        if self.failure is None:
            return None
        from ..export.embedding import image
        from .pictures import failure_scene

        picture = image(failure_scene(self.failure), "The input that the function failed on")
        return (
            f'<div class="tex2jax_ignore mathjax_ignore">'
            f"<p>Failed. {escape(worded(self.sentences))}</p>{html_table(self.calls)}{picture}"
            "<p>Step through your own lines on this input with <code>.replay()</code>.</p></div>"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, field.name) for field in dataclasses.fields(self))


def html_table(calls: Sequence[CallRow]) -> str:
    def line(row: CallRow, tag: str) -> str:
        return "".join(f'<{tag} style="{CELL}">{escape(text)}</{tag}>' for text in row)

    rows = "".join(f"<tr>{line(row, 'td')}</tr>" for row in calls)
    table = f'<table style="margin-left: 0"><tr>{line(HEADING, "th")}</tr>{rows}</table>'
    return f'<div style="overflow-x: auto">{table}</div><p>{CAUTION}</p>' if calls else ""

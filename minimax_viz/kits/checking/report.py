"""The verdict on a learner's function."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from ...core.errors import Advice, InputError
from ...core.games.scores import count
from ...core.run import Run
from .answers import fate, is_same, scores_in
from .calling import Learner, is_right
from .guard import Outcome, Stopped
from .recording import Recording, record

if TYPE_CHECKING:
    from .replay import Replay

Sentences = Sequence[str | Advice]

KEPT = "Does it use chance, or something kept from an earlier call?"


class Mistake(NamedTuple):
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

    def __post_init__(self) -> None:
        """These two are no fields, so `asdict`, `==` and `pickle` leave them out."""
        self.sentences: Sentences = ()  # of the diagnosis: the command spells options its own way
        self.failure: Recording | None = None

    def explained(
        self, sentences: Sentences, failure: Recording | None = None, mistake: Mistake | None = None
    ) -> "Report":
        """The same verdict, with a diagnosis."""
        if mistake:
            sentences = [*sentences, f"Likely mistake: {mistake.advice}"]
        name = mistake.name if mistake else self.mistake
        report = dataclasses.replace(self, mistake=name, diagnosis=str(InputError(*sentences)))
        report.sentences, report.failure = sentences, failure
        return report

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
        from ..export.embedding import html_report
        from .pictures import failure_scene

        return html_report(str(self), failure_scene(self.failure))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, field.name) for field in dataclasses.fields(self))


def about_the_call(learner: Learner, seen: Outcome, run: Run) -> tuple[list[str], Recording]:
    """The first call to go wrong, or else the call that shows the failure. `seen` is how it did."""
    recording, sentences = record(learner, run), []
    options, case, again = learner.options, learner.case_of(run), recording.trace.outcome
    if not is_same(seen, again):
        recording = recording._replace(finding=None, chosen=())
        if not isinstance(seen.error, Stopped) and scores_in(again.value):
            sentences = [f"The same call again {fate(again)}", KEPT]
    elif caches := recording.trace.caches:  # they hide the search, and may be the cause
        with emptied(caches.values()):
            afresh = record(learner, run)
        is_no_chance = (is_same(seen, learner.ask(case)) for _ in range(10))
        if is_same(seen, afresh.trace.outcome):
            recording = afresh
        elif is_right(afresh.trace.outcome, run, options) and all(is_no_chance):
            sentences = [
                f"Earlier calls can be the cause: with {' and '.join(caches)} emptied, it is right "
                "here. Does the key hold all that a value depends on, such as the side to move?"
            ]
    if recording.finding:
        return [recording.finding.text, *sentences], recording
    if options.takes != "game":
        given = ", ".join(map(repr, learner.arguments(case)))
        sentences.insert(0, f"The call was {learner.name}({given}).")
    return sentences, recording


@contextmanager
def emptied(caches: Iterable[Any]) -> Iterator[None]:
    """A dict gets its entries back afterwards."""
    with ExitStack() as undo:
        for cache in caches:
            if isinstance(cache, dict):
                undo.callback(cache.update, dict(cache))
                undo.callback(cache.clear)
                cache.clear()
            else:
                cache.cache_clear()
        yield

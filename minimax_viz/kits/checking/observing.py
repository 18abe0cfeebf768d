"""Running a failure again under the recorder, to see whether chance or a cache has a part in it."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from ...core.run import Run
from .answers import fate, is_same
from .calling import Learner, is_right
from .guard import Outcome, Stopped
from .recording import Recording, record

KEPT = "Does it use chance, or something kept from an earlier call?"


def observed(learner: Learner, seen: Outcome, run: Run) -> tuple[list[str], Recording]:
    """Record the function on the input where it was `seen` to fail, and say what that shows."""
    recording, sentences = record(learner, run), []
    options, case, again = learner.options, learner.case_of(run), recording.trace.outcome
    if not is_same(seen, again):
        recording = recording._replace(finding=None)
        if not isinstance(seen.error, Stopped) and not isinstance(again.error, Stopped):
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
    return [recording.finding.text, *sentences] if recording.finding else sentences, recording


@contextmanager
def emptied(caches: Iterable[Any]) -> Iterator[None]:
    """Empty the caches for a while. A dict gets its entries back afterwards."""
    with ExitStack() as undo:
        for cache in caches:
            if isinstance(cache, dict):
                undo.callback(cache.update, dict(cache))
                undo.callback(cache.clear)
                cache.clear()
            else:
                cache.cache_clear()
        yield

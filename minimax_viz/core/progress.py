"""Long work: telling the user how it is going, and keeping its cost linear."""

import gc
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Self, TypeVar

T = TypeVar("T")
Listener = Callable[[str], None]  # told "" when the work is over

listener: ContextVar[Listener | None] = ContextVar("listener", default=None)  # a widget's own


def on_terminal(text: str) -> None:
    """Overwrite a line of the real stderr, since a learner's printing may be silenced."""
    print(f"\r{'':60}\r{text}", end="", file=sys.__stderr__, flush=True)


def in_notebook(shell: Any) -> Listener:
    """One output that is rewritten, and emptied at the end. Notebooks show stderr in red."""
    place, shown = {"display_id": f"minimax-viz-{time.time_ns()}"}, False
    publish = shell.display_pub.publish

    def report(text: str) -> None:
        nonlocal shown
        publish({"text/markdown": f"*{text}*"} if text else {}, transient=place, update=shown)
        shown = True

    return report


def usual_listener() -> Listener:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return in_notebook(shell) if hasattr(shell, "kernel") else on_terminal


class Progress:
    """A piece of work: silent for a second, then it reports five times a second."""

    def __init__(self, template: str) -> None:
        self.template = template
        self.report = listener.get() or usual_listener()
        self.started: float | None = None
        self.due = 1.0

    def __enter__(self) -> Self:
        self.started = time.monotonic()
        return self

    def __exit__(self, *_error: object) -> None:
        self.started = None
        if self.due > 1:
            self.report("")

    def tick(self, count: int) -> float:
        """Report the count if a report is due. Returns the seconds so far."""
        elapsed = 0 if self.started is None else time.monotonic() - self.started
        if elapsed > self.due:
            self.due = elapsed + 0.2
            self.report(self.template.format(count))
        return elapsed


def tracked(items: Iterable[T], template: str, every: int = 1) -> Iterator[T]:
    """The items, with progress reported as they are used."""
    with Progress(template) as progress:
        for count, item in enumerate(items):
            if count % every == 0:
                progress.tick(count)
            yield item


@contextmanager
def bulk() -> Iterator[None]:
    """Collect cycles rarely: each pass walks all that was built, and tripled the cost of a tree."""
    before = gc.get_threshold()
    gc.set_threshold(max(before[0], 200_000) if before[0] else 0)
    try:
        yield
    finally:
        gc.set_threshold(*before)

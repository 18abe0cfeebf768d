"""Telling the user about work that takes more than a second."""

import gc
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")


def to_terminal(text: str) -> None:
    """Overwrite the line on stderr."""
    print(f"\r{'':60}\r{text}", end="", file=sys.stderr, flush=True)


# A widget puts its own listener here, which may raise to stop the work.
listener: ContextVar[Callable[[str], None]] = ContextVar("listener", default=to_terminal)


class Progress:
    """A piece of work: silent for a second, then it reports five times a second."""

    def __init__(self, template: str) -> None:
        self.template = template
        self.started = time.monotonic()
        self.due = 1.0
        self.is_over = False

    def tick(self, count: int) -> float:
        """Report the count if a report is due. Returns the seconds so far."""
        elapsed = 0 if self.is_over else time.monotonic() - self.started
        if elapsed > self.due:
            self.due = elapsed + 0.2
            listener.get()(self.template.format(count))
        return elapsed

    def end(self) -> None:
        self.is_over = True
        if self.due > 1:
            listener.get()(f"That took {time.monotonic() - self.started:.1f} s.\n")


def tracked(items: Iterable[T], template: str, every: int = 1) -> Iterator[T]:
    """The items, with progress reported as they are used."""
    progress = Progress(template)
    try:
        for count, item in enumerate(items):
            if count % every == 0:
                progress.tick(count)
            yield item
    finally:
        progress.end()


@contextmanager
def bulk() -> Iterator[None]:
    """Collect cycles rarely: each pass walks all that was built, and tripled the cost of a tree."""
    before = gc.get_threshold()
    gc.set_threshold(max(before[0], 200_000) if before[0] else 0)
    try:
        yield
    finally:
        gc.set_threshold(*before)

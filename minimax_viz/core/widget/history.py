"""Undo and redo."""

from collections.abc import Callable
from typing import Any

UNDO_DEPTH = 100


class History:
    """The states of a widget. `restore` shows one again; if it fails, nothing has moved."""

    def __init__(self, restore: Callable[[Any], None]) -> None:
        self.restore = restore
        self.past: list[Any] = []  # the last is on show
        self.future: list[Any] = []  # the last is the next to redo

    def add(self, state: object, depth: int = UNDO_DEPTH) -> None:
        self.past, self.future = [*self.past[-depth:], state], []

    def undo(self) -> None:
        if len(self.past) > 1:
            self.restore(self.past[-2])
            self.future.append(self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.restore(self.future[-1])
            self.past.append(self.future.pop())

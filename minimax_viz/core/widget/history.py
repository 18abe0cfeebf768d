"""Undo and redo."""

from collections.abc import Callable
from typing import Any

UNDO_DEPTH = 100
Record = dict[str, Any]  # a widget's state, or a part of it


class History:
    """The records of a widget. `restore` shows one again; if it fails, nothing has moved."""

    def __init__(self, restore: Callable[[Record], None]) -> None:
        self.restore = restore
        self.past: list[Record] = []  # the last is on show
        self.future: list[Record] = []  # the last is the next to redo

    def add(self, record: Record, depth: int = UNDO_DEPTH) -> None:
        self.past, self.future = [*self.past[-depth:], record | {"edited": bool(self.past)}], []

    def undo(self) -> None:
        if len(self.past) > 1:
            self.restore(self.past[-2])
            self.future.append(self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.restore(self.future[-1])
            self.past.append(self.future.pop())

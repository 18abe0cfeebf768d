"""The controls that change a dry run of Nim."""

from typing import Any

from ...core.widget.editors import Editor
from .nim import Nim


class NimEditor(Editor):
    """The most that a move may take decides who wins, so it stands beside the heaps."""

    def __init__(self, panel: Any) -> None:
        super().__init__(panel)
        limits = sorted({*range(1, 10), self.source.take or 1})
        choices = {"take any number": 0} | {f"take up to {n}": n for n in limits}
        self.take = panel.menu("Stones in a move", choices, self.submit)
        self.inputs.append(self.take)

    def read(self, text: str) -> Nim:
        return Nim(self.source.from_text(text).heaps, take=self.take.value or None)

    def sync(self) -> None:
        self.panel.put(self.take, self.source.take or 0)

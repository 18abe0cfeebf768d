"""The controls that change a dry run of Nim."""

from typing import Any

from ...core.widget.editors import Editor
from .nim import Nim


class NimEditor(Editor):
    """The most that a move may take decides who wins, so it stands beside the heaps."""

    def __init__(self, panel: Any) -> None:
        super().__init__(panel)
        limits = sorted({*range(1, 10), self.source.take or 1})
        choices = {"take any number": None} | {f"take up to {n}": n for n in limits}
        self.take = panel.menu("Stones in a move", choices, self.submit)
        self.inputs.append(self.take)

    def read(self, text: str) -> Nim:
        return Nim(self.source.from_text(text).heaps, take=self.take.value)

    def kept(self) -> str:
        return f"{self.source};{self.source.take or 0}"

    def read_kept(self, text: str) -> Nim:
        heaps, _, take = text.partition(";")
        limit = next((n for n in self.take.options.values() if str(n) == take), None)
        return Nim(self.source.from_text(heaps).heaps, take=limit)

    def sync(self) -> None:
        self.panel.put(self.take, self.source.take)

"""The field that changes a dry run's input."""

import json
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from typing import Any

import ipywidgets as ipw

from ..errors import InputError
from ..games.building import plain_tree
from ..games.protocol import Path, about, is_built_in
from ..games.tree import Tree, TreeNode
from ..run_picture import IsNew
from .history import Record


class Editor:
    """A board, or plain scores, as text. Text that was refused stays, marked as a draft.

    A subclass can read more, add controls, and keep the edits.
    """

    def __init__(self, panel: Any) -> None:
        self.panel = panel  # the dry run
        # A Text would drop the line ends of what is pasted.
        self.field = panel.chooser(
            ipw.Textarea, self.submit, "mv-wide", rows=1, continuous_update=False
        )
        self.is_for_scores = not panel.run.root.in_game
        self.inputs = [self.field] if self.is_for_scores or is_built_in(self.source) else []
        self.tools: list[Any] = []  # at the other end of the bar

    @property
    def source(self) -> Any:
        return self.panel.run.problem.source

    def text(self) -> str:
        return str(nested(self.source.root) if isinstance(self.source, Tree) else self.source)

    def read(self, text: str) -> Any:
        if not self.is_for_scores:
            return self.source.from_text(text)
        lists = text if "[" in text else f"[{', '.join(text.split())}]"
        with suppress(json.JSONDecodeError):
            if tree := plain_tree(json.loads(lists), self.source.levels):
                return tree
        raise InputError("Write the scores as lists, such as [[3, 5], [2, 9]].")

    def with_score(self, path: Path, text: str) -> Any:
        """The tree after a score has been typed into a leaf."""
        return replace(self.source, root=self.source.root.with_score(path, int(text)))

    def submit(self) -> None:
        self.attempt(self.field, self.field.value)

    def attempt(self, control: Any, text: str) -> None:
        try:
            self.panel.change(self.read(text))
        except BaseException:
            control.add_class("mv-draft")
            self.panel.draft = text
            raise

    def load(self) -> None:
        """Show the source that has been searched, in place of any draft."""
        self.fill(about(self.source).field or "Scores", self.text() if self.inputs else "")

    def fill(self, label: str, text: str) -> None:
        self.field.description = self.field.placeholder = label
        self.panel.put(self.field, text)
        self.field.remove_class("mv-draft")
        self.panel.draft = ""

    def sync(self) -> None:
        """Update the controls that hold no draft."""

    def python(self) -> str:
        """The line that makes the dry run as it is now."""
        return ""

    def changes(self) -> IsNew | None:
        """What tells the nodes that the last edit has changed."""

    def advising(self, source: Any, changes: Record) -> AbstractContextManager[None]:
        """What adds a way out to an error in the search of an edit."""
        return nullcontext()

    def kept(self) -> Record:
        """The source, for the dry run's record."""
        return {}

    def revive(self, record: Record) -> None:
        """Show the search of a record that was saved."""


def nested(node: TreeNode) -> object:
    return [nested(child) for child in node.children] if node.children else node.value

"""The controls that change a dry run's input: one set for each kind of source."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import isinf
from typing import Any

import ipywidgets as ipw

from ..errors import InputError
from ..games import editing
from ..games.building import plain_tree
from ..games.protocol import CHANCE, MIN, about, is_built_in
from ..games.tree import Tree
from ..games.writing import write_tree
from .panel import set_class
from .python_line import text_of

FIELD_NODES = 5000  # a larger tree's text would be of no use in a one-line field
EMPTY = "\N{NO-BREAK SPACE}"  # a button whose text becomes "" is not repainted


class Editor:
    """A field with the source as text. Text that was refused stays, marked as a draft."""

    def __init__(self, panel: Any) -> None:
        self.panel = panel  # the dry run
        # A Text would drop the line ends of what is pasted.
        self.field = panel.chooser(
            ipw.Textarea, self.submit, "mv-wide", rows=1, continuous_update=False
        )
        self.inputs = [self.field] if is_built_in(self.source) else []  # at the left of the bar
        self.tools: list[Any] = []  # at its right
        self.add_tool("as Python", "Copy the line that makes it", lambda: self.copy(panel.python))

    @property
    def source(self) -> Any:
        return self.panel.run.problem.source

    def sync(self) -> None:
        """Update the controls that hold no draft."""

    def add_tool(self, text: str, tip: str, act: Callable[[], None]) -> None:
        self.tools.insert(0, self.panel.button(text, tip, act, "mv-desk"))

    def copy(self, text: str) -> None:
        self.panel.view.send({"copy": text})

    def read(self, text: str) -> Any:
        return self.source.from_text(text)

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
        self.fill(about(self.source).field, str(self.source))

    def fill(self, label: str, text: str) -> None:
        self.field.description = self.field.placeholder = label
        self.panel.put(self.field, text)
        self.field.remove_class("mv-draft")
        self.panel.draft = ""


class TreeEditor(Editor):
    def __init__(self, panel: Any) -> None:
        super().__init__(panel)
        for_node = "mv-desk mv-edits mv-outlined mv-optional"
        self.add = panel.button("+ child", "Add a child to the selected node", self.grow, for_node)
        self.remove = panel.button("remove", "Remove the selected node", self.prune, for_node)
        self.remove.add_class("mv-once")  # a double click would remove the parent too
        self.first = panel.menu("Who moves first", ["MAX first", "MIN first"], self.swap, "mv-desk")
        self.inputs = [self.field, self.add, self.remove, self.first]
        self.add_tool("copy", "Copy it as text", lambda: self.copy(text_of(self.source)))
        self.add_tool("random", "Make a random one", self.shuffle)

    @property
    def bounds(self) -> tuple[float, float]:
        """Of the scores that are made up: those of the search, or else a range of 18."""
        low, high = self.panel.run.problem.bounds
        if isinf(low):
            low = min(-9, high - 18)
        return low, low + 18 if isinf(high) else high

    def read(self, text: str) -> Tree:
        levels = self.source.levels
        tree = plain_tree(text, levels) or self.panel.services.read_tree(text, levels)
        is_same_shape = tree.root.size == self.source.root.size
        return replace(tree, title=self.source.title) if is_same_shape and not tree.title else tree

    def load(self) -> None:
        tree, fits = self.source, self.source.root.size.nodes <= FIELD_NODES
        self.fill("Scores", write_tree(tree, tree.levels) if fits else "")
        if not fits:
            self.field.placeholder = f"{tree.root.size.leaves:,} scores"

    def sync(self) -> None:
        selected, player = self.panel.selected, self.source.root.to_move
        self.panel.put(self.first, "MIN first" if player == MIN else "MAX first")
        self.first.disabled = player == CHANCE
        self.add.disabled = selected is None
        self.remove.disabled = selected is None or not selected.path
        set_class(self.field, "mv-secret", self.panel.hide.value)

    def shuffle(self) -> None:
        self.panel.change(editing.with_random_scores(self.source, random.Random(), self.bounds))

    def swap(self) -> None:
        self.panel.change(editing.with_players_swapped(self.source))

    def grow(self) -> None:
        if node := self.panel.selected:
            score = min(max(0, self.bounds[0]), self.bounds[1])
            self.panel.change(editing.with_child(self.source, node.path, score), node.path)

    def prune(self) -> None:
        if node := self.panel.selected:
            self.panel.change(editing.without(self.source, node.path), node.path[:-1])


class BoardEditor(Editor):
    """A pad of nine cells. It may hold a board that cannot arise, on the way to one that can."""

    side: str | None = None  # who is to move whenever the marks leave that open

    def __init__(self, panel: Any) -> None:
        super().__init__(panel)
        self.cells = [
            panel.button(EMPTY, f"Cell {n + 1}", partial(self.cycle, n)) for n in range(9)
        ]
        self.pad = panel.control(ipw.Box, "mv-pad mv-off", children=self.cells)
        self.setup = panel.toggle("set up", "Click cells to set up a board", self.show_pad)
        self.turn = panel.menu("Who moves", ["X to move", "O to move"], self.pass_turn, "mv-desk")
        self.inputs += [self.setup, self.pad, self.turn]
        self.add_tool("copy", "Copy it as text", lambda: self.copy(str(self.source)))
        self.add_tool("random", "Make a random one", self.shuffle)

    def read(self, text: str) -> Any:
        try:
            return self.source.from_text(text, self.side)
        except InputError:  # the marks may decide whose turn it is
            return self.source.from_text(text)

    def load(self) -> None:
        super().load()
        game = self.source
        if game.board.count("X") == game.board.count("O") and game.moves():
            self.side = game.to_move
        for cell, mark in zip(self.cells, game.board, strict=True):
            cell.description = mark.replace(".", EMPTY)
        self.pad.remove_class("mv-draft")
        self.panel.standing = ""
        self.panel.tell("")

    def sync(self) -> None:
        self.panel.put(self.turn, f"{self.source.to_move} to move")
        if self.panel.selected and not self.panel.selected.path:
            self.setup.value = True  # a click on the root board

    def show_pad(self) -> None:
        set_class(self.pad, "mv-off", not self.setup.value)
        set_class(self.panel, "mv-with-pad", self.setup.value)
        if not self.setup.value:
            self.panel.select(None)
            self.load()

    @property
    def draft(self) -> str:
        return "".join(cell.description.replace(EMPTY, ".") for cell in self.cells)

    def cycle(self, index: int) -> None:
        cell = self.cells[index]
        cell.description = {EMPTY: "X", "X": "O", "O": EMPTY}[cell.description]
        try:
            self.attempt(self.pad, self.draft)
        except InputError as error:
            self.panel.standing = error.plain
            raise

    def pass_turn(self) -> None:
        self.panel.change(self.source.from_text(self.draft, self.turn.value[0]))

    def shuffle(self) -> None:
        game = self.read(".........")
        for _ in range(4):
            game = game.play(random.choice(game.moves()))
        self.panel.change(game)

"""The controls that change a dry run's input: one set for each kind of source."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import ipywidgets as ipw

from ..errors import InputError
from ..games import editing
from ..games.protocol import CHANCE, MIN, Path, is_built_in
from ..games.tictactoe import TicTacToe
from ..games.tree import Tree
from ..reading.sources import make_tree
from ..reading.tokens import read_score
from ..reading.writing import copy_of, write_tree
from ..searching.nodes import Node
from .panel import Panel, set_class

FIELD_NODES = 5000  # a larger tree's text would be of no use in a one-line field
EMPTY = "\N{NO-BREAK SPACE}"  # a button whose text becomes "" is not repainted


class Edit(NamedTuple):
    source: Any
    at: Path | None = None  # the node to keep in view
    select: bool = False


class Editor:
    """No editing, which is what a learner's own game gets."""

    def __init__(self, panel: Panel, apply: Callable[[Edit], None], undo_button: Any) -> None:
        self.panel, self.apply, self.undo_button = panel, apply, undo_button
        self.source: Any = None
        self.inputs: list[Any] = []
        self.tools: list[Any] = []
        self.build()

    def build(self) -> None:
        """Make the controls."""

    def text(self) -> str:
        return str(self.source)

    def load(self, source: Any) -> None:
        """Show the source that has been searched, in place of any draft."""
        self.source = source

    def sync(self, selected: Node | None) -> None:
        """Update the controls that hold no draft."""

    def conceal(self, hidden: bool) -> None:
        """Hide the scores from the class."""

    def typed(self, node: Node, text: str) -> None:
        """A score typed over a leaf."""


class TextEditor(Editor):
    """A field with the source as text, and undo. Text that was refused stays, marked as a draft."""

    def build(self) -> None:
        self.field = self.panel.control(ipw.Text, "mv-wide", continuous_update=False)
        self.field.observe(self.panel.handler(self.submit), "value")
        self.inputs, self.tools = [self.field], [self.undo_button]

    def read(self, text: str) -> Any:
        return self.source.from_text(text)

    def submit(self) -> None:
        self.attempt(self.field, self.field.value)

    def attempt(self, control: Any, text: str) -> None:
        try:
            self.apply(Edit(self.read(text)))
        except BaseException:
            control.add_class("mv-draft")
            raise

    def load(self, source: Any) -> None:
        self.source = source
        self.fill(source.about.field, self.text())

    def fill(self, label: str, text: str) -> None:
        self.field.description = self.field.placeholder = label
        self.panel.put(self.field, text)
        self.field.remove_class("mv-draft")

    def add_random_and_copy(self, shuffled: Callable[[], Any], text: Callable[[], str]) -> None:
        def copy() -> None:
            copied = text()
            self.panel.view.send({"copy": copied})
            self.panel.tell(f"Copied: {copied[:200]}{'…' if copied[200:] else ''}", "note")

        button = partial(self.panel.button, classes="mv-desk")
        self.tools += [
            button("random", "Make a random one", lambda: self.apply(Edit(shuffled()))),
            button("copy", "Copy it as text", copy),
        ]


class TreeEditor(TextEditor):
    selected: Node | None = None
    bounds = -9.0, 9.0  # of random scores

    def build(self) -> None:
        super().build()
        panel = self.panel
        self.first = panel.menu("Who moves first", ["MAX first", "MIN first"], self.swap, "mv-desk")
        self.add = panel.button(
            "+ child", "Add a child to the selected node", self.grow, "mv-desk mv-edits"
        )
        self.remove = panel.button(
            "remove", "Remove the selected node", self.prune, "mv-desk mv-edits"
        )
        self.tools = [self.first, self.add, self.remove, self.undo_button]
        self.add_random_and_copy(
            lambda: editing.with_random_scores(self.source, random.Random(), self.bounds),
            lambda: copy_of(self.source),
        )

    def read(self, text: str) -> Tree:
        tree = make_tree(text, usual_levels=self.source.levels)
        is_same_shape = tree.root.size == self.source.root.size
        return replace(tree, title=self.source.title) if is_same_shape and not tree.title else tree

    def text(self) -> str:
        return write_tree(self.source)

    def load(self, source: Tree) -> None:
        self.source, size = source, source.root.size
        self.fill("Scores", write_tree(source, source.levels) if size.nodes <= FIELD_NODES else "")
        if size.nodes > FIELD_NODES:
            self.field.placeholder = f"{size.leaves:,} scores"

    def sync(self, selected: Node | None) -> None:
        self.selected, player = selected, self.source.root.to_move
        self.panel.put(self.first, "MIN first" if player == MIN else "MAX first")
        self.first.disabled = player == CHANCE
        self.add.disabled = selected is None
        self.remove.disabled = selected is None or not selected.path

    def conceal(self, hidden: bool) -> None:
        set_class(self.field, "mv-secret", hidden)

    def typed(self, node: Node, text: str) -> None:
        score = read_score(text, "The new score")
        self.apply(Edit(editing.with_score(self.source, node.path, score), node.path))

    def swap(self) -> None:
        self.apply(Edit(editing.with_players_swapped(self.source)))

    def grow(self) -> None:
        if node := self.selected:
            score = min(max(0, self.bounds[0]), self.bounds[1])
            tree = editing.with_child(self.source, node.path, score)
            self.apply(Edit(tree, node.path, select=True))

    def prune(self) -> None:
        if node := self.selected:
            self.apply(Edit(editing.without(self.source, node.path), node.path[:-1]))


class BoardEditor(TextEditor):
    """A pad of nine cells. It may hold a board that cannot arise, on the way to one that can."""

    side: str | None = None  # who is to move whenever the marks leave that open

    def build(self) -> None:
        super().build()
        panel = self.panel
        self.cells = [
            panel.button(EMPTY, f"Cell {n + 1}", partial(self.cycle, n)) for n in range(9)
        ]
        self.pad = panel.control(ipw.Box, "mv-pad mv-off", children=self.cells)
        self.setup = panel.toggle("set up", "Click cells to set up a board", self.show_pad)
        self.turn = panel.menu("Who moves", ["X to move", "O to move"], self.pass_turn, "mv-desk")
        self.inputs += [self.setup, self.pad]
        self.tools.insert(0, self.turn)
        self.add_random_and_copy(self.random_board, self.text)

    def read(self, text: str) -> Any:
        try:
            return self.source.from_text(text, self.side)
        except InputError:  # the marks may decide whose turn it is
            return self.source.from_text(text)

    def load(self, source: TicTacToe) -> None:
        super().load(source)
        if source.board.count("X") == source.board.count("O") and source.moves():
            self.side = source.to_move
        for cell, mark in zip(self.cells, source.board, strict=True):
            cell.description = mark.replace(".", EMPTY)
        self.pad.remove_class("mv-draft")

    def sync(self, selected: Node | None) -> None:
        self.panel.put(self.turn, f"{self.source.to_move} to move")
        if selected and not selected.path:
            self.setup.value = True  # a click on the root board

    def show_pad(self) -> None:
        set_class(self.pad, "mv-off", not self.setup.value)
        set_class(self.panel, "mv-with-pad", self.setup.value)
        if not self.setup.value:
            self.panel.clicked("")
            self.load(self.source)

    @property
    def draft(self) -> str:
        return "".join(cell.description.replace(EMPTY, ".") for cell in self.cells)

    def cycle(self, index: int) -> None:
        cell = self.cells[index]
        cell.description = {EMPTY: "X", "X": "O", "O": EMPTY}[cell.description]
        self.attempt(self.pad, self.draft)

    def pass_turn(self) -> None:
        self.apply(Edit(self.source.from_text(self.draft, self.turn.value[0])))

    def random_board(self) -> Any:
        game = self.read(".........")
        for _ in range(4):
            game = game.play(random.choice(game.moves()))
        return game


def editor_for(source: object) -> type[Editor]:
    if isinstance(source, Tree):
        return TreeEditor if source.root.position is None else Editor
    if type(source) is TicTacToe:
        return BoardEditor
    return TextEditor if is_built_in(source) else Editor

"""The controls that change a dry run's input: one set for each kind of source."""

import random
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as ipw

from ..errors import InputError
from ..games import editing
from ..games.connect_four import ConnectFour
from ..games.nim import Nim
from ..games.protocol import CHANCE, MIN
from ..games.tictactoe import TicTacToe
from ..games.tree import Tree
from ..reading.sources import make_tree
from ..reading.tokens import read_score
from ..reading.writing import write_tree
from ..searching.nodes import Node

if TYPE_CHECKING:
    from .dry_run import DryRun

FIELD_NODES = 5000  # a larger tree's text would be of no use in a one-line field


class Editor:
    """No editing, which is what a learner's own game gets."""

    def __init__(self, owner: "DryRun") -> None:
        self.owner = owner
        self.inputs: list[Any] = []
        self.tools: list[Any] = []

    @property
    def source(self) -> Any:
        return self.owner.run.problem.source

    def text(self) -> str:
        return str(self.source)

    def load(self) -> None:
        """Show a new source in the controls."""

    def sync(self) -> None:
        """Update the controls that hold no draft."""

    def conceal(self, hidden: bool) -> None:
        """Hide the scores from the class."""

    def typed(self, node: Node, text: str) -> None:
        """A score typed over a leaf."""


class TextEditor(Editor):
    """A field with the source as text, and undo."""

    def __init__(self, owner: "DryRun", label: str, read: Callable[[str], object]) -> None:
        super().__init__(owner)
        self.field = owner.control(
            ipw.Text, "mv-wide", description=label, placeholder=label, continuous_update=False
        )
        submit = owner.handler(lambda: owner.rerun(partial(read, self.field.value)))
        self.field.observe(submit, "value")
        self.inputs, self.tools = [self.field], [owner.undo_button]

    def load(self) -> None:
        self.owner.put(self.field, self.text())

    def add_random_and_copy(self, shuffled: Callable[[], object]) -> None:
        owner = self.owner
        self.tools += [
            owner.button("random", "Make a random one", lambda: owner.rerun(shuffled), "mv-desk"),
            owner.button("copy", "Copy it as text", self.copy, "mv-desk"),
        ]

    def copy(self) -> None:
        text = self.text()
        self.owner.view.send({"copy": text})
        self.owner.tell(f"Copied: {text[:200]}{'…' * (len(text) > 200)}", "note")


class TreeEditor(TextEditor):
    def __init__(self, owner: "DryRun") -> None:
        super().__init__(owner, "Scores", self.read)
        self.first = owner.menu("Who moves first", ["MAX first", "MIN first"], self.swap, "mv-desk")
        self.add = owner.button("+ child", "Add a child to the selected node", self.grow, "mv-desk")
        self.remove = owner.button("remove", "Remove the selected node", self.prune, "mv-desk")
        self.tools = [self.first, self.add, self.remove, owner.undo_button]
        self.add_random_and_copy(lambda: editing.with_random_scores(self.source, random.Random()))

    def read(self, text: str) -> Tree:
        tree = make_tree(text, usual_levels=self.source.levels)
        same = tree.root.size == self.source.root.size
        return replace(tree, title=tree.title or self.source.title * same)

    def text(self) -> str:
        return write_tree(self.source)

    def load(self) -> None:
        tree = self.source
        small = tree.root.size.nodes <= FIELD_NODES
        self.field.placeholder = "Scores" if small else f"{tree.root.size.leaves:,} scores"
        self.owner.put(self.field, write_tree(tree, tree.levels) if small else "")

    def sync(self) -> None:
        selected, player = self.owner.selected, self.source.root.to_move
        self.owner.put(self.first, "MIN first" if player == MIN else "MAX first")
        self.first.disabled = player == CHANCE
        self.add.disabled = selected is None
        self.remove.disabled = selected is None or not selected.path

    def conceal(self, hidden: bool) -> None:
        (self.field.add_class if hidden else self.field.remove_class)("mv-secret")

    def typed(self, node: Node, text: str) -> None:
        if not node.moves:
            score = read_score(text, "The new score")
            self.owner.rerun(lambda: editing.with_score(self.source, node.path, score))

    def swap(self) -> None:
        self.owner.rerun(lambda: editing.with_players_swapped(self.source))

    def grow(self) -> None:
        if node := self.owner.selected:
            self.owner.rerun(lambda: editing.with_child(self.source, node.path), select=node.path)

    def prune(self) -> None:
        if node := self.owner.selected:
            self.owner.rerun(lambda: editing.without(self.source, node.path))


class BoardEditor(TextEditor):
    """A pad of nine cells. It may hold a board that cannot arise, on the way to one that can."""

    def __init__(self, owner: "DryRun") -> None:
        super().__init__(owner, "Board", self.read)
        self.cells = [owner.button("", f"Cell {n + 1}", partial(self.cycle, n)) for n in range(9)]
        self.pad = owner.control(ipw.Box, "mv-pad mv-off", children=self.cells)
        self.setup = owner.toggle("set up", "Click cells to set up a board", self.show_pad)
        self.turn = owner.menu("Who moves", ["X to move", "O to move"], self.pass_turn, "mv-desk")
        self.inputs += [self.setup, self.pad]
        self.tools.insert(0, self.turn)
        self.add_random_and_copy(self.random_board)

    def read(self, text: str, to_move: str | None = None) -> TicTacToe:
        return TicTacToe(text, to_move=to_move, prefer_fast_wins=self.source.prefer_fast_wins)

    def load(self) -> None:
        super().load()
        for cell, mark in zip(self.cells, self.source.board, strict=True):
            cell.description = mark.strip(".")

    def sync(self) -> None:
        self.owner.put(self.turn, f"{self.source.to_move} to move")
        if self.owner.selected and not self.owner.selected.path:
            self.setup.value = True  # a click on the root board

    def show_pad(self) -> None:
        (self.pad.remove_class if self.setup.value else self.pad.add_class)("mv-off")
        if not self.setup.value:
            self.owner.select(None)
            self.load()

    def cycle(self, index: int) -> None:
        cell = self.cells[index]
        cell.description = {"": "X", "X": "O", "O": ""}[cell.description]
        board = "".join(cell.description or "." for cell in self.cells)
        self.owner.rerun(lambda: self.read(board))

    def pass_turn(self) -> None:
        side = self.turn.value[0]
        self.owner.rerun(lambda: self.read(self.source.board, side))

    def random_board(self) -> TicTacToe:
        game = self.read(".........")
        for _ in range(4):
            game = game.play(random.choice(game.moves()))
        return game


def read_heaps(text: str, take: int | None) -> Nim:
    if not re.fullmatch(r"[\s,\[\]()]*([0-9]{1,9}\b[\s,\[\]()]*)+", text):
        raise InputError("Give the size of each heap, such as 1 2 3.")
    return Nim(map(int, re.findall("[0-9]+", text)), take=take)


def editor_for(owner: "DryRun") -> Editor:
    source = owner.run.problem.source
    if isinstance(source, Tree):
        return TreeEditor(owner) if source.root.position is None else Editor(owner)
    if type(source) is TicTacToe:
        return BoardEditor(owner)
    if type(source) is ConnectFour:
        return TextEditor(owner, "Columns played", ConnectFour)
    if type(source) is Nim:
        return TextEditor(owner, "Heaps", partial(read_heaps, take=source.take))
    return Editor(owner)

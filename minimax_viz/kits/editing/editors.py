"""The controls that change a dry run's input: one set for each kind of source."""

import random
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from math import isinf
from typing import Any

import ipywidgets as ipw

from ...core.errors import InputError
from ...core.games.protocol import CHANCE, MIN, Path
from ...core.games.tictactoe import TicTacToe
from ...core.games.tree import Tree
from ...core.run_picture import IsNew
from ...core.widget.dry_run import same_source
from ...core.widget.editor import Editor
from ...core.widget.history import Record
from ...core.widget.panel import set_class
from ..more_games.nim import Nim
from ..notations.writing import write_tree
from . import reshaping
from .changes import Changes
from .python_line import FIELD_NODES, TEXT_NODES, giving_the_line, kept_source, python_line, text_of

EMPTY = "\N{NO-BREAK SPACE}"  # a button whose text becomes "" is not repainted


def editor_for(dry_run: Any) -> Editor:
    if not dry_run.run.root.in_game:
        return TreeEditor(dry_run)
    editors: dict[type, type[Editor]] = {TicTacToe: BoardEditor, Nim: NimEditor}
    return editors.get(type(dry_run.run.problem.source), KeepingEditor)(dry_run)


class KeepingEditor(Editor):
    """It marks what an edit has changed, and can give the edit as Python and as a record."""

    def __init__(self, panel: Any) -> None:
        super().__init__(panel)
        self.add_tool("as Python", "Copy the line that makes it", lambda: self.copy(self.python()))

    def add_tool(self, text: str, tip: str, act: Callable[[], None]) -> None:
        self.tools.insert(0, self.panel.button(text, tip, act, "mv-desk"))

    def copy(self, text: str) -> None:
        self.panel.view.send({"copy": text})

    def text(self) -> str:
        return write_tree(self.source) if isinstance(self.source, Tree) else str(self.source)

    def python(self) -> str:
        return python_line("dry_run", self.source, self.panel.options)

    def changes(self) -> IsNew | None:
        return Changes(self.panel.before.root).is_new if self.panel.before else None

    def advising(self, source: Any, changes: Record) -> AbstractContextManager[None]:
        return giving_the_line("dry_run", source, self.panel.options | changes)

    def kept(self) -> Record:
        panel = self.panel
        is_own = same_source(panel.run.problem, panel.original)  # the cell can make a large one
        return {
            "source": kept_source(self.source, FIELD_NODES if is_own else TEXT_NODES),
            "before": panel.before and kept_source(panel.before.problem.source, FIELD_NODES),
        }

    def revive(self, record: Record) -> None:
        from .records import revive  # the readers are slow to import

        revive(self.panel, record)


class TreeEditor(KeepingEditor):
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
        from ..notations.trees import make_tree  # the readers are slow to import

        tree = make_tree(text, usual_levels=self.source.levels)
        is_same_shape = tree.root.size == self.source.root.size
        return replace(tree, title=self.source.title) if is_same_shape and not tree.title else tree

    def with_score(self, path: Path, text: str) -> Tree:
        from ..notations.tokens import read_score

        return reshaping.with_score(self.source, path, read_score(text, "The new score"))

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
        self.panel.change(reshaping.with_random_scores(self.source, random.Random(), self.bounds))

    def swap(self) -> None:
        self.panel.change(reshaping.with_players_swapped(self.source))

    def grow(self) -> None:
        if node := self.panel.selected:
            score = min(max(0, self.bounds[0]), self.bounds[1])
            self.panel.change(reshaping.with_child(self.source, node.path, score), node.path)

    def prune(self) -> None:
        if node := self.panel.selected:
            self.panel.change(reshaping.without(self.source, node.path), node.path[:-1])


class BoardEditor(KeepingEditor):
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


class NimEditor(KeepingEditor):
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

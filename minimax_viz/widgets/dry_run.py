"""`dry_run`: step through a search, ask why, edit the input and run it again."""

from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any

from ..drawing.frames import Frame, frame_of
from ..drawing.picture import Picture
from ..drawing.trees import follow
from ..games.tree import Tree
from ..narration.why import why
from ..progress import bulk
from ..reading.sources import Source
from ..run import Run, search
from ..searching.nodes import Node
from ..searching.options import Problem
from .editors import Edit, TreeEditor, editor_for
from .player import METHODS, Player, method_of, with_method
from .what_if import WhatIf

if TYPE_CHECKING:
    from ..graphs import Graph

UNDO_DEPTH = 100
UNDO_NODES = 2_000_000


class DryRun(Player):
    """`.run` is the search on show, `.step` the step, and `.text` the input as text."""

    def __init__(self, run: Run, hide_leaves: bool = False, step: int = 0) -> None:
        super().__init__()
        self.run = run
        self.before: Run | None = None  # the run that the last edit replaced
        self.selected: Node | None = None
        self.history: list[Edit] = []  # what undoes each edit
        self.was_presenting = False
        self.method = self.menu("Algorithm", list(METHODS), self.switch)
        self.undo_button = self.button("undo", "Undo the last edit", self.undo, "mv-edits")
        self.code = self.toggle("code", "Show the code and the call stack", self.redraw, True)
        self.hide = self.toggle("hide", "Hide each leaf until it is read", self.redraw, hide_leaves)
        source = run.problem.source
        self.editor = editor = editor_for(source)(self, self.edit, self.undo_button)
        if isinstance(editor, TreeEditor) and run.problem.bounds[1] != inf:
            editor.bounds = run.problem.bounds
        self.what_if = self.button(
            "what if?", "Try every score for the selected leaf", self.vary, "mv-desk"
        )
        for_scores = [] if run.root.in_game else [self.hide, self.what_if]
        self.children = [
            self.bar("mv-top", *editor.inputs, self.method, *editor.tools),
            self.view,
            self.bar("mv-bottom", *self.transport, self.code, *for_scores, self.present),
        ]
        self.view.observe(lambda _: self.select(None), "step")
        editor.load(source)
        self.redraw(run.step_number(step))

    @property
    def text(self) -> str:
        return self.editor.text()

    @property
    def graph(self) -> "Graph":
        """The NetworkX graph of the tree, annotated as of the step on screen."""
        return self.run.graph(self.step)

    def redraw(self, step: int | None = None, shown: Node | None = None, same: bool = True) -> None:
        """Draw every step anew. The first has `shown` in view; `same` is whether the shape is."""
        if self.presenting != self.was_presenting:  # a class needs the room more than the code
            self.was_presenting = self.presenting
            self.put(self.code, not self.presenting)
            self.present.description = "exit" if self.presenting else "present"
        self.picture = Picture(
            self.run,
            self.size,
            panels=self.code.value,
            hide_leaves=self.hide.value,
            clickable=True,
            before=self.before,
        )
        step, self.selected = self.step if step is None else step, None
        first = frame_of(self.picture, step, shown) if shown else None
        frames = partial(frame_of, self.picture)
        self.show(frames, len(self.run.steps), step, same_targets=same, selection=first)
        self.editor.conceal(self.hide.value)
        self.sync_controls()

    def sync_controls(self) -> None:
        self.put(self.method, method_of(self.run.problem))
        self.buttons["cut"].disabled = not self.run.cuts
        self.undo_button.disabled = not self.history
        self.editor.sync(self.selected)

    def rerun(self, problem: Problem, edit: Edit | None = None) -> None:
        """Search again. If that fails, the last good run stays."""
        old, run = self.run, Run(problem)
        step = same_place(old, self.step, run)
        shown = run.root.descend(edit.at) if edit and edit.at is not None else None
        self.run, self.before = run, old if edit else None
        self.redraw(step, shown, same_shape(old, run))
        if edit:
            self.editor.load(problem.source)
            self.sync_controls()
            if edit.select:
                self.select(shown)

    def edit(self, edit: Edit) -> None:
        old = self.run
        self.rerun(old.problem.on(edit.source), edit)
        size = old.root.size if old.problem.is_tree else None
        kept = min(UNDO_DEPTH, UNDO_NODES // (size.nodes if size else 1))
        self.history = [*self.history, Edit(old.problem.source, edit.at)][-max(kept, 1) :]
        self.undo_button.disabled = False

    def undo(self) -> None:
        if self.history:
            self.rerun(self.run.problem.on(self.history[-1].source), self.history[-1])
            self.history.pop()
            self.undo_button.disabled = not self.history

    def switch(self) -> None:
        self.rerun(with_method(self.run.problem, self.method.value))

    def vary(self) -> None:
        leaf = self.selected
        if leaf is None or leaf.moves:
            self.tell("Click a leaf first. Its score will be the unknown, x.", "note")
        elif self.hide.value:
            self.tell("That would show every leaf. Turn hide off first.", "note")
        else:
            self.give_way(WhatIf(self.run.problem, leaf.path, leaf.game.score("max")))

    def select(self, node: Node | None) -> None:
        """Open a node and say why it has its value, until the next step."""
        self.selected, step, frames = node, self.step, self.view.frames
        selection = None
        if node:
            frame: Frame = frames.frame(step)
            frame = frame._replace(scene=self.picture.scene(step, node), say=why(node, step))
            selection = frames.pack({step: frame})
        self.view.selection = selection
        self.editor.sync(node)

    def clicked(self, hit: str) -> None:
        self.select(follow(self.run.root, hit) if hit else None)

    def typed(self, hit: str, text: str) -> None:
        self.editor.typed(follow(self.run.root, hit), text)

    def __repr__(self) -> str:
        return f"<dry run of {repr(self.run)[1:]}"


def same_shape(old: Run, new: Run) -> bool:
    """Does each place in the picture still hold the same node?"""
    one, other = old.problem.source, new.problem.source
    if one is other:
        return True
    if not isinstance(one, Tree) or not isinstance(other, Tree):
        return bool(one == other)
    if new.problem.order in ("best", "worst") or one.root.size != other.root.size:
        return False
    pairs = zip(one.root.walk(), other.root.walk(), strict=False)
    return all(len(a.children) == len(b.children) for a, b in pairs)


def same_place(old: Run, index: int, new: Run) -> int:
    """The step of the new run that does what this step did, or the nearest to it."""
    if index == old.root.end:
        return new.root.end
    step = old.steps[index]
    path = (step.child or step.node).path
    node = new.root.descend(path)
    if node.call is None:  # skipped now: go to the cut
        above = next(ancestor for ancestor in reversed(node.lineage) if ancestor.call)
        return above.end - 1
    if node.depth < len(path) or step.kind == "enter":
        return node.start
    return node.end + {"take": 1, "cut": -1}.get(step.kind, 0)


@bulk()
def dry_run(
    source: Source, algorithm: str = "minimax", *, hide_leaves: bool = False, **options: Any
) -> DryRun:
    """A widget that steps through the search. It takes the options of `search`."""
    return DryRun(search(source, algorithm, **options), bool(hide_leaves))

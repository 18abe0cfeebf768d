"""`dry_run`: step through a search, ask why, edit the input and run it again."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..attributes import Graph
from ..games.protocol import Path
from ..games.tree import Tree
from ..picture.picture import DESK, Footer
from ..run import Run
from ..run_picture import RunPicture
from ..search.nodes import Node, follow, route
from ..search.options import Problem
from ..words.why import why
from .editor import Editor
from .history import UNDO_DEPTH, Record
from .player import METHODS, Player, method_of

UNDO_NODES = 2_000_000  # in all the trees of the history


class Services(NamedTuple):
    """What a dry run can be handed. With none of them, it still steps and edits."""

    editor: Callable[["DryRun"], Editor] = Editor
    cards: Callable[[Node, float], Footer] | None = None
    what_if: Callable[["DryRun"], None] | None = None  # it gives way to a guest


class DryRun(Player):
    """`.run` is the search on show, `.step` the step, and `.text` the input as text."""

    before: Run | None = None  # the run that the last edit replaced
    selected: Node | None = None

    def __init__(
        self, run: Run, services: Services, hide_leaves: bool = False, step: int = 0
    ) -> None:
        super().__init__()
        self.run, self.original, self.services = run, run.problem, services
        self.method = self.menu("Algorithm", list(METHODS), self.switch)
        self.code = self.toggle("code", "Show the code and the call stack", self.redraw, "mv-roomy")
        self.hide = self.toggle("hide", "Hide each leaf until it is read", self.redraw, "mv-roomy")
        self.put(self.code, True)
        self.put(self.hide, hide_leaves)
        tip = "Try every score for the selected leaf"
        self.what_if = self.button("what if?", tip, self.invite, "mv-desk")
        self.subject, self.editor = type(run.problem.source).__name__, services.editor(self)
        for_scores = [self.hide, self.what_if] if services.what_if else [self.hide]
        for_scores = [] if run.root.in_game else for_scores
        history = self.undo_button, self.redo_button
        self.children = [
            self.bar("mv-top", *self.editor.inputs, self.method, *history, *self.editor.tools),
            self.view,
            self.bar("mv-bottom", *self.transport, self.code, *for_scores, self.present),
        ]
        self.view.observe(lambda _: self.select(None), "step")
        self.editor.load()
        self.redraw(run.step_number(step))
        self.remember({"problem": run.problem})

    @property
    def text(self) -> str:
        return self.editor.text()

    @property
    def options(self) -> dict[str, Any]:
        problem = self.run.problem
        return {"algorithm": problem.algorithm, **problem.options, "hide_leaves": self.hide.value}

    @property
    def python(self) -> str:  # type: ignore[override]
        """The line of Python that makes this dry run as it is now."""
        return self.editor.python()

    @property
    def graph(self) -> Graph:
        """The NetworkX graph of the tree, annotated as of the step on screen."""
        return self.run.graph(self.step)

    @property
    def record(self) -> Record:
        selected = {"selected": self.selected and route(self.selected)}
        return super().record | self.editor.kept() | selected | METHODS[method_of(self.run.problem)]

    def restore(self, record: Record) -> None:
        """The history holds problems, which need not be written and read, nor fit in a file."""
        if "problem" in record:
            is_redo = any(record is later for later in self.history.future)
            self.rerun(record["problem"], (record if is_redo else self.history.past[-1]).get("at"))
        else:
            self.editor.revive(record)

    def resized(self, width: int, height: int, room: int = DESK[1]) -> None:
        if bool(height) != self.presenting:  # a class needs the room more than the code
            self.put(self.code, not height)
        super().resized(width, height, room)

    def redraw(self, step: int | None = None, at: Path | None = None, same: bool = True) -> None:
        """Draw every step anew, with the node `at` selected. `same` is whether the shape is."""
        self.picture = RunPicture(
            self.run,
            self.size,
            panels=self.code.value,
            hide_leaves=self.hide.value,
            clickable=True,
            is_new=self.editor.changes(),
            cards=self.services.cards,
        )
        if step is None:  # the same run, drawn in another way
            step, at = self.step, self.selected.path if self.selected else None
        node = None if at is None else self.run.root.descend(at)
        first = self.picture.frame(step, node) if node else None
        self.show(self.picture.frame, len(self.run.steps), step, same_targets=same, selection=first)
        self.selected = node
        self.sync_controls()

    def sync_controls(self) -> None:
        self.put(self.method, method_of(self.run.problem))
        self.buttons["cut"].disabled = not self.run.cuts
        self.editor.sync()

    def rerun(self, problem: Problem, at: Path | None) -> None:
        """Search again. If that fails, the last good run stays."""
        old, run = self.run, Run(problem)
        is_edit = not same_source(old.problem, problem)
        is_score = at is not None and run.root.size == old.root.size
        same_places = not is_edit or (is_score and problem.order not in ("best", "worst"))
        self.run, self.before = run, old if is_edit else None
        self.redraw(same_place(old, self.step, run), at, same_places)

    def change(self, source: Any, at: Path | None = None, **changes: Any) -> None:
        """Search another source, or with other options, in a way that can be undone."""
        with self.editor.advising(source, changes):
            self.rerun(self.run.problem.on(source, **changes), at)
        nodes = source.root.size.nodes if isinstance(source, Tree) else 1
        depth = min(max(UNDO_NODES // nodes, 1), UNDO_DEPTH)
        self.remember({"problem": self.run.problem, "at": at}, depth)
        if not changes:
            self.editor.load()

    def redo(self) -> None:
        if self.history.future and "draft" in self.history.future[-1]:
            self.editor.field.value = self.history.future.pop()["draft"]
        else:
            super().redo()

    def dismiss(self) -> None:
        self.editor.load()
        super().dismiss()

    def switch(self) -> None:
        self.change(self.run.problem.source, **METHODS[self.method.value])

    def invite(self) -> None:
        if self.services.what_if:
            self.services.what_if(self)

    def select(self, node: Node | None) -> None:
        """Open a node and say why it has its value, until the next step."""
        self.selected, step = node, self.step
        frame = self.picture.frame(step, node)._replace(say=why(node, step)) if node else None
        self.view.select(frame)
        self.editor.sync()

    def clicked(self, hit: str) -> None:
        self.select(follow(self.run.root, hit) if hit else None)

    def typed(self, hit: str, text: str) -> None:
        path = follow(self.run.root, hit).path
        self.change(self.editor.with_score(path, text), path)

    def __repr__(self) -> str:
        return f"<dry run of {repr(self.run)[1:]}"


def same_source(one: Problem, other: Problem) -> bool:
    return one.source is other.source or bool(one.source == other.source)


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

"""`dry_run`: step through a search, ask why, edit the input and run it again."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from IPython import get_ipython

from ..games.building import WHOLE, Cycle
from ..games.editing import with_score
from ..games.protocol import Path
from ..games.tree import Tree
from ..picture.picture import Footer
from ..run import Run
from ..run_picture import RunPicture
from ..search.nodes import Node, follow
from ..search.options import Problem
from ..words.why import why
from .editors import Editor, editor_for
from .history import UNDO_DEPTH
from .panel import Panel
from .player import METHODS, Player, method_of
from .python_line import TEXT_NODES, giving_the_line, python_line

if TYPE_CHECKING:
    from ..attributes import Graph

UNDO_NODES = 2_000_000  # in all the trees of the history
Version = tuple[Problem, Path | None]  # with the node whose edit made it
DISPLAYS = Counter[str]()  # how many dry runs each run of a cell has shown


class Services(NamedTuple):
    """What a dry run is handed, for all that the core cannot do."""

    read_tree: Callable[[str, Cycle], Tree]  # pasted text, with the usual cycle of players
    read_score: Callable[[str], float]
    editor_for: Callable[[object], type[Editor]]
    cards: Callable[[Node, float], Footer] | None
    what_if: Callable[[Problem, Path, float], Panel]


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
        self.what_if = self.button(
            "what if?", "Try every score for the selected leaf", self.vary, "mv-desk"
        )
        source = run.problem.source
        self.editor = (editor_for(source) or services.editor_for(source))(self)
        for_scores = [] if run.root.in_game else [self.hide, self.what_if]
        history = self.undo_button, self.redo_button
        self.children = [
            self.bar("mv-top", *self.editor.inputs, self.method, *history, *self.editor.tools),
            self.view,
            self.bar("mv-bottom", *self.transport, self.code, *for_scores, self.present),
        ]
        self.view.observe(lambda _: self.select(None), "step")
        self.editor.load()
        self.redraw(run.step_number(step))
        self.remember((run.problem, None))

    @property
    def text(self) -> str:
        return self.editor.text()

    @property
    def options(self) -> dict[str, Any]:
        problem = self.run.problem
        return {"algorithm": problem.algorithm, **problem.options, "hide_leaves": self.hide.value}

    @property
    def python(self) -> str:
        """The line of Python that makes this dry run as it is now."""
        return python_line("dry_run", self.run.problem.source, self.options)

    @property
    def graph(self) -> "Graph":
        """The NetworkX graph of the tree, annotated as of the step on screen."""
        return self.run.graph(self.step)

    def edited_line(self) -> str:
        return "" if self.run.problem is self.original else self.python

    def resized(self, width: int, height: int) -> None:
        if bool(height) != self.presenting:  # a class needs the room more than the code
            self.put(self.code, not height)
        super().resized(width, height)

    def redraw(self, step: int | None = None, at: Path | None = None, same: bool = True) -> None:
        """Draw every step anew, with the node `at` selected. `same` is whether the shape is."""
        self.picture = RunPicture(
            self.run,
            self.size,
            panels=self.code.value,
            hide_leaves=self.hide.value,
            clickable=True,
            before=self.before,
            cards=self.services.cards,
        )
        if step is None:  # the same run, drawn in another way
            step, at = self.step, self.selected.path if self.selected else None
        node = None if at is None else self.run.root.descend(at)
        first = self.picture.frame(step, node) if node else None
        frames = self.picture.frame
        self.show(frames, len(self.run.steps), step, same_targets=same, selection=first)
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
        if is_edit and self.editor.nodes <= TEXT_NODES:
            self.store("" if same_source(problem, self.original) else self.editor.kept())

    def change(self, source: Any, at: Path | None = None, **changes: Any) -> None:
        """Search another source, or with other options, in a way that can be undone."""
        with giving_the_line("dry_run", source, self.options | changes):
            self.rerun(self.run.problem.on(source, **changes), at)
        depth = min(max(UNDO_NODES // self.editor.nodes, 1), UNDO_DEPTH)
        self.remember((self.run.problem, at), depth)
        if not changes:
            self.editor.load()

    def restore(self, version: Version) -> None:
        is_redo = any(version is later for later in self.history.future)
        _, at = version if is_redo else self.history.past[-1]
        self.rerun(version[0], at)

    def recall(self, text: str) -> Version | None:
        is_other = text != self.editor.kept()
        return (self.original.on(self.editor.read_kept(text)), None) if is_other else None

    def dismiss(self) -> None:
        self.editor.load()
        super().dismiss()

    def switch(self) -> None:
        self.change(self.run.problem.source, **METHODS[self.method.value])

    def _ipython_display_(self) -> None:
        if self.editor.inputs and "key" not in self.view.kept:
            self.view.kept = {"key": place_in_notebook() or self.editor.field.value}
        super()._ipython_display_()

    def vary(self) -> None:
        leaf = self.selected
        if leaf is None or leaf.moves:
            self.tell("Click a leaf first. Its score will be the unknown, x.", "note")
        elif self.hide.value:
            self.tell("That would show every leaf. Turn hide off first.", "note")
        else:
            self.give_way(
                self.services.what_if(self.run.problem, leaf.path, leaf.game.score("max"))
            )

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
        score = int(text) if WHOLE.fullmatch(text) else self.services.read_score(text)
        self.change(with_score(self.editor.source, path, score), path)

    def __repr__(self) -> str:
        return f"<dry run of {repr(self.run)[1:]}"


def place_in_notebook() -> str:
    """The cell that is running and which of its widgets this is, if the notebook says."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    if not (cell := request.get("metadata", {}).get("cellId")):
        return ""
    DISPLAYS[request["header"]["msg_id"]] += 1
    return f"{cell} {DISPLAYS[request['header']['msg_id']]}"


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

"""`dry_run`: step through a search, ask why, edit the input and run it again."""

from functools import partial
from typing import Any

from ..drawing.frames import Frame, frame_of
from ..drawing.picture import Picture
from ..drawing.trees import follow
from ..games.protocol import Path
from ..narration.why import why
from ..reading.sources import Source
from ..run import Run, search
from ..searching.nodes import Node
from .editors import editor_for
from .panel import Action
from .player import Player

METHODS = {
    "minimax": ("minimax", True),
    "α-β, cut on ties": ("alphabeta", True),
    "α-β, keep ties": ("alphabeta", False),
}
UNDO_DEPTH = 100
UNDO_NODES = 2_000_000


class DryRun(Player):
    """`.run` is the search on show, `.step` the step, and `.text` the input as text."""

    def __init__(self, run: Run, options: dict[str, Any], back: Action | None = None) -> None:
        super().__init__()
        self.run, self.options = run, options
        self.before: Run | None = None
        self.selected: Node | None = None
        self.history: list[Source] = []
        self.was_presenting = False
        self.method = self.menu("Algorithm", list(METHODS), self.switch)
        self.undo_button = self.button("undo", "Undo the last edit", self.undo, "mv-desk")
        self.code = self.toggle("code", "Show the code and the call stack", self.redraw, True)
        self.hide = self.toggle("hide", "Hide each leaf until it is read", self.redraw)
        self.editor = editor_for(self)
        leave = [self.button("◂ back", "Go back", back, "mv-desk")] if back else []
        editor = self.editor
        top = [*leave, *editor.inputs, self.method, *editor.tools, self.stop_button, self.message]
        hide = [self.hide] * (run.root.position is None)
        self.children = [
            self.bar("mv-top", *top),
            self.view,
            self.bar("mv-bottom", *self.transport, self.code, *hide, self.present),
        ]
        self.view.observe(lambda _: self.selected and self.select(None), "step")
        self.sync_controls()
        self.editor.load()
        self.redraw()

    @property
    def text(self) -> str:
        return self.editor.text()

    def redraw(self, step: int | None = None) -> None:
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
        self.editor.conceal(self.hide.value)
        step = self.step if step is None else step
        self.show(partial(frame_of, self.picture), len(self.run.steps), step)
        self.select(None)

    def sync_controls(self) -> None:
        problem = self.run.problem
        self.put(self.method, list(METHODS)[problem.prunes * (2 - problem.cut_on_equal)])
        self.buttons["cut"].disabled = not self.run.cuts
        self.undo_button.disabled = not self.history
        self.editor.sync()

    def rerun(self, read: Action, *, select: Path | None = None, undoing: bool = False) -> None:
        """Search the source that `read` gives. If that fails, the last good run stays."""
        algorithm, cut_on_equal = METHODS[self.method.value]
        options: dict[str, Any] = self.options | {"cut_on_equal": cut_on_equal}

        def apply(run: Run) -> None:
            old, step = self.run, same_place(self.run, self.step, run)
            edited = run.problem.source != old.problem.source
            if undoing:
                self.history.pop()
            elif edited:
                size = old.root.size if old.problem.is_tree else None
                kept = min(UNDO_DEPTH, UNDO_NODES // (size.nodes if size else 1))
                self.history = [*self.history, old.problem.source][-max(kept, 1) :]
            self.run, self.before = run, old if edited else None
            self.editor.load()
            self.redraw(step)
            if select is not None:
                self.select(run.root.descend(select))

        self.work(lambda: search(read(), algorithm, **options), apply)

    def switch(self) -> None:
        self.rerun(lambda: self.run.problem.source)

    def undo(self) -> None:
        if self.history:
            self.rerun(lambda: self.history[-1], undoing=True)

    def select(self, node: Node | None) -> None:
        """Open a node and say why it has its value, until the next step."""
        self.selected, selection = node, None
        if node:
            step, frames = self.step, self.view.frames
            frame: Frame = frames.frame(step)
            frame = frame._replace(scene=self.picture.scene(step, node), say=why(node, step))
            selection = frames.pack({step: frame})
        self.view.selection = selection
        self.editor.sync()

    def clicked(self, hit: str) -> None:
        self.select(follow(self.run.root, hit) if hit else None)

    def typed(self, hit: str, text: str) -> None:
        self.editor.typed(follow(self.run.root, hit), text)

    def __repr__(self) -> str:
        return f"<dry run of {repr(self.run)[1:]}"


def same_place(old: Run, index: int, new: Run) -> int:
    """The step of the new run that does what this step did, or the nearest to it."""
    if index == len(old.steps) - 1:
        return len(new.steps) - 1
    step = old.steps[index]
    path = (step.child or step.node).path
    node = new.root.descend(path)
    if node.call is None:  # skipped now: go to the cut
        above = next(s for s in reversed(node.lineage) if s.call)
        return above.end - 1
    if node.depth < len(path) or step.kind == "enter":
        return node.start
    return node.end + {"take": 1, "cut": -1}.get(step.kind, 0)


def dry_run(
    source: Source, algorithm: str = "minimax", *, hide_leaves: bool = False, **options: Any
) -> DryRun:
    """A widget that steps through the search. It takes the options of `search` and `score_tree`."""
    widget = DryRun(search(source, algorithm, **options), options)
    widget.hide.value = bool(hide_leaves)
    return widget

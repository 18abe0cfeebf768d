"""`check` as a notebook has it: its report draws itself, and can replay the learner's function."""

from typing import TYPE_CHECKING, Any

from ...core.games.protocol import Path
from ...core.picture.layout import Layout
from ...core.picture.looks import Look
from ...core.picture.metrics import measure
from ...core.picture.panels import legend
from ...core.picture.scene import Scene
from ...core.picture.trees import draw_tree
from ...core.search.nodes import DONE, Node
from ...core.words.names import label
from .calling import Function, Learner
from .check import verdict
from .guard import Guard
from .options import read_options
from .recording import Recording
from .report import IN_VAIN, Report

if TYPE_CHECKING:
    from .replay import Replay

WIDTH, HEIGHT = 700, 330


class Note(str):
    """A sentence that a notebook shows without quotes."""

    def __repr__(self) -> str:
        return str(self)


class ShownReport(Report):
    def replay(self) -> "Replay | Note":
        """A widget that steps through the function's own lines, on the input that it failed."""
        if self.failure is None:
            return Note(f"{self} There is no failed input to step through.")
        from .replay import Replay  # ipywidgets is slow to import, and a grader has no need of it

        return Replay(self.failure)

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str | None:
        if self.failure is None:
            return None
        from ..export.embedding import html_report

        return html_report(str(self), failure_scene(self.failure))


def failure_scene(failure: Recording) -> Scene:
    """The input with its true values, and a mark where the function parted from them."""
    root, finding = failure.run.root, failure.finding
    marked: list[Path] = []
    keys = []
    if failure.wasted:
        marked, keys = list(failure.wasted), [IN_VAIN]
    elif finding and finding.node and (finding.node.parent or not failure.chosen):
        marked, keys = [finding.node.path], ["marked: the call that is quoted"]
    elif failure.chosen:
        marked, keys = [failure.chosen], ["marked: your answer"]

    def look(node: Node) -> Look:
        return Look(DONE, label(node.result), halo="cut tint" if node.path in marked else "")

    layout = Layout(root, measure(root, WIDTH, HEIGHT), WIDTH, HEIGHT)
    focus = root.descend(marked[0]) if marked else root
    placed = layout.place(focus, focus)
    if any(place.folded for place in placed):
        keys.append("(n) nodes folded")
    height = max(place.y for place in placed) + layout.metrics.band / 2 + 28
    groups = draw_tree(layout, placed, look)
    groups.append(legend("The true values", keys, WIDTH, height - 8))
    return Scene(WIDTH, height, groups)


def check(function: Function, *, takes: str = "tree", **options: Any) -> ShownReport:
    """Test a learner's function on many inputs, and report a small one that it gets wrong.

    takes="tree": `function(nested_lists)` gives the value, with MAX first.
    takes="scores": `function(flat_list)` gives the value of 2^k leaf scores.
    takes="board": `function(nine_cells, to_move)` gives a best cell, 1-9.
    takes="grid": `function(three_rows)` gives a best (row, column), from 0.
    game, depth: `function(position)` gives a best move, looking `depth` moves ahead if given.
    prunes=True: it must also skip the leaves that every usual alpha-beta skips.
    decimals=False: only whole scores.
    height: only lists of 2^height scores.
    marks: its own X, O and empty. By default "XO.", or ("X", "O", None) for a grid.
    starts, plays: "X", "O" or "either": who began the game, and whose moves are asked.
        Both are "either" by default, except that X starts on a grid.
    fast_wins=True: it must also take the quickest win and the slowest loss.
    """
    given, report = read_options(takes, **options), ShownReport(False, 0)
    with Guard() as guard:
        vars(report).update(vars(verdict(Learner(function, given, guard))))
    return report

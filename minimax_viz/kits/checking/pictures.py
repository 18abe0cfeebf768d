"""The trees that a report and a replay draw."""

from typing import TYPE_CHECKING

from ...core.attributes import DONE, OPEN, UNSEEN, Attributes, label
from ...core.games.protocol import Path
from ...core.games.scores import show
from ...core.graphs.in_view import TreeInView
from ...core.picture.arrangement import arrange
from ...core.picture.layout import Layout
from ...core.picture.metrics import measure
from ...core.picture.panels import legend
from ...core.picture.picture import LEGEND
from ...core.picture.scene import Group, Scene
from ...core.picture.trees import draw_tree
from ...core.search.nodes import Node
from .recording import Recording

if TYPE_CHECKING:
    from .replay import Playback

WIDTH, HEIGHT = 700, 330
IN_VAIN = "marked: a leaf read in vain"  # in the legend of a picture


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

    def marks(node: Node) -> Attributes:
        halo = "cut tint" if node.path in marked else ""
        return Attributes(status=DONE, value=label(node.result), halo=halo)

    tree = TreeInView(root)
    outline = tree.outline(WIDTH)
    layout = Layout(outline, measure(outline, WIDTH, HEIGHT), WIDTH, HEIGHT)
    focus = root.descend(marked[0]) if marked else root
    graph = tree.graph(layout.reach, marks, focus)
    placed = layout.opened(graph, focus.path, focus.path)
    if any(place.folded for place in placed):
        keys.append("(n) nodes folded")
    height = max(place.y for place in placed) + layout.metrics.band / 2 + 28
    groups = draw_tree(graph, layout, placed)
    groups.append(legend("The true values", keys, WIDTH, height - 8))
    return Scene(WIDTH, height, groups)


class TreeOfCalls:
    """The tree of a replay, and the room that it leaves for the `largest` code and the stack."""

    def __init__(self, playback: "Playback", largest: str) -> None:
        self.recording, self.events, self.last = playback.recording, playback.events, playback.last
        self.steps, self.visits = playback.steps, playback.visits
        self.wrong_step = playback.wrong_step
        self.tree, (width, height) = TreeInView(playback.root), playback.size
        outline = self.tree.outline(width)
        self.layout, self.code, self.stack = arrange(outline, width, height - LEGEND, largest)
        self.is_whole = self.layout.is_whole

    def draw(self, here: Node, step: int) -> list[Group]:
        graph = self.tree.graph(self.layout.reach, lambda node: self.marks(node, here, step), here)
        return draw_tree(graph, self.layout, self.layout.opened(graph, here.path, here.path))

    def marks(self, node: Node, here: Node, step: int) -> Attributes:
        recording, halo = self.recording, "glow" if node.path == here.path else ""
        blamed = recording.finding and step >= self.wrong_step and recording.finding.node
        if node.path in recording.wasted or (blamed and blamed.path == node.path):
            halo = "cut tint"
        begun = [visit for visit in self.visits.get(node.path, []) if self.steps[visit][0] <= step]
        if not begun:
            return Attributes(status=UNSEEN, halo=halo)
        if any(step < self.steps[visit][-1] or not visit.outcome for visit in begun):
            arrow = "down" if step == self.steps[begun[-1]][0] else ""
            return Attributes(status=OPEN, halo=halo, arrow=arrow)
        visit = max(begun, key=lambda visit: self.steps[visit][-1])
        score = recording.reading.score(visit)
        value = "?" if score is None else show(score)
        if recording.trace.options.is_game and not node.parent:  # a player's root gives a move
            value = ""
        arrow = {0: "up", 1: "taken"}.get(step - self.steps[visit][-1], "")
        if arrow == "taken" and step < self.last and self.events[step].kind != "line":
            arrow = ""  # another value or call is on its way
        passing = value if arrow else ""
        return Attributes(status=DONE, value=value, halo=halo, arrow=arrow, passing=passing)

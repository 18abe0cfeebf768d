"""The trees that a report and a replay draw."""

from typing import TYPE_CHECKING

from ...core.attributes import DONE, OPEN, UNSEEN, label
from ...core.games.protocol import Path
from ...core.games.scores import show
from ...core.picture.arrangement import arrange
from ...core.picture.layout import Layout
from ...core.picture.looks import Look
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


class TreeOfCalls:
    """The tree of a replay, and the room that it leaves for the `largest` code and the stack."""

    def __init__(self, playback: "Playback", largest: str) -> None:
        self.recording, self.events, self.last = playback.recording, playback.events, playback.last
        self.steps, self.visits = playback.steps, playback.visits
        self.wrong_step = playback.wrong_step
        root, (width, height) = playback.root, playback.size
        self.layout, self.code, self.stack = arrange(root, width, height - LEGEND, largest)
        self.is_whole = self.layout.is_whole

    def draw(self, here: Node, step: int) -> list[Group]:
        placed = self.layout.place(here, here)
        return draw_tree(self.layout, placed, lambda node: self.look(node, here, step))

    def look(self, node: Node, here: Node, step: int) -> Look:
        recording, halo = self.recording, "glow" if node.path == here.path else ""
        blamed = recording.finding and step >= self.wrong_step and recording.finding.node
        if node.path in recording.wasted or (blamed and blamed.path == node.path):
            halo = "cut tint"
        begun = [visit for visit in self.visits.get(node.path, []) if self.steps[visit][0] <= step]
        if not begun:
            return Look(UNSEEN, halo=halo)
        if any(step < self.steps[visit][-1] or not visit.outcome for visit in begun):
            return Look(OPEN, halo=halo, arrow="down" if step == self.steps[begun[-1]][0] else "")
        visit = max(begun, key=lambda visit: self.steps[visit][-1])
        score = recording.reading.score(visit)
        value = "?" if score is None else show(score)
        if recording.trace.options.is_game and not node.parent:  # a player's root gives a move
            value = ""
        arrow = {0: "up", 1: "taken"}.get(step - self.steps[visit][-1], "")
        if arrow == "taken" and step < self.last and self.events[step].kind != "line":
            arrow = ""  # another value or call is on its way
        return Look(DONE, value, halo=halo, arrow=arrow, passing=value if arrow else "")

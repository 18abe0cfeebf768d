"""The trees that a report and a replay draw."""

from ...core.games.protocol import Path
from ...core.picture.layout import Layout
from ...core.picture.looks import Look
from ...core.picture.metrics import measure
from ...core.picture.panels import legend
from ...core.picture.scene import Scene
from ...core.picture.trees import draw_tree
from ...core.search.nodes import DONE, Node
from ...core.words.names import label
from .recording import Recording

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

"""The trees that a report and a replay draw."""

from ...core.attributes import DONE, Attributes, label
from ...core.games.protocol import Path
from ...core.graphs.in_view import TreeInView
from ...core.picture.layout import Layout
from ...core.picture.metrics import measure
from ...core.picture.panels import legend
from ...core.picture.scene import Scene
from ...core.picture.trees import draw_tree
from ...core.search.nodes import Node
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

"""A whole tree with nothing around it, for a teacher's own paper: the question, or its answer."""

from dataclasses import replace
from math import inf

from ...core.attributes import BLANK, Attributes, Graph
from ...core.errors import MAX_LEVELS, TooLarge
from ...core.games.protocol import Path
from ...core.games.scores import show
from ...core.games.tree import TreeNode
from ...core.graphs.in_view import TreeInView, contents_of
from ...core.graphs.steps import as_of
from ...core.picture.edges import window_texts
from ...core.picture.layout import Layout
from ...core.picture.metrics import measure
from ...core.picture.picture import DESK, TITLE, titled
from ...core.picture.scene import Scene, moved, text_width
from ...core.picture.trees import draw_tree
from ...core.run import Run
from ...core.run_picture import title_of
from ...core.search.nodes import Node

WIDEST, TALLEST = 4000, 3000
MOST_NODES = 1000
TOO_LARGE = "This tree is too large to draw whole, as a question needs. Give a smaller one."
WINDOWS = {"last": "as it finishes", "first": "as it is entered"}  # which α and β a node shows


def window_of(node: Node, windows: str) -> tuple[float, float]:
    return node.window(node.start if windows == "first" else node.end)


def given(node: Node) -> str:
    """What stands beside a node in a question: its estimate, or a finished game's score."""
    game, problem = node.game, node.problem
    if not tuple(game.moves()):
        return show(node.score) if node.in_game else ""
    if isinstance(game, TreeNode) and problem.limit != inf and not problem.options["evaluate"]:
        return "" if game.value is None else f"≈{show(game.value)}"
    return f"≈{show(node.score)}" if node.depth_left == 0 else ""


def paper_scene(
    run: Run, with_answer: bool, unknown: Path | None = None, windows: str = "last"
) -> Scene:
    root, best = run.root, {node.path for node in run.root.best_line()[1:]}

    def answer(node: Node) -> Attributes:
        data = as_of(node, root.end) | {"best": node.path in best}
        if run.problem.prunes and node.call and node.call.children:
            data["alpha"], data["beta"] = window_of(node, windows)
        return data | {"value": given(node)} if data["value"] is None else data

    def question(node: Node) -> Attributes:
        return {"status": BLANK, "value": given(node), "cover": "x" if node.path == unknown else ""}

    if not root.size or root.size.nodes > MOST_NODES:
        raise TooLarge(TOO_LARGE)
    everything = MOST_NODES, MAX_LEVELS + 1
    graph = TreeInView(root).graph(everything, answer if with_answer else question, root)
    graph.graph["contents"] = contents_of(root, [given(node).lstrip("≈") for node in root.walk()])
    return whole_scene(graph, title_of(run))


def whole_scene(graph: Graph, title: str) -> Scene:
    """All of a graph, in a figure that grows to hold it, since a paper cannot be unfolded."""
    if len(graph) > MOST_NODES:
        raise TooLarge(TOO_LARGE)
    windows = [(n["alpha"], n["beta"]) for n in graph.nodes.values() if "alpha" in n]
    sides = [text_width(side) + 8 for window in windows for side in window_texts(*window)]
    metrics = measure(graph, WIDEST, TALLEST)
    metrics = replace(metrics, edge_label=max(metrics.edge_label, 2 * max(sides, default=0)))
    height = graph.graph["contents"].levels * (metrics.band + 50)
    roomy = Layout(graph, metrics, WIDEST, height)
    if height > TALLEST or not (tidy := roomy.fit(graph, graph.graph["root"], roomy.rows)):
        raise TooLarge(TOO_LARGE)
    margins = WIDEST - roomy.span[1] + roomy.span[0] + metrics.margin
    width = max(min(2 * tidy.width + margins, DESK[0]), tidy.width + margins + 1)
    layout = Layout(graph, metrics, width, height, necks=bool(windows))
    groups = titled(draw_tree(graph, layout, layout.place(graph)), title, width)
    return Scene(width + 16, layout.used_height + (TITLE if title else 0) + 16, moved(groups, 8, 8))

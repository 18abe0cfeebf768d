"""A whole tree with nothing around it, for a teacher's own paper: the question, or its answer."""

from collections.abc import Callable
from dataclasses import replace

from ...core.errors import TooLarge
from ...core.games.protocol import Path
from ...core.picture.layout import Layout
from ...core.picture.looks import BLANK, Look
from ...core.picture.metrics import level_count, measure
from ...core.picture.picture import DESK, TITLE, look_at, title_of, titled
from ...core.picture.scene import Scene, moved, text_width
from ...core.picture.trees import draw_tree
from ...core.run import Run
from ...core.search.nodes import Node
from ...core.words.names import window_text
from ..practice.blanks import given, window_of

WIDEST, TALLEST = 4000, 3000
MOST_NODES = 1000


def paper_scene(
    run: Run, with_answer: bool, unknown: Path | None = None, windows: str = "last"
) -> Scene:
    end, best = run.root.end, {node.path for node in run.root.best_line()[1:]}

    def window(node: Node) -> str:
        has_one = with_answer and run.problem.prunes and node.call and node.call.children
        return window_text(*window_of(node, windows)) if has_one else ""

    def answer(node: Node) -> Look:
        look = look_at(node, end)._replace(window=window(node), best=node.path in best)
        return look._replace(value=look.value or given(node))

    def question(node: Node) -> Look:
        return Look(BLANK, given(node), score="x" if node.path == unknown else "")

    layout = whole_layout(run.root, window)
    groups = draw_tree(
        layout, layout.place(run.root, run.root), answer if with_answer else question
    )
    title = title_of(run)
    height = layout.used_height + (TITLE if title else 0)
    groups = titled(groups, title, layout.width)
    return Scene(layout.width + 16, height + 16, moved(groups, 8, 8))


def whole_layout(root: Node, window: Callable[[Node], str]) -> Layout:
    """A paper cannot be unfolded, so the figure grows until all of the tree is on it."""
    if root.size and root.size.nodes <= MOST_NODES:
        nodes = list(root.walk())
        metrics = measure(root, WIDEST, TALLEST, also=[given(n).lstrip("≈") for n in nodes])
        height = level_count(root) * (metrics.band + 50)
        sides = [text_width(side) + 8 for node in nodes for side in window(node).split()]
        metrics = replace(metrics, edge_label=max(metrics.edge_label, 2 * max(sides, default=0)))
        roomy = Layout(root, metrics, WIDEST, height)
        if height <= TALLEST and (tidy := roomy.fitting(root, roomy.rows)):
            margins = WIDEST - roomy.span[1] + roomy.span[0]
            width = max(min(2 * tidy.width + margins, DESK[0]), tidy.width + margins + 1)
            return Layout(root, metrics, width, height, necks=bool(window(root)))
    raise TooLarge("This tree is too large to draw whole, as a question needs. Give a smaller one.")

"""A tree as a question: what it gives, and its boxes to fill in."""

from collections.abc import Callable
from math import inf

from ...core.games.scores import show
from ...core.games.tree import TreeNode
from ...core.picture.layout import Layout
from ...core.picture.looks import Field
from ...core.picture.metrics import GAP, measure
from ...core.search.nodes import Node

LABELS = {"value": "", "alpha": "α", "beta": "β"}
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


def blank_layout(root: Node, width: float, height: float) -> Layout:
    """A score tree in full; of a game, the root and its moves."""
    if root.in_game:
        metrics = measure(root, width, 10_000, 1)
        return Layout(root, metrics, width, min(height, 2.95 * (metrics.band + GAP)))
    return Layout(root, measure(root, width, height, len(keys_at(root))), width, height)


def keys_at(node: Node) -> list[str]:
    return list(LABELS) if node.problem.prunes and not node.in_game else ["value"]


def boxes(node: Node, fill: Callable[[Field], Field]) -> tuple[Field, ...]:
    """A node's boxes, each passed through `fill`."""
    return tuple(fill(Field(key, LABELS[key])) for key in keys_at(node))

"""A tree as a question, with boxes to fill in."""

from typing import NamedTuple

from ...core.graphs.in_view import TreeInView
from ...core.picture.layout import Layout, Placed
from ...core.picture.metrics import BOX_HEIGHT, GAP, Metrics, measure
from ...core.picture.scene import SMALL, Box, Group, Hit, Shape, Text, shortened
from ...core.search.nodes import Node

LABELS = {"value": "", "alpha": "α", "beta": "β"}


class Field(NamedTuple):
    """A box for an answer, beside a node."""

    key: str
    text: str = ""
    color: str = "ink"
    glow: bool = False
    hint: str = ""  # if it can be typed into, what a screen reader calls it


def blank_layout(tree: TreeInView, width: float, height: float) -> Layout:
    """A score tree in full; of a game, the root and its moves."""
    outline = tree.outline(width)
    if tree.root.in_game:
        metrics = measure(outline, width, 10_000, 1)
        return Layout(outline, metrics, width, min(height, 2.95 * (metrics.band + GAP)))
    return Layout(outline, measure(outline, width, height, len(keys_at(tree.root))), width, height)


def keys_at(node: Node) -> list[str]:
    return list(LABELS) if node.problem.prunes and not node.in_game else ["value"]


def draw_fields(place: Placed, fields: list[Field], metrics: Metrics) -> list[Group]:
    groups = []
    top = 14 - metrics.band / 2 if metrics.of_scores else -BOX_HEIGHT / 2
    for number, field in enumerate(fields):
        pen, fill = 2 if field.color == "cut" else 1, "glow" if field.glow else "paper"
        x = 13 if len(fields) > 1 else 0
        box = Box(x, 0, metrics.text - 13, BOX_HEIGHT - 2, field.color, pen, fill=fill)
        shapes: list[Shape] = [box]
        if text := shortened(field.text, box.w - 1, 13):
            shapes.append(Text(x + box.w / 2, box.h / 2, text, 13, field.color, "middle"))
        if LABELS[field.key]:
            shapes.append(Text(2, box.h / 2, LABELS[field.key], SMALL, "muted"))
        start = "" if field.glow else field.text  # a box that is asked about shows its old value
        hit = Hit(f"{field.key} {place.node['id']}", field.hint, box, start, True)
        corner = place.x + metrics.icon[0] / 2 + 3, place.y + top + number * BOX_HEIGHT
        groups.append(Group(*corner, tuple(shapes), hit if field.hint else None))
    return groups

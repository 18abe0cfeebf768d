"""A tree as a question, with boxes to fill in."""

from collections.abc import Iterator
from typing import NamedTuple

from ...core.graphs.in_view import TreeInView
from ...core.picture.layout import Layout, Placed
from ...core.picture.metrics import BOX_HEIGHT, GAP, Metrics, measure
from ...core.picture.scene import SMALL, Box, Group, Hit, Shape, Text, shortened
from ...core.search.nodes import Node
from .questions import ENDS, VALUE


class AnswerBox(NamedTuple):
    """A box for an answer, beside a node."""

    field: str
    text: str = ""
    color: str = "ink"
    glow: bool = False
    hint: str = ""  # if it can be typed into, what a screen reader calls it


def blank_layout(tree: TreeInView, width: float, height: float) -> Layout:
    """A layout with room for the boxes: for a whole score tree, or a game's root and moves."""
    outline = tree.outline(width)
    if tree.root.in_game:
        metrics = measure(outline, width, 10_000, 1)
        return Layout(outline, metrics, width, min(height, 2.95 * (metrics.band + GAP)))
    metrics = measure(outline, width, height, len(fields_at(tree.root)))
    return Layout(outline, metrics, width, height)


def fields_at(node: Node) -> list[str]:
    return [VALUE, *ENDS] if node.problem.prunes and not node.in_game else [VALUE]


def draw_boxes(place: Placed, boxes: list[AnswerBox], metrics: Metrics) -> Iterator[Group]:
    """The boxes in a column, to the right of their node."""
    left, indent = place.x + metrics.icon[0] / 2 + 3, 13 if len(boxes) > 1 else 0
    top = place.y + (14 - metrics.band / 2 if metrics.of_scores else -BOX_HEIGHT / 2)
    for number, (field, text, color, glow, hint) in enumerate(boxes):
        pen, fill = 2 if color == "cut" else 1, "glow" if glow else "paper"
        box = Box(indent, 0, metrics.text - 13, BOX_HEIGHT - 2, color, pen, fill=fill)
        shapes: list[Shape] = [box]
        if short := shortened(text, box.w - 1, 13):
            shapes.append(Text(indent + box.w / 2, box.h / 2, short, 13, color, "middle"))
        if field in ENDS:
            shapes.append(Text(2, box.h / 2, ENDS[field].letter, SMALL, "muted"))
        start = "" if glow else text  # a box that is asked about shows its old value
        hit = Hit(f"{field} {place.node['id']}", hint, box, start, tab=True) if hint else None
        yield Group(left, top + number * BOX_HEIGHT, tuple(shapes), hit)

"""The shapes of an edge."""

import math

from ..narration.names import name
from ..searching.nodes import OPEN, PRUNED, UNSEEN
from .layout import Placed
from .looks import Look
from .metrics import Metrics
from .nodes import icon_box
from .scene import (
    Dots,
    Group,
    Hit,
    Lines,
    Point,
    Shape,
)


def edge(place: Placed, look: Look, metrics: Metrics, key: str, is_lowest: bool = False) -> Group:
    """Edges bend at the rims of the rows, so that none runs through a label."""
    parent = place.parent
    assert parent
    dx, dy, half = parent.x - place.x, parent.y - place.y, metrics.band / 2
    top = icon_box(place.node, metrics).y if not place.stands_for else -15
    foot = half - 15 if metrics.below else metrics.icon[1] / 2
    start, end = (dx, dy + half), (0.0, top if is_lowest else -half)
    points: tuple[Point, ...] = ((dx, dy + foot), start, end, (0, top))
    if metrics.leaf and half <= 15:
        points = start, end = (dx, dy + foot), (0.0, top)
    color, width = {UNSEEN: ("faint", 1), PRUNED: ("faint", 1), OPEN: ("ink", 2.6)}.get(
        look.status, ("muted", 1.3)
    )
    if look.best or look.arrow:
        color, width = ("good", 4) if look.best else ("ink", 2.6)
    shapes: list[Shape] = [Lines((points,), color, width, look.status == PRUNED)]

    def along(share: float) -> Point:
        return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share

    if look.arrow:
        (x, y), angle = along(0.42), math.atan2(end[1] - start[1], end[0] - start[0])
        angle += math.pi * (look.arrow == "up")
        tips = tuple(
            (x + 7 * math.cos(angle + a), y + 7 * math.sin(angle + a)) for a in (0, 2.3, -2.3)
        )
        shapes.append(Lines((tips,), "ink", 1, False, "ink"))
    x, y = along(0.6 if look.cuttable else 0.7)
    if look.cuttable:
        shapes.append(Dots(((x, y),), 7 if look.cut else 4, "muted", 1, False, "paper"))
    if look.cut:
        shapes.append(Lines(tuple(((x - 4, y - s), (x + 4, y + s)) for s in (4, -4)), "cut", 2.2))
    hit = None
    if look.cuttable:
        label = f"{'Restore' if look.cut else 'Cut'} the edge to {name(place.node)}"
        hit = Hit(f"cut {key}", label, Lines(((start, end),), "", 14), tab=True)
    return Group(place.x, place.y, tuple(shapes), hit)

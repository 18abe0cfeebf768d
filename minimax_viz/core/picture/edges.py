"""An edge, and what goes along it: α and β down, and a value up."""

import math

from ..attributes import OPEN, PRUNED, UNSEEN, Attributes
from ..games.scores import show
from .layout import Layout, Placed
from .nodes import icon_box
from .scene import SMALL, Box, Dots, Group, Hit, Lines, Point, Shape, Text, text_width

NECK = 14
PENS = {UNSEEN: ("faint", 1), PRUNED: ("faint", 1), OPEN: ("ink", 2.6)}


class Edge:
    """The edge down to a node, from that node's middle.

    It slants only between the rows, so that it runs through no label.
    """

    def __init__(self, place: Placed, layout: Layout, is_lowest: bool) -> None:
        assert place.parent
        self.place, self.layout, metrics = place, layout, layout.metrics
        dx, dy, self.half = place.parent.x - place.x, place.parent.y - place.y, metrics.band / 2
        top = -15 if place.stands_for else icon_box(place.node, metrics).y
        foot = self.half - 13 if metrics.below else metrics.icon[1] / 2
        self.neck = NECK if layout.necks and not (is_lowest and metrics.of_scores) else 0
        is_straight = metrics.of_scores and self.half <= 15 and not self.neck
        self.start = dx, dy + (foot if is_straight else self.half)
        self.end = 0, -self.half - self.neck
        if is_straight or (is_lowest and not self.neck):
            self.end = 0, top
        self.points = (dx, dy + foot), self.start, self.end, (0, top)

    def along(self, share: float) -> Point:
        (x, y), (to_x, to_y) = self.start, self.end
        return x + (to_x - x) * share, y + (to_y - y) * share

    def drawn(self) -> Group:
        place, slant = self.place, Lines(((self.start, self.end),), "", 14)
        node = Attributes(status=UNSEEN) if place.stands_for else place.node
        color, width = PENS.get(OPEN if node.get("arrow") else node["status"], ("muted", 1.3))
        if node.get("best"):
            color, width = "good", 4
        shapes: list[Shape] = [Lines((self.points,), "glow", 10)] if node.get("edge_halo") else []
        shapes.append(Lines((self.points,), color, width, node["status"] == PRUNED))
        if node.get("arrow") == "down":
            angle = math.atan2(self.end[1] - self.start[1], -self.start[0])
            shapes.append(arrowhead(*self.along(0.5), angle, 7, "ink"))
        x, y = (0, -self.half - 5) if self.neck else self.along(self.clear)
        hit = Hit(f"edge {node['id']}", node["edge_hint"], slant) if "edge_hint" in node else None
        if node.get("cuttable"):
            shapes.append(Dots(((x, y),), 7 if node["cut"] else 4, "muted", 1, False, "paper"))
            hit = Hit(f"cut {node['id']}", node["edge_hint"], slant, tab=True)
        if node.get("cut"):
            cross = tuple(((x - 4, y - s), (x + 4, y + s)) for s in (4, -4))
            shapes.append(Lines(cross, "cut", 2.2))
        return Group(place.x, place.y, tuple(shapes), hit)

    @property
    def clear(self) -> float:
        """How far along it a mark goes, so as to stay above any label."""
        share = 0.6 if self.place.node.get("cuttable") else 0.7
        drop = max(self.end[1] - self.start[1], 1)
        return min(share, max(1 - 25 / drop, 0)) if self.layout.metrics.edge_label else share

    def label(self, text: str) -> Group:
        """A probability or a move's name: above α and β, if there is room."""
        half = text_width(text) / 2 + 2
        has_windows = self.layout.outline.graph["contents"].has_windows
        is_raised = has_windows and self.end[1] - self.start[1] >= 16
        rise = -self.end[1] if is_raised or not self.neck else self.half
        x = min(max(self.place.x, half), self.layout.width - half)
        shapes = Box(-half, -7, 2 * half, 14, "", fill="paper"), Text(0, 0, text, anchor="middle")
        return Group(x, self.place.y - max(rise, 15) - 8, shapes)

    def value(self) -> Group:
        """What is returned: on its way up, or nearly there once the parent takes it."""
        passing, arrow = self.place.node["passing"], self.place.node["arrow"]
        half = text_width(passing, SMALL, "bold") / 2 + 10
        highest, lowest = self.half - self.layout.pitch + 11, -self.half - 8
        shares = 1, self.clear, 0.6 * self.clear
        stops = [(x, min(max(y, highest), lowest)) for x, y in map(self.along, shares)]
        (from_x, from_y), (x, y) = stops[1:] if arrow == "taken" else stops[:2]
        shapes = (
            Box(-half, -8, 2 * half, 16, "paper", fill="ink"),
            arrowhead(8 - half, 0.5, -math.pi / 2, 4, "paper"),
            Text(5, 0, passing, SMALL, "paper", "middle", "bold"),
        )
        across = min(max(self.place.x + x, half), self.layout.width - half)
        return Group(across, self.place.y + y, shapes, comes_from=(from_x - x, from_y - y))


def arrowhead(x: float, y: float, angle: float, size: float, color: str) -> Lines:
    turns = (angle, angle + 2.3, angle - 2.3)
    corners = tuple((x + size * math.cos(turn), y + size * math.sin(turn)) for turn in turns)
    return Lines((corners,), "", fill=color)


def window_texts(alpha: float, beta: float) -> tuple[str, str]:
    return f"α={show(alpha)}", f"β={show(beta)}"


def window(place: Placed, layout: Layout) -> Group:
    """α and β, on either side of the edge into a node. A call brings them from its parent."""
    node, parent = place.node, place.parent
    alpha, beta = window_texts(node["alpha"], node["beta"])
    shapes = Text(-5, 0, alpha, SMALL, "max", "end"), Text(5, 0, beta, SMALL, "min")
    x = min(max(place.x, text_width(alpha) + 5), layout.width - text_width(beta) - 5)
    is_called = node.get("arrow") == "down"
    start = (parent.x - x, parent.y - place.y) if parent and is_called else None
    return Group(x, place.y - layout.metrics.band / 2 - 8, shapes, comes_from=start)


def collide(one: Group, other: Group) -> bool:
    """Might the texts of two groups overlap?"""
    texts = [shape.text for shape in (*one.shapes, *other.shapes) if isinstance(shape, Text)]
    reach = text_width("".join(texts)) / 2 + 16
    return abs(one.y - other.y) < NECK and abs(one.x - other.x) < reach

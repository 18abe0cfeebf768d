"""The shapes of a node and of its labels. Each state differs by shape or mark, not only colour."""

from typing import Any

from ..attributes import BLANK, DONE, EXACT, OPEN, PRUNED, UNSEEN, Attributes, Value, label, written
from ..games.protocol import CHANCE, MAX, MIN, Move
from .boards import position_shapes
from .layout import Placed
from .metrics import NAME_WIDTH, Metrics
from .scene import (
    SMALL,
    Box,
    Dots,
    Group,
    Hit,
    Lines,
    Point,
    Shape,
    Text,
    mapped,
    shortened,
    text_width,
)

RIMS = {"glow": "", "cut tint": "cut", "good tint": "good"}  # of each halo
CORNERS = {MAX: [(0, -1), (-1, 1), (1, 1)], MIN: [(0, 1), (-1, -1), (1, -1)]}  # y points down
HEXAGON = [(-1, 0), (-0.5, -1), (0.5, -1), (1, 0), (0.5, 1), (-0.5, 1)]
Style = tuple[str, float, bool, str]  # the stroke, its width, whether it is dashed, and the fill


def color_of(node: Attributes) -> str:
    return node.get("color", node["player"])


def value_text(node: Attributes) -> str:
    value: Any = node.get("value")
    if value is None:
        return ""
    bound, is_open = node.get("bound") or EXACT, node["status"] == OPEN
    return label(Value(value, bound, node.get("estimated", False), is_open))


def icon_box(node: Attributes, metrics: Metrics) -> Box:
    """The icon's outline, from the node's middle."""
    w, h = metrics.icon
    if metrics.of_scores and not node["children"]:
        w = metrics.box_of(node)
    return Box(-w / 2, -metrics.band / 2 if metrics.below else -h / 2, w, h)


def style_of(node: Attributes) -> Style:
    status, is_inner = node["status"], node["children"] or node.get("goes_on")
    color = color_of(node) if is_inner else "ink"
    if status in (UNSEEN, PRUNED):
        return "faint", 1.2, status == PRUNED, "paper"
    if status in (OPEN, BLANK):
        return color, 2.6 if status == OPEN else 1.4, False, "paper"
    is_solid = is_inner and "position" not in node and node.get("bound") in (None, EXACT)
    return color, 1.2, False, color if is_solid else f"{color if is_inner else CHANCE} tint"


def glyph(place: Placed, last: Move, metrics: Metrics, is_mixed: bool) -> Group:
    """A node with its labels. `last` is the move to it. In a mixed row, the players differ."""
    node, box = place.node, icon_box(place.node, metrics)
    is_score = metrics.of_scores and not node["children"]
    labels = score_texts(node, metrics, box) if is_score else texts(place, metrics, box)
    shapes: list[Shape] = []
    if place.folded and not metrics.below:
        foot = box.y + box.h
        shapes.append(Lines(tuple(((0, foot), (dx, foot + 6)) for dx in (-6, 0, 6)), "faint"))
    shapes += icon(node, last, box, metrics.with_names)
    if "position" in node and node["children"] and (is_mixed or node["player"] == CHANCE):
        shapes.append(badge(node, box))
    shapes += labels
    if "hint" not in node:
        return Group(place.x, place.y, tuple(shapes))
    room = max([28, *(text_width(t.text, t.size, t.font) for t in labels if isinstance(t, Text))])
    if is_score:
        area = Box(box.x - 1, box.y - 3, box.w + 2, box.h + 6)
    elif metrics.below:
        area = Box(-max(box.w, room) / 2 - 2, box.y - 2, max(box.w, room) + 4, box.h + 19)
    else:
        high = max(box.h + 4, 2 * metrics.font + 6)
        area = Box(box.x - 3, -high / 2, box.w + (6 if node.get("boxed") else room + 9), high)
    said = f"{node['hint']}, {node['status']} {value_text(node)}".strip()
    hit = Hit(node["id"], said, area, node.get("edit"), node.get("tab", False))
    return Group(place.x, place.y, tuple(shapes), hit)


def halo(place: Placed, metrics: Metrics) -> Group:
    node, box, color = place.node, icon_box(place.node, metrics), place.node["halo"]
    style = RIMS[color], 1, color == "good tint", color
    pad = 3 if RIMS[color] else 5  # a rim must stop short of the labels
    shape: Shape = Box(box.x - pad, box.y - pad, box.w + 2 * pad, box.h + 2 * pad, *style)
    if node["children"] and "position" not in node and not RIMS[color]:
        middle = {MAX: 3, MIN: -3}.get(node["player"], 0)  # a triangle's is nearer to its base
        shape = Dots(((0, middle),), box.w / 2 + pad, *style)
    return Group(place.x, place.y, (shape,))


def icon(node: Attributes, last: Move, box: Box, with_names: bool) -> list[Shape]:
    style = style_of(node)
    if "position" in node:
        is_faded = node["status"] in (UNSEEN, PRUNED)
        inside = position_shapes(node["position"], last, (box.w, box.h), is_faded, with_names)
        if middle := box.y + box.h / 2:
            inside = tuple(mapped(shape, 1, middle) for shape in inside)
        return [Box(*box[:4], *style), *inside]
    if not node["children"]:
        return [Box(*box[:4], *style)]
    return [symbol(node["player"], (0, 0), box.w / 2, box.h / 2, style)]


def badge(node: Attributes, box: Box) -> Shape:
    """On a position's corner, the shape of its player."""
    size = 4.5 if node["player"] == CHANCE else 6
    return symbol(node["player"], (box.x, box.y + box.h), size, size, style_of(node))


def symbol(player: str, middle: Point, w: float, h: float, style: Style) -> Shape:
    """A player's shape: MAX points up, MIN down, chance is round, and any other has six sides."""
    if player == CHANCE:
        return Dots((middle,), h, *style)
    corners = CORNERS.get(player, HEXAGON)
    return Lines((tuple((middle[0] + x * w, middle[1] + y * h) for x, y in corners),), *style)


def score_texts(node: Attributes, metrics: Metrics, box: Box) -> list[Shape]:
    score = node.get("cover") or written(node["score"])
    color = "muted" if node["status"] == PRUNED else "ink"
    shapes: list[Shape] = [Text(0, 0, score, metrics.leaf_font, color, "middle")]
    if node.get("named"):
        shapes.append(Text(0, 20, shortened(node["name"], NAME_WIDTH), SMALL, "muted", "middle"))
    if node.get("changed"):
        shapes.append(change_mark(box.x + box.w - 2, box.y))
    return shapes


def change_mark(x: float, y: float) -> Lines:
    corners = ((x, y - 5), (x + 5, y), (x, y + 5), (x - 5, y))
    return Lines((corners,), "paper", 1, False, "cut")


def texts(place: Placed, metrics: Metrics, box: Box) -> list[Shape]:
    """Two lines: the name, with the size or the value just beaten; and the value."""
    node, room = place.node, metrics.folded_text if place.folded else metrics.text
    value, note, beaten = value_text(node), node.get("note", ""), node.get("beaten", "")
    if node.get("boxed") and "position" in node:
        return []
    if place.folded and not note:
        note = f"({compact(size.nodes) if (size := node['size']) else '…'})"
    name = "" if "position" in node else node.get("name", "")
    if name and (after := beaten or note):
        room = max(room - text_width(f" {after}"), text_width("MM"))
    title = shortened(name, room + 1) + ("" if beaten else f" {note}")
    extra = 2 if metrics.font > 14 else 0  # a large value stands further off
    x, anchor, title_y, value_y = box.x + box.w + 4 + extra, "start", -8.0, 7.5 + extra
    if metrics.below:
        x, anchor, value_y, title_y = 0, "middle", box.y + box.h + 10, box.y + box.h + 24
    if node.get("boxed"):
        title_y = 7 - metrics.band / 2
    shapes: list[Shape] = []
    if title := title.strip():
        shapes.append(Text(x, title_y, title, SMALL, "muted", anchor))
    if beaten:
        half = text_width(beaten) / 2
        middle = 0 if metrics.below else x + (text_width(title) + 6 if title else 0) + half
        stroke = (middle - half - 1, title_y + 3), (middle + half + 1, title_y - 3)
        shapes.append(Lines((stroke,), "muted", 0.8))
        shapes.append(Text(middle, title_y, beaten, SMALL, "ink", "middle"))
    if value:
        is_done = node["status"] == DONE
        color = color_of(node) if is_done and (node["children"] or node.get("goes_on")) else "ink"
        font = "bold" if is_done else "plain"
        shapes.append(Text(x, value_y, value, metrics.font, color, anchor, font))
    if node.get("changed"):
        shapes.append(change_mark(box.x + 1, box.y + 3))
    return shapes


def compact(number: int) -> str:
    for size, unit in ((10**12, "T"), (10**9, "G"), (10**6, "M"), (1000, "k")):
        if number >= size * 0.9995:
            return f"{round(number / size)}{unit}" if number < 10**15 else "…"
    return str(number)

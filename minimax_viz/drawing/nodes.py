"""The shapes of a node and of its labels."""

from ..games.protocol import CHANCE, MAX
from ..games.scores import exactly, show
from ..games.tree import TreeNode
from ..narration.names import name_of
from ..searching.nodes import DONE, OPEN, PRUNED, UNSEEN, Node
from .boards import position_shapes
from .layout import Layout, Placed
from .looks import BLANK, Look
from .metrics import FIELD_HEIGHT, NAME_WIDTH, Metrics
from .scene import (
    SMALL,
    Box,
    Dots,
    Group,
    Hit,
    Lines,
    Shape,
    Text,
    mapped,
    shortened,
    text_width,
)


def icon_box(node: Node, metrics: Metrics) -> Box:
    """The icon's outline, from the node's middle."""
    w, h = metrics.icon
    if metrics.leaf and not node.moves:
        w = metrics.leaf_box
    return Box(-w / 2, -metrics.band / 2 if metrics.below else -h / 2, w, h)


def outline(node: Node, look: Look) -> tuple[str, float, bool, str]:
    """The stroke, its width, whether it is dashed, and the fill."""
    plain = not node.moves or node.position is not None
    color = node.player if node.moves else "ink"
    if look.status == PRUNED:
        return "faint", 1.2, True, "paper"
    if look.status == UNSEEN:
        return "faint", 1.2, False, "paper"
    if look.status in (OPEN, BLANK):
        return color, 2.6 if look.status == OPEN else 1.4, False, "paper"
    tint = f"{node.player if node.moves else CHANCE} tint"
    return color, 1.2, False, tint if plain or look.bound else color


def glyph(place: Placed, look: Look, metrics: Metrics, key: str) -> Group:
    node, box = place.node, icon_box(place.node, metrics)
    is_score = bool(metrics.leaf) and not node.moves
    room = metrics.folded_text if place.folded else metrics.text
    labels = score_texts(node, look, box) if is_score else texts(place, look, metrics, box, room)
    room = max([28, *(text_width(t.text, t.size, t.font) for t in labels if isinstance(t, Text))])
    if is_score:
        area = Box(box.x - 1, box.y - 3, box.w + 2, box.h + 6)
    elif metrics.below:
        area = Box(-max(box.w, room) / 2 - 2, box.y - 2, max(box.w, room) + 4, box.h + 19)
    else:
        high = max(box.h + 4, 30)
        area = Box(box.x - 3, -high / 2, box.w + (6 if look.fields else room + 7), high)
    shapes: list[Shape] = []
    if look.halo:
        halo = Box(area.x - 3, area.y - 1, area.w + 6, area.h + 2) if is_score else area
        rim = {"cut tint": "cut", "good tint": "good"}.get(look.halo, "")
        shapes.append(halo._replace(stroke=rim, dashed=rim == "good", fill=look.halo))
    if place.folded and not metrics.below:
        foot = box.y + box.h
        shapes.append(Lines(tuple(((0, foot), (dx, foot + 6)) for dx in (-6, 0, 6)), "faint"))
    shapes += icon(node, look, box) + labels
    if not look.clickable:
        return Group(place.x, place.y, tuple(shapes))
    edit = None
    if is_score and look.editable:
        edit = "" if look.hidden else exactly(node.game.score(MAX))
    label = f"{name_of(node)}, {look.status} {look.value}".strip()
    return Group(place.x, place.y, tuple(shapes), Hit(key, label, area, edit, look.tab))


def icon(node: Node, look: Look, box: Box) -> list[Shape]:
    style = outline(node, look)
    if node.position is not None:
        last = node.path[-1] if node.path else None
        inside = position_shapes(
            node.position, last, (box.w, box.h), look.status in (UNSEEN, PRUNED)
        )
        if middle := box.y + box.h / 2:
            inside = tuple(mapped(shape, 1, middle) for shape in inside)
        return [Box(*box[:4], *style), *inside]
    if not node.moves:
        return [Box(*box[:4], *style)]
    if node.player == CHANCE:
        return [Dots(((0, 0),), box.h / 2, *style)]
    tip = box.y if node.player == MAX else -box.y
    stroke, width, dashed, fill = style
    return [Lines((((0, tip), (box.x, -tip), (-box.x, -tip)),), stroke, width, dashed, fill)]


def score_texts(node: Node, look: Look, box: Box) -> list[Shape]:
    game = node.game
    assert isinstance(game, TreeNode)
    score, color = show(game.score()), "muted" if look.status == PRUNED else "ink"
    shapes: list[Shape] = [
        Text(0, 0, "?" if look.hidden else look.score or score, 13, color, "middle")
    ]
    if game.named:
        shapes.append(Text(0, 20, shortened(game.name, NAME_WIDTH), SMALL, "muted", "middle"))
    if look.changed:
        shapes.append(change_mark(box.x + box.w - 2, box.y))
    return shapes


def change_mark(x: float, y: float) -> Lines:
    corners = ((x, y - 5), (x + 5, y), (x, y + 5), (x - 5, y))
    return Lines((corners,), "paper", 1, False, "cut")


def texts(place: Placed, look: Look, metrics: Metrics, box: Box, room: float) -> list[Shape]:
    """Two lines: the name and the size, and the value."""
    node = place.node
    title = node.game.name if isinstance(node.game, TreeNode) and node.position is None else ""
    size = node.size if place.folded else None
    if look.status == BLANK and node.in_game and not look.value:
        return []
    note = look.note or (f"({compact(size.nodes)})" if size else "(…)" if place.folded else "")
    title = shortened(title, room + 1 - (text_width(f" {note}") if note else 0)) if title else ""
    title = f"{title} {note}".strip()
    color = "muted" if look.status != DONE else node.player if node.moves else "ink"
    font = "bold" if look.status == DONE else "plain"
    x, anchor = (
        (0.0, "middle")
        if metrics.below
        else (box.x + box.w + (3 if metrics.leaf else 2.5), "start")
    )
    value_y, title_y = (7.5, -8.0) if title else (0.0, 0.0)
    if metrics.below:
        value_y, title_y = box.y + box.h + 8, box.y + box.h + 23
    elif metrics.leaf == 0 and not title:
        value_y = 7.5
    if look.fields:
        title_y = 7 - metrics.band / 2
    shapes: list[Shape] = [Text(x, title_y, title, SMALL, "muted", anchor)] if title else []
    if look.value:
        color = "ink" if look.status in (OPEN, BLANK) else color
        shapes.append(Text(x, value_y, look.value, metrics.font, color, anchor, font))
    if look.changed:
        shapes.append(change_mark(box.x + 1, box.y + 3))
    return shapes


def pill(place: Placed, text: str, look: Look, layout: Layout) -> Group:
    """α and β, a probability or a move's name, on the edge just above a node."""
    metrics, half = layout.metrics, text_width(text) / 2 + 2
    x = min(max(place.x, half), layout.width - half)
    fill, stroke = "paper", "faint" if look.window else ""
    if look.halo == "cut tint":
        fill, stroke = look.halo, "cut"
    shapes = (
        Box(-half, -7, 2 * half, 14, stroke, 0.8, False, fill),
        Text(0, 0, text, anchor="middle"),
    )
    top = 15 if metrics.leaf and not look.fields else metrics.band / 2
    return Group(x, place.y - top - 8, shapes)


def fields(place: Placed, look: Look, metrics: Metrics, key: str) -> list[Group]:
    groups = []
    top = 14 - metrics.band / 2 if metrics.leaf else -FIELD_HEIGHT / 2
    for number, field in enumerate(look.fields):
        x = 13 if field.label or len(look.fields) > 1 else 0
        box = Box(x, 0, metrics.text - 13, FIELD_HEIGHT - 2, field.color, 1)
        box = box._replace(
            fill="glow" if field.glow else "paper", width=2 if field.color == "cut" else 1
        )
        text = shortened(field.text, box.w - 1, 13)
        shapes: list[Shape] = [box]
        if text:
            shapes.append(Text(x + box.w / 2, box.h / 2, text, 13, field.color, "middle"))
        if field.label:
            shapes.append(Text(2, box.h / 2, field.label, SMALL, "muted"))
        label = f"{field.key} of {name_of(place.node)}: {field.text or 'empty'}"
        start = "" if field.glow else field.text  # a box that is asked about shows its old value
        hit = Hit(f"{field.key} {key}", label, box, start, True) if field.editable else None
        y = place.y + top + number * FIELD_HEIGHT
        groups.append(Group(place.x + metrics.icon[0] / 2 + 3, y, tuple(shapes), hit))
    return groups


def compact(number: int) -> str:
    for size, unit in ((10**12, "T"), (10**9, "G"), (10**6, "M"), (1000, "k")):
        if number >= size * 0.9995:
            return f"{round(number / size)}{unit}" if number < 10**15 else "…"
    return str(number)

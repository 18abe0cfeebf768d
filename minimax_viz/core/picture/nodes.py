"""The shapes of a node and of its labels."""

from ..attributes import DONE, OPEN, PRUNED, UNSEEN
from ..games.protocol import CHANCE, MAX
from ..games.scores import exactly, show
from ..games.tree import TreeNode
from ..search.nodes import Node
from ..words.names import name_of
from .boards import position_shapes
from .layout import Placed
from .looks import BLANK, Look
from .metrics import FIELD_HEIGHT, NAME_WIDTH, Metrics
from .scene import SMALL, Box, Dots, Group, Hit, Lines, Shape, Text, mapped, shortened, text_width

RIMS = {"glow": "", "cut tint": "cut", "good tint": "good"}  # of each halo


def icon_box(node: Node, metrics: Metrics) -> Box:
    """The icon's outline, from the node's middle."""
    w, h = metrics.icon
    if metrics.of_scores and not node.moves:
        w = metrics.box_of(node)
    return Box(-w / 2, -metrics.band / 2 if metrics.below else -h / 2, w, h)


def outline(node: Node, look: Look) -> tuple[str, float, bool, str]:
    """The stroke, its width, whether it is dashed, and the fill."""
    plain = not node.moves or node.position is not None
    color = node.player if node.moves else "ink"
    if look.status in (UNSEEN, PRUNED):
        return "faint", 1.2, look.status == PRUNED, "paper"
    if look.status in (OPEN, BLANK):
        return color, 2.6 if look.status == OPEN else 1.4, False, "paper"
    tint = f"{node.player if node.moves else CHANCE} tint"
    return color, 1.2, False, tint if plain or look.bound else color


def glyph(place: Placed, look: Look, metrics: Metrics, key: str) -> Group:
    node, box = place.node, icon_box(place.node, metrics)
    is_score = metrics.of_scores and not node.moves
    labels = (score_texts if is_score else texts)(place, look, metrics, box)
    room = max([28, *(text_width(t.text, t.size, t.font) for t in labels if isinstance(t, Text))])
    if is_score:
        area = Box(box.x - 1, box.y - 3, box.w + 2, box.h + 6)
    elif metrics.below:
        area = Box(-max(box.w, room) / 2 - 2, box.y - 2, max(box.w, room) + 4, box.h + 19)
    else:
        high = max(box.h + 4, 2 * metrics.font + 6)
        area = Box(box.x - 3, -high / 2, box.w + (6 if look.fields else room + 9), high)
    shapes: list[Shape] = []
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


def halo(place: Placed, color: str, metrics: Metrics) -> Group:
    node, box = place.node, icon_box(place.node, metrics)
    style = RIMS[color], 1, color == "good tint", color
    pad = 3 if RIMS[color] else 5  # a rim must stop short of the labels
    shape: Shape = Box(box.x - pad, box.y - pad, box.w + 2 * pad, box.h + 2 * pad, *style)
    if node.moves and not node.in_game and not RIMS[color]:
        middle = {MAX: 3, CHANCE: 0}.get(node.player, -3)  # a triangle's is nearer to its base
        shape = Dots(((0, middle),), box.w / 2 + pad, *style)
    return Group(place.x, place.y, (shape,))


def icon(node: Node, look: Look, box: Box) -> list[Shape]:
    style = outline(node, look)
    if node.position is not None:
        last = node.path[-1] if node.path else None
        is_faded = look.status in (UNSEEN, PRUNED)
        inside = position_shapes(node.position, last, (box.w, box.h), is_faded)
        if middle := box.y + box.h / 2:
            inside = tuple(mapped(shape, 1, middle) for shape in inside)
        if node.moves and node.player == CHANCE:  # its circle, on a corner
            inside += (Dots(((box.x, box.y + box.h),), 4.5, *style),)
        return [Box(*box[:4], *style), *inside]
    if not node.moves:
        return [Box(*box[:4], *style)]
    if node.player == CHANCE:
        return [Dots(((0, 0),), box.h / 2, *style)]
    tip = box.y if node.player == MAX else -box.y
    return [Lines((((0, tip), (box.x, -tip), (-box.x, -tip)),), *style)]


def score_texts(place: Placed, look: Look, metrics: Metrics, box: Box) -> list[Shape]:
    game = place.node.game
    assert isinstance(game, TreeNode)
    score = "?" if look.hidden else look.score or show(game.score())
    color = "muted" if look.status == PRUNED else "ink"
    shapes: list[Shape] = [Text(0, 0, score, metrics.leaf_font, color, "middle")]
    if game.named:
        shapes.append(Text(0, 20, shortened(game.name, NAME_WIDTH), SMALL, "muted", "middle"))
    if look.changed:
        shapes.append(change_mark(box.x + box.w - 2, box.y))
    return shapes


def change_mark(x: float, y: float) -> Lines:
    corners = ((x, y - 5), (x + 5, y), (x, y + 5), (x - 5, y))
    return Lines((corners,), "paper", 1, False, "cut")


def texts(place: Placed, look: Look, metrics: Metrics, box: Box) -> list[Shape]:
    """Two lines: the name, with the size or the value just beaten; and the value."""
    node, room = place.node, metrics.folded_text if place.folded else metrics.text
    if look.status == BLANK and node.in_game and not look.value:
        return []
    note = look.note
    if place.folded and not note:
        note = f"({compact(node.size.nodes) if node.size else '…'})"
    name = node.game.name if isinstance(node.game, TreeNode) and not node.in_game else ""
    if name and (after := look.beaten or note):
        room = max(room - text_width(f" {after}"), text_width("MM"))
    title = shortened(name, room + 1) + ("" if look.beaten else f" {note}")
    extra = 2 if metrics.font > 14 else 0  # a large value stands further off
    x, anchor, title_y, value_y = box.x + box.w + 4 + extra, "start", -8.0, 7.5 + extra
    if metrics.below:
        x, anchor, value_y, title_y = 0, "middle", box.y + box.h + 10, box.y + box.h + 24
    if look.fields:
        title_y = 7 - metrics.band / 2
    shapes: list[Shape] = []
    if title := title.strip():
        shapes.append(Text(x, title_y, title, SMALL, "muted", anchor))
    if look.beaten:
        half = text_width(look.beaten) / 2
        middle = 0 if metrics.below else x + (text_width(title) + 6 if title else 0) + half
        stroke = (middle - half - 1, title_y + 3), (middle + half + 1, title_y - 3)
        shapes.append(Lines((stroke,), "muted", 0.8))
        shapes.append(Text(middle, title_y, look.beaten, SMALL, "ink", "middle"))
    if look.value:
        is_done = look.status == DONE
        color = node.player if is_done and node.moves else "ink"
        font = "bold" if is_done else "plain"
        shapes.append(Text(x, value_y, look.value, metrics.font, color, anchor, font))
    if look.changed:
        shapes.append(change_mark(box.x + 1, box.y + 3))
    return shapes


def fields(place: Placed, look: Look, metrics: Metrics, key: str) -> list[Group]:
    groups = []
    top = 14 - metrics.band / 2 if metrics.of_scores else -FIELD_HEIGHT / 2
    for number, field in enumerate(look.fields):
        x = 13 if field.label or len(look.fields) > 1 else 0
        pen, fill = 2 if field.color == "cut" else 1, "glow" if field.glow else "paper"
        box = Box(x, 0, metrics.text - 13, FIELD_HEIGHT - 2, field.color, pen, fill=fill)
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

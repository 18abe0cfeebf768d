"""The shapes of nodes and edges. Each state differs by shape or mark as well as by colour."""

import math
from collections.abc import Callable
from typing import NamedTuple

from ..games.protocol import CHANCE, MAX
from ..games.scores import exactly, show
from ..games.tree import Node
from ..searching.spots import DONE, OPEN, PRUNED, UNSEEN, Spot
from ..searching.words import name
from .boards import position_shapes
from .layout import STUB, Layout, Placed
from .metrics import FIELD_HEIGHT, NAME_WIDTH, Metrics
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

BLANK = "blank"  # a status for print and practice: clear to see, with nothing known


class Field(NamedTuple):
    """A box for an answer, beside a node."""

    key: str
    label: str
    text: str = ""
    color: str = "ink"
    glow: bool = False
    editable: bool = False


class Look(NamedTuple):
    """How one node appears."""

    status: str = UNSEEN
    value: str = ""
    bound: bool = False
    note: str = ""  # a word in place of the size, such as "hit"
    window: str = ""  # α and β
    halo: str = ""  # a colour behind it
    arrow: str = ""  # "down" or "up", on the edge from its parent
    best: bool = False  # on the best line
    cut: bool = False  # the edge from its parent is crossed out
    changed: bool = False
    hidden: bool = False  # a leaf that shows ? for its score
    clickable: bool = False
    editable: bool = False
    tab: bool = False
    cuttable: bool = False
    fields: tuple[Field, ...] = ()


def route(spot: Spot) -> str:
    """A spot's id in a scene."""
    return "n" + "".join(f".{s.index}" for s in spot.lineage[1:])


def follow(root: Spot, text: str) -> Spot:
    """The spot with an id."""
    for index in text.split(".")[1:]:
        root = root.child(int(index))
    return root


def compact(number: int) -> str:
    for size, unit in ((10**12, "T"), (10**9, "G"), (10**6, "M"), (1000, "k")):
        if number >= size * 0.9995:
            return f"{round(number / size)}{unit}" if number < 10**15 else "…"
    return str(number)


def draw_tree(layout: Layout, placed: list[Placed], look_of: Callable[[Spot], Look]) -> list[Group]:
    metrics = layout.metrics
    edges, nodes, labels = [], [], []
    bottom = max(node.y for node in placed)
    ids = {id(placed[0]): route(placed[0].spot)}
    for node in placed:
        spot = node.spot
        if node.parent:
            ids[id(node)] = f"{ids[id(node.parent)]}.{spot.index}"
        key = ids[id(node)]
        if node.stands_for:
            edges.append(edge(node, Look(), metrics, key))
            nodes.append(stub(node, key))
            continue
        look = look_of(spot)
        if node.parent:
            edges.append(edge(node, look, metrics, key, node.y == bottom and not spot.moves))
        group = glyph(node, look, metrics, key)
        # A cut comes after the answers above it in the Tab order, but stays under the nodes.
        nodes += [edges.pop()] if look.cuttable else []
        nodes += [group, *fields(node, look, metrics, key)]
        odds = node.parent and node.parent.spot.player == CHANCE
        if (
            text := f"{node.parent.spot.odds[spot.index]:.2g}"
            if odds and node.parent
            else look.window
        ):
            labels.append(pill(node, text, look, layout))
    return [*gutter(placed), *edges, *nodes, *labels]


def gutter(placed: list[Placed]) -> list[Group]:
    """Whose turn it is on each row, and how many levels lie above the top one."""
    rows: dict[float, dict[str, Spot]] = {}
    for node in placed:
        if node.spot.moves or (node.spot.position and node.spot.call and node.spot.call.estimated):
            rows.setdefault(node.y, {})[node.spot.player] = node.spot
    groups = []
    for y, players in rows.items():
        if len(players) == 1:
            ((player, spot),) = players.items()
            side = str(spot.position.to_move) if spot.position and player != CHANCE else ""
            texts = [Text(1, -7 if side else 0, player.upper(), SMALL, player)]
            texts += [Text(1, 7, shortened(side, 32), SMALL, player)] * bool(side)
            groups.append(Group(0, y, tuple(texts)))
    if above := placed[0].spot.parent:
        text = f"↑ {above.depth + 1} level{'s' * bool(above.depth)} above"
        hit = Hit(route(above), text, Box(0, -8, text_width(text), 16))
        groups.append(Group(1, 8, (Text(0, 0, text, SMALL, "muted"),), hit))
    return groups


def stub(node: Placed, key: str) -> Group:
    count = compact(node.stands_for)
    texts = (Text(0, y, t, SMALL, "muted", "middle") for y, t in ((-7, count), (7, "more")))
    hit = Hit(key, f"{node.stands_for} more siblings", Box(-STUB / 2, -15, STUB, 30))
    return Group(node.x, node.y, tuple(texts), hit)


def icon_box(spot: Spot, metrics: Metrics) -> Box:
    """The icon's outline, from the node's middle."""
    w, h = metrics.icon
    if metrics.leaf and not spot.moves:
        w = metrics.leaf_box
    return Box(-w / 2, -metrics.band / 2 if metrics.below else -h / 2, w, h)


def edge(node: Placed, look: Look, metrics: Metrics, key: str, is_lowest: bool = False) -> Group:
    """Edges bend at the rims of the rows, so that none runs through a label."""
    parent = node.parent
    assert parent
    dx, dy, half = parent.x - node.x, parent.y - node.y, metrics.band / 2
    top = icon_box(node.spot, metrics).y if not node.stands_for else -15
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
        label = f"{'Restore' if look.cut else 'Cut'} the edge to {name(node.spot)}"
        hit = Hit(f"cut {key}", label, Lines(((start, end),), "", 14), tab=True)
    return Group(node.x, node.y, tuple(shapes), hit)


def outline(spot: Spot, look: Look) -> tuple[str, float, bool, str]:
    """The stroke, its width, whether it is dashed, and the fill."""
    plain = not spot.moves or spot.position is not None
    color = spot.player if spot.moves else "ink"
    if look.status == PRUNED:
        return "faint", 1.2, True, "paper"
    if look.status == UNSEEN:
        return "faint", 1.2, False, "paper"
    if look.status in (OPEN, BLANK):
        return color, 2.6 if look.status == OPEN else 1.4, False, "paper"
    tint = f"{spot.player if spot.moves else CHANCE} tint"
    return color, 1.2, False, tint if plain or look.bound else color


def glyph(node: Placed, look: Look, metrics: Metrics, key: str) -> Group:
    spot, box = node.spot, icon_box(node.spot, metrics)
    is_score = bool(metrics.leaf) and not spot.moves
    room = metrics.folded_text if node.folded else metrics.text
    labels = score_texts(spot, look, box) if is_score else texts(node, look, metrics, box, room)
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
    if node.folded and not metrics.below:
        foot = box.y + box.h
        shapes.append(Lines(tuple(((0, foot), (dx, foot + 6)) for dx in (-6, 0, 6)), "faint"))
    shapes += icon(spot, look, box) + labels
    if not look.clickable:
        return Group(node.x, node.y, tuple(shapes))
    edit = None
    if is_score and look.editable:
        edit = "" if look.hidden else exactly(spot.game.score(MAX))
    label = f"{name(spot)}, {look.status} {look.value}".strip()
    return Group(node.x, node.y, tuple(shapes), Hit(key, label, area, edit, look.tab))


def icon(spot: Spot, look: Look, box: Box) -> list[Shape]:
    style = outline(spot, look)
    if spot.position is not None:
        last = spot.path[-1] if spot.path else None
        inside = position_shapes(
            spot.position, last, (box.w, box.h), look.status in (UNSEEN, PRUNED)
        )
        if middle := box.y + box.h / 2:
            inside = tuple(mapped(shape, 1, middle) for shape in inside)
        return [Box(*box[:4], *style), *inside]
    if not spot.moves:
        return [Box(*box[:4], *style)]
    if spot.player == CHANCE:
        return [Dots(((0, 0),), box.h / 2, *style)]
    tip = box.y if spot.player == MAX else -box.y
    stroke, width, dashed, fill = style
    return [Lines((((0, tip), (box.x, -tip), (-box.x, -tip)),), stroke, width, dashed, fill)]


def score_texts(spot: Spot, look: Look, box: Box) -> list[Shape]:
    game = spot.game
    assert isinstance(game, Node)
    score, color = show(game.score()), "muted" if look.status == PRUNED else "ink"
    shapes: list[Shape] = [Text(0, 0, "?" if look.hidden else score, 13, color, "middle")]
    if game.named:
        shapes.append(Text(0, 20, shortened(game.name, NAME_WIDTH), SMALL, "muted", "middle"))
    if look.changed:
        shapes.append(change_mark(box.x + box.w - 2, box.y))
    return shapes


def change_mark(x: float, y: float) -> Lines:
    corners = ((x, y - 5), (x + 5, y), (x, y + 5), (x - 5, y))
    return Lines((corners,), "paper", 1, False, "cut")


def texts(node: Placed, look: Look, metrics: Metrics, box: Box, room: float) -> list[Shape]:
    """Two lines: the name and the size, and the value."""
    spot = node.spot
    title = spot.game.name if isinstance(spot.game, Node) and spot.position is None else ""
    size = spot.size if node.folded else None
    if look.status == BLANK and spot.position:
        return []
    note = look.note or (f"({compact(size.nodes)})" if size else "(…)" if node.folded else "")
    title = shortened(title, room - text_width(f" {note}") * bool(note) + 1) if title else ""
    title = f"{title} {note}".strip()
    color = "muted" if look.status != DONE else spot.player if spot.moves else "ink"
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
    shapes: list[Shape] = [Text(x, title_y, title, SMALL, "muted", anchor)] * bool(title)
    if look.value:
        color = "ink" if look.status == OPEN else color
        shapes.append(Text(x, value_y, look.value, metrics.font, color, anchor, font))
    if look.changed:
        shapes.append(change_mark(box.x + 1, box.y + 3))
    return shapes


def pill(node: Placed, text: str, look: Look, layout: Layout) -> Group:
    """α and β, or a probability, on the edge just above a node."""
    metrics, half = layout.metrics, text_width(text) / 2 + 2
    x = min(max(node.x, half), layout.width - half)
    fill = look.halo if look.halo == "cut tint" else "paper"
    stroke = ("cut" if look.halo == "cut tint" else "faint") if look.window else ""
    shapes = (
        Box(-half, -7, 2 * half, 14, stroke, 0.8, False, fill),
        Text(0, 0, text, anchor="middle"),
    )
    top = 15 if metrics.leaf and not look.fields else metrics.band / 2
    return Group(x, node.y - top - 8, shapes)


def fields(node: Placed, look: Look, metrics: Metrics, key: str) -> list[Group]:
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
        shapes += [Text(x + box.w / 2, box.h / 2, text, 13, field.color, "middle")] * bool(text)
        shapes += [Text(2, box.h / 2, field.label, SMALL, "muted")] * bool(field.label)
        label = f"{field.key} of {name(node.spot)}: {field.text or 'empty'}"
        hit = Hit(f"{field.key} {key}", label, box, field.text, True) if field.editable else None
        y = node.y + top + number * FIELD_HEIGHT
        groups.append(Group(node.x + metrics.icon[0] / 2 + 3, y, tuple(shapes), hit))
    return groups

"""A placed tree as groups of shapes: its nodes, its edges and its margin."""

import math
from collections.abc import Callable

from ..games.protocol import CHANCE
from ..games.scores import count, odds_text
from ..narration.names import edge_name, name_of, side_of
from ..searching.nodes import OPEN, PRUNED, UNSEEN, Node
from .layout import STUB, Layout, Placed
from .looks import Look
from .metrics import Metrics
from .nodes import compact, fields, glyph, icon_box, pill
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
    shortened,
    text_width,
)


def route(node: Node) -> str:
    """A node's id in a scene."""
    return "n" + "".join(f".{s.index}" for s in node.lineage[1:])


def follow(root: Node, text: str) -> Node:
    """The node with an id."""
    for index in text.split(".")[1:]:
        root = root.child(int(index))
    return root


def draw_tree(layout: Layout, placed: list[Placed], look_of: Callable[[Node], Look]) -> list[Group]:
    metrics = layout.metrics
    edges, nodes, labels, windows = [], [], [], []
    bottom = max(place.y for place in placed)
    ids = {id(placed[0]): route(placed[0].node)}
    for place in placed:
        node = place.node
        if place.parent:
            ids[id(place)] = f"{ids[id(place.parent)]}.{node.index}"
        key = ids[id(place)]
        if place.stands_for:
            edges.append(edge(place, Look(), metrics, key))
            nodes.append(stub(place, key))
            continue
        look = look_of(node)
        if place.parent:
            edges.append(edge(place, look, metrics, key, place.y == bottom and not node.moves))
        group = glyph(place, look, metrics, key)
        if look.cuttable:  # a cut comes after the answers above it in the Tab order
            nodes.append(edges.pop())
        nodes += [group, *fields(place, look, metrics, key)]
        label = edge_label(node, metrics)
        if look.window:
            windows.append(pill(place, f"{label}: {look.window}".removeprefix(": "), look, layout))
        elif label:
            labels.append(pill(place, label, look, layout))
    labels = [label for label in labels if not any(collide(label, other) for other in windows)]
    return [*gutter(placed), *edges, *nodes, *labels, *windows]


def edge_label(node: Node, metrics: Metrics) -> str:
    """The probability of the move to a node, or else its name."""
    if node.parent and node.parent.player == CHANCE:
        return odds_text(node.parent.odds[node.index])
    return shortened(edge_name(node), metrics.edge_label - 7) if metrics.edge_label else ""


def collide(one: Group, other: Group) -> bool:
    """Do two pills overlap? Each begins with its box, centred on it."""
    reach = sum(shape.w / 2 for shape in (one.shapes[0], other.shapes[0]) if isinstance(shape, Box))
    return abs(one.y - other.y) < 14 and abs(one.x - other.x) < reach


def gutter(placed: list[Placed]) -> list[Group]:
    """Whose turn it is on each row, and how many levels lie above the top one."""
    rows: dict[float, dict[str, Node]] = {}
    for place in placed:
        if place.node.moves or place.node.is_guess:
            rows.setdefault(place.y, {})[place.node.player] = place.node
    groups = []
    for y, players in rows.items():
        if len(players) == 1:
            ((player, node),) = players.items()
            side = side_of(node)
            texts = [Text(1, -7 if side else 0, player.upper(), SMALL, player)]
            if side:
                texts.append(Text(1, 7, shortened(side, 32), SMALL, player))
            groups.append(Group(0, y, tuple(texts)))
    if above := placed[0].node.parent:
        text = f"↑ {count(above.depth + 1, 'level')} above"
        hit = Hit(route(above), text, Box(0, -8, text_width(text), 16))
        groups.append(Group(1, 8, (Text(0, 0, text, SMALL, "muted"),), hit))
    return groups


def stub(place: Placed, key: str) -> Group:
    number = compact(place.stands_for)
    texts = (Text(0, y, t, SMALL, "muted", "middle") for y, t in ((-7, number), (7, "more")))
    hit = Hit(key, f"{place.stands_for} more siblings", Box(-STUB / 2, -15, STUB, 30))
    return Group(place.x, place.y, tuple(texts), hit)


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
        if look.arrow == "up":
            angle += math.pi
        tips = tuple(
            (x + 7 * math.cos(angle + a), y + 7 * math.sin(angle + a)) for a in (0, 2.3, -2.3)
        )
        shapes.append(Lines((tips,), "ink", 1, False, "ink"))
    share = 0.6 if look.cuttable else 0.7
    if metrics.edge_label:  # stay above the label
        share = min(share, 1 - 24 / (end[1] - start[1]))
    x, y = along(share)
    if look.cuttable:
        shapes.append(Dots(((x, y),), 7 if look.cut else 4, "muted", 1, False, "paper"))
    if look.cut:
        shapes.append(Lines(tuple(((x - 4, y - s), (x + 4, y + s)) for s in (4, -4)), "cut", 2.2))
    hit = None
    if look.cuttable:
        label = f"{'Restore' if look.cut else 'Cut'} the edge to {name_of(place.node)}"
        hit = Hit(f"cut {key}", label, Lines(((start, end),), "", 14), tab=True)
    return Group(place.x, place.y, tuple(shapes), hit)

"""A placed tree as groups of shapes: its nodes, its edges and its margin."""

from collections.abc import Callable

from ..games.protocol import CHANCE
from ..games.scores import odds_text
from ..searching.nodes import Node
from .edges import edge
from .layout import STUB, Layout, Placed
from .looks import Look
from .nodes import compact, fields, glyph, pill
from .scene import (
    SMALL,
    Box,
    Group,
    Hit,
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
    edges, nodes, labels = [], [], []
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
        # A cut comes after the answers above it in the Tab order, but stays under the nodes.
        nodes += [edges.pop()] if look.cuttable else []
        nodes += [group, *fields(place, look, metrics, key)]
        above = place.parent.node if place.parent else None
        by_chance = above and above.player == CHANCE
        if text := odds_text(above.odds[node.index]) if above and by_chance else look.window:
            labels.append(pill(place, text, look, layout))
    return [*gutter(placed), *edges, *nodes, *labels]


def gutter(placed: list[Placed]) -> list[Group]:
    """Whose turn it is on each row, and how many levels lie above the top one."""
    rows: dict[float, dict[str, Node]] = {}
    for place in placed:
        if place.node.moves or (
            place.node.position and place.node.call and place.node.call.estimated
        ):
            rows.setdefault(place.y, {})[place.node.player] = place.node
    groups = []
    for y, players in rows.items():
        if len(players) == 1:
            ((player, node),) = players.items()
            side = str(node.position.to_move) if node.position and player != CHANCE else ""
            texts = [Text(1, -7 if side else 0, player.upper(), SMALL, player)]
            texts += [Text(1, 7, shortened(side, 32), SMALL, player)] * bool(side)
            groups.append(Group(0, y, tuple(texts)))
    if above := placed[0].node.parent:
        text = f"↑ {above.depth + 1} level{'s' * bool(above.depth)} above"
        hit = Hit(route(above), text, Box(0, -8, text_width(text), 16))
        groups.append(Group(1, 8, (Text(0, 0, text, SMALL, "muted"),), hit))
    return groups


def stub(place: Placed, key: str) -> Group:
    count = compact(place.stands_for)
    texts = (Text(0, y, t, SMALL, "muted", "middle") for y, t in ((-7, count), (7, "more")))
    hit = Hit(key, f"{place.stands_for} more siblings", Box(-STUB / 2, -15, STUB, 30))
    return Group(place.x, place.y, tuple(texts), hit)

"""A placed tree as groups of shapes: its nodes, its edges and its margin."""

from collections.abc import Callable

from ..games.protocol import CHANCE
from ..games.scores import odds_text
from ..searching.nodes import Spot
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


def route(spot: Spot) -> str:
    """A spot's id in a scene."""
    return "n" + "".join(f".{s.index}" for s in spot.lineage[1:])


def follow(root: Spot, text: str) -> Spot:
    """The spot with an id."""
    for index in text.split(".")[1:]:
        root = root.child(int(index))
    return root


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
        above = node.parent.spot if node.parent else None
        by_chance = above and above.player == CHANCE
        if text := odds_text(above.odds[spot.index]) if above and by_chance else look.window:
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

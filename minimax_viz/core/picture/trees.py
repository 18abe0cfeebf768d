"""A placed tree as groups of shapes: its nodes, its edges and its margin."""

from collections.abc import Callable

from ..games.protocol import CHANCE
from ..games.scores import count, odds_text
from ..search.nodes import Node, route
from ..words.names import edge_name, side_of
from .edges import Edge, collide, window
from .layout import STUB, Layout, Placed
from .looks import Look
from .metrics import Metrics
from .nodes import compact, fields, glyph, halo
from .scene import SMALL, Box, Group, Hit, Text, shortened, text_width


def draw_tree(layout: Layout, placed: list[Placed], look_of: Callable[[Node], Look]) -> list[Group]:
    metrics = layout.metrics
    edges: list[Group] = []
    nodes: list[Group] = []
    halos, labels, on_edges = [], [], []
    bottom = max(place.y for place in placed)
    ids = {id(placed[0]): route(placed[0].node)}
    for place in placed:
        node = place.node
        if place.parent:
            ids[id(place)] = f"{ids[id(place.parent)]}.{node.index}"
        key = ids[id(place)]
        look = Look() if place.stands_for else look_of(node)
        if look.halo:
            halos.append(halo(place, look.halo, metrics))
        if look.window:
            on_edges.append(window(place, look, layout))
        if place.parent:
            edge = Edge(place, layout, is_lowest=place.y == bottom and not node.moves)
            # In the Tab order, a cut comes after the answers above it.
            (nodes if look.cuttable else edges).append(edge.drawn(look, key))
            if look.passing:
                on_edges.append(edge.value(look))
            if not place.stands_for and (label := edge_label(node, metrics)):
                labels.append(edge.label(label))
        if place.stands_for:
            nodes.append(stub(place, key))
        else:
            nodes += [glyph(place, look, metrics, key), *fields(place, look, metrics, key)]
    labels = [label for label in labels if not any(collide(label, other) for other in on_edges)]
    return [*gutter(placed), *halos, *edges, *nodes, *labels, *on_edges]


def edge_label(node: Node, metrics: Metrics) -> str:
    """The probability of the move to a node, or else its name."""
    if node.parent and node.parent.player == CHANCE:
        return odds_text(node.parent.odds[node.index])
    return shortened(edge_name(node), metrics.edge_label - 7) if metrics.edge_label else ""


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
            groups.append(Group(2, y, tuple(texts)))
    if above := placed[0].node.parent:
        text = f"↑ {count(above.depth + 1, 'level')} above"
        hit = Hit(route(above), text, Box(0, -8, text_width(text), 16))
        groups.append(Group(3, 8, (Text(0, 0, text, SMALL, "muted"),), hit))
    return groups


def stub(place: Placed, key: str) -> Group:
    number = compact(place.stands_for)
    texts = (Text(0, y, t, SMALL, "muted", "middle") for y, t in ((-7, number), (7, "more")))
    hit = Hit(key, f"{place.stands_for} more siblings", Box(-STUB / 2, -15, STUB, 30))
    return Group(place.x, place.y, tuple(texts), hit)

"""The placed nodes of a graph as groups of shapes: the nodes, their edges and the margin."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from ..attributes import Attributes, Graph
from ..games.protocol import PLAYERS, player_name
from ..games.scores import count, odds_text
from .edges import Edge, collide, window
from .layout import STUB, Layout, Placed, lineage
from .metrics import Metrics
from .nodes import color_of, compact, glyph, halo
from .scene import SMALL, Box, Group, Hit, Text, shortened, text_width

Beside = Callable[[Placed], list[Group]]  # a kit's own marks at a node


def draw_tree(
    graph: Graph, layout: Layout, placed: list[Placed], beside: Beside = lambda _: []
) -> list[Group]:
    metrics = layout.metrics
    edges: list[Group] = []
    nodes: list[Group] = []
    halos, labels, on_edges = [], [], []
    bottom, rows = max(place.y for place in placed), players_by_row(placed)
    for place in placed:
        node = Attributes() if place.stands_for else place.node
        move = next(iter(graph.pred[place.key].values()), {})
        if node.get("halo"):
            halos.append(halo(place, metrics))
        if "alpha" in node:
            on_edges.append(window(place, layout))
        if place.parent:
            edge = Edge(place, layout, is_lowest=place.y == bottom and not place.node["children"])
            # In the Tab order, a cut comes after the answers above it.
            (nodes if node.get("cuttable") else edges).append(edge.drawn())
            if node.get("passing"):
                on_edges.append(edge.value())
            if not place.stands_for and (label := edge_label(move, metrics)):
                labels.append(edge.label(label))
        if place.stands_for:
            nodes.append(stub(place))
        else:
            is_mixed = len(rows[place.y]) > 1
            nodes += [glyph(place, move.get("move"), metrics, is_mixed), *beside(place)]
    labels = [label for label in labels if not any(collide(label, other) for other in on_edges)]
    turns = [
        Group(2, y, turn_at(metrics.gutter, *row.values()))
        for y, row in rows.items()
        if len(row) == 1
    ]
    return [*turns, *levels_above(graph, placed[0]), *halos, *edges, *nodes, *labels, *on_edges]


def edge_label(move: Mapping[str, Any], metrics: Metrics) -> str:
    """The name of a move, or else its probability."""
    if move.get("name") and metrics.edge_label:
        return shortened(move["name"], metrics.edge_label - 7)
    return odds_text(move["probability"]) if "probability" in move else ""


def players_by_row(placed: list[Placed]) -> dict[float, dict[str, Attributes]]:
    """For each row, a node of each player who moves there."""
    rows: dict[float, dict[str, Attributes]] = defaultdict(dict)
    for place in placed:
        if place.node["children"] or place.node.get("at_limit"):
            rows[place.y][place.node["player"]] = place.node
    return rows


def turn_at(room: float, node: Attributes) -> tuple[Text, ...]:
    """A node's player, and under that the name that its game has for the player."""
    player, color = node["player"], color_of(node)
    role = player.upper() if player in PLAYERS else shortened(player, room)
    side = player_name(getattr(node.get("position"), "to_move", player))
    if side == player:
        return (Text(1, 0, role, SMALL, color),)
    return Text(1, -7, role, SMALL, color), Text(1, 7, shortened(side, room), SMALL, color)


def levels_above(graph: Graph, top: Placed) -> list[Group]:
    *above, _ = lineage(graph, top.key)
    if not above:
        return []
    text = f"↑ {count(len(above), 'level')} above"
    hit = Hit(graph.nodes[above[-1]]["id"], text, Box(0, -8, text_width(text), 16))
    return [Group(3, 8, (Text(0, 0, text, SMALL, "muted"),), hit)]


def stub(place: Placed) -> Group:
    number = compact(place.stands_for)
    texts = (Text(0, y, t, SMALL, "muted", "middle") for y, t in ((-7, number), (7, "more")))
    area = Box(-STUB / 2, -15, STUB, 30)
    hit = Hit(place.node["id"], f"{place.stands_for} more siblings", area)
    return Group(place.x, place.y, tuple(texts), hit)

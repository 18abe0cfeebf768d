"""The placed nodes of a graph as groups of shapes: the nodes, their edges and the margin."""

from collections.abc import Callable, Mapping
from typing import Any

from ..attributes import Attributes, Graph
from ..games.protocol import CHANCE, player_name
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
    bottom = max(place.y for place in placed)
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
            nodes += [glyph(place, move.get("move"), metrics), *beside(place)]
    labels = [label for label in labels if not any(collide(label, other) for other in on_edges)]
    margin = [*gutter(placed), *levels_above(graph, placed[0])]
    return [*margin, *halos, *edges, *nodes, *labels, *on_edges]


def edge_label(move: Mapping[str, Any], metrics: Metrics) -> str:
    """The probability of a move, or else its name."""
    if "probability" in move:
        return odds_text(move["probability"])
    return shortened(move.get("name", ""), metrics.edge_label - 7) if metrics.edge_label else ""


def gutter(placed: list[Placed]) -> list[Group]:
    """Whose turn it is, on each row where that is one player's."""
    rows: dict[float, dict[str, Attributes]] = {}
    for place in placed:
        if place.node["children"] or place.node.get("at_limit"):
            rows.setdefault(place.y, {})[place.node["player"]] = place.node
    groups = []
    for y, players in rows.items():
        if len(players) == 1:
            ((player, node),) = players.items()
            has_side = "position" in node and player != CHANCE
            texts = [Text(1, -7 if has_side else 0, player.upper(), SMALL, color_of(node))]
            if has_side:
                side = shortened(player_name(node["position"].to_move), 32)
                texts.append(Text(1, 7, side, SMALL, color_of(node)))
            groups.append(Group(2, y, tuple(texts)))
    return groups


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

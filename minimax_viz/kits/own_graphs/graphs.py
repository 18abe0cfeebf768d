"""A snapshot as the graph that the picture takes, and the room that all the snapshots need."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

import networkx as nx

from ...core.attributes import PRUNED, Attributes, Contents, Graph
from ...core.games.protocol import CHANCE, PLAYERS
from ...core.games.tree import Size
from ...core.picture.edges import window_texts
from ...core.picture.layout import lineage
from ...core.picture.nodes import value_text
from .annotations import Data, as_leaf, edge_attributes
from .snapshots import Snapshot

COLORS = "max", "min", "good", "cut"  # of players with names of their own, in the order met


def edges_of(snapshot: Snapshot) -> Iterator[tuple[Any, Any, Data]]:
    below = defaultdict(list)
    for parent, child, data in snapshot.edges:
        below[parent].append((child, data, snapshot.nodes[child].shown))
    for parent, edges in below.items():
        for (child, _, _), edge in zip(edges, edge_attributes(edges), strict=True):
            yield parent, child, edge


def skeleton_of(snapshot: Snapshot) -> Graph:
    """The learner's tree with no annotations, in which each node says where it stands."""
    skeleton: Graph = nx.DiGraph(root=snapshot.root)
    skeleton.add_node(snapshot.root)
    skeleton.add_edges_from(edges_of(snapshot))
    numbers = count()

    def describe(key: Any, place: int, depth: int) -> Size:
        node, children = skeleton.nodes[key], list(skeleton.successors(key))
        node.update(id=f"n{next(numbers)}", place=place, depth=depth, children=len(children))
        size = Size.above([describe(child, n, depth + 1) for n, child in enumerate(children)])
        node["size"] = size
        return size

    describe(snapshot.root, 0, 0)
    return skeleton


def near(skeleton: Graph, end: Any, across: int) -> Iterator[Any]:
    """The nodes down to `end` with their children, until a subtree is narrow enough to be whole."""
    for key in lineage(skeleton, end):
        if skeleton.nodes[key]["size"].leaves <= across:
            yield from nx.dfs_preorder_nodes(skeleton, key)
            return
        yield from [key, *skeleton.successors(key)]


def picture_graph(
    snapshot: Snapshot, skeleton: Graph, keys: Iterable[Any], players: list[str]
) -> Graph:
    """Some nodes of a skeleton, the root first, as they are annotated in a snapshot."""
    graph: Graph = nx.DiGraph(root=snapshot.root)
    levels = defaultdict[int, set[str]](set)
    for key in dict.fromkeys(keys):
        facts, shown = skeleton.nodes[key], snapshot.nodes[key].shown
        graph.add_node(key, **facts, **(shown if facts["children"] else as_leaf(shown)))
        graph.nodes[key]["color"] = color_for(shown["player"], players)
        for parent, edge in skeleton.pred[key].items():
            graph.add_edge(parent, key, **edge)
            graph.nodes[key]["cut"] = is_cut(snapshot, key, parent, skeleton.successors(parent))
        if facts["children"]:
            levels[facts["depth"]].add(shown["player"])
    for node in graph.nodes.values():  # the margin names a level's player only if it has just one
        if len(levels[node["depth"]]) > 1 and node["player"] in players:
            node["note"] = node["player"]
    return graph


def is_cut(snapshot: Snapshot, key: Any, parent: Any, siblings: Iterable[Any]) -> bool:
    """Is a node skipped by a parent that has read another child?"""

    def is_pruned(key: Any) -> bool:
        return snapshot.nodes[key].shown["status"] == PRUNED

    return is_pruned(key) and not is_pruned(parent) and not all(map(is_pruned, siblings))


def color_for(player: str, players: list[str]) -> str:
    if player in players:
        return COLORS[players.index(player) % len(COLORS)]
    return player or CHANCE


def states_in(snapshots: list[Snapshot]) -> tuple[list[Attributes], list[Attributes]]:
    """Each way that an inner node appears at some step, and each way that a leaf does."""
    inner: dict[int, Attributes] = {}
    leaves: dict[int, Attributes] = {}
    for snapshot in snapshots:
        parents = {parent for parent, _, _ in snapshot.edges}
        for key, kept in snapshot.nodes.items():
            (inner if key in parents else leaves)[id(kept)] = kept.shown
    return list(inner.values()), list(map(as_leaf, leaves.values()))


def players_of(inner: list[Attributes]) -> list[str]:
    """Those with names of their own."""
    players = dict.fromkeys(node["player"] for node in inner)
    return [player for player in players if player and player not in PLAYERS]


def contents_of(
    snapshots: list[Snapshot], inner: list[Attributes], leaves: list[Attributes], largest: Graph
) -> Contents:
    shapes = {id(snapshot.edges): snapshot for snapshot in snapshots}.values()
    edges = [edge for snapshot in shapes for _, _, edge in edges_of(snapshot)]
    has_odds = any("probability" in edge for edge in edges)
    boards = [node for node in (*inner, *leaves) if "position" in node]
    noted = [f"{node['name']} {node['note']}" for node in largest.nodes.values() if "note" in node]
    return Contents(
        levels=max(snapshot.levels for snapshot in snapshots),
        values={"≥-9", *map(value_text, inner), *map(value_text, leaves if boards else ())},
        scores={str(leaf.get("score", "")) for leaf in leaves},
        inner_names={*(node["name"] for node in inner), *noted},
        leaf_names={leaf["name"] for leaf in leaves},
        edge_names={edge["name"] for edge in edges if edge.get("name")},
        players=players_of(inner),
        windows={window_texts(node["alpha"], node["beta"]) for node in inner if "alpha" in node},
        positions=[node["position"] for node in boards[:: len(boards) // 200 + 1]],
        siblings=max(len(largest[key]) for key in largest),
        has_chance=has_odds or any(node["player"] == CHANCE for node in inner),
        has_windows=any("alpha" in node for node in inner),
    )

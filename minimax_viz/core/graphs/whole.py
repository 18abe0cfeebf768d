"""A whole tree as a graph, and what each node says of itself as of a step of a search.

A graph costs about 1 kB a node, so one is built only when it is asked for.
"""

from collections.abc import Hashable, Iterable
from typing import Any

import networkx as nx

from ..attributes import DONE, OPEN, Attributes, Graph
from ..errors import MAX_NODES, Advice, TooLarge, check_size
from ..games.protocol import CHANCE
from ..games.tree import Tree, TreeNode
from ..progress import Progress, bulk
from ..search.nodes import Node

# Attributes that a graph of ours may bring back in, and that a new search or an edit outdates.
OUTDATED = {"status", "value", "bound", "estimated", "alpha", "beta"}


@bulk()
def graph_of(root: Node, step: int | None = None) -> Graph:
    """The whole tree as a graph, annotated as of a step if one is given."""
    refuse_if_too_large(root)
    is_tree, source = root.problem.is_tree, root.problem.source
    nodes: dict[Hashable, dict[Any, Any]] = {}
    edges: list[tuple[Hashable, Hashable, dict[Any, Any]]] = []
    theirs = source.graph if isinstance(source, Tree) else None
    copies: dict[Hashable, int] = {}

    def add(node: Node, key: Hashable) -> Hashable:
        if isinstance(node.game, TreeNode):
            key = node.game.key if node.game.key is not None else node.game.name or key
            while key in nodes:  # a name used twice, or a node with two parents
                copies[key] = copies.get(key, 1) + 1
                key = f"{key} ({copies[key]})"
        nodes[key] = own_attributes(theirs, node) | attributes(node)
        if not is_tree and not node.moves:
            nodes[key]["score"] = node.score
        if step is not None:
            nodes[key] |= annotations(node, step)
        if len(nodes) % 4096 == 0:
            progress.tick(len(nodes))
        for number, child in enumerate(in_move_order(node)):
            child_key = add(child, f"{key}{number}" if is_tree else child.path)
            edges.append((key, child_key, edge_attributes(theirs, node, child)))
        return key

    with Progress("Building the graph: {:,} nodes") as progress:
        top = add(root, "root" if is_tree else ())
    graph: Graph = nx.DiGraph()
    graph.add_nodes_from(nodes.items())
    graph.add_edges_from(edges)
    if theirs is not None:
        graph.graph.update(theirs.graph)
    if isinstance(source, Tree) and source.title:
        graph.graph["title"] = source.title
    graph.graph["root"] = top
    return graph


def refuse_if_too_large(root: Node) -> None:
    size = root.record.sizes.within(MAX_NODES, root.game, 0)
    if size is None or (size.nodes > MAX_NODES and not root.problem.is_tree):
        raise TooLarge(
            f"This game's tree has more than {MAX_NODES:,} nodes or goes too deep.",
            Advice("Set a depth limit, or a smaller one, such as {}.", "depth", 4),
        )
    check_size(size.nodes)


def in_move_order(node: Node) -> Iterable[Node]:
    """A node's children as the game lists them, whatever order they were searched in."""
    if node.problem.order is None or not node.moves:
        return node.children()
    children = {child.path[-1]: child for child in node.children()}
    return [children[move] for move in node.game.moves()]


def attributes(node: Node) -> Attributes:
    """What a node is, before any search."""
    game, data = node.game, Attributes(player=node.player)
    if node.position is not None:
        data["position"] = node.position
    if isinstance(game, TreeNode):
        data["name"], data["named"] = game.name, game.named
        if game.value is not None:
            data["estimate" if game.children else "score"] = game.value
    return data


def annotations(node: Node, step: int) -> Attributes:
    """What the search knows of a node at a step."""
    status, value = node.status(step), node.value(step)
    data = Attributes(status=status, value=None, bound=None)
    if value:
        data["value"], data["estimated"] = value.number, value.estimated
        data["bound"] = value.bound if status == DONE else None
    if status in (OPEN, DONE) and node.problem.prunes:
        data["alpha"], data["beta"] = node.window(step)
    return data


def move_to(node: Node) -> dict[str, Any]:
    """The attributes of the edge down to a node."""
    assert node.parent
    if node.parent.player == CHANCE:
        return {"move": node.path[-1], "probability": float(node.parent.odds[node.index])}
    return {"move": node.path[-1]}


def own_attributes(theirs: "Graph | None", node: Node) -> dict[Any, Any]:
    """What the user's own graph says of a node."""
    if theirs is None:
        return {}
    data = theirs.nodes.get(getattr(node.game, "key", None)) or {}
    dropped = {"score", "estimate"} | (OUTDATED if "status" in data and "bound" in data else set())
    return {name: value for name, value in data.items() if name not in dropped}


def edge_attributes(theirs: "Graph | None", node: Node, child: Node) -> dict[Any, Any]:
    data = {}
    if theirs is not None:
        ends = getattr(node.game, "key", None), getattr(child.game, "key", None)
        data = dict(theirs.get_edge_data(*ends, default={}))
        data.pop("probability", None)
    return data | move_to(child)

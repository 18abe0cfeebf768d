"""Building a score tree from a learner's own NetworkX graph."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import networkx as nx

from ...core.errors import InputError, brief, check_size, one_of
from ...core.games.building import Cycle
from ...core.games.protocol import CHANCE, MAX, MIN, PLAYERS, TURNS
from ...core.games.scores import as_score
from ...core.games.tree import Size, Tree, TreeNode, next_turn
from ...core.progress import Progress
from .branches import Branch
from .building import read_edges
from .nesting import items_of, leaf_score

ODDS = ("probability", "prob", "p", "weight")


def graph_of_links(links: Mapping[Any, object]) -> "nx.DiGraph[Any]":
    """The graph of a dict that lists each node's children by name."""
    graph: nx.DiGraph[Any] = nx.DiGraph()
    for name, item in links.items():
        children = [item] if isinstance(item, str) and item in links else items_of(item)
        graph.add_node(name)
        if children is None:
            graph.nodes[name]["score"] = item
        for index, child in enumerate(children or ()):
            if not (isinstance(child, str) and child in links):
                graph.add_node((name, index), score=child, name="")
                child = (name, index)
            if graph.has_edge(name, child):
                raise InputError(f"{name} lists the child {child} twice. Take one out.")
            graph.add_edge(name, str(child) if isinstance(child, str) else child)
    return graph


def find_root(graph: "nx.DiGraph[Any]") -> Hashable:
    """The one root, after checking that the graph can be searched."""
    if not graph.is_directed() or graph.is_multigraph():
        raise InputError("Give a networkx.DiGraph, with one edge from each parent to each child.")
    if not graph:
        raise InputError("The graph is empty. Add nodes, and give each leaf a score.")
    check_size(len(graph))
    roots: list[Hashable] = [key for key, parents in graph.in_degree if not parents]
    if len(roots) > 1:
        raise InputError(
            f"The graph has {len(roots)} roots, nodes with no parent: "
            f"{', '.join(map(brief, roots[:5]))}. Join them under one root."
        )
    try:
        for depth, _ in enumerate(nx.topological_generations(graph)):
            check_size(0, depth)
    except nx.NetworkXUnfeasible:
        loop = [brief(parent) for parent, _ in nx.find_cycle(graph)]
        raise InputError(
            f"The graph has a cycle: {' → '.join([*loop[:8], loop[0]])}. Remove one of its edges."
        ) from None
    return roots[0]


def read_graph(source: Any, cycle: Cycle, recast: bool, unknown: bool) -> Tree:
    """The tree of a graph or of links. With `recast`, the cycle overrides each MAX and MIN."""
    graph = source if hasattr(source, "is_directed") else graph_of_links(source)
    made: dict[tuple[Hashable, int], TreeNode] = {}
    filled: Counter[int] = Counter()

    def make(key: Hashable, turn: int, depth: int) -> TreeNode:
        if (key, turn) in made:
            return made[key, turn]
        progress.tick(len(made))
        data, edges = graph.nodes[key], graph.succ[key]
        player = data.get("player", cycle[turn])
        if player not in PLAYERS:
            player = one_of(f"The player of node {brief(key)}", player, *PLAYERS)
        player = cycle[turn] if recast and player != CHANCE else player
        name = str(data.get("name", key))
        node = made[key, turn] = TreeNode(player, filled[depth], name, key=key)
        node.named = data.get("named", bool(name))
        if hasattr(data.get("position"), "moves"):  # a game, and not a place to draw the node
            node.position = data["position"]
        filled[depth] += 1
        field = "estimate" if edges or "score" not in data else "score"
        if field in data:
            where = f"The {field} of node {brief(key)}"
            node.value = leaf_score(data[field], where, unknown and not edges)
        elif not edges:
            raise InputError(
                f"The leaf {brief(key)} has no score. Set graph.nodes[{brief(key)}]['score']."
            )
        if edges:
            turn = next_turn(cycle, turn, player)
            node.children = [make(child, turn, depth + 1) for child in edges]
            node.size = Size.above([child.size for child in node.children])
            read_edges(node, edges_of(node, list(edges.values())))
        return node

    with Progress("Reading the graph: {:,} nodes") as progress:
        root = make(find_root(graph), 0, 0)
    if not recast and any(player for _, player in graph.nodes(data="player")):
        cycle = cycle_of(root)
    title, is_shared = str(graph.graph.get("title", "")), root.size.nodes > len(made)
    return Tree(root, title, is_shared, cycle, graph if graph is source else None)


def cycle_of(root: TreeNode) -> Cycle:
    """The shortest cycle of players that the longest path follows."""
    node, players = root, [root.to_move]
    while node.size.height > 1:
        node = max(node.children, key=lambda child: child.size.height)
        players.append(node.to_move)
    if len(players) == 1 or any(node.odds for node in root.walk()):
        return (MIN, MAX) if players[0] == MIN else TURNS  # given odds are no pattern to repeat
    period = next(n for n in range(1, len(players) + 1) if players[n:] == players[:-n])
    return tuple(players[:period])


def edges_of(node: TreeNode, edges: Sequence[Mapping[str, Any]]) -> Branch:
    """The moves and the probabilities that a node's edges carry."""
    moves = [edge.get("move", index) for index, edge in enumerate(edges)]
    branch = Branch([], labels=[] if moves == list(range(len(edges))) else moves)
    field = next((name for name in ODDS if any(name in edge for edge in edges)), None)
    if field and node.to_move == CHANCE:
        odds = [as_score(edge.get(field), f"A {field} at {brief(node.key)}") for edge in edges]
        total = sum(odds) if field == "weight" else 1
        branch.keys = [p / (total or 1) for p in odds]
    elif field and field != "weight":
        raise InputError(
            f"Node {brief(node.key)} has probabilities, so set its player to 'chance'."
        )
    return branch

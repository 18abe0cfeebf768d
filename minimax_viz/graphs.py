"""Whole trees as NetworkX graphs. At about 1 kB a node, they are built only when asked for."""

import os
from collections.abc import Hashable, Sequence
from typing import Any

import networkx as nx

from .errors import MAX_NODES, Advice, InputError, TooLarge, check_size
from .games.protocol import CHANCE
from .games.tree import Tree, TreeNode
from .progress import Progress, bulk
from .reading.sources import Source, file_text, make_tree
from .searching.engine import Search
from .searching.nodes import DONE, OPEN, Node, Record
from .searching.problem import Evaluate, make_problem


def score_tree(
    scores: Source,
    *,
    branching: int | None = None,
    first: str = "max",
    levels: Sequence[str] | None = None,
) -> "nx.DiGraph[Any]":
    """The tree of a flat list of leaf scores, nested lists, a dict of named nodes, or text.

    branching: the children of each node, for a flat list. By default 2, or else 3.
    first: who moves at the root, "max" or "min".
    levels: a repeating cycle of players, such as ("max", "chance", "min", "chance").
    """
    return unsearched_graph(make_tree(scores, branching, first, levels))


def read_tree(path: str | os.PathLike[str], **shape: Any) -> "nx.DiGraph[Any]":
    """The tree in a UTF-8 text or CSV file. Takes the options of `score_tree`."""
    text = file_text(path)
    try:
        return score_tree(text, **shape)
    except InputError as error:
        raise type(error)(f"{os.path.basename(path)}:", *error.args) from None


def game_tree(
    game: Source, *, depth: int | None = None, evaluate: Evaluate | None = None
) -> "nx.DiGraph[Any]":
    """The explicit tree of a game. Nodes are paths; at a depth limit the score is an estimate."""
    return unsearched_graph(game, depth=depth, evaluate=evaluate)


def unsearched_graph(source: Source, **options: Any) -> "nx.DiGraph[Any]":
    problem = make_problem(source, **options)
    return explicit_graph(Node(Record(Search(problem)), problem.root, None), None)


@bulk()
def explicit_graph(root: Node, step: int | None) -> "nx.DiGraph[Any]":
    """The whole tree under a node, annotated as of a step if there is one."""
    problem = root.record.problem
    size = root.record.sizes.within(MAX_NODES, root.game, problem.depth)
    if not problem.is_tree and (size is None or size.nodes > MAX_NODES):
        raise TooLarge(
            f"This game's tree has more than {MAX_NODES:,} nodes or goes too deep.",
            Advice("Set a depth limit, or a smaller one, such as {}.", "depth", 4),
        )
    check_size(size.nodes if size else 0)
    graph: nx.DiGraph[Any] = nx.DiGraph()
    if isinstance(problem.source, Tree) and problem.source.title:
        graph.graph["title"] = problem.source.title
    progress = Progress("Building the graph: {:,} nodes")
    copies: dict[Hashable, int] = {}

    def add(node: Node, key: Hashable) -> Hashable:
        if problem.is_tree:
            key = tree_key(node.game, key)
            while key in graph:  # a name used twice, or a node with two parents
                copies[key] = copies.get(key, 1) + 1
                key = f"{key} ({copies[key]})"
        graph.add_node(key, **attributes(node), **annotations(node, step))
        if len(graph) % 4096 == 0:
            progress.tick(len(graph))
        moves = node.moves
        if not moves:
            return key
        places: Sequence[int] = range(len(moves))
        if problem.order is not None:  # successors are in move order, not in the order searched
            searched = {move: place for place, move in enumerate(moves)}
            places = [searched[move] for move in node.game.moves()]
        for number, place in enumerate(places):
            child = node.child(place)
            child_key = add(child, f"{key}{number}" if problem.is_tree else child.path)
            graph.add_edge(key, child_key, move=moves[place])
            if node.player == CHANCE:
                graph.edges[key, child_key]["probability"] = node.odds[place]
        return key

    try:
        graph.graph["root"] = add(root, "root" if problem.is_tree else ())
    finally:
        progress.end()
    return graph


def tree_key(node: Any, otherwise: Hashable) -> Hashable:
    return node.key if node.key is not None else node.name or otherwise


def attributes(node: Node) -> dict[str, object]:
    game, problem = node.game, node.record.problem
    data: dict[str, object] = {"player": node.player}
    if node.position is not None:
        data["position"] = node.position
    if isinstance(game, TreeNode):
        data["name"], data["named"] = game.name, game.named
        if game.value is not None:
            data["estimate" if game.children else "score"] = game.value
    elif not node.moves:
        if node.depth_left == 0 and list(game.moves()):
            data["score"] = problem.evaluate(game)
        else:
            data["score"] = game.score(problem.me)
    return data


def annotations(node: Node, step: int | None) -> dict[str, object]:
    if step is None:
        return {}
    status, call = node.status(step), node.call
    data: dict[str, object] = {"status": status, "value": node.value(step), "bound": None}
    if call and status == DONE:
        data["bound"], data["estimated"] = call.bound, call.estimated
    if status in (OPEN, DONE) and node.record.problem.prunes:
        data["alpha"], data["beta"] = node.window(step)
    return data

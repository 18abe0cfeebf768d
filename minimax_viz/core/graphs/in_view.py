"""The part of a tree that is in view, as a graph. The rest is never made, however large it is."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import islice
from typing import Any

import networkx as nx

from ..attributes import Attributes, Contents, Graph
from ..errors import MAX_LEVELS
from ..games.protocol import CHANCE, BuiltIn, about
from ..games.scores import odds_text, show
from ..games.tree import LEAF, Tree
from ..search.nodes import Node, route
from ..search.options import RIGHT_TO_LEFT
from ..words.names import edge_name, side_of
from ..words.positions import move_text, text_of
from .whole import attributes, move_to

Reach = tuple[int, int]  # how many nodes a row can hold, and how many rows there are
NARROWEST = 21  # pixels that any node takes
AS_ZEROS = str.maketrans("123456789", "000000000")  # all digits are as wide, so few shapes differ


class TreeInView:
    """Makes the graphs of one tree. Their nodes are paths."""

    def __init__(self, root: Node) -> None:
        self.root = root
        # One step has nearly the same nodes in view as the last.
        self.child_at, self.facts = lru_cache(2048)(Node.child_at), lru_cache(2048)(facts)

    def outline(self, width: float, also: Iterable[str] = ()) -> Graph:
        """The top of the tree and its `contents`, to plan a picture by. `also` are more values."""
        graph = self.graph((int(width / NARROWEST), MAX_LEVELS + 1), lambda _: {}, self.root)
        graph.graph["contents"] = contents_of(self.root, also)
        return graph

    def graph(self, reach: Reach, annotate: Callable[[Node], Attributes], *shown: Node) -> Graph:
        """The way to each node that is to be shown, with as much beside it as is within reach."""
        graph: Graph = nx.DiGraph(root=(), backwards=self.root.problem.order == RIGHT_TO_LEFT)
        _, rows = reach
        levels = {node.depth + n for node in shown for n in range(-rows - 1, rows)}
        nodes = {node.path: node for end in shown for node in self.around(end, reach, levels)}
        for path, node in nodes.items():
            data, edge = self.facts(node)
            graph.add_node(path, **(data | annotate(node)))
            if path:
                graph.add_edge(path[:-1], path, **edge)
        return graph

    def around(self, end: Node, reach: Reach, levels: set[int]) -> list[Node]:
        """The nodes down to `end` with their nearest children, until a subtree can be had whole."""
        node, (across, rows) = self.root, reach
        nodes = [node]
        for onward in [*end.lineage[1:], None]:
            if not node.moves:
                break
            if node.size and node.size.leaves <= across and node.size.height < rows:
                return nodes + self.below(node)
            wanted = (onward or node.child(0)).place
            beside = across if node.depth in levels else 0
            near = range(max(wanted - beside, 0), min(wanted + beside + 1, len(node.moves)))
            nodes += [self.child_at(node, place) for place in near]
            node = self.child_at(node, wanted)
        return nodes

    def below(self, top: Node) -> list[Node]:
        nodes = [top]
        for node in nodes:
            nodes += [self.child_at(node, place) for place in range(len(node.moves))]
        return nodes[1:]


def facts(node: Node) -> tuple[Attributes, dict[str, Any]]:
    """What no step changes: of a node, and of the edge to it."""
    data = attributes(node) | Attributes(
        id=route(node),
        place=node.place,
        children=len(node.moves),
        size=node.size if node.moves else LEAF,
        at_limit=node.is_guess,
    )
    return data, move_to(node) | {"name": move_name(node)} if node.parent else {}


def move_name(node: Node) -> str:
    """What stands on the edge to a node. A game of ours shows the move in its position."""
    parent = node.parent
    above = parent.position if parent else None
    if parent is None or above is None or isinstance(above, BuiltIn) or not text_of(above):
        return "" if parent and parent.player == CHANCE else edge_name(node)
    move = move_text(above, node.path[-1])
    return f"{move} ({odds_text(parent.odds[node.index])})" if parent.player == CHANCE else move


def contents_of(root: Node, also: Iterable[str]) -> Contents:
    problem, source = root.problem, root.problem.source
    kinds = source.kinds if isinstance(source, Tree) else set()
    has_chance = root.record.has_chance or (isinstance(source, Tree) and source.has_chance)
    numbers = root.record.scores | {score for _, score, _ in kinds if score is not None}
    scores = set(" ".join(map(show, numbers)).translate(AS_ZEROS).split())
    values = {*scores, "-10" if root.in_game else "-9", *also}
    if has_chance:
        values.add(widest_average([*numbers, *problem.bounds], min(numbers, default=0) < 0))
    if problem.prunes or problem.limit != math.inf or not has_chance:
        values = {f"≥{value}" for value in values}  # or ≈, or ≳, or with … behind it
    sample = sample_of(root) if root.in_game else []
    names = set(map(move_name, sample))
    if isinstance(source, Tree) and not root.in_game:
        names = edge_names(source)
    return Contents(
        levels=root.size.height + 1 if root.size else int(min(root.depth_left, MAX_LEVELS)) + 1,
        values=values,
        scores=scores,
        inner_names={name for player, _, name in kinds if player},
        leaf_names={name for player, _, name in kinds if not player},
        edge_names=names - {""},
        players={side_of(node) for node in sample if node.moves},
        positions=[node.position for node in sample if node.position is not None],
        siblings=max((len(node.moves) for node in sample), default=0),
        has_chance=has_chance,
        has_windows=problem.prunes,
    )


def widest_average(scores: list[float], is_signed: bool) -> str:
    """A fraction as wide as an average of these scores can be: "-90/00" if they go up to 9."""
    most = max(abs(score) for score in (*scores, 1) if not math.isinf(score))
    numerator = show(most // 1) + "0"
    return f"{'-' if is_signed else ''}{numerator}/00"


def edge_names(tree: Tree) -> set[str]:
    """The names of moves, going by the first of a large tree's nodes."""
    nodes = [node for node in islice(tree.root.walk(), 500) if node.labels]
    return {move_text(node, move) for node in nodes for move in islice(node.moves(), 30)}


def sample_of(root: Node) -> list[Node]:
    """Nodes that show how large a game's positions get, and how many moves they have."""
    nodes = [root]
    if about(root.position).grid:  # a board's size never changes, and it has most moves at first
        return nodes
    for node in nodes:
        nodes += islice(node.children(), 40 - len(nodes))
    return nodes + nodes[-1].best_line()

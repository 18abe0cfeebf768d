"""Keeping each step of a learner's search, which may go on to change the graph that it gave."""

import copy
import time
from collections.abc import Hashable, Iterable, Iterator
from typing import Any, NamedTuple

import networkx as nx

from ...core.attributes import Attributes, Graph
from ...core.errors import MAX_LEVELS, MAX_SECONDS, InputError, TooLarge, brief, check_size
from ...core.picture.layout import lineage
from ...core.progress import tracked
from .annotations import Data, node_attributes

MOST_STEPS = 10_000
MOST_NODES = 2_000_000  # in all the steps


class Kept(NamedTuple):
    data: Data  # a copy of a node's attributes
    shown: Attributes


class Snapshot(NamedTuple):
    """A graph as it was. What has not changed is the same object as in the snapshot before."""

    about: Data
    nodes: dict[Any, Kept]
    edges: list[tuple[Any, Any, Data]]
    root: Any = None
    levels: int = 0
    path: tuple[Any, ...] = ()  # from the root to the current node

    def graph(self) -> Graph:
        graph: Graph = nx.DiGraph()
        graph.graph.update(self.about)
        graph.add_nodes_from((key, kept.data) for key, kept in self.nodes.items())
        graph.add_edges_from(self.edges)
        return graph


def snapshots_of(graphs: Any) -> Iterator[Snapshot]:
    """One for a graph, and else one for each graph of a list or a generator."""
    if isinstance(graphs, nx.Graph):
        graphs = [graphs]
    if callable(graphs):
        raise InputError("draw() was given a function. Call it, as in draw(steps(tree)).")
    if not isinstance(graphs, Iterable):
        raise InputError(f"draw() takes a networkx.DiGraph, or several, not {brief(graphs)}.")
    last, nodes, started = Snapshot({}, {}, []), 0, time.monotonic()
    for step, graph in enumerate(tracked(graphs, "Taking the steps: {:,}")):
        if not isinstance(graph, nx.Graph):
            raise InputError(
                f"Step {step:,} is {brief(graph)}, not a graph. Yield the graph itself; "
                "score_tree() makes one of a list of scores."
            )
        nodes += len(graph)
        limits = {
            f"{MOST_STEPS:,} steps": step >= MOST_STEPS,
            f"{MOST_NODES:,} nodes in all its steps": nodes > MOST_NODES,
            f"{MAX_SECONDS} seconds": time.monotonic() - started > MAX_SECONDS,
        }
        if limit := next((name for name, is_met in limits.items() if is_met), None):
            raise TooLarge(
                f"Stopped after {step:,} steps: draw() takes up to {limit}. "
                "Has the generator no end? To take its start, use itertools.islice(steps, 100)."
            )
        last = snapshot_of(graph, last)
        yield last
    if not nodes:
        raise InputError("There is no graph to draw. A generator gives its steps only once.")


def snapshot_of(graph: Any, last: Snapshot) -> Snapshot:
    nodes = {key: kept(key, data, last.nodes.get(key)) for key, data in graph.nodes.items()}
    edges = list(graph.edges(data=True))
    if last.nodes and is_same(edges, last.edges) and nodes.keys() == last.nodes.keys():
        edges, root, levels = last.edges, last.root, last.levels
    else:
        root, levels = shape_of(graph)
        edges = [(parent, child, copied(data)) for parent, child, data in edges]
    current = graph.graph.get("current")
    if current is not None and current not in graph:
        raise InputError(f'graph.graph["current"] is {brief(current)}, which is not a node.')
    path = () if current is None else tuple(lineage(graph, current))
    return Snapshot(copied(graph.graph), nodes, edges, root, levels, path)


def kept(key: Any, data: Data, before: Kept | None) -> Kept:
    """A node as it is now. If it has not changed, the last copy serves again."""
    if before and is_same(data, before.data):
        return before
    return Kept(copied(data), node_attributes(key, data))


def copied(data: Data) -> Data:
    return {name: it if isinstance(it, Hashable) else copy.copy(it) for name, it in data.items()}


def is_same(one: object, other: object) -> bool:
    try:
        return one == other
    except ValueError:  # NumPy's arrays have no plain answer
        return False


def shape_of(graph: Any) -> tuple[Any, int]:
    """The root and the number of levels. A graph that is no tree is refused."""
    if not graph.is_directed() or graph.is_multigraph():
        raise InputError("Give a networkx.DiGraph, with one edge from each parent to each child.")
    if not graph:
        raise InputError("The graph is empty. Add a node, or an edge from a parent to its child.")
    check_size(len(graph))
    roots = []
    for key, parents in graph.pred.items():
        if len(parents) > 1:
            raise InputError(
                f"This graph is no tree: {brief(key)} has the parents {brief(list(parents))}. Give "
                "each a child of its own, as by naming a node after the moves that lead to it."
            )
        roots += [] if parents else [key]
    if len(roots) > 1:
        raise InputError(f"This graph is no tree: {brief(roots)} have no parent. Join them.")
    level, levels, reached = roots, 0, 0
    while level and levels <= MAX_LEVELS + 1:
        levels, reached = levels + 1, reached + len(level)
        level = [child for key in level for child in graph.successors(key)]
    check_size(0, levels - 1)
    if reached < len(graph):
        loop = [parent for parent, _ in nx.find_cycle(graph)]
        raise InputError(f"This graph is no tree: {brief(loop)} make a cycle. Remove an edge.")
    return roots[0], levels

"""A score tree, as a game: each node is a position."""

import itertools
import string
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, reduce
from typing import Any, NamedTuple

from ..errors import Advice, InputError
from .protocol import CHANCE, MAX, TURNS, Game, Move, Path


class Size(NamedTuple):
    nodes: int
    leaves: int
    height: int

    @staticmethod
    def above(children: Sequence["Size"]) -> "Size":
        """The size of a node with these children."""
        if not children:
            return LEAF
        nodes, leaves, heights = zip(*children, strict=True)
        return shared_size(1 + sum(nodes), sum(leaves), 1 + max(heights))


shared_size = lru_cache(maxsize=1024)(Size)  # most nodes are of a few small sizes
LEAF = Size(1, 1, 0)


@lru_cache(maxsize=64)
def places(count: int) -> tuple[int, ...]:
    """0, 1, 2…: one tuple, which the records of all nodes of that width share."""
    return tuple(range(count))


@dataclass(slots=True, eq=False, repr=False)
class TreeNode:
    """A node of a score tree. `evaluate=` and `order=` can read `.name` and `.scores`."""

    to_move: str
    index: int = 0  # its place in its level, from 0
    name: str = ""
    named: bool = False  # by the user, rather than lettered by us
    value: float | None = None  # a leaf's score, or an inner node's estimate
    children: Sequence["TreeNode"] = ()
    odds: Sequence[float] | None = None
    labels: dict[Move, int] | None = None  # each move's child, where moves are not 0, 1, 2…
    key: Hashable = None  # its name in the user's graph
    position: Game | None = None  # the game that it stands for, in a graph from game_tree
    size: Size = LEAF

    def moves(self) -> Collection[Move]:
        if not self.children:
            return ()
        moves = self.labels.keys() if self.labels else places(len(self.children))
        return dict(zip(moves, self.odds, strict=True)) if self.odds else moves

    def play(self, move: Move) -> "TreeNode":
        return self.children[self.labels[move] if self.labels else move]

    def descend(self, path: Path) -> "TreeNode":
        return reduce(TreeNode.play, path, self)

    def with_score(self, path: Path, score: float) -> "TreeNode":
        """A copy in which the leaf at the end of the path has another score."""
        if not path:
            return replace(self, value=score)
        old = self.play(path[0])
        new = old.with_score(path[1:], score)
        return replace(self, children=[new if child is old else child for child in self.children])

    def score(self, player: str = MAX) -> float:
        if self.value is None:
            raise InputError(
                f"The depth limit stops at {self.name}, which has no score.",
                Advice("Guess one, as in {}lambda node: max(node.scores).", "evaluate"),
            )
        return self.value

    estimate = score

    def walk(self) -> Iterator["TreeNode"]:
        """This node and all below it, each once, depth first."""
        todo, seen = [self], set()
        while todo:
            node = todo.pop()
            if node not in seen:
                seen.add(node)
                yield node
                todo.extend(reversed(node.children))

    @property
    def scores(self) -> list[float]:
        """The scores of the leaves below, from left to right."""
        return [node.score() for node in self.walk() if not node.children]

    def __repr__(self) -> str:
        return f"<node {self.name or self.value}>"


@dataclass(frozen=True)
class Tree:
    root: TreeNode
    title: str = ""
    shared: bool = False  # does some node have two parents?
    levels: tuple[str, ...] = TURNS  # the cycle of players that it was read with
    graph: Any = None  # the user's own graph, if it came from one
    unknown: Path | None = None  # the way to the leaf that was written as x

    def nodes(self) -> list[TreeNode]:
        """Each node, once."""
        if self.shared:
            return list(self.root.walk())
        nodes = [self.root]
        for node in nodes:
            nodes += node.children
        return nodes

    @cached_property
    def kinds(self) -> set[tuple[str, float | None, str]]:
        """Each distinct (player, score, name of a user's) in the tree. A leaf has no player."""
        return {
            (node.to_move if node.children else "", node.value, node.name if node.named else "")
            for node in self.nodes()
        }

    @cached_property
    def has_chance(self) -> bool:
        return any(player == CHANCE for player, _, _ in self.kinds)


def next_turn(cycle: Sequence[str], turn: int, player: str) -> int:
    """Where the children stand in the cycle, when `player` moved at place `turn`."""
    if player != cycle[turn]:
        if player not in cycle:
            return turn  # a chance node put in between uses up nobody's turn
        turn = cycle.index(player)
    return (turn + 1) % len(cycle)


def letters() -> Iterator[str]:
    """A, B … Z, AA, AB …"""
    words = (itertools.product(string.ascii_uppercase, repeat=n) for n in itertools.count(1))
    return map("".join, itertools.chain.from_iterable(words))

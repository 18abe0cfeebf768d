"""Changing a score tree. Each change gives a new tree."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from ...core.errors import InputError, check_size
from ...core.games.protocol import CHANCE, MAX, MIN, Path, uneven
from ...core.games.scores import as_fraction
from ...core.games.tree import Size, Tree, TreeNode, letters
from ...core.progress import bulk

OTHER = {MAX: MIN, MIN: MAX}


@bulk()
def rebuilt(tree: Tree, change: Callable[[TreeNode], TreeNode]) -> Tree:
    """A new tree, with each node replaced by `change(node)`. A shared node stays shared."""
    made: dict[TreeNode, TreeNode] = {}

    def copy(node: TreeNode) -> TreeNode:
        if node not in made:
            new = made[node] = replace(change(node))
            new.children = [copy(child) for child in new.children]
            new.size = Size.above([child.size for child in new.children])
        return made[node]

    root = copy(tree.root)
    check_size(len(made), root.size.height)
    level = [root]
    while level:
        for index, node in enumerate(level):
            node.index = index
        level = list(dict.fromkeys(child for node in level for child in node.children))
    return replace(tree, root=root)


def changed_at(tree: Tree, path: Path, change: Callable[[TreeNode], TreeNode]) -> Tree:
    target = tree.root.descend(path)
    return rebuilt(tree, lambda node: change(node) if node is target else node)


def with_score(tree: Tree, path: Path, score: float) -> Tree:
    if tree.shared:  # the leaf may have other parents too
        return changed_at(tree, path, lambda leaf: replace(leaf, value=score))
    return replace(tree, root=tree.root.with_score(path, score))


def in_proportion(weights: Sequence[float]) -> list[float] | None:
    """Probabilities that add up to 1."""
    total = sum(map(as_fraction, weights))
    return uneven([float(as_fraction(p) / total) for p in weights]) if total else None


def with_child(tree: Tree, path: Path, score: float) -> Tree:
    """Add a leaf under a node. A leaf hands its score down to its new child."""
    taken = {node.name for node in tree.root.walk()}

    def add(node: TreeNode) -> TreeNode:
        player = node.children[0].to_move if node.children else OTHER.get(node.to_move, MAX)
        leaf = TreeNode(player, value=score if node.children else node.value)
        name = node.name or next(name for name in letters() if name not in taken)
        children, labels = [*node.children, leaf], None
        if node.labels:
            move = next(name for name in letters() if name not in node.labels)
            labels = {**node.labels, move: len(node.children)}
        odds = None
        if node.odds:  # it gets an even share, and the others keep their proportions
            odds = in_proportion([*node.odds, 1 / len(node.odds)])
        return replace(node, name=name, value=None, children=children, odds=odds, labels=labels)

    return changed_at(tree, path, add)


def without(tree: Tree, path: Path) -> Tree:
    """Remove a node and all below it. A parent left with no children becomes a leaf."""
    if not path:
        raise InputError("The root cannot be removed. Select another node.")

    def remove(node: TreeNode) -> TreeNode:
        index = list(node.moves()).index(path[-1])
        children = [child for n, child in enumerate(node.children) if n != index]
        if not children:
            name = node.name if node.named else ""
            return TreeNode(node.to_move, 0, name, node.named, node.scores[0], key=node.key)
        odds = in_proportion([p for n, p in enumerate(node.odds or ()) if n != index])
        labels = {move: n for n, move in enumerate(m for m in node.labels or () if m != path[-1])}
        return replace(node, children=children, odds=odds, labels=labels or None)

    return changed_at(tree, path[:-1], remove)


def with_players_swapped(tree: Tree) -> Tree:
    swapped = rebuilt(tree, lambda node: replace(node, to_move=OTHER.get(node.to_move, CHANCE)))
    return replace(swapped, levels=tuple(OTHER.get(player, CHANCE) for player in tree.levels))


def with_random_scores(
    tree: Tree, rng: random.Random, bounds: tuple[float, float] = (-9, 9)
) -> Tree:
    """The same tree with other scores: whole numbers, if the bounds leave room for a few."""
    low, high = bounds

    def score() -> float:
        if high - low < 3:
            return min(max(round(rng.uniform(low, high), 1), low), high)
        return rng.randint(math.ceil(low), math.floor(high))

    return rebuilt(tree, lambda node: node if node.children else replace(node, value=score()))

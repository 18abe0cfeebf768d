"""Writing a score tree as text, and changing it."""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

from .limits import InputError, check_size
from .memory import bulk
from .nesting import letters, next_turn
from .protocol import CHANCE, MAX, MIN, Path
from .scores import exactly, odds_text
from .sources import MIN_FIRST
from .tree import Node, Size, Tree

TURNS = (MAX, MIN)
OTHER = {MAX: MIN, MIN: MAX}


def cycle_of(tree: Tree) -> tuple[str, ...]:
    """The shortest cycle of players that the tree's longest path follows."""
    node, players = tree.root, [tree.root.to_move]
    while (node := max(node.children, key=lambda c: c.size.height, default=node)).children:
        players.append(node.to_move)
    if len(players) == 1 or (tree.has_chance and any(node.odds for node in tree.root.walk())):
        return (MIN, MAX) if players[0] == MIN else TURNS  # given odds are no pattern to repeat
    periods = range(1, len(players) + 1)
    return tuple(players[: next(n for n in periods if players[n:] == players[:-n])])


def write_tree(tree: Tree, cycle: Sequence[str] = TURNS) -> str:
    """One line that reads back, under the cycle, as the same scores, names, players and odds."""
    check_size(tree.root.size.nodes)
    root = tree.root
    text = write_node(root, cycle, 0)
    if root.named:
        return f"{{{quote(root.name)}: {text}}}"
    if text.startswith("[") and (
        (root.size.height == 1 and len(root.children) not in (2, 3)) or len(root.children) == 1
    ):  # a bare list could be read as an even tree, or as the root's name
        return root.to_move + text
    if is_even(root) and not re.search(r":|\w\[", text):  # no names, odds or players spelled out
        return " ".join(re.findall(r"[^\[\], ]+", text))
    return text


def quote(name: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", re.sub(r"[^\S ]|[\x00-\x1f]", " ", name)) + '"'


def write_node(node: Node, cycle: Sequence[str], turn: int) -> str:
    if not node.children:
        return exactly(node.score())
    is_implied = node.to_move == cycle[turn] and not (node.named and MIN_FIRST.search(node.name))
    player = "" if is_implied else node.to_move
    turn = next_turn(cycle, turn, node.to_move)
    parts = []
    for index, child in enumerate(node.children):
        text = write_node(child, cycle, turn)
        if node.odds:
            text = f"{odds_text(node.odds[index], exactly)}: {text}"
        elif child.named:
            text = f"{quote(child.name)}: {text}"
        parts.append(text)
    return f"{player}[{', '.join(parts)}]"


def is_even(root: Node) -> bool:
    """Is it a full binary or ternary tree, which a flat list describes?"""
    width = len(root.children)
    return (
        width in (2, 3)
        and root.size.leaves == width**root.size.height
        and all(len(node.children) in (0, width) for node in root.walk())
    )


@bulk()
def rebuilt(tree: Tree, change: Callable[[Node], Node]) -> Tree:
    """A new tree, with each node replaced by `change(node)`. A shared node stays shared."""
    made: dict[Node, Node] = {}

    def copy(node: Node) -> Node:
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


def changed_at(tree: Tree, path: Path, change: Callable[[Node], Node]) -> Tree:
    target = reduce(Node.play, path, tree.root)
    return rebuilt(tree, lambda node: change(node) if node is target else node)


def with_score(tree: Tree, path: Path, score: float) -> Tree:
    return changed_at(tree, path, lambda leaf: replace(leaf, value=score))


def with_child(tree: Tree, path: Path) -> Tree:
    """Add a leaf under a node. A leaf hands its score down to its new child."""
    taken = {node.name for node in tree.root.walk()}

    def add(node: Node) -> Node:
        player = node.children[0].to_move if node.children else OTHER.get(node.to_move, MAX)
        leaf = Node(player, value=0 if node.children else node.value)
        name = node.name or next(name for name in letters() if name not in taken)
        children = [*node.children, leaf]
        return replace(node, name=name, value=None, children=children, odds=None, labels=None)

    return changed_at(tree, path, add)


def without(tree: Tree, path: Path) -> Tree:
    """Remove a node and all below it. A parent left with no children becomes a leaf."""
    if not path:
        raise InputError("The root cannot be removed. Select another node.")

    def remove(node: Node) -> Node:
        index = list(node.moves()).index(path[-1])
        children = [child for n, child in enumerate(node.children) if n != index]
        if not children:
            name = node.name if node.named else ""
            return Node(node.to_move, 0, name, node.named, node.scores[0], key=node.key)
        odds = [p for n, p in enumerate(node.odds or ()) if n != index]
        odds = [p / sum(odds) for p in odds] if sum(odds) else []
        return replace(node, children=children, odds=odds or None, labels=None)

    return changed_at(tree, path[:-1], remove)


def with_players_swapped(tree: Tree) -> Tree:
    return rebuilt(tree, lambda node: replace(node, to_move=OTHER.get(node.to_move, CHANCE)))


def with_random_scores(tree: Tree, rng: random.Random) -> Tree:
    return rebuilt(
        tree, lambda node: node if node.children else replace(node, value=rng.randint(-9, 9))
    )

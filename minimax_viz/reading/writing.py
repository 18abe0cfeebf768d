"""Writing a score tree as text that reads back the same."""

import re
from collections.abc import Sequence

from ..errors import check_size
from ..games.protocol import MAX, MIN
from ..games.scores import exactly, odds_text
from ..games.tree import Tree, TreeNode, next_turn
from .sources import MIN_FIRST

TURNS = (MAX, MIN)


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


def write_node(node: TreeNode, cycle: Sequence[str], turn: int) -> str:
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


def is_even(root: TreeNode) -> bool:
    """Is it a full binary or ternary tree, which a flat list describes?"""
    width = len(root.children)
    return (
        width in (2, 3)
        and root.size.leaves == width**root.size.height
        and all(len(node.children) in (0, width) for node in root.walk())
    )

"""Writing a score tree as text that reads back the same."""

import re
from collections.abc import Sequence

from ..errors import check_size
from ..games.protocol import MAX, MIN
from ..games.scores import exactly, odds_text
from ..games.tree import Tree, TreeNode, next_turn
from .sources import MIN_FIRST, PLAYER_FIRST

TURNS = (MAX, MIN)


def write_tree(tree: Tree, levels: Sequence[str] | None = None) -> str:
    """One line that reads back as the same tree, with `levels` as the usual levels."""
    root = tree.root
    check_size(root.size.nodes)
    text = write_node(root, levels or TURNS, 0)
    is_bare = text.startswith("[")
    if root.children and (not is_bare or (root.named and PLAYER_FIRST.search(root.name))):
        return copy_of(tree) if levels else with_name(root, text)
    if root.named:
        return with_name(root, text)
    if is_bare and (
        (root.size.height == 1 and len(root.children) not in (2, 3)) or len(root.children) == 1
    ):  # a bare list could be read as an even tree, or as the root's name
        return copy_of(tree)
    if is_even(root) and not re.search(r":|\w\[", text):  # no names, odds or players spelled out
        return " ".join(re.findall(r"[^\[\], ]+", text))
    return text


def copy_of(tree: Tree) -> str:
    """One line that says who moves at the root, and so reads back the same anywhere."""
    check_size(tree.root.size.nodes)
    text = write_node(tree.root, TURNS, 0)
    return with_name(tree.root, tree.root.to_move + text if text.startswith("[") else text)


def with_name(root: TreeNode, text: str) -> str:
    return f"{{{quote(root.name)}: {text}}}" if root.named else text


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

"""Writing a score tree as text that reads back the same."""

import re
from collections.abc import Sequence

from ...core.errors import check_size
from ...core.games.protocol import MIN, TURNS
from ...core.games.scores import exactly, odds_text
from ...core.games.tree import Tree, TreeNode, next_turn

# Names that a reader takes for more than a name.
SCORES = r"(?:(?:leaf|terminal)[ _]?)?(?:scores?|leaves|values?|utility|utilities|payoffs?)"
STARTS = re.compile(
    r"(?i)^(max|min)$|(?<!not )\b(max|min)(?:imi[sz]\w+)?(?: player)? "
    r"(?:(?:moves |goes |plays )?first|to move|starts|(?:at the )?root)\b"
)


def player_in(words: object) -> str | None:
    """Who moves first, if the name of a root says so."""
    match = STARTS.search(str(words))
    return (match[1] or match[2]).lower() if match else None


def looks_flat(root: TreeNode) -> bool:
    """Could it be a flat list with a label, as {"scores": [3, 5, 2, 9]} could?"""
    if root.size.height > 1 or root.size.leaves < 4 or any(leaf.named for leaf in root.children):
        return False
    return bool(re.fullmatch(rf"(?i){SCORES}(?<=s)", root.name))  # in the plural


def write_tree(tree: Tree, levels: Sequence[str] | None = None) -> str:
    """One line that reads back as the same tree, with `levels` as the usual levels.

    With no levels, the players are taken to alternate, and the names of moves are left out.
    """
    root = tree.root
    check_size(root.size.nodes)
    text = write_node(root, levels or TURNS, 0, with_moves=bool(levels))
    is_wide = root.size.height == 1 and len(root.children) > 3
    # A bare list could be read as an even tree, or as the root's name.
    needs_player = looks_flat(root) if root.named else is_wide or len(root.children) == 1
    if levels and (needs_player or text[0] != "[" or (root.named and player_in(root.name))):
        return copy_of(tree)
    if root.named or needs_player:
        return with_name(root, with_player(root, text) if needs_player else text)
    if is_even(root) and not re.search(r"[:>]|\w\[", text):  # only scores are spelled out
        return " ".join(re.findall(r"[^\[\], ]+", text))
    return text


def copy_of(tree: Tree) -> str:
    """One line that says who moves at the root, and so reads back the same anywhere."""
    check_size(tree.root.size.nodes)
    text = write_node(tree.root, TURNS, 0, with_moves=True)
    return with_name(tree.root, with_player(tree.root, text))


def with_player(root: TreeNode, text: str) -> str:
    return root.to_move + text if text.startswith("[") else text


def with_name(root: TreeNode, text: str) -> str:
    return f"{{{quote(root.name)}: {text}}}" if root.named else text


def quote(name: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", re.sub(r"[^\S ]|[\x00-\x1f]", " ", name)) + '"'


def write_node(node: TreeNode, cycle: Sequence[str], turn: int, with_moves: bool) -> str:
    if not node.children:
        return exactly(node.score())
    is_implied = node.to_move == cycle[turn] and not (node.named and player_in(node.name) == MIN)
    turn = next_turn(cycle, turn, node.to_move)
    parts = []
    for index, (move, child) in enumerate(zip(node.moves(), node.children, strict=True)):
        text = write_node(child, cycle, turn, with_moves)
        if node.odds:
            text = f"{odds_text(node.odds[index], exactly)}: {text}"
        elif child.named:
            text = f"{quote(child.name)}: {text}"
        if node.labels and with_moves:
            text = f"{move if type(move) is int else quote(str(move))} -> {text}"
        parts.append(text)
    return f"{'' if is_implied else node.to_move}[{', '.join(parts)}]"


def is_even(root: TreeNode) -> bool:
    """Is it a full binary or ternary tree, which a flat list describes?"""
    width = len(root.children)
    return (
        width in (2, 3)
        and root.size.leaves == width**root.size.height
        and all(len(node.children) in (0, width) for node in root.walk())
    )

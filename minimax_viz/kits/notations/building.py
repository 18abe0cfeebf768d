"""The last stage: from plain lists, tuples and dicts to the nodes of a score tree."""

from collections.abc import Sequence
from numbers import Real
from typing import Any, NamedTuple

from ...core.errors import Advice, InputError, brief
from ...core.games.building import Builder, Cycle
from ...core.games.protocol import CHANCE, TURNS, check_odds, uneven
from ...core.games.tree import Tree, TreeNode
from .branches import Branch
from .nesting import branch_of, from_named_list, head_of, leaf_score, split_name, with_shape
from .tokens import UNKNOWN, read_player
from .writing import looks_flat, player_in


def read_edges(node: TreeNode, branch: Branch) -> Sequence[object]:
    """Set a node's moves and odds, and return the keys that are its children's names."""
    keys, where = branch.keys, node.name or "a node"
    if branch.labels:
        node.labels = {move: place for place, move in enumerate(branch.labels)}
        if len(node.labels) < len(branch.labels):
            raise InputError(f"Two moves of {where} have the same name. Change one.")
    if node.to_move == CHANCE and any(isinstance(key, Real) for key in keys):
        node.odds = uneven(check_odds(keys, where))
        return ()
    if keys and all(isinstance(key, Real) and 0 < float(key) < 1 for key in keys):
        raise InputError(
            f"The keys of {where} look like probabilities, but it is a {node.to_move.upper()} "
            "node. Write chance(...) for it.",
            Advice("Or set {}.", "levels"),
        )
    return keys


class Named(NamedTuple):
    """An item, with the name that its parent gives it."""

    name: object
    item: Any


class AnyBuilder(Builder):
    """Makes the nodes of dicts, tuples and names too."""

    def __init__(self, top: object, cycle: Cycle, unknown: bool) -> None:
        super().__init__(top, cycle)
        self.unknown = unknown
        self.names: set[str] = set()
        self.heads: list[tuple[str, int]] = []  # names that began a list, with their depths

    def fill(self, node: TreeNode, item: Any, turn: int, depth: int) -> None:
        """Give the node what the item says about it, whatever its form."""
        if isinstance(item, Named):
            self.name(node, item.name)
            item = item.item
        where = node.name or f"item {node.index + 1} at depth {depth}"
        if not (branch := branch_of(item, where)):
            node.value = leaf_score(item, node.name or where.capitalize(), self.unknown)
            return
        head = head_of(item)
        is_unknown = head in UNKNOWN and not self.heads  # x is a name only among other names
        if read_player(head) or (head and not node.named and not is_unknown):
            branch = from_named_list(head, branch.items[1:])
            if branch.name:
                self.heads.append((head, depth))
        node.to_move = branch.player or node.to_move
        if branch.name:
            self.name(node, branch.name)
        if branch.value is not None:
            is_allowed = self.unknown and not branch.items
            node.value = leaf_score(branch.value, f"The value of {node.name or where}", is_allowed)
        elif not branch.items:
            raise InputError(f"The entry for {where} is empty. Give it a score, or take it out.")
        if branch.items:
            names, items = read_edges(node, branch), branch.items
            if names:
                pairs = zip(names, items, strict=True)
                items = [item if name is None else Named(name, item) for name, item in pairs]
            self.grow(node, items, turn, depth)

    def name(self, node: TreeNode, name: object) -> None:
        node.name, node.named = str(name), True
        self.names.add(node.name)

    def finish(self) -> None:
        """Letter the nodes with no name, and refuse a lone name, which is a mistyped score."""
        head = next((head for head, depth in self.heads if depth), None)
        plain = (node for level in self.inner for node in level if not node.named)
        if head and any(not (c.named or c.children) for node in plain for c in node.children):
            leaf_score(head, "The first item of a list", unknown=False)  # a word, so this raises
        self.add_letters(self.names)


def build(
    top: object, branching: int | None, cycle: Cycle | None, usual: Cycle, unknown: bool
) -> Tree:
    """The tree of lists and dicts. The `usual` cycle is for a root that names no player."""
    name, top = split_name(top)
    if name is None:
        top = with_shape(top, branching, unknown)
    branch = branch_of(top, "the root")
    player = player_in(name) or read_player(head_of(top)) or (branch and branch.player)
    cycle = cycle or (TURNS if player else usual)
    builder, root = AnyBuilder(top, cycle, unknown), TreeNode(player or cycle[0])
    if name is not None:
        builder.name(root, name)
    with builder.progress:
        builder.fill(root, top, 0, 0)
    builder.finish()
    if looks_flat(root) and not isinstance(top, Branch):
        raise InputError(
            f"Is {brief(root.name)} a flat list, or one node with {root.size.leaves} leaves? "
            "Give the list alone, or write the node as max[3, 5, 2, 9]."
        )
    return Tree(root, levels=cycle)

"""The last stage: from plain lists, tuples and dicts to the nodes of a score tree."""

import itertools
import re
from collections.abc import Sequence
from numbers import Real
from typing import Any

from ...core.errors import MAX_LEVELS, MAX_NODES, Advice, InputError, TooLarge, brief, check_size
from ...core.games.protocol import CHANCE, TURNS, check_odds, uneven
from ...core.games.tree import Branch, Tree, TreeNode, letters, next_turn, shared_size
from ...core.progress import Progress
from .nesting import branch_of, from_named_list, head_of, leaf_score, split_name, with_shape
from .tokens import SCORES, UNKNOWN, read_player

Cycle = tuple[str, ...]  # the players, level by level
HUGE = 10**300  # a larger int may not fit a float
STARTS = re.compile(
    r"(?i)^(max|min)$|(?<!not )\b(max|min)(?:imi[sz]\w+)?(?: player)? "
    r"(?:(?:moves |goes |plays )?first|to move|starts|(?:at the )?root)\b"
)


def read_edges(node: TreeNode, branch: Branch) -> Sequence[object]:
    """Set a node's moves and odds. Keys that are not probabilities are its children's names."""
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


class Builder:
    """Makes the nodes of one tree, depth first."""

    def __init__(self, top: object, cycle: Cycle, unknown: bool) -> None:
        self.uncounted, self.cycle, self.unknown = top, cycle, unknown
        self.inner: list[list[TreeNode]] = [[] for _ in range(MAX_LEVELS)]  # by depth
        self.filled = [0] * MAX_LEVELS  # how many children those have
        self.nodes = self.next_check = 1
        self.names: set[str] = set()
        self.heads: list[tuple[str, int]] = []  # names that began a list, with their depths
        self.progress = Progress("Building the tree: {:,} nodes")

    def grow(
        self, node: TreeNode, items: list[Any], names: Sequence[object], turn: int, depth: int
    ) -> None:
        """Make a node's children. Most items are plain numbers and lists, so those come first."""
        if depth == MAX_LEVELS:
            raise TooLarge(
                f"This tree is more than {MAX_LEVELS} levels deep, the limit, "
                "or a list in it contains itself. Give a part of it."
            )
        self.nodes += len(items)
        if self.nodes > self.next_check:
            self.check_progress()
        self.inner[depth].append(node)
        turn = next_turn(self.cycle, turn, node.to_move)
        player, first = self.cycle[turn], self.filled[depth]
        self.filled[depth] += len(items)
        children: list[TreeNode] = []
        nodes, leaves, height = 1 + len(items), len(items), 1  # if every child is a leaf
        for index, item in enumerate(items, first):
            child, kind = TreeNode(player, index), type(item)
            if names and names[index - first] is not None:
                self.name(child, names[index - first])
            children.append(child)
            if (kind is int or kind is float) and abs(item) < HUGE:
                child.value = item
                continue
            if kind is list and item and not isinstance(item[0], str):
                self.grow(child, item, (), turn, depth + 1)
            else:
                self.fill(child, item, turn, depth + 1)
            below = child.size
            nodes += below.nodes - 1
            leaves += below.leaves - 1
            if below.height >= height:
                height = below.height + 1
        node.children, node.size = children, shared_size(nodes, leaves, height)

    def check_progress(self) -> None:
        """Count a large tree ahead, so that one past the limit is refused before it is built."""
        check_size(self.nodes)
        self.progress.tick(self.nodes)
        self.next_check = min(self.nodes + 10_000, MAX_NODES)
        if self.nodes > MAX_NODES // 5:
            level, nodes, self.uncounted = [self.uncounted], 1, None
            for _ in range(MAX_LEVELS):
                lists = [x for x in level if type(x) is list and x and not isinstance(x[0], str)]
                check_size(nodes := nodes + sum(map(len, lists)))
                level = list(itertools.chain.from_iterable(lists))

    def fill(self, node: TreeNode, item: Any, turn: int, depth: int) -> None:
        """Give the node what the item says about it, whatever its form."""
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
            self.grow(node, branch.items, read_edges(node, branch), turn, depth)

    def name(self, node: TreeNode, name: object) -> None:
        node.name, node.named = str(name), True
        self.names.add(node.name)

    def finish(self) -> None:
        """Letter the nodes with no name. A lone name among plain lists is a mistyped score."""
        inner = list(itertools.chain.from_iterable(self.inner))
        heads = [head for head, depth in self.heads if depth]
        for node in inner if heads else ():
            if not node.named and not all(c.named or c.children for c in node.children):
                leaf_score(heads[0], "The first item of a list", False)
        fresh = (name for name in letters() if name not in self.names) if self.names else letters()
        for node in inner:
            node.name = node.name or next(fresh)


def player_in(words: object) -> str | None:
    """Who moves first, if the name of a root says so."""
    match = STARTS.search(str(words))
    return (match[1] or match[2]).lower() if match else None


def looks_flat(root: TreeNode) -> bool:
    """Could it be a flat list with a label, as {"scores": [3, 5, 2, 9]} could?"""
    if root.size.height > 1 or root.size.leaves < 4 or any(leaf.named for leaf in root.children):
        return False
    return bool(re.fullmatch(rf"(?i){SCORES}(?<=s)", root.name))  # in the plural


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
    builder, root = Builder(top, cycle, unknown), TreeNode(player or cycle[0])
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

"""Building a score tree from a flat or nested list of numbers."""

import itertools
import math
from collections.abc import Collection, Sequence
from typing import Any

from ..errors import MAX_LEVELS, MAX_NODES, Advice, InputError, TooLarge, check_size, whole_number
from ..progress import Progress, bulk
from .protocol import TURNS
from .scores import count
from .tree import Tree, TreeNode, letters, next_turn, shared_size

Cycle = tuple[str, ...]  # the players, level by level
HUGE = 10**300  # a larger int may not fit a float


class NotPlain(Exception):
    """A list holds something other than numbers and lists."""


@bulk()
def plain_tree(scores: Any, cycle: Cycle = TURNS) -> Tree | None:
    """The tree of a flat or nested list of numbers. None for anything else."""
    if type(scores) is not list or len(scores) < 2:
        return None
    if not any(type(item) is list for item in scores):
        if not all(type(item) in (int, float) and abs(item) < HUGE for item in scores):
            return None
        scores = nest(scores, None)
    builder, root = Builder(scores, cycle), TreeNode(cycle[0])
    try:
        with builder.progress:
            builder.grow(root, scores, 0, 0)
    except NotPlain:
        return None
    builder.add_letters()
    return Tree(root, levels=cycle)


def is_power(total: int, width: int) -> bool:
    return width > 1 and total == int(width ** round(math.log(total, width)))


def nest(scores: Sequence[Any], branching: int | None) -> Any:
    """A flat list as the leaves of an even tree."""
    total = len(scores)
    widths = (2, 3) if branching is None else (whole_number("branching", branching, 2),)
    fits = []
    for width in widths:
        if is_power(total, width):
            check_size((total * width - 1) // (width - 1))
            while len(scores) > 1:
                scores = [scores[i : i + width] for i in range(0, len(scores), width)]
            return scores[0]
        below = width ** math.floor(math.log(total, width))
        name = {2: "binary tree", 3: "ternary tree"}.get(width, f"tree with branching={width}")
        fits.append(f"a {name} needs {below:,} or {below * width:,}")
    check_size(total + 1)
    raise InputError(
        f"Got {count(total, 'score')}, but {', and '.join(fits)}. Add or remove some, "
        "or nest them to give the shape: [[3, 5], [2]].",
        Advice("For another width, set {}.", "branching"),
    )


class Builder:
    """Makes the nodes of one tree, depth first."""

    def __init__(self, top: object, cycle: Cycle) -> None:
        self.uncounted, self.cycle = top, cycle
        self.inner: list[list[TreeNode]] = [[] for _ in range(MAX_LEVELS)]  # by depth
        self.filled = [0] * MAX_LEVELS  # how many children those have
        self.nodes = self.next_check = 1
        self.progress = Progress("Building the tree: {:,} nodes")

    def grow(self, node: TreeNode, items: list[Any], turn: int, depth: int) -> None:
        """Make a node's children."""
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
            children.append(child)
            if (kind is int or kind is float) and abs(item) < HUGE:
                child.value = item
                continue
            if kind is list and item and not isinstance(item[0], str):
                self.grow(child, item, turn, depth + 1)
            else:
                self.fill(child, item, turn, depth + 1)
            below = child.size
            nodes += below.nodes - 1
            leaves += below.leaves - 1
            if below.height >= height:
                height = below.height + 1
        node.children, node.size = children, shared_size(nodes, leaves, height)

    def fill(self, node: TreeNode, item: Any, turn: int, depth: int) -> None:
        """Make the node of an item in another notation, which only a subclass can read."""
        raise NotPlain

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

    def add_letters(self, taken: Collection[str] = ()) -> None:
        """Name the inner nodes that have no name, level by level."""
        fresh = (name for name in letters() if name not in taken) if taken else letters()
        for node in itertools.chain.from_iterable(self.inner):
            node.name = node.name or next(fresh)

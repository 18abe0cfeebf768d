"""Building a score tree from flat lists, nested lists and dicts."""

import itertools
import math
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

from ..errors import (
    MAX_LEVELS,
    MAX_NODES,
    Advice,
    InputError,
    brief,
    check_size,
    one_of,
    whole_number,
)
from ..games.protocol import CHANCE, MAX, MIN, check_odds, uneven
from ..games.scores import as_score, count
from ..games.tree import Branch, Size, TreeNode, letters, next_turn
from ..progress import tracked
from .number_text import read_number
from .tree_text import USE_WHAT_IF, read_score


def turns(first: object, levels: object) -> tuple[str, ...]:
    """The cycle of players that `first` and `levels` ask for."""
    leader = one_of("first", first, MAX, MIN)
    if levels is None:
        return (MAX, MIN) if leader == MAX else (MIN, MAX)
    if isinstance(levels, str):
        levels = levels.replace(",", " ").split()
    if not isinstance(levels, Sequence) or not levels:
        raise InputError(f"levels must be a cycle such as ('max', 'chance'), not {brief(levels)}.")
    cycle = tuple(one_of("Each of levels", level, MAX, MIN, CHANCE) for level in levels)
    if leader == MIN and cycle[0] != MIN:
        raise InputError(f"first='min', but levels begins with {cycle[0]!r}. Give levels alone.")
    return cycle


def items_of(item: Any) -> Sequence[Any] | None:
    """The children of an item, or None for a leaf."""
    kind = type(item)
    if kind is int or kind is float:
        return None
    if kind is list or kind is tuple:
        return item  # type: ignore[no-any-return]
    if kind is Branch:
        return item.items  # type: ignore[no-any-return]
    if isinstance(item, Mapping):
        return list(item.values())
    if isinstance(item, str | bytes | bytearray):
        return None
    if isinstance(item, Sequence):
        check_size(len(item[: MAX_NODES + 1]) if kind is range else len(item))
        return item
    if getattr(item, "ndim", 0):  # NumPy and the like
        check_size(item.size)
        return list(item.tolist())
    return None


def keys_of(item: object) -> Sequence[object]:
    if isinstance(item, Branch):
        return item.keys
    return list(item) if type(item) is not list and isinstance(item, Mapping) else ()


def measure(top: object) -> None:
    """Refuse what is past the limits, before anything is built from it."""
    level, nodes = [top], 1
    for depth in itertools.count():
        groups = []
        for item in level:
            if items := items_of(item):
                groups.append(items)
                nodes += len(items)
                if nodes > MAX_NODES or depth == MAX_LEVELS:
                    if contains_itself(top):
                        raise InputError("This list contains itself, so it never ends. Use a copy.")
                    check_size(nodes, depth + 1)
        if not groups:
            return
        level = list(itertools.chain.from_iterable(groups))


def contains_itself(top: object) -> bool:
    """A quick look, to word a refusal: it gives up on a large input."""
    todo: list[tuple[object, tuple[int, ...]]] = [(top, ())]
    for _ in range(2000):
        if not todo:
            break
        item, above = todo.pop()
        if id(item) in above:
            return True
        if isinstance(item, list | dict):
            inner = [x for x in (items_of(item) or ())[-200:] if isinstance(x, list | dict)]
            todo += [(x, (*above, id(item))) for x in inner]
    return False


def nest(scores: Sequence[Any], branching: int | None) -> object:
    """A flat list as the leaves of an even tree."""
    total = len(scores)
    widths = (2, 3) if branching is None else (whole_number("branching", branching, 2),)
    fits = []
    for width in widths:
        height = round(math.log(total, width))
        if width**height == total:
            check_size((total * width - 1) // (width - 1))
            for _ in range(height):
                scores = [scores[i : i + width] for i in range(0, len(scores), width)]
            return scores[0]
        below = width ** (height - (width**height > total))
        name = {2: "binary tree", 3: "ternary tree"}.get(width, f"tree with branching={width}")
        fits.append(f"a {name} needs {below:,} or {below * width:,}")
    check_size(total + 1)
    raise InputError(
        f"Got {count(total, 'score')}, but {', and '.join(fits)}. Add or remove some, "
        "or nest them to give the shape: [[3, 5], [2]].",
        Advice("For another width, set {}.", "branching"),
    )


class Unknown(int):
    """The score of a leaf written as x, until that leaf is found."""


def leaf_score(item: object, where: str, unknown: bool) -> float:
    if isinstance(item, Unknown) or (isinstance(item, str) and item in ("x", "X")):
        if not unknown:
            raise InputError(f"{where} is {item!r}, not a number.", USE_WHAT_IF)
        return Unknown()
    if isinstance(item, set | frozenset):
        raise InputError(f"{where} is a set, which loses order and repeats. Use [ ], not {{ }}.")
    if isinstance(item, str):
        return read_score(item, where)
    return as_score(item, where)


def build(top: Any, branching: int | None, cycle: Sequence[str], unknown: bool) -> TreeNode:
    """The root of the tree that lists and dicts describe."""
    items, keys = items_of(top), keys_of(top)
    root = TreeNode(cycle[0])
    if items is not None and not items:
        raise InputError("The list is empty. Give some scores, such as [3, 5, 2, 9].")
    if items and len(keys) == 1 and keys[0] is not None and not getattr(top, "player", None):
        root.name, root.named, top = str(keys[0]), True, items[0]  # {"A": ...} names the root
    elif items and not keys and not isinstance(top, Branch):
        check_size(len(items))
        if all(items_of(item) is None for item in items):
            scores = [
                item
                if type(item) is int and abs(item) < 1e300
                else leaf_score(item, f"Score {n}", unknown)
                for n, item in enumerate(items, 1)
            ]
            top, branching = nest(scores, branching), None
    measure(top)
    inner = grow(root, top, cycle, unknown)
    for node in reversed(inner):
        node.size = Size.above([child.size for child in node.children])
        if branching is not None and len(node.children) != branching:
            raise InputError(
                f"The nesting gives a shape that is not branching={branching}. Drop one."
            )
    taken = {child.name for node in inner for child in node.children if child.named} | {root.name}
    fresh = (name for name in letters() if name not in taken)
    for node in inner:
        node.name = node.name or next(fresh)
    return root


def grow(root: TreeNode, top: object, cycle: Sequence[str], unknown: bool) -> list[TreeNode]:
    """Fill in the nodes, a level at a time. Returns the inner ones, top down."""
    inner: list[TreeNode] = []
    queue: list[tuple[TreeNode, Any, int, int]] = [(root, top, 0, 0)]
    filled = [0] * (MAX_LEVELS + 2)
    for node, item, turn, depth in tracked(queue, "Building the tree: {:,} nodes", 10_000):
        if (type(item) is int and abs(item) < 1e300) or (type(item) is float and item == item):
            node.value = item
            continue
        where = node.name or f"item {node.index + 1} at depth {depth}"
        items = items_of(item)
        if items is None:
            node.value = leaf_score(item, where if node.name else where.capitalize(), unknown)
            continue
        if not items:
            raise InputError(f"The list for {where} is empty. Give it a score, or take it out.")
        inner.append(node)
        node.to_move = getattr(item, "player", None) or node.to_move
        turn = next_turn(cycle, turn, node.to_move)
        first, player = filled[depth], cycle[turn]
        filled[depth] += len(items)
        node.children = [TreeNode(player, index) for index in range(first, filled[depth])]
        queue += [(c, x, turn, depth + 1) for c, x in zip(node.children, items, strict=True)]
        if keys := keys_of(item):
            apply_keys(node, keys, where)
    return inner


def apply_keys(node: TreeNode, keys: Sequence[object], where: str) -> None:
    """Keys name the children. Under a chance node, numbers are their probabilities."""
    if node.to_move == CHANCE and any(isinstance(key, Real) for key in keys):
        node.odds = uneven(check_odds(keys, where))
        return
    if all(isinstance(key, Real) and 0 < float(key) < 1 for key in keys):
        raise InputError(
            f"The keys of {where} look like probabilities, but it is a {node.to_move.upper()} "
            "node. Write chance(...) for it, or set levels=."
        )
    if "children" in keys:
        raise InputError(
            f"The dict for {where} has a 'children' field, but a dict's keys name nodes. "
            'Write it as {"B": [3, 5], "C": [2, 9]}, or as nested lists.'
        )
    for child, key in zip(node.children, keys, strict=True):
        if key is not None:
            child.name, child.named = str(key), True


def links_of(top: object) -> dict[object, object] | None:
    """The dict, if it lists children by name, as in {"A": ["B", "C"], "B": [3, 5], "C": 2}."""
    table = dict(zip(keys_of(top), items_of(top) or (), strict=False)) if keys_of(top) else {}
    listed = [child for item in table.values() for child in items_of(item) or ()]
    if listed and all(type(child) in (int, float) and child in table for child in listed):
        raise InputError(
            "Each number in this dict's lists is also one of its keys: children, or scores? "
            'Name the nodes with text, as in {"A": ["B", "C"], "B": 3, "C": 5}.'
        )
    named = (
        isinstance(child, str) and child in table and read_number(child) is None for child in listed
    )
    return table if None not in table and any(named) else None

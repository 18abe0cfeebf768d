"""The last stage: from plain lists, tuples and dicts to a score tree."""

import itertools
import math
import re
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

from ..errors import (
    MAX_LEVELS,
    MAX_NODES,
    Advice,
    InputError,
    TooLarge,
    brief,
    check_size,
    one_of,
    whole_number,
)
from ..games.protocol import CHANCE, PLAYERS, TURNS, check_odds, uneven
from ..games.scores import as_score, count
from ..games.tree import Branch, Tree, TreeNode, letters, next_turn, size_above
from ..progress import Progress
from .brackets import Word, with_player
from .tokens import SCORES, UNKNOWN, read_number, read_player, read_score

Cycle = tuple[str, ...]  # the players, level by level
HUGE = 10**300  # a larger int may not fit a float
STARTS = re.compile(
    r"(?i)^(max|min)$|(?<!not )\b(max|min)(?:imi[sz]\w+)?(?: player)? "
    r"(?:(?:moves |goes |plays )?first|to move|starts|(?:at the )?root)\b"
)
SETTING = re.compile(rf"(?i){SCORES}|tree|depth|height|ply|branching\w*|levels|first|player|title")
FIELDS = (("name", "label", "id"), ("value", "score"), ("player", "type"), ("children",))
FIELD_NAMES = set(itertools.chain(*FIELDS))


def items_of(item: Any) -> Sequence[Any] | None:
    """The items of a list or the like, or None."""
    if isinstance(item, str | bytes | bytearray):
        return None
    if isinstance(item, Sequence):
        check_size(len(item[: MAX_NODES + 1]) if type(item) is range else len(item))
        return item
    if getattr(item, "ndim", 0):  # NumPy and the like
        check_size(item.size)
        return list(item.tolist())
    return None


def is_leaf(item: object) -> bool:
    return not isinstance(item, Mapping | Branch) and items_of(item) is None


def leaf_score(item: object, where: str, unknown: bool) -> float | None:
    """The score that a leaf holds. It is None for x, where that is allowed."""
    is_x = isinstance(item, str) and item in UNKNOWN
    if is_x and unknown:
        return None
    advice = [Advice("To try every score for x, use {}.", "what_if()")] if is_x else []
    if isinstance(item, Word):
        fix = "A sign goes right before its number" if item in ("-", "+") else "Write one"
        cause = f"{brief(str(item))} is not a number. {fix}: 3, -1.5 or inf."
        raise item.token.error(cause, *advice)
    if is_x:
        raise InputError(f"{where} is {item!r}, not a number.", *advice)
    if isinstance(item, set | frozenset):
        raise InputError(f"{where} is a set, which loses order and repeats. Use [ ], not {{ }}.")
    return read_score(item, where) if isinstance(item, str) else as_score(item, where)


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


def branch_of(item: Any, where: str) -> Branch | None:
    """What a dict or a list says about a node. None for a plain score."""
    if isinstance(item, Branch):
        return item
    if not isinstance(item, Mapping):
        items = items_of(item)
        return None if items is None else Branch(list(items))
    if "children" in item or any(is_leaf(item[key]) for key in item if key in FIELD_NAMES):
        return from_record(dict(item), where)
    if key := next((key for key in item if SETTING.fullmatch(str(key))), None):
        raise InputError(
            f"The key {brief(key)} may be a setting or a node. Give the tree alone, "
            'as in [[3, 5], [2, 9]] or {"B": [3, 5], "C": [2, 9]}.'
        )
    return Branch(list(item.values()), list(item))


def from_record(fields: dict[Any, Any], where: str) -> Branch:
    """The node of {"name": "B", "children": […]}. A field that is left over is refused."""
    if "name" in fields or "label" in fields:
        fields.pop("id", None)
    name, value, player, listed = (
        next((fields.pop(key) for key in keys if key in fields), None) for keys in FIELDS
    )
    children = [] if listed is None else items_of(listed)
    if fields or children is None:
        raise InputError(
            f"The field {brief(next(iter(fields), 'children'))} of {where} cannot be used. A record"
            ' has a list of "children" or a "value", and may have a "name" and a "type".'
        )
    # The dicts below a record are records too, whichever fields they lack.
    items = [{"children": None, **c} if isinstance(c, Mapping) else c for c in children]
    node = Branch(items, name="" if name is None else str(name), value=value)
    node.player = read_player(node.name)
    if player is not None and (items or str(player).lower() not in ("leaf", "terminal")):
        node.player = one_of(f"The type of {where}", player, *PLAYERS)
    if all(isinstance(child, dict) and "probability" in child for child in items):
        node.keys = [as_score(child.pop("probability"), "A probability") for child in items]
    return node


def head_of(item: object) -> str:
    """The word that a list begins with, or ""."""
    head = item[0] if isinstance(item, list | tuple) and len(item) > 1 else None
    if isinstance(head, str) and re.search(r"[^\W\d]", head) and read_number(head.strip()) is None:
        return head
    return ""


def from_named_list(name: str, rest: list[Any]) -> Branch:
    """("B", 3, 5), ("B", None, 3, 5) and ("B", [3, 5]) are a node; ("b", 3) is a leaf."""
    first, *others = rest
    if player := read_player(name):
        return with_player(player, others if first is None else rest)
    if first is None:
        rest = others
    elif is_leaf(first) and not others:
        return Branch([], name=str(name), value=first)
    elif is_leaf(first) and any(map(head_of, [others[0], *(items_of(others[0]) or ())])):
        raise InputError(
            f"The {brief(first)} after {brief(str(name))} may be its own value or a leaf. "
            f"Write None for its value, and a leaf with a name: ('a', {brief(first)})."
        )
    if len(rest) == 1 and not head_of(rest[0]) and (children := items_of(rest[0])) is not None:
        rest = list(children)
    return Branch(rest, name=str(name))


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

    def grow(self, node: TreeNode, item: Any, turn: int, depth: int) -> None:
        names: Sequence[object] = ()
        if type(item) is not list or not item or isinstance(item[0], str):
            branch = self.describe(node, item, depth)
            if not branch or not branch.items:
                return
            item, names = branch.items, read_edges(node, branch)
        if depth == MAX_LEVELS:
            raise TooLarge(
                f"This tree is more than {MAX_LEVELS} levels deep, the limit, "
                "or a list in it contains itself. Give a part of it."
            )
        self.nodes += len(item)
        if self.nodes > self.next_check:
            self.check_progress()
        self.inner[depth].append(node)
        turn = next_turn(self.cycle, turn, node.to_move)
        player, first = self.cycle[turn], self.filled[depth]
        self.filled[depth] += len(item)
        children, sizes = [], []
        for place, below in enumerate(item):
            child = TreeNode(player, first + place)
            if names and names[place] is not None:
                self.name(child, names[place])
            if (type(below) is int or type(below) is float) and abs(below) < HUGE:
                child.value = below
            else:
                self.grow(child, below, turn, depth + 1)
            children.append(child)
            sizes.append(child.size)
        node.children, node.size = children, size_above(*sizes)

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

    def describe(self, node: TreeNode, item: Any, depth: int) -> Branch | None:
        """Give the node what the item says about it, whatever its form."""
        where = node.name or f"item {node.index + 1} at depth {depth}"
        if not (branch := branch_of(item, where)):
            node.value = leaf_score(item, node.name or where.capitalize(), self.unknown)
            return None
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
        return branch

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


def split_name(top: Any) -> tuple[object, object]:
    """The root's name, if {"A": …} or ["A": …] gives one, and the rest."""
    if isinstance(top, Branch) and len(top.keys) == 1 and not (top.player or top.labels):
        return top.keys[0], top.items[0]
    if not isinstance(top, Mapping) or len(top) != 1:
        return None, top
    ((name, item),) = top.items()
    is_record = name == "children" and any(isinstance(c, Mapping) for c in items_of(item) or ())
    is_setting = SETTING.fullmatch(str(name)) and isinstance(item, Mapping) and len(item) == 1
    return (None, top) if is_record or is_setting else (name, item)


def with_shape(top: Any, branching: int | None, unknown: bool) -> object:
    """A flat list as an even tree. Anything else has its shape already."""
    items = items_of(top)
    if items is None or read_player(head_of(top)):
        return top
    if not items:
        raise InputError("The list is empty. Give some scores, such as [3, 5, 2, 9].")
    if not all(type(item) is int or is_leaf(item) for item in items):
        check_not_payoffs(top)
        return top
    for n, item in enumerate(items, 1):
        if type(item) is not int:
            leaf_score(item, f"Score {n}", unknown)
    return nest(items, branching)


def check_not_payoffs(top: Any) -> None:
    """Lists of lists that end in tuples are how games with a score for each player are written."""
    for depth in range(MAX_LEVELS):
        if type(top) is not list or not top:
            return
        if depth and all(map(is_payoff, top)):
            raise InputError(
                f"Is {brief(top[0])} a score for each player, or one more level? Give each leaf "
                "one score, MAX's, or write the level with [ ]."
            )
        top = top[0]


def is_payoff(item: object) -> bool:
    return type(item) is tuple and len(item) > 1 and all(isinstance(x, Real) for x in item)


def player_in(words: object) -> str | None:
    """Who moves first, if the name of a root says so."""
    match = STARTS.search(str(words))
    return (match[1] or match[2]).lower() if match else None


def looks_flat(root: TreeNode) -> bool:
    """Could it be a flat list with a label, as {"scores": [3, 5, 2, 9]} could?"""
    is_label = re.fullmatch(rf"(?i){SCORES}(?<=s)", root.name)
    is_wide = root.size.height == 1 and root.size.leaves > 3
    return bool(is_label) and is_wide and not any(leaf.named for leaf in root.children)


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
        builder.grow(root, top, 0, 0)
    builder.finish()
    if looks_flat(root) and not isinstance(top, Branch):
        raise InputError(
            f"Is {brief(root.name)} a flat list, or one node with {root.size.leaves} leaves? "
            "Give the list alone, or write the node as max[3, 5, 2, 9]."
        )
    return Tree(root, levels=cycle)


def has_links(top: object) -> bool:
    """Is it a dict that lists children by name, as in {"A": ["B", "C"], "B": [3, 5], "C": 2}?"""
    if not isinstance(top, Mapping) or "children" in top:
        return False
    listed = [(key, child) for key, item in top.items() for child in items_of(item) or ()]
    if any(isinstance(c, str) and c in top and read_number(c) is None for _, c in listed):
        return True
    numbers = {str(child) for key, child in listed if is_leaf(child) and str(child) != str(key)}
    if len(top) > 1 and len({str(key) for key in top} - numbers) <= 1:
        raise InputError(
            "The numbers in this dict's lists are also its keys: node numbers, or scores? "
            'Name the nodes with text, as in {"A": ["B", "C"], "B": 3, "C": 5}.'
        )
    return False

"""The last stage: from plain lists, tuples and dicts to a score tree."""

import itertools
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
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
from ..games.protocol import CHANCE, PLAYERS, check_odds, uneven
from ..games.scores import as_score, count
from ..games.tree import Branch, TreeNode, letters, next_turn, size_above
from ..progress import Progress
from .brackets import Word
from .tokens import SCORES, UNKNOWN, read_number, read_score

HUGE = 10**300  # a larger int may not fit a float
STARTS = re.compile(
    r"(?i)^(max|min)$|\b(max|min)(?:imi[sz]\w+)?(?: player)? "
    r"(?:(?:moves |goes |plays )?first|to move|starts|(?:at the )?root)\b"
)
SETTING = re.compile(rf"(?i){SCORES}|tree|depth|height|ply|branching\w*|levels|first|player|title")
FIELDS = {  # of a record
    "name": ("name", "label", "id"),
    "value": ("value", "score"),
    "player": ("player", "type"),
    "items": ("children",),
}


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


def from_dict(item: Mapping[Any, Any], where: str) -> Branch:
    """A record with fields, or else a dict whose keys name the children."""
    if "children" not in item and not any(is_leaf(item.get(key, [])) for key in FIELDS["value"]):
        if key := next((key for key in item if SETTING.fullmatch(str(key))), None):
            raise InputError(
                f"The key {brief(key)} may be a setting or a node. Give the tree alone, "
                'as in [[3, 5], [2, 9]] or {"B": [3, 5], "C": [2, 9]}.'
            )
        return Branch(list(item.values()), list(item))
    given = dict(item)
    if "id" in given and given.keys() & {"name", "label"}:
        del given["id"]
    found = {
        part: next((given.pop(k) for k in keys if k in given), None)
        for part, keys in FIELDS.items()
    }
    children, player = items_of([] if found["items"] is None else found["items"]), found["player"]
    if given or children is None:
        raise InputError(
            f"The field {brief(next(iter(given), 'children'))} of {where} cannot be used. A record "
            'has a list of "children" or a "value", and may have a "name" and a "type".'
        )
    name = "" if found["name"] is None else str(found["name"])
    node = Branch(list(children), name=name, value=found["value"])
    if player is not None and (children or str(player).lower() not in ("leaf", "terminal")):
        node.player = one_of(f"The type of {where}", player, *PLAYERS)
    if children and all(isinstance(c, Mapping) and "probability" in c for c in children):
        node.items = [dict(child) for child in children]
        node.keys = [as_score(c.pop("probability"), "A probability") for c in node.items]
    return node


def head_of(item: object) -> str | None:
    """The word that a list begins with."""
    head = item[0] if isinstance(item, list | tuple) and len(item) > 1 else None
    if isinstance(head, str) and re.search(r"[^\W\d]", head) and read_number(head.strip()) is None:
        return head
    return None


def from_named_list(name: str, rest: Sequence[Any]) -> Branch:
    """("B", 3, 5), ("B", None, 3, 5) and ("B", [3, 5]) are a node; ("b", 3) is a leaf."""
    player = name.lower() if name.lower() in PLAYERS else None
    node = Branch([], player=player, name="" if player else str(name))
    if len(rest) == 1 and is_leaf(rest[0]) and not player:
        return replace(node, value=rest[0])
    if rest[0] is None:
        rest = rest[1:]
    elif is_leaf(rest[0]) and len(rest) > 1 and not player and not is_leaf(rest[1]):
        after = items_of(rest[1]) or [None]
        if head_of(after[0]) or (head_of(after) and (len(after) == 2 or after[1] is None)):
            raise InputError(
                f"The {brief(rest[0])} after {brief(str(name))} may be its own value or a leaf. "
                f"Write None for its value, and a leaf with a name: ('a', {brief(rest[0])})."
            )
    if len(rest) == 1 and not player and not head_of(rest[0]):
        rest = rest if (children := items_of(rest[0])) is None else children
    return replace(node, items=list(rest))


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

    def __init__(self, top: object, cycle: Sequence[str], unknown: bool) -> None:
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
            if not branch.items:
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

    def describe(self, node: TreeNode, item: Any, depth: int) -> Branch:
        """Give the node what the item says about it, whatever its form."""
        where = node.name or f"item {node.index + 1} at depth {depth}"
        if isinstance(item, Branch):
            branch = item
        elif isinstance(item, Mapping):
            branch = from_dict(item, where)
        elif (items := items_of(item)) is None:
            where = where if node.name else where.capitalize()
            node.value = leaf_score(item, where, self.unknown)
            return Branch([])
        elif (head := head_of(items)) and self.may_begin(node, head):
            branch = from_named_list(head, items[1:])
            if branch.name:
                self.heads.append((head, depth))
        else:
            branch = Branch(list(items))
        node.to_move = branch.player or node.to_move
        if branch.name:
            self.name(node, branch.name)
        if branch.value is not None:
            is_allowed = self.unknown and not branch.items
            node.value = leaf_score(branch.value, f"The value of {node.name or where}", is_allowed)
        elif not branch.items:
            raise InputError(f"The entry for {where} is empty. Give it a score, or take it out.")
        return branch

    def may_begin(self, node: TreeNode, word: str) -> bool:
        """Can the word begin the node's list? An x is a name only among other names."""
        if word.lower() in PLAYERS:
            return True
        return not node.named and (word not in UNKNOWN or bool(self.heads))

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


def as_root(top: Any, branching: int | None, unknown: bool) -> tuple[object, object]:
    """The root's name, if {"A": …} gives one, and its item, with a flat list nested."""
    is_named = isinstance(top, Branch) and len(top.keys) == 1  # ["A": …]
    if is_named and not (top.player or top.labels or top.name):
        top = dict(zip(top.keys, top.items, strict=True))
    if isinstance(top, Mapping) and len(top) == 1:
        ((name, item),) = top.items()
        if isinstance(item, Mapping) and len(item) == 1 and SETTING.fullmatch(str(name)):
            ((name, item),) = (top := item).items()  # {"tree": {"A": …}}
        if name != "children" or not any(isinstance(c, Mapping) for c in items_of(item) or ()):
            return name, item
    items = items_of(top)
    if items is not None and not items:
        raise InputError("The list is empty. Give some scores, such as [3, 5, 2, 9].")
    if not items or not all(type(item) is int or is_leaf(item) for item in items):
        check_not_payoffs(top)
        return None, top
    head = head_of(items)
    is_bare = isinstance(head, Word) and not head.token.is_quoted
    is_slip = is_bare or re.fullmatch(rf"(?i)x|nan|{SCORES}", head or "")
    if head and (head.lower() in PLAYERS or not is_slip):
        return None, top
    for n, item in enumerate(items, 1):
        if type(item) is not int:
            leaf_score(item, f"Score {n}", unknown)
    return None, nest(items, branching)


def check_not_payoffs(top: Any) -> None:
    """Lists of lists that end in tuples are how games with a score for each player are written."""
    depth = 0
    while type(top) is list and top and depth < MAX_LEVELS:
        if depth and all(
            type(item) is tuple and len(item) > 1 and all(isinstance(x, Real) for x in item)
            for item in top
        ):
            raise InputError(
                f"Is {brief(top[0])} a score for each player, or one more level? Give each leaf "
                "one score, MAX's, or write the level with [ ]."
            )
        top, depth = top[0], depth + 1


def player_in(words: object) -> str | None:
    """Who moves first, if the name of a root says so."""
    match = STARTS.search(str(words))
    return (match[1] or match[2]).lower() if match else None


def says_who_starts(name: object, top: Any) -> bool:
    player = from_dict(top, "the root").player if isinstance(top, Mapping) else head_of(top)
    return bool(player_in(name)) or str(getattr(top, "player", player)).lower() in PLAYERS


def looks_flat(root: TreeNode) -> bool:
    """Could it be a flat list with a label, as {"scores": [3, 5, 2, 9]} could?"""
    is_label = re.fullmatch(rf"(?i){SCORES}(?<=s)", root.name)
    is_wide = root.size.height == 1 and root.size.leaves > 3
    return bool(is_label) and is_wide and not any(leaf.named for leaf in root.children)


def build(name: object, top: object, cycle: Sequence[str], unknown: bool) -> TreeNode:
    """The root of the tree that lists and dicts describe."""
    builder, root = Builder(top, cycle, unknown), TreeNode(player_in(name) or cycle[0])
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
    return root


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

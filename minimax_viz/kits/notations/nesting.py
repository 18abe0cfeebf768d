"""What a plain list, tuple or dict says about a node: its score, or its name and children."""

import itertools
import re
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

from ...core.errors import MAX_LEVELS, MAX_NODES, Advice, InputError, brief, check_size, one_of
from ...core.games.building import nest
from ...core.games.protocol import PLAYERS
from ...core.games.scores import as_score
from .brackets import Word
from .branches import Branch, with_player
from .tokens import UNKNOWN, read_number, read_player, read_score
from .writing import SCORES

SETTING = re.compile(rf"(?i){SCORES}|tree|depth|height|ply|branching\w*|levels|first|player|title")
FIELDS = (("name", "label", "id"), ("value", "score"), ("player", "type"), ("children",))
FIELD_NAMES = set(itertools.chain(*FIELDS))
SEE_LESSON = "For three or more players, see lesson 11 (11-beyond-minimax.ipynb)."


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


def is_payoff(item: object) -> bool:
    """Could it be a score for each player?"""
    items = items_of(item) or ()
    return len(items) > 1 and all(isinstance(score, Real) for score in items)


def leaf_score(item: object, where: str, unknown: bool) -> float | None:
    """The score that a leaf holds. It is None for x, where that is allowed."""
    is_x = isinstance(item, str) and item in UNKNOWN
    if is_x and unknown:
        return None
    advice = [Advice("To try every score for x, use {}.", "what_if()")] if is_x else []
    if isinstance(item, Word):
        raise item.token.not_a_number(*advice)
    if is_x:
        raise InputError(f"{where} is {item!r}, not a number.", *advice)
    if isinstance(item, set | frozenset):
        raise InputError(f"{where} is a set, which loses order and repeats. Use [ ], not {{ }}.")
    if is_payoff(item):
        raise InputError(f"{where} is {brief(item)}. Give one score, MAX's. {SEE_LESSON}")
    return read_score(item, where) if isinstance(item, str) else as_score(item, where)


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
    """The node of ("B", 3, 5), ("B", None, 3, 5) or ("B", [3, 5]), or the leaf of ("b", 3)."""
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


def split_name(top: Any) -> tuple[object, object]:
    """The root's name, if {"A": …} or ["A": …] gives one, and the rest."""
    if isinstance(top, Branch) and len(top.keys) == 1 and not (top.player or top.labels):
        return top.keys[0], top.items[0]
    if not isinstance(top, Mapping) or len(top) != 1:
        return None, top
    ((name, item),) = top.items()
    is_record = name == "children" and any(isinstance(c, Mapping) for c in items_of(item) or ())
    has_own_name = isinstance(item, Mapping) and len(item) == 1 and "children" not in item
    is_setting = has_own_name and SETTING.fullmatch(str(name))  # {"tree": {"A": …}}
    return (None, top) if is_record or is_setting else (name, item)


def check_not_payoffs(top: Any) -> None:
    """Refuse lists of lists that end in tuples, which may hold a score for each player."""
    for depth in range(MAX_LEVELS):
        if type(top) is not list or not top:
            return
        if depth and all(type(item) is tuple and is_payoff(item) for item in top):
            raise InputError(
                f"Is {brief(top[0])} a score for each player, or one more level? Give each leaf "
                f"one score, MAX's, or write the level with [ ]. {SEE_LESSON}"
            )
        top = top[0]


def with_shape(top: Any, branching: int | None, unknown: bool) -> object:
    """A flat list as an even tree. Anything else has its shape already."""
    check_not_payoffs(top)
    items = items_of(top)
    if items is None or read_player(head_of(top)):
        return top
    if not items:
        raise InputError("The list is empty. Give some scores, such as [3, 5, 2, 9].")
    doubtful = {n: item for n, item in enumerate(items, 1) if type(item) is not int}
    if not all(map(is_leaf, doubtful.values())):
        return top
    for n, item in doubtful.items():  # a bad score is named by its place in the flat list
        leaf_score(item, f"Score {n}", unknown)
    return nest(items, branching)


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

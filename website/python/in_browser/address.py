"""The try page's address, such as `tree=3,5,2,9&algorithm=alphabeta`. All of it is only text."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import minimax_viz as mv
from minimax_viz.core.errors import Advice, brief, one_of
from minimax_viz.core.games.tree import Tree
from minimax_viz.kits.notations.tokens import read_bounds, read_order
from minimax_viz.kits.notations.trees import make_tree

Address = dict[str, str]


def as_text(_name: str, text: str) -> str:
    return text


def as_truth(name: str, text: str) -> bool:
    return one_of(name, text, "true", "false", "1", "0") in ("true", "1")


def as_count(name: str, text: str) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,9}\s*", text):
        raise mv.InputError(f"{name} must be a whole number, not {brief(text)}.")
    return int(text)


Readers = dict[str, Callable[[str, str], Any]]
SHAPE: Readers = {"branching": as_count, "first": as_text, "levels": as_text}
RULES: Readers = {"to_move": as_text, "prefer_fast_wins": as_truth}
SEARCH: Readers = {
    "algorithm": as_text,
    "cut_on_equal": as_truth,
    "order": lambda _, text: read_order(text),
    "bounds": lambda _, text: read_bounds(text),
    "depth": as_count,
    "table": as_truth,
    "side": as_text,
}
VIEW: Readers = {"hide_leaves": as_truth}
NAMES = {"tree", "board", "title", "practice", "step", "x", "state", *SHAPE, *RULES, *SEARCH, *VIEW}


def options(address: Address, readers: Readers) -> dict[str, Any]:
    return {name: readers[name](name, address[name]) for name in readers if name in address}


def board_of(text: str, address: Address) -> mv.TicTacToe:
    refuse(address, SHAPE, "a board")
    return mv.TicTacToe(text, **options(address, RULES))


def source_of(address: Address) -> Tree | mv.TicTacToe:
    """The front page has one box for both, so a `tree` that is no tree may be a board."""
    if "board" in address and "tree" in address:
        raise mv.InputError("The address has both a tree and a board. Give one of them.")
    if "board" in address:
        return board_of(address["board"], address)
    text = address["tree"]
    try:
        tree = make_tree(text, **options(address, SHAPE), unknown=True)
    except mv.InputError as error:
        try:
            return board_of(text, address)
        except mv.InputError:
            if has_only_marks(text):
                raise
            raise error from None
    refuse(address, RULES, "a tree of scores")
    return replace(tree, title=address.get("title", tree.title))


def is_unknown(source: object) -> bool:
    """Is it a tree with an x?"""
    return isinstance(source, Tree) and source.unknown is not None


def has_only_marks(text: str) -> bool:
    """Was it meant as a board? Brackets around x's alone are a tree's."""
    letters = {letter for letter in text.lower() if letter.isalnum()}
    return letters in ({"o"}, {"x", "o"}) or (letters == {"x"} and "[" not in text)


def refuse(address: Address, names: Readers, source: str) -> None:
    if given := [name for name in names if name in address]:
        raise mv.InputError(f"{given[0]}= does not go with {source}. Take it out of the address.")


def spelled(advice: Advice) -> str | None:
    """An option as the address has it."""
    if advice.name not in NAMES:
        return None
    values = advice.value if isinstance(advice.value, tuple | list) else [advice.value]
    text = ",".join(str(value) for value in values if value is not None)
    return f"&{advice.name}={text} in the address"

"""The line of Python that makes a widget again, and a source as its record keeps it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from numbers import Real
from typing import Any

from ...core.errors import Advice, InputError
from ...core.games.protocol import is_built_in
from ...core.games.scores import exactly
from ...core.games.tree import Tree
from ...core.search.options import Options
from ..notations.writing import copy_of

DEFAULTS = {"algorithm": "minimax", "hide_leaves": False, **Options()._asdict()}
FIELD_NODES = 5000  # a larger tree's text would be of no use in a one-line field
TEXT_NODES = 200_000  # the text of a larger tree is too long to keep or to show
NESTED_SCORES = re.compile(r"max(\[\[[-\d., \[\]]*\])")
text_of = lru_cache(maxsize=1)(copy_of)  # each saved picture asks again


def python_line(function: str, source: Any, options: Mapping[str, Any]) -> str:
    """A call with the options that are not the default. What has no spelling is left as `...`."""
    given = {name: value for name, value in options.items() if value != DEFAULTS.get(name)}
    arguments = [f"{name}={literal(value)}" for name, value in given.items()]
    line = f"mv.{function}({', '.join([literal(source), *arguments])})"
    if isinstance(source, Tree) and source.graph and given.keys() & {"depth", "table"}:
        return f"{line}  # without your graph's estimates and shared nodes"
    return line


def kept_source(source: object, most_nodes: int) -> dict[str, Any] | None:
    if isinstance(source, Tree) and source.root.size.nodes <= most_nodes:
        return kept_tree(source)
    return {"python": literal(source)} if is_built_in(source) else None


@lru_cache(maxsize=2)  # a record has a tree, and the one before its last edit
def kept_tree(tree: Tree) -> dict[str, Any]:
    """Its Python, and what that leaves out: a new tree would be lettered afresh, for one."""
    inner = [node for node in tree.nodes() if node.children]
    letters = " ".join(node.name for node in inner if not node.named)
    estimates = {node.name: exactly(node.value) for node in inner if node.value is not None}
    kept = {"python": literal(tree), "title": tree.title, "levels": list(tree.levels)}
    return kept | {"letters": letters, "estimates": estimates}


def literal(value: Any) -> str:
    if isinstance(value, Tree):
        if value.root.size.nodes > TEXT_NODES:
            return "..."
        text = text_of(value)
        return nested[1] if (nested := NESTED_SCORES.fullmatch(text)) else repr(text)
    if is_built_in(value):
        return f"mv.{value!r}"
    if isinstance(value, list | tuple):
        items = ", ".join(map(literal, value))
        return f"({items})" if isinstance(value, tuple) and len(value) > 1 else f"[{items}]"
    if isinstance(value, Real):
        return str(value).replace("inf", "float('inf')")
    text = getattr(value, "__name__", None) or repr(value)
    return "..." if "<" in text and not isinstance(value, str) else text


@contextmanager
def giving_the_line(function: str, source: Any, options: Mapping[str, Any]) -> Iterator[None]:
    """No control sets an option, so an error that advises one gets the line to run."""
    try:
        yield
    except InputError as error:
        advice = next((part for part in error.args if isinstance(part, Advice)), None)
        if advice is None:
            raise
        words = "Do that in a cell, from this line"
        if advice.value is not None:
            words, options = "Run this in a cell", {**options, advice.name: advice.value}
        raise type(error)(f"{error} {words}:\n{python_line(function, source, options)}") from None

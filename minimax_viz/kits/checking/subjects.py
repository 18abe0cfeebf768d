"""What a learner's call is about: the tree, board or position that it has, and so its node."""

from collections.abc import Iterator
from contextlib import suppress
from types import FrameType, ModuleType
from typing import Any

from ...core.search.nodes import Node
from ...core.words.positions import clip, text_of
from ..more_games.checks import fingerprint
from .answers import number_in, quoted
from .boards import board_in, in_rows
from .options import CheckOptions
from .trees import Nested, rescored


def own_scope(frame: FrameType) -> Iterator[tuple[str, Any]]:
    """A call's variables, and then their attributes, as in `self.board`."""
    variables = frame.f_locals
    yield from variables.items()
    for name, owner in variables.items():
        if not isinstance(owner, ModuleType | type):
            for attribute, value in getattr(owner, "__dict__", {}).items():
                yield f"{name}.{attribute}", value


def scope_of(frame: FrameType) -> Iterator[tuple[str, Any]]:
    """The call's own scope, and then the globals that it names."""
    yield from own_scope(frame)
    yield from ((name, frame.f_globals.get(name)) for name in frame.f_code.co_names)


def caches_in(frame: FrameType) -> dict[str, Any]:
    """The call's caches: those of functools, and dicts too large for a table of marks."""
    return {
        name: value
        for name, value in scope_of(frame)
        if hasattr(value, "cache_clear") or (isinstance(value, dict) and len(value) > 20)
    }


def subject_in(frame: FrameType, options: CheckOptions) -> Any:
    """The call's board or position, if it has one. For a tree, each variable that could be it."""
    values = (value for _, value in scope_of(frame))
    if not options.is_game:
        if options.takes == "scores" and not any(map(is_tree, values)):
            return {}  # every call of the search has the whole list, or some part of it
        variables = frame.f_locals.items()
        return {k: rescored(v) for k, v in variables if is_tree(v) or number_in(v) is not None}
    if options.takes == "game":
        with suppress(Exception):  # their position may be only half made
            return next(fingerprint(value) for value in values if is_position(value))
        return None
    return next(filter(None, (board_in(value, options) for value in values)), None)


def subject_at(node: Node, options: CheckOptions) -> Any:
    game: Any = node.game
    if options.takes == "game":
        return fingerprint(game)
    return game.board if options.is_game else nested(node)


def nested(node: Node) -> Nested:
    return [nested(child) for child in node.children()] if node.moves else node.score


def is_tree(value: Any, levels: int = 200) -> bool:
    """Is it a list of scores, or of such lists?"""
    if not isinstance(value, list | tuple) or not value or not levels:
        return False
    return all(number_in(child) is not None or is_tree(child, levels - 1) for child in value)


def is_position(value: object) -> bool:
    return hasattr(value, "moves") and hasattr(value, "to_move") and not isinstance(value, type)


def variable_text(value: Any, options: CheckOptions) -> str:
    """A variable's value. A board is written in X, O and '.', whatever its own marks."""
    if options.is_board and (board := board_in(value, options)):
        return in_rows(board)
    with suppress(Exception):
        if is_position(value):
            return f"“{clip(' / '.join(text_of(value)) or type(value).__name__, 50)}”"
    return clip(quoted(value), 60)

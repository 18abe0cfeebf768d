"""Turning whatever a user gives into a game or a tree."""

import itertools
import os
import pathlib
from collections.abc import Iterator, Sequence
from typing import Any

from .limits import MAX_NODES, MAX_TEXT, InputError, TooLarge, brief
from .memory import bulk
from .nesting import build, links_of, turns
from .protocol import Game, check_game
from .tictactoe import TicTacToe
from .tree import Tree
from .tree_text import read_text

Source = Any  # a game, a networkx.DiGraph, or anything that score_tree takes


@bulk()
def make_tree(
    scores: Source,
    branching: int | None = None,
    first: str = "max",
    levels: Sequence[str] | None = None,
) -> Tree:
    """The tree of a flat list, nested lists, a dict, text or a graph."""
    cycle, title = turns(first, levels), ""
    if isinstance(scores, str):
        scores, title = read_text(scores)
    elif isinstance(scores, Iterator):
        scores = list(itertools.islice(scores, MAX_NODES + 1))
    elif isinstance(scores, os.PathLike):
        raise InputError(f"{scores} is a file. Read it with read_tree().")
    links = links_of(scores)
    if links is None and not hasattr(scores, "is_directed"):
        try:
            return Tree(build(scores, branching, cycle), title)
        except InputError as error:
            note = f" ({brief(title)} was read as the title.)" if title else ""
            raise type(error)(f"{error}{note}") from None
    from . import graphs  # NetworkX is slow to import, and lists do not need it

    tree = graphs.tree_of_graph(scores if links is None else graphs.graph_of_links(links), cycle)
    return Tree(tree.root, title or tree.title, tree.shared)


def open_source(source: Source) -> Tree | Game:
    """A source, checked and ready to search."""
    if isinstance(source, Tree):
        return source
    if isinstance(source, TicTacToe):
        return source.as_root(source.prefer_fast_wins)
    if any(hasattr(source, part) for part in ("moves", "play", "to_move")):
        check_game(source)
        return source  # type: ignore[no-any-return]
    return make_tree(source)


def file_text(path: str | os.PathLike[str]) -> str:
    """The text of a saved file."""
    try:
        with pathlib.Path(path).expanduser().open(encoding="utf-8-sig") as file:
            text = file.read(MAX_TEXT + 1)
    except UnicodeDecodeError:
        raise InputError(
            f"{path} is not UTF-8 text. Save it as 'CSV UTF-8' or UTF-8 text."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (TypeError, ValueError):
        raise InputError(f"{brief(path)} is not the name of a file.") from None
    if len(text) > MAX_TEXT:
        raise TooLarge(f"{path} is over 5 MB, the limit. Give a part of it.")
    return text

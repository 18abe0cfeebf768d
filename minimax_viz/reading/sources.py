"""Turning whatever a user gives into a game or a tree."""

import itertools
import os
import pathlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..errors import MAX_NODES, MAX_TEXT, Advice, InputError, TooLarge, brief
from ..games.protocol import MAX, MIN, Game, check_game
from ..games.tictactoe import TicTacToe
from ..games.tree import Tree
from ..progress import bulk
from .nesting import build, keys_of, links_of, turns
from .tree_text import read_text

Source = Any  # a game, a networkx.DiGraph, or anything that score_tree takes
FILE = re.compile(r"[^\[({\n]*\.(txt|csv|tsv|json)")
BOARD = re.compile(r"(?i)(?=.*[xo.])(?:[xo._-]{3}[/| \n]?){3}")
MIN_FIRST = re.compile(
    r"(?i)^min$|\bmin(imi[sz]\w+)?( player)? "
    r"((moves |goes |plays )?first|to move|starts|(at the )?root)\b"
)


@bulk()
def make_tree(
    scores: Source,
    branching: int | None = None,
    first: str = "max",
    levels: Sequence[str] | None = None,
) -> Tree:
    """The tree of a flat list, nested lists, a dict, text or a graph."""
    if isinstance(scores, os.PathLike) or (
        isinstance(scores, str) and FILE.fullmatch(scores[:300])
    ):
        raise InputError(
            f"{brief(str(scores))} is a file's name.", Advice("Read it with {}.", "read_tree()")
        )
    cycle, title = turns(first, levels), ""
    if isinstance(scores, str):
        if BOARD.fullmatch(scores[:40]):
            raise InputError(
                f"{brief(scores)} looks like a board.", Advice("Give it to {}.", "TicTacToe()")
            )
        scores, title = read_text(scores)
    elif isinstance(scores, Iterator):
        scores = list(itertools.islice(scores, MAX_NODES + 1))
    names = keys_of(scores)
    if cycle == (MAX, MIN) and MIN_FIRST.search(str(names[0]) if len(names) == 1 else title):
        cycle = MIN, MAX
    links = links_of(scores)
    if links is None and not hasattr(scores, "is_directed"):
        try:
            tree = Tree(build(scores, branching, cycle))
        except InputError as error:
            note = [f"({brief(title)} was read as the title.)"] if title else []
            raise type(error)(*error.args, *note) from None
    else:
        from . import from_graph  # NetworkX is slow to import, and lists do not need it

        graph = scores if links is None else from_graph.graph_of_links(links)
        tree = from_graph.tree_of_graph(graph, cycle, recast=levels is not None or cycle[0] == MIN)
    if levels is None and first.lower() == MIN and tree.root.to_move == MAX:
        raise InputError("first='min', but the tree says max at its root. Drop one of the two.")
    return replace(tree, title=title or tree.title, levels=cycle)


def shaped(source: Source, options: dict[str, Any]) -> Source:
    """The source, after taking any options of `score_tree` out of `options` and applying them."""
    shape = {key: options.pop(key) for key in ("branching", "first", "levels") if key in options}
    if shape and hasattr(source, "moves"):
        raise InputError(
            f"{next(iter(shape))}= is for score trees. In a game, MAX is the side to move."
        )
    return make_tree(source, **shape) if shape else source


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

"""Turning whatever a user gives into a game or a tree."""

import itertools
import os
import pathlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, BinaryIO

from ..errors import MAX_NODES, MAX_TEXT, Advice, InputError, TooLarge, brief, check_size
from ..games.protocol import MAX, MIN, Path
from ..games.tree import Tree, TreeNode
from ..progress import bulk
from .nesting import Unknown, build, items_of, keys_of, links_of, turns
from .tree_text import read_text

Source = Any  # a game, a networkx.DiGraph, or anything that score_tree takes
FILE = re.compile(r"[^\[({\n]*\.(txt|csv|tsv|json|test)")
BOARD = re.compile(r"(?i)(?=.*[xo.])(?:[xo._-]{3}[/| \n]?){3}")
MIN_FIRST = re.compile(
    r"(?i)^min$|\bmin(imi[sz]\w+)?( player)? "
    r"((moves |goes |plays )?first|to move|starts|(at the )?root)\b"
)
PLAYER_FIRST = re.compile(MIN_FIRST.pattern.replace("min", "(?:max|min)"))


@bulk()
def make_tree(
    scores: Source,
    branching: int | None = None,
    first: str = "max",
    levels: Sequence[str] | None = None,
    *,
    usual_levels: Sequence[str] | None = None,
    unknown: bool = False,
) -> Tree:
    """The tree of a flat list, nested lists, a dict, text or a graph.

    usual_levels: the cycle of players, unless the input says who moves at the root.
    unknown: one leaf may be x. It scores 0, and `Tree.unknown` is the way to it.
    """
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
        scores, title = read_text(scores, unknown)
    elif isinstance(scores, Iterator):
        scores = list(itertools.islice(scores, MAX_NODES + 1))
    names = keys_of(scores)
    if cycle == (MAX, MIN) and MIN_FIRST.search(str(names[0]) if len(names) == 1 else title):
        cycle = MIN, MAX
    if usual_levels and not levels and first == MAX and not says_who_starts(scores, title):
        cycle = tuple(usual_levels)
    links = links_of(scores)
    if links is None and not hasattr(scores, "is_directed"):
        try:
            tree = Tree(build(scores, branching, cycle, unknown))
        except InputError as error:
            note = [f"({brief(title)} was read as the title.)"] if title else []
            raise type(error)(*error.args, *note) from None
    else:
        from . import from_graph  # NetworkX is slow to import, and lists do not need it

        graph = scores if links is None else from_graph.graph_of_links(links)
        tree = from_graph.tree_of_graph(
            graph, cycle, levels is not None or first.lower() == MIN, unknown
        )
        if levels is None and any(player for _, player in graph.nodes(data="player")):
            cycle = cycle_of(tree)
    if levels is None and first.lower() == MIN and tree.root.to_move == MAX:
        raise InputError("first='min', but the tree says max at its root. Drop one of the two.")
    if tree.root.to_move in cycle:
        start = cycle.index(tree.root.to_move)
        cycle = cycle[start:] + cycle[:start]
    path = unknown_leaf(tree.root) if unknown else None
    return replace(tree, title=title or tree.title, levels=cycle, unknown=path)


def says_who_starts(top: object, title: str) -> bool:
    names = keys_of(top)
    if len(names) == 1 and not getattr(top, "player", None):
        title, top = str(names[0]), (items_of(top) or [None])[0]
    return bool(getattr(top, "player", None) or PLAYER_FIRST.search(title))


def unknown_leaf(root: TreeNode) -> Path | None:
    """The way to the leaf written as x, which gets a plain 0."""
    check_size(root.size.nodes)
    todo: list[tuple[TreeNode, Path]] = [(root, ())]
    found: list[tuple[TreeNode, Path]] = []
    for node, path in todo:
        todo += [(node.play(move), (*path, move)) for move in node.moves()]
        if isinstance(node.value, Unknown):
            found.append((node, path))
    if len(found) > 1:
        raise InputError(f"{len(found)} leaves are x. Keep one, and give the others a score.")
    for node, path in found:
        node.value = 0
        return path
    return None


def cycle_of(tree: Tree) -> tuple[str, ...]:
    """The shortest cycle of players that the tree's longest path follows."""
    node, players = tree.root, [tree.root.to_move]
    while (node := max(node.children, key=lambda c: c.size.height, default=node)).children:
        players.append(node.to_move)
    if len(players) == 1 or (tree.has_chance and any(node.odds for node in tree.root.walk())):
        return (
            (MIN, MAX) if players[0] == MIN else (MAX, MIN)
        )  # given odds are no pattern to repeat
    periods = range(1, len(players) + 1)
    return tuple(players[: next(n for n in periods if players[n:] == players[:-n])])


def file_text(path: str | os.PathLike[str]) -> str:
    """The text of a saved file."""
    try:
        file = pathlib.Path(path).expanduser().open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (TypeError, ValueError):
        raise InputError(f"{brief(path)} is not the name of a file.") from None
    with file:
        return stream_text(file, str(path))


def stream_text(stream: BinaryIO, name: str) -> str:
    """The text of an open file or a pipe, whatever the system's own encoding."""
    data = stream.read(MAX_TEXT + 1)
    if len(data) > MAX_TEXT:
        raise TooLarge(f"{name} is over 5 MB, the limit. Give a part of it.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(
            f"{name} is not UTF-8 text. Save it as 'CSV UTF-8' or UTF-8 text."
        ) from None

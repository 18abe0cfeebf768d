"""Reading a score tree in any notation, from a Python value or a text."""

import itertools
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...core.errors import MAX_NODES, Advice, InputError, brief, check_size, one_of
from ...core.games.building import Cycle
from ...core.games.protocol import MAX, MIN, PLAYERS, TURNS, Path
from ...core.games.tree import Tree, TreeNode
from ...core.progress import bulk
from .building import build
from .nesting import has_links
from .tree_text import Draft, form_of, read_text

FILE = re.compile(r"[^\[({\n]*\.(txt|csv|tsv|json|test)")
BOARD = re.compile(r"(?i)(?=.*[xo.])(?:[xo._-]{3}[/| \n]?){3}")


@bulk()
def make_tree(
    scores: Any,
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
    text = scores if isinstance(scores, str) else ""
    if isinstance(scores, os.PathLike) or FILE.fullmatch(text[:300]):
        raise InputError(
            f"{brief(str(scores))} is a file's name.", Advice("Read it with {}.", "read_tree()")
        )
    if BOARD.fullmatch(text[:40]):
        raise InputError(
            f"{brief(scores)} looks like a board.", Advice("Give it to {}.", "TicTacToe()")
        )
    if isinstance(scores, Iterator):
        scores = list(itertools.islice(scores, MAX_NODES + 1))
    asked, draft = turns(first, levels), Draft(scores)
    try:
        draft = read_text(scores) if isinstance(scores, str) else draft
        tree = finished(draft, branching, asked, tuple(usual_levels or TURNS), unknown)
    except InputError as error:
        if form := form_of(text):
            raise type(error)(
                f"This looks like {form}, which is not read. Write the tree as "
                '[[3, 5], [2, 9]], or with names: {"A": {"B": [3, 5], "C": [2, 9]}}.'
            ) from None
        note = [f"({brief(draft.title)} was read as the title.)"] if draft.title else []
        raise type(error)(*error.args, *note) from None
    if levels is None and asked and tree.root.to_move == MAX:
        raise InputError("first='min', but the tree says max at its root. Drop one of the two.")
    return replace(tree, unknown=unknown_leaf(tree.root)) if unknown else tree


def turns(first: object, levels: object) -> Cycle | None:
    """The cycle of players that `first` and `levels` ask for, if they ask for one."""
    leader = one_of("first", first, MAX, MIN)
    if levels is None:
        return (MIN, MAX) if leader == MIN else None
    if isinstance(levels, str):
        levels = levels.replace(",", " ").split()
    if not isinstance(levels, Sequence) or not levels:
        raise InputError(f"levels must be a cycle such as ('max', 'chance'), not {brief(levels)}.")
    cycle = tuple(one_of("Each of levels", level, *PLAYERS) for level in levels)
    if leader == MIN and cycle[0] != MIN:
        raise InputError(f"first='min', but levels begins with {cycle[0]!r}. Give levels alone.")
    return cycle


def finished(
    draft: Draft, branching: int | None, asked: Cycle | None, usual: Cycle, unknown: bool
) -> Tree:
    """The tree of a draft, checked against all that was said of it."""
    top, said = draft.top, draft.said
    branching = said.get("branching") if branching is None else branching
    own = draft.levels or {MAX: TURNS, MIN: (MIN, MAX)}.get(said.get("first player", ""))
    if hasattr(top, "is_directed") or has_links(top):
        from .from_graph import read_graph  # NetworkX is slow to import, and lists do not need it

        tree = read_graph(top, asked or own or usual, bool(asked), unknown)
    else:
        tree = build(top, branching, asked or own, usual, unknown)
    root, cycle = tree.root, tree.levels
    if branching is not None and any(len(n.children) not in (0, branching) for n in tree.nodes()):
        raise InputError(f"The nesting gives a shape that is not branching={branching}. Drop one.")
    found = {
        "first player": root.to_move,
        "kind of tree": "expectimax" if said and tree.has_chance else "minimax",
        "branching": branching,
        "depth": root.size.height,
        "number of scores": root.size.leaves,
    }
    for what, value in said.items():
        if value != found[what]:
            raise InputError(f"The {what} is said to be {value}, but is {found[what]}. Change one.")
    start = cycle.index(root.to_move) if root.to_move in cycle else 0
    return replace(tree, title=draft.title or tree.title, levels=cycle[start:] + cycle[:start])


def unknown_leaf(root: TreeNode) -> Path | None:
    """The way to the leaf that was written as x, which gets the score 0."""
    check_size(root.size.nodes)
    todo: list[tuple[TreeNode, Path]] = [(root, ())]
    for node, path in todo:
        todo += [(node.play(move), (*path, move)) for move in node.moves()]
    paths = [path for node, path in todo if node.value is None and not node.children]
    if len(paths) > 1:
        raise InputError(f"{len(paths)} leaves are x. Keep one, and give the others a score.")
    if not paths:
        return None
    root.descend(paths[0]).value = 0
    return paths[0]

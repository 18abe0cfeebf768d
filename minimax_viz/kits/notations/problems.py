"""Where the readers meet the search: anything that a user gives becomes a `Problem`."""

from typing import Any

from ...core.errors import InputError
from ...core.games.protocol import looks_like_game
from ...core.games.tree import Tree
from ...core.search.options import Problem, pose
from .sources import Source, make_tree

SHAPE = ("branching", "first", "levels")  # the options of `score_tree`


def make_problem(source: Source, algorithm: str = "minimax", **options: Any) -> Problem:
    """Read a source, and check the options of its search."""
    given = {name: options.pop(name, None) for name in SHAPE}
    shape = {name: value for name, value in given.items() if value is not None}
    if not isinstance(source, Tree) and not looks_like_game(source):
        source = make_tree(source, **shape)
    elif shape and isinstance(source, Tree):
        raise InputError(f"This tree has its shape already, so {min(shape)}= cannot vary.")
    elif shape:
        raise InputError(f"{min(shape)}= is for score trees. In a game, side= names MAX.")
    return pose(source, algorithm, **options)

"""Where the core meets the readers: anything that a user gives becomes a problem, a run or a graph.

The core reads plain lists and boards itself. A kit is imported only when the input needs it.
"""

import os
from collections.abc import Iterable, Sequence
from numbers import Number
from typing import TYPE_CHECKING, Any

from .core.errors import InputError, brief
from .core.games.building import plain_tree
from .core.games.protocol import A_GAME_NEEDS, Game, Referee, looks_like_game
from .core.games.tictactoe import TicTacToe
from .core.games.tree import Tree
from .core.progress import bulk
from .core.run import Run
from .core.search.nodes import root_of
from .core.search.options import Aids, Evaluate, Options, Order, Problem, Sorter, pose
from .core.search.search import Search

if TYPE_CHECKING:
    from .core.attributes import Graph

Source = Any  # a game, a networkx.DiGraph, or anything that score_tree takes
SHAPE = {"branching": None, "first": "max", "levels": None}  # the options of `score_tree`


def tree_of(scores: Source, **shape: Any) -> Tree:
    is_usual = all(value == SHAPE[name] for name, value in shape.items())
    if is_usual and (tree := plain_tree(scores)):
        return tree
    from .kits.notations.branches import Branch
    from .kits.notations.trees import make_tree

    if not isinstance(scores, Iterable | Number | os.PathLike | Branch):
        raise InputError(f"{brief(scores)} is neither a tree of scores nor a game.", A_GAME_NEEDS)
    return make_tree(scores, **shape)


def read_board(board: object) -> str:
    from .kits.notations import boards

    return boards.read_board(board)


TicTacToe.read_board = read_board  # its constructor is public, so the class is handed the reader


def survey(game: Game, given: Options, mid_game: bool) -> Referee:
    from .kits.more_games.referee import surveyed

    return surveyed(game, given, mid_game)


def checked_order(order: Order, source: Tree | Game) -> Order:
    from .kits.ordering import sorters

    return sorters.checked_order(order, source)


def sorter_for(search: Search) -> Sorter:
    from .kits.ordering import sorters

    return sorters.sorter_for(search)


AIDS = Aids(survey, checked_order, sorter_for)


def make_problem(source: Source, algorithm: str = "minimax", **options: Any) -> Problem:
    """Read a source, and check the options of its search."""
    given = {name: options.pop(name, None) for name in SHAPE}
    shape = {name: value for name, value in given.items() if value is not None}
    if not isinstance(source, Tree) and not looks_like_game(source):
        source = tree_of(source, **shape)
    elif shape and isinstance(source, Tree):
        raise InputError(f"This tree has its shape already, so {min(shape)}= cannot vary.")
    elif shape:
        raise InputError(f"{min(shape)}= is for score trees. In a game, side= names MAX.")
    return pose(source, algorithm, AIDS, **options)


@bulk()
def search(source: Source, algorithm: str = "minimax", **options: Any) -> Run:
    """Search a game, a graph or a score tree with "minimax" or "alphabeta". The options are:

    cut_on_equal=True: alpha-beta cuts when α ≥ β; if False, only when α > β.
    depth, evaluate: stop after so many moves, and take `evaluate(position)` as MAX's value there.
    order: a list of moves or node names, a key function, "best", "worst" or "right-to-left".
    table=False: look repeated positions up in a transposition table.
    bounds: the lowest and the highest score, which let alpha-beta cut more at chance nodes.
    side: the player of a game who is MAX; by default the one who can move soonest.
    branching, first, levels: the shape of a score tree, as in `score_tree`.
    """
    return Run(make_problem(source, algorithm, **options))


def score_tree(
    scores: Source,
    *,
    branching: int | None = None,
    first: str = "max",
    levels: Sequence[str] | None = None,
) -> "Graph":
    """The tree of a flat list of leaf scores, nested lists, a dict of named nodes, or text.

    branching: the children of each node, for a flat list. By default 2, or else 3.
    first: who moves at the root, "max" or "min".
    levels: a repeating cycle of players, such as ("max", "chance", "min", "chance").
    """
    return game_tree(tree_of(scores, branching=branching, first=first, levels=levels))


def read_tree(path: str | os.PathLike[str], **shape: Any) -> "Graph":
    """The tree in a UTF-8 text or CSV file. Takes the options of `score_tree`."""
    from .kits.notations.files import file_text

    text = file_text(path)
    try:
        return score_tree(text, **shape)
    except InputError as error:
        raise type(error)(f"{os.path.basename(path)}:", *error.args) from None


def game_tree(
    game: Source, *, depth: int | None = None, evaluate: Evaluate | None = None, side: object = None
) -> "Graph":
    """The explicit tree of a game. Nodes are paths; at a depth limit the score is an estimate."""
    from .core.graphs.whole import graph_of

    return graph_of(
        root_of(make_problem(game, depth=depth, evaluate=evaluate, side=side), searched=False)
    )

"""Calling a learner's function: what it is given, and whether its answer is right."""

import copy
from collections.abc import Callable
from math import isclose
from typing import Any, NamedTuple

from ...core.errors import InputError
from ...core.games.protocol import CHANCE, MAX, MIN, Move, looks_like_game
from ...core.games.tictactoe import TicTacToe
from ...core.run import Run
from ...core.search.calls import Call
from ...sources import make_problem
from ..more_games.checks import check_parts, has_identity, where
from ..notations.trees import make_tree
from .answers import listed, number_in
from .boards import board_arguments, board_in, cell_in
from .guard import SECONDS_A_NODE, Guard, Outcome
from .options import Options, read_options
from .subjects import nested
from .trees import leaves_of, rescored

Function = Callable[..., object]


class Learner(NamedTuple):
    """A function, how it is to be called, and the guard that calls it."""

    function: Function
    options: Options
    guard: Guard

    @property
    def name(self) -> str:
        name = getattr(self.function, "__name__", "")
        return name if name.isidentifier() else "function"

    def arguments(self, case: Any) -> tuple[Any, ...]:
        """A copy of a tree, a list of scores or a position, which the function may change."""
        if self.options.is_board:
            return board_arguments(case.board, case.to_move, self.options)
        if self.options.is_game:
            return (case if has_identity(case) else copy.deepcopy(case),)
        return (rescored(case),)

    def ask(self, case: Any, nodes: int = 0) -> Outcome:
        """It has more time, the more nodes there are to search."""
        given = self.arguments(case)
        return self.guard.attempt(self.function, *given, extra=nodes * SECONDS_A_NODE)

    def case_of(self, run: Run) -> Any:
        if self.options.is_game:
            return run.root.game
        tree = nested(run.root)
        return tree if self.options.takes == "tree" else [score for _, score in leaves_of(tree)]


def run_for(source: Any, given: dict[str, Any]) -> tuple[Run, Options]:
    """The true search of a source that a function is to be replayed on, and how it is called."""
    if looks_like_game(source) and given.get("takes", "game") == "game":
        given = given | {"takes": "game", "game": source}
    options = read_options(**given)
    if options.is_board:
        game = source
        if not isinstance(source, TicTacToe):
            side = None if options.plays == "either" else options.plays
            game = TicTacToe(board_in(source, options) or source, to_move=side)
        source = game.as_root(options.fast_wins or None)
    if not options.is_game:
        return tree_run(source, options)
    check_parts(source)
    if source.to_move == CHANCE or not tuple(source.moves()):
        raise InputError(f"No player has a move {where(source)}. Give a position where one has.")
    return Run(make_problem(source, "minimax", depth=options.depth, mid_game=True)), options


def tree_run(source: Any, options: Options) -> tuple[Run, Options]:
    tree = make_tree(source)
    inner = [node for node in tree.nodes() if node.children]
    turns = {(node.to_move, c.to_move) for node in inner for c in node.children if c.children}
    if not inner or tree.root.to_move != MAX or turns - {(MAX, MIN), (MIN, MAX)}:
        raise InputError("Nested lists can hold a tree only if MAX begins and the turn alternates.")
    run, height = Run(make_problem(tree, "minimax")), tree.root.size.height
    if options.takes == "tree":
        return run, options
    if any(len(node.children) != 2 for node in inner) or run.call.leaves != 2**height:
        raise InputError("A flat list can hold a tree only of 2, 4, 8… leaves, two to a node.")
    return run, options._replace(height=height)


def best_moves(call: Call) -> list[Move]:
    """A function that averages in floats may order moves that are all but equal either way."""
    pairs = zip(call.moves, call.children, strict=True)
    return [move for move, child in pairs if isclose(child.value, call.value, rel_tol=1e-12)]


def moves_named(outcome: Outcome, moves: Any, options: Options) -> list[Move]:
    """The move that a player gave, if it is one of these. A list may stand for a tuple."""
    answer = outcome.value
    if options.takes != "game":
        answer = cell_in(answer, moves, options)
    elif not isinstance(answer, str | tuple):
        answer = tuple(listed(answer)) or answer
    named = [m for m in moves if isinstance(m, bool) == isinstance(answer, bool) and m == answer]
    return [] if outcome.error else named


def is_right(outcome: Outcome, run: Run, options: Options) -> bool:
    if options.is_game:
        return bool(moves_named(outcome, best_moves(run.call), options))
    number = number_in(outcome.value)
    return number is not None and isclose(number, run.value)

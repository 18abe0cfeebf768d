"""Calling a learner's function: what it is given, and whether its answer is right."""

import copy
from collections.abc import Callable, Iterable
from contextlib import suppress
from math import isclose
from typing import Any, NamedTuple

from ...core.errors import Advice, InputError, brief
from ...core.games.protocol import CHANCE, MAX, MIN, Game, Move, looks_like_game
from ...core.games.tictactoe import TicTacToe
from ...core.run import Run
from ...core.search.calls import Call
from ...core.search.options import Problem
from ...sources import make_problem, tree_of
from ..more_games.checks import has_identity, identity, where
from .answers import listed, number_in
from .boards import board_arguments, board_in, cell_in
from .guard import SECONDS_A_NODE, Guard, Outcome
from .options import CALLS, CheckOptions, misfit, read_options
from .subjects import nested
from .trees import leaves_of, rescored

Function = Callable[..., object]


class Learner(NamedTuple):
    """A function, how it is to be called, and the guard that calls it."""

    function: Function
    options: CheckOptions
    guard: Guard

    def arguments(self, case: Any) -> tuple[Any, ...]:
        """A copy of a tree, a list of scores or a position, which the function may change."""
        if self.options.is_board:
            return board_arguments(case.board, case.to_move, self.options)
        return (copy_of(case) if self.options.is_game else rescored(case),)

    def how_called(self, given: Iterable[str]) -> list[str | Advice]:
        """The call with these arguments, the answer that is wanted, and what changes the call."""
        name, takes = getattr(self.function, "__name__", ""), self.options.takes
        call = f"{name if name.isidentifier() else 'function'}({', '.join(given)})"
        names = {"tree": ["takes"], "scores": ["takes", "height"], "game": ["plays"]}
        *others, last = names.get(takes, ["takes", "marks", "starts", "plays"])
        others += ["takes"] if isinstance(self.options.game, TicTacToe) else []
        advice = [Advice("{}" if name == others[-1] else "{},", name) for name in others]
        first, *rest = [*advice, Advice("or {}." if others else "{}.", last)]
        opening = f"To call it in another way, wrap it in a lambda, or set {first.sentence}"
        wanted = f"It is called as {call}, and should return {CALLS[takes][1]}."
        return [wanted, first._replace(sentence=opening), *rest]

    def misfit(self) -> list[str | Advice]:
        """Why the function cannot be called as the options say, if it cannot."""
        if not callable(self.function):
            given = brief(self.function)
            raise InputError(f"Give the function itself, as in check(minimax), not {given}.")
        names = CALLS[self.options.takes][0]
        if complaint := misfit(self.function, len(names)):
            return [f"The call does not fit your function: {complaint}.", *self.how_called(names)]
        return []

    def ask(self, case: Any, nodes: int = 0) -> Outcome:
        """Call the function on a case. It has more time, the more nodes there are to search."""
        given = self.arguments(case)
        return self.guard.attempt(self.function, *given, extra=nodes * SECONDS_A_NODE)

    def case_of(self, run: Run) -> Any:
        if self.options.is_game:
            return run.root.game
        tree = nested(run.root)
        return tree if self.options.takes == "tree" else [score for _, score in leaves_of(tree)]


def copy_of(game: Game) -> Game:
    """A deep copy; or the position itself, if it can be hashed and has no equal copy.

    Its players may be objects that are equal only to themselves, or it may hold a lock or a file.
    """
    if not has_identity(game):
        return copy.deepcopy(game)
    with suppress(TypeError):
        if identity(duplicate := copy.deepcopy(game)) == identity(game):
            return duplicate
    return game


def problem_at(game: Any, options: CheckOptions) -> Problem:
    """The true search of a position, for the player who is choosing there."""
    if options.is_board:
        board = TicTacToe(game.board, to_move=game.to_move)
        return make_problem(board.as_root(options.fast_wins))
    estimate, player = options.estimate, game.to_move
    evaluate = (lambda position: estimate(position, player)) if estimate else None
    return make_problem(game, depth=options.depth, evaluate=evaluate, mid_game=True)


def run_for(source: Any, given: dict[str, Any]) -> tuple[Run, CheckOptions]:
    """The true search of a source that a function is to be replayed on, and how it is called."""
    if looks_like_game(source) and given.get("takes", "game") == "game":
        given = given | {"takes": "game", "game": source}
    options = read_options(**given)
    if not options.is_game:
        return tree_run(source, options)
    if options.is_board and not isinstance(source, TicTacToe):
        side = None if options.plays == "either" else options.plays
        source = TicTacToe(board_in(source, options) or source, to_move=side)
    if source.to_move == CHANCE or not tuple(source.moves()):
        raise InputError(f"No player has a move {where(source)}. Give a position where one has.")
    return Run(problem_at(source, options)), options


def tree_run(source: Any, options: CheckOptions) -> tuple[Run, CheckOptions]:
    tree = tree_of(source)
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
    """The moves with the best value, give or take the rounding of an average in floats."""
    pairs = zip(call.moves, call.children, strict=True)
    return [move for move, child in pairs if isclose(child.value, call.value, rel_tol=1e-12)]


def moves_named(outcome: Outcome, moves: Any, options: CheckOptions) -> list[Move]:
    """The move that a player gave, if it is one of these. A list may stand for a tuple."""
    answer = outcome.value
    if options.takes != "game":
        answer = cell_in(answer, moves, options)
    elif not isinstance(answer, str | tuple):
        answer = tuple(listed(answer)) or answer
    named = [m for m in moves if isinstance(m, bool) == isinstance(answer, bool) and m == answer]
    return [] if outcome.error else named


def is_right(outcome: Outcome, run: Run, options: CheckOptions) -> bool:
    if options.is_game:
        return bool(moves_named(outcome, best_moves(run.call), options))
    number = number_in(outcome.value)
    return number is not None and isclose(number, run.value)

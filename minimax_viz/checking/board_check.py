"""Checking a learner's tic-tac-toe player."""

import time
from numbers import Integral

from ..games.tictactoe import TicTacToe
from ..run import search
from .cases import TRICKY, BoardCase, board_cases
from .evidence import board_mistake, first_wrong_call
from .guard import Outcome, attempt
from .report import BUDGET, PATIENCE, Failure, Function, Report, diagnosis, what_happened
from .tracing import Trace, board_locator, is_number, recursive_functions


def ask(function: Function, case: BoardCase) -> Outcome:
    patience = PATIENCE * (1 if len(case.values) < 7 else 4)
    return attempt(lambda: function(list(case.cells), case.to_move), patience)


def is_best(case: BoardCase, answer: object) -> bool:
    return isinstance(answer, Integral) and is_number(answer) and answer in case.best


def check_boards(function: Function) -> tuple[Report, Failure | None]:
    started, tried = time.monotonic(), 0
    for case in board_cases():
        budget = (
            BUDGET if len(case.values) < 8 else BUDGET / 2
        )  # the emptiest cost as much as the rest
        if time.monotonic() - started > budget and "".join(case.cells) not in TRICKY:
            continue
        tried += 1
        outcome = ask(function, case)
        if not is_best(case, outcome.value):
            return wrong_move(function, case, outcome, tried)
    return Report(True, tried), None


def wrong_move(
    function: Function, case: BoardCase, outcome: Outcome, tried: int
) -> tuple[Report, Failure]:
    game = TicTacToe(case.cells, to_move=case.to_move)
    run = search(game)
    searchers = recursive_functions(lambda: function(list("XO..X...O"), "X"))
    cells = list(case.cells)
    trace = Trace(lambda: function(cells, case.to_move), board_locator(run.root), searchers)
    left_behind = {
        n for n, (was, now) in enumerate(zip(case.cells, cells, strict=False), 1) if was != now
    }
    name, advice = "", ""
    if not outcome.error:
        name, advice = pattern_of_answers(function, case, outcome.value)
        if not name:
            name, advice = board_mistake(trace, outcome.value, left_behind)
    failure = Failure(run, trace, first_wrong_call(trace))
    best = " or ".join(map(str, case.best))
    opening = f"On {game} with {case.to_move} to move, the best cell is {best}, "
    opening += f"but {what_happened(outcome)}"
    text = diagnosis(opening, failure.finding, advice)
    return Report(
        False, tried, list(case.cells), case.to_move, case.best, outcome.value, name, text
    ), failure


def pattern_of_answers(function: Function, failed: BoardCase, answer: object) -> tuple[str, str]:
    """A mistake that shows in the answers alone, over a few hundred small boards."""
    deadline, answers = time.monotonic() + BUDGET / 2, [(failed, answer)]
    for case in [case for case in board_cases() if len(case.values) < 5][::23]:
        if time.monotonic() > deadline:
            return "", ""
        answers.append((case, ask(function, case).value))
    wrong = [(case, got) for case, got in answers if not is_best(case, got)]
    if all(isinstance(got, int) and got + 1 in case.best for case, got in answers):
        return "cells counted from 0", "cells are counted from 0. They are 1 to 9: add 1."
    if all(max(case.values.values()) < 0 and got not in list(case.values) for case, got in wrong):
        return (
            "no move when all lose",
            "no move is chosen when all lose. Start the best score below a loss.",
        )
    if all(
        isinstance(got, int) and case.values.get(got) == min(case.values.values())
        for case, got in answers
    ):
        return (
            "plays to lose",
            "it always picks the worst move. Are the signs, or max and min, swapped?",
        )
    return "", ""

"""`check`: try a learner's function on every case, and say what is known of a failure."""

import dataclasses
from collections.abc import Sequence
from typing import Any

from ..errors import InputError, brief
from .board_check import BoardCheck
from .conventions import PARAMETERS, misfit, other_input, own_sides
from .guard import Guard
from .options import Options, read_options
from .report import Function, Report
from .tree_check import TreeCheck

WRAPPERS = {
    "tree": "lambda tree: minimax(tree, True)",
    "scores": "lambda s: minimax(0, True, s, 0, height(len(s)))",
    "board": "lambda cells, side: find_best_move(cells, side, 0)",
    "grid": "lambda rows: find_best_move(rows, 0)",
}


def check(
    function: Function,
    *,
    takes: str = "tree",
    prunes: bool = False,
    height: int | None = None,
    marks: Sequence[Any] | None = None,
    starts: str | None = None,
    plays: str | None = None,
    fast_wins: bool = False,
) -> Report:
    """Test a learner's function on many inputs, and report a smallest one that it gets wrong.

    takes="tree": `function(nested_lists)` gives the value, with MAX first.
    takes="scores": `function(flat_list)` gives the value of 2^k leaf scores.
    takes="board": `function(nine_cells, to_move)` gives a best cell, 1-9.
    takes="grid": `function(three_rows)` gives a best (row, column), from 0.
    prunes=True: it must also skip the leaves that every usual alpha-beta skips.
    height: only lists of 2^height scores.
    marks: its own X, O and empty. By default "XO.", or ("X", "O", None) for a grid.
    starts, plays: "X", "O" or "either": who began the game, and whose moves are asked.
        Both are "either" by default, except that X starts on a grid.
    fast_wins=True: it must also take the quickest win and the slowest loss.
    """
    if not callable(function):
        raise InputError(
            f"check() takes the function itself, as in check(minimax), not {brief(function)}."
        )
    options = read_options(
        takes,
        prunes=prunes,
        height=height,
        marks=marks,
        starts=starts,
        plays=plays,
        fast_wins=fast_wins,
    )
    with Guard() as guard:
        if complaint := misfit(function, options.takes):
            return does_not_fit(function, options, guard, complaint)
        kind = BoardCheck if options.is_game else TreeCheck
        checker = kind(function, options, guard)
        report = checker.run()
        sentences, failure = report.details
        if failure is None or failure.wasted:
            return report
        if isinstance(checker, BoardCheck) and (advice := own_sides(checker)):
            return report.explained([*sentences, *advice], failure)
        if advice := other_input(function, options, guard):
            # Its calls and answers on an input that it cannot read prove no mistake.
            report = dataclasses.replace(report, mistake="")
            return report.explained([sentences[0], *advice], failure._replace(finding=None))
        return report


def does_not_fit(function: Function, options: Options, guard: Guard, complaint: str) -> Report:
    call = f"function({', '.join(PARAMETERS[options.takes])})"
    advice = other_input(function, options, guard) or [
        f"Give its other arguments defaults, or wrap it: {WRAPPERS[options.takes]}."
    ]
    opening = f"It is called as {call}, which does not fit yours: {complaint}."
    return Report(False, 0).explained([opening, *advice])

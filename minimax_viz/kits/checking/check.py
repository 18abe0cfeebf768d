"""What `check` does: try a learner's function on every case, and say what is known of a failure."""

import dataclasses
import math
from typing import TYPE_CHECKING, Any

from ...core.errors import InputError, brief
from ...sources import Source
from .board_check import BoardCheck
from .calling import Function, Learner, run_for
from .conventions import misfit, own_boards, own_sides, own_trees, wrapper
from .game_check import check_game
from .guard import Guard
from .options import PARAMETERS, read_options
from .recording import record
from .report import Report, Sentences
from .tree_check import TreeCheck

if TYPE_CHECKING:
    from .replay import Replay


def check(function: Function, *, takes: str = "tree", points: float = 1, **options: Any) -> Report:
    """Test a learner's function on many inputs, and report a small one that it gets wrong.

    takes="tree": `function(nested_lists)` gives the value, with MAX first.
    takes="scores": `function(flat_list)` gives the value of 2^k leaf scores.
    takes="board": `function(nine_cells, to_move)` gives a best cell, 1-9.
    takes="grid": `function(three_rows)` gives a best (row, column), from 0.
    game, depth: `function(position)` gives a best move, looking `depth` moves ahead if given.
    prunes=True: it must also skip the leaves that every usual alpha-beta skips.
    decimals=False: only whole scores.
    height: only lists of 2^height scores.
    marks: its own X, O and empty. By default "XO.", or ("X", "O", None) for a grid.
    starts, plays: "X", "O" or "either": who began the game, and whose moves are asked.
        Both are "either" by default, except that X starts on a grid.
    fast_wins=True: it must also take the quickest win and the slowest loss.
    points: what the check is worth, when it is a part of an assignment.
    """
    given = read_options(takes, **options)
    if (
        isinstance(points, bool)
        or not isinstance(points, int | float)
        or not 0 <= points < math.inf
    ):
        raise InputError(f"points is {brief(points)}, but it must be a number, 0 or more.")
    with Guard() as guard:
        report = verdict(Learner(function, given, guard))
    report.points = points
    return report


def replay(function: Function, source: Source, **options: Any) -> "Replay":
    """Step through your own function's lines on a tree, a board or a position, right or wrong.

    The options are those of `check`, and say how the function is called.
    """
    from .replay import Replay  # ipywidgets is slow to import, and a grader has no need of it

    run, given = run_for(source, options)
    with Guard() as guard:
        learner = Learner(function, given, guard)
        if complaint := does_not_fit(learner):
            raise InputError(*complaint)
        return Replay(record(learner, run))


def verdict(learner: Learner) -> Report:
    if complaint := does_not_fit(learner):
        return Report(False, 0).explained(complaint)
    if learner.options.takes == "game":
        return check_game(learner)
    checker = (BoardCheck if learner.options.is_board else TreeCheck)(learner)
    report = checker.run()
    sentences, failure = report.sentences, report.failure
    if failure is None or failure.wasted:
        return report
    if isinstance(checker, BoardCheck) and (advice := own_sides(checker)):
        return report.explained([*sentences, *advice], failure)
    if advice := own_trees(learner) or own_boards(learner):
        # Its calls and answers on an input that it cannot read prove no mistake.
        report = dataclasses.replace(report, mistake="")
        return report.explained([sentences[0], *advice], failure._replace(finding=None))
    return report


def does_not_fit(learner: Learner) -> Sentences:
    """Why the function cannot be called as the options say, and what to do about it."""
    function, options = learner.function, learner.options
    if not callable(function):
        raise InputError(f"Give the function itself, as in check(minimax), not {brief(function)}.")
    if not (complaint := misfit(function, options.takes)):
        return []
    given = ", ".join(PARAMETERS[options.takes])
    advice = own_trees(learner) or own_boards(learner)
    if not advice and complaint.startswith("missing"):
        wrapped = [] if options.is_game else wrapper(learner)
        advice = ["Give its other arguments defaults, or wrap it to supply them.", *wrapped]
    return [f"It is called as function({given}), which does not fit yours: {complaint}.", *advice]

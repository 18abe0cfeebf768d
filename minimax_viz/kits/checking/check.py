"""`check` tries a learner's function on many inputs, and `replay` steps through it on one."""

import math
from typing import TYPE_CHECKING, Any

from ...core.errors import InputError, brief
from ...sources import Source
from .calling import Function, Learner, run_for
from .guard import Guard
from .options import read_options
from .player_check import PlayerCheck
from .recording import record
from .report import Report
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
    estimate: `estimate(position, player)` is the heuristic there. By default the game's own.
    prunes=True: it must also skip the leaves, or a game's moves, that every usual alpha-beta skips.
    decimals=False: only whole scores.
    height: only lists of 2^height scores.
    marks: its own X, O and empty. By default "XO.", or ("X", "O", None) for a grid.
    starts, plays: "X", "O" or "either": who began the game, and whose moves are asked.
        Both are "either" by default, except that X starts on a grid.
        For a game, `plays` is one of its players.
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
        learner = Learner(function, given, guard)
        if complaint := learner.misfit():
            report = Report(False, 0).explained(complaint)
        else:
            report = (PlayerCheck if given.is_game else TreeCheck)(learner).run()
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
        if complaint := learner.misfit():
            raise InputError(*complaint)
        return Replay(record(learner, run))

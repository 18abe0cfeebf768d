"""What `check` does: try a learner's function on every case, and say what is known of a failure."""

import dataclasses

from ...core.errors import InputError, brief
from .board_check import BoardCheck
from .calling import Learner
from .conventions import misfit, own_boards, own_sides, own_trees, wrapper
from .game_check import check_game
from .options import PARAMETERS
from .report import Report, Sentences
from .tree_check import TreeCheck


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

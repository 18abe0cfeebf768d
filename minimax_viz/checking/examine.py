"""Checking a learner's own search: try many inputs, shrink a failure, and say what went wrong."""

import inspect
import io
from contextlib import redirect_stderr, redirect_stdout

from ..errors import InputError, brief, one_of
from .board_check import check_boards
from .report import Failure, Function, Report
from .tree_check import TreeCheck


class Sink(io.StringIO):
    """Swallows what the function prints. A real file would starve the watching thread."""

    def write(self, text: str) -> int:
        return len(text)


CALLS = {  # the arguments that a function gets, and how another signature is adapted
    "tree": (["nested_lists"], "lambda tree: minimax(tree, True)"),
    "scores": (["flat_list"], "lambda s: minimax(0, True, s, 0, height(len(s)))"),
    "board": (["nine_cells", "to_move"], "lambda cells, side: find_best_move(cells, side, 0)"),
}


def misfit(function: Function, takes: str) -> str:
    """Why the function cannot be called in this way, if it cannot."""
    arguments, example = CALLS[takes]
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError as error:
        return (
            f"With takes={takes!r}, check calls function({', '.join(arguments)}), which does not "
            f"fit yours: {error}. Give its other arguments defaults, or wrap it: {example}."
        )
    except ValueError:  # some built-in functions have no signature
        pass
    return ""


def examine(function: Function, takes: str, prunes: bool) -> tuple[Report, Failure | None]:
    takes = one_of("takes", takes, "tree", "scores", "board")
    if not callable(function):
        raise InputError(
            f"check() takes the function itself, as in check(minimax), not {brief(function)}."
        )
    if prunes and takes == "board":
        raise InputError("prunes=True watches the leaves of a tree. Use takes='tree' or 'scores'.")
    if complaint := misfit(function, takes):
        return Report(False, 0, diagnosis=complaint), None
    with redirect_stdout(Sink()), redirect_stderr(Sink()):
        return (
            check_boards(function) if takes == "board" else TreeCheck(function, takes).run(prunes)
        )

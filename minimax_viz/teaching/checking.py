"""Checking a learner's own search: try many inputs, shrink a failure, and say what went wrong."""

import io
from contextlib import redirect_stderr, redirect_stdout

from ..games.limits import InputError, brief, one_of
from .board_check import check_boards
from .report import Failure, Function, Report
from .tree_check import TreeCheck


class Sink(io.StringIO):
    """Swallows what the function prints. A real file would starve the watching thread."""

    def write(self, text: str) -> int:
        return len(text)


def examine(function: Function, takes: str, prunes: bool) -> tuple[Report, Failure | None]:
    takes = one_of("takes", takes, "tree", "scores", "board")
    if not callable(function):
        raise InputError(
            f"check() takes the function itself, as in check(minimax), not {brief(function)}."
        )
    if prunes and takes == "board":
        raise InputError("prunes=True watches the leaves of a tree. Use takes='tree' or 'scores'.")
    with redirect_stdout(Sink()), redirect_stderr(Sink()):
        return (
            check_boards(function) if takes == "board" else TreeCheck(function, takes).run(prunes)
        )

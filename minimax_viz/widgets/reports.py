"""`check` as a notebook has it: its report draws itself, and can replay the learner's function."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, ParamSpec

from ..checking import check as checking
from ..checking.report import Report

if TYPE_CHECKING:
    from .replay import Replay

P = ParamSpec("P")


class Note(str):
    """A sentence that a notebook shows without quotes."""

    def __repr__(self) -> str:
        return str(self)


class ShownReport(Report):
    def replay(self) -> "Replay | Note":
        """A widget that steps through the function's own lines, on the input that it failed."""
        failure = self.details.failure
        if failure is None:
            return Note(f"{self} There is no failed input to step through.")
        if not failure.trace.events:
            return Note(f"{self} No line of a def ran, so there is nothing to step through.")
        from .replay import Replay  # ipywidgets is slow to import, and a grader has no need of it

        return Replay(failure)

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str | None:
        if self.details.failure is None:
            return None
        from ..checking.pictures import failure_scene
        from ..export.embedding import html_report

        return html_report(str(self), failure_scene(self.details.failure))


def shown(check: Callable[P, Report]) -> Callable[P, ShownReport]:
    @functools.wraps(check)
    def check_and_show(*args: P.args, **options: P.kwargs) -> ShownReport:
        report = ShownReport(False, 0)
        vars(report).update(vars(check(*args, **options)))
        return report

    check_and_show.__module__ = __name__  # where pickle looks for it
    return check_and_show


check = shown(checking.check)

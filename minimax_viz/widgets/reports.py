"""`check`, with a report that draws itself and can replay the learner's function."""

import dataclasses
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ..checking.examine import examine
from ..checking.report import Failure, Report
from ..errors import InputError

if TYPE_CHECKING:
    from .replay import Replay


@dataclasses.dataclass(frozen=True, repr=False)
class ShownReport(Report):
    failure: dataclasses.InitVar[Failure | None] = (
        None  # not a field, so the report stays plain data
    )

    def __post_init__(self, failure: Failure | None) -> None:
        object.__setattr__(self, "_failure", failure)

    def replay(self) -> "Replay":
        """A widget that steps through the function's own lines, on the input that it failed."""
        from .replay import Replay  # ipywidgets is slow to import, and a grader has no need of it

        if (failure := vars(self)["_failure"]) is None:
            raise InputError("This report has no failed input to step through.")
        return Replay(failure)

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str | None:
        from ..checking.pictures import failure_scene
        from ..export.embedding import html_report

        failure = vars(self)["_failure"]
        return html_report(str(self), failure_scene(failure, self.actual)) if failure else None

    def __reduce__(self) -> tuple[Any, ...]:
        return ShownReport, dataclasses.astuple(self)


def check(
    function: Callable[..., object], *, takes: str = "tree", prunes: bool = False
) -> ShownReport:
    """Test a learner's function on many inputs, and report a smallest one that it gets wrong.

    takes="tree": `function(nested_lists)` gives the value, with MAX first.
    takes="scores": `function(flat_list)` gives the value of 2^k leaf scores.
    takes="board": `function(nine_cells, to_move)` gives a best cell, 1-9.
    prunes=True: it must also skip the leaves that alpha-beta skips under both tie rules.
    """
    report, failure = examine(function, takes, prunes)
    return ShownReport(**vars(report), failure=failure)

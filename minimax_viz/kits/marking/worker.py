"""What the process for one hand-in does: run its cells and the teacher's checks, in turn."""

import os
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple
from unittest.mock import patch

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ...core.errors import describe
from ...core.picture.svg import svg_image
from ...core.search.minimax import Minimax
from ..checking import check as checking
from ..checking.answers import fate
from ..checking.guard import AskedForInput, Guard, Stopped
from ..checking.pictures import failure_scene
from ..checking.report import Report, Sentences
from .notebooks import Cell, is_notebook
from .parts import CHECK, Part, Step

PASSED, FAILED, NOT_MARKED = "passed", "failed", "not marked"
SECONDS_TO_LOAD = 18  # more than a call has, since a cell may import a library or fill a table
BORROWED = "It gets its answer from minimax_viz's own search, not from a search of its own."

real_check, start_search = checking.check, Minimax.__init__


class Verdict(NamedTuple):
    result: str
    sentences: Sentences = ()
    counterexample: str = ""
    mistake: str = ""
    picture: str = ""


class Shell(InteractiveShell):
    """IPython with nobody watching."""

    def enable_gui(self, gui: object = None) -> None:
        """There is no window for %matplotlib to set up."""

    def showtraceback(self, *_: object, **__: object) -> None:
        """They are slow to format."""

    def _tee(self, channel: str) -> Any:
        """IPython would keep all that a cell prints, however endless."""
        return nullcontext()

    def ask_exit(self) -> None:
        raise SystemExit

    def run(self, source: str) -> None:
        self.run_cell(source, silent=True).raise_error()  # type: ignore[no-untyped-call]

    def run_file(self, file: Path) -> None:
        self.user_ns["__file__"] = str(file)
        exec(compile(file.read_bytes(), file, "exec"), self.user_ns)


def work(file: Path, steps: list[Step], pipe: Connection) -> None:
    """Say that the process has started, and then send a verdict for each step."""
    if sys.platform != "win32":
        os.setsid()  # so that whatever it starts can be ended with it
    # As in an import, what a .py file has under `if __name__ == "__main__"` does not run.
    module = ModuleType("__main__" if is_notebook(file) else "submission")
    shell = Shell.instance(user_module=module, config=Config(HistoryManager={"enabled": False}))
    os.chdir(file.parent)
    sys.path.append(str(file.parent))  # last, so that a classmate's random.py hides nothing
    sys.argv = [str(file)]
    checking.check = lambda *_, **__: Report(True, 0)  # for the student's own checks
    sys.stdout = sys.stderr = open(os.devnull, "w+", encoding="utf-8")  # noqa: SIM115
    for stream in (0, 1, 2):  # for the programs that it starts
        os.dup2(sys.stdout.fileno(), stream)
    pipe.send(None)
    for step in steps:
        if isinstance(step, Cell):
            pipe.send(load(shell.run, step.source))
        elif is_notebook(file) or (loaded := load(shell.run_file, file)).result == PASSED:
            pipe.send(mark(step, shell))
        else:
            pipe.send(loaded)


def load(run: Callable[[Any], None], code: str | Path) -> Verdict:
    """Run a student's cell or file, for as long as it gets on."""
    with Guard() as guard:
        outcome = guard.attempt(run, code, extra=SECONDS_TO_LOAD)
    match outcome.error:
        case None:
            return Verdict(PASSED)
        case SyntaxError(lineno=line, msg=message):
            place = f" at line {line}" if line else ""
            return Verdict(FAILED, [f"It does not compile: SyntaxError{place}: {message}."])
        case Stopped() | AskedForInput() | SystemExit() if isinstance(code, Path):
            advice = 'Code that plays a game belongs under if __name__ == "__main__".'
            return Verdict(FAILED, [f"It {fate(outcome)}", advice])
    return Verdict(result_of(outcome.error), [f"It {fate(outcome)}"])


def result_of(error: BaseException | None) -> str:
    """A library that the student had, and this machine lacks, is no fault of theirs."""
    return NOT_MARKED if isinstance(error, ModuleNotFoundError) else FAILED


def mark(part: Part, shell: Shell) -> Verdict:
    """Run the teacher's cell. The first thing in it that does not pass decides the part."""
    verdicts: list[Verdict] = []
    imported: dict[str, Any] = {}
    for line in part.imports:
        with suppress(Exception):
            exec(line, imported)
    shell.user_ns.update(imported | shell.user_ns | {CHECK: partial(teachers_check, verdicts)})
    try:
        shell.run(part.source)
    except BaseException as error:
        sentence = f"The check's cell raised {describe(error)}."
        if isinstance(error, NameError) and error.name in part.functions:
            sentence = f"It has no function named {error.name}."
        verdicts.append(Verdict(FAILED, [sentence]))
    unused = Verdict(NOT_MARKED, ["The check's cell ran, but did not call check."])
    return min(verdicts, key=lambda verdict: verdict.result == PASSED, default=unused)


def teachers_check(verdicts: list[Verdict], function: Any, *args: Any, **options: Any) -> Report:
    """`check`, which also notes its verdict."""
    thread = threading.get_ident()

    def on_search(*given: Any) -> None:
        """The check searches too, but not while it is calling the student's function."""
        stack = traceback.walk_stack(sys._current_frames()[thread])
        if any(frame.f_code is Guard.attempt.__code__ for frame, _ in stack):
            verdicts.append(Verdict(FAILED, [BORROWED]))
            raise RuntimeError(BORROWED)
        start_search(*given)

    try:
        with patch.object(Minimax, "__init__", on_search):
            report = real_check(function, *args, **options)
    except Exception as error:
        verdicts.append(Verdict(NOT_MARKED if callable(function) else FAILED, [describe(error)]))
        raise
    counterexample = "" if report.counterexample is None else str(report.counterexample)
    if report.to_move is not None:
        counterexample += f" with {report.to_move} to move"
    result, picture = PASSED if report.passed else FAILED, ""
    if report.failure:
        trace = report.failure.trace
        result = NOT_MARKED if trace.guard.has_waited else result_of(trace.outcome.error)
        picture = svg_image(failure_scene(report.failure), counterexample)
    verdicts.append(Verdict(result, report.sentences, counterexample, report.mistake, picture))
    return report

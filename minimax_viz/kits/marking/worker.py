"""What the process for one hand-in does: run each step that it is sent, and give a verdict."""

import ast
import asyncio
import os
import sys
import threading
import traceback
from functools import cache, partial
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
from ..checking.guard import Guard, Outcome, refuse_input
from ..checking.pictures import failure_scene
from ..checking.report import Report, Sentences, html_table
from .parts import Test
from .statements import Statement

PASSED, FAILED, NOT_MARKED = "passed", "failed", "not marked"
BORROWED = "It gets its answer from minimax_viz's own search, not from a search of its own."

real_check, start_search = checking.check, Minimax.__init__
searched = threading.Event()  # set when the student's code calls this package's search


class Verdict(NamedTuple):
    result: str
    sentences: Sentences = ()
    counterexample: str = ""
    mistake: str = ""
    picture: str = ""  # as HTML: the failed input, and the calls that were made on it
    has_searched: bool = False


class OwnCheck:
    """A check that the student has added. It takes no time unless its report is read."""

    def __init__(self, *args: Any, **options: Any) -> None:
        self.report = cache(lambda: real_check(*args, **options))

    def __getattr__(self, name: str) -> object:
        return getattr(self.report(), name)

    def __bool__(self) -> bool:
        return self.report().passed


class Shell(InteractiveShell):
    """IPython with nobody watching."""

    def enable_gui(self, gui: object = None) -> None:
        """There is no window for %matplotlib to set up."""

    def ask_exit(self) -> None:
        raise SystemExit

    def run(self, statement: Statement) -> None:
        compiler: Any = self.compile
        name = compiler.cache(statement.cell.source, statement.cell.number)  # to quote its lines
        tree = ast.Module([statement.node], []) if statement.node else ast.parse(statement.text)
        with compiler.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
            code = compiler(tree, name, "exec")
        if awaited := eval(code, self.user_ns):
            asyncio.run(awaited)


def work(folder: str, pipe: Connection) -> None:
    """Say that the process has started, and then answer each step with its verdict."""
    if sys.platform != "win32":
        os.setsid()  # so that whatever it starts can be ended with it
    module = ModuleType("__main__")
    shell = Shell.instance(user_module=module, config=Config(HistoryManager={"enabled": False}))
    # `python -m` has put the teacher's folder on the path. The student's takes its place.
    sys.path = [place for place in sys.path if Path(place).resolve() != Path.cwd()] + [""]
    os.chdir(folder)
    sys.argv = [""]
    sys.stdout = sys.stderr = open(os.devnull, "w+", encoding="utf-8")  # noqa: SIM115
    for stream in (0, 1, 2):  # for the programs that it starts
        os.dup2(sys.stdout.fileno(), stream)
    with (
        patch.object(Minimax, "__init__", on_search),
        patch.object(checking, "check", OwnCheck),
        patch("builtins.input", refuse_input),
    ):
        pipe.send(None)
        while step := pipe.recv():
            searched.clear()
            verdict = mark(step, shell) if isinstance(step, Test) else load(step, shell)
            pipe.send(verdict._replace(has_searched=searched.is_set()))


def on_search(*given: Any) -> None:
    """Note a search, unless it is the one by which a check finds the right answer."""
    frames = traceback.walk_stack(sys._current_frames()[threading.main_thread().ident or 0])
    callers = {frame.f_code for frame, _ in frames}
    if real_check.__code__ not in callers or Guard.attempt.__code__ in callers:
        searched.set()
        if teachers_check.__code__ in callers:
            raise RuntimeError(BORROWED)
    start_search(*given)


def load(statement: Statement, shell: Shell) -> Verdict:
    try:
        shell.run(statement)
    except SyntaxError as error:
        fault = f"SyntaxError at line {error.lineno}: {error.msg}"
        return Verdict(FAILED, [f"It does not compile: {fault}."])
    except BaseException as error:
        return Verdict(result_of(error), [f"It {fate(Outcome(error=error))}"])
    return Verdict(PASSED)


def result_of(error: BaseException | None) -> str:
    """The result for an error. What this machine lacks is no fault of the student's."""
    return NOT_MARKED if isinstance(error, ModuleNotFoundError | MemoryError) else FAILED


def mark(test: Test, shell: Shell) -> Verdict:
    """Run the teacher's statements. The first thing that does not pass decides."""
    verdicts: list[Verdict] = []
    shell.user_ns["teachers_check"] = partial(teachers_check, verdicts)
    for call in test.check.checks:  # the student may have a `check` of their own
        call.func = ast.copy_location(ast.Name("teachers_check", ast.Load()), call.func)
    try:
        for statement in (*test.before, test.check, *test.after):
            shell.run(statement)
    except BaseException as error:
        sentence = f"The check's cell raised {describe(error)}."
        if isinstance(error, NameError) and error.name in test.check.functions:
            sentence = f"It has no function named {error.name}."
        verdicts.append(Verdict(result_of(error), [sentence]))
    unused = Verdict(NOT_MARKED, ["The check's cell ran, but did not call check."])
    return min(verdicts, key=lambda verdict: verdict.result == PASSED, default=unused)


def teachers_check(verdicts: list[Verdict], function: Any, **options: Any) -> Report:
    """`check`, which also notes its verdict."""
    searched.clear()
    try:
        report = real_check(function, **options)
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
        picture = html_table(report.calls)
        picture += svg_image(failure_scene(report.failure), counterexample)
    verdict = Verdict(result, report.sentences, counterexample, report.mistake, picture)
    verdicts.append(Verdict(FAILED, [BORROWED]) if searched.is_set() else verdict)
    return report

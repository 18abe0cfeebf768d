"""Marking many hand-ins at once: a process for each, watched by the clock."""

import multiprocessing
import os
import re
import signal
import sys
import time
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from ...core.errors import Advice, InputError
from .notebooks import Cell, is_notebook, read_cells, written_answers
from .parts import SECONDS, Assignment, Part, Step
from .worker import FAILED, NOT_MARKED, PASSED, Verdict, work

Verdicts = dict[Step, Verdict]
RAISE_THE_LIMIT = Advice("If it is only slow, raise {}.", "time_limit")
SETTINGS = {
    "PYTHONHASHSEED": "0",  # the same order in a set on every run
    "PYTHONSAFEPATH": "1",  # no hand-in in this folder is imported in place of a library
    "PYTHONDONTWRITEBYTECODE": "1",
    "MPLBACKEND": "Agg",  # no window from a plot,
    "SDL_VIDEODRIVER": "dummy",  # or from a game
    "PIP_NO_INDEX": "1",  # %pip fetches nothing,
    "PIP_DRY_RUN": "1",  # and installs nothing
}

if sys.platform == "linux":  # each process is a copy of one that has done the imports
    from multiprocessing.context import ForkServerProcess as Process

    CORES = len(os.sched_getaffinity(0))
else:
    from multiprocessing.context import SpawnProcess as Process

    CORES = os.cpu_count() or 1


class Row(NamedTuple):
    file: Path
    verdicts: list[Verdict]
    answers: list[str]


def mark_all(
    assignment: Assignment, files: list[Path], seconds: int | None
) -> Generator[Row, None, None]:
    """A row for each file, as each is finished."""
    drawing = ["minimax_viz.kits.export.mpl"] if any(map(is_notebook, files)) else []
    multiprocessing.set_forkserver_preload([__name__, "minimax_viz.cli", *drawing])
    waiting = (mark_one(assignment, file, seconds) for file in files)
    running = deque(islice(waiting, CORES))
    try:
        while running:
            if row := next(running[-1]):
                running.pop()
                running.extend(islice(waiting, 1))
                yield row
            running.rotate()
    finally:
        for job in running:
            job.close()


def mark_one(
    assignment: Assignment, file: Path, seconds: int | None
) -> Generator[Row | None, None, None]:
    """Yields None while it waits for its process, and at last its row."""
    try:
        cells, verdicts = read_cells(file), Verdicts()
    except InputError as error:
        cells, verdicts = [], dict.fromkeys(assignment.parts, Verdict(NOT_MARKED, error.args))
    steps = todo = assignment.steps(cells)
    while any(part not in verdicts for part in assignment.parts):
        with started(file, todo) as pipe:
            try:
                for step in todo:
                    limit = seconds or (step.seconds if isinstance(step, Part) else SECONDS)
                    deadline = time.monotonic() + limit
                    while not pipe.poll(0.02 / CORES):
                        if time.monotonic() > deadline:
                            raise TimeoutError
                        yield None
                    verdicts[step] = pipe.recv()
            except TimeoutError:
                late = f"It did not finish in {limit} seconds."
                verdicts[step] = Verdict(NOT_MARKED, [late, RAISE_THE_LIMIT])
            except (EOFError, BrokenPipeError):
                verdicts[step] = Verdict(FAILED, ["It ended its process."])
        # The next process runs the cells again, but for the one that this one was lost to.
        todo = [s for s in todo if s not in verdicts or (isinstance(s, Cell) and s != step)]
    explained = [with_causes(part, steps, verdicts) for part in assignment.parts]
    yield Row(file, explained, written_answers(assignment.cells, cells))


@contextmanager
def started(file: Path, steps: list[Step]) -> Iterator[Any]:
    """The pipe from a new process. Afterwards it is ended, with all that it has started."""
    pipe, their_end = multiprocessing.Pipe(duplex=False)
    process = Process(target=work, args=(file.absolute(), steps, their_end))
    with their_end, patch.dict(os.environ, SETTINGS):
        process.start()
    try:
        pipe.recv()
        yield pipe
    finally:
        if sys.platform != "win32" and process.pid:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.join()
        pipe.close()


def with_causes(part: Part, steps: list[Step], verdicts: Verdicts) -> Verdict:
    """A part's verdict, with what befell any earlier cell that was to define what it needs."""
    verdict = verdicts[part]
    names = "|".join([*part.functions, *re.findall(r"name '(\w+)' is not", str(verdict.sentences))])
    definition = re.compile(rf"(def|class|import) ({names})\b|\b({names}) *=(?!=)")
    for cell in steps[: steps.index(part)] if verdict.result == FAILED else ():
        result, sentences, *_ = verdicts[cell]
        if isinstance(cell, Cell) and result != PASSED and definition.search(cell.source):
            cause = [f"Cell {cell.number} did not run to its end.", *sentences]
            verdict = verdict._replace(result=result, sentences=[*verdict.sentences, *cause])
    return verdict

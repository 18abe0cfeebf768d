"""Running many hand-ins at once: a process for each, with limits on its time and its memory."""

import multiprocessing
import os
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from multiprocessing.pool import ThreadPool
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import psutil

from ...core.errors import Advice, InputError, describe
from .folders import HandIn, Supplied
from .parts import Assignment, Step, Test
from .rows import Row
from .statements import statements
from .worker import FAILED, NOT_MARKED, PASSED, Verdict, work

SECONDS, SECONDS_FOR_GAMES, MEGABYTES = 60, 600, 1000
RAISE_THE_LIMIT = Advice("If it is only slow, raise {}.", "time_limit")
ONE_AT_A_TIME = threading.Lock()  # neither `ast` nor `multiprocessing` is safe among threads
DRAWING = ["networkx", "minimax_viz.kits.export.figures", "minimax_viz.kits.export.mpl"]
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


class Lost(Exception):
    """A step has cost its process. The argument is the step's verdict."""


class Marker:
    def __init__(self, assignment: Assignment, supplied: Supplied, seconds: int | None) -> None:
        self.assignment, self.supplied, self.seconds = assignment, supplied, seconds
        self.is_stopped = False

    def rows(self, hand_ins: list[HandIn]) -> Generator[Row, None, None]:
        """A row for each hand-in, as each is finished."""
        drawing = [] if all(hand_in.is_python for hand_in in hand_ins) else DRAWING
        multiprocessing.set_forkserver_preload([__name__, "minimax_viz.cli", *drawing])
        with patch.dict(os.environ, SETTINGS), ThreadPool(CORES) as pool:
            try:
                yield from pool.imap_unordered(self.row, hand_ins)
            finally:
                self.is_stopped = True
                pool.terminate()
                pool.join()

    def row(self, hand_in: HandIn) -> Row:
        row = Row(self.assignment, hand_in, [], [])
        try:
            cells = hand_in.cells()
            with ONE_AT_A_TIME:
                code = list(statements(cells, {"check", *self.assignment.spellings}))
            row, steps = Row(self.assignment, hand_in, cells, code), self.assignment.steps(code)
            while not isinstance(steps[-1], Test):  # no part can need it
                steps.pop()
            for step, verdict in zip(steps, self.run(hand_in, steps, {}), strict=True):
                row.add(step, verdict)
        except Exception as error:  # whatever a hand-in holds, it costs no other its mark
            for test in self.assignment.tests:
                row.add(test, Verdict(NOT_MARKED, [describe(error)]))
        return row

    def run(self, hand_in: HandIn, steps: list[Step], lost: dict[int, Verdict]) -> list[Verdict]:
        """A verdict for each step. If one costs the process, all but that one are run again."""
        verdicts: list[Verdict] = []
        settled: dict[object, Verdict] = {}  # a check that has passed, or a cell that has stopped
        try:
            with self.started(hand_in) as ask:
                for number, step in enumerate(steps):
                    key = step.check if isinstance(step, Test) else step.cell
                    verdicts.append(settled.get(key) or lost.get(number) or ask(step))
                    if (verdicts[-1].result == PASSED) == isinstance(step, Test):
                        settled[key] = verdicts[-1]
        except Lost as loss:
            return self.run(hand_in, steps, lost | {len(verdicts): loss.args[0]})
        return verdicts

    @contextmanager
    def started(self, hand_in: HandIn) -> Iterator[Callable[[Step], Verdict]]:
        """A way to ask a new process, in a private folder. Both are gone afterwards."""
        with TemporaryDirectory(prefix="minimax-viz-", ignore_cleanup_errors=True) as private:
            hand_in.copy_to(Path(private), self.supplied)
            pipe, their_end = multiprocessing.Pipe()
            process = Process(target=work, args=(private, their_end))
            with their_end, ONE_AT_A_TIME:
                process.start()
            try:
                pipe.recv()
                yield partial(self.ask, process, pipe)
            finally:
                if sys.platform != "win32" and process.pid:
                    with suppress(OSError):
                        os.killpg(process.pid, signal.SIGKILL)
                with pipe, ONE_AT_A_TIME:
                    process.kill()
                    process.join()

    def ask(self, process: Any, pipe: Any, step: Step) -> Verdict:
        asks = " ".join(step.check.asks) if isinstance(step, Test) else ""
        is_game = re.search("game=|takes=(?!'tree'|'scores')", asks)
        seconds = self.seconds or (SECONDS_FOR_GAMES if is_game else SECONDS)
        deadline, looks = time.monotonic() + seconds, count(1)
        try:
            pipe.send(step)
            while not (self.is_stopped or pipe.poll(0.05)):
                if megabytes_of(process.pid, with_children=next(looks) % 20 == 0) > MEGABYTES:
                    large = f"It took over {MEGABYTES:,} MB of memory, the limit."
                    raise Lost(Verdict(NOT_MARKED, [large]))
                if time.monotonic() > deadline:
                    late = f"It did not finish in {seconds} seconds."
                    raise Lost(Verdict(NOT_MARKED, [late, RAISE_THE_LIMIT]))
            if self.is_stopped:
                raise InputError("Marking was stopped.")
            return Verdict(*pipe.recv())
        except (EOFError, OSError):
            with ONE_AT_A_TIME:
                process.join(5)
            if (process.exitcode or 0) < 0:
                raise Lost(Verdict(NOT_MARKED, ["The system ended its process."])) from None
            raise Lost(Verdict(FAILED, ["It ended its process."])) from None


def megabytes_of(pid: int, with_children: bool) -> float:
    """The memory of a process. Those that it has started are slow to find."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        family = [process, *(process.children(recursive=True) if with_children else ())]
        return float(sum(member.memory_info().rss for member in family) / 1e6)
    return 0

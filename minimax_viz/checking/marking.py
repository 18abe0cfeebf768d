"""Marking many files. Each is loaded and checked in a process of its own, by `submission.py`."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import Advice, InputError
from .options import marks_from_text, read_options
from .report import Sentences

SECONDS_FOR_TREES, SECONDS_FOR_BOARDS = 60, 600
PACKAGE_FOLDER = Path(__file__).parents[2]


class Row(NamedTuple):
    file: str
    passed: bool
    counterexample: str = ""
    mistake: str = ""
    diagnosis: str = ""


class Verdict(NamedTuple):
    """What the process hands back."""

    passed: bool
    sentences: Sentences
    counterexample: str = ""
    mistake: str = ""


class Marker:
    """Marks files by one function and one set of options, which it checks before any file runs."""

    def __init__(self, function: str, seconds: float | None, options: dict[str, Any]) -> None:
        if options.get("marks") is not None:
            options = options | {"marks": marks_from_text(options["marks"])}
        is_game = read_options(**options).is_game
        if not function.isidentifier():
            raise InputError(f"{function!r} is not the name of a function, such as minimax.")
        self.function, self.options = function, options
        self.seconds = seconds or (SECONDS_FOR_BOARDS if is_game else SECONDS_FOR_TREES)

    def mark(self, file: str, spell: Callable[[Advice], str | None]) -> Row:
        verdict = self.verdict(Path(file).absolute())
        diagnosis = InputError(*verdict.sentences).worded(spell)
        return Row(file, verdict.passed, verdict.counterexample, verdict.mistake, diagnosis)

    def verdict(self, file: Path) -> Verdict:
        paths = filter(None, [str(PACKAGE_FOLDER), os.environ.get("PYTHONPATH")])
        # The same order in a set on every run, and no window from a plot or a game.
        settings = {"PYTHONHASHSEED": "0", "MPLBACKEND": "Agg", "SDL_VIDEODRIVER": "dummy"}
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            answer = Path(folder, "verdict")
            try:
                process = subprocess.run(
                    [sys.executable, "-B", "-P", "-m", f"{__package__}.submission"],
                    input=pickle.dumps((file, self.function, self.options, answer)),
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    env=os.environ | settings | {"PYTHONPATH": os.pathsep.join(paths)},
                    timeout=self.seconds,
                )
            except subprocess.TimeoutExpired:
                late = f"The check did not finish in {self.seconds:g} seconds."
                return Verdict(False, [late, Advice("If it is only slow, raise {}.", "time_limit")])
            if not answer.exists():
                ended = f"It ended its process, with code {process.returncode}, before a verdict."
                return Verdict(False, [ended])
            verdict: Verdict = pickle.loads(answer.read_bytes())
            return verdict


def printable(text: str) -> str:
    """Text on one line, with nothing in it that a terminal would act on."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def table_line(row: Row | None, width: int) -> str:
    """A row of the table, or its heading. `width` is that of the longest file name."""
    cells = ["file", "result", "mistake, or what happened"]
    if row:
        cells = [row.file, "passed" if row.passed else "failed", row.mistake or row.diagnosis]
    return printable(f"{cells[0]:{max(width, 4)}}  {cells[1]}  {cells[2]}").rstrip()

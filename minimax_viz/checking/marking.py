"""Marking many files. Each is loaded and checked in a process of its own."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from ..errors import Advice, InputError
from .answers import fate
from .check import check
from .guard import AskedForInput, Guard, Stopped
from .options import read_options
from .report import Sentences

SECONDS_FOR_TREES, SECONDS_FOR_BOARDS = 60, 600
SECONDS_TO_LOAD = 8  # more than for a call, since a file may import large libraries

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
                    [sys.executable, "-B", "-P", "-c", f"import {__name__} as m; m.main()"],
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


def marks_from_text(text: str) -> Sequence[Any]:
    """Marks as a command line has them: three letters, or three words between commas."""
    if "," not in text:
        return text
    return tuple(map(mark_from_text, text.split(",")))


def mark_from_text(word: str) -> Any:
    word = word.strip() or word  # a space alone is a mark
    if word == "None":
        return None
    return int(word) if word.removeprefix("-").isdecimal() else word


def printable(text: str) -> str:
    """Text on one line, with nothing in it that a terminal would act on."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def table_line(row: Row | None, width: int) -> str:
    """A row of the table, or its heading. `width` is that of the longest file name."""
    cells = ["file", "result", "mistake, or what happened"]
    if row:
        cells = [row.file, "passed" if row.passed else "failed", row.mistake or row.diagnosis]
    return printable(f"{cells[0]:{max(width, 4)}}  {cells[1]}  {cells[2]}").rstrip()


def verdict_on(file: Path, name: str, options: dict[str, Any]) -> Verdict:
    try:
        code = compile(file.read_bytes(), file, "exec")
    except SyntaxError as error:
        place = f" at line {error.lineno}" if error.lineno else ""
        return Verdict(False, [f"It does not compile: {type(error).__name__}{place}: {error.msg}."])
    except (OSError, ValueError) as error:
        return Verdict(False, [f"It cannot be read: {error}."])
    # As an import would load it, so that what is under `if __name__ == "__main__"` does not run.
    module = sys.modules["submission"] = ModuleType("submission")
    module.__file__, sys.argv = str(file), [str(file)]
    os.chdir(file.parent)
    sys.path.append(str(file.parent))  # last, so that a classmate's random.py hides nothing
    with Guard() as guard:
        outcome = guard.attempt(exec, code, vars(module), extra=SECONDS_TO_LOAD)
    if outcome.error:
        sentences = [f"While loading, it {fate(outcome)}"]
        if isinstance(outcome.error, Stopped | AskedForInput | SystemExit):
            sentences.append('Code that plays a game belongs under if __name__ == "__main__".')
        return Verdict(False, sentences)
    function = vars(module).get(name)
    if not callable(function):
        return Verdict(False, [f"It has no function named {name}."])
    try:
        report = check(function, **options)
    except InputError as error:
        return Verdict(False, error.args)
    counterexample = "" if report.counterexample is None else str(report.counterexample)
    if report.to_move is not None:
        counterexample += f" with {report.to_move} to move"
    return Verdict(report.passed, report.details.sentences, counterexample, report.mistake)


def main() -> None:
    """What the process for one file does."""
    file, name, options, answer = pickle.load(sys.stdin.buffer)
    answer.write_bytes(pickle.dumps(verdict_on(file, name, options)))
    os._exit(0)  # with no wait for anything that their code left behind

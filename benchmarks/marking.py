"""Marking hand-ins of lesson 8, beside `jupyter execute` on each in turn. And its memory."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
import psutil

from tests.kits.marking.test_homework import BOOK, LESSON, solved

from .cold import head, row

MARK = [sys.executable, "-m", "minimax_viz", "mark"]
EXECUTE = [sys.executable, "-c", "from nbclient.cli import main; main()"]  # `jupyter execute`


def hand_ins(book: object, folder: Path, count: int) -> list[Path]:
    folder.mkdir()
    files = [folder / f"{number}.ipynb" for number in range(count)]
    for file in files:
        nbformat.write(book, file)  # type: ignore[no-untyped-call]
    return files


def seconds(*commands: list[Any]) -> float:
    start = time.perf_counter()
    for command in commands:
        subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def peak_megabytes(command: list[Any]) -> float:
    """Of the command and all its processes, counting shared pages once. Linux only."""
    peak = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                family = [run, *run.children(recursive=True)]
                peak = max(peak, sum(process.memory_full_info().pss for process in family))
            time.sleep(0.02)
    return peak / 1e6


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        head("Solved copies of lesson 8", "minimax-viz mark", "jupyter execute", "Ratio")
        for count in (3, 12):
            files = hand_ins(solved(BOOK), Path(name, f"solved {count}"), count)
            ours = seconds([*MARK, LESSON, *files, "-o", Path(name, "marks.csv")])
            theirs = seconds(*([*EXECUTE, file] for file in files))
            row(count, f"{ours:.1f} s", f"{theirs:.1f} s", f"{theirs / ours:.1f}×")
        print()
        head("Hand-ins of its part 1", "Peak memory")
        book = solved(BOOK)
        book.cells = book.cells[:5]
        for count in (3, 300):
            files = hand_ins(book, Path(name, str(count)), count)
            first = hand_ins(book, Path(name, f"set {count}"), 1)[0]
            command = [*MARK, first, *files, "-o", Path(name, "marks.csv")]
            row(count, f"{peak_megabytes(command):.0f} MB")

"""What marking writes: a line on the terminal, a row of the CSV, and a page for the student."""

import os
from collections.abc import Callable
from html import escape
from pathlib import Path

from ...core.errors import Advice, InputError
from .jobs import Row
from .parts import Assignment
from .worker import PASSED

Spell = Callable[[Advice], str | None]
Cells = dict[str, object]
STYLE = "body{font:16px/1.5 sans-serif;max-width:46em;margin:2em auto}p,pre{white-space:pre-wrap}"


def printable(text: str, but: str = "") -> str:
    """Text with nothing in it that a terminal would act on."""
    return "".join(letter if letter.isprintable() or letter in but else " " for letter in text)


def diagnoses(row: Row, spell: Spell) -> list[str]:
    return [printable(InputError(*verdict.sentences).worded(spell)) for verdict in row.verdicts]


def check_row(row: Row, spell: Spell) -> tuple[str, Cells]:
    """The line and the CSV cells of `minimax-viz check`."""
    verdict, diagnosis = row.verdicts[0], diagnoses(row, spell)[0]
    return f"{verdict.result}  {verdict.mistake or diagnosis}", {
        "passed": verdict.result == PASSED,
        "counterexample": printable(verdict.counterexample),
        "mistake": verdict.mistake,
        "diagnosis": diagnosis,
    }


def mark_row(row: Row) -> tuple[str, Cells]:
    """The line and the CSV cells of `minimax-viz mark`."""
    results = [verdict.result for verdict in row.verdicts]
    *answers, other = (printable(answer, but="\n") for answer in row.answers)
    columns = {"part": results, "diagnosis": diagnoses(row, spelled), "answer": answers}
    cells: Cells = {"passed": results.count(PASSED)}
    for name, texts in columns.items():
        cells |= {f"{name} {number}": text for number, text in enumerate(texts, 1)}
    return "  ".join(f"{result:10}" for result in results), cells | {"other text": other}


def spelled(advice: Advice) -> str:
    """An option of `check` is written in the assignment, and the time limit in the command."""
    return "--time-limit" if advice.name == "time_limit" else advice.in_python()


def page_names(files: list[Path]) -> dict[Path, str]:
    """A name for each file's page, made of as much of its path as differs within the class."""
    shared = os.path.commonpath([os.path.abspath(file.parent) for file in files])
    names: dict[Path, str] = {}
    taken = set()
    for number, file in enumerate(files, 1):
        name = " - ".join(Path(os.path.relpath(file, shared)).with_suffix("").parts)
        name = os.fsencode(name)[:200].decode(errors="ignore")  # what a file system takes
        names[file] = f"{name} ({number})" if name.casefold() in taken else name
        taken.add(names[file].casefold())
    return names


def feedback_page(name: str, row: Row, assignment: Assignment) -> bytes:
    passed = sum(verdict.result == PASSED for verdict in row.verdicts)
    lines = [
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(name)}</title>',
        f"<style>{STYLE}</style><h1>{escape(name)}</h1>",
        f"<p>Parts passed: {passed} of {len(row.verdicts)}.</p>",
    ]
    words = diagnoses(row, spelled)
    for part, verdict, diagnosis in zip(assignment.parts, row.verdicts, words, strict=True):
        lines += [f"<h2>Part {part.number}: {verdict.result}</h2><pre>{escape(part.calls)}</pre>"]
        lines += [f"<p>{escape(diagnosis)}</p>{verdict.picture}"]
    return "\n".join(lines).encode(errors="replace")

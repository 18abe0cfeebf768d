"""A row as people read it: on the terminal, in the table, and on a page for the student."""

import os
from collections.abc import Callable
from html import escape
from itertools import count
from pathlib import Path

from ...core.errors import Advice, InputError
from ..export.files import write_all
from .rows import Row
from .worker import PASSED

Spell = Callable[[Advice], str | None]
Columns = dict[str, object]
WIDTH = 20  # letters: JupyterLab's view of a table hides the start of a longer cell
HEAD = """<!doctype html><html lang="en"><meta charset="utf-8">
<style>body{font:16px/1.5 sans-serif;max-width:46em;margin:2em auto}p,pre{white-space:pre-wrap}
</style>"""


def printable(text: object, but: str = "") -> str:
    """Text with nothing in it that a terminal would act on."""
    text = str(text).encode(errors="backslashreplace").decode()
    return "".join(letter if letter.isprintable() or letter in but else " " for letter in text)


def diagnoses(row: Row, spell: Spell) -> list[str]:
    return [printable(InputError(*verdict.sentences).worded(spell)) for verdict in row.verdicts()]


def spelled(advice: Advice) -> str:
    """An option of `check` is written in the assignment, and the time limit in the command."""
    return "--time-limit" if advice.name == "time_limit" else advice.in_python()


def points(row: Row) -> list[float]:
    parts = zip(row.assignment.parts, row.verdicts(), strict=True)
    return [part.points if verdict.result == PASSED else 0 for part, verdict in parts]


def check_row(row: Row, spell: Spell) -> tuple[str, Columns]:
    """The line and the CSV cells of `minimax-viz check`."""
    verdict, diagnosis = row.verdicts()[0], diagnoses(row, spell)[0]
    return f"{verdict.result}  {verdict.mistake or diagnosis}", {
        "passed": verdict.result == PASSED,
        "counterexample": printable(verdict.counterexample),
        "mistake": verdict.mistake,
        "diagnosis": diagnosis,
    }


def mark_row(row: Row) -> tuple[str, Columns]:
    """The line and the CSV cells of `minimax-viz mark`."""
    name, results = printable(row.hand_in.student), [verdict.result for verdict in row.verdicts()]
    *answers, other = (printable(answer, but="\n") for answer in row.answers)
    return "  ".join(f"{result:10}" for result in results), {
        "student": name if len(name) <= WIDTH else f"{name[: WIDTH - 1]}…",
        "points": f"{sum(points(row)):g}",
        "passed": results.count(PASSED),
        **{f"part {n}": result for n, result in enumerate(results, 1)},
        **{f"diagnosis {n}": words for n, words in enumerate(diagnoses(row, spelled), 1)},
        "noticed": printable(" ".join(dict.fromkeys(row.notes()))),
        **{f"answer {n}": answer for n, answer in enumerate(answers, 1)},
        "other text": other,
    }


def write_page(folder: Path, row: Row) -> None:
    """Write a student's page, named after their path, over no file but their own earlier one."""
    real = row.hand_in.file.resolve()
    path = real.relative_to(Path.cwd() if real.is_relative_to(Path.cwd()) else real.anchor)
    name = os.fsencode(" - ".join(path.with_suffix("").parts))[-200:].decode(errors="ignore")
    title = f"<title>{escape(printable(path))}</title>"
    pages = (folder / (f"{name} ({n}).html" if n > 1 else f"{name}.html") for n in count(1))
    page = next(page for page in pages if not page.exists() or title.encode() in page.read_bytes())
    write_all([(page, "\n".join([HEAD, title, *page_body(row)]).encode(errors="replace"))])


def page_body(row: Row) -> list[str]:
    parts, cells, verdicts = row.assignment.parts, row.assignment.cells, row.verdicts()
    passed, earned = sum(verdict.result == PASSED for verdict in verdicts), points(row)
    lines = [
        f"<h1>{escape(row.hand_in.student)}</h1><p>Parts passed: {passed} of {len(parts)}. "
        f"Points: {sum(earned):g} of {sum(part.points for part in parts):g}.</p>"
    ]
    said = diagnoses(row, lambda _: None)  # a student can set none of the options
    for n, (part, words) in enumerate(zip(parts, said, strict=True)):
        checks = "\n".join(test.check.text for test in part.tests)
        lines += [
            f"<h2>{escape(part.title) or f'Part {n + 1}'}</h2><pre>{escape(checks)}</pre>",
            f"<p><b>Part {n + 1}: {verdicts[n].result}.</b> Points: {earned[n]:g} of "
            f"{part.points:g}.</p><p>{escape(words)}</p>{verdicts[n].picture}",
        ]
    questions = [cells[cell.number - 2].source for cell in cells if cell.is_answer]
    lines += ["<h2>Written answers</h2>"] if any(row.answers) else []
    for question, answer in zip([*questions, "Other text"], row.answers, strict=True):
        lines += [f"<p><b>{escape(question)}</b></p><p>{escape(answer)}</p>"] if answer else []
    return lines

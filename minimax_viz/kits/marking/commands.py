"""`minimax-viz mark` and `minimax-viz check`. The second is an assignment of one part."""

import keyword
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from ...core.errors import InputError
from ..checking.options import read_options
from .feedback import Columns, Spell, check_row, mark_row, printable, write_page
from .folders import Supplied, find, supplied
from .jobs import Marker
from .notebooks import Cell, read_cells
from .parts import Assignment
from .rows import Row
from .sheets import MarkSheet
from .worker import NOT_MARKED, PASSED


def mark(teachers: Path, paths: Sequence[Path], **settings: Any) -> None:
    assignment = Assignment(read_cells(teachers))
    heading = "".join(f"part {number + 1:<7}" for number in range(len(assignment.parts)))
    mark_class(assignment, teachers, paths, heading, mark_row, **settings)


def check(paths: Sequence[Path], spell: Spell, function: str, **given: Any) -> None:
    settings = {name: given.pop(name) for name in ("output", "time_limit")}
    options = {name: value for name, value in given.items() if value is not None}
    if "," in options.get("marks", ""):
        options["marks"] = tuple(map(mark_from_text, options["marks"].split(",")))
    read_options(**options)
    if not function.isidentifier() or keyword.iskeyword(function):
        raise InputError(f"{function!r} is not the name of a function, such as minimax.")
    words = [function, *(f"{name}={value!r}" for name, value in options.items())]
    assignment = Assignment([Cell(1, f"mv.check({', '.join(words)})")])
    heading = "result  mistake, or what happened"
    mark_class(assignment, None, paths, heading, lambda row: check_row(row, spell), **settings)


def mark_from_text(word: str) -> Any:
    word = word.strip() or word  # a space alone is a mark
    if word == "None":
        return None
    return int(word) if word.removeprefix("-").isdecimal() else word


def mark_class(
    assignment: Assignment,
    teachers: Path | None,
    paths: Sequence[Path],
    heading: str,
    describe: Callable[[Row], tuple[str, Columns]],
    output: str | None,
    time_limit: int | None,
    feedback: Path | None = None,
) -> None:
    """Print each row and write it as it comes, so that an interruption loses none."""
    sheet = MarkSheet(output) if output else None
    given = supplied(assignment, teachers.parent, paths) if teachers else Supplied({}, {})
    ours = [teachers, feedback, sheet and sheet.file, *given.files.values()]
    hand_ins = find(paths, {f.resolve() for f in ours if f}, teachers.stem if teachers else None)
    if not hand_ins:
        raise InputError(f"{paths[0]} has no hand-in.")
    if feedback:
        feedback.mkdir(parents=True, exist_ok=True)
    total, width = len(hand_ins), max(len(printable(hand_in.file)) for hand_in in hand_ins)

    def say(count: int, file: object, line: str) -> None:
        click.echo(f"{count:{len(str(total))}}/{total}  ", nl=False, err=True)
        click.echo(f"{printable(file):{width}}  {line}".rstrip())

    click.echo("Running the code in these files, with your rights and no sandbox.", err=True)
    say(0, "file", heading)
    done = passed = unjudged = 0
    try:
        with closing(Marker(assignment, given, time_limit).rows(hand_ins)) as rows:
            for row in rows:
                line, cells = describe(row)
                if sheet:
                    place = hand_ins.index(row.hand_in)
                    sheet.add(place, {"file": printable(row.hand_in.file), **cells})
                if feedback:
                    write_page(feedback, row)
                done += 1
                results = {verdict.result for verdict in row.verdicts()}
                passed += results == {PASSED}
                unjudged += NOT_MARKED in results
                say(done, row.hand_in.file, line)
    except KeyboardInterrupt:
        kept = f" Their rows are in {sheet.place}" if sheet and done else ""
        click.echo(f"\nStopped after {done} of {total} hand-ins.{kept}", nl=False)
        raise
    if sheet and sheet.place != sheet.file:
        click.echo(f"{sheet.file} is as it was: is it open in another program, or read-only?")
    if unjudged:
        click.echo(f"Not marked in full: {unjudged}. The diagnoses say why.", err=True)
    whole = " every part" if len(assignment.parts) > 1 else ""
    click.echo(f"{passed} of {total} passed{whole}." + (f" Wrote {sheet.place}" if sheet else ""))

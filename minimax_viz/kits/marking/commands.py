"""`minimax-viz mark` and `minimax-viz check`. The second is an assignment of one part."""

import keyword
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from ...core.errors import InputError
from ..checking.options import read_options
from ..export.files import as_csv, target, write_all
from .jobs import Row, mark_all
from .notebooks import Cell, files_in, read_cells
from .parts import Assignment
from .sheets import Cells, Spell, check_row, feedback_page, mark_row, page_names, printable
from .worker import PASSED


def mark(teachers: Path, paths: Sequence[Path], **settings: Any) -> None:
    assignment, files = Assignment(read_cells(teachers)), hand_ins(paths, [".ipynb"], but=teachers)
    heading = "".join(f"part {part.number:<7}" for part in assignment.parts)
    mark_class(assignment, files, heading, mark_row, **settings)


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
    files, heading = hand_ins(paths, [".py", ".ipynb"]), "result  mistake, or what happened"
    mark_class(assignment, files, heading, lambda row: check_row(row, spell), **settings)


def mark_from_text(word: str) -> Any:
    word = word.strip() or word  # a space alone is a mark
    if word == "None":
        return None
    return int(word) if word.removeprefix("-").isdecimal() else word


def hand_ins(paths: Sequence[Path], suffixes: Sequence[str], but: Path | None = None) -> list[Path]:
    """Each file once. A student's folder that holds none is named, so that nobody is missed."""
    files = {file.resolve(): file for path in paths for file in files_in(path, suffixes)}
    files.pop(but.resolve() if but else Path(), None)
    if not files:
        raise InputError(f"There is no hand-in ({' or '.join(suffixes)}) in {paths[0]}.")
    used = {place for file in files.values() for place in (file, *file.parents)}
    for entry in sorted(entry for path in paths for entry in path.glob("[!._]*")):
        if entry not in used and (entry.is_dir() or entry.suffix == ".zip"):
            click.echo(printable(f"Left out, as it holds no unpacked hand-in: {entry}"), err=True)
    return list(files.values())


def mark_class(
    assignment: Assignment,
    files: list[Path],
    heading: str,
    describe: Callable[[Row], tuple[str, Cells]],
    output: str | None,
    time_limit: int | None,
    feedback: Path | None = None,
) -> None:
    """Print each row and write it as it comes, so that an interruption loses none."""
    sheet = target(output) if output else None
    if sheet and sheet.suffix.lower() != ".csv":
        raise InputError(f"The marks go to a .csv file, not to {output}.")
    if feedback:
        feedback.mkdir(parents=True, exist_ok=True)
    names = page_names(files) if feedback else {}
    width = max(len(str(file)) for file in files)

    def say(count: int, file: object, line: str) -> None:
        click.echo(f"{count:{len(str(len(files)))}}/{len(files)}  ", nl=False, err=True)
        click.echo(printable(f"{file!s:{width}}  {line}".rstrip()))

    click.echo("Running the code in these files, with your rights and no sandbox.", err=True)
    say(0, "file", heading)
    table, passed = {}, 0
    try:
        with closing(mark_all(assignment, files, time_limit)) as rows:
            for row in rows:
                line, cells = describe(row)
                table[row.file] = [printable(str(row.file)), *cells.values()]
                if sheet:
                    so_far = [table[file] for file in files if file in table]
                    write_all([(sheet, as_csv([["file", *cells], *so_far]))])
                if feedback:
                    page = feedback_page(names[row.file], row, assignment)
                    write_all([(feedback / f"{names[row.file]}.html", page)])
                say(len(table), row.file, line)
                passed += all(verdict.result == PASSED for verdict in row.verdicts)
    except KeyboardInterrupt:
        kept = f" Their rows are in {sheet}" if sheet and table else ""
        click.echo(f"\nStopped after {len(table)} of {len(files)} hand-ins.{kept}", nl=False)
        raise
    whole = " every part" if len(assignment.parts) > 1 else ""
    click.echo(f"{passed} of {len(files)} passed{whole}." + (f" Wrote {sheet}" if sheet else ""))

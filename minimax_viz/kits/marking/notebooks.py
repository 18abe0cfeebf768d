"""Finding hand-ins, and reading their cells and written answers."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError

QUESTION_LENGTH = 20  # a shorter line of the assignment could begin an answer by chance


class Cell(NamedTuple):
    number: int
    source: str
    id: str = ""
    is_code: bool = True
    is_answer: bool = False
    is_locked: bool = False


def files_in(path: Path, suffixes: Sequence[str]) -> list[Path]:
    """The file itself, or those of a folder by name, except what Jupyter and macOS leave there."""
    files = [] if path.is_dir() else [path]
    for folder, folders, names in os.walk(path):
        folders[:] = [name for name in folders if name[0] != "." and name != "__MACOSX"]
        shown = (Path(folder, name) for name in names if name[0] != ".")
        files += [file for file in shown if file.suffix.lower() in suffixes]
    return sorted(files, key=lambda file: str(file).casefold())


def is_notebook(file: Path) -> bool:
    return file.suffix.lower() != ".py"


def read_cells(file: Path) -> list[Cell]:
    """A .py file has none, since it is imported whole."""
    if not os.access(file, os.R_OK):
        raise InputError(f"{file.name} cannot be read.")
    if not is_notebook(file):
        return []
    import nbformat  # slow to import

    try:  # not validated, since Jupyter opens a notebook with small faults too
        text = file.read_text(encoding="utf-8-sig")
        book = nbformat.convert(nbformat.reader.reads(text), 4)  # type: ignore[no-untyped-call]
        return [
            Cell(
                number,
                "".join(cell.source),
                str(cell.get("id", "")),
                is_code={"code": True, "markdown": False, "raw": False}[cell.cell_type],
                is_answer="answer" in cell.metadata.get("tags", ()),
                is_locked=cell.metadata.get("editable") is False,
            )
            for number, cell in enumerate(book.cells, 1)
        ]
    except Exception as error:  # damaged JSON fails in many ways
        raise InputError(f"{file.name} cannot be read as a notebook: {error!s:.100}") from None


def written_answers(assignment: list[Cell], hand_in: list[Cell]) -> list[str]:
    """The student's text for each answer cell, and last the text that belongs to none.

    Text is an answer if it is in the answer's cell, or between its question and the assignment's
    next line. So it is kept wherever it was typed.
    """
    boxes = [cell for cell in assignment if cell.is_answer]
    slots = {cell.id: slot for slot, cell in enumerate(boxes) if cell.id}
    elsewhere = len(boxes)
    follows: dict[str, int] = {}  # each line of the assignment, and the answer that comes after it
    for cell in assignment:
        near = [slot for slot, box in enumerate(boxes) if box.number - cell.number in (0, 1)]
        for line in () if cell.is_code else filter(str.strip, cell.source.splitlines()):
            follows[line.strip()] = near[0] if near else elsewhere

    answers, slot = [""] * (len(boxes) + 1), elsewhere
    questions = [line for line in follows if len(line) >= QUESTION_LENGTH]
    for cell in hand_in:
        if cell.is_code and cell.id not in slots:
            slot = elsewhere
            continue
        for line in [*cell.source.splitlines(), ""]:
            given = max(filter(line.strip().startswith, questions), key=len, default=line.strip())
            if given in follows:
                slot, line = follows[given], line.replace(given, "", 1).strip()
            if line or given not in follows:
                answers[slots.get(cell.id, slot)] += line + "\n"
    return [re.sub(r"\n{3,}", "\n\n", answer.strip()) for answer in answers]

"""Reading a notebook's cells, and the written answers in them."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError

QUESTION_LENGTH = 20  # a shorter line of the assignment could begin an answer by chance
MAX_BYTES = 100_000_000


class Cell(NamedTuple):
    number: int
    source: str
    id: str = ""
    is_code: bool = True
    is_answer: bool = False
    is_locked: bool = False


def is_notebook(file: Path) -> bool:
    """Whether it is named as one, or begins as one does."""
    if file.is_file() and file.suffix.lower() != ".ipynb":
        with suppress(OSError), file.open("rb") as opened:
            return bool(re.match(rb'\W*{\s*"(cells|metadata|nbformat)"', opened.read(99)))
    return file.suffix.lower() == ".ipynb"


def read_cells(file: Path) -> list[Cell]:
    try:  # not validated, since Jupyter opens a notebook with small faults too
        if not file.is_file() or file.stat().st_size > MAX_BYTES:
            raise InputError(f"it must be a file, of at most {MAX_BYTES // 10**6} MB.")
        text = file.read_text(encoding="utf-8-sig")
        if "cells" not in (book := json.loads(text)):  # it is from before version 4
            import nbformat  # slow to import

            book = nbformat.reads(text, 4)  # type: ignore[no-untyped-call]
        return [
            Cell(
                number,
                "".join(cell["source"]),
                str(cell.get("id", "")),
                is_code={"code": True, "markdown": False, "raw": False}[cell["cell_type"]],
                is_answer="answer" in cell["metadata"].get("tags", ()),
                is_locked=cell["metadata"].get("editable") is False,
            )
            for number, cell in enumerate(book["cells"], 1)
        ]
    except Exception as error:  # damaged JSON fails in many ways
        raise InputError(f"{file.name} cannot be read as a notebook: {error!s:.100}") from None


def written_answers(assignment: list[Cell], hand_in: list[Cell]) -> list[str]:
    """The student's text for each answer cell, and last the prose that belongs to none.

    An answer is all that stands between its question and the assignment's next line, in a cell
    of any type.
    """
    boxes = [cell for cell in assignment if cell.is_answer]
    slots = {cell.id: slot for slot, cell in enumerate(boxes) if cell.id}
    code = [cell for cell in assignment if cell.is_code and not cell.is_answer]
    elsewhere = len(boxes)
    follows: dict[str, int] = {}  # each line of the assignment, and the answer that comes after it
    for cell in (cell for cell in assignment if not (cell.is_code or cell.is_answer)):
        slot = next((n for n, box in enumerate(boxes) if box.number == cell.number + 1), elsewhere)
        follows |= {line.strip(): slot for line in cell.source.splitlines() if line.strip()}

    answers, slot = [""] * (len(boxes) + 1), elsewhere
    questions = [line for line in follows if len(line) >= QUESTION_LENGTH]
    for cell in hand_in:
        slot = slots.get(cell.id, slot)
        if cell.is_code and (slot == elsewhere or any(is_copy(cell, ours) for ours in code)):
            slot = elsewhere
            continue
        for line in [*cell.source.splitlines(), ""]:
            given = max(filter(line.strip().startswith, questions), key=len, default=line.strip())
            if given in follows and (given in questions or not cell.is_answer):
                slot, line = follows[given], line.replace(given, "", 1).strip()
            if line or not given:
                answers[slot] += line + "\n"
    return [re.sub(r"\n{3,}", "\n\n", answer.strip()) for answer in answers]


def is_copy(cell: Cell, original: Cell) -> bool:
    """Whether it has the original's id, or its first line, as far as the first bracket."""
    start = re.split(r"[(\n]", original.source)[0]
    return cell.id == original.id != "" or (start != "" and f"\n{start}" in f"\n{cell.source}")

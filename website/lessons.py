"""Which notebooks go into the site, and what the front page says of each."""

import json
import re
import shutil
from pathlib import Path
from typing import Any, NamedTuple

HEADING = r"^#+ +(?:(\d+)\. +)?(.+)"
BOLD_LINE = r"\s+^\*\*((?:(?!\*\*)[\s\S])+\*?)\*\* *$"
# Just what the browser's kernel says of itself. Anything else would count as an edit on opening,
# and a student who had only read a lesson would never see a newer one.
KERNEL = {
    "kernelspec": {"name": "python", "display_name": "Python (Pyodide)", "language": "python"},
    "language_info": {
        "codemirror_mode": {"name": "python", "version": 3},
        "file_extension": ".py",
        "mimetype": "text/x-python",
        "name": "python",
        "nbconvert_exporter": "python",
        "pygments_lexer": "ipython3",
        "version": "3.8",
    },
}


class Lesson(NamedTuple):
    file: Path
    number: str  # from a heading such as "3. Alpha-beta", or empty
    title: str
    question: str  # the bold line under the heading, or empty


def is_for_students(file: Path) -> bool:
    """Not one named "for teachers", nor scratch work that was never given a name."""
    return not re.search(r"(?i)for[-_ ]teachers|^untitled\d*$", file.stem)


def notebooks_in(folder: Path) -> list[Path]:
    """Not those in its folders, where quizzes and their keys are written."""
    return sorted(file for file in folder.glob("*.ipynb") if not file.name.startswith("."))


def notebook(file: Path) -> dict[str, Any]:
    try:
        book: dict[str, Any] = json.loads(file.read_bytes())
        book["cells"], book["metadata"]
    except (ValueError, KeyError, TypeError):
        raise SystemExit(f"{file} cannot be read as a notebook.") from None
    return book


def lesson_of(file: Path) -> Lesson:
    cells = [cell for cell in notebook(file)["cells"] if cell["cell_type"] == "markdown"]
    prose = "\n\n".join("".join(cell["source"]) for cell in cells)
    prose = re.sub(r"(?ms)^```.*?^```", "", prose)  # a comment in an example is no heading
    found = re.search(f"(?m){HEADING}(?:{BOLD_LINE})?", prose)
    if not found:
        return Lesson(file, "", file.stem, "")
    number, title, question = found.groups("")
    return Lesson(file, number, title.strip(), question)


def copy(lessons: list[Lesson], data: Path, target: Path) -> None:
    """The lessons, set to open with the browser's kernel, and the folder of files they read."""
    target.mkdir()
    for lesson in lessons:
        book = notebook(lesson.file)
        book["metadata"] |= KERNEL
        (target / lesson.file.name).write_text(json.dumps(book), encoding="utf-8")
    if data.is_dir():
        shutil.copytree(data, target / data.name, ignore=shutil.ignore_patterns(".*"))

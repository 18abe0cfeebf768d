"""Finding the hand-ins, and making a private copy of the files that each may use."""

import re
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from .notebooks import MAX_BYTES, Cell, is_notebook, read_cells
from .parts import Assignment
from .statements import names_defined

LITTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
MAX_FILES = 1000
IMPORT = "from hand_in import *\nimport hand_in\nglobals().update(vars(hand_in))"  # _names too


class Supplied(NamedTuple):
    """Files from beside the assignment, by their paths within its folder."""

    files: dict[Path, Path]
    rules: dict[Path, Path]  # those that the checks use, which no student's copy replaces


class HandIn(NamedTuple):
    file: Path
    student: str  # its path within the class's folder, without the assignment's name
    is_python: bool
    has_folder: bool  # whether the files around it are the same student's
    beside: list[Path]  # those of them that get no row

    def cells(self) -> list[Cell]:
        if not (self.is_python or is_notebook(self.file)):
            raise InputError(f"{self.file.name} is not a notebook, and has none with it.")
        return [Cell(1, IMPORT)] if self.is_python else read_cells(self.file)

    def copy_to(self, private: Path, supplied: Supplied) -> None:
        """Copy the teacher's files and the student's, as many as fit the limits."""
        own = islice(files_in(self.file.parent), MAX_FILES) if self.has_folder else [self.file]
        files = supplied.files | {f.relative_to(self.file.parent): f for f in own} | supplied.rules
        room = MAX_BYTES
        for name, file in files.items():
            with suppress(OSError):  # code that needs it will say that it is missing
                if file.is_file() and file.stat().st_size <= room:
                    room -= file.stat().st_size
                    (private / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file, private / name)
        if self.is_python:
            shutil.copyfile(self.file, private / "hand_in.py")


def files_in(path: Path) -> Iterator[Path]:
    """The files of a folder, nearest first. A file, or a folder with nothing in it, is itself."""
    inside = [entry for entry in path.glob("[!.]*") if entry.name not in LITTER]
    for entry in sorted(inside, key=lambda entry: (entry.is_dir(), entry.name)):
        yield from [entry] if entry.is_symlink() else files_in(entry)
    if not inside:
        yield path


def find(paths: Sequence[Path], ours: set[Path], name: str | None) -> list[HandIn]:
    """Each file once, but for those that a student keeps in a folder with their one notebook.

    `name` is the assignment's, which tells no student from another. With none, .py files are run.
    """
    found = {f.resolve(): (f, path) for path in paths for f in sorted(files_in(path), key=by_name)}
    named = dict(pair for real, pair in found.items() if ours.isdisjoint([real, *real.parents]))
    python = {file for file in named if not name and file.suffix.lower() == ".py"}
    code = python | set(filter(is_notebook, named))

    # A folder that is named is a class's if it has several notebooks. Any other is a student's.
    counts = Counter(folder for file in code for folder in file.parents)
    tops = {path: path if path.is_dir() else path.parent for path in paths}
    others = {top: {*top.glob("*.ipynb")} - code if name else () for top in set(tops.values())}
    shared = {top for top in others if counts[top] > 1 or others[top]}
    homes = {file.parent for file in code if counts[file.parent] == 1} - others.keys()
    beside: dict[Path, list[Path]] = {home: [] for home in homes}
    hand_ins = []
    for file, path in named.items():
        if file not in code and (home := next((at for at in file.parents if at in homes), None)):
            beside[home].append(file)
            continue
        top, has_folder = tops[path].absolute(), file.parent not in shared
        top = top.parent if has_folder and file.parent == tops[path] else top
        within = file.absolute().relative_to(top).with_suffix("").as_posix()
        student = within.removesuffix(f"/{name}")
        extras = beside.get(file.parent, [])
        hand_ins.append(HandIn(file, student, file in python, has_folder, extras))
    return hand_ins


def by_name(file: Path) -> str:
    return str(file).casefold()


def supplied(assignment: Assignment, folder: Path, paths: Sequence[Path]) -> Supplied:
    """The files beside the assignment that it names, but for any with a function that it checks."""
    theirs = {at for path in paths for at in (path.resolve(), *path.resolve().parents)}
    entries = {entry for entry in folder.glob("[!.]*") if entry.resolve() not in theirs}
    imports = [s for s in assignment.code if s.is_import]
    solutions = "\n".join(s.text for s in imports if s.sets & assignment.checked)
    rules = "\n".join(s.text for s in imports if s.sets & assignment.fixed)
    texts, files = [cell.source for cell in assignment.cells], {}
    while texts:
        text = texts.pop()
        named = {entry for entry in entries if is_named(entry, text)}
        entries -= named
        for file in (file for entry in named for file in islice(files_in(entry), MAX_FILES)):
            source = file.read_text("utf-8-sig", "replace") if file.suffix == ".py" else ""
            is_solution = is_named(file, solutions) or names_defined(source) & assignment.checked
            if not (is_solution or is_notebook(file)):
                files[file.relative_to(folder)] = file
                texts.append(source)  # a module may name other files
    return Supplied(files, {name: file for name, file in files.items() if is_named(file, rules)})


def is_named(entry: Path, text: str) -> bool:
    """Whether some text imports it, or has its name between quotes or in a path."""
    module, name = re.escape(entry.name.removesuffix(".py")), re.escape(entry.name)
    imported = rf"(?m)^\s*(from|import) ([\w., ]*[., ])?{module}\b"
    return bool(re.search(rf"""{imported}|(["'/`]|%run ){name}(["'/`]|$)""", text))

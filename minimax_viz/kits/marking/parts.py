"""The parts of an assignment, and where each is checked among the cells of a hand-in."""

import ast
import builtins
import re
import warnings
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from ...core.errors import InputError
from .notebooks import Cell

CHECK = "teachers_check"  # what a part calls, since a student may have a `check` of their own
MAGICS = TransformerManager()  # type: ignore[no-untyped-call]
TIMING = re.compile(r"(?m)^%%(time|capture)\b.*|%time +")  # magics that would hide a call
SECONDS, SECONDS_FOR_GAMES = 60, 600


class Part(NamedTuple):
    number: int
    id: str
    source: str  # what is run
    imports: tuple[str, ...]  # the assignment's, for a hand-in that has lost them
    calls: str
    functions: frozenset[str]  # the names that it checks

    @property
    def seconds(self) -> int:
        is_game = re.search("game=|takes=(?!'tree'|'scores')", self.calls)
        return SECONDS_FOR_GAMES if is_game else SECONDS


Step = Cell | Part


def parsed(source: str) -> ast.Module | None:
    """A cell as plain Python, if it compiles."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(MAGICS.transform_cell(TIMING.sub("", source)))
    except (SyntaxError, ValueError, RuntimeError, MemoryError):
        return None


def checks_in(tree: ast.AST | None, spellings: set[str]) -> list[ast.Call]:
    nodes = ast.walk(tree) if tree else ()
    return [n for n in nodes if isinstance(n, ast.Call) and ast.unparse(n.func) in spellings]


def names_read(trees: Iterable[ast.AST]) -> frozenset[str]:
    """The names that some code takes from elsewhere."""
    read, made = set(), set(vars(builtins))
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.Name(name, ast.Load()):
                read.add(name)
            case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name):
                made.add(name)
    return frozenset(read - made)


def names_set(cell: ast.Module) -> set[str]:
    """A cell's classes and constants. There are none if it may be the student's to write in."""
    is_blank = "raise NotImplementedError" in ast.unparse(cell)
    if is_blank or any(isinstance(line, ast.FunctionDef) for line in cell.body):
        return set()
    targets = [name for line in cell.body if isinstance(line, ast.Assign) for name in line.targets]
    names = {node.id for name in targets for node in ast.walk(name) if isinstance(node, ast.Name)}
    return names | {line.name for line in cell.body if isinstance(line, ast.ClassDef)}


def checked_by(calls: list[ast.Call]) -> list[ast.AST]:
    return [first for call in calls for first in [*call.args, *call.keywords][:1]]


class Assignment:
    """The teacher's notebook. Each cell that calls `check` is a part."""

    def __init__(self, cells: list[Cell]) -> None:
        self.cells = cells
        self.parts: list[Part] = []
        self.imports: list[str] = []
        self.imported: set[str] = set()
        self.spellings = {"mv.check"}
        self.earlier: list[tuple[Cell, ast.Module]] = []  # the code cells that are no parts
        for cell in (cell for cell in cells if cell.is_code):
            tree = parsed(cell.source)
            if tree is None and "check(" in cell.source:
                raise InputError(f"Cell {cell.number} of the assignment does not compile.")
            self.note_imports(tree.body if tree else [])
            if tree and (calls := checks_in(tree, self.spellings)):
                self.add_part(cell, tree, calls)
            elif tree:
                self.earlier.append((cell, tree))
        if not self.parts:
            raise InputError("No cell of the assignment calls check. Name the assignment first.")

    def note_imports(self, statements: list[ast.stmt]) -> None:
        for line in (s for s in statements if isinstance(s, ast.Import | ast.ImportFrom)):
            self.imports.append(ast.unparse(line))
            for alias in line.names:
                name = alias.asname or alias.name.replace("*", "check")
                self.imported.add(name)
                if alias.name == "minimax_viz":
                    self.spellings.add(f"{name}.check")
                elif "minimax_viz" in self.imports[-1] and alias.name in ("check", "*"):
                    self.spellings.add(name)

    def add_part(self, cell: Cell, tree: ast.Module, calls: list[ast.Call]) -> None:
        text, checked = "\n".join(map(ast.unparse, calls)), checked_by(calls)
        defs = [line for line in tree.body if isinstance(line, ast.FunctionDef)]
        functions = names_read([*checked, *defs]) - self.imported
        if not functions:  # it needs no other cell, so the student writes the function in this one
            tree.body = [line for line in tree.body if line not in defs]
        for call in calls:
            call.func = ast.Name(CHECK)
        options = [k for call in calls for k in call.keywords if k.arg != "function"]
        needed = names_read(options) - self.imported
        functions = (functions | names_read(checked)) - needed
        source = self.given(needed, functions) + ast.unparse(tree)
        number = len(self.parts) + 1
        self.parts.append(Part(number, cell.id, source, (*self.imports,), text, functions))

    def given(self, needed: frozenset[str], functions: frozenset[str]) -> str:
        """The earlier cells that are locked, or define what a check's options need, as a game."""
        source = ""
        for cell, tree in reversed(self.earlier):
            read, made = names_read([tree]) - self.imported, names_set(tree)
            if cell.is_locked or (made & needed and not functions & (read | made)):
                source = f"{ast.unparse(tree)}\n{source}"
                needed = (needed - made) | read
        return source

    def steps(self, hand_in: list[Cell]) -> list[Step]:
        """The code cells, with each part after the student's copy of it, or else at the end."""
        code = [cell for cell in hand_in if cell.is_code]
        matches, room = [], {}
        for cell in code:
            calls = checks_in(parsed(cell.source), self.spellings | {"check", "mv.check"})
            text, names = "\n".join(map(ast.unparse, calls)), names_read(checked_by(calls))
            room[cell.number] = len(calls) or 1
            for part in self.parts:
                is_same_cell = part.id == cell.id != ""
                has_function = bool(part.functions & names - self.imported)
                if is_same_cell or has_function:
                    likeness = is_same_cell or SequenceMatcher(None, part.calls, text).ratio()
                    matches.append((has_function, likeness, cell.number, part))
        matches.sort(reverse=True)  # the best first, and of equals the last: a second try counts
        places = {}
        for *_, number, part in matches:
            if part not in places and room[number] > 0:
                places[part] = number
                room[number] -= len(part.calls.splitlines())
        steps: list[Step] = []
        for cell in code:
            steps += [cell, *(part for part in self.parts if places.get(part) == cell.number)]
        steps += [part for part in self.parts if part not in places]
        while isinstance(steps[-1], Cell):  # no part can need it
            steps.pop()
        return steps

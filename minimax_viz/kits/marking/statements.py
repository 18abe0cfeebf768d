"""A notebook's code as top-level statements, which merging or splitting its cells leaves alone."""

import ast
import builtins
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence

from IPython.core.inputtransformer2 import TransformerManager

from .notebooks import Cell

MAGICS = TransformerManager()  # type: ignore[no-untyped-call]
TIMING = re.compile(r"(?m)^%%(time|capture)\b.*|%time +")  # magics that would hide a statement
STUB = re.compile(r"NotImplementedError|:\s+(pass|\.\.\.)$")


class Statement:
    """One statement of a cell, or with no `node`, the whole of a cell that does not compile."""

    def __init__(self, cell: Cell, node: ast.stmt | None, spellings: set[str]) -> None:
        self.cell, self.node = cell, node
        self.text = ast.unparse(node) if node else cell.source
        self.sets = names_set(node) if node else names_defined(cell.source)
        self.reads = names_read([node] if node else [])
        calls = [n for n in ast.walk(node) if isinstance(n, ast.Call)] if node else []
        self.checks = [call for call in calls if ast.unparse(call.func) in spellings]
        keywords = [keyword for call in self.checks for keyword in call.keywords]
        self.points = [ast.unparse(k.value) for k in keywords if k.arg == "points"]
        functions = [first for call in self.checks for first in [*call.args, *call.keywords][:1]]
        options = [k for k in keywords if k.arg not in ("points", "function")]
        self.asks = [ast.unparse(argument) for argument in [*functions, *options]]
        self.options = names_read(options)
        self.functions = names_read(functions) - self.options
        self.is_import = isinstance(node, ast.Import | ast.ImportFrom)
        self.is_def = isinstance(node, ast.FunctionDef) and not self.checks
        self.is_stub = bool(STUB.search(self.text)) and not cell.is_locked

    def solves_nothing(self, blank: set[str]) -> bool:
        """Whether it is an import, a constant, or a line that calls what has been left blank."""
        value = self.node.value if isinstance(self.node, ast.Assign) else None
        is_wrapper = self.text.count("\n") <= 1 and bool(self.reads & blank)
        return self.is_import or isinstance(value, ast.Constant) or is_wrapper


def statements(cells: Iterable[Cell], spellings: set[str]) -> Iterator[Statement]:
    """Those of the code cells. `spellings` gains each name under which they import `check`."""
    for cell in (cell for cell in cells if cell.is_code):
        try:
            with warnings.catch_warnings(action="ignore"):
                cell = cell._replace(source=MAGICS.transform_cell(TIMING.sub("", cell.source)))
                tree = ast.parse(cell.source)
            spellings.update(name for node in ast.walk(tree) for name in imported_checks(node))
            yield from [Statement(cell, node, spellings) for node in tree.body]
        except (SyntaxError, ValueError, RuntimeError, MemoryError):
            yield Statement(cell, None, spellings)


def imported_checks(node: ast.AST) -> list[str]:
    match node:
        case ast.Import(names):
            return [f"{n.asname or n.name}.check" for n in names if n.name == "minimax_viz"]
        case ast.ImportFrom("minimax_viz", names):
            return [n.asname or "check" for n in names if n.name in ("check", "*")]
    return []


def names_set(node: ast.AST) -> set[str]:
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
            return {name}
        case ast.alias(name, other_name):
            return {other_name or name.partition(".")[0]}
        case ast.comprehension():
            return set()
    return {name for child in ast.iter_child_nodes(node) for name in names_set(child)}


def names_defined(text: str) -> set[str]:
    """The names that the lines of some text would define, if it were Python."""
    return set(map("".join, re.findall(r"(?m)^ {0,3}(?:def|class) (\w+)|^(\w+) *=", text)))


def names_read(trees: Iterable[ast.AST]) -> set[str]:
    """The names that some code takes from elsewhere."""
    read, made = set(), set(vars(builtins))
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.Name(name, ast.Load()):
                read.add(name)
            case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name):
                made.add(name)
    return read - made


def set_by(code: Iterable[Statement]) -> set[str]:
    return {name for statement in code for name in statement.sets}


def read_by(code: Iterable[Statement]) -> set[str]:
    return {name for statement in code for name in statement.reads}


def needs(names: Iterable[str], code: Sequence[Statement]) -> set[str]:
    """The names, and all that the statements which set them read in their turn."""
    needed = set(names)
    while more := read_by(s for s in code if s.sets & needed) - needed:
        needed |= more
    return needed

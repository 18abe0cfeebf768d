"""A small assignment, and a way to mark a class's hand-ins of it."""

import csv
import json
from pathlib import Path

from nbformat.v4 import new_code_cell, new_notebook

from minimax_viz.cli import main

RIGHT = """
def minimax(node, is_max=True):
    if not isinstance(node, list):
        return node
    return (max if is_max else min)(minimax(child, not is_max) for child in node)
"""
WRONG = RIGHT.replace("not is_max", "is_max")
PAIR = """
def solve(scores, is_max):
    if len(scores) == 1:
        return scores[0], None
    half = len(scores) // 2
    values = [solve(part, not is_max)[0] for part in (scores[:half], scores[half:])]
    best = max(values) if is_max else min(values)
    return best, values.index(best)
"""
RULES = """
@dataclass(frozen=True)
class Heap:
    left: int = 5
    to_move: str = "A"
    def moves(self): return [n for n in (1, 2) if n <= self.left]
    def play(self, n): return Heap(self.left - n, "B" if self.to_move == "A" else "A")
    def score(self, player): return -1 if player == self.to_move else 1
"""
TABLE = "table = {Heap(n, side): n % 3 or 1 for n in range(1, 6) for side in 'AB'}"
SET = {  # an assignment's cells, by id
    "imports": "import minimax_viz as mv\nfrom minimax_viz import check",
    "first": "def minimax(node):\n    raise NotImplementedError",
    "check-1": "report = mv.check(minimax)\nreport",
    "second": "def solve(scores, is_max):\n    raise NotImplementedError",
    "check-2": "TOP = True\nassert check(lambda s: solve(s, TOP)[0], takes='scores').passed",
}
SOLVED = SET | {"first": RIGHT, "second": PAIR}
BOTH, FIRST, SECOND = ["passed", "passed"], ["passed", "failed"], ["failed", "passed"]


def save(name, cells, ids=True):
    """Write a file, or a notebook. A cell that is only text is code, and its key is its id."""
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    if isinstance(cells, str):
        return Path(name).write_text(cells, encoding="utf-8")
    made = [new_code_cell(c, id=key) if isinstance(c, str) else c for key, c in cells.items()]
    book = json.loads(json.dumps(new_notebook(cells=made)))
    if not ids:
        book["nbformat_minor"] = 4
        for cell in book["cells"]:
            del cell["id"]
    Path(name).write_text(json.dumps(book), encoding="utf-8")


def marked(hand_ins, *options, assignment=SET, ids=True):
    save("set.ipynb", assignment)
    for name, cells in hand_ins.items():
        save(f"class/{name}.ipynb", cells, ids)
    assert main(["mark", "set.ipynb", "class", "-o", "marks.csv", *options]) == 0
    return {Path(row["file"]).stem: row for row in read_marks()}


def read_marks(name="marks.csv"):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def results(row):
    return [row[name] for name in row if name.startswith("part ")]

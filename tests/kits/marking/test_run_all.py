"""What must always be true of a mark, however the cells have been rearranged.

The oracle is a plain Run All: each cell is given to `exec` in turn, with the real `check`.
"""

import random
from contextlib import suppress
from types import SimpleNamespace

import pytest
from nbformat.v4 import new_code_cell

import minimax_viz as mv

from .classes import PAIR, RIGHT, RULES, TABLE, WRONG, marked, results

PLAYER = "def player(game): return table[game]"
FUNCTIONS = {  # the lines that are typed for each, when it is right and when it is wrong
    "minimax": ([RIGHT], [WRONG]),
    "solve": ([PAIR], [PAIR.replace("not is_max", "is_max")]),
    "player": ([TABLE, PLAYER], [TABLE.replace("n % 3 or 1", "1"), PLAYER]),
}
CHECKS = {  # a check is known by its points, which are powers of two
    "minimax": ["report = mv.check(minimax, points=1)", "report"],
    "solve": [
        "TOP = True",
        "HEIGHT = 2",
        "mv.check(lambda s: solve(s, TOP)[0], takes='scores', height=HEIGHT, points=2)",
    ],
    "player": [
        "start = Heap()",
        "report = mv.check(player, game=start, points=4)",
        "assert report",
    ],
}
USED_AGAIN = ["def minimax(board, side): return 0", "start = 0", "TOP = HEIGHT = None"]


def notebook(order, typed, is_locked):
    """Cells as (id, whether it is read-only, lines)."""
    cells = [
        ("imports", False, ["from dataclasses import dataclass"]),
        ("rules", is_locked, [RULES]),
    ]
    for name in order:
        cells += [(name, False, typed[name]), (f"check-{name}", False, CHECKS[name])]
    return cells


def rearranged(cells, rng, edits):
    cells = list(cells)
    for count, edit in enumerate(edits):
        at = rng.randrange(len(cells))
        key, is_locked, lines = cells[at]
        new = f"{key}-{count}"[-60:]
        if edit == "merge" and at + 1 < len(cells):
            cells[at] = key, is_locked, lines + cells.pop(at + 1)[2]
        elif edit == "split":
            cut = rng.randint(0, len(lines))
            cells[at : at + 1] = [(new, is_locked, lines[:cut]), (key, is_locked, lines[cut:])]
        elif edit == "move":
            cells.insert(rng.randrange(len(cells)), cells.pop(at))
        elif edit == "copy":
            cells.insert(rng.randint(0, len(cells)), (new, is_locked, lines))
        elif edit == "delete" and len(cells) > 1:
            del cells[at]
        elif edit == "use a name again":
            cells[at] = key, is_locked, [*lines, rng.choice(USED_AGAIN)]
    return cells


def as_cells(cells):
    return {
        number: new_code_cell("\n".join(lines), id=f"{key}"[-64:], metadata={"editable": not lock})
        for number, (key, lock, lines) in enumerate(cells)
    }


def passed_in_run_all(cells):
    """The points of each check that passes. It goes on after an error, which asks more of us."""
    passed = set()

    def check(function, **options):
        if report := mv.check(function, **options):
            passed.add(options["points"])
        return report

    space = {"mv": SimpleNamespace(check=check), "__name__": __name__}
    for _, _, lines in cells:
        with suppress(Exception):
            exec("\n".join(lines), space)
    return passed


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 12))]
)
def test_a_part_passes_if_run_all_passes_it_and_only_by_the_students_work(seed):
    rng = random.Random(seed)
    order, is_locked = rng.sample(list(CHECKS), 3), rng.random() < 0.6
    stubs = {name: [f"def {name}(*given):\n    raise NotImplementedError"] for name in order}
    solved = {name: rng.choice([FUNCTIONS[name][0], stubs[name]]) for name in order}
    teachers = rearranged(
        notebook(order, solved, is_locked), rng, rng.choices(["merge", "split"], k=3)
    )
    worth = [[n for n in (1, 2, 4) if f"points={n}" in "".join(lines)] for *_, lines in teachers]
    hand_ins = {}
    for student in range(16 if seed else 6):
        typed = {
            name: rng.choice([*FUNCTIONS[name], FUNCTIONS[name][0], stubs[name]]) for name in order
        }
        edits = ["merge", "merge", "split", "move", "copy", "delete", "use a name again"]
        cells = notebook(order, typed, is_locked)
        hand_ins[str(student)] = rearranged(cells, rng, rng.choices(edits, k=rng.randint(0, 7)))

    books = {name: as_cells(cells) for name, cells in hand_ins.items()}
    rows = marked(books, assignment=as_cells(teachers), ids=seed % 2 == 0)
    for name, cells in hand_ins.items():
        passed, lines = passed_in_run_all(cells), {line for *_, lines in cells for line in lines}
        is_right = {2**n: lines >= set(right) for n, (right, _) in enumerate(FUNCTIONS.values())}
        for result, checks in zip(results(rows[name]), filter(None, worth), strict=True):
            if passed >= set(checks):
                assert result == "passed", (teachers, cells, rows[name])
            if not all(is_right[check] for check in checks):
                assert result != "passed", (teachers, cells, rows[name])

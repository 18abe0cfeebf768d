"""The parts of an assignment, and the steps that run them among the statements of a hand-in."""

import ast
import re
from typing import NamedTuple

from ...core.errors import InputError
from .notebooks import Cell
from .statements import Statement, needs, read_by, set_by, statements


class Test(NamedTuple):
    """A statement of the teacher's that calls `check`, with those around it in its cell."""

    before: list[Statement]
    check: Statement
    after: list[Statement]


Step = Statement | Test


class Part:
    """A cell that calls `check`. What it defines between two checks goes with the second."""

    def __init__(self, cell: list[Statement], above: list[Cell]) -> None:
        prose = re.sub(r"(?s)```.*?```", "", "\n".join(c.source for c in above if not c.is_code))
        self.title: str = ["", *re.findall(r"(?m)^#+ +(.*)", prose)][-1]
        points = [number for statement in cell for number in statement.points] or ["1"]
        if not all(re.fullmatch(r"[\d.]+", number) for number in points):
            raise InputError(f"In cell {len(above)}, write points= as a plain number, 0 or more.")
        self.points = sum(map(float, points))
        self.tests: list[Test] = []
        waiting: list[Statement] = []
        for statement in cell:
            if statement.checks:
                self.tests.append(Test(waiting, statement, []))
                waiting = []
            elif waiting or statement.sets or not self.tests:
                waiting.append(statement)
            else:
                self.tests[-1].after.append(statement)
        self.tests[-1].after.extend(waiting)


class Assignment:
    """The teacher's notebook: its parts, the code that it gives, and the names that it asks for."""

    def __init__(self, cells: list[Cell]) -> None:
        self.cells, self.spellings = cells, {"mv.check"}
        self.code = code = list(statements(cells, self.spellings))
        self.texts = {s.text for s in code}
        if broken := [s.cell.number for s in code if not s.node and "check(" in s.text]:
            raise InputError(f"Cell {broken[0]} of the assignment does not compile.")
        if not (parts := {s.cell for s in code if s.checks}):
            raise InputError("No cell of the assignment calls check. Name the assignment first.")

        # The student's work is every function, stub and undefined name, and all that these use.
        # What is read-only is the teacher's, and so is what a check's options use, such as a game.
        locked = set_by(s for s in code if s.cell.is_locked)
        options = needs((name for s in code for name in s.options), code)
        blank = read_by(code) - set_by(s for s in code if not s.is_stub)
        defs = (set_by(s for s in code if s.is_def or s.is_stub) - locked) | blank
        boxes = {s.cell for s in code if s.sets & defs} - parts  # where students write
        self.checked = {name for s in code for name in (s.functions & defs or s.functions)}
        helpers = needs(self.checked, code) - options - locked
        self.work = self.checked | helpers | defs | set_by(s for s in code if s.cell in boxes)

        # What the teacher wrote for that work may be a solution, and is never run.
        ours = [s for s in code if s.checks or not s.sets & self.work or s.solves_nothing(blank)]
        used = needs(read_by(s for s in ours if s.cell in parts), ours)
        outside = [s for s in ours if s.cell not in parts]
        self.given = [s for s in outside if s.cell.is_locked or s.sets & used]
        self.fixed = set_by(self.given) & used - self.work  # a student's copy may not change these
        self.parts = [
            Part([s for s in ours if s.cell == cell], cells[: cell.number])
            for cell in sorted(parts)
        ]
        self.tests = [test for part in self.parts for test in part.tests]

    def steps(self, hand_in: list[Statement]) -> list[Step]:
        """The student's statements, with the teacher's in the place of their copies."""
        code = self.with_given(hand_in)
        tested = [s for test in self.tests for s in (*test.before, test.check, *test.after)]
        replaced = {s.text for s in tested if s.checks or isinstance(s.node, ast.Assert)}
        places = [(place, test) for test in self.tests for place in self.places(test.check, code)]
        steps: list[Step] = []
        done: list[Statement] = []
        for statement in [*code, None]:
            if statement and statement.text not in replaced:
                steps.append(statement)
                done.append(statement)
            for test in (test for place, test in places if place is statement):
                before = [s for s in test.before if not self.is_in_force(s, done)]
                steps.append(test._replace(before=before))
                done += before
        return steps

    def with_given(self, hand_in: list[Statement]) -> list[Statement]:
        """Put back each given statement that is missing, or changed though a check uses it."""
        code, place = list(hand_in), 0
        for given in self.given:
            is_there = any(s.text == given.text for s in code)
            own = [s for s in code if s.sets & given.sets and s.text not in self.texts]
            changed = [s for s in own if s.sets == given.sets <= self.fixed]
            if not is_there and changed and not given.is_import:
                code[code.index(min(changed, key=lambda s: s.cell.id != given.cell.id))] = given
            elif not is_there and not own:
                used = [n + 1 for n, s in enumerate(code) if s.sets & given.reads & self.work]
                code.insert(max([place, *used[:1]]), given)
            place = next((n + 1 for n, s in enumerate(code) if s.text == given.text), place)
        return code

    def places(self, check: Statement, code: list[Statement]) -> list[Statement | None]:
        """Wherever the student checks its function, or else in its cell, or else last (None)."""
        code = [s for s in code if s.text == check.text or not isinstance(s.node, ast.FunctionDef)]
        copies = [s for s in code if s.asks == check.asks]
        its_cell = [s for s in code if s.cell.id == check.cell.id != ""]
        twins = [test.check for test in self.tests if test.check.asks == check.asks]
        if len(twins) > 1:  # parts with the same check share out its copies by id, or in order
            first, spare = twins.index(check), max(0, len(copies) - len(twins))
            copies = [s for s in copies if s in its_cell] or copies[first : first + spare + 1]
        else:
            own = [s for s in code if all(s.asks != test.check.asks for test in self.tests)]
            copies += [s for s in own if s.functions & check.functions & self.checked]
        return [*copies] or [*its_cell[-1:]] or [None]

    def is_in_force(self, ours: Statement, done: list[Statement]) -> bool:
        """Whether the student's run has this statement already, or their own work in its place."""
        like = [s.text for s in done if s.text == ours.text or s.sets & ours.sets]
        return bool(like) and (like[-1] == ours.text or ours.sets <= self.work)

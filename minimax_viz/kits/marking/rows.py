"""A student's row: from the verdict on each step to that on each part, with its known causes."""

from collections.abc import Iterator

from .folders import HandIn
from .notebooks import Cell, written_answers
from .parts import Assignment, Step, Test
from .statements import Statement, names_defined, needs, read_by, set_by
from .worker import FAILED, NOT_MARKED, PASSED, Verdict

UNDER_MAIN = 'It is imported whole: only code under if __name__ == "__main__" is left out.'


def rank(verdict: Verdict) -> int:
    return [FAILED, NOT_MARKED, PASSED].index(verdict.result)


class Row:
    def __init__(
        self, assignment: Assignment, hand_in: HandIn, cells: list[Cell], code: list[Statement]
    ) -> None:
        self.assignment, self.hand_in, self.cells = assignment, hand_in, cells
        self.own = [s for s in code if s.text not in assignment.texts]
        self.answers = written_answers(assignment.cells, cells)
        self.ran: dict[Statement, Verdict] = {}
        self.best: dict[Statement, Verdict] = {}  # of each check, wherever it has been run

    def add(self, step: Step, verdict: Verdict) -> None:
        """Take in the next step of the run."""
        if not isinstance(step, Test):
            self.ran[step] = verdict
            return
        if verdict.result == FAILED:
            stops = self.stops(step)
            said = [*verdict.sentences, *self.elsewhere(step.check)]
            for cell, stop in stops.items():
                said += [f"{cell} did not run to its end.", *stop.sentences]
                if self.hand_in.is_python:  # it is imported, so it has only this fault
                    said = [*stop.sentences, UNDER_MAIN]
            result = max([verdict, *stops.values()], key=rank).result
            verdict = verdict._replace(result=result, sentences=said)
        self.best[step.check] = max(verdict, self.best.get(step.check, verdict), key=rank)

    def stops(self, test: Test) -> dict[str, Verdict]:
        """What stopped each cell that was to define, or to fill in, something that a test needs."""
        code = [*self.ran, *test.before]
        needed = needs({"*", *test.check.reads}, code)  # `import *` may set any name
        latest = {name: s for s in code for name in s.sets & needed}.values()
        tables = set_by(s for s in latest if not (s.is_def or s.is_import))
        unjudged = [s for s, stop in self.ran.items() if stop.result == NOT_MARKED and not s.is_def]
        fills = [s for s in unjudged if needs(s.reads, code) & tables]
        causes = [s for s in self.ran if s in latest or s in fills]
        return {self.cell_of(s): self.ran[s] for s in causes if self.ran[s].result != PASSED}

    def elsewhere(self, check: Statement) -> Iterator[str]:
        """Say where the hand-in has a function that the check did not get."""
        written = set_by(s for s in self.ran if not s.is_stub)
        missing = needs(check.functions, list(self.ran)) - written
        prose = [c for c in self.cells if not c.is_code and c not in self.assignment.cells]
        for name in sorted(missing | check.functions & self.assignment.checked):
            if later := [s.cell for s in self.own if name in s.sets and s not in self.ran]:
                which = name if name in missing else f"another {name}"
                yield f"Cell {later[0].number} defines {which} further down, after the check."
            elif texts := [cell for cell in prose if name in names_defined(cell.source)]:
                yield f"Cell {texts[0].number} has {name}, but is a Markdown or raw cell, not code."
        defs = [s for s in self.own if s.is_def]
        unused = sorted(set_by(defs) - read_by([*defs, *self.assignment.code]))
        if missing & check.functions and unused:
            yield f"Is it under another name? No check calls {' or '.join(unused[:5])}."

    def cell_of(self, statement: Statement) -> str:
        whose = " of the assignment" if statement in self.assignment.given else ""
        return f"Cell {statement.cell.number}{whose}"

    def verdicts(self) -> list[Verdict]:
        parts = self.assignment.parts
        return [min((self.best[test.check] for test in part.tests), key=rank) for part in parts]

    def notes(self) -> Iterator[str]:
        """What a teacher would want to know, whatever the verdicts."""
        for s in self.own:
            if s in self.ran and self.ran[s].has_searched:
                yield f"{self.cell_of(s)} called minimax_viz's own search."
            for name in [] if s.is_import else sorted(s.sets & self.assignment.fixed):
                yield f"{self.cell_of(s)} has its own {name}, which the assignment gives."
        if self.hand_in.beside:
            yield f"Also in its folder: {', '.join(file.name for file in self.hand_in.beside[:9])}."

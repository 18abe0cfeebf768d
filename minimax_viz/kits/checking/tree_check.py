"""Checking a learner's search of a tree, or of a flat list of scores."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any

from ...core.errors import Advice
from ...core.games.building import nest
from ...core.games.protocol import Path
from ...core.games.scores import show
from ...core.progress import tracked
from ...sources import search
from ..notations.branches import Branch
from .answers import fate, number_in
from .calling import Learner
from .guard import Outcome
from .observing import KEPT, observed
from .reads import Reads, allowed_reads
from .recording import record
from .report import KnownMistake, Report
from .tree_mistakes import pruning_mistake, value_mistake
from .trees import Nested, leaves_of, rescored, smaller, tree_cases, value_of

MAX_TRIES = 3000  # of smaller inputs


class TreeCheck:
    def __init__(self, learner: Learner) -> None:
        self.learner, self.ask = learner, learner.ask
        self.options, self.guard = learner.options, learner.guard
        self.cases = tree_cases(self.options.takes, self.options.height, self.options.decimals)

    def run(self) -> Report:
        for tried, case in enumerate(tracked(self.cases, "Tried {:,} of 300 inputs…"), 1):
            outcome = self.ask(case)
            if self.fault(case, outcome):
                return self.wrong_value(case, outcome, tried)
        if self.options.prunes:
            for case in tracked(self.cases, "Watched the leaves of {:,} of 300 inputs…"):
                if wasted := self.wasted(case):
                    return self.wasted_reads(case, wasted)
        return Report(True, len(self.cases))

    def tree(self, case: Nested) -> Nested:
        return nest(case, 2) if self.options.takes == "scores" else case

    def fault(self, case: Nested, outcome: Outcome) -> str:
        """The kind of failure, or "" for none."""
        number = number_in(outcome.value)
        if number is None:
            return type(outcome.error or outcome.value).__name__
        return "" if math.isclose(number, value_of(self.tree(case))) else "wrong"

    def shrink(self, case: Nested, evidence: Any, find: Callable[[Nested], Any]) -> tuple[Any, Any]:
        """Make a case smaller while `find` still finds evidence on it. Gives both."""
        versions = smaller(case, self.options)
        for _ in range(MAX_TRIES):
            version = next(versions, None)
            if version is None or self.guard.has_stopped:
                break
            if found := find(version):
                case, evidence, versions = version, found, smaller(version, self.options)
        return case, evidence

    def wrong_value(self, case: Nested, outcome: Outcome, tried: int) -> Report:
        kind, first = self.fault(case, outcome), self.cases[0]

        def fails_alike(version: Nested) -> Outcome | None:
            again = self.ask(version)
            return again if self.fault(version, again) == kind else None

        case, outcome = self.shrink(case, outcome, fails_alike)
        run = search(Branch(self.tree(case)))
        sentences: list[str | Advice] = [
            f"On {case} the value is {show(run.value)}, but your function {fate(outcome)}"
        ]
        whole = rescored(case, int)
        if outcome.error and whole != case and not self.ask(whole).error:
            sentences.append("It runs on whole numbers, but a score can be a decimal.")
            sentences.append(Advice("If your course has no decimals, use {}.", "decimals", False))
        calls, recording = observed(self.learner, outcome, run)
        mistake = self.value_mistake(case, outcome)
        if tried > 1 and KEPT not in calls and self.fault(first, self.ask(first)):
            calls += [f"It was right on {first} at first, and is wrong on it now.", KEPT]
        report = Report(False, tried, rescored(case), None, run.value, outcome.value)
        return report.diagnosed([*sentences, *calls], recording, mistake)

    def value_mistake(self, failed: Nested, outcome: Outcome) -> KnownMistake | None:
        answers = []
        for case in [failed, *self.cases]:
            number = number_in((outcome if case is failed else self.ask(case)).value)
            if number is None or self.guard.has_stopped:
                return None
            answers.append((self.tree(case), number))
        return value_mistake(answers)

    @cached_property
    def reads(self) -> Reads:
        return Reads(self.learner)

    def wasted(self, case: Nested) -> set[Path]:
        return self.reads.of(self.tree(case)) - allowed_reads(self.tree(case))

    def wasted_reads(self, case: Nested, wasted: set[Path]) -> Report:
        case, wasted = self.shrink(case, wasted, self.wasted)
        mistake = pruning_mistake(self.reads.of, self.options.height)
        leaves = enumerate(leaves_of(self.tree(case)), 1)
        numbers = [f"leaf {number}" for number, (path, _) in leaves if path in wasted]
        opening = (
            f"On {case} your value is right, but it reads {' and '.join(numbers)} "
            "from the left. Going left to right, alpha-beta skips that under either tie rule."
        )
        run = search(Branch(self.tree(case)))
        recording = record(self.learner, run)._replace(wasted=sorted(wasted))
        report = Report(False, len(self.cases), rescored(case), None, run.value, run.value)
        return report.diagnosed([opening], recording, mistake)

"""Checking a learner's search of a score tree."""

import copy
import math
import time
from collections.abc import Callable

from ..errors import InputError
from ..games.scores import show
from ..reading.nesting import nest
from ..run import search
from .cases import Nested, smaller, tree_cases, tree_of
from .evidence import first_wrong_call
from .guard import Outcome, Stopped, attempt
from .leaves_read import Children, watched
from .mistakes import WASTED_READS, WRONG_VALUES, faulty_reads
from .report import BUDGET, PATIENCE, Failure, Function, Report, diagnosis, what_happened
from .tracing import Trace, is_number, recursive_functions, tree_locator


class TreeCheck:
    def __init__(self, function: Function, takes: str) -> None:
        self.function, self.takes = function, takes
        self.cases = tree_cases(takes)

    def call(self, argument: Nested) -> Outcome:
        return attempt(lambda: self.function(argument), PATIENCE)

    def nested(self, case: Nested) -> Nested:
        return nest(case, 2) if self.takes == "scores" else case

    def fault(self, case: Nested, outcome: Outcome | None = None) -> str:
        """The kind of failure on an input, or "" for none."""
        value, error = outcome or self.call(copy.deepcopy(case))
        if error or not is_number(value):
            return type(error or value).__name__
        return "" if math.isclose(value, search(tree_of(case, self.takes)).value) else "wrong"

    def reads(self, case: Nested) -> set[int]:
        for container in (list, Children):
            read: set[int] = set()
            outcome = self.call(watched(case, read, container))
            seen = set(read)
            if not self.fault(case, outcome):
                return seen
        raise InputError(
            "Cannot see which leaves this function reads: it insists on exact types. "
            "Test for a leaf with isinstance(node, list)."
        )

    def wasted(self, case: Nested) -> frozenset[int]:
        tree = tree_of(case, self.takes)
        numbers = {path: n for n, path in enumerate(search(tree).leaves)}
        runs = (search(tree, "alphabeta", cut_on_equal=rule) for rule in (True, False))
        return frozenset(self.reads(case) - {numbers[path] for run in runs for path in run.leaves})

    def shrink(self, case: Nested, fails: Callable[[Nested], object]) -> Nested:
        deadline = time.monotonic() + BUDGET
        while True:
            tries = (
                c for c in smaller(case, self.takes) if time.monotonic() < deadline and fails(c)
            )
            if (simpler := next(tries, None)) is None:
                return case
            case = simpler

    def run(self, prunes: bool) -> tuple[Report, Failure | None]:
        for tried, case in enumerate(self.cases, 1):
            outcome = self.call(copy.deepcopy(case))
            if self.fault(case, outcome):
                return self.wrong_value(case, outcome, tried)
        for case in self.cases if prunes else ():
            if self.wasted(case):
                return self.wasted_reads(case)
        return Report(True, len(self.cases)), None

    def failure(self, case: Nested) -> Failure:
        run, argument = search(tree_of(case, self.takes)), copy.deepcopy(case)
        deep = list(range(16)) if self.takes == "scores" else nest(list(range(16)), 2)
        searchers = recursive_functions(lambda: self.function(deep))
        locate = tree_locator(run.root, argument, self.takes)
        trace = Trace(lambda: self.function(argument), locate, searchers)
        return Failure(run, trace, first_wrong_call(trace))

    def wrong_value(self, case: Nested, outcome: Outcome, tried: int) -> tuple[Report, Failure]:
        kind, name, advice = self.fault(case, outcome), "", ""
        if not isinstance(outcome.error, Stopped):
            small = self.shrink(case, lambda c: self.fault(c) == kind)
            again = self.call(copy.deepcopy(small))
            if self.fault(small, again):  # it may not fail twice, if it keeps state between calls
                case, outcome = small, again
        if kind == "TypeError" and "." in str(case):
            advice = "a score can be a decimal. Test for a leaf with `not isinstance(node, list)`."
        if kind == "wrong":
            sample = [case, *self.cases[::2]]
            for known, (model, words) in WRONG_VALUES.items():
                if all(self.call(copy.deepcopy(c)).value == model(self.nested(c)) for c in sample):
                    name, advice = known, words
                    break
        failure = self.failure(case)
        opening = f"On {case} the value is {show(failure.run.value)}, but {what_happened(outcome)}"
        text = diagnosis(opening, failure.finding, advice)
        return Report(
            False, tried, case, None, failure.run.value, outcome.value, name, text
        ), failure

    def wasted_reads(self, case: Nested) -> tuple[Report, Failure]:
        case = self.shrink(case, lambda c: not self.fault(c) and self.wasted(c))
        sample = [(self.nested(c), self.reads(c)) for c in self.cases[::3] if branches(c)]
        matches = [
            fault
            for fault in WASTED_READS
            for on_equal in (True, False)
            if all(faulty_reads(tree, fault, on_equal) == read for tree, read in sample)
        ]
        name, wasted = matches[0] if matches else "", self.wasted(case)
        failure = self.failure(case)._replace(finding=None, wasted=wasted)
        which = "leaf " + " and leaf ".join(str(number + 1) for number in sorted(wasted))
        opening = (
            f"On {case} your value is right, but it reads {which} "
            f"from the left, which alpha-beta skips under either tie rule."
        )
        text, value = diagnosis(opening, None, WASTED_READS.get(name, "")), failure.run.value
        return Report(False, len(self.cases), case, None, value, value, name, text), failure


def branches(node: Nested) -> bool:
    """Has every leaf a sibling? One without may be passed up and never looked at."""
    return not isinstance(node, list) or (len(node) > 1 and all(map(branches, node)))

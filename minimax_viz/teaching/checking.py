"""Checking a learner's own search: try many inputs, shrink a failure, and say what went wrong."""

import copy
import io
import math
import time
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from numbers import Integral
from typing import Any, NamedTuple

from ..games.limits import InputError, brief, one_of
from ..games.nesting import nest
from ..games.scores import count, show
from ..games.tictactoe import TicTacToe
from ..searching.run import Run, search
from .cases import TRICKY, BoardCase, Nested, board_cases, smaller, tree_cases, tree_of
from .evidence import Finding, board_mistake, first_wrong_call
from .guard import Outcome, Stopped, attempt, describe, place_of
from .mistakes import WASTED_READS, WRONG_VALUES, faulty_reads
from .reading import Children, watched
from .tracing import Trace, board_locator, is_number, recursive_functions, tree_locator

Function = Callable[..., object]
PATIENCE = 2  # seconds for one call on a small input
BUDGET = 4  # seconds for shrinking, or for the boards after which only the tricky ones are tried


@dataclass(frozen=True)
class Report:
    """The verdict, as plain data. It is true if the function passed."""

    passed: bool
    tried: int
    counterexample: Any = None  # the tree, the scores, or the nine cells
    to_move: str | None = None
    expected: Any = None  # the value, or the list of best cells
    actual: Any = None
    mistake: str = ""  # the name of a known mistake, if there is evidence of one
    diagnosis: str = ""

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return (
            f"Passed on all {count(self.tried, 'input')}."
            if self.passed
            else f"Failed. {self.diagnosis}"
        )


class Failure(NamedTuple):
    """What it takes to draw a failure and to step through it."""

    run: Run
    trace: Trace
    finding: Finding | None
    wasted: frozenset[int] = frozenset()  # leaves read that should have been skipped


class Sink(io.StringIO):
    """Swallows what the function prints. A real file would starve the watching thread."""

    def write(self, text: str) -> int:
        return len(text)


def examine(function: Function, takes: str, prunes: bool) -> tuple[Report, Failure | None]:
    takes = one_of("takes", takes, "tree", "scores", "board")
    if not callable(function):
        raise InputError(
            f"check() takes the function itself, as in check(minimax), not {brief(function)}."
        )
    if prunes and takes == "board":
        raise InputError("prunes=True watches the leaves of a tree. Use takes='tree' or 'scores'.")
    with redirect_stdout(Sink()), redirect_stderr(Sink()):
        return (
            check_boards(function) if takes == "board" else TreeCheck(function, takes).run(prunes)
        )


def what_happened(outcome: Outcome) -> str:
    return f"your function {fate(outcome)}"


def fate(outcome: Outcome) -> str:
    if isinstance(outcome.error, Stopped):
        return f"was still running after some seconds{place_of(outcome.error)}. Is a loop endless?"
    if isinstance(outcome.error, RecursionError):
        return f"recursed without end{place_of(outcome.error)}. Does each call get nearer a leaf?"
    if outcome.error:
        return f"raised {describe(outcome.error)}."
    if outcome.value is None:
        return "returned nothing (None). Does every path end in a return?"
    return f"returned {show(outcome.value) if is_number(outcome.value) else brief(outcome.value)}."


def diagnosis(opening: str, finding: Finding | None, advice: str) -> str:
    call = f" The first call to go wrong: {finding.text}" if finding else ""
    return opening + call + (f" Likely mistake: {advice}" if advice else "")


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


def ask(function: Function, case: BoardCase) -> Outcome:
    patience = PATIENCE * (1 if len(case.values) < 7 else 4)
    return attempt(lambda: function(list(case.cells), case.to_move), patience)


def is_best(case: BoardCase, answer: object) -> bool:
    return isinstance(answer, Integral) and is_number(answer) and answer in case.best


def check_boards(function: Function) -> tuple[Report, Failure | None]:
    started, tried = time.monotonic(), 0
    for case in board_cases():
        budget = (
            BUDGET if len(case.values) < 8 else BUDGET / 2
        )  # the emptiest cost as much as the rest
        if time.monotonic() - started > budget and "".join(case.cells) not in TRICKY:
            continue
        tried += 1
        outcome = ask(function, case)
        if not is_best(case, outcome.value):
            return wrong_move(function, case, outcome, tried)
    return Report(True, tried), None


def wrong_move(
    function: Function, case: BoardCase, outcome: Outcome, tried: int
) -> tuple[Report, Failure]:
    game = TicTacToe(case.cells, to_move=case.to_move)
    run = search(game)
    searchers = recursive_functions(lambda: function(list("XO..X...O"), "X"))
    cells = list(case.cells)
    trace = Trace(lambda: function(cells, case.to_move), board_locator(run.root), searchers)
    left_behind = {
        n for n, (was, now) in enumerate(zip(case.cells, cells, strict=False), 1) if was != now
    }
    name, advice = "", ""
    if not outcome.error:
        name, advice = pattern_of_answers(function, case, outcome.value)
        if not name:
            name, advice = board_mistake(trace, outcome.value, left_behind)
    failure = Failure(run, trace, first_wrong_call(trace))
    best = " or ".join(map(str, case.best))
    opening = f"On {game} with {case.to_move} to move, the best cell is {best}, "
    opening += f"but {what_happened(outcome)}"
    text = diagnosis(opening, failure.finding, advice)
    return Report(
        False, tried, list(case.cells), case.to_move, case.best, outcome.value, name, text
    ), failure


def pattern_of_answers(function: Function, failed: BoardCase, answer: object) -> tuple[str, str]:
    """A mistake that shows in the answers alone, over a few hundred small boards."""
    deadline, answers = time.monotonic() + BUDGET / 2, [(failed, answer)]
    for case in [case for case in board_cases() if len(case.values) < 5][::23]:
        if time.monotonic() > deadline:
            return "", ""
        answers.append((case, ask(function, case).value))
    wrong = [(case, got) for case, got in answers if not is_best(case, got)]
    if all(isinstance(got, int) and got + 1 in case.best for case, got in answers):
        return "cells counted from 0", "cells are counted from 0. They are 1 to 9: add 1."
    if all(max(case.values.values()) < 0 and got not in list(case.values) for case, got in wrong):
        return (
            "no move when all lose",
            "no move is chosen when all lose. Start the best score below a loss.",
        )
    if all(
        isinstance(got, int) and case.values.get(got) == min(case.values.values())
        for case, got in answers
    ):
        return (
            "plays to lose",
            "it always picks the worst move. Are the signs, or max and min, swapped?",
        )
    return "", ""

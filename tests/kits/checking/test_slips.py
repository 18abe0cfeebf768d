"""Hundreds of one-word slips in right programs. We know where each is, so every word is judged.

It takes a seeded sample. `EVERY_SLIP=1 pytest -s` on this file takes all, and prints the shares.
"""

import ast
import copy
import os
import re
import sys
from collections import Counter
from contextlib import suppress

import pytest

import minimax_viz as mv

from ... import oracle
from .programs import PROGRAMS, loaded, slips_in

BLAME = "The first call to go wrong"
FITS = {  # for each name, what the line with the slip can be for
    "players swapped": "turn pick",
    "always maximises": "turn pick",
    "always minimises": "turn pick",
    "first child only": "children window end",
    "last child only": "children",
    "two children only": "children",
    "last child missed": "children",
    "MAX starts at 0": "start window",
    "MIN starts at 0": "start window",
    "best starts at 0": "start",
    "negamax leaf sign": "leaf turn",
    "the score of the wrong side": "leaf turn",
    "no pruning": "window",
    "no cuts at MAX": "window",
    "no cuts at MIN": "window",
    "no deep cutoffs": "window",
    "α overwritten": "window",
    "β overwritten": "window",
    "α and β overwritten": "window",
    "a move not undone": "undo",
    "cells counted from 0": "answer",
    "plays to lose": "root",
    "only one side's win tested": "leaf",
    "search goes on after a win": "end",
    "max and min swapped": "pick",
    "max and min swapped, or the score of the wrong side": "pick leaf",
    "the root always maximises, or the score of the wrong side": "root leaf",
    "the turn does not pass": "turn",
    "all wins score alike": "leaf",
    "the root's best starts at 0": "start",
    "a depth cut-off": "end",
    "a depth cut-off, or best starts at 0": "end start",
}


def small_boards():
    """Some boards of each size up to five free cells, whoever began."""
    level, boards = {("." * 9, "X"), ("." * 9, "O")}, []
    for _ in range(8):
        level = {(b, oracle.other(s)) for a, s in level for b in oracle.after(a, s).values()}
        level = {(board, side) for board, side in level if oracle.after(board, side)}
        boards.append(sorted(level)[:: len(level) // 40 + 1])
    return [position for some in boards[:2:-1] for position in some]


def is_harmless(solve, options, boards):
    """Is it right on the small boards? To try it on all the others would take long."""
    with suppress(Exception):
        for board, side in boards:
            values = oracle.move_values(board, side, 0 if "fast_wins" in options else None)
            if values[solve(list(board), side)] != max(values.values()):
                return False
        return True
    return False


def arguments_of(report, options):
    given = [copy.deepcopy(report.counterexample)]
    return [*given, report.to_move] if options.get("takes") == "board" else given


def calls_of(name, function, given):
    """The arguments and the result of each call of a name, by a spy of our own."""
    calls, stack = [], []

    def spy(frame, kind, result):
        code = frame.f_code
        if code.co_name == name and kind == "call":
            stack.append(
                [copy.deepcopy([frame.f_locals[k] for k in code.co_varnames[: code.co_argcount]])]
            )
            calls.append(stack[-1])
        elif code.co_name == name and kind == "return":
            stack.pop().append(result)

    with suppress(Exception):
        sys.setprofile(spy)
        function(*given)
    sys.setprofile(None)
    return calls


def is_blame_true(report, options, wrong, right):
    """Does the call that is blamed give another result without the slip?"""
    visit = report.failure.finding.event.visit
    name = visit.code.co_name
    number = [v for v in report.failure.trace.visits if v.code is visit.code].index(visit)
    given, result = calls_of(name, wrong["solve"], arguments_of(report, options))[number]
    assert result == visit.result and visit.text in report.diagnosis
    if name not in right:  # it is a method
        given[0].__class__ = right[type(given[0]).__name__]
    try:
        return (right.get(name) or getattr(type(given[0]), name))(*given) != result
    except Exception:
        return False


def are_rows_true(report):
    """Is what stands beside each call true of the tree or the board in its arguments?"""
    for call, _, truth in report.calls:
        tree = re.search(r"(?:node|tree)=(\[[^=]*\]|[-\d.]+)[,)]", call)
        board = re.search(r"[XO.]{3}/[XO.]{3}/[XO.]{3}", call)
        if tree and (said := re.match(r"(MAX|MIN|a leaf).*worth (\S+)", truth)):
            if oracle.minimax(ast.literal_eval(tree[1]), said[1] == "MAX") != float(said[2]):
                return False
        elif board and (said := re.match(r"([XO]) to move, (a draw|[XO] wins)", truth)):
            value, side = oracle.board_value(board[0].replace("/", ""), said[1]), said[1]
            winner = side if value > 0 else oracle.other(side)
            if said[2] != (f"{winner} wins" if value else "a draw"):
                return False
    return True


def judged(report, slip, options, right):
    """The kinds of pointer that a report has, and of false word."""
    wrong, found = loaded(slip.source), set()
    is_crash = re.search("function (raised|recursed)", report.diagnosis)
    if BLAME in report.diagnosis:
        found.add("call" if is_blame_true(report, options, wrong, right) else "FALSE call")
    if report.mistake:
        fits = slip.purposes & set(FITS.get(report.mistake, "").split())
        found.add("name" if fits and not is_crash else f"FALSE name: {report.mistake}")
    if is_crash and f"`{slip.line}`" in report.diagnosis:
        found.add("line")
    if not are_rows_true(report):
        found.add("FALSE row")
    if not report.calls or "It is called as solve(" not in report.diagnosis:
        found.add("FALSE: no calls")
    return found


@pytest.mark.slow
def test_no_report_on_a_slip_has_a_false_word():
    tally, false, boards = Counter(), [], small_boards()
    for name, (options, source) in PROGRAMS.items():
        right = loaded(source)
        for slip in slips_in(source)[: None if os.environ.get("EVERY_SLIP") else 35]:
            solve = loaded(slip.source)["solve"]
            if options.get("takes") == "board" and is_harmless(solve, options, boards):
                continue
            if not (report := mv.check(solve, **options)):
                found = judged(report, slip, options, right)
                false += [(name, slip.line, word) for word in found if "FALSE" in word]
                tally.update(["failed", *found, *(["any pointer"] if found else [])])
    print({kind: f"{n} ({n / tally['failed']:.0%})" for kind, n in tally.most_common()})
    assert false == []
    assert tally["failed"] > 250 and tally["any pointer"] > 0.4 * tally["failed"]


@pytest.mark.parametrize("name", PROGRAMS)
def test_right_code_is_never_blamed(name):
    options, source = PROGRAMS[name]
    solve, sources = loaded(source)["solve"], [[3, 5, 2, 1], [41, 7, -3, 9, 0, 2, 2, 5]]
    if "game" in options:
        assert mv.check(solve, **options).passed
        sources = [options["game"]]
    elif options.get("takes") == "board":
        sources = ["XO./.X./..O", "XOX/OOX/..."]
    else:
        assert mv.check(solve, **options).passed
    for source in sources:
        widget = mv.replay(solve, source, **options)
        assert widget.buttons["cut"].disabled
        widget.close()

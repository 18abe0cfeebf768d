"""Exercises, and the grading of a search done by hand."""

import itertools
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minimax_viz as mv
from minimax_viz.practising import grading
from minimax_viz.practising.exercises import is_deep
from minimax_viz.searching.steps import cuts_in

from . import oracle
from .oracle import EIGHT, nested, trees


def cut_count(tree):
    seen = {p[:n] for p in oracle.leaves_read(tree) for n in range(len(p) + 1)}
    inner = (p for p in seen if isinstance(oracle.at(tree, p), list))
    return sum((*p, len(oracle.at(tree, p)) - 1) not in seen for p in inner)


@pytest.mark.parametrize(
    ("branching", "depth", "min_cuts", "deep"),
    [
        (2, 3, 0, False),
        (2, 3, 2, False),
        (3, 2, 2, False),
        (2, 4, 4, True),
        (3, 4, 18, True),
        (2, 1, 0, False),
    ],
)
def test_exercises_have_what_was_asked(branching, depth, min_cuts, deep):
    kind = {"branching": branching, "depth": depth, "min_cuts": min_cuts, "deep_cutoff": deep}
    found = [nested(graph) for graph in mv.exercises(40, seed=1, **kind)]
    assert len(set(map(str, found))) == 40
    assert found[:5] == [nested(graph) for graph in mv.exercises(5, seed=1, **kind)]
    assert found[:5] != [nested(graph) for graph in mv.exercises(5, seed=2, **kind)]
    for tree in found:
        assert {len(path) for path in oracle.leaf_paths(tree)} == {depth}
        assert cut_count(tree) >= min_cuts
        assert not deep or any(map(is_deep, cuts_in(mv.search(tree, "alphabeta").root)))


def test_an_impossible_request_says_why():
    every = itertools.product(itertools.product(range(3), repeat=2), repeat=4)
    most = max(cut_count([[list(a), list(b)], [list(c), list(d)]]) for a, b, c, d in every)
    assert len(mv.exercises(1, seed=0, min_cuts=most)) == 1
    with pytest.raises(mv.InputError, match=f"{most} cuts at most"):
        mv.exercises(1, seed=0, min_cuts=most + 1)
    with pytest.raises(mv.InputError, match="four plies"):
        mv.exercises(1, seed=0, deep_cutoff=True)


def by_hand(tree, on_equal=True, hard=False):
    """The sheet that a learner fills in."""
    sheet = {}

    def go(node, path, alpha, beta):
        if not isinstance(node, list):
            return node
        is_max, low, high = len(path) % 2 == 0, alpha, beta
        best = -inf if is_max else inf
        for n, child in enumerate(node):
            if n and (alpha > beta or (on_equal and alpha == beta)):
                sheet[(*path, n), "cut"] = True
                continue
            value = go(child, (*path, n), alpha, beta)
            if not path and (not n or value > best):
                sheet[(), "move"] = n
            best = max(best, value) if is_max else min(best, value)
            alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
        best = min(max(best, low), high) if hard else best
        sheet.update({(path, "value"): best, (path, "alpha"): alpha, (path, "beta"): beta})
        return best

    go(tree, (), -inf, inf)
    return sheet


def graded(tree, sheet, on_equal=True):
    run = mv.search(tree, "alphabeta", cut_on_equal=on_equal)
    return grading.first_mistake(grading.questions(run, False), sheet)


@given(trees(), st.sampled_from([(True, False), (True, True), (False, False)]), st.data())
def test_a_right_sheet_passes_and_any_one_slip_is_found(tree, style, data):
    on_equal, hard = style
    sheet = by_hand(tree, on_equal, hard)
    assert graded(tree, sheet, on_equal) is None
    key = data.draw(st.sampled_from([key for key in sheet if key[1] != "move"]))
    assert graded(tree, sheet | {key: 0 if key[1] == "cut" else 77}, on_equal).question.key == key


@pytest.mark.parametrize(
    ("example", "slip", "name"),
    [
        ("first cut", {((0,), "value"): 12}, "max for min"),
        ("first cut", {((0,), "alpha"): -inf, ((), "beta"): 3}, "β passed upward"),
        ("first cut", {((1, 2), "cut"): False}, "a missing cut"),
        ("first cut", {((2, 2), "cut"): True}, "an extra cut"),
        ("false tie", {((), "move"): 2}, "a bound taken as a value"),
        ("false tie", {((2,), "value"): 2}, "a bound taken as a value"),
        ("false tie", {((2, 2), "cut"): False}, "the other tie rule"),
        ("deep cutoff", {((1, 0, 0, 1), "cut"): False}, "a deep cutoff missed"),
        ("first cut", {((0,), "value"): 77}, ""),
    ],
)
def test_known_mistakes_are_named(example, slip, name):
    tree = mv.EXAMPLES[example]
    assert graded(tree, by_hand(tree) | slip).name == name


def predictions(tree, prunes):
    """What a learner answers, in order, when asked to predict each step."""
    answers, log = [], oracle.moments(tree, prunes)
    for kind, path, alpha, beta, best in log:
        if kind == "enter" and prunes and path:
            answers += [False] if path[-1] else []
            answers += [alpha, beta] if isinstance(oracle.at(tree, path), list) else []
        elif kind == "take":
            answers += [best, beta if len(path) % 2 else alpha] if prunes else [best]
        elif kind == "cut":
            answers.append(True)
    values = [oracle.minimax(child, False) for child in tree]
    return [*answers, values.index(max(values))]


@pytest.mark.parametrize(
    ("source", "answers"),
    [
        *((case["tree"], None) for case in oracle.KNOWN["trees"]),
        (mv.TicTacToe("XOXOOX..."), [2, 10]),  # the third free cell wins
        (mv.Nim(4, take=2), [0, 1]),  # take one, and leave a multiple of three
    ],
    ids=lambda value: str(value)[:20],
)
@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
def test_predicting_with_hints(source, answers, algorithm):
    practice = mv.practice(source, algorithm)
    answers = list(answers or predictions(source, algorithm == "alphabeta"))
    while question := practice.question:
        hits = {group.hit.id for group in practice.view.frames.frame(0).scene.groups if group.hit}
        assert practice.view.frames.frame(0).focus in hits
        practice.hint()
        practice.hint()
        assert practice.view.frames.frame(0).say.startswith("Hint 2 of 2")
        if question.field == "value":
            practice.answer(question.key, 777)
            assert practice.mistake.question == practice.question == question
        practice.answer(question.key, answers.pop(0))
        assert practice.mistake is None
    assert practice.solved and not answers
    practice.close()


def test_show_me_and_another_one():
    practice = mv.practice(EIGHT, "alphabeta")
    practice.show_me()
    assert practice.guest.step == practice.question.step
    practice.come_back()
    seen = {str(EIGHT)}
    for _ in range(20):
        practice.another()
        assert practice.run.cuts >= 1
        seen.add(str(practice.run.problem.root.scores))
    assert len(seen) == 21
    practice.close()

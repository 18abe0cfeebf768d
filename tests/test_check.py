"""`check` on right and wrong functions."""

import dataclasses
import json
import threading

import pytest

import minimax_viz as mv

from . import learners, oracle
from .learners import RIGHT, WRONG


@pytest.mark.parametrize("name", RIGHT)
def test_right_functions_pass_in_silence(name, capsys):
    function, options = RIGHT[name]
    report = mv.check(function, **options)
    assert report.passed, report.diagnosis
    assert (report.counterexample, capsys.readouterr().out) == (None, "")


@pytest.mark.parametrize("name", WRONG)
def test_wrong_functions_fail_with_the_right_diagnosis(name, capsys):
    function, options, mistake = WRONG[name]
    threads = threading.active_count()
    report = mv.check(function, **options)
    assert not report.passed
    assert report.mistake == mistake, report.diagnosis
    assert ("Likely mistake" in report.diagnosis) == bool(mistake)
    assert (capsys.readouterr().out, threading.active_count()) == ("", threads)
    if options.get("takes") == "board":
        values = oracle.move_values("".join(report.counterexample), report.to_move)
        assert values.get(function(report.counterexample[:], report.to_move)) != max(
            values.values()
        )
    elif not options and mistake:
        assert function(report.counterexample) != oracle.minimax(report.counterexample)
        assert len(oracle.leaf_paths(report.counterexample)) <= 3
    assert "<img" in report._repr_html_()
    if name not in ("constant", "first free"):
        replay = report.replay()
        replay.go("cut")
        assert replay.view.frames.frame(replay.step).say
        replay.close()


def test_the_first_wrong_call_is_the_deepest_cause():
    def minimax(node, is_max=True):
        if not isinstance(node, list):
            return node
        values = [minimax(child, not is_max) for child in node]
        return max(values) if is_max else min(0, *values)

    report = mv.check(minimax)
    assert (report.counterexample, report.expected, report.actual) == ([[1]], 1, 0)
    assert (
        "minimax(node=[1], is_max=False) returned 0, but that node is worth 1" in report.diagnosis
    )
    assert json.loads(json.dumps(dataclasses.asdict(report)))["mistake"] == "MIN starts at 0"
    replay = report.replay()
    replay.go("cut")
    groups = replay.view.frames.frame(replay.step).scene.groups
    lit = next(
        g.y
        for g in groups
        if getattr(g.shapes[0], "fill", "") == "glow" and g.x > 300 and len(g.shapes) == 2
    )
    assert "min(0, *values)" in next(
        g.shapes[0].text for g in groups if g.y == lit and len(g.shapes) == 1
    )


def test_a_signature_that_does_not_fit_is_explained():
    report = mv.check(lambda tree, is_max: 0)
    assert not report.passed
    assert "function(nested_lists)" in report.diagnosis and "lambda tree:" in report.diagnosis


def test_errors_point_to_the_learners_line():
    assert "in out_of_range: `" in mv.check(learners.out_of_range).diagnosis
    assert "returned nothing" in mv.check(learners.looping("no return")).diagnosis


@pytest.mark.parametrize(
    "options", [{"function": 3}, {"takes": "graph"}, {"takes": "board", "prunes": True}]
)
def test_bad_requests(options):
    with pytest.raises(mv.InputError):
        mv.check(**{"function": max} | options)

"""The verdicts of `check` on right and wrong functions, and what its reports say."""

import ast
import copy
import dataclasses
import json
import pickle
import re
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given

import minimax_viz as mv
from minimax_viz.core import progress
from minimax_viz.kits.checking.boards import positions
from minimax_viz.kits.checking.pictures import failure_scene
from minimax_viz.kits.checking.reads import allowed_reads

from ... import learners, oracle, players
from ...players import BOARD, GRID


@pytest.mark.parametrize(
    ("function", "options"),
    [*learners.RIGHT.values(), *players.RIGHT.values()],
    ids=[*learners.RIGHT, *(f"player, {name}" for name in players.RIGHT)],
)
def test_right_functions_pass_in_silence(function, options, capsys):
    report = mv.check(function, **options)
    assert report.passed, report.diagnosis
    assert (report.counterexample, report.mistake, capsys.readouterr().out) == (None, "", "")


@pytest.mark.slow
def test_every_unfinished_position_has_the_oracles_best_moves():
    for position in positions():
        for fast, made in ((False, None), (True, 0)):
            values = oracle.move_values(position.board, position.to_move, made)
            assert position.best(fast) == [c for c in values if values[c] == max(values.values())]


def test_a_pass_has_tried_every_board_once_the_fullest_first():
    asked = []

    def player(cells, side):
        asked.append(("".join(cells), side))
        return players.perfect(cells, side)

    assert mv.check(player, **BOARD).tried == len(asked) == len(set(asked)) == 9040
    free = [board.count(".") for board, _ in asked]
    assert free == sorted(free)


def test_progress_is_told_between_the_silenced_calls(monkeypatch, capsys):
    monkeypatch.setattr(progress.Progress, "tick", lambda self, n: print(self.template.format(n)))
    mv.check(players.find_best_move(), **players.FOR_X)
    assert capsys.readouterr().out.splitlines()[-1].startswith("Tried 2,422 of 2,423 boards")


@given(oracle.trees())
def test_the_leaves_allowed_include_those_of_both_tie_rules(tree):
    allowed = allowed_reads(tree)
    assert {*oracle.leaves_read(tree), *oracle.leaves_read(tree, on_equal=False)} <= allowed


def test_a_cache_that_is_full_from_an_earlier_check_hides_nothing():
    function = learners.keyed_by_text(True)
    assert [mv.check(function, prunes=True).mistake for _ in range(2)] == ["no pruning"] * 2


def test_reads_that_cannot_be_seen_are_no_pass():
    with pytest.raises(mv.InputError, match="Cannot see which leaves"):
        mv.check(lambda tree: learners.max_value(ast.literal_eval(repr(tree))), prunes=True)


@pytest.mark.parametrize("convert", [Decimal, lambda score: score * 1.0])
def test_a_search_of_a_converted_copy_is_not_said_to_read_every_leaf(convert):
    def converted(node):
        return [converted(child) for child in node] if isinstance(node, list) else convert(node)

    search = learners.pruning()
    assert mv.check(search, prunes=True).passed
    with pytest.raises(mv.InputError, match="Cannot see which leaves"):
        mv.check(lambda tree: search(converted(tree)), prunes=True)


def test_a_search_that_converts_each_leaf_as_it_comes_is_judged():
    def minimax(node, is_max=True):
        if not isinstance(node, list):
            return float(node)
        return (max if is_max else min)(minimax(child, not is_max) for child in node)

    assert mv.check(minimax, prunes=True).mistake == "no pruning"


def test_display_is_silenced_like_print():
    from IPython.core.displaypub import CapturingDisplayPublisher
    from IPython.core.interactiveshell import InteractiveShell
    from IPython.display import display

    def noisy(tree):
        display(tree)
        return learners.max_value(tree)

    shell = InteractiveShell.instance(history_length=0)
    try:
        shell.display_pub = CapturingDisplayPublisher()
        assert mv.check(noisy).passed
        display("after")
        assert [shown["data"]["text/plain"] for shown in shell.display_pub.outputs] == ["'after'"]
    finally:
        shell.restore_sys_module_state()
        InteractiveShell.clear_instance()


@pytest.mark.slow
@pytest.mark.parametrize("line", players.LINES)
def test_the_missing_line_is_named(line):
    player = players.negamax([other for other in players.LINES if other != line])
    assert "-".join(str(n + 1) for n in line) in mv.check(player, **BOARD).diagnosis


@pytest.mark.parametrize(
    ("function", "options", "call", "wanted", "mended"),
    [
        (learners.halves, {}, "halves([", "the value, with MAX first", {"takes": "scores"}),
        (learners.eight_leaves, {"takes": "scores"}, "eight_leaves([", "one number", {"height": 3}),
        (players.always_o, BOARD, "always_o(['", "a best cell, from 1 to 9", {"plays": "O"}),
        (players.counts_the_marks, BOARD, "counts_the_marks(['", "one number", {"starts": "X"}),
        (players.with_a_class(), BOARD, "function(['", "one number", {"marks": "XO "}),
        (players.perfect, GRID, "choose(three_rows)", "(row, column), from 0", BOARD),
    ],
)
def test_a_report_shows_the_call_and_the_option_that_mends_it(
    function, options, call, wanted, mended
):
    said = mv.check(function, **options).diagnosis
    assert f"It is called as {call}" in said and wanted in said and f"{min(mended)}=" in said
    assert "values are right" not in said and "seems" not in said
    assert mv.check(function, **options | mended).passed


@pytest.mark.parametrize(
    ("function", "options"),
    [(learners.min_for_good, {}), (players.by_rules, BOARD), (players.cs50("only X"), GRID)],
)
def test_the_call_that_is_shown_fails_as_it_is_printed(function, options):
    report = mv.check(function, **options)
    call = re.search(r"It is called as (.*), and should", report.diagnosis)[1]
    assert eval(call, {function.__name__: function}) == report.actual


def test_the_calls_are_listed_with_the_truth_beside_them():
    report = mv.check(learners.looping("no flip"))
    assert [tuple(row) for row in report.calls] == [
        ("minimax(node=[[0, 1]], is_max=True)", "1", "MAX to move, worth 0 ← quoted above"),
        ("  minimax(node=[0, 1], is_max=True)", "1", "MIN to move, worth 0"),
        ("    minimax(node=0, is_max=True)", "0", "a leaf, worth 0"),
        ("    minimax(node=1, is_max=True)", "1", "a leaf, worth 1"),
    ]
    assert all(row.call in report.diagnosis for row in report.calls)


def test_calls_on_a_state_of_its_own_are_listed_with_no_truth():
    calls = mv.check(learners.with_objects(max)).calls
    assert [(row.returned, row.truth) for row in calls[-2:]] == [("0", ""), ("1", "")]
    assert "value(self=Node(score=1, children=[]), is_max=True)" in calls[-1].call


def test_a_call_with_a_wrong_index_is_given_no_truth():
    calls = mv.check(learners.classic("same child"), takes="scores").calls
    assert [row.truth.split(" ←")[0] for row in calls] == ["MAX to move, worth 1", "", ""]


def test_a_learners_text_stays_text():
    def minimax(node, note="<b>&"):
        return "<script>"

    html = mv.check(minimax)._repr_html_()
    assert "<script>" not in html and "<b>" not in html and html.count("&lt;script&gt;") == 2


def test_passing_over_a_win_gets_a_remark_with_a_true_board():
    report = mv.check(players.perfect, **BOARD)
    board, side, wins = re.search(r"on (\S+) with (.) to move, cell (\d)", str(report)).groups()
    cells = list(board.replace("/", ""))
    for cell, has_won in ((int(wins), True), (players.perfect(cells, side), False)):
        assert (oracle.winner([*cells[: cell - 1], side, *cells[cell:]]) == side) == has_won
    assert report.passed and "fast_wins=True" in report.diagnosis
    assert str(mv.check(players.quickest, **BOARD)) == "Passed on all 9,040 inputs."


def test_a_report_is_plain_data():
    report = mv.check(learners.looping("zero"))
    assert json.loads(json.dumps(dataclasses.asdict(report)))["mistake"] == "best starts at 0"
    assert pickle.loads(pickle.dumps(report)) == copy.deepcopy(report) == report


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


def test_a_call_that_hands_up_a_wrong_sign_is_not_blamed():
    def max_value(node):
        return max(map(min_value, node)) if isinstance(node, list) else node

    def min_value(node):
        return min(map(max_value, node)) if isinstance(node, list) else -node

    assert "certain: max_value(node=[" not in mv.check(max_value).diagnosis


def test_a_call_that_fails_on_a_helpers_result_is_not_called_the_first_to_go_wrong():
    def best_cell(cells):
        cells.index(".")

    def player(cells, side):
        return best_cell(cells) + 1

    diagnosis = mv.check(player, **BOARD).diagnosis
    assert "The error arose in player(" in diagnosis and "first call" not in diagnosis


@pytest.mark.parametrize("box", [[0, 0], np.zeros(2, int)], ids=["list", "array"])
def test_an_answer_is_judged_and_quoted_as_it_was_when_returned(box):
    def in_one_box(choose):
        def player(rows):
            cells = [cell or "." for row in rows for cell in row]
            box[:] = divmod(choose(cells, "X") - 1, 3)
            return box

        return player

    assert mv.check(in_one_box(players.quickest), **GRID, plays="X").diagnosis == ""
    player = in_one_box(players.negamax(players.LINES[:-1]))
    report = mv.check(player, **GRID, plays="X")
    assert list(report.actual) == list(player(report.counterexample))
    assert report.mistake == players.MISSING


def test_a_cache_gets_its_entries_back():
    known = dict.fromkeys(range(50), 0)

    def minimax(tree):
        return known.setdefault(len(tree), learners.max_value(tree))

    assert "with known emptied, it is right here" in mv.check(minimax).diagnosis
    assert known.items() >= dict.fromkeys(range(50), 0).items()


def test_the_option_for_whole_numbers_does_what_the_report_says():
    report = mv.check(learners.whole_numbers_only)
    assert (
        "your course has no decimals, use decimals=False." in report.diagnosis and not report.passed
    )
    assert mv.check(learners.whole_numbers_only, decimals=False).passed


@pytest.mark.parametrize("takes", ["tree", "scores"])
def test_whole_scores_stay_whole_in_a_counterexample(takes):
    def shown(scores):
        given.append(str(scores))
        return 1

    given = []
    assert not mv.check(shown, takes=takes, decimals=False)
    assert not re.search(r"\d\.", "".join(given))


@pytest.mark.parametrize(
    ("game", "depth"), [(mv.ConnectFour("4453"), 4), (mv.Nim(9, 9, 9), 2), (mv.TicTacToe(), None)]
)
def test_the_picture_has_the_position_that_failed_and_what_each_move_is_worth(game, depth):
    def player(position):
        return None

    failure = mv.replay(player, game, depth=depth).recording
    deepest = failure.run.root.best_line()[-1].path
    for recording in (failure, failure._replace(wasted=[deepest])):
        groups = failure_scene(recording).groups
        text = " ".join(getattr(s, "text", "") for g in groups for s in g.shapes)
        assert "above" not in text
        for move, value in mv.move_values(game, depth=depth).items():
            assert re.search(rf" ≈?{value:g} for move {re.escape(str(move))}[;.]", text)


def test_the_picture_of_a_slow_win_shows_that_it_is_slower():
    failure = mv.check(players.perfect, **BOARD, fast_wins=True).failure
    texts = [getattr(s, "text", "") for g in failure_scene(failure).groups for s in g.shapes]
    assert {"9", "7", "marked: your answer"} <= set(texts) and "10" not in texts


@pytest.mark.parametrize(("game", "is_folded"), [(mv.Nim(2, 3, 4), True), (mv.Nim(2), False)])
def test_the_picture_explains_the_numbers_by_folded_nodes(game, is_folded):
    failure = mv.check(lambda g: None if g == game else mv.best_move(g), game=game).failure
    texts = [getattr(s, "text", "") for g in failure_scene(failure).groups for s in g.shapes]
    assert any(re.fullmatch(r"\([\d,]+\)", text) for text in texts) == is_folded
    assert ("(n) nodes folded" in texts) == is_folded


def test_a_function_that_keeps_state_is_told_so():
    found = []

    def minimax(tree):
        found.append(learners.max_value(tree))
        return sum(found)

    assert "kept from an earlier call" in mv.check(minimax).diagnosis


@pytest.mark.parametrize("options", [{}, BOARD, {"game": mv.Nim(2)}])
def test_a_function_that_the_call_does_not_fit_is_shown_the_call(options):
    report = mv.check(lambda tree, is_max, depth: 0, **options)
    assert not report.passed and "does not fit your function: missing" in report.diagnosis
    assert "It is called as function(" in report.diagnosis and "lambda" in report.diagnosis


def test_a_number_in_a_string_is_shown_as_one():
    as_text = [lambda tree: str(learners.max_value(tree)), lambda *g: str(players.perfect(*g))]
    for function, options in zip(as_text, [{}, BOARD], strict=True):
        assert re.search(
            r"returned '\d'.* should return one number", str(mv.check(function, **options))
        )


def test_errors_point_to_the_learners_line():
    assert "in out_of_range: `" in mv.check(learners.out_of_range).diagnosis
    assert "returned nothing" in mv.check(learners.looping("no return")).diagnosis


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"function": 3}, "the function itself"),
        ({"prune": True}, "no option prune=. There are prunes, "),
        ({"takes": "graph"}, "'grid'"),
        (BOARD | {"prunes": True}, "prunes= does not apply"),
        ({"height": 3}, "takes='scores'"),
        ({"takes": "scores", "height": 0}, "1 or more"),
        ({"takes": "scores", "height": 40}, "10 is the most"),
        ({"fast_wins": True}, "takes='board'"),
        (BOARD | {"marks": "xx_"}, "three different marks"),
        (BOARD | {"marks": "xo"}, "three different marks"),
        (BOARD | {"plays": "Z"}, "'either'"),
        (GRID | {"starts": "either"}, "whose turn"),
    ],
)
def test_bad_requests(options, said):
    with pytest.raises(mv.InputError, match=said):
        mv.check(**{"function": max} | options)


def test_a_report_keeps_its_points():
    assert mv.check(lambda tree: 0).points == 1
    for points in (0, 2.5, 10):
        report = mv.check(lambda tree: 0, points=points)
        assert report.points == pickle.loads(pickle.dumps(report)).points == points


@pytest.mark.parametrize("points", [-1, "2", None, True, float("nan"), float("inf")])
def test_points_must_be_a_number_that_is_not_negative(points):
    with pytest.raises(mv.InputError, match="must be a number, 0 or more"):
        mv.check(lambda tree: 0, points=points)

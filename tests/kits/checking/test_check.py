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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("function", "options", "said"),
    [
        (players.counts_the_marks, BOARD, "all 4,520 boards where X began. .* with starts='X'.$"),
        (players.always_o, BOARD, "where O is to move. .* with plays='O'.$"),
        (players.find_best_move(), GRID | {"marks": "xo_"}, "with plays='X'.$"),
        (players.find_best_move(), GRID, "with marks='xo_', plays='X': "),
        (players.find_best_move(), BOARD, "with takes='grid', marks='xo_', plays='X': "),
        (players.find_best_move("column"), GRID | {"plays": "X"}, "with marks='xo_'"),
        (players.cs50(), {}, "with takes='grid': "),
        (players.cs50(), GRID | {"marks": "XO."}, r"with marks=\('X', 'O', None\): "),
        (players.cs50(), GRID | {"starts": "O"}, "with starts='X'.$"),
        (players.with_a_class(), BOARD, "another set of marks. Check it with marks='XO ': "),
        (players.with_numpy(), BOARD, r"with marks=\(1, -1, 0\): "),
        (players.perfect, GRID, "another shape. Check it with takes='board': "),
        (learners.eight_leaves, {"takes": "scores"}, "with height=3: "),
        (learners.halves, {}, "with takes='scores': "),
        (learners.max_value, {"takes": "scores"}, "with takes='tree': "),
    ],
)
def test_a_function_is_told_the_options_that_it_was_written_for(function, options, said):
    report = mv.check(function, **options)
    assert re.search(said, report.diagnosis), report.diagnosis
    assert (report.passed, report.mistake) == (False, "")


def test_no_option_is_offered_to_a_player_that_is_wrong_in_every_convention():
    def player(cells, side):
        return 1 if cells.count(".") in (7, 8) else players.counts_the_marks(cells, side)

    assert "heck it with" not in mv.check(player, **BOARD).diagnosis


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

    assert "go wrong: max_value" not in mv.check(max_value).diagnosis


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


def classic(depth, is_max, scores, index, height):
    if depth == height:
        return scores[index]
    values = [classic(depth + 1, not is_max, scores, 2 * index + n, height) for n in (0, 1)]
    return max(values) if is_max else min(values)


def of_eight(depth, node_index, maximizing, values, alpha, beta):
    return learners.eight_leaves(values, depth, node_index, maximizing, alpha, beta)


def solve_tree(scores, is_max):
    return learners.halves(scores, is_max)


def limited(node, depth, maximizing):
    return learners.limited(node, depth, maximizing)


@pytest.mark.parametrize("takes", ["tree", "scores"])
@pytest.mark.parametrize("function", [classic, of_eight, limited, solve_tree, learners.helper])
def test_the_lambda_that_is_suggested_passes_as_it_is_printed(function, takes):
    diagnosis = mv.check(function, takes=takes).diagnosis
    advice, wrapped = re.search(
        r"them\. (?:Check it with (.*?)\. )?All .* (lambda .*)\.$", diagnosis
    ).groups()
    space = {"mv": mv, function.__name__: function}
    options = {"takes": takes} | eval(f"dict({advice or ''})")
    assert mv.check(eval(wrapped, space), **options).passed


@pytest.mark.parametrize("options", [{}, BOARD, {"game": mv.Nim(2)}])
def test_no_lambda_is_suggested_if_none_works(options):
    report = mv.check(lambda tree, is_max, depth: 0, **options)
    assert not report.passed and "does not fit yours: missing" in report.diagnosis
    assert "lambda" not in report.diagnosis


def test_a_number_in_a_string_is_pointed_out():
    as_text = [lambda tree: str(learners.max_value(tree)), lambda *g: str(players.perfect(*g))]
    for function, options in zip(as_text, [{}, BOARD], strict=True):
        assert "A number is wanted, not a string." in mv.check(function, **options).diagnosis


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

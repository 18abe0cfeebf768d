"""The lessons: their saved copies, their answers, what their prose claims, and their own code."""

import ast
import contextlib
import re
import sys
import tempfile
from functools import cache
from math import inf
from pathlib import Path

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

import minimax_viz as mv

from . import oracle, sites

LESSONS = {int(f.name[:2]): f for f in sorted(Path(__file__).parents[1].glob("notebooks/*.ipynb"))}
HOMEWORK, TEACHERS, STEPPER, BEYOND = 8, 9, 10, 11
each_lesson = pytest.mark.parametrize("number", LESSONS)
slow = pytest.mark.slow


@cache
def cells(number):
    return nbformat.read(LESSONS[number], 4).cells


def code(number):
    return [cell for cell in cells(number) if cell.cell_type == "code"]


def cell(number, name):
    return next(cell for cell in cells(number) if cell.id == name)


def answers(cell):
    return (
        re.findall(r"(?ms)^```python\n(.*?)^```", cell.source) if "<details>" in cell.source else []
    )


@cache
def names(number):
    """What a lesson defines, once its cells and its folded answers have run."""
    space = {"__name__": "__main__"}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for cell in cells(number):
            for source in [cell.source] if cell.cell_type == "code" else answers(cell):
                exec(source, space)
    return space


def says(number, *phrases):
    prose = " ".join(cell.source for cell in cells(number) if cell.cell_type == "markdown")
    return all(phrase in prose for phrase in phrases)


def imported(source):
    nodes = list(ast.walk(ast.parse(source)))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
    return {module.split(".")[0] for module in modules}


# Every lesson


@each_lesson
def test_a_lesson_is_saved_as_run_and_opens_on_a_picture(number):
    counts = [cell.execution_count for cell in code(number)]
    assert counts == list(range(1, len(counts) + 1))  # or nbval skips
    assert "widget-view" not in str(cells(number))
    assert "image/png" in str(cells(number)[:3])
    for output in (output for cell in code(number) for output in cell.outputs):
        data = output.get("data", {})
        assert "image/png" in data or "image/svg+xml" not in data  # an untrusted copy shows no SVG


@slow
@pytest.mark.parametrize("number", sorted(set(LESSONS) - {HOMEWORK}))
def test_each_exercise_has_a_folded_answer_that_holds(number):
    found = [answer for cell in cells(number) for answer in answers(cell)]
    exercises = [cell for cell in cells(number) if "## Exercises" in cell.source or answers(cell)]
    assert len(found) == sum(cell.source.count("<details>") for cell in exercises) >= 2
    assert all("assert " in answer for answer in found)
    assert "mv" in names(number)


@pytest.mark.parametrize("number", sorted(set(LESSONS) - {TEACHERS}))
def test_a_student_imports_only_what_the_site_has(number):
    sources = [cell.source for cell in code(number)]
    sources += [answer for cell in cells(number) for answer in answers(cell)]
    others = set().union(*map(imported, sources)) - sys.stdlib_module_names
    assert others <= {"minimax_viz", "networkx", "ipywidgets", "IPython"}


@each_lesson
def test_a_lesson_ends_with_a_link_to_the_next(number):
    following = {HOMEWORK: STEPPER, BEYOND: 1}.get(number, number + 1)
    title = cells(following)[0].source.splitlines()[0].removeprefix("# ")
    assert f"[{title}]({LESSONS[following].name})" in cells(number)[-1].source


# What the prose claims


@slow
@given(oracle.trees())
def test_the_functions_on_nested_lists_are_minimax(tree):
    assert names(1)["max_value"](tree) == oracle.minimax(tree)
    assert names(3)["alphabeta"](tree) == oracle.minimax(tree)
    assert names(6)["expectiminimax"](tree, ["max", "min"]) == oracle.minimax(tree)


def replayed(number, function, old, new):
    """The lesson's replay, after the change to a function that the lesson asks for."""
    space, source = dict(names(number)), cell(number, function).source
    assert source.count(old) == 1
    exec(source.replace(old, new), space)
    for other in code(number):
        if "def find_best_move" in other.source:  # so that it calls the changed function
            exec(other.source, space)
    return eval(cell(number, "replay").source, space)


@slow
def test_replay_shows_the_functions_of_lessons_one_and_two_break_as_they_say():
    assert [eval(cell(n, "replay").source, names(n)).result for n in (1, 2)] == [1, 9]
    assert replayed(1, "c2bf7672", "else min(", "else max(").result == 7
    assert replayed(2, "ff207fde", '\n            board[cell] = "."', "").result == 7
    assert says(1, "change the `min` in its last line to `max`")
    assert says(2, "delete the statement in `minimax` that undoes the move")


@slow
def test_symmetry_gives_the_textbooks_tree():
    tree = mv.search(names(4)["Symmetric"](), depth=2).graph()
    assert {move: tree.nodes[(move,)]["value"] for (move,) in tree[()]} == {1: -1, 2: -2, 5: 1}
    assert [len(tree[node]) for node in tree[()]] == [5, 5, 2]
    assert says(4, "Three moves and 12 replies", "corner is worth -1, an edge -2, and the centre 1")


@slow
def test_quiescence_sees_which_moves_lose_the_trap():
    trap, quiescent = names(4)["trap"], names(4)["quiescent"]
    losing = {move for move, value in oracle.move_values("X...O...X", "O").items() if value < 0}
    assert {m for m in trap.moves() if quiescent(trap.play(m), "O", 1) == -10} == losing == {3, 7}
    assert says(4, "the corners, 3 and 7, are seen to lose")


def test_equal_weights_lose_and_a_weight_of_three_blocks():
    printed = "".join(output.text for output in cell(4, "a5ed2a66").outputs)
    equal, heavy = map(int, re.findall(r"plays cell (\d)", printed))
    values = oracle.move_values("..OX..X..", "O")
    assert (equal, values[equal], heavy, values[heavy]) == (5, -10, 1, 10)
    assert says(4, "With equal weights O takes the centre, and loses. With 3 it blocks.")


def test_lesson_five_keeps_its_last_report_back():
    assert [output.data for output in cell(5, "cell-8").outputs] == [{"text/plain": "False"}]
    space = {"mv": mv}
    exec(cell(5, "cell-8").source, space)
    assert "negamax(" in str(space["report"])
    assert says(5, "change the last line to `report`")


@cache
def race_value(total):
    """The race with a die, for the side to move."""
    if total >= 10:
        return -1
    return max(-race_value(total + 1), -sum(race_value(total + n) for n in range(1, 7)) / 6)


@slow
def test_the_game_with_dice():
    race = names(6)["DiceRace"]
    for total in range(10):
        assert mv.search(race(total), "alphabeta").value == pytest.approx(race_value(total))
    assert race_value(8) == pytest.approx(2 / 3) and says(6, "5/6 − 1/6 = 2/3")
    assert "DiceRace" in repr(mv.play(race())) and says(6, "run `mv.play(DiceRace())`")


def test_chance_is_cut_with_no_bounds_and_with_one():
    tree = [5, mv.chance((0.5, 2), (0.5, [1, 9]))]
    assert mv.search(tree, "alphabeta").leaves == [(0,), (1, 0), (1, 1, 0)]
    below_min = [[3, mv.chance((0.5, 8), (0.5, 1))]]
    cuts = [mv.search(below_min, "alphabeta", bounds=ends).cuts for ends in (None, (0, inf))]
    assert cuts == [0, 1]
    assert says(6, '`bounds=(0, float("inf"))`')


def test_from_right_to_left_another_edge_is_cut():
    paper = [[[3, 6], [8, 2]], [[5, 9], [1, 7]]]
    assert str(paper) in "".join(cell.source for cell in code(7)) and says(7, "Which edge is cut")
    mirror = {tuple(1 - n for n in path) for path in oracle.leaves_read(oracle.mirrored(paper))}
    assert mirror != set(oracle.leaves_read(paper)) and len(mirror) == 7


def test_the_quiz_of_the_teachers_lesson_has_twenty_patterns_of_cuts():
    source = next(cell.source for cell in code(TEACHERS) if "mv.exercises(30" in cell.source)
    trees = eval(re.search(r"mv.exercises\(.*\)", source)[0], {"mv": mv})
    assert len({tuple(oracle.leaves_read(oracle.nested(tree))) for tree in trees}) > 20


def test_what_the_teacher_is_told_to_expect():
    trap = mv.TicTacToe("X../.O./..X")
    assert (mv.best_move(trap, depth=2), mv.best_move(trap, depth=4)) == (3, 2)
    assert says(TEACHERS, "At depth 2 the search chooses a corner", "it chooses an edge")
    deep = [
        step.sentence
        for step in mv.search(mv.EXAMPLES["deep cutoff"], "alphabeta").steps
        if step.kind == "cut"
    ]
    assert ["A, further up," in sentence for sentence in deep[:3]] == [False, False, True]
    assert says(TEACHERS, "press *next cut* three times", "for any prize above 30")
    assert [mv.best_move([3, mv.chance((0.1, prize), (0.9, 0))]) for prize in (30, 31)] == [0, 1]
    worst = mv.EXAMPLES["worst order"]
    assert oracle.leaves_read(worst) == oracle.leaf_paths(worst)
    assert len(oracle.leaves_read(oracle.mirrored(worst))) == 5


@slow
def test_the_teachers_own_assignment_can_be_passed():
    def nim_player(game):
        def is_lost(move):
            first, second, third = game.play(move).heaps
            return first ^ second ^ third == 0

        return max(game.moves(), key=is_lost)

    def solve(tree, is_max):
        return oracle.minimax(tree, is_max), None

    space = {"mv": mv, "solve": solve, "nim_player": nim_player}
    assert all(eval(cell(TEACHERS, name).source, space) for name in ("check-solve", "check-nim"))


def test_each_of_four_classes_fills_fifty_minutes_from_sections_that_exist():
    classes = [cell.source for cell in cells(TEACHERS) if cell.source.startswith("## Class ")]
    assert len(classes) == 4
    for plan in classes:
        starts, ends = zip(*re.findall(r"(?m)^\| (\d+)–(\d+) \|", plan), strict=True)
        assert ("0", *ends) == (*starts, "50")
        for number, heading in re.findall(r'lesson (\d+), "(.+?)"', plan):
            assert says(int(number), f"## {heading}\n")


# Lesson 10


def test_the_stepper_is_about_eighty_lines_and_uses_the_package_only_at_the_end():
    *own, last = code(STEPPER)
    assert not any("minimax_viz" in imported(cell.source) for cell in own)
    assert "minimax_viz" in imported(last.source)
    parts = [cell for cell in own if "def " in cell.source and cell.id not in ("halves", "board")]
    lines = [line for cell in parts for line in cell.source.splitlines() if line]
    assert 70 <= len(lines) <= 85 and says(STEPPER, "About 80 lines")


def halved(scores):
    half = len(scores) // 2
    return [halved(scores[:half]), halved(scores[half:])] if half else scores[0]


@slow
@settings(max_examples=60)
@given(st.lists(st.integers(-4, 4), min_size=1, max_size=17))
def test_the_steppers_searches_agree_with_the_oracle(scores):
    lesson, nested = names(STEPPER), halved(scores)
    tree = lesson["score_tree"](scores)
    for node, sentence in lesson["minimax"](tree):
        value = oracle.minimax(oracle.at(nested, node), len(node) % 2 == 0)
        assert sentence.endswith(f" {value}.") or tree.nodes[node]["value"] == "?"
    assert dict(tree.nodes(data="value")) == {
        node: oracle.minimax(oracle.at(nested, node), len(node) % 2 == 0) for node in tree
    }
    tree = lesson["score_tree"](scores)
    read = [node for node, _ in lesson["alphabeta"](tree) if not tree[node]]
    assert read == oracle.leaves_read(nested)
    assert tree.nodes[()]["value"] == oracle.minimax(nested)


@slow
def test_the_steppers_boards_agree_with_the_oracle():
    lesson = names(STEPPER)
    late = [(b, side) for b, side in oracle.positions("X") if b.count(".") <= 4]
    for board, side in late[::7]:
        tree = lesson["board_tree"](f"{board[:3]}/{board[3:6]}/{board[6:]}")
        list(lesson["minimax"](tree))
        assert tree.nodes[()]["value"] == oracle.board_value(board, side)


def test_a_board_that_the_stepper_would_misread_is_refused():
    lesson = names(STEPPER)
    tree = lesson["board_tree"]("xox/oox/...")
    list(lesson["minimax"](tree))
    assert tree.nodes[()]["value"] == 10
    for board in ("XOXOOX...", "X0X/00X/...", "XOX/OOX/___", "OO./.../...", "XOX/OOX/.."):
        with pytest.raises(ValueError, match=r"three rows|X begins"):
            lesson["board_tree"](board)


@slow
def test_the_stepper_in_jupyterlab_does_what_the_lesson_says(server, page):
    name = LESSONS[STEPPER].name
    (server.folder / name).write_bytes(LESSONS[STEPPER].read_bytes())
    server.open(page, name)
    number = {cell.id: n for n, cell in enumerate(code(STEPPER))}
    step, edit = (page.locator(".jp-CodeCell").nth(number[id]) for id in ("step", "edit"))
    expect(page.locator(".jp-MarkdownCell img").first).to_be_in_viewport()
    expect(page.locator(".jp-OutputArea img")).to_have_count(5)  # with no run, and not trusted
    expect(page.locator(".jp-Notebook")).not_to_contain_text("model not found")

    sites.choose(page, "Run", "Run All Cells")
    for _ in range(5):
        step.get_by_role("button", name="next").click()
    expect(step.locator("big")).to_have_text("MAX chooses from [1, 1], and takes 1.")
    step.get_by_role("button", name="back").click()
    expect(step.locator("big")).to_have_text("The game is over here, and scores 1.")
    for text, shown in [
        ("1 1 2 -3 5 99 -2 -4", "MAX chooses from [1, -2], and takes 1."),
        ("1 1 two", "Type whole numbers"),
        ("1 1 2 -3 5 99 6 -4", "MAX chooses from [1, 6], and takes 6."),
        ("", "Type whole numbers"),
    ]:
        edit.get_by_label("scores").fill(text)
        page.keyboard.press("Enter")
        expect(edit.locator(".jp-OutputArea")).to_contain_text(shown)


# Lesson 11


def best_shares(leaves, player=0):
    half = len(leaves) // 2
    if not half:
        return leaves[0]
    left, right = (best_shares(part, (player + 1) % 3) for part in (leaves[:half], leaves[half:]))
    return right if right[player] > left[player] else left


SHARES = st.sampled_from([(a, b, 10 - a - b) for a in range(11) for b in range(11 - a)])


@slow
@given(st.sampled_from([2, 8, 32]).flatmap(lambda n: st.lists(SHARES, min_size=n, max_size=n)))
def test_three_players_get_the_same_shares_with_shallow_pruning(leaves):
    lesson = names(BEYOND)
    assert lesson["shallow"](lesson["build"](leaves), []) == best_shares(leaves)
    assert lesson["maxn"](lesson["build"](leaves)) == best_shares(leaves)


@slow
def test_each_round_of_mcts_is_counted_once_for_the_player_who_moved():
    tree = names(BEYOND)["mcts"](mv.TicTacToe("XOX/OOX/..."), 200)
    assert tree.nodes[()]["visits"] == sum(tree.nodes[n]["visits"] for n in tree[()]) == 200
    for node in set(tree) - {()}:
        data, below = tree.nodes[node], [tree.nodes[child] for child in tree[node]]
        if below:  # one playout was its own; in the others, what one side won the other lost
            assert data["visits"] == 1 + sum(child["visits"] for child in below)
            lost = sum(child["visits"] - child["points"] for child in below)
            assert data["points"] - lost in (0, 0.5, 1)
    assert tree.nodes[(9,)]["points"] == tree.nodes[(9,)]["visits"]  # X's win


def sentences(drawing):
    frames = drawing.view.frames
    return [frames.frame(step).say for step in range(frames.total)]


def shown(number, name):
    """The widget that a cell ends on."""
    return eval(ast.unparse(ast.parse(cell(number, name).source).body[-1]), names(number))


@slow
def test_a_students_own_walk_is_stepped_through():
    said = [sentence for sentence in sentences(shown(1, "own-steps")) if sentence[1:2] == " "]
    assert [sentence[0] for sentence in said] == list("DEBFGCA") and said[-1] == "A is worth 1."
    *_, last = sentences(shown(2, "own-steps"))
    assert last == "XOX/OOX/... is worth 10 to X."


@slow
def test_the_lesson_has_a_shallow_cut_and_a_deep_one_that_would_be_wrong():
    lesson = names(BEYOND)
    assert len(lesson["leaves"]) == 8  # the exercises use them
    pruned = [n for n, status in lesson["with_cut"].nodes(data="status") if status == "pruned"]
    assert sorted(pruned) == [(1, 1), (1, 1, 0), (1, 1, 1)]
    seven = [*lesson["leaves"][:4], (5, 1, 4), (6, 2, 2), (4, 0, 6)]
    assert [best_shares([*seven, last])[0] for last in ((3, 0, 7), (0, 3, 7))] == [5, 4]
    assert [sentence[-2] for sentence in sentences(shown(BEYOND, "deep"))] == ["5", "4"]


@slow
def test_a_round_of_mcts_is_four_steps_and_half_a_point_is_shown():
    drawing = mv.draw(names(BEYOND)["phases"](mv.TicTacToe("XOX/OOX/..."), 10))
    phases = [re.search(r"(\w+):", sentence)[1] for sentence in sentences(drawing)]
    assert phases == ["Selection", "Expansion", "Simulation", "Backpropagation"] * 10
    drawing.step = -1
    nodes = [data for node, data in drawing.graph.nodes.items() if node]
    assert [n["value"] for n in nodes] == [f"{n['points']:g}/{n['visits']}" for n in nodes]
    said = sentences(drawing)
    assert ["UCB" in sentence for sentence in said[:16:4]] == [False, False, False, True]
    drawing.step = 12
    assert drawing.graph.graph["current"] == (9,) and says(BEYOND, "In round 4, to cell 9")
    lesson = names(BEYOND)
    assert lesson["choice"](lesson["mcts"](lesson["game"], 300)) == 5
    assert lesson["grown"].nodes[(1,)]["visits"] > 1000
    assert any(".5/" in node["value"] for node in nodes)


def printed(name):
    return "".join(output.text for output in cell(BEYOND, name).outputs)


def test_playouts_prefer_the_centre_until_mcts_finds_the_only_win():
    truth = oracle.move_values("..OX.....", "X")
    assert ([move for move in truth if truth[move] == 10], truth[5]) == ([1], 0)
    averages = dict(re.findall(r"cell (\d): average ([\d.]+)", printed("flat")))
    assert max(averages, key=averages.get) == "5"
    rows = re.findall(r"(?m)^ *(\d+) +(\d+) +(\d+)", printed("converge"))
    centre, corner = ({int(row[0]): int(row[n]) for row in rows} for n in (1, 2))
    assert centre[30] < centre[300] > 10 and corner[2000] >= 19
    assert says(BEYOND, "Only cell 1 forces a win", "only make it surer of the centre")

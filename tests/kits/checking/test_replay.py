"""`replay`: its steps, its sentences, its panels, and the call that it points at."""

import re
import sys
from dataclasses import dataclass
from math import inf

import pytest

import minimax_viz as mv
from minimax_viz import replay
from minimax_viz.core.picture.scene import Text

from ... import lab, learners, oracle, players
from ...players import BOARD, GRID
from .test_check_games import Gamble, Pile, player

SCORES = [1, 1, 2, -3, 5, 7, -2, -4]


def height(count):
    return 0 if count == 1 else 1 + height(count // 2)


def minimax(depth, is_max, scores, index, height):
    if depth == height:
        return scores[index]
    left = minimax(depth + 1, not is_max, scores, 2 * index, height)
    right = minimax(depth + 1, not is_max, scores, 2 * index + 1, height)
    return max(left, right) if is_max else min(left, right)


def on_scores(scores):
    return replay(lambda s: minimax(0, True, s, 0, height(len(s))), scores, takes="scores")


def sentences(widget):
    frames = widget.view.frames
    return [frames.frame(step).say for step in range(frames.total)]


def rows(widget):
    """Each text on show, and whether it is lit."""
    groups = widget.view.frames.frame(widget.step).scene.groups
    return [
        (shape.text, any(getattr(other, "fill", "") == "glow" for other in group.shapes))
        for group in groups
        for shape in group.shapes
        if isinstance(shape, Text)
    ]


def test_the_steps_of_two_scores():
    widget = on_scores([3, 5])
    assert widget.result == 5
    assert sentences(widget) == [
        "Call minimax at A.",
        "Next: if depth == height:",
        "Next: left = minimax(depth + 1, not is_max, scores, 2 * index, height)",
        "Call minimax at A's 1st leaf.",
        "Next: if depth == height:",
        "Next: return scores[index]",
        "minimax returns 3 at A's 1st leaf.",
        "left is now 3. Next: right = minimax(depth + 1, not is_max, scores, 2 * index + 1, "
        "height)",
        "Call minimax at A's 2nd leaf.",
        "Next: if depth == height:",
        "Next: return scores[index]",
        "minimax returns 5 at A's 2nd leaf.",
        "right is now 5. Next: return max(left, right) if is_max else min(left, right)",
        "minimax returns 5 at A.",
        "Your function returned 5. That is right.",
    ]


def test_the_line_is_lit_and_each_open_call_has_its_own_variables():
    widget = on_scores(SCORES)
    widget.step = sentences(widget).index("minimax returns -3 at E's 2nd leaf.")
    shown = rows(widget)
    assert ("        return scores[index]", True) in shown
    assert ("    if depth == height:", False) in shown
    text = " ".join(text for text, _ in shown)
    assert re.search(r"B +depth = 1 .* left = 1 E +depth = 2 .* left = 2 E's 2nd leaf", text)


def test_over_and_out():
    widget = on_scores(SCORES)
    said = sentences(widget)
    widget.step = said.index("Call minimax at B.") - 1
    widget.go("over")
    assert said[widget.step] == "minimax returns 1 at B."
    widget.step = said.index("Call minimax at D.")
    widget.go("out")
    assert said[widget.step].startswith("left is now 1. Next: right")


@pytest.mark.parametrize(
    "name", ["loop", "pair", "textbook", "negamax", "fail-hard", "comprehension"]
)
def test_each_call_is_at_its_node(name, capsys):
    tree = [[3, 3, [8, 3]], [2, 4, 6], [14, 5, 2]]
    widget = replay(learners.RIGHT[name][0], tree)
    paths = [visit.node.path for visit in widget.recording.trace.visits]
    read = [path for path in paths if path in oracle.leaf_paths(tree)]
    ways = [
        oracle.leaf_paths(tree),
        *(oracle.leaves_read(tree, on_equal=tie) for tie in (True, False)),
    ]
    assert read in ways and widget.result == 3 and capsys.readouterr().out == ""
    assert widget.buttons["cut"].disabled


def test_a_search_from_the_right_is_followed():
    def search(node, depth=0):
        if not isinstance(node, list):
            return node
        return (min if depth % 2 else max)([search(child, depth + 1) for child in node[::-1]])

    visits = replay(search, [[1], 0]).recording.trace.visits
    assert [visit.node.path for visit in visits] == [(), (1,), (0,), (0, 0)]


def test_a_right_function_is_called_once():
    calls = []
    replay(lambda tree: calls.append(tree) or learners.max_value(tree), "1 2 3 4")
    assert calls == [[[1, 2], [3, 4]]]


@pytest.mark.parametrize("source", [mv.TicTacToe("XOX/OOX/..."), "XOX/OOX/...", list("XOXOOX...")])
def test_a_helper_that_does_not_recur_is_one_step(source):
    widget = replay(players.make_and_undo("unremembered"), source, **BOARD)
    said = sentences(widget)
    calls = [say for say in said if say.startswith("Call")]
    assert calls[:3] == [
        "Call find_best_move at the root.",
        "Call minimax at X7.",
        "Call minimax at O8.",
    ]
    assert len(calls) == len(mv.search(mv.TicTacToe("XOX/OOX/...")).visited)
    assert said[-1] == "Your function returned 9. That is a best move." and widget.result == 9


def test_a_board_may_come_in_the_functions_own_marks():
    board = [["x", "o", "x"], ["o", "o", "x"], ["_", "_", "_"]]
    assert replay(players.find_best_move(), board, **players.FOR_X).result == (2, 2)
    assert board[2] == ["_"] * 3


@pytest.mark.parametrize(
    ("game", "depth"), [(Gamble(3, 3, turns=2), None), (Pile(3), None), (mv.ConnectFour("44"), 2)]
)
def test_a_position_of_any_game(game, depth):
    widget = replay(player(depth or -1), game, depth=depth)
    paths = [visit.node.path for visit in widget.recording.trace.visits]
    assert sorted(paths, key=str) == sorted(mv.search(game, depth=depth).visited, key=str)
    assert sentences(widget)[-1].endswith("That is a best move.")


def test_a_position_that_is_half_made_does_no_harm():
    @dataclass(frozen=True)
    class Heap:
        left: int
        to_move: int = 1

        def moves(self):
            return [1, 2][: self.left]

        def play(self, move):
            return Heap(self.left - move, -self.to_move)

        def score(self, player):
            return -player * self.to_move

    assert replay(player(), Heap(4)).result == 1


def test_the_first_wrong_call_is_one_click_away():
    def search(node, is_max=True):
        if not isinstance(node, list):
            return node
        values = [search(child, not is_max) for child in node]
        return max(values) if is_max else min(0, *values)

    for widget in (replay(search, [[-1, 4], [2, 3]]), mv.check(search).replay()):
        widget.go("cut")
        assert ("    return max(values) if is_max else min(0, *values)", True) in rows(widget)
        assert "is_max=False) returned 0, but that node is worth" in sentences(widget)[widget.step]
        assert sentences(widget)[-1].startswith("Your function returned 0. The value is ")


def stack_at_the_wrong_call(widget):
    widget.go("cut")
    groups = widget.view.frames.frame(widget.step).scene.groups
    cards = [[s.text for s in group.shapes if hasattr(s, "text")] for group in groups]
    return ["   ".join(card) for card in cards[cards.index(["Call stack"]) + 1 : -1]]


def test_a_board_that_calls_share_is_the_same_in_each_frame():
    widget = replay(players.make_and_undo("no undo"), "XOX/OOX/...", **BOARD)
    boards = [re.search(r"board = (\S+)", card)[1] for card in stack_at_the_wrong_call(widget)]
    assert len(boards) > 1 and len(set(boards)) == 1


def test_the_running_call_shows_an_argument_that_never_changes():
    def search(node, is_max=True):
        return min(0, *map(search, node)) if isinstance(node, list) else node

    *_, running = stack_at_the_wrong_call(replay(search, [[1, 2], [0, 3]]))
    assert running.startswith("B") and "is_max = True" in running


def test_an_error_that_passes_a_finally_is_no_return():
    def search(node):
        try:
            return max(map(search, node))
        finally:
            print("done")

    said = sentences(replay(search, [1, 2]))
    assert "The error arose in search(node=1)." in said and said[-2] == "An error ends search at A."


def test_no_call_is_blamed_for_a_turn_that_it_was_given():
    widget = replay(learners.classic("swapped"), [1, 2, 3, 4], takes="scores")
    assert widget.buttons["cut"].disabled
    assert sentences(widget)[-1] == "Your function returned 2. The value is 3."


def test_a_replay_with_no_steps_says_why():
    (said,) = sentences(replay(lambda game: mv.best_move(game), mv.Nim(2)))
    assert said.startswith("There are no steps") and "installed code" in said


def test_a_helper_that_counts_the_leaves_is_not_taken_for_the_search():
    widget = replay(lambda tree: learners.count_leaves(tree) + learners.max_value(tree), SCORES * 8)
    assert widget.buttons["cut"].disabled and "count_leaves" not in "".join(sentences(widget))


@pytest.mark.parametrize("name", [*learners.RIGHT, *players.RIGHT])
def test_no_call_of_a_right_function_is_blamed(name):
    for cases, source in ((learners.RIGHT, SCORES), (players.RIGHT, "XO./.X./..O")):
        if name in cases and name not in ("always O", "alpha-beta"):
            function, options = cases[name]
            assert replay(function, source, **options).recording.finding is None


def test_a_leaf_that_is_read_in_vain_is_marked():
    widget = mv.check(learners.looping(), prunes=True).replay()
    calls = [say for say in sentences(widget) if say.startswith("Call")]
    assert ["in vain" in say for say in calls] == [False] * 4 + [True]  # on [1, [0, 0]]
    widget.go("cut")
    frame = widget.view.frames.frame(widget.step)
    fills = [getattr(shape, "fill", "") for group in frame.scene.groups for shape in group.shapes]
    assert "in vain" in frame.say and fills.count("cut tint") == 1


def test_a_pass_has_nothing_to_replay():
    assert repr(mv.check(learners.max_value).replay()).startswith("Passed on all 300 inputs.")


@pytest.mark.slow
def test_a_late_wrong_call_in_a_long_run_is_found_and_has_its_lines():
    def value(board, side):
        if players.winner(board) or "." not in board:
            return -1 if players.winner(board) else 0
        best = -inf
        for n in range(9):
            if board[n] == ".":
                best = max(best, -value([*board[:n], side, *board[n + 1 :]], players.OTHER[side]))
        return 1 - abs(best) if "".join(board) == "X.....OXO" else best

    def choose(board, side):
        after = {n + 1: [*board[:n], side, *board[n + 1 :]] for n in range(9) if board[n] == "."}
        min(value(child, players.OTHER[side]) for child in after.values())
        return 2

    widget = replay(choose, mv.TicTacToe("X../.../..O"), **BOARD)
    widget.go("cut")
    frames = widget.view.frames
    assert "value(board=X../.../OXO, side='X') returned" in frames.frame(widget.step).say
    assert "Next: return 1 - abs" in frames.frame(widget.step - 1).say


@pytest.mark.parametrize(
    ("function", "last"),
    [
        (learners.out_of_range, "raised IndexError"),
        (learners.bottomless, "recursed without end"),
        (lambda tree: 7, "returned 7. The value is 1."),
        (lambda tree: input(), "asked for input"),
    ],
)
def test_a_function_that_fails_is_replayed_to_its_end(function, last):
    tracer = sys.gettrace()
    widget = replay(function, [[1], 0])
    widget.step = -1
    assert last in widget.view.frames.frame(widget.step).say and sys.gettrace() is tracer


@pytest.mark.parametrize(
    ("function", "source", "options", "said"),
    [
        (3, SCORES, {}, "the function itself"),
        (minimax, SCORES, {"takes": "scores"}, r"called as minimax\(flat_list\).* lambda"),
        (players.perfect, mv.TicTacToe(), {}, "set takes="),
        (max, [[1, 2], 3], {"takes": "scores"}, "2, 4, 8"),
        (max, [1, mv.chance((0.5, 1), (0.5, 2))], {}, "the turn alternates"),
        (players.cs50(), "XXX/OO./...", GRID, "No player has a move"),
        (max, SCORES, {"algorithm": "alphabeta"}, "no option algorithm="),
    ],
)
def test_bad_requests(function, source, options, said):
    with pytest.raises(mv.InputError, match=said):
        replay(function, source, **options)


@pytest.mark.slow
def test_in_jupyterlab_the_first_wrong_call_is_a_click_away(server, page):
    cell = """import minimax_viz as mv
def minimax(node, is_max=True):
    if not isinstance(node, list):
        return node
    values = [minimax(child, not is_max) for child in node]
    return max(values) if is_max else min(0, *values)
mv.replay(minimax, [[-1, 4], [2, 3]])"""
    server.open(page, server.write(cell))
    root = lab.show(page, 0)
    root.get_by_role("button", name="first wrong call").click()
    root.get_by_role("status").filter(has_text="returned 0, but that node is worth 2").wait_for()
    assert "values = [2, 3]" in root.locator(".mv-view").text_content()
    assert lab.faults(root) == []

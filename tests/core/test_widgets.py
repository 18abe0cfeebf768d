"""What a widget shows is what was searched, whatever is edited, switched or undone."""

import copy
import gc
import math

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minimax_viz as mv

from .. import oracle
from ..oracle import EIGHT, by_path


@pytest.fixture
def opened():
    widgets = []
    yield lambda widget: widgets.append(widget) or widget
    for widget in widgets:
        widget.close()


def send(widget, kind, hit, targets=None, **more):
    """A message as the browser sends it."""
    targets = widget.view.frames.targets if targets is None else targets
    widget.on_message(None, {"type": kind, "id": hit, "targets": targets, **more}, None)


def diamonds(widget):
    groups = widget.view.frames.frame(len(widget.run.steps) - 1).scene.groups
    return {g.hit.id for g in groups if g.hit and getattr(g.shapes[-1], "fill", "") == "cut"}


def test_the_graph_is_of_the_step_on_screen(opened):
    widget = opened(mv.dry_run(EIGHT))
    widget.step = 26
    assert [widget.graph.nodes[name]["value"] for name in "ABCFG"] == [1, 1, None, 5, None]
    widget.editor.field.value = "3 5 2 9"
    widget.step = -1
    assert oracle.nested(widget.graph) == [[3, 5], [2, 9]]
    assert widget.graph.nodes["A"]["value"] == 3


def test_a_users_own_attributes_come_through_and_their_graph_stays(opened):
    graph = nx.DiGraph([("r", "a", {"colour": "red"}), ("r", "b")], course="AI")
    graph.add_nodes_from(
        [("r", {"position": (0, 1), 7: "odd"}), ("a", {"score": 1}), ("b", {"score": 2})]
    )
    before = copy.deepcopy(graph)
    widget = opened(mv.dry_run(graph, "alphabeta"))
    send(widget, "type", "n.0", text="5")
    for annotated in (mv.search(graph).graph(), widget.graph, mv.score_tree(graph)):
        assert annotated.graph["course"] == "AI" and annotated.edges["r", "a"]["colour"] == "red"
        assert (annotated.nodes["r"]["position"], annotated.nodes["r"][7]) == ((0, 1), "odd")
    assert widget.graph.nodes["a"]["score"] == 5
    assert nx.utils.graphs_equal(graph, before)
    again = mv.search(mv.search(graph, "alphabeta").graph()).graph(0)
    assert "alpha" not in again.nodes["r"] and again.nodes["b"]["value"] is None


def test_search_takes_the_shape():
    assert mv.search([3, 5, 2, 9], branching=4).value == 9
    assert mv.search([3, 5, 2, 9], first="min").value == 5
    assert mv.search([3, 5, 2, 9], levels=("max", "chance")).value == 5.5
    with pytest.raises(mv.InputError, match="for score trees"):
        mv.search(mv.TicTacToe(), first="min")


def test_retyping_keeps_the_levels_and_a_copy_keeps_its_own(opened, monkeypatch):
    widget = opened(mv.dry_run([3, 5], levels=("max", "chance", "min")))
    widget.editor.field.value = "1 2 3 4 5 6 7 8"
    assert widget.run.value == oracle.exact(
        [[[1, 2], [3, 4]], [[5, 6], [7, 8]]], ("max", "chance", "min")
    )
    source, sent = opened(mv.dry_run([3, 5, 2, 9])), []
    monkeypatch.setattr(source.view, "send", sent.append)
    source.editor.tools[1].click()
    for target in (widget, opened(mv.dry_run([1, 2], first="min"))):
        target.editor.field.value = sent[0]["copy"]
        assert (target.run.value, target.editor.first.value) == (3, "MAX first")


def test_only_what_changed_gets_a_diamond(opened):
    widget = opened(mv.dry_run(EIGHT))
    send(widget, "click", "n.0.0")
    widget.editor.remove.click()
    assert diamonds(widget) == {"n", "n.0"}
    widget.undo_button.click()
    assert diamonds(widget) == {"n", "n.0", "n.0.0", "n.0.0.0", "n.0.0.1"}
    widget = opened(mv.dry_run([[3, 5], [2, [7, 8]], [2, 9]], "alphabeta"))
    send(widget, "type", "n.0.0", text="1")  # C and D were at most 2, and E was skipped
    assert diamonds(widget) == {"n", "n.0", "n.0.0", "n.1", "n.1.1"}


def test_a_board_keeps_its_side_and_its_draft(opened):
    widget = opened(mv.dry_run(mv.TicTacToe()))
    editor = widget.editor
    editor.turn.value = "O to move"
    for cell in (0, 1):
        editor.cells[cell].click()
    assert "2 X and 0 O" in widget.message
    widget.method.value = "α-β, cut on ties"
    editor.cells[1].click()
    assert (widget.text, editor.turn.value) == ("XO./.../...", "O to move")
    assert widget.run.problem.root.to_move == "O"
    editor.field.value = "X........"
    editor.turn.value = "X to move"
    assert (widget.message, editor.turn.value) == (
        "It cannot be X's turn: the board has 1 X and 0 O.",
        "O to move",
    )


def test_an_action_on_a_replaced_picture_is_ignored_or_explained(opened):
    widget = opened(mv.dry_run(EIGHT))
    seen = widget.view.frames.targets
    for hit in ("n.0.0.0", "n.0.0.1"):
        send(widget, "type", hit, seen, text="4")
    assert widget.text.startswith("4 4 2")
    widget.editor.field.value = "3 5 2 9"
    send(widget, "type", "n.0.0", seen, text="8")
    assert (widget.text, widget.message) == (
        "3 5 2 9",
        "The picture changed as you typed 8. Type it again.",
    )
    game = opened(mv.play(mv.Nim(9, take=2)))
    seen = game.view.frames.targets
    for _ in range(2):
        send(game, "click", "move 0", seen)
    assert len(game.turns) == 2


def test_an_interrupt_changes_nothing(opened):
    def guess(node):
        if 99 in node.scores:
            raise KeyboardInterrupt
        return 0

    threshold = gc.get_threshold()
    widget = opened(mv.dry_run([3, 5, 2, 9], depth=1, evaluate=guess))
    send(widget, "type", "n.0.0", text="99")
    assert (widget.text, widget.message) == ("3 5 2 9", "Stopped. Nothing has changed.")
    assert gc.get_threshold() == threshold


def test_an_interrupted_turn_is_not_half_made(opened):
    def guess(game):
        if game.board.count(".") < 7:  # the values of the user's second move
            raise KeyboardInterrupt
        return 0

    widget = opened(mv.play(mv.TicTacToe(), depth=1, evaluate=guess))
    widget.hints.value = True
    send(widget, "click", "move 5")
    assert (widget.game.board, widget.message) == ("." * 9, "Stopped. Nothing has changed.")


@pytest.mark.slow
def test_why_explains_the_search_that_was_made(opened):
    widget = opened(mv.play())
    for move in (1, 3, 7):
        widget.move(move)
    widget.fast.value = False
    widget.why_button.click()
    assert widget.guest.run.best_move == widget.turns[-1].move == 8
    widget = opened(mv.play(mv.Nim(10, 10, 10)))
    widget.move((1, 3))
    widget.why_button.click()
    assert (widget.message, widget.guest.run.best_move) == ("", widget.turns[-1].move)
    assert widget.game.heaps[0] ^ widget.game.heaps[1] ^ widget.game.heaps[2] == 0


@pytest.mark.parametrize(("options", "reply"), [({}, 8), ({"prefer_fast_wins": False}, 4)])
def test_the_computer_prefers_fast_wins_unless_told_not_to(opened, options, reply):
    widget = opened(mv.play(mv.TicTacToe("XOX.O....", **options)))
    widget.move(7)
    assert widget.turns[-1].move == reply


@pytest.mark.parametrize("side", [0, 1])
def test_one_heuristic_serves_both_sides(opened, side):
    def corners(game):  # for X
        return sum({"X": 1, "O": -1, ".": 0}[game.board[n]] for n in (0, 2, 6, 8))

    widget = opened(mv.play(mv.TicTacToe(), depth=1, evaluate=corners))
    widget.side.index, widget.hints.value = side, True
    widget.move(5)
    assert widget.turns[-1].move in (1, 3, 7, 9)
    best = max(value.number for value in widget.values.values())
    assert {m for m, value in widget.values.items() if value.number == best} <= {1, 3, 7, 9}


def test_editing_a_chance_node_keeps_its_odds_in_proportion(opened):
    widget = opened(mv.dry_run(mv.chance((0.1, 50), (0.6, 0), (0.3, 2))))
    send(widget, "click", "n.2")
    widget.editor.remove.click()
    assert widget.text == "chance[1/7: 50, 6/7: 0]"
    send(widget, "click", "n")
    widget.editor.add.click()
    assert widget.text == "chance[2/21: 50, 4/7: 0, 1/3: 0]"


def test_random_scores_and_new_leaves_keep_to_the_bounds(opened):
    widget = opened(mv.dry_run([11, 12, 13, 14], "alphabeta", bounds=(10, 15)))
    widget.editor.tools[0].click()
    send(widget, "click", "n")
    widget.editor.add.click()
    assert (widget.message, len(widget.history.past)) == ("", 3)
    assert all(10 <= node.get("score", 10) <= 15 for node in by_path(widget.graph).values())


def line_in(widget):
    """Run the line at the end of a message, as it says to."""
    return eval(widget.message.splitlines()[-1], {"mv": mv})


SCORES = st.integers(-99, 99) | st.sampled_from([0.5, 1e-7, math.inf])
TREES = st.lists(
    st.recursive(SCORES, lambda inner: st.lists(inner, min_size=1, max_size=3)),
    min_size=2,
    max_size=3,
)


@pytest.mark.slow
@settings(max_examples=25)
@given(TREES, st.booleans())
def test_an_edited_tree_is_made_again_by_its_line(tree, swap):
    widget = mv.dry_run([tree, [1, 2]], "alphabeta", cut_on_equal=False)
    send(widget, "type", "n.1.0", text="7")
    if swap:
        widget.editor.first.value = "MIN first"
    again = eval(widget.python, {"mv": mv})
    assert oracle.nested(again.graph) == [tree, [7, 2]]
    assert again.run.value == oracle.minimax([tree, [7, 2]], is_max=not swap)
    assert again.run.problem.method == "alpha-beta, cut only if α > β"
    widget.close()
    again.close()


@pytest.mark.parametrize(
    "line",
    [
        "mv.dry_run([[1, 2], [3, 4]], algorithm='alphabeta', bounds=(0, float('inf')))",
        "mv.dry_run([[1, 2], [3, 4]], depth=1, evaluate=guess, hide_leaves=True)",
        "mv.dry_run('max[3, chance[0.1: 50, 0.9: 0]]')",
        "mv.dry_run(mv.Nim(5, take=2), table=True)",
        "mv.dry_run(mv.ConnectFour('44'), depth=1, order=[4, 3], side='O')",
        "mv.dry_run(mv.TicTacToe('XOX/OOX/...', to_move='O', prefer_fast_wins=True))",
    ],
)
def test_the_line_has_every_option(opened, line):
    def guess(node):
        return 0

    assert opened(eval(line, {"mv": mv, "guess": guess})).python == line


def test_where_only_an_option_helps_the_message_gives_the_line(opened):
    game = opened(mv.play(mv.Nim(300, take=3)))
    send(game, "click", "move 0")
    assert game.message.endswith("Run this in a cell:\nmv.play(mv.Nim(300, take=3), depth=4)")
    game = opened(line_in(game))
    send(game, "click", "move 0")
    assert (game.message, len(game.turns)) == ("", 2)
    widget = opened(mv.dry_run(mv.Nim(5, take=2)))
    widget.editor.field.value = "500"
    assert opened(line_in(widget)).text == "500"
    widget = opened(mv.dry_run([3, 5], bounds=(0, 9)))
    send(widget, "type", "n.0", text="12")
    assert widget.message.endswith(
        "widen bounds=. Do that in a cell, from this line:\nmv.dry_run('max[12, 5]', bounds=(0, 9))"
    )


def test_nims_limit_is_shown_and_can_be_changed(opened):
    widget = opened(mv.dry_run(mv.Nim(5, take=2)))
    editor = widget.editor
    editor.field.value = "1 2 3"
    assert (editor.take.label, widget.run.value) == ("take up to 2", 1)  # 1 ^ 2 ^ 3 % 3 is not 0
    editor.take.label = "take any number"
    assert widget.run.value == -1  # 1 ^ 2 ^ 3 is 0
    widget.undo_button.click()
    assert (editor.take.label, widget.text) == ("take up to 2", "1 2 3")
    game = opened(mv.play(mv.Nim(5, take=2), depth=2))
    assert game.view.frame_on_show.tally == "take up to 2\ndepth 2"
    assert opened(mv.play(side="X")).view.frame_on_show.tally == ""  # its controls show these


def test_undo_takes_back_a_refused_score_a_switch_and_an_edit_in_turn(opened):
    widget = opened(mv.dry_run([3, 5, 2, 9]))
    send(widget, "type", "n.0.0", text="4")
    widget.method.value = "α-β, keep ties"
    send(widget, "type", "n.0.0", text="four")
    seen = []
    for _ in range(3):
        widget.undo_button.click()
        seen.append((widget.text, widget.method.value, widget.message))
    assert seen == [
        ("4 5 2 9", "α-β, keep ties", ""),
        ("4 5 2 9", "minimax", ""),
        ("3 5 2 9", "minimax", ""),
    ]
    assert widget.undo_button.disabled and not widget.redo_button.disabled


def test_a_new_game_and_a_change_of_sides_can_be_undone(opened):
    widget = opened(mv.play(mv.Nim(8, take=2)))
    widget.move((1, 1))  # and the computer leaves a multiple of 3
    widget.side.index = 1
    widget.restart()
    for _ in range(2):
        widget.undo_button.click()
    assert (widget.side.value, widget.game.heaps, len(widget.turns)) == ("You move first", (6,), 2)
    widget.undo_button.click()
    assert widget.game.heaps == (8,)
    widget.redo_button.click()
    assert widget.game.heaps == (6,)


def test_play_starts_you_as_the_side_given(opened):
    widget = opened(mv.play(mv.TicTacToe("XX./OO./..."), side="O"))
    assert (widget.side.value, widget.game.board[:3]) == ("You play O", "XXX")
    assert widget.sentence() == "The computer played cell 3. You lose."


@pytest.mark.parametrize("bounds", [(20, math.inf), (-math.inf, -20)])
def test_random_scores_keep_to_one_bound(opened, bounds):
    widget = opened(mv.dry_run([bounds[0] if bounds[0] > 0 else bounds[1]] * 8, bounds=bounds))
    widget.editor.shuffle()
    assert all(bounds[0] <= score <= bounds[1] for score in widget.run.problem.root.scores)


def test_what_if_says_what_it_needs_first(opened):
    widget = opened(mv.dry_run([3, 5, 2, 9], hide_leaves=True))
    send(widget, "click", "n.0")
    widget.what_if.click()
    assert widget.message == "Click a leaf first. Its score will be the unknown, x."
    send(widget, "click", "n.0.1")
    widget.what_if.click()
    assert widget.message == "That would show every leaf. Turn hide off first."
    widget.hide.value = False
    widget.what_if.click()
    assert (widget.message, widget.guest.x) == ("", 5)


@pytest.mark.parametrize(
    ("board", "side", "move", "sentence"),
    [
        ("XX./OO./...", 0, 3, "You win!"),
        ("XX./OO./...", 0, 9, "The computer played cell 6. You lose."),
        ("XOX/XOO/OX.", 0, 9, "A draw."),
        ("XO./X../O..", 0, 9, "The computer played cell 5. Your move."),
        ("XOX/.O./OX.", 1, 6, "The computer played cell 9. A draw."),
    ],
)
def test_what_play_says(opened, board, side, move, sentence):
    widget = opened(mv.play(mv.TicTacToe(board)))
    widget.side.index = side
    send(widget, "click", f"move {move}")
    assert widget.view.frame_on_show.say == sentence


def test_a_saved_line_stays_text(opened):
    widget = opened(mv.dry_run({"</pre><b>": [3, 5]}))
    send(widget, "type", "n.0", text="4")
    assert "<b>" not in widget.picture_output()["text/html"]
    assert "&lt;/pre&gt;&lt;b&gt;" in widget.picture_output()["text/html"]

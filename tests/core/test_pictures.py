"""Pictures are true and legible, and the widgets behave, without a browser."""

import gc
import itertools
import random
import re
import threading
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction

import ipywidgets
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextToPath

import minimax_viz as mv
from minimax_viz.core.picture.scene import Box, Scene, Text, text_width
from minimax_viz.core.run_picture import RunPicture
from minimax_viz.core.search.nodes import follow, route
from minimax_viz.kits.cards.drawing import Cards

from ..oracle import EIGHT, by_path, minimax, trees


def labels(scene):
    for group in scene.groups:
        for text in (shape for shape in group.shapes if isinstance(shape, Text)):
            width = text_width(text.text, text.size, text.font)
            left = group.x + text.x - width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
            yield text, left, left + width, group.y + text.y


def assert_legible(scene):
    found = list(labels(scene))
    for text, left, right, y in found:
        assert text.size >= 12
        assert left >= -1 and right <= scene.width + 3 and 5 < y < scene.height - 5, text
    for (a, *one), (b, *two) in itertools.combinations(found, 2):
        apart = min(one[1], two[1]) - max(one[0], two[0]) < 1
        assert apart or abs(one[2] - two[2]) >= (a.size + b.size) / 2, (a, b)


SIZES = [(848, 462), (743, 346), (344, 440), (620, 462)]


@settings(max_examples=80)
@given(trees(st.integers(-1200, 99) | st.floats(-9, 9)), st.sampled_from(SIZES), st.data())
def test_a_picture_says_what_the_graph_says(tree, size, data):
    run = mv.search(tree, "alphabeta")
    step = data.draw(st.integers(0, len(run.steps) - 1))
    scene, nodes = RunPicture(run, size, clickable=True).scene(step), by_path(run.graph(step))
    assert_legible(scene)
    drawn = {
        follow(run.root, g.hit.id).path: g for g in scene.groups if g.hit and "," in g.hit.label
    }
    assert run.steps[step].path in drawn
    for path, group in drawn.items():
        node, shown = nodes[path], [s.text for s in group.shapes if isinstance(s, Text)][-1]
        if "score" in node or node["value"] is not None:
            assert float(Fraction(shown.strip("≥≤…"))) == pytest.approx(
                node.get("score", node["value"]), rel=1e-3
            )
        if "score" not in node:
            assert shown.endswith("…") == (node["status"] == "open" and node["value"] is not None)
            assert {"≥": "lower", "≤": "upper"}.get(shown[0]) == {"exact": None}.get(
                node["bound"], node["bound"]
            )


@pytest.mark.slow
@pytest.mark.parametrize("size", [*SIZES, (620, 250)])
@pytest.mark.parametrize(
    ("source", "options"),
    [
        (mv.TicTacToe(), {"algorithm": "alphabeta", "table": True}),
        (mv.TicTacToe("X...O....", prefer_fast_wins=True), {"depth": 3, "algorithm": "alphabeta"}),
        (mv.ConnectFour("445566"), {"depth": 5, "algorithm": "alphabeta"}),
        (mv.Nim(3, 4, 5), {"algorithm": "alphabeta", "order": "best"}),
        (mv.score_tree(range(81), levels="max chance min"), {}),
        (
            {
                "a rather long name, as names go": {
                    "left": {"win": 1, "lose it all": -1e9},
                    "b": [1, 2],
                }
            },
            {},
        ),
        (mv.game_tree(mv.TicTacToe("XO..X...O")), {}),
        (list(range(6561)), {"depth": 3, "evaluate": lambda node: node.scores[0] / 7}),
        (7, {}),
        (range(27), {"algorithm": "alphabeta", "levels": "max chance min", "bounds": (0, 26)}),
        (
            [1, 0.25, -3, 7] * 8,
            {"algorithm": "alphabeta", "levels": "min chance", "bounds": (-9, 9)},
        ),
        (range(243), {"algorithm": "alphabeta", "order": "right-to-left"}),
        (
            '["go left" -> ["up" -> 3, "down" -> 5], "go right" -> ["a long way" -> 2, "b" -> 9]]',
            {"algorithm": "alphabeta"},
        ),
        ({"Корень": {"Широкий ход": [1, 2], "Ещё шире ЖЖЖ": [3, 4]}}, {}),
    ],
    ids=lambda value: str(value)[:20],
)
def test_every_kind_of_run_is_legible(source, options, size):
    run = mv.search(source, **options)
    picture, total = RunPicture(run, size, cards=Cards), len(run.steps)
    scenes = [
        picture.scene(n) for n in (0, *random.Random(0).choices(range(total), k=12), total - 1)
    ]
    for scene in scenes:
        assert_legible(scene)
    assert {scene[:2] for scene in scenes} == {(size[0], picture.picture.height)}
    assert picture.picture.height <= size[1]


def test_a_tree_that_fits_is_drawn_whole():
    for leaves in (8, 16, 27):
        scene = RunPicture(mv.search(range(-13, leaves - 13)), clickable=True).scene(0)
        assert sum(bool(g.hit and g.hit.edit) for g in scene.groups) == leaves


@pytest.mark.parametrize("score", [-10, 99, -100, 0.5])
def test_one_long_score_folds_nothing_when_presenting(score):
    run = mv.search([score, *(n % 19 - 9 for n in range(26))], "alphabeta")
    scene = RunPicture(run, (743, 346), panels=False, clickable=True).scene(20)
    assert sum(bool(g.hit and g.hit.edit) for g in scene.groups) == 27
    assert_legible(scene)


def test_an_exam_of_27_leaves_is_drawn_whole():
    exam = mv.practice(list(range(-40, 41, 3)), "alphabeta", mode="exam")
    scene = exam.view.frames.frame(0).scene
    assert {str(n) for n in range(-40, 41, 3)} <= {text.text for text, *_ in labels(scene)}
    assert_legible(scene)
    exam.close()


@dataclass(frozen=True)
class Race:
    """Take 3 or roll a die. It shows itself by its fields, which is wide."""

    to_move: str = "Ann"
    total: int = 0
    note: str = "first turn"

    def moves(self):
        return [] if self.total else [1, 2, 3, 4, 5, 6] if self.to_move == "chance" else ["roll", 3]

    def play(self, move):
        return Race("chance") if move == "roll" else Race("Bob", move)

    def score(self, player):
        return self.total if player == "Ann" else -self.total


@pytest.mark.parametrize(
    ("source", "options"),
    [(Race(), {}), ([[[n, 7 - n] for n in range(1, 7)]] * 2, {"levels": "max chance min"})],
)
def test_a_die_shows_all_its_outcomes(source, options):
    scene = RunPicture(mv.search(source, **options)).scene(2)
    assert sum("1/6" in text.text for text, *_ in labels(scene)) == 6
    assert_legible(scene)


def test_an_open_outcome_has_its_odds_and_its_window():
    @dataclass(frozen=True)
    class Longer(Race):
        def moves(self):
            return ["stop"] if self.to_move == "Bob" else super().moves()

        def play(self, move):
            after = Race("Ann", self.total) if move == "stop" else super().play(move)
            return Longer(after.to_move, after.total)

    run = mv.search(Longer(), "alphabeta")
    scene = RunPicture(run).scene(next(s.index for s in run.steps if s.path == ("roll", 3)))
    shown = [text.text for text, *_ in labels(scene)]
    assert {f"{face} (1/6)" for face in range(1, 7)} <= set(shown)
    assert sum(text.startswith("α=") for text in shown) == 3
    assert_legible(scene)


def test_the_cards_set_each_verdict_apart_from_its_move():
    scene = RunPicture(run := mv.search(mv.Nim(4, 1, take=3)), cards=Cards).scene(run.root.end)
    cards = [g.shapes[1].text for g in scene.groups if g.hit and g.hit.id.startswith("card")]
    # A heap counts modulo 4, and a move wins if it leaves the two heaps equal.
    assert [card for card in cards if ":" in card] == [
        "take 3 from heap 1: best",
        "take 1 from heap 2: best",
    ]


def test_sibling_leaves_are_evenly_spaced_on_any_row():
    scene = RunPicture(mv.search([[[8, 2], 3], [9, 1, 4]]), clickable=True).scene(0)
    one, two, three = (g.x for g in scene.groups if g.hit and g.hit.id.startswith("n.1."))
    assert two - one == pytest.approx(three - two)


def test_a_nodes_outline_holds_its_labels():
    for group in RunPicture(mv.search(EIGHT), clickable=True).scene(43).groups:
        if group.hit:
            area, alone = group.hit.area, Scene(0, 0, [group._replace(x=0, y=0)])
            for text, left, right, y in labels(alone):
                assert area.x < left and right < area.x + area.w
                assert area.y < y - text.size / 2 and y + text.size / 2 < area.y + area.h


def test_a_player_from_an_enum_goes_by_its_name():
    side = Enum("Side", "RED BLUE")

    @dataclass(frozen=True)
    class OneMove:
        to_move: side = side.RED

        def moves(self):
            return [1, 2] if self.to_move is side.RED else []

        def play(self, move):
            return OneMove(side.BLUE)

        def score(self, player):
            return 1 if player is side.RED else -1

    run, game = mv.search(OneMove()), mv.play(OneMove(), side=side.RED)
    assert "RED" in [text.text for text, *_ in labels(RunPicture(run).scene(0))]
    assert "Values are for MAX (RED)." in run.steps[-1].sentence
    assert game.side.options == ("You play RED", "Computer plays RED")
    game.close()


@pytest.mark.parametrize("source", [EIGHT, mv.TicTacToe("XOX/OOX/...")])
def test_a_highlight_is_centred_and_no_node_has_only_dots(source):
    run = mv.search(source)
    picture = RunPicture(run, panels=False, clickable=True)
    for step in run.steps:
        scene = picture.scene(step.index)
        (halo,) = (g for g in scene.groups if getattr(g.shapes[0], "fill", "") == "glow")
        node = next(g for g in scene.groups if g.hit and g.hit.id == route(step.node))
        (shape,) = halo.shapes
        middle = shape.x + shape.w / 2 if isinstance(shape, Box) else shape.centers[0][0]
        assert (halo.x + middle, halo.y) == (node.x, node.y)
        assert "…" not in [text.text for text, *_ in labels(scene)]


def test_an_estimated_bound_has_one_sign_and_the_legend_has_it():
    run = mv.search(mv.ConnectFour("4453"), "alphabeta", depth=3)
    scene = RunPicture(run).scene(next(s.index for s in run.steps if s.kind == "cut") + 1)
    shown = " ".join(text.text for text, *_ in labels(scene))
    assert re.search(r"≳-?\d", shown) and "≳ ≲" in shown and not re.search("[≥≤]≈", shown)


@pytest.mark.parametrize(
    "source", [EIGHT, list(range(-99, 144)), mv.TicTacToe()], ids=["8", "243", "board"]
)
def test_matplotlib_labels_do_not_overlap(source):
    run = mv.search(source, "alphabeta")
    for step in (len(run.steps) // 3, None):
        figure = mv.figure(run, step)
        FigureCanvasAgg(figure).draw()
        boxes = [text.get_window_extent().padded(-1) for text in figure.texts]
        assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))


def test_an_edit_keeps_the_place_and_marks_changes():
    widget = mv.dry_run(EIGHT)
    widget.step = 29
    widget.editor.field.value = "[[[1, 1, 9], [2, -3]], [[5, 8], [-2, -4]]]"
    assert widget.run.steps[widget.step].sentence.startswith("F is MAX: 8 beats")
    groups = widget.view.frames.frame(widget.step).scene.groups
    marked = {g.hit.id for g in groups if g.hit and getattr(g.shapes[-1], "fill", "") == "cut"}
    assert marked == {"n.0", "n.0.0", "n.0.0.2", "n.1.0.1"}
    widget.editor.first.value = "MIN first"
    edited = [[[1, 1, 9], [2, -3]], [[5, 8], [-2, -4]]]
    assert minimax(edited) != minimax(edited, is_max=False) == widget.run.value
    assert mv.search(widget.text).value == widget.run.value
    assert widget.text.startswith("min[")
    widget.undo_button.click()
    widget.undo_button.click()
    assert (widget.text, widget.step) == ("1 1 2 -3 5 7 -2 -4", 29)
    with pytest.raises(mv.InputError, match="0 to 43"):
        widget.step = 44
    widget.close()


def test_a_click_opens_a_folded_node():
    widget = mv.dry_run(mv.TicTacToe())
    widget.clicked("n.4")
    assert 'data-hit="n.4.7"' in "".join(widget.view.selection["pool"])
    widget.step = 1
    assert widget.view.selection is None
    widget.close()


@pytest.mark.slow
@pytest.mark.parametrize("side", [0, 1])
def test_the_computer_never_loses(side):
    widget, rng = mv.play(), random.Random(side)
    widget.side.index = side
    for _ in range(15):
        widget.restart()
        while widget.game.moves():
            widget.clicked(f"move {rng.choice(widget.game.moves())}")
        assert widget.game.score("XO"[side]) <= 0
    widget.close()


@pytest.mark.slow
def test_500_edits_leave_nothing_behind():
    def alive():
        gc.collect()
        things = gc.get_objects()
        widgets = sum(isinstance(x, ipywidgets.Widget) and x.comm is not None for x in things)
        return widgets, sum(isinstance(x, mv.Run) for x in things), threading.active_count()

    before = alive()
    widget = mv.dry_run([3, 5, 2, 9])
    counts = []
    for number in range(500):
        widget.typed("n.0.0", str(number))
        counts += [alive()] if number in (10, 499) else []
    assert counts[0] == counts[1]
    assert len(widget.history.past) == 101
    widget.close()
    assert alive()[0] == before[0]


@pytest.mark.parametrize("text", ["Широкий ход", "Ωμέγα", "Wide MOVE 100%", "≥≈-7/3…"])
@pytest.mark.parametrize("font", ["plain", "bold"])
def test_text_is_measured_as_matplotlib_sets_it(text, font):
    face = FontProperties(
        family="DejaVu Sans", weight="bold" if font == "bold" else "normal", size=100
    )
    width = TextToPath().get_text_width_height_descent(text, face, False)[0]
    assert width <= text_width(text, 100, font) <= 1.06 * width

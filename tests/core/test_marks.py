"""What each mark in the picture must be, stated here and not taken from the drawing code."""

import io
import re

import pytest
from pypdf import PdfReader

import minimax_viz as mv
from minimax_viz.core.picture.scene import Box, Dots, Lines, Text
from minimax_viz.core.run_picture import RunPicture
from minimax_viz.core.widget.history import History

from ..oracle import EIGHT


def nodes_of(run, step):
    """Each node's shapes, by its id."""
    scene = RunPicture(run, panels=False, clickable=True).scene(step)
    return {group.hit.id: group.shapes for group in scene.groups if group.hit}


def marks_on(shapes, columns, rows):
    """A board as it would be read: an X is two crossed strokes or a solid disc, an O a ring."""
    frame = next(shape for shape in shapes if isinstance(shape, Box))
    cells = ["."] * (columns * rows)

    def put(mark, x, y):
        row, column = (y - frame.y) / frame.h * rows, (x - frame.x) / frame.w * columns
        cells[int(row) * columns + int(column)] = mark

    for shape in shapes:
        if isinstance(shape, Dots):
            for center in shape.centers:
                put("X" if shape.fill not in ("", "paper") else "O", *center)
        elif isinstance(shape, Lines) and shape.stroke in ("ink", "muted"):
            middles = [((a + c) / 2, (b + d) / 2) for (a, b), (c, d) in shape.lines]
            slopes = [(d - b) / (c - a) for (a, b), (c, d) in shape.lines]
            assert slopes == pytest.approx([1, -1] * (len(slopes) // 2))
            for middle in middles:
                put("X", *middle)
    return "".join(cells)


def test_an_x_is_a_cross_and_an_o_is_a_ring_each_in_its_cell():
    nodes = nodes_of(mv.search(mv.TicTacToe("XOX/OOX/...")), 0)
    assert marks_on(nodes["n"], 3, 3) == "XOXOOX..."
    assert marks_on(nodes["n.1"], 3, 3) == "XOXOOX.X."
    assert marks_on(nodes["n.1.1"], 3, 3) == "XOXOOX.XO"


def test_in_connect_four_x_is_solid_and_o_is_hollow():
    root = nodes_of(mv.search(mv.ConnectFour("117"), depth=1), 0)["n"]
    assert marks_on(root, 7, 6) == "." * 28 + "O......" + "X.....X"


def test_max_points_up_min_points_down_and_chance_is_round():
    nodes = nodes_of(mv.search(EIGHT, levels="max min chance"), 0)

    def corners_by_height(node):
        ((*corners,),) = nodes[node][0].lines
        heights = [y for _, y in corners]  # y points down
        return heights.count(min(heights)), heights.count(max(heights))

    assert corners_by_height("n") == (1, 2)
    assert corners_by_height("n.0") == (2, 1)
    assert type(nodes["n.0.0"][0]) is Dots and type(nodes["n.0.0.0"][0]) is Box


def test_each_state_differs_by_more_than_colour():
    nodes = nodes_of(mv.search(EIGHT, "alphabeta"), 22)  # C has just been entered
    opened, unseen, done, bound = (nodes[node][0] for node in ("n.1", "n.1.1", "n.0", "n.0.1"))
    skipped, unread = nodes["n.0.1.1"][0], nodes["n.1.1.1"][0]
    assert opened.width > 2 * unseen.width and opened.fill == unseen.fill == "paper"
    assert (done.fill, bound.fill) == ("min", "max tint")
    assert [s.text for s in nodes["n.0.1"] if isinstance(s, Text)] == ["E", "≥2"]
    assert skipped.dashed and not any(s.dashed for s in (opened, unseen, done, bound, unread))


def dashed_in_pdf(data):
    """How many paths are stroked with dashes."""
    page, dashes, found = PdfReader(io.BytesIO(data)).pages[0], [], 0
    for operands, operator in page.get_contents().operations:
        if operator == b"d":
            dashes = operands[0]
        found += bool(dashes) and operator in (b"S", b"B", b"B*")
    return found


DASHED = {
    "pdf": dashed_in_pdf,
    "svg": lambda data: data.count(b"stroke-dasharray"),
    "tex": lambda data: len(re.findall(rb"dash pattern", data)),
}


@pytest.mark.parametrize("kind", DASHED)
@pytest.mark.parametrize(("algorithm", "skipped"), [("minimax", 0), ("alphabeta", 2)])
def test_a_skipped_leaf_and_its_edge_are_dashed_in_each_file(kind, algorithm, skipped, tmp_path):
    run = mv.search([[3, 12, 8], [2, 4, 6], [14, 5, 2]], algorithm)  # it skips the 4 and the 6
    file = mv.save(run, tmp_path / f"answer.{kind}", show="answer")
    assert DASHED[kind](file.read_bytes()) == 2 * skipped


def test_a_skipped_leaf_and_its_edge_are_dashed_in_a_figure():
    figure = mv.figure(mv.search([[3, 12, 8], [2, 4, 6], [14, 5, 2]], "alphabeta"), show="answer")
    assert sum(bool(dashes) for _, dashes in figure.artists[0].get_linestyle()) == 4


@pytest.mark.parametrize("action", ["undo", "redo"])
def test_the_history_does_not_move_if_a_state_cannot_be_restored(action):
    def restore(state):
        if is_failing:
            raise KeyboardInterrupt

    history, is_failing = History(restore), False
    for number in range(3):
        history.add({"number": number})
    history.undo()
    is_failing = True
    with pytest.raises(KeyboardInterrupt):
        getattr(history, action)()
    assert [[s["number"] for s in states] for states in (history.past, history.future)] == [
        [0, 1],
        [2],
    ]


def test_a_large_runs_graph_holds_only_what_is_near_the_view():
    run = mv.search(mv.TicTacToe())
    picture = RunPicture(run, clickable=True)
    for step in range(0, len(run.steps), len(run.steps) // 20):
        graph = picture.graph(step)
        drawn = [group for group in picture.picture.scene(graph).groups if group.hit]
        assert len(drawn) <= len(graph) < 100 and run.steps[step].path in graph


def test_the_picture_follows_the_graph_and_not_the_search():
    picture = RunPicture(mv.search(EIGHT), panels=False)
    graph = picture.graph(43)
    graph.nodes[()]["value"] = 42
    groups = picture.picture.scene(graph).groups
    assert ["A", "42"] in [[s.text for s in g.shapes if isinstance(s, Text)] for g in groups]

"""Labels, keys, lit lines and verdicts, each held against the independent oracle."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

import minimax_viz as mv
from minimax_viz.core.picture.scene import Box, Text
from minimax_viz.core.run_picture import RunPicture

from .. import oracle
from ..oracle import EIGHT, by_path, number, trees

NUMBER = r"-?(?:∞|\d+(?:[./]\d+)?)"


def texts(scene):
    return [shape.text for g in scene.groups for shape in g.shapes if isinstance(shape, Text)]


def lit_lines(scene):
    """The lines of the code panel that have a glow behind them."""
    rows = (g.shapes for g in scene.groups if getattr(g.shapes[0], "fill", "") == "glow")
    return [row[-1].text.strip() for row in rows if getattr(row[-1], "font", "") == "mono"]


def frames(scene):
    """The text of each frame of the call stack. A frame has a ground and a stripe."""
    cards = [
        g.shapes for g in scene.groups if [s.w for s in g.shapes[1:2] if type(s) is Box] == [4]
    ]
    return ["   ".join(row.text for row in card[2:]) for card in cards]


@pytest.mark.slow
@settings(max_examples=60)
@given(trees(), st.booleans())
def test_alpha_and_beta_in_the_graph_and_the_picture(tree, on_equal):
    run = mv.search(tree, "alphabeta", cut_on_equal=on_equal)
    picture, log = RunPicture(run, (3000, 2000)), oracle.moments(tree, on_equal=on_equal)
    assert [(step.kind, step.path) for step in run.steps] == [moment[:2] for moment in log]
    windows = {}  # of the open inner nodes, from the root down
    for index, (kind, path, alpha, beta, best) in enumerate(log):
        node = by_path(run.graph(index))[path]
        assert (node["alpha"], node["beta"], node["value"]) == (alpha, beta, best)
        windows[path] = alpha, beta
        if kind == "return" or not isinstance(oracle.at(tree, path), list):
            del windows[path]
        shown = re.findall(f"α=({NUMBER}) β=({NUMBER})", " ".join(texts(picture.scene(index))))
        assert [(number(a), number(b)) for a, b in shown] == list(windows.values())


@pytest.mark.slow
@pytest.mark.parametrize("name", ["first cut", "deep cutoff", "false tie"])
def test_alpha_and_beta_in_the_answer_key(name, tmp_path):
    tree = mv.EXAMPLES[name]
    _, key = mv.worksheet([tree], tmp_path / "q.pdf", "alphabeta")
    text = "".join(PdfReader(key).pages[0].extract_text().split())
    boxes = re.findall(f"[A-Z][≥≤]?({NUMBER})({NUMBER})α({NUMBER})β", text)
    finished = sorted(m for m in oracle.moments(tree) if m.kind == "return")
    inner = [m for m in finished if isinstance(oracle.at(tree, m.path), list)]
    assert [tuple(map(number, box)) for box in boxes] == [(m.best, m.alpha, m.beta) for m in inner]


@given(trees())
def test_at_least_and_at_most(tree):
    run, read = mv.search(tree, "alphabeta"), oracle.leaves_read(tree)
    for step in (step for step in run.steps if step.kind == "return"):
        low, high = oracle.value_range(tree, read, step.path)
        claims = re.findall(f"at (least|most) ({NUMBER})", step.sentence)
        assert len(claims) == (low != high)
        assert all(number(value) == (low if side == "least" else high) for side, value in claims)


@pytest.mark.parametrize("board", ["XO./.X./..O", "OX./.O./X..", "XX./OO./X.O"])
def test_the_winner_that_is_named_has_the_line(board):
    run = mv.search(mv.TicTacToe(board))
    nodes = by_path(run.graph())
    for step in (step for step in run.steps if step.kind == "return" and step.path in run.leaves):
        winner = oracle.winner(nodes[step.path]["position"].board)
        assert re.findall("([XO]) has three", step.sentence) == ([winner] if winner else [])
        assert ("draw" in step.sentence) == (winner is None)


@pytest.mark.parametrize("first", ["max", "min"])
@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
def test_the_lit_line_is_the_movers(algorithm, first):
    run = mv.search(mv.score_tree([[3, 12, 8], [2, [4, 1]], 5], first=first), algorithm)
    picture = RunPicture(run)
    for step in (step for step in run.steps if step.kind == "take"):
        is_max = (len(step.path) % 2 == 0) == (first == "max")
        lines = ["best = max(best, value)", "α = max(α, best)"]
        if not is_max:
            lines = ["best = min(best, value)", "β = min(β, best)"]
        assert lit_lines(picture.scene(step.index)) == lines[: 1 if algorithm == "minimax" else 2]


def test_the_eight_scores_light_a_line_at_every_step():
    run = mv.search(EIGHT)
    assert all(lit_lines(RunPicture(run).scene(step.index)) for step in run.steps)


@pytest.mark.parametrize(
    ("tree", "first", "line"),
    [
        ([7, mv.chance((0.5, 1), (0.5, 9))], "max", "return total + most"),
        ([3, mv.chance((0.5, 9), (0.5, 1))], "min", "return total + least"),
    ],
)
def test_a_chance_nodes_cut_is_in_the_code(tree, first, line):
    run = mv.search(tree, "alphabeta", first=first, bounds=(0, 10))
    (cut,) = (step.index for step in run.steps if step.kind == "cut")
    assert lit_lines(RunPicture(run).scene(cut))[-1] == line

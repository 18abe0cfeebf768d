"""An unknown leaf: the ranges against the oracle, their words, and their picture."""

import re
from fractions import Fraction
from itertools import pairwise
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minimax_viz as mv
from minimax_viz.drawing.number_line import NumberLine

from . import oracle
from .oracle import EIGHT, trees
from .test_pictures import SIZES, assert_legible


def rows_of(*source, **options):
    widget = mv.what_if(*source, **options)
    widget.close()
    return widget.rows


def tried(rows, bounds=(-inf, inf)):
    """Each end of a range, numbers a hair to either side of it, and a grid."""
    ends = {Fraction(row.high) for row in rows[:-1]}
    xs = {end + hair for end in ends for hair in (0, Fraction(1, 9973), -Fraction(1, 9973))}
    xs |= {Fraction(n, 2) for n in range(-9, 10)} | {Fraction(n) for n in (-977, -41, 41, 977)}
    return sorted(x for x in xs if bounds[0] <= x <= bounds[1])


def check_rows(rows, tree, leaf, levels, reads, bounds=(-inf, inf)):
    seen = {}
    for x in tried(rows, bounds):
        (row,) = [row for row in rows if x in row]
        known = oracle.replaced(tree, leaf, x)
        values = [oracle.exact(child, levels, 1) for child in known]
        value = oracle.exact(known, levels)
        assert row.value(x) == pytest.approx(float(value), abs=1e-12)
        assert row.best_move == (None if levels[0] == "chance" else values.index(value))
        assert row.leaves == reads(known)
        seen.setdefault(rows.index(row), []).append(x)
    assert sorted(seen) == list(range(len(rows)))
    assert (rows[0].low, rows[-1].high) == bounds
    for (one, left), (other, right) in pairwise(enumerate(rows)):
        assert left.high == right.low and left.has_high != right.has_low
        alike = all(left.value(x) == right.value(x) for x in (seen[one][-1], seen[other][0]))
        assert not alike or (left.best_move, left.leaves) != (right.best_move, right.leaves)


@pytest.mark.slow
@settings(max_examples=100)
@given(trees(), st.sampled_from([None, True, False]), st.booleans(), st.data())
def test_the_ranges_agree_with_the_oracle(tree, on_equal, is_max, data):
    leaf = data.draw(st.sampled_from(oracle.leaf_paths(tree)))
    levels = ("max", "min") if is_max else ("min", "max")
    algorithm = "minimax" if on_equal is None else "alphabeta"
    source = oracle.replaced(tree, leaf, "x")
    rows = rows_of(source, algorithm, first=levels[0], cut_on_equal=on_equal is not False)

    def reads(known):
        if on_equal is None:
            return oracle.leaf_paths(known)
        return oracle.leaves_read(known, is_max, on_equal)

    check_rows(rows, tree, leaf, levels, reads)


@pytest.mark.slow
@settings(max_examples=100)
@given(
    trees(st.integers(-4, 4)),
    st.sampled_from(["max chance min", "min chance", "chance max", "max chance chance"]),
    st.sampled_from([None, True, False]),
    st.data(),
)
def test_the_ranges_under_chance_nodes(tree, levels, on_equal, data):
    leaf, levels = data.draw(st.sampled_from(oracle.leaf_paths(tree))), levels.split()
    if on_equal is None:
        check_rows(rows_of(tree, leaf=leaf, levels=levels), tree, leaf, levels, oracle.leaf_paths)
    else:
        options = {"levels": levels, "bounds": (-4, 4), "cut_on_equal": on_equal}
        rows = rows_of(tree, "alphabeta", leaf=leaf, **options)
        check_rows(
            rows,
            tree,
            leaf,
            levels,
            lambda t: oracle.star_reads(t, levels, (-4, 4), on_equal),
            (-4, 4),
        )


@pytest.mark.parametrize(
    ("source", "options", "answers"),
    [
        (
            "[[2, 7], [x, 5, 9]]",
            {"algorithm": "alphabeta"},
            [
                "x ≤ 2: the value is 2, MAX goes to B, and the 5 and the 9 are skipped",
                "2 < x ≤ 5: the value is x, MAX goes to C, and nothing is skipped",
                "x > 5: the value is 5, MAX goes to C, and nothing is skipped",
            ],
        ),
        (
            [[2, 7], ["x", 9]],
            {"algorithm": "alphabeta", "cut_on_equal": False},
            [
                "x < 2: the value is 2, MAX goes to B, and the 9 is skipped",
                "x = 2: the value is 2, MAX goes to B, and nothing is skipped",
                "2 < x ≤ 9: the value is x, MAX goes to C, and nothing is skipped",
                "x > 9: the value is 9, MAX goes to C, and nothing is skipped",
            ],
        ),
        (
            [3, mv.chance((0.1, "x"), (0.9, -1))],
            {},
            [
                "x ≤ 39: the value is 3 and MAX goes to the 3",
                "x > 39: the value is 0.1x − 0.9 and MAX goes to B",
            ],
        ),
        (
            [[4, "x"], [3, 1]],
            {"algorithm": "alphabeta", "order": "right-to-left"},
            [
                "x ≤ 1: the value is 1, MAX goes to C, and the 4 is skipped",
                "1 < x ≤ 4: the value is x, MAX goes to B, and nothing is skipped",
                "x > 4: the value is 4, MAX goes to B, and nothing is skipped",
            ],
        ),
        (EIGHT, {"leaf": (0, 1, 1)}, ["any x: the value is 1 and MAX goes to B"]),
    ],
)
def test_each_range_is_an_exam_answer(source, options, answers):
    assert list(map(str, rows_of(source, **options))) == answers


@settings(max_examples=25)
@given(trees(st.integers(-30, 99)), st.sampled_from(SIZES), st.booleans(), st.data())
def test_the_picture_is_legible_and_follows_x(tree, size, chance, data):
    leaf = data.draw(st.sampled_from(oracle.leaf_paths(tree)))
    levels = ["max", "chance" if chance else "min"]
    widget = mv.what_if(tree, "alphabeta", leaf=leaf, levels=levels, bounds=(-30, 99))
    line = NumberLine(widget.first, leaf, widget.rows, size, Fraction(0))
    widget.close()
    for index in range(0, len(line.stops), 3):
        frame = line.frame(index)
        assert_legible(frame.scene)
        assert frame.scene[:2] == (size[0], line.height) and line.height <= size[1]
        assert frame.track == sorted(frame.track)
        x = Fraction(re.search(r"x = ([-\d./]*\d)", frame.say)[1])
        assert line.run_at(index).value == float(
            oracle.exact(oracle.replaced(tree, leaf, x), levels)
        )


def test_from_a_dry_run_and_back():
    widget = mv.dry_run(EIGHT, "alphabeta")
    widget.what_if.click()
    assert "Click a leaf first" in widget.message
    widget.clicked("n.1.1.0")
    widget.what_if.click()
    guest = widget.guest
    assert (guest.x, guest.run.value) == (-2, 1)
    guest.typed("n.1.1.0", "4.25")
    assert (guest.x, guest.run.value) == (4.25, 4.25)
    widget.come_back()
    assert widget.text == "1 1 2 -3 5 7 -2 -4"
    widget.close()


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        (EIGHT, {}, "No leaf is unknown"),
        ("x x", {}, "2 leaves are x"),
        (EIGHT, {"leaf": (0, 1)}, "not a leaf"),
        (EIGHT, {"leaf": (0, 2)}, "leaves the tree"),
        ("1 x", {"leaf": (0,)}, "Keep one"),
        ("1 x", {"order": "best"}, "fixed order"),
        (mv.TicTacToe(), {}, "not a game"),
        (range(2**14), {"leaf": (0,) * 14}, "10,000 nodes"),
    ],
)
def test_bad_requests(source, options, cause):
    with pytest.raises(mv.InputError, match=cause):
        mv.what_if(source, **options)


def test_its_question_has_the_x_and_its_answer_the_ranges(tmp_path):
    widget = mv.what_if([[2, 7], ["x", [5, 1], 9]], "alphabeta")
    question, answer = (
        {t.get_text() for t in mv.figure(widget, show=s).texts} for s in ("question", "answer")
    )
    assert question == {"MAX", "MIN", *"ABCD", *"27x519"}
    assert "x ≤ 2: the value is 2, MAX goes to B, and the 9 and all of D are skipped" in answer
    assert "2 &lt; x ≤ 5" in mv.save(widget, tmp_path / "w.svg").read_text(encoding="utf-8")
    for refused in (
        lambda: mv.save(widget, tmp_path / "w.html"),
        lambda: mv.worksheet(widget, tmp_path / "w.pdf"),
    ):
        with pytest.raises(mv.InputError):
            refused()
    widget.close()


def test_presenting_keeps_a_tree_of_four_plies_whole():
    widget = mv.what_if(mv.EXAMPLES["deep cutoff"], "alphabeta", leaf=(0, 0, 0, 1))
    assert NumberLine(widget.first, widget.leaf, widget.rows, SIZES[1], Fraction(6)).layout.is_whole
    widget.close()


def test_elsewhere_an_x_is_refused():
    for source in ("3 5 x 9", [3, 5, "x", 9]):
        with pytest.raises(mv.InputError, match="what_if"):
            mv.dry_run(source)

"""An unknown leaf: the ranges against the oracle, their words, and their picture."""

import random
import re
from fractions import Fraction
from itertools import pairwise, product
from math import inf
from operator import eq, ge, gt, le, lt
from string import ascii_uppercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

import minimax_viz as mv
from minimax_viz.kits.what_if.number_line import NumberLine

from ... import lab, oracle
from ...core.test_pictures import SIZES, assert_legible, labels
from ...oracle import EIGHT, trees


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


def random_tree(rng, depth, scores):
    """Nodes are (player, children, probabilities), and leaves are decimals, as text."""
    if not depth or (depth < 3 and rng.random() < 0.25):
        return rng.choice(scores)
    odds = rng.choice([["1"], ["0.333", "0.667"], ["0.5", "0.5"], ["0.07", "0.6", "0.33"]])
    children = [random_tree(rng, depth - 1, scores) for _ in odds]
    return rng.choice(["max", "min", "chance"]), children, odds


def with_unknown(rng, node):
    if isinstance(node, str):
        return "x"
    place = rng.randrange(len(node[1]))
    node[1][place] = with_unknown(rng, node[1][place])
    return node


def written(node):
    if isinstance(node, str):
        return node
    player, children, odds = node
    keys = [f"{p}: " if player == "chance" else "" for p in odds]
    return f"{player}[{', '.join(k + written(c) for k, c in zip(keys, children, strict=True))}]"


def in_fractions(tree, x, bounds, closed):
    """The value and the leaves read, by *-minimax. `closed(alpha, beta)` is the tie rule."""
    read, (low, high) = [], bounds

    def go(node, path, alpha, beta):
        if isinstance(node, str):
            read.append(path)
            return x if node == "x" else Fraction(node)
        player, children, odds = node
        values, total, left = [], 0, 1
        for n, (child, p) in enumerate(zip(children, map(Fraction, odds), strict=True)):
            if player == "chance":
                left -= p
                least, most = (left and left * low), (left and left * high)
                window = max((alpha - total - most) / p, low), min((beta - total - least) / p, high)
                total += p * go(child, (*path, n), *window)
                if closed(alpha, total + most):
                    return total + most
                if closed(total + least, beta):
                    return total + least
                continue
            values.append(go(child, (*path, n), alpha, beta))
            alpha = max(alpha, *values) if player == "max" else alpha
            beta = min(beta, *values) if player == "min" else beta
            if closed(alpha, beta):
                break
        return total if player == "chance" else {"max": max, "min": min}[player](values)

    return go(tree, (), low, high), read


@pytest.mark.parametrize(
    "seed", [*range(20), *(pytest.param(n, marks=pytest.mark.slow) for n in range(20, 150))]
)
def test_the_ends_are_exact_with_decimals_and_any_bounds(seed):
    rng, hair = random.Random(seed), Fraction(1, 10**40)
    scores = [f"{rng.uniform(0, size):.{rng.randint(0, 5)}f}" for size in (1, 1, 9, 9, 9, 10**6)]
    tree = with_unknown(rng, random_tree(rng, 4, scores))
    bounds = rng.choice([-inf, -(10**12), 0]), rng.choice([inf, 10**12, 10**6])
    on_equal = rng.random() < 0.5
    widget = mv.what_if(written(tree), "alphabeta", bounds=bounds, cut_on_equal=on_equal)
    rows = widget.rows
    assert (rows[0].low, rows[-1].high) == bounds
    ends = {end for row in rows for end in (row.low, row.high) if abs(end) != inf}
    xs = {end + off for end in ends for off in (-hair, 0, hair)}
    xs |= {Fraction(score) + off for score in scores for off in (-1, 0, Fraction(1, 7))}
    for x in (x for x in xs if bounds[0] <= x <= bounds[1]):
        (row,) = [row for row in rows if x in row]
        value, read = in_fractions(tree, x, bounds, ge if on_equal else gt)
        assert (row.slope * x + row.intercept, row.leaves) == (value, read)
        assert holds(str(row).split(":")[0], x)
        assert sum(holds(str(other).split(":")[0], x) for other in rows) == 1
        if x in ends:  # the tree on show agrees with the row, even at an end
            widget.x = x
            assert (widget.x in row, list(widget.run.leaves)) == (True, read)
    widget.close()


def holds(condition, x):
    """Read "any x", "x ≥ 2" or "1/3 < x ≤ 2.5 or x = 7" as a learner does."""
    signs = {"<": lt, "≤": le, "=": eq, "≥": ge, ">": gt}

    def one(words):
        values = [x if word == "x" else Fraction(word) for word in words[::2]]
        return all(map(lambda s, a, b: signs[s](a, b), words[1::2], values, values[1:]))

    return condition == "any x" or any(one(c.split()) for c in re.split(", | or ", condition))


def said(widget):
    return widget.view.frames.frame(widget.step).say


@settings(max_examples=40)
@given(trees(st.integers(-3, 3)), st.booleans(), st.data())
def test_a_clicked_edge_tells_for_which_x_it_is_cut(tree, on_equal, data):
    leaf, other = (data.draw(st.sampled_from(oracle.leaf_paths(tree))) for _ in range(2))
    path = other[: data.draw(st.integers(1, len(other)))]
    widget = mv.what_if(tree, "alphabeta", leaf=leaf, cut_on_equal=on_equal)
    widget.clicked("edge n." + ".".join(map(str, path)))
    cut = re.search(r" is cut for (.*?)\.(?: |$)", said(widget))
    above = re.search(r" skipped for (.*), by a cut above it", said(widget))
    widget.close()
    for x in (Fraction(n, 2) for n in range(-8, 9)):
        read = oracle.leaves_read(oracle.replaced(tree, leaf, x), on_equal=on_equal)
        entered = {path[:n] for path in read for n in range(len(path) + 1)}
        assert bool(cut and holds(cut[1], x)) == (path not in entered and path[:-1] in entered)
        assert bool(above and holds(above[1], x)) == (path[:-1] not in entered)


TWO_CUTS = [[5, [7, 1]], ["x", [[9, 2], 8], 6], [1, [3, 4]]]


@pytest.mark.parametrize(
    ("hit", "sentence"),
    [
        ("edge n.0", "The edge to B is never cut."),
        ("edge n.1.2", "The edge to the 6 is cut for x ≤ 5."),
        ("n.2.1", "The edge to G is cut for any x."),
        (
            "edge n.2.1.0",
            "The edge to the 3 is skipped for any x, by a cut above it. It is never cut itself.",
        ),
        (
            "edge n.1.1.0.1",
            "The edge to the 2 is skipped for x ≤ 5, by a cut above it. It is never cut itself.",
        ),
        ("edge n.1.0", "The edge to x is never cut."),
    ],
)
def test_what_an_edge_answers(hit, sentence):
    widget = mv.what_if(TWO_CUTS, "alphabeta")
    before = said(widget)
    widget.clicked("n.1.0")  # for typing
    assert said(widget) == before
    widget.clicked(hit)
    assert said(widget) == sentence
    widget.method.value = "minimax"
    assert said(widget) == "Minimax cuts no edge, whatever x is. Choose α-β in the menu."
    widget.undo()
    assert said(widget) == sentence
    widget.clicked("")
    assert said(widget) == before
    widget.close()


def test_an_edge_that_is_cut_both_ways():
    widget = mv.what_if([[4, 7], ["x", [6, 9]]], "alphabeta")
    widget.clicked("edge n.1.1.1")
    assert said(widget) == (
        "The edge to the 9 is cut for 4 < x ≤ 6. It is also skipped for x ≤ 4, by a cut above it."
    )
    assert [g.shapes[-1].text for g in widget.line.cells(0)][1:] == ["cut above", "cut", "searched"]
    widget.close()


def test_an_edge_that_is_cut_for_low_and_for_high_x():
    """0.8x + 0.2 × 10 ≤ 3, or 0.8x + 0.2 × 0 ≥ 7."""
    widget = mv.what_if("[3, [7, chance[0.8: x, 0.2: 5]]]", "alphabeta", bounds=(0, 10))
    widget.clicked("edge n.1.1.1")
    assert said(widget) == "The edge to the 5 is cut for 0 ≤ x ≤ 1.25 or 8.75 ≤ x ≤ 10."
    widget.close()


@pytest.mark.parametrize("seed", range(12))
def test_a_cut_that_one_row_names_is_in_no_other_row_s_count(seed):
    rng = random.Random(seed)
    scores = rng.sample(range(100, 999), rng.choice([27, 81]))  # each leaf goes by its score
    rows = rows_of(
        [*scores[: seed + 1], "x", *scores[seed + 2 :]], "alphabeta", cut_on_equal=seed % 2
    )
    paths = list(product(range(3), repeat=len(rows[0].leaves[0])))
    inner = [path for depth in range(len(paths[0])) for path in product(range(3), repeat=depth)]
    letters = [*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase)]
    where = {f"the {score}": path for score, path in zip(scores, paths, strict=True)}
    where |= {f"all of {letter}": path for letter, path in zip(letters, inner, strict=False)}
    where["x"] = paths[seed + 1]
    named = [[where[n] for n in re.findall(r"the \d+|all of \w+|x", row.skipped)] for row in rows]
    for row, cuts in zip(rows, named, strict=True):
        unread = set(paths) - set(row.leaves)
        counted = {leaf for leaf in unread if not any(leaf[: len(cut)] == cut for cut in cuts)}
        number = re.search(r"(\d+) (other )?lea", row.skipped)
        assert (int(number[1]) if number else 0) == len(counted)
        for cut in {cut for cuts in named for cut in cuts}:
            assert not {leaf for leaf in paths if leaf[: len(cut)] == cut} <= counted


def texts_of(scene):
    return [text.text for text, *_ in labels(scene)]


@pytest.mark.parametrize("size", SIZES)
def test_no_range_is_left_out_or_cut_short_with_no_sign(size):
    widget = mv.what_if([["x"], list(range(30, 0, -1))], "alphabeta")
    line = NumberLine(widget.words, size, Fraction(0))
    for index in range(0, len(line.stops), 7):
        frame, row = line.frame(index), line.stops[index].row
        shown = " ".join(texts_of(frame.scene))
        listed = sum(f"{one} " in shown for one in widget.rows)
        assert f", in range {row + 1} of 31. For {widget.rows[row]}." in frame.say
        assert f"{widget.rows[row]} " in shown
        assert f"… and {31 - listed} other ranges: move x to see them." in shown
        assert_legible(frame.scene)
    assert str(widget.rows[2]).endswith("and 1 leaf is skipped")
    printed = " ".join(texts_of(widget.paper("answer")))
    assert all(str(row) in printed for row in widget.rows)
    widget.close()


def test_the_cells_above_the_line():
    def cells():
        return [group.shapes[-1].text for group in widget.line.cells(0)]

    widget = mv.what_if([[2, 7], ["x", 5, 9]], "alphabeta")
    assert cells() == ["the value", "2", "x", "5"]
    widget.clicked("edge n.1.2")
    assert cells() == ["this edge", "cut", "searched"]
    widget.close()


def test_wide_bounds_leave_x_near_the_scores():
    widget = mv.what_if([[2, 1e22], ["x", 5000]], bounds=(-(10**9), 1e22))
    stops = [stop.x for stop in widget.line.stops]
    assert stops[:4] == [-(10**9), -2, -1, 0] and {1000, 4000, 5001} < set(stops)
    assert str(widget.rows[-1]).startswith("5000 < x ≤ 1e+22: ")
    widget.close()


def test_undo_takes_back_a_typed_x():
    widget = mv.what_if("max[1/7, chance[1/1009: x, 1008/1009: 1/1013]]")
    first, end = widget.x, widget.rows[0].high
    widget.typed("n.1.0", str(end))
    assert said(widget).startswith(f"Now x = {end}. For x ≤ {end}: the value is 1/7 ")
    widget.undo()
    assert widget.x == first
    with pytest.raises(mv.InputError, match="Give x a finite score"):
        widget.x = inf
    widget.close()


@pytest.mark.slow
def test_clicking_an_edge_in_jupyterlab(server, page):
    cell = "import minimax_viz as mv\nmv.what_if([[4, 7], ['x', 6]], 'alphabeta')"
    server.open(page, server.write(cell))
    root = lab.show(page, 0)
    status = root.get_by_role("status")
    expect(root).to_contain_text("Click any edge.")
    box = lab.box_of(root.locator('[data-hit="edge n.1.1"]'))
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(status).to_have_text("The edge to the 6 is cut for x ≤ 4.")
    assert lab.faults(root) == []
    expect(root).to_contain_text("Click it again to go back.")
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(status).to_contain_text("Now x = ")
    root.locator('[data-hit="n.1.0"]').click()
    page.keyboard.type("1/3\n")
    expect(status).to_contain_text("Now x = 1/3. For x ≤ 4: the value is 4")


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
        (
            "min[3, chance[x, 7]]",
            {"algorithm": "alphabeta", "bounds": (0, inf)},
            [
                "0 ≤ x < 6: the value is 3, MIN goes to the 3, and nothing is skipped",
                "x ≥ 6: the value is 3, MIN goes to the 3, and the 7 is skipped",
            ],
        ),
        (
            "[up -> N: [5, 5], down -> M: [x, 5, N: [1, 2]]]",
            {"algorithm": "alphabeta"},
            [
                "x ≤ 5: the value is 5, MAX plays up, and M's 2nd leaf and all of N under M are "
                "skipped",
                "x > 5: the value is 5, MAX plays up, and all of N under M is skipped",
            ],
        ),
        (
            [[4, 5], ["x", 6, 7, 8], [1, *range(11, 21)]],
            {"algorithm": "alphabeta"},
            [
                "x ≤ 4: the value is 4, MAX goes to B, and the 6, the 7, the 8 and 10 other leaves "
                "are skipped",
                "4 < x ≤ 6: the value is x, MAX goes to C, and 10 leaves are skipped",
                "x > 6: the value is 6, MAX goes to C, and 10 leaves are skipped",
            ],
        ),
        ("chance[x, 1, 1]", {}, ["any x: the value is (1/3)x + 2/3"]),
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
    line = NumberLine(widget.words, size, Fraction(0))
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
        (EIGHT, {}, "No leaf is unknown. Write one as 'x'. Or give its path as leaf=."),
        ("x x", {}, "2 leaves are x. Keep one, and give the others a score."),
        (EIGHT, {"leaf": (0, 1)}, "The path (0, 1) ends at E, which is not a leaf."),
        (EIGHT, {"leaf": (0, 2)}, "The path (0, 2) leaves the tree at 2."),
        ("1 x", {"leaf": (0,)}, "The x is at (1,), not at (0,). Keep one of the two."),
        *(
            ("1 x", option, "a search of the whole tree, with no table, in a fixed order.")
            for option in ({"order": "best"}, {"depth": 1}, {"table": True})
        ),
        (mv.TicTacToe(), {}, "what_if() takes scores, such as [[3, 5], ['x', 9]], not a game."),
        (range(2**14), {"leaf": (0,) * 14}, "needs a tree of up to 10,000 nodes. Give a part."),
    ],
)
def test_bad_requests(source, options, cause):
    with pytest.raises(mv.InputError, match=re.escape(cause)):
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
    assert NumberLine(widget.words, SIZES[1], Fraction(6)).layout.is_whole
    widget.close()


def test_elsewhere_an_x_is_refused():
    for source in ("3 5 x 9", [3, 5, "x", 9]):
        with pytest.raises(mv.InputError, match="what_if"):
            mv.dry_run(source)

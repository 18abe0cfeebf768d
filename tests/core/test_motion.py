"""What goes along an edge, which way, and that it covers nothing."""

import re
from itertools import pairwise

import pytest

import minimax_viz as mv
from minimax_viz.core.picture.scene import Lines, Text, text_width
from minimax_viz.core.run_picture import RunPicture
from minimax_viz.core.search.nodes import route

from .. import oracle

TREE = [[3, 12, 8], [2, [4, 1]], [14, 5, 7]]


def drawn(scene, node):
    return next(group for group in scene.groups if group.hit and group.hit.id == route(node))


def words(group):
    return [shape.text for shape in group.shapes if isinstance(shape, Text)]


def arrowheads(scene):
    """Each one's middle in the scene, and how far down from there its tip is."""
    for group in scene.groups:
        for shape in group.shapes[1:] if group.x < 560 and not group.hit else ():
            if isinstance(shape, Lines) and shape.fill:
                x, y = (sum(values) / 3 for values in zip(*shape.lines[0], strict=True))
                corners = sorted(shape.lines[0], key=lambda p: (p[0] - x) ** 2 + (p[1] - y) ** 2)
                yield group.x + x, group.y + y, corners[-1][1] - y


def test_a_call_goes_down_with_its_window_and_a_value_goes_up():
    run, log = mv.search(TREE, "alphabeta"), oracle.moments(TREE)
    picture, last_stop = RunPicture(run, clickable=True), None
    for step, moment in list(zip(run.steps, log, strict=True))[1:-1]:
        scene = picture.scene(step.index)
        moving, heads = [g for g in scene.groups if g.comes_from], list(arrowheads(scene))
        if step.kind == "cut":
            assert not moving and not heads
            continue
        node = step.child or step.node
        child, parent, ((x, y, down),) = drawn(scene, node), drawn(scene, node.parent), heads
        assert parent.y < y < child.y and abs(x - child.x) <= abs(parent.x - child.x) + 20
        assert (down > 0) == (step.kind == "enter")
        if step.kind == "enter" and not node.moves:
            assert not moving
            continue
        (group,) = moving
        start = pytest.approx((group.x + group.comes_from[0], group.y + group.comes_from[1]))
        if step.kind == "enter":
            assert tuple(oracle.number(word[2:]) for word in words(group)) == moment[2:4]
            assert (parent.x, parent.y + group.y - child.y) == start
        else:
            assert words(group) == [str(log[node.end].best)] and group.comes_from[1] > 0
            assert step.kind == "return" or last_stop == start
            last_stop = group.x, group.y


@pytest.mark.parametrize("tree", [TREE, [[[1, 1], [2, -3]], [[5, 7], [-2, -4]]]])
def test_at_a_comparison_both_numbers_are_in_view(tree):
    run, log = mv.search(tree), oracle.moments(tree, prunes=False)
    picture, held = RunPicture(run, panels=False, clickable=True), {}
    for step, moment in zip(run.steps, log, strict=True):
        if step.kind == "take":
            scene, before = picture.scene(step.index), held.get(step.path, moment.best)
            beaten = [str(before)] if before != moment.best else []
            assert words(drawn(scene, step.node))[1:] == [*beaten, f"{moment.best}…"]
            assert [words(g) for g in scene.groups if g.comes_from] == [
                [str(log[step.index - 1].best)]
            ]
            held[step.path] = moment.best


@pytest.mark.parametrize(
    ("source", "options"),
    [
        (mv.EXAMPLES["deep cutoff"], {}),
        ([n * 7 % 19 - 9 for n in range(27)], {}),
        (mv.ConnectFour("4453"), {"depth": 3}),
        (mv.TicTacToe(), {}),
    ],
)
def test_alpha_and_beta_cover_no_edge(source, options):
    run = mv.search(source, "alphabeta", **options)
    picture, labels = RunPicture(run), 0
    for index in range(0, len(run.steps) - 1, len(run.steps) // 12):
        groups = picture.scene(index).groups
        points = [
            (g.x + x + (to_x - x) * n / 40, g.y + y + (to_y - y) * n / 40)
            for g in groups
            if isinstance(g.shapes[0], Lines) and len(g.shapes[0].lines[0]) == 4
            for (x, y), (to_x, to_y) in pairwise(g.shapes[0].lines[0])
            for n in range(41)
        ]
        assert points
        for group in (g for g in groups if re.fullmatch(r"α=\S+ β=\S+", " ".join(words(g)))):
            for text in group.shapes:
                width, labels = text_width(text.text), labels + 1
                left = group.x + text.x - width * (text.anchor == "end")
                assert not [
                    p for p in points if 0 < p[0] - left < width and abs(p[1] - group.y) < 5
                ]
    assert labels > 20


@pytest.mark.slow
def test_a_step_moves_the_value_and_nothing_else_does(page, tmp_path):
    page.goto(mv.save(mv.search(TREE, "alphabeta"), tmp_path / "run.html").as_uri())
    page.add_style_tag(content=".mv-moves { animation-duration: 1000s !important }")
    page.locator(".mv-view[data-step='0']").focus()

    def moving_after(key, step):
        page.keyboard.press(key)
        page.wait_for_selector(f".mv-view[data-step='{step}']")
        return page.evaluate("document.getAnimations().map((a) => a.effect.target.textContent)")

    assert moving_after("ArrowRight", 1) == ["α=-∞β=∞"]
    assert moving_after("ArrowRight", 2) == []  # and it did not wait for the last to arrive
    assert moving_after("ArrowRight", 3) == ["3"]
    tag = page.locator(".mv-moves")
    start = tag.bounding_box()["y"]
    page.evaluate("document.getAnimations()[0].finish()")
    assert tag.bounding_box()["y"] < start - 10
    assert moving_after("ArrowRight", 4) == ["3"]
    names = page.locator("[role=status] b")
    assert names.all_inner_texts() == ["B", "B"]
    assert names.first.evaluate("name => getComputedStyle(name).color") == "rgb(180, 70, 10)"
    assert moving_after("ArrowLeft", 3) == []
    assert moving_after("Home", 0) == moving_after("o", 11) == []
    page.emulate_media(reduced_motion="reduce")
    assert moving_after("ArrowRight", 12) == [] and tag.count() == 1

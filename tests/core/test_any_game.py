"""The picture of a learner's own game says all that its sentences speak of."""

from dataclasses import dataclass

import pytest

import minimax_viz as mv
from minimax_viz.core.picture.scene import Lines
from minimax_viz.core.run_picture import RunPicture

from .test_pictures import SIZES, assert_legible, labels
from .test_what_learners_read import texts


@dataclass(frozen=True)
class Stones:
    """Taking two stones earns another turn."""

    left: int = 4
    to_move: str = "South"

    def moves(self):
        return [name for n, name in enumerate(["one", "two"], 1) if n <= self.left]

    def play(self, move):
        left, other = self.left - (1 if move == "one" else 2), {"South", "North"} - {self.to_move}
        return type(self)(left, self.to_move if move == "two" and left else other.pop())

    def score(self, player):
        return -1 if player == self.to_move else 1


def tall(rows):
    text = "\n".join(f"row {n}" for n in range(rows))
    return type("Tall", (Stones,), {"__str__": lambda _: text})(2)


def test_each_edge_names_its_move():
    run = mv.search(Stones(3))
    scene = RunPicture(run, panels=False, clickable=True).scene(0)
    at = {group.hit.id: group for group in scene.groups if group.hit}
    names = [(text.text, (left + right) / 2, y) for text, left, right, y in labels(scene)]
    for node, name in (("n.0", "one"), ("n.1", "two"), ("n.0.1", "two"), ("n.1.0", "one")):
        above = [t for t, x, y in names if abs(x - at[node].x) < 1 and 15 < at[node].y - y < 45]
        assert above == [name]
    assert "South" in texts(scene)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("rows", [5, 8, 9])
def test_a_board_shows_up_to_eight_rows(rows, size):
    scene = RunPicture(mv.search(tall(rows)), size).scene(1)
    assert_legible(scene)
    shown = {text.strip() for text in texts(scene) if text.startswith("row")}
    assert shown == {f"row {n}" for n in range(rows if rows <= 8 else 7)}


def test_fields_have_their_names_where_there_is_room():
    run = mv.search(Stones(2))
    assert "left=2, to_move=South" in texts(RunPicture(run).scene(0))
    deep = RunPicture(mv.search(Stones(12)), (344, 440)).scene(0)
    assert "12," in " ".join(texts(deep)) and "left=" not in " ".join(texts(deep))


def test_max_and_min_on_one_level_differ_by_shape():
    scene = RunPicture(mv.search(Stones()), panels=False, clickable=True).scene(0)
    tips = {}
    for group in (group for group in scene.groups if group.hit):
        for shape in (s for s in group.shapes if type(s) is Lines and s.fill):
            top, middle, _ = sorted(y for _, y in shape.lines[0])
            tips[group.hit.id] = "up" if top < middle else "down"
    assert (tips["n.0"], tips["n.1"]) == ("down", "up") and "n" not in tips

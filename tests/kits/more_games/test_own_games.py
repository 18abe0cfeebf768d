"""A learner's own game, with the slips that learners make."""

import copy
import random
from collections import deque
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pytest

import minimax_viz as mv
from minimax_viz.core.run_picture import RunPicture
from minimax_viz.kits.cards.candidates import candidates

from ...core.test_what_learners_read import texts
from ...oracle import by_path

OTHER = {"A": "B", "B": "A"}


def plain(game, me=None):
    me = me or game.to_move
    values = [plain(game.play(move), me) for move in game.moves()]
    return (max if game.to_move == me else min)(values) if values else game.score(me)


@dataclass(frozen=True)
class Coins:
    """Take a coin from either end of the row."""

    row: tuple = (3, 9, 1, 2, 5, 7)
    a: int = 0
    b: int = 0
    to_move: str = "A"

    def moves(self):
        return ["left", "right"][: len(self.row)]

    def play(self, move):
        coin, *row = self.row if move == "left" else (self.row[-1], *self.row[:-1])
        purse = {"a": self.a + coin} if self.to_move == "A" else {"b": self.b + coin}
        return replace(self, row=tuple(row), to_move=OTHER[self.to_move], **purse)

    def score(self, player):
        return self.a - self.b if player == "A" else self.b - self.a


def changed(**methods):
    return type("Game", (Coins,), methods)


def late(normal, slip):
    """A method that goes wrong only near the end of the game."""
    return lambda self, *given: (slip if len(self.row) < 2 else normal)(self, *given)


@dataclass(frozen=True)
class Forgetful(Coins):
    a: int = field(default=0, compare=False)
    b: int = field(default=0, compare=False)


class Slotted:
    __slots__ = ("game",)

    def __init__(self, game):
        self.game = game

    to_move = property(lambda self: self.game.to_move)

    def moves(self):
        return self.game.moves()

    def play(self, move):
        return Slotted(self.game.play(move))

    def score(self, player):
        return self.game.score(player)

    def __eq__(self, other):
        return self.game.row == other.game.row

    def __hash__(self):
        return hash(self.game.row)


class Cells:
    """Fill three cells. `play` copies too little, from the move `slips_at` on."""

    def __init__(self, cells, slips_at=0):
        self.cells, self.to_move, self.slips_at = cells, "A", slips_at

    def moves(self):
        return [n for n in range(3) if not self.cells[0][n]]

    def play(self, move):
        after = (copy.copy if 3 - len(self.moves()) >= self.slips_at else copy.deepcopy)(self)
        after.cells[0][move], after.to_move = 1 if self.to_move == "A" else -1, OTHER[self.to_move]
        return after

    def score(self, player):
        return int(self.cells[0][0]) * (1 if player == "A" else -1)


def each_interface(game):
    yield from (
        lambda f=f: f(game) for f in (mv.search, mv.best_move, mv.move_values, mv.game_tree)
    )
    yield from (lambda f=f: f(game) for f in (mv.dry_run, mv.play, mv.practice, mv.compare))


@pytest.mark.parametrize("slips_at", [0, 2])
@pytest.mark.parametrize(
    "cells", [lambda: [[0, 0, 0]], lambda: np.zeros((1, 3)), lambda: {0: deque([0] * 3)}]
)
def test_a_shallow_copy_is_named_and_spoils_nothing(cells, slips_at):
    game = Cells(cells(), slips_at)
    for use in each_interface(game):
        with pytest.raises(
            mv.InputError, match=r"Cells.play\(\d\) changes .* at “cells=.*deepcopy"
        ):
            use()
        assert list(game.cells[0]) == [0, 0, 0]
    assert mv.search(Cells(cells(), 9)).value == 1


@pytest.mark.parametrize("table", [False, True])
@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
def test_equality_may_overlook_a_field(algorithm, table):
    for seed in range(20):
        row = tuple(random.Random(seed).sample(range(20), 6))
        for game in (Forgetful(row), Slotted(Coins(row))):
            assert mv.search(game, algorithm, table=table).value == plain(Coins(row))
            assert mv.move_values(game)["left"] == plain(Coins(row).play("left"), "A")


SLIPS = {
    "ignores the player": (
        changed(score=lambda s, _: s.a - s.b),
        r"score\(player\) gives.*Use `player`",
    ),
    "both can gain": (
        changed(score=lambda s, p: s.a if p == "A" else s.a * s.b),
        r"score\(player\) gives .* to 'A' and .* to 'B' at .*less the opponent's",
    ),
    "None at the end": (
        changed(moves=lambda s: ["left"] if s.row else None),
        r"moves\(\) gave None at .*row=\(\)",
    ),
    "lists for moves": (
        changed(moves=late(Coins.moves, lambda s: [["left"]] * len(s.row))),
        r"\['left'\] at .*tuple",
    ),
    "dice": (
        changed(moves=late(Coins.moves, lambda s: {"left": 0.5, "right": 0.5} if s.row else [])),
        r"gave probabilities at .* Make it 'chance'",
    ),
    "one side only": (
        changed(play=lambda s, move: replace(Coins.play(s, move), to_move="A")),
        "never changes",
    ),
    "always B": (
        changed(play=lambda s, move: replace(Coins.play(s, move), to_move="B")),
        "once it is 'B'",
    ),
    "moves as a property": (changed(moves=property(Coins.moves)), "must be a method"),
    "play gives nothing": (
        changed(play=late(Coins.play, lambda *_: None)),
        r"play\(.*\) gave None at",
    ),
    "no score for a draw": (changed(score=lambda *_: None), r"score\('A'\) at .* is None"),
}


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_named_with_its_method_and_position(name):
    kind, message = SLIPS[name]
    for use in each_interface(kind()):
        with pytest.raises(mv.InputError, match=message):
            use()


def test_a_slip_that_the_survey_misses_is_still_named():
    class Wide:
        def __init__(self, path=(), to_move="A"):
            self.path, self.to_move = path, to_move

        def moves(self):
            return None if self.path == (7, 7, 7, 7) else range(9 if len(self.path) < 4 else 0)

        def play(self, move):
            return Wide((*self.path, move), OTHER[self.to_move])

        def score(self, player):
            return 0

    with pytest.raises(mv.InputError, match=r"gave None at “path=\(7, 7, 7, 7\)"):
        mv.search(Wide())


class Busy:
    """Its `play` writes to the position, but changes nothing that matters."""

    def __init__(self, game, counts):
        self.game, self.counts, self.to_move = game, counts, game.to_move
        self.children, self.total, self.other = {}, 1000, None

    @cached_property
    def legal(self):
        return self.game.moves()

    def moves(self):
        return self.legal

    def play(self, move):
        self.counts["plays"] += 1
        self.total += 1
        self.total -= 1
        self.other = OTHER[self.to_move]
        return self.children.setdefault(move, Busy(self.game.play(move), self.counts))

    def score(self, player):
        return self.game.score(player)


def test_a_cache_or_a_count_is_no_change():
    assert mv.search(Busy(Coins(), {"plays": 0})).value == plain(Coins())


def test_a_change_that_shows_only_in_the_score_is_one():
    class Tally(Busy):
        def score(self, player):
            return self.counts["plays"] * (1 if player == "A" else -1)

        def play(self, move):
            self.counts["plays"] += 1
            return Tally(self.game.play(move), self.counts)

    with pytest.raises(mv.InputError, match="changes the position"):
        mv.search(Tally(Coins(), {"plays": 0}))


@pytest.mark.parametrize(
    "score",
    [
        lambda s, p: s.a if p == "A" else s.b,
        lambda s, p: int(Coins.score(s, p) > 0),
        lambda s, p: 3 if Coins.score(s, p) > 0 else int(s.a == s.b),
        Coins.score,
    ],
    ids=["own coins", "1 for a win", "3, 1, 0", "the lead"],
)
@pytest.mark.parametrize("side", [0, 1])
def test_the_winner_is_the_one_with_the_better_score(score, side):
    widget = mv.play(changed(score=score)((1, 9, 2, 3)))
    widget.side.index = side
    while widget.game.moves():
        widget.move("left")
    lead = Coins.score(widget.game, "AB"[side])
    assert widget.sentence().endswith("You win!" if lead > 0 else "You lose.")
    widget.close()
    cards = candidates(mv.search(changed(score=score)((1, 9, 2, 3))).root)
    assert [card.outcome for card in cards] in (["loss", "win"], ["", ""])


def test_a_run_of_one_sides_moves_can_end_a_game():
    def play(self, move):  # whoever takes the 9 takes all the rest
        after = Coins.play(self, move)
        return replace(after, to_move=self.to_move) if 9 not in after.row else after

    widget = mv.play(changed(play=play)((1, 9, 2, 3, 4, 5)))
    widget.move("left")
    assert (widget.message, widget.sentence()[-9:]) == ("", "You lose.")
    widget.close()


def test_a_position_may_have_a_length_of_0(tmp_path):
    empty, usual = (changed(**extra)((3, 9, 1)) for extra in ({"__len__": lambda _: 0}, {}))
    one, other = mv.search(empty, "alphabeta"), mv.search(usual, "alphabeta")
    assert list(one.steps) == list(other.steps)
    assert all(
        RunPicture(one).scene(n) == RunPicture(other).scene(n) for n in range(len(one.steps))
    )
    assert mv.search(mv.game_tree(empty)).steps[3].sentence == mv.search(usual).steps[3].sentence
    for make in (mv.dry_run, mv.practice, mv.play):
        widgets = make(empty), make(usual)
        assert widgets[0].still() == widgets[1].still()
        for widget in widgets:
            widget.close()
    mv.worksheet([empty], tmp_path / "q.pdf")


@pytest.mark.parametrize(
    "game", [mv.TicTacToe("XO..X...O"), Coins(), Cells([[0, 0, 0]], 9)], ids=str
)
def test_a_random_heuristic_has_one_guess_for_each_leaf(game):
    rng = random.Random(0)
    run = mv.search(game, "alphabeta", depth=2, evaluate=lambda _: rng.randint(100, 999))
    nodes = by_path(run.graph())
    assert nodes == by_path(run.graph()) or isinstance(game, Cells)
    for step in (step for step in run.steps if step.kind == "return" and len(step.path) == 2):
        node = nodes[step.path]
        assert node["score"] == node["value"]
        assert f"≈{node['score']}" in texts(RunPicture(run).scene(step.index))
    for card in candidates(run.root):
        first, value = nodes[card.node.path], card.node.call.value
        assert value == first["value"] or (first["bound"] == "upper" and value < first["value"])

"""`check(function, game=…)`, against a plain minimax that knows only the rules."""

import pickle
import random
from dataclasses import dataclass, replace
from functools import cache

import pytest

import minimax_viz as mv


@dataclass(frozen=True)
class Gamble:
    """A race to the goal: step 1, or flip for 0 or 3. Landing on 2 earns another turn."""

    mine: int = 0
    yours: int = 0
    side: str = "A"
    flipping: bool = False
    turns: int = 6

    @property
    def to_move(self):
        return "chance" if self.flipping else self.side

    def moves(self):
        if not self.turns or max(self.mine, self.yours) >= 5:
            return []
        return {0: 0.6, 3: 0.4} if self.flipping else ["step", "flip"]

    def play(self, move):
        if move == "flip":
            return replace(self, flipping=True)
        gain = 1 if move == "step" else move
        if gain and self.mine + gain == 2:
            return Gamble(2, self.yours, self.side, False, self.turns - 1)
        other = "B" if self.side == "A" else "A"
        return Gamble(self.yours, self.mine + gain, other, False, self.turns - 1)

    def score(self, player):
        lead = min(self.mine, 5) - min(self.yours, 5)
        return lead if player == self.side else -lead

    def estimate(self, player):
        return self.score(player) / 2


@dataclass(frozen=True)
class Toss:
    """A coin decides who begins, if anyone does."""

    to_move = "chance"

    def moves(self):
        return {"edge": 0.2, "A": 0.4, "B": 0.4}

    def play(self, move):
        return Gamble(flipping=True, turns=0) if move == "edge" else Gamble(side=move)

    def score(self, player):
        return 0

    estimate = score


class Pile:
    """It has no ==, and its list can be changed."""

    def __init__(self, stones=6, to_move="A"):
        self.stones, self.to_move = [1] * stones, to_move

    def moves(self):
        return [n for n in (1, 2) if n <= len(self.stones)]

    def play(self, move):
        return Pile(len(self.stones) - move, "B" if self.to_move == "A" else "A")

    def score(self, player):
        return -1 if player == self.to_move else 1


def player(depth=-1, bug=""):
    def value(game, me, left, is_max):
        moves = game.moves()
        if not moves:
            return game.score(me)
        if left == 0:
            return game.estimate(me)
        turn = is_max if game.to_move == "chance" else not is_max
        values = [value(game.play(move), me, left - 1, turn) for move in moves]
        if game.to_move == "chance":
            odds = [0.5, 0.5] if bug == "even odds" else moves.values()
            return sum(p * v for p, v in zip(odds, values, strict=True))
        return (
            max(values) if (is_max if bug == "alternates" else game.to_move == me) else min(values)
        )

    def choose(game):
        moves, me = list(game.moves()), game.to_move
        return max(moves[::-1], key=lambda move: value(game.play(move), me, depth - 1, False))

    return choose


@cache
def reachable(game):
    below = {position for move in game.moves() for position in reachable(game.play(move))}
    return below | {game} if game.moves() and game.to_move != "chance" else below


@pytest.mark.parametrize("game", [Gamble(), Gamble(flipping=True), Toss(), mv.Nim(1, 2, 3)])
@pytest.mark.parametrize("depth", [None, 1, 3])
def test_a_small_game_is_tried_whole(game, depth):
    asked, choose = [], player(depth or -1)
    report = mv.check(lambda g: asked.append(g) or choose(g), game=game, depth=depth)
    assert report.passed, report.diagnosis
    assert report.tried == len(asked) == len(set(asked)) and set(asked) == reachable(game)
    assert "every position" in str(report) and "sample" not in str(report)


def test_a_large_game_is_sampled_the_same_way_each_time():
    def boards():
        asked, choose = [], player(1)
        report = mv.check(lambda g: asked.append(g) or choose(g), game=mv.ConnectFour(), depth=1)
        assert report.passed and "seeded sample" in str(report) and report.tried == len(asked)
        return asked

    first = boards()
    random.seed(5)
    assert boards() == first and len(set(first)) == 200 and mv.ConnectFour() in first


@pytest.mark.parametrize(
    ("function", "options"),
    [
        (player(bug="even odds"), {"game": Gamble()}),
        (player(bug="alternates"), {"game": Gamble()}),
        (player(3), {"game": mv.ConnectFour("4453"), "depth": 2}),
        (player(1), {"game": mv.Nim(2, 3, 4), "depth": 4}),
        (lambda game: True, {"game": mv.TicTacToe()}),
        (lambda game: 1 / 0, {"game": Gamble()}),
    ],
)
def test_a_wrong_player_fails_on_a_position_where_it_is_wrong(function, options):
    report = mv.check(function, **options)
    game, right = report.counterexample, player(options.get("depth", -1))
    assert not report.passed and report.to_move == game.to_move
    assert right(game) in report.expected
    assert not any(move is report.actual for move in report.expected)
    assert "<img" in report._repr_html_()


def test_a_report_keeps_its_position_when_it_is_pickled():
    report = mv.check(lambda game: None, game=mv.Nim(2))
    assert pickle.loads(pickle.dumps(report)).counterexample == report.counterexample


def test_a_function_may_spoil_the_position_that_it_is_given():
    def spoils(game):
        move = player()(game)
        game.stones.clear()
        return move

    pile = Pile()
    assert mv.check(spoils, game=pile).passed and len(pile.stones) == 6


def test_a_list_may_stand_for_a_move_that_is_a_tuple():
    assert mv.check(lambda game: list(player()(game)), game=mv.Nim(2, 2)).passed


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"game": [1, 2]}, "Give a position"),
        ({"game": Pile}, "is a class"),
        ({"game": Pile(0)}, "not over"),
        ({"game": Pile(), "depth": 1}, "estimate"),
        ({"game": Pile(), "depth": 0}, "1 or more"),
        ({"game": Pile(), "prunes": True}, "prunes= does not apply"),
        ({"game": Pile(), "takes": "board"}, "game= does not apply"),
        ({"depth": 2}, "use game="),
    ],
)
def test_bad_requests(options, said):
    with pytest.raises(mv.InputError, match=said):
        mv.check(player(), **options)

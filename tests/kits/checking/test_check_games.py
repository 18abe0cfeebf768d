"""`check(function, game=…)`, against a plain minimax that knows only the rules."""

import copy
import pickle
import random
import re
import threading
from dataclasses import dataclass, replace
from functools import cache
from math import inf

import pytest

import minimax_viz as mv
from minimax_viz.kits.checking.pictures import failure_scene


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
        ({"game": Pile(), "plays": "X"}, "plays is 'X', but to_move gives 'A' and 'B'"),
        ({"game": Pile(), "estimate": lambda game, player: 0}, "Set depth="),
        ({"game": Pile(), "depth": 1, "estimate": lambda game: 0}, r"\(position, player\)"),
        ({"game": Pile(), "depth": 1, "estimate": 3}, r"\(position, player\)"),
        ({"game": Pile(), "depth": 1, "estimate": lambda game, player: None}, "estimate is None"),
        ({"game": object()}, "A game needs to_move, moves"),
        ({"game": Pile(), "takes": "board"}, "game= does not apply"),
        ({"depth": 2}, "use game="),
    ],
)
def test_bad_requests(options, said):
    with pytest.raises(mv.InputError, match=said):
        mv.check(player(), **options)


@pytest.mark.parametrize("is_hashable", [True, False])
def test_a_search_that_changes_its_position_does_not_change_the_counterexample(is_hashable):
    @dataclass(unsafe_hash=is_hashable)
    class Heap:
        left: int
        to_move: str = "A"

        def moves(self):
            return [n for n in (1, 2, 3) if n <= self.left]

        def play(self, n):
            return Heap(self.left - n, "B" if self.to_move == "A" else "A")

        def score(self, player):
            return -1 if player == self.to_move else 1

    def search(heap):
        side, results = heap.to_move, []
        for n in heap.moves():
            heap.left, heap.to_move = heap.left - n, "B" if side == "A" else "A"
            results.append((-search(heap)[0], -n))
        return max(results, default=(-1, 0))

    heap, Heap.__qualname__ = Heap(3), "Heap"
    report = mv.check(lambda position: -search(position)[1], game=heap)
    assert report.counterexample == heap == Heap(3)
    assert "at “Heap(left=3, to_move='A')”" in report.diagnosis
    assert (report.expected, report.mistake) == ([3], "a move not undone")


def test_a_function_that_only_makes_its_move_or_fills_a_cache_has_undone_all():
    def plays_it(pile):
        pile.stones.pop()
        pile.to_move = "B" if pile.to_move == "A" else "A"
        return 1

    def notes_it(pile):
        pile.seen = True
        return 1

    assert [mv.check(f, game=Pile()).mistake for f in (plays_it, notes_it)] == ["", ""]


def tops(game, side):
    """A heuristic for Connect Four that is not opposed: only its own discs on top count."""
    marks = [game.board[column::7].lstrip(".")[:1] for column in range(7)]
    return sum(4 - abs(3 - column) for column, top in enumerate(marks) if top == side)


def by_tops(game):
    def worth(position, left):
        if not position.moves():
            return position.score(game.to_move)
        if not left:
            return tops(position, game.to_move)
        pick = max if position.to_move == game.to_move else min
        return pick(worth(position.play(move), left - 1) for move in position.moves())

    return max(game.moves(), key=lambda move: worth(game.play(move), 1))


def test_a_player_is_judged_by_its_own_heuristic_if_that_is_given():
    report = mv.check(by_tops, game=mv.ConnectFour(), depth=2)
    assert not report.passed and "go wrong" not in report.diagnosis
    assert "by ConnectFour.estimate(player). For another heuristic, set estimate=." in str(report)
    report = mv.check(by_tops, game=mv.ConnectFour(), depth=2, estimate=tops)
    assert report.passed and "judged by tops(position, player)" in report.diagnosis
    assert not mv.check(player(2), game=mv.ConnectFour(), depth=2, estimate=tops)
    widget = mv.replay(by_tops, mv.ConnectFour("445"), depth=2, estimate=tops)
    assert widget.view.frames.frame(widget.view.frames.total - 1).say.endswith("a best move.")


@pytest.mark.parametrize("side", ["A", "B"])
def test_only_one_players_moves_may_be_asked(side):
    asked, choose = [], player()
    report = mv.check(lambda g: asked.append(g) or choose(g), game=Gamble(), plays=side)
    assert report.passed and f"in which {side!r} moves" in report.diagnosis
    assert set(asked) == {game for game in reachable(Gamble()) if game.to_move == side}


def pruning(
    depth=-1, cuts=lambda alpha, beta: alpha >= beta, play=lambda g, m: g.play(m), guess=None
):
    """Fail-soft alpha-beta, which starts afresh below chance."""

    def search(game, me, left, alpha, beta):
        moves = game.moves()
        if not moves or not left:
            return (guess or type(game).estimate)(game, me) if moves else game.score(me), None
        if game.to_move == "chance":
            values = (search(play(game, m), me, left - 1, -inf, inf)[0] * moves[m] for m in moves)
            return sum(values), None
        sign = 1 if game.to_move == me else -1
        best, choice = -sign * inf, None
        for move in moves:
            value, _ = search(play(game, move), me, left - 1, alpha, beta)
            if sign * value > sign * best:
                best, choice = value, move
            alpha, beta = (max(alpha, best), beta) if sign > 0 else (alpha, min(beta, best))
            if cuts(alpha, beta):
                break
        return best, choice

    return lambda game: search(game, game.to_move, depth, -inf, inf)[1]


class Wide(Pile):
    def moves(self):
        return [n for n in (3, 1, 2) if n <= len(self.stones)]

    def play(self, move):
        return type(self)(len(self.stones) - move, "B" if self.to_move == "A" else "A")


class Risk(Gamble):
    """A flip is tried first, and there are two ways to step."""

    def moves(self):
        moves = super().moves()
        return ["flip", "step", "stride"] if "flip" in moves else moves

    def play(self, move):
        return Risk(**vars(super().play(2 if move == "stride" else move)))


GAMES = [
    (mv.Nim(1, 2, 3), None),
    (Wide(7), None),
    (Risk(turns=3), None),
    (mv.TicTacToe("X../.O./..X"), 3),
]


@pytest.mark.parametrize(("game", "depth"), GAMES, ids=["Nim", "no ==", "dice", "a depth limit"])
def test_alpha_beta_can_be_set_on_a_game(game, depth):
    def checked(**how):
        return mv.check(pruning(depth or -1, **how), game=game, depth=depth, prunes=True)

    for report in (checked(), checked(cuts=lambda alpha, beta: alpha > beta)):
        assert report.passed and "not tested" not in report.diagnosis
    for how in ({}, {"play": lambda game, move: copy.deepcopy(game).play(move)}):
        report = checked(cuts=lambda *_: False, **how)
        assert (report.passed, report.mistake) == (False, "no pruning")
        assert report.actual in report.expected and "a move played in vain" in str(
            failure_scene(report.failure)
        )
        assert any("alpha-beta skips it" in row.truth for row in report.calls)


def test_the_move_that_is_named_is_one_that_alpha_beta_skips():
    def spied(played):
        return lambda game, move: played.append((game, move)) or game.play(move)

    report = mv.check(pruning(2, lambda *_: False), game=mv.ConnectFour(), depth=2, prunes=True)
    move, before = map(int, re.search(r"plays (\d) after (\d)\.", report.diagnosis).groups())
    pruning(2, lambda alpha, beta: alpha > beta, spied(played := []))(report.counterexample)
    after = report.counterexample.play(before)
    assert move in after.moves() and (after, move) not in played


def test_the_moves_that_a_heuristic_plays_are_not_the_searchs():
    def mobility(game, player):
        return sum(len(game.play(move).moves()) for move in game.moves()) * (game.to_move == player)

    class Careful(Wide):
        def moves(self):
            return [move for move in super().moves() if self.play(move)]

    report = mv.check(
        pruning(3, guess=mobility), game=Careful(7), depth=3, estimate=mobility, prunes=True
    )
    assert report.passed and "not tested" not in report.diagnosis


def test_moves_that_cannot_be_seen_are_no_pass():
    def by_arithmetic(pile):
        return max(pile.moves(), key=lambda move: len(pile.play(move).stones) % 4 == 0)

    assert mv.check(by_arithmetic, game=Wide(7)).passed
    with pytest.raises(mv.InputError, match="Cannot see which moves"):
        mv.check(by_arithmetic, game=Wide(7), prunes=True)


def test_a_game_with_nothing_to_skip_says_so():
    report = mv.check(player(1), game=mv.Nim(2, 2), depth=1, prunes=True)
    assert report.passed and "pruning was not tested" in report.diagnosis


@pytest.mark.parametrize("extra", [object(), threading.Lock()], ids=["unequal", "not copied"])
def test_a_frozen_position_that_has_no_equal_copy_is_given_as_it_is(extra):
    @dataclass(frozen=True)
    class Holding(Gamble):
        held: object = extra

    start, asked = Holding(turns=1), []
    assert mv.check(lambda game: asked.append(game) or player()(game), game=start).passed
    assert asked == [start]

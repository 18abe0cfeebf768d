"""A game has two players, and chance: random games, right and with one slip, against an oracle."""

import copy
import itertools
import random
import re
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import minimax_viz as mv

from .test_own_games import Coins, changed, each_interface, plain


class Turn(NamedTuple):
    """Any player may follow any, so there are extra turns. A lone child is a pass."""

    player: str
    children: tuple  # turns, or A's final scores


turns = st.recursive(
    st.integers(-9, 9),
    lambda below: st.builds(
        Turn,
        st.sampled_from(["A", "B", "chance"]),
        st.lists(below, min_size=1, max_size=3).map(tuple),
    ),
    max_leaves=16,
).filter(lambda turn: isinstance(turn, Turn))


def odds(turn):
    """Uneven: 1, 2, 3… parts."""
    count = len(turn.children)
    return [Fraction(2 * (n + 1), count * (count + 1)) for n in range(count)]


def worth(turn):
    """To A."""
    if not isinstance(turn, Turn):
        return turn
    values = [worth(child) for child in turn.children]
    if turn.player == "chance":
        return sum(p * value for p, value in zip(odds(turn), values, strict=True))
    return max(values) if turn.player == "A" else min(values)


def levels(turn):
    level = [turn]
    while level:
        yield level
        level = [child for turn in level for child in turn.children if isinstance(child, Turn)]


def soonest(turn):
    players = ({turn.player for turn in level} - {"chance"} for level in levels(turn))
    return next(filter(None, players), set())


@dataclass(frozen=True)
class Game:
    turn: object
    shuffle: int = 0
    slips_at: object = None

    @property
    def to_move(self):
        return self.turn.player if isinstance(self.turn, Turn) else "over"

    def moves(self):
        if not isinstance(self.turn, Turn):
            return []
        moves = list(range(len(self.turn.children)))
        random.Random(self.shuffle).shuffle(moves)
        return {n: odds(self.turn)[n] for n in moves} if self.turn.player == "chance" else moves

    def play(self, move):
        return replace(self, turn=self.turn.children[move])

    def score(self, player):
        return {"A": self.turn, "B": -self.turn}[player]

    def estimate(self, player):
        return float(worth(self.turn)) * {"A": 1, "B": -1}[player]

    @property
    def slips(self):
        return self.turn is self.slips_at


class Misspells(Game):
    @property
    def to_move(self):
        return super().to_move.swapcase() if self.slips else super().to_move


class SaysDice(Game):
    chance = "dice"

    @property
    def to_move(self):
        return self.chance if super().to_move == "chance" else super().to_move

    def moves(self):
        return list(super().moves())


class HasAThird(SaysDice):
    chance = "nature"


class RollsInPlay(Game):
    def play(self, move):
        return super().play(random.choice(list(self.moves())) if self.slips else move)


class RollsInMoves(Game):
    def moves(self):
        return [random.choice(list(super().moves()))] if self.slips else super().moves()


class GivesPairs(Game):
    def moves(self):
        moves = super().moves()
        return [(n, float(p)) for n, p in moves.items()] if isinstance(moves, dict) else moves

    def play(self, move):
        return super().play(move[0] if isinstance(move, tuple) else move)


@given(turns, st.integers(0, 5), st.sampled_from(["minimax", "alphabeta"]), st.booleans())
def test_a_right_game_gets_its_value_in_any_order_of_outcomes(turn, shuffle, algorithm, table):
    game, first = Game(turn, shuffle), soonest(turn)
    value = {"A": float(worth(turn)), "B": -float(worth(turn))}
    for side in {turn.player for level in levels(turn) for turn in level} - {"chance"}:
        assert mv.search(game, algorithm, table=table, side=side).value == value[side]
        assert mv.search(game, algorithm, depth=1, side=side).value == pytest.approx(value[side])
    if len(first) == 1:
        assert mv.search(game, algorithm, table=table).value == value[first.pop()]
    else:
        cause = "'A' and 'B' can each move first" if first else "no player is seen to move"
        with pytest.raises(mv.InputError, match=f"Whose value.*{cause}.*side='A'"):
            mv.search(game, algorithm)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "message"),
    [
        (Misspells, "a player of its own|Make it 'chance'"),
        (SaysDice, "If it means 'chance', write exactly that"),
        (HasAThird, "three players: 'A', 'B' and 'nature'"),
        (RollsInPlay, "One move must give one position"),
        (RollsInMoves, "One move must give one position"),
        (GivesPairs, r"Return a dict: \{outcome: probability\}"),
    ],
)
@settings(max_examples=60)
@given(turn=turns, data=st.data())
def test_a_game_with_one_slip_gets_the_right_value_or_a_message(kind, message, turn, data):
    slips_at = data.draw(st.sampled_from([turn for level in levels(turn) for turn in level]))
    game = kind(Turn("A", (Turn("B", (turn,)),)), slips_at=slips_at)
    random.seed(0)
    try:
        assert mv.search(game).value == float(worth(turn))
    except mv.InputError as error:
        assert re.search(message, str(error))


@settings(max_examples=20)
@given(st.lists(st.integers(1, 9), min_size=4, max_size=6))
def test_a_turn_that_sticks_is_caught_from_four_moves(row):
    stuck = changed(play=lambda game, move: replace(Coins.play(game, move), to_move="B"))
    with pytest.raises(mv.InputError, match="never changes once it is 'B'"):
        mv.search(stuck(tuple(row)))


def test_extra_turns_can_last_to_the_end():
    def play(game, move):  # B takes all the rest, and passes the turn when the game ends
        after = Coins.play(game, move)
        return replace(after, to_move="B" if after.row else "A")

    assert mv.search(changed(play=play)((3, 9, 1, 2))).value == 3 - 12


@settings(max_examples=20)
@given(st.lists(st.integers(1, 9), min_size=3, max_size=5))
def test_an_estimate_that_ignores_the_player_is_refused(row):
    assume(len(set(row)) > 1)
    game = changed(estimate=lambda game, player: game.a - game.b)(tuple(row), to_move="B")
    with pytest.raises(mv.InputError, match=r"Game.estimate\(player\) gives.*Use `player`"):
        mv.best_move(game, depth=1)
    assert mv.search(game).value == plain(game)  # it is not used
    assert mv.search(game, depth=1, evaluate=lambda game: game.b).value == max(row[0], row[-1])


def test_an_estimate_may_be_random_or_rounded():
    rng = random.Random(0)
    noisy = changed(estimate=lambda game, player: game.score(player) + rng.random() * 9)
    assert mv.best_move(noisy(), depth=2) in ("left", "right")

    def weighed(game, player):
        mine, theirs = (game.a, game.b) if player == "A" else (game.b, game.a)
        return 0.1 * mine + 0.7 * mine - 0.1 * theirs - 0.7 * theirs

    assert mv.search(changed(estimate=weighed)(), depth=1).value == pytest.approx(5.6)


def test_moves_may_be_shuffled_or_have_no_equality():
    class Take:
        def __init__(self, end):
            self.end = end

    shuffled = changed(moves=lambda game: random.sample(Coins.moves(game), len(game.row[:2])))
    objects = changed(
        moves=lambda game: [Take(end) for end in Coins.moves(game)],
        play=lambda game, move: Coins.play(game, move.end),
    )
    assert mv.search(shuffled()).value == mv.search(objects()).value == plain(Coins())


class Seated:
    """Coins, with an object for each player, and copied whole at each move."""

    def __init__(self, players):
        self.players, self.game = players, Coins((3, 9, 1, 2))

    @property
    def to_move(self):
        return self.players[self.game.to_move == "B"]

    def moves(self):
        return self.game.moves()

    def play(self, move):
        after = copy.deepcopy(self)
        after.game = self.game.play(move)
        return after

    def score(self, player):
        return self.game.score("A" if player == self.players[0] else "B")


def test_players_that_are_copied():
    @dataclass
    class Equal:
        name: str

    class Unequal:
        pass

    assert mv.search(Seated([Equal("first"), Equal("second")])).value == 7
    sides = list(Enum("Side", "RED BLUE"))
    assert mv.search(Seated(sides)).value == 7
    assert "minimax, BLUE is MAX: value -7" in repr(mv.search(Seated(sides), side=sides[1]))
    for use in each_interface(Seated([Unequal(), Unequal()])):
        with pytest.raises(mv.InputError, match=r"Seated\.to_move .* A copy of a player") as error:
            use()
        assert "score" not in str(error.value)


def test_a_third_name_that_the_survey_misses_is_still_named():
    @dataclass(frozen=True)
    class Wide:
        path: tuple = ()

        @property
        def to_move(self):
            return "C" if self.path == (7, 7, 7, 7) else "AB"[len(self.path) % 2]

        def moves(self):
            return range(8 if len(self.path) < 5 else 0)

        def play(self, move):
            return Wide((*self.path, move))

        def score(self, player):
            return 0

    with pytest.raises(mv.InputError, match=r"is 'C' at “.*\(7, 7, 7, 7\).* three players"):
        mv.search(Wide())


@pytest.mark.parametrize("to_move", ["deck", "me"])
def test_a_game_for_one_that_misnames_chance_is_told_the_name(to_move):
    class Cards:
        def __init__(self, to_move, total=0):
            self.to_move, self.total = to_move, total

        def moves(self):
            return [1, 2] if self.total < 4 else []

        def play(self, move):
            return Cards("me" if self.to_move == "deck" else "deck", self.total + move)

        def score(self, player):
            return self.total

    with pytest.raises(mv.InputError, match=r"if .*'deck'.* stands for luck, name it 'chance'"):
        mv.search(Cards(to_move))


@pytest.mark.parametrize("moves", [lambda _: range(10**7), lambda _: itertools.count()])
def test_too_many_moves_are_refused_before_any_is_played(moves):
    with pytest.raises(mv.InputError, match="more than 1,000,000 moves"):
        mv.search(changed(moves=moves, play=lambda *_: pytest.fail("played"))())


@pytest.mark.parametrize("side", ["a", "chance", "C"])
def test_side_must_be_a_player(side):
    with pytest.raises(mv.InputError, match=f"side is '{side}', but to_move gives 'A' and 'B'"):
        mv.search(Coins(), side=side)


@dataclass(frozen=True)
class Race:
    """Lesson 6's race with a die, and the slips that can be made in its `play`."""

    total: int = 8
    turn: str = "A"
    rolling: bool = False
    slip: str = ""
    dice: bool = True

    @property
    def to_move(self):
        return "chance" if self.rolling else self.turn

    def moves(self):
        if self.rolling:
            return range(1, 7)
        return [1, "roll" if self.dice else 2] if self.total < 10 else []

    def play(self, move):
        if move == "roll":
            return replace(self, rolling=True)
        if self.rolling and self.slip == "stays":
            return replace(self)
        turn = self.turn if self.slip == "keeps the turn" else {"A": "B", "B": "A"}[self.turn]
        rolling = self.rolling and self.slip == "rolls on"
        return replace(self, total=self.total + move, turn=turn, rolling=rolling)

    def score(self, player):
        return -1 if player == self.turn else 1


@pytest.mark.parametrize("dice", [True, False])
@pytest.mark.parametrize("total", [0, 5, 8])
def test_a_game_for_one_player_must_be_declared(total, dice):
    game = Race(total, slip="keeps the turn", dice=dice)
    for use in each_interface(game):
        with pytest.raises(mv.InputError, match=r"never changes once it is 'A'.* with side='A'\.$"):
            use()
    assert mv.search(game, side="A").value == -1
    assert mv.move_values(game, side="A")[1] == -1
    for make in (mv.dry_run, mv.play, mv.practice):
        make(game, side="A").close()
    assert mv.search(Race(8)).value == pytest.approx(2 / 3)


def test_side_does_not_excuse_the_second_of_two_players():
    stuck = changed(play=lambda game, move: replace(Coins.play(game, move), to_move="B"))
    with pytest.raises(mv.InputError, match=r"once it is 'B'.* when the game ends\.$"):
        mv.search(stuck(), side="A")


def test_one_roll_may_follow_either_players_move():
    @dataclass(frozen=True)
    class Tossed:
        left: int = 4
        to_move: str = "A"

        def moves(self):
            return (["A", "B"] if self.to_move == "chance" else [1, 2]) if self.left > 0 else []

        def play(self, move):
            return (
                Tossed(self.left, move)
                if move in ("A", "B")
                else Tossed(self.left - move, "chance")
            )

        def score(self, player):
            return 1 if player == "A" else -1

    assert mv.search(Tossed()).value == 1


class Ring:
    """A token goes round three places for ever. It has no ==."""

    def __init__(self, place=0, to_move="A"):
        self.place, self.to_move = place, to_move

    def moves(self):
        return [1, 2]

    def play(self, move):
        return Ring((self.place + move) % 3, "B" if self.to_move == "A" else "A")

    def score(self, player):
        return 0

    estimate = score


@pytest.mark.parametrize(
    ("game", "said"),
    [
        (
            Ring(),
            "the position at “place=(0, to_move='A'|1, to_move='B')” comes again, 6 moves later",
        ),
        (Race(slip="stays"), r"total=9, turn='B', rolling=True.* comes again, 1 move later. Only"),
        (Race(slip="rolls on"), r"total=9, turn='B', rolling=True.* stays 'chance' for 199 moves"),
    ],
)
def test_a_game_with_no_end_is_shown_where_it_goes_round(game, said):
    for use in (mv.search, mv.best_move, mv.move_values, mv.dry_run):
        with pytest.raises(mv.InputError, match=said) as error:
            use(game)
        assert ("depth=" in str(error.value)) == isinstance(game, Ring)
    assert mv.search(Ring(), depth=4).value == 0


@pytest.mark.parametrize("win", [1, 2, 100])
def test_a_draw_or_an_estimate_may_be_half_a_win(win):
    def score(game, player):
        lead = Coins.score(game, player)
        return win if lead > 0 else 0 if lead < 0 else win / 2

    def play(game, move):  # the game ends sooner on the left, so either side may move last
        after = Coins.play(game, move)
        return replace(after, row=after.row[1:]) if move == "left" else after

    kind = changed(score=score, play=play, estimate=lambda game, player: win / 2)
    assert mv.search(kind(), depth=2).value == mv.search(kind((0, 0, 0, 0))).value == win / 2


@pytest.mark.parametrize("points", [-1, 0.5, 1, 100])
def test_one_score_whoever_asks_is_refused_at_any_scale(points):
    class Lost(Race):
        def score(self, player):
            return points

    with pytest.raises(mv.InputError, match="Use `player`"):
        mv.search(Lost(5, dice=False))

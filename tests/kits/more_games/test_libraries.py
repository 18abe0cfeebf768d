"""The adapters in the docs, on the libraries that they are for."""

import importlib
import re
from pathlib import Path

import pytest

import minimax_viz as mv

from ...conftest import missing
from ..checking.test_check_games import player, pruning

PAGE = Path(__file__).parents[3] / "docs" / "libraries.md"


def library(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        missing(name)


def adapter(name):
    space = {}
    exec("\n".join(re.findall(r"(?ms)^```python\n(.*?)^```", PAGE.read_text("utf-8"))), space)
    return space[name]


def bones(pile):
    game = library("easyAI.games").GameOfBones()
    game.pile = pile
    return game


def test_a_librarys_own_object_is_told_what_a_game_needs():
    state = library("pyspiel").load_game("tic_tac_toe").new_initial_state()
    for game in (library("chess").Board(), state, bones(5)):
        uses = [mv.search, mv.dry_run, mv.best_move, mv.play, mv.practice, mv.game_tree]
        for use in (*uses, lambda g: mv.check(max, game=g), lambda g: mv.replay(max, g)):
            with pytest.raises(mv.InputError, match=r"A game needs to_move, moves\(\), play"):
                use(game)


def test_easyai():
    wrap, negamax = adapter("EasyAI"), library("easyAI").Negamax
    for pile in range(1, 10):  # whoever takes the last bone loses
        assert (mv.search(wrap(bones(pile))).value > 0) == (pile % 4 != 1)
    assert mv.check(lambda position: negamax(9)(position.game), game=wrap(bones(8))).passed
    assert not mv.check(lambda position: negamax(1)(position.game), game=wrap(bones(8))).passed


@pytest.mark.parametrize(
    "name", ["nim(pile_sizes=1;2;2)", "pig(winscore=3,diceoutcomes=3,horizon=4)"]
)
def test_open_spiel(name):
    state = library("pyspiel").load_game(name).new_initial_state()
    expectiminimax = library("open_spiel.python.algorithms.minimax").expectiminimax
    value, _ = expectiminimax(state.clone(), 99, lambda _: 0, 0)
    game = adapter("OpenSpiel")(state)
    assert mv.search(game).value == pytest.approx(value)
    assert mv.check(player(), game=game).passed


@pytest.mark.slow
def test_python_chess():
    chess = library("chess")
    game = adapter("Chess")(chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"))
    assert mv.best_move(game, depth=2) == "a1a8"
    assert mv.move_values(game, depth=1)["e1e2"] == 2  # a rook for three pawns
    assert mv.check(pruning(1), game=game, depth=1).passed
    mv.dry_run(game, "alphabeta", depth=2).close()

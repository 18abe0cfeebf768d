"""Learn and teach game-tree search: `dry_run([1, 1, 2, -3, 5, 7, -2, -4])`."""

import importlib
from typing import TYPE_CHECKING

from .core.errors import InputError
from .core.games.protocol import Game
from .core.games.tictactoe import TicTacToe
from .core.run import Run
from .sources import game_tree, read_tree, score_tree, search

# Each of these needs a kit or ipywidgets, and is imported when it is first used.
_LATER = {
    "EXAMPLES": "kits.practice.examples",
    "ConnectFour": "kits.more_games.connect_four",
    "Nim": "kits.more_games.nim",
    "best_move": "kits.play.moves",
    "chance": "kits.notations.branches",
    "check": "kits.checking.check",
    "compare": "kits.compare.comparison",
    "draw": "kits.own_graphs.widget",
    "dry_run": "dry_runs",
    "exercises": "kits.practice.exercises",
    "figure": "kits.export.figures",
    "move_values": "kits.play.moves",
    "play": "kits.play.widget",
    "practice": "kits.practice.widget",
    "replay": "kits.checking.check",
    "save": "kits.export.saving",
    "what_if": "kits.what_if.widget",
    "worksheet": "kits.practice.worksheets",
}

if TYPE_CHECKING:
    from .dry_runs import dry_run
    from .kits.checking.check import check, replay
    from .kits.compare.comparison import compare
    from .kits.export.figures import figure
    from .kits.export.saving import save
    from .kits.more_games.connect_four import ConnectFour
    from .kits.more_games.nim import Nim
    from .kits.notations.branches import chance
    from .kits.own_graphs.widget import draw
    from .kits.play.moves import best_move, move_values
    from .kits.play.widget import play
    from .kits.practice.examples import EXAMPLES
    from .kits.practice.exercises import exercises
    from .kits.practice.widget import practice
    from .kits.practice.worksheets import worksheet
    from .kits.what_if.widget import what_if

__all__ = [
    "EXAMPLES", "ConnectFour", "Game", "InputError", "Nim", "Run", "TicTacToe", "best_move",
    "chance", "check", "compare", "draw", "dry_run", "exercises", "figure", "game_tree",
    "move_values", "play", "practice", "read_tree", "replay", "save", "score_tree", "search",
    "what_if", "worksheet",
]  # fmt: skip


def __getattr__(name: str) -> object:
    if name not in _LATER:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f".{_LATER[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__

"""What every usual alpha-beta skips, and which moves of a game a learner's search plays."""

import inspect
import sys
from collections.abc import Hashable
from dataclasses import replace
from math import inf
from types import FrameType
from typing import Any, NamedTuple

from ...core.errors import InputError
from ...core.games.protocol import Game, Moves, Path
from ...core.search.calls import Call
from ...core.search.minimax import Minimax
from ...core.search.options import Problem
from ...core.search.record import walk
from ..more_games.checks import fingerprint
from .calling import Learner, problem_at
from .guard import SECONDS_A_NODE, Outcome
from .recording import SLOWDOWN

WATCHED = 100_000  # nodes, below all the positions that are watched


class Lenient(Minimax):
    """The alpha-beta that skips least: it cuts on no tie, and starts afresh below chance.

    Fail-hard bounds tie most often, so with them it skips only what any usual alpha-beta skips.
    """

    def __init__(self, problem: Problem, fail_hard: bool = True) -> None:
        super().__init__(replace(problem, prunes=True, cut_on_equal=False))
        self.fail_hard = fail_hard

    def minimax(self, node: Game, alpha: float, beta: float, depth: int) -> Call:
        call = super().minimax(node, alpha, beta, depth)
        if call.children and self.fail_hard:
            call.value = min(max(call.value, alpha), beta)
        return call

    def average(self, node: Game, moves: Moves, alpha: float, beta: float, depth: int) -> Call:
        return super().average(node, moves, -inf, inf, depth)

    def skipped(self, game: Game) -> list[Path]:
        """The moves that are cut, each with the moves that lead to it."""
        calls = walk(self.minimax(game, -inf, inf, 0))
        return [(*path, move) for call, path in calls for move in call.moves[len(call.children) :]]


class Watched(NamedTuple):
    """A case on which alpha-beta skips something."""

    number: int
    skipped: int  # moves
    wasted: list[Path]  # those of them that the learner's search played


class MoveWatcher:
    """Notes the calls of `play`, but for those made by the game's own methods or the heuristic."""

    def __init__(self, learner: Learner) -> None:
        self.learner, self.nodes = learner, 0
        self.played: list[tuple[Game, set[Path]]] = []  # for each case that was watched
        self.paths: dict[Hashable, Path] = {}  # by a position's id, and for a copy its fingerprint
        self.kept: list[object] = []  # so that no id is used twice
        self.inside: FrameType | None = None  # a call of one of those methods
        self.path: Path | None = None  # where it leads, if it is `play`

    def ask(self, position: Game, nodes: int) -> Outcome:
        """Ask the learner, and watch if the cases so far have been small enough."""
        if self.nodes > WATCHED:
            return self.learner.ask(position, nodes)
        function, options, guard = self.learner
        methods = [getattr(position, name, None) for name in ("play", "moves", "score", "estimate")]
        own = [inspect.unwrap(method) for method in (*methods, options.estimate) if method]
        self.codes = [getattr(method, "__code__", None) for method in own]
        (given,), before = self.learner.arguments(position), sys.getprofile()
        self.nodes, self.kept, self.inside = self.nodes + nodes, [], None
        self.paths = {id(given): (), fingerprint(given): ()}
        self.played.append((position, set()))
        try:
            sys.setprofile(self.on_event)
            return guard.attempt(function, given, extra=nodes * SLOWDOWN * SECONDS_A_NODE)
        finally:
            sys.setprofile(before)

    def on_event(self, frame: FrameType, kind: str, result: Any) -> None:
        code = frame.f_code
        if kind == "call" and not self.inside and code in self.codes:
            self.inside, self.path = frame, None
            if code is self.codes[0] and code.co_argcount > 1:
                game, move = (frame.f_locals[name] for name in code.co_varnames[:2])
                path = self.paths.get(id(game) if id(game) in self.paths else fingerprint(game))
                self.path = None if path is None else (*path, move)
        elif kind == "return" and frame is self.inside:
            self.inside = None
            if self.path and result is not None:
                self.played[-1][1].add(self.path)
                self.paths[id(result)] = self.paths[fingerprint(result)] = self.path
                self.kept.append(result)

    def judged(self) -> list[Watched]:
        """The cases where something can be skipped. In Nim, only fail-soft bounds skip anything."""
        games = {game.to_move: game for game, _ in self.played}
        problems = {side: problem_at(game, self.learner.options) for side, game in games.items()}
        for fail_hard in (True, False):
            watched = []
            for number, (game, played) in enumerate(self.played):
                if skipped := Lenient(problems[game.to_move], fail_hard).skipped(game):
                    wasted = [path for path in skipped if path in played]
                    watched.append(Watched(number, len(skipped), wasted))
            if watched:
                break
        deepest = max((len(path) for _, played in self.played for path in played), default=0)
        if deepest < (2 if watched else 1):  # only a reply can be skipped
            raise InputError(
                "Cannot see which moves this function plays. Its search must call play(move) on "
                "the position that it is given, and keep nothing from an earlier check."
            )
        return watched

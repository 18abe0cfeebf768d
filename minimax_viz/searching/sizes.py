"""Counting the nodes of a subtree, searched or not."""

from functools import cached_property

from ..errors import MAX_LEVELS, TooLarge
from ..games.protocol import Game
from ..games.tree import LEAF, Size, TreeNode
from .problem import Problem

QUICK = 30_000  # moves that a picture can afford to try, once
SMALL = 150  # and for each node it draws, when the whole tree proved too large


class Sizes:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.known: dict[object, Size] = {}
        self.budget = 0

    @cached_property
    def whole(self) -> Size | None:
        return self.within(QUICK, self.problem.root, self.problem.depth)

    def of(self, game: Game, depth: float) -> Size | None:
        """The size of a subtree, or None if it would take too long to count."""
        return self.within(QUICK if self.whole else SMALL, game, depth)

    def within(self, budget: int, game: Game, depth: float) -> Size | None:
        if isinstance(game, TreeNode):
            return game.size
        self.budget = budget
        try:
            return self.count(game, depth, 0)
        except TooLarge:
            return None

    def count(self, game: Game, depth: float, level: int) -> Size:
        self.budget -= 1
        if self.budget < 0 or level > MAX_LEVELS:
            raise TooLarge
        if depth <= 0:
            return LEAF
        key = (game, game.to_move, depth) if self.problem.repeats else None
        size = self.known.get(key)
        if size is None:
            size = Size.above(
                [self.count(game.play(m), depth - 1, level + 1) for m in game.moves()]
            )
            if key:
                self.known[key] = size
        return size

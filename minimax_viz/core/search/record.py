"""What the nodes of one run share: sizes and running totals, each worked out once."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from math import inf
from typing import NamedTuple

from ..errors import MAX_LEVELS, TooLarge
from ..games.protocol import CHANCE, MAX, Game, Path
from ..games.tree import LEAF, Size, TreeNode
from .averages import Average
from .calls import Call, ChanceCall
from .options import Problem
from .search import Search
from .values import Values

QUICK = 30_000  # moves that a picture can afford to try, once, to count a game's nodes
SMALL = 150  # and for each node it draws, when the whole tree proved too large


class Sizes:
    """The sizes of subtrees, searched or not."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.known: dict[object, Size] = {}
        self.budget = 0

    @cached_property
    def whole(self) -> Size | None:
        return self.within(QUICK, self.problem.root, 0)

    def of(self, game: Game, depth: int) -> Size | None:
        """The size of a subtree, or None if it would take too long to count."""
        return self.within(QUICK if self.whole else SMALL, game, depth)

    def within(self, budget: int, game: Game, depth: int) -> Size | None:
        if isinstance(game, TreeNode):
            return game.size
        self.budget = budget
        try:
            return self.count(game, depth)
        except TooLarge:
            return None

    def count(self, game: Game, depth: int) -> Size:
        problem = self.problem
        self.budget -= 1
        if self.budget < 0 or depth > MAX_LEVELS:
            raise TooLarge
        if depth >= problem.limit:
            return LEAF
        key = (problem.referee.identify(game), problem.limit - depth) if problem.repeats else None
        size = self.known.get(key)
        if size is None:
            size = Size.above([self.count(game.play(move), depth + 1) for move in game.moves()])
            if key:
                self.known[key] = size
        return size


class Totals(NamedTuple):
    """Running totals over a call's children. Entry i is the total before child i."""

    steps: list[int]
    nodes: list[int]
    leaves: list[int]
    best: list[float]  # for chance, the sum of probability × value


class Record:
    """What all the nodes of one run share."""

    def __init__(self, search: Search, root: Call | None) -> None:
        self.problem, self.root = search.problem, root
        self.ordered = search.ordered
        self.scores = {call.value for call in (*search.leaves.values(), *search.guesses.values())}
        self.has_chance = CHANCE in search.names
        self.values = Values(search.problem)
        self.sizes = Sizes(search.problem)
        self.totals = lru_cache(maxsize=1024)(self.add_up)
        self.unread_guesses: dict[Path, float] = {}

    def add_up(self, call: Call) -> Totals:
        children = call.children
        if isinstance(call, ChanceCall):
            average = Average(self.problem, call.odds)
            best = [0, *(average.add(child.value).total for child in children)]
        elif call.player == MAX:
            best = list(accumulate((child.value for child in children), max, initial=-inf))
        else:
            best = list(accumulate((child.value for child in children), min, initial=inf))
        return Totals(
            steps=list(accumulate((child.steps + 1 for child in children), initial=1)),
            nodes=list(accumulate((child.nodes for child in children), initial=1)),
            leaves=list(accumulate((child.leaves for child in children), initial=0)),
            best=best,
        )

    @cached_property
    def paths(self) -> dict[Call, Path]:
        """Where each call was made. With a table, no record is shared."""
        return dict(walk(self.root)) if self.root else {}


def walk(root: Call) -> Iterator[tuple[Call, Path]]:
    """Each call with its path, in the order searched."""
    todo: list[tuple[Call, Path]] = [(root, ())]
    while todo:
        call, path = todo.pop()
        yield call, path
        todo += [(c, (*path, m)) for c, m in zip(call.children, call.moves, strict=False)][::-1]

"""What stands beside the algorithm: limits, the order of moves, shared records and the table."""

from collections.abc import Hashable
from math import inf
from typing import Any

from ..errors import MAX_LEVELS, MAX_NODES, MAX_SECONDS, Advice, TooLarge
from ..games.protocol import Game, Moves
from ..progress import Progress, bulk
from .calls import Call, TableHit
from .minimax import Minimax
from .options import Problem
from .values import Ranges


class Search(Minimax):
    def __init__(self, problem: Problem, budget: int = MAX_NODES) -> None:
        super().__init__(problem)
        self.budget = budget
        self.positions = self.next_check = 0
        self.progress = Progress("Searching: {:,} positions")
        self.ordered = None if problem.order is None else problem.aids.sorter_for(self)
        self.names: list[Any] = []  # of all who have moved, chance too
        self.known: dict[Hashable, Call] = {}
        self.identify, self.is_limited = problem.referee.identify, problem.limit != inf
        self.ranges = Ranges(problem)
        # As with @cache, the recursive calls of `minimax` go through what is wrapped around it.
        self.search_anew = self.minimax
        if problem.table or problem.repeats:
            self.minimax = self.look_up if problem.table else self.share  # type: ignore[method-assign]

    @bulk()
    def solve(self, node: Game, depth: int = 0) -> Call:
        """Search a position with the window wide open."""
        try:
            with Progress(self.progress.template) as self.progress:
                return self.minimax(node, *self.problem.window, depth)
        except (TypeError, AttributeError, TooLarge) as error:
            self.problem.referee.explain(error)
            raise

    def share(self, node: Game, alpha: float, beta: float, depth: int) -> Call:
        """Search a node, unless an equal call has a record. The counts stay the plain search's."""
        key = self.identify(node), alpha, beta, depth if self.is_limited else None
        call = self.known.get(key)
        if call is None:
            call = self.known[key] = self.search_anew(node, alpha, beta, depth)
        return call

    def look_up(self, node: Game, alpha: float, beta: float, depth: int) -> Call:
        """Search a node, unless the table has its value, or a bound that settles this call."""
        problem = self.problem
        key = self.identify(node), depth if self.is_limited else None
        if first := self.known.get(key):
            low, high = self.ranges.of(first)
            too_high = first.value == low and problem.cuts(low, beta)
            too_low = first.value == high and problem.cuts(alpha, high)
            if low == high or too_high or too_low:
                return TableHit(first)
        call = self.search_anew(node, alpha, beta, depth)
        if not call.children:  # a record of its own, so that a hit can tell where it was made
            call = type(call)(call.value)
        elif alpha < call.value < beta:  # it is exact, so its range need not be worked out
            self.ranges.known[call] = call.value, call.value
        self.known[key] = call
        return call

    def expand(self, node: Game, moves: Moves, depth: int) -> Moves:
        if node.to_move not in self.names:
            self.problem.referee.admit(node, self.names)
        self.positions += len(moves)
        if self.positions >= self.next_check or depth >= MAX_LEVELS:
            self.check_limits(depth, len(moves))
        return self.ordered(node, moves, depth) if self.ordered else moves

    def check_limits(self, depth: int, waiting: int) -> None:
        # A position that is met again costs next to nothing.
        work = len(self.known) + waiting if self.known else self.positions
        seconds = self.progress.tick(work)
        # Often at first, because a learner's game may be very slow.
        self.next_check = self.positions + min(self.positions // 16, 1024)
        if self.problem.is_tree:
            return  # its size was checked when it was built
        if depth >= MAX_LEVELS:
            cause = f"goes on for more than {MAX_LEVELS} moves"
        elif work > self.budget or seconds > MAX_SECONDS:
            cause = f"is too large to search: stopped after {work:,} positions"
        else:
            return
        fix = Advice("Set a depth limit, such as {}.", "depth", 4)
        if self.problem.limit != inf:
            fix = Advice("Use a smaller {}.", "depth")
        raise TooLarge(f"This game {cause}.", fix)

"""What a call's value is known to be: exact or a bound, and sure or an estimate.

The search returns a bare number. Its kind is worked out here from the leaves that were read, by
asking how low and how high the node could be, whatever the other leaves are.
"""

from collections.abc import Sequence
from math import inf

from ..attributes import EXACT, LOWER, UPPER, Value
from ..games.protocol import MAX
from .averages import Average
from .calls import Call, ChanceCall, Guess, TableHit
from .options import Problem

Range = tuple[float, float]


class Ranges:
    """How low and how high each call could be. A guess is believed, unless it is given a range."""

    def __init__(self, problem: Problem, of_guess: Range | None = None) -> None:
        self.problem, self.of_guess = problem, of_guess
        self.known: dict[Call, Range] = {}

    def of(self, call: Call) -> Range:
        if not call.children:
            if isinstance(call, TableHit):
                return self.of(call.first)
            if self.of_guess and isinstance(call, Guess):
                return self.of_guess
            return call.value, call.value
        if call not in self.known:
            ranges = [self.of(child) for child in call.children]
            self.known[call] = self.joined(call, ranges + [self.problem.bounds] * call.skipped)
        return self.known[call]

    def joined(self, call: Call, ranges: Sequence[Range]) -> Range:
        lows, highs = zip(*ranges, strict=True)
        if isinstance(call, ChanceCall):
            low = self.weighed(call, lows, -inf)
            return low, low if lows == highs else self.weighed(call, highs, inf)
        choose = max if call.player == MAX else min
        return choose(lows), choose(highs)

    def weighed(self, call: ChanceCall, values: Sequence[float], extreme: float) -> float:
        if any(p and value == extreme for p, value in zip(call.odds, values, strict=False)):
            return extreme
        return Average(self.problem, call.odds, values).total


class Values:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.believed = Ranges(problem)
        self.sure = Ranges(problem, problem.past_the_limit)

    def of(self, call: Call, taken: int | None = None, number: float | None = None) -> Value:
        """A finished call's value; or the `number` that it has after taking so many values."""
        number = call.value if number is None else number

        def span(ranges: Ranges) -> Range:
            if taken is None:
                return ranges.of(call)
            return ranges.joined(call, [ranges.of(child) for child in call.children[:taken]])

        bound, estimated = EXACT, False
        if self.problem.prunes:
            low, high = span(self.believed)
            if not low == number == high:  # a fail-hard number may lie outside the range
                bound = LOWER if number <= low else UPPER
        if self.problem.limit != inf:
            low, high = span(self.sure)
            estimated = (bound != UPPER and low < number) or (bound != LOWER and high > number)
        return Value(number, bound, estimated or isinstance(call, Guess), taken is not None)

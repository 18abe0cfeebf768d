"""A chance node's average as it builds up, in fractions, so that equal averages really tie."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf, isinf, lcm

from ..errors import InputError
from ..games.scores import as_fraction, from_fraction
from .options import Problem


class Average:
    """The average of the outcomes read so far, with the windows and cuts of Ballard's *-minimax.

    Probabilities are counted in whole parts, such as a die's sixths, because ints are quick.
    """

    def __init__(
        self, problem: Problem, odds: Sequence[Fraction], read: Sequence[float] = ()
    ) -> None:
        self.problem = problem
        self.whole = lcm(*[p.denominator for p in odds])
        self.parts = [p.numerator * self.whole // p.denominator for p in odds]
        self.read = 0  # how many outcomes
        self.unread = self.whole  # the parts of the others
        self.sum: Fraction | int = 0  # of parts × value
        self.infinite = 0.0  # an infinite outcome outweighs the sum
        for value in read:
            self.add(value)

    def add(self, value: float) -> "Average":
        """Take the next outcome's value."""
        parts = self.parts[self.read]
        self.read, self.unread = self.read + 1, self.unread - parts
        if not isinf(value):
            self.sum += (value if isinstance(value, int) else as_fraction(value)) * parts
        elif parts:
            if self.infinite == -value:
                raise InputError(
                    "A chance node has both ∞ and -∞, which have no average. Use finite scores."
                )
            self.infinite = value
        return self

    @property
    def rest(self) -> Fraction:
        """The probability of the outcomes not read yet."""
        return Fraction(self.unread, self.whole)

    @property
    def total(self) -> float:
        """The sum of probability × value so far."""
        return self.infinite or from_fraction(self.sum * Fraction(1, self.whole))

    def with_rest(self, score: float) -> float:
        """The average if each unread outcome has this score."""
        if self.unread and isinf(score):
            return score
        if self.infinite or not self.unread:
            return self.total
        return from_fraction((self.sum + as_fraction(score) * self.unread) / self.whole)

    @property
    def least(self) -> float:
        return self.with_rest(self.problem.bounds[0])

    @property
    def most(self) -> float:
        return self.with_rest(self.problem.bounds[1])

    def needed(self, goal: float, others: float) -> float:
        """What the next outcome must be for an average of `goal`, if the later ones score so."""
        parts = self.parts[self.read]
        later = self.unread - parts
        if later and isinf(others):
            return -others  # they could make up for anything
        if isinf(goal):
            return goal
        from_others = as_fraction(others) * later if later else 0
        return from_fraction((as_fraction(goal) * self.whole - self.sum - from_others) / parts)

    def window(self, alpha: float, beta: float) -> tuple[float, float]:
        """The next outcome's α and β: past one of them, it takes the average out of its window."""
        if (alpha, beta) == (-inf, inf) or not self.parts[self.read] or self.infinite:
            return self.problem.window
        low, high = self.problem.bounds
        return max(self.needed(alpha, high), low), min(self.needed(beta, low), high)

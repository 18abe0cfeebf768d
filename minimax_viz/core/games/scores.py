"""What counts as a score, and how scores and counts are written."""

import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Integral, Real

from ..errors import InputError, brief


def as_score(value: object, what: str) -> float:
    """The value as a plain int or float. `what` names it in the error."""
    if isinstance(value, Ratio):
        return value
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise InputError(f"{what} is {brief(value)}, not a number. Give a score such as 3 or -1.5.")
    try:
        number = float(value)
    except OverflowError:
        raise InputError(f"{what} is too large. Write inf for a score that beats all.") from None
    if math.isnan(number):
        raise InputError(f"{what} is nan, which cannot be compared. Give a number, or inf or -inf.")
    return int(value) if isinstance(value, Integral) else number


def exactly(score: float) -> str:
    """A score as text that reads back as the same number."""
    return repr(score + 0).removesuffix(".0")  # + 0 turns -0.0 into 0.0


class Ratio(float):
    """The float nearest to a fraction. It keeps the fraction, so that averaging it is exact."""

    fraction: Fraction


def from_fraction(fraction: Fraction) -> float:
    """The score for a fraction. An exact number of any other type stays as it is."""
    if not isinstance(fraction, Fraction):
        return fraction
    if fraction.denominator == 1:
        return fraction.numerator
    ratio = Ratio(fraction)
    ratio.fraction = fraction
    return ratio


def as_fraction(score: float | Fraction) -> Fraction:
    """The fraction that a finite score stands for: 0.1 is 1/10, and 1/3 is a third."""
    if isinstance(score, Ratio):
        return score.fraction
    if isinstance(score, float):
        return simplest(float(score))
    return Fraction(score) if isinstance(score, int) else score  # it is exact already


@lru_cache(maxsize=4096)
def simplest(score: float) -> Fraction:
    """Of the fraction and the decimal that give this float, the one that is shorter to write."""
    fraction = Fraction(score).limit_denominator(10**6)
    is_simpler = float(fraction) == score and len(str(fraction)) < len(repr(score))
    return fraction if is_simpler else Fraction(repr(score))


def show(score: float) -> str:
    """A score for a picture or a sentence: whole if it is short, or 1/3, or else to four digits."""
    text = exactly(score).replace("inf", "∞")
    if len(text) <= (7 if isinstance(score, Ratio) else 12):
        return text
    fraction = as_fraction(score)
    return str(fraction) if 1 < fraction.denominator < 100 and abs(score) < 1000 else f"{score:.4g}"


def count(number: int, one: str, many: str = "") -> str:
    """A count with its noun: '1 leaf', '2 leaves'."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(words: list[str], conjunction: str = "and") -> str:
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def odds_text(odds: float | Fraction, otherwise: Callable[[float], str] = "{:.4g}".format) -> str:
    """A probability, as 1/3 where a short decimal would not be exact."""
    p = float(odds)
    fraction = Fraction(p).limit_denominator(100)
    return str(fraction) if round(p, 3) != p == float(fraction) else otherwise(p)

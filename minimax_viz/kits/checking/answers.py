"""What came of a call to a learner's function: the number in it, and words for it."""

import math
import re
import reprlib
from decimal import Decimal
from numbers import Real
from typing import Any

from ...core.errors import describe, place_of
from ...core.games.scores import exactly
from ..more_games.watching import fields_of
from .guard import AskedForInput, Outcome, Stopped


class Quoter(reprlib.Repr):
    """Shows an object that has no `repr` of its own by its fields, and not by its address."""

    def repr_instance(self, thing: object, level: int) -> str:
        if type(thing).__repr__ is not object.__repr__:
            return super().repr_instance(thing, level)
        fields = [
            f"{k}={self.repr1(v, level - 1)}" for k, v in fields_of(thing).items() if level > 0
        ]
        return f"{type(thing).__name__}({', '.join(fields) or '…'})"


QUOTER = Quoter()
QUOTER.maxlist = QUOTER.maxtuple = QUOTER.maxdict = 9
QUOTER.maxother = 100


def number_in(value: Any) -> float | None:
    """Any kind of real number as a float. True and nan are no numbers."""
    if type(value).__name__ == "ndarray" and not value.shape:
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, int | float | Real | Decimal):
        return None
    try:
        number = float(value)
    except (OverflowError, ValueError):
        return None
    return None if math.isnan(number) else number


def listed(value: Any) -> list[Any]:
    """The items of a list, tuple, string or NumPy array. Anything else has none."""
    if type(value).__name__ == "ndarray":
        value = value.tolist()
    return list(value) if isinstance(value, list | tuple | str) else []


def parts_of(result: object) -> dict[Any, Any]:
    """The parts of a result such as (score, move), each by its index or key."""
    if isinstance(result, tuple | list) and len(result) <= 4:
        return dict(enumerate(result))
    return result if isinstance(result, dict) and len(result) <= 4 else {}


def scores_in(result: object) -> list[float]:
    """The numbers in a result that could be its score."""
    numbers = map(number_in, (result, *parts_of(result).values()))
    return [number for number in numbers if number is not None]


def quoted(value: object) -> str:
    """A value of the learner's, on one line and not too long."""
    number = number_in(value)
    if number is not None:
        return exactly(number)
    if isinstance(value, dict | set) and len(value) > 50:  # a cache, which reprlib would sort
        return f"{{{len(value):,} items}}"
    try:
        return re.sub(r"\n| at 0x\w+", "", QUOTER.repr(value))
    except (RecursionError, ValueError):
        return f"a very large {type(value).__name__}"


def fate(outcome: Outcome) -> str:
    """The end of a sentence about a call, such as 'returned 3.'"""
    value, error = outcome
    if isinstance(error, Stopped):
        return f"was still running after some seconds{place_of(error)}. Is a loop endless?"
    if isinstance(error, RecursionError):
        return f"recursed without end{place_of(error)}. Does each call get nearer a leaf?"
    if isinstance(error, AskedForInput):
        return f"asked for input{place_of(error)}."
    if isinstance(error, SystemExit):
        return f"exited{place_of(error)}."
    if error:
        return f"raised {describe(error)}."
    if value is None:
        return "returned nothing (None)."
    return f"returned {quoted(value)}."


def is_same(one: Outcome, other: Outcome) -> bool:
    return type(one.error) is type(other.error) and quoted(one.value) == quoted(other.value)

"""The error for bad input, and the sizes past which input is refused."""

import reprlib
from numbers import Integral

MAX_NODES = 1_000_000
MAX_LEVELS = 200  # below the root
MAX_TEXT = 5_000_000
MAX_SECONDS = 10  # for the search of a game, whose size is not known beforehand


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and a fix."""


class TooLarge(InputError):
    """Input that is past one of the limits."""


def check_size(nodes: int, levels: int = 0) -> None:
    """Refuse an explicit tree that is past the limits."""
    if nodes > MAX_NODES:
        raise TooLarge(
            f"This tree has more than {MAX_NODES:,} nodes, the limit. Give a part of it."
        )
    if levels > MAX_LEVELS:
        raise TooLarge(f"This tree is more than {MAX_LEVELS} levels deep, the limit. Give a part.")


def whole_number(name: str, value: object, least: int) -> int:
    """The option `name` as an int."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number, {least} or more, not {brief(value)}.")
    return int(value)


def one_of(name: str, value: object, *choices: str) -> str:
    """The choice that the option `name` spells, whatever its case, spaces and hyphens."""
    spelled = value.lower().replace("-", "").replace("_", "") if isinstance(value, str) else ""
    for choice in choices:
        if "".join(spelled.split()) == choice.lower():
            return choice
    raise InputError(f"{name} must be {' or '.join(map(repr, choices))}, not {brief(value)}.")


def brief(value: object) -> str:
    """A value as a message quotes it."""

    return reprlib.repr(value)

"""Errors: bad input, the sizes past which it is refused, and what went wrong in a user's code."""

import reprlib
import sysconfig
import traceback
from collections.abc import Callable, Iterable
from functools import cache
from numbers import Integral
from pathlib import Path
from typing import NamedTuple

MAX_NODES = 1_000_000
MAX_LEVELS = 200  # below the root
MAX_TEXT = 5_000_000
MAX_SECONDS = 10  # for the search of a game, whose size is not known beforehand
NOT_THEIRS = Path(__file__).parents[1], sysconfig.get_path("stdlib"), sysconfig.get_path("purelib")


class Advice(NamedTuple):
    """A fix that needs an option, or a function if the name ends in (). It goes at the {}."""

    sentence: str
    name: str
    value: object = None

    def in_python(self) -> str:
        if self.name.endswith("()"):
            return self.name
        return f"{self.name}=" if self.value is None else f"{self.name}={self.value!r}"


def worded(
    sentences: Iterable[str | Advice], spell: Callable[[Advice], str | None] = Advice.in_python
) -> str:
    """The sentences as one message. Advice that an interface cannot spell, it cannot offer."""
    parts = []
    for part in sentences:
        if not isinstance(part, Advice):
            parts.append(part)
        elif spelled := spell(part):
            parts.append(part.sentence.replace("{}", spelled))
    return " ".join(parts)


class InputError(ValueError):
    """Input that cannot be used. Its arguments are the sentences that name the cause and a fix."""

    def __init__(self, *sentences: str | Advice) -> None:
        super().__init__(*sentences)

    def worded(self, spell: Callable[[Advice], str | None]) -> str:
        return worded(self.args, spell)

    @property
    def plain(self) -> str:
        """The message where no option can be set."""
        return self.worded(lambda _: None)

    def __str__(self) -> str:
        return self.worded(Advice.in_python)

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback through our code."""
        frame = their_frame(self)
        place = [f"Line {frame.lineno}: {frame.line}"] if frame else []
        return [*place, f"\x1b[1mInputError:\x1b[0m {self}"]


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
        if "".join(spelled.split()) == choice.lower().replace("-", ""):
            return choice
    raise InputError(f"{name} must be {' or '.join(map(repr, choices))}, not {brief(value)}.")


def brief(value: object) -> str:
    """A value as a message quotes it."""
    return reprlib.repr(value)


@cache
def is_theirs(filename: str) -> bool:
    """Is it the user's own code? Homebrew reaches the standard library through a symlink."""
    if filename.startswith("<"):
        return not filename.startswith("<frozen")
    return not any(Path(filename).resolve().is_relative_to(Path(f).resolve()) for f in NOT_THEIRS)


def their_frame(error: BaseException) -> traceback.FrameSummary | None:
    """The learner's last line before an error."""
    frames = reversed(traceback.extract_tb(error.__traceback__))
    return next((frame for frame in frames if is_theirs(frame.filename)), None)


def place_of(error: BaseException) -> str:
    """Where the learner's code went wrong, as ' at line 3, in f: `code`'."""
    if not (last := their_frame(error)):
        return ""
    return f" at line {last.lineno}, in {last.name}" + (f": `{last.line}`" if last.line else "")


def describe(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    detail = f" ({str(error)[:200]})" if str(error) else ""
    return f"{type(error).__name__}{detail}{place_of(error)}"

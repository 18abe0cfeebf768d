"""Keeping a learner's code off the screen and away from the keyboard."""

import builtins
import io
import sys
from collections.abc import Callable


class AskedForInput(BaseException):
    """Raised by `input()`. A loop that asks again after any `Exception` does not catch it."""


class Sink(io.StringIO):
    """A stream that keeps nothing, so endless printing takes no memory."""

    def write(self, text: str) -> int:
        return len(text)

    def close(self) -> None:
        pass


def refuse_input(*_: object) -> str:
    raise AskedForInput


def ignore(*_: object, **__: object) -> None:
    pass


SINK = Sink()


class Silence:
    """Discards `print` and `display`. It is put on for each call, so progress shows in between."""

    def __init__(self) -> None:
        stand_ins: list[tuple[object, str, object]] = [
            (sys, "stdout", SINK),
            (sys, "stderr", SINK),
            (builtins, "input", refuse_input),
        ]
        get_ipython: Callable[[], object] = getattr(
            sys.modules.get("IPython"), "get_ipython", lambda: None
        )
        if publisher := getattr(get_ipython(), "display_pub", None):
            stand_ins += [(publisher, "publish", ignore), (publisher, "clear_output", ignore)]
        self.swaps = [
            (owner, name, stand_in, getattr(owner, name))
            for owner, name, stand_in in stand_ins
            if getattr(owner, name) is not stand_in  # another check has it, and will put it back
        ]

    def __enter__(self) -> None:
        for owner, name, stand_in, _ in self.swaps:
            setattr(owner, name, stand_in)

    def __exit__(self, *_: object) -> None:
        for owner, name, _stand_in, original in self.swaps:
            setattr(owner, name, original)

"""Running a learner's code, which may raise, print without end, or never return."""

import ctypes
import pathlib
import sysconfig
import threading
import traceback
from collections.abc import Callable
from typing import Any, NamedTuple

from ..errors import InputError

NOT_THEIRS = (
    str(pathlib.Path(__file__).parent.parent),
    sysconfig.get_path("stdlib"),
    sysconfig.get_path("purelib"),
    "<frozen",
)


class Stopped(BaseException):
    """Raised inside a thread to end it. `except Exception` does not catch it."""


def interrupt(thread: threading.Thread) -> None:
    if thread.is_alive():
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread.ident or 0), ctypes.py_object(Stopped)
        )


def is_theirs(filename: str) -> bool:
    return not filename.startswith(NOT_THEIRS)


def place_of(error: BaseException) -> str:
    """The learner's last line before an error, as ' at line 3 of f: `code`'."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if is_theirs(f.filename)]
    if not frames:
        return ""
    last = frames[-1]
    return f" at line {last.lineno}, in {last.name}" + (f": `{last.line}`" if last.line else "")


def describe(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    detail = f" ({str(error)[:200]})" if str(error) else ""
    return f"{type(error).__name__}{detail}{place_of(error)}"


class Outcome(NamedTuple):
    value: Any = None
    error: BaseException | None = None  # Stopped, if it ran out of time


def attempt(call: Callable[[], object], seconds: float) -> Outcome:
    """The result of a call, made in a thread that is stopped if it takes too long."""
    outcomes: list[Outcome] = []

    def run() -> None:
        try:
            outcomes.append(Outcome(call()))
        except BaseException as error:
            outcomes.append(Outcome(error=error))

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        thread.join(seconds)
    finally:
        for _ in range(50):  # a bare `except:` may swallow the first few
            if outcomes:
                break
            interrupt(thread)
            thread.join(0.01)
    return outcomes[0] if outcomes else Outcome(error=Stopped())

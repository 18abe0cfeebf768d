"""Running a learner's code, which may raise, print without end, or never return."""

import ctypes
import threading
from collections.abc import Callable
from typing import Any, NamedTuple


class Stopped(BaseException):
    """Raised inside a thread to end it. `except Exception` does not catch it."""


def interrupt(thread: threading.Thread) -> None:
    if thread.is_alive():
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread.ident or 0), ctypes.py_object(Stopped)
        )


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

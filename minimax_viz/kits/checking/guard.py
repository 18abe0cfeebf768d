"""Calling a learner's code, which may print, ask for input, raise, exit or never return.

While a call runs, `Guard.tick` looks at it ten times a second. A timer signal does that at next
to no cost. Where there is none, the interpreter reports jumps and calls, which is slower.
"""

import builtins
import copy
import io
import signal
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import ExitStack, suppress
from opcode import opmap
from types import FrameType
from typing import Any, NamedTuple

from ...core.errors import is_theirs

PATIENCE = 2.0  # seconds of processor time for a call on a small input
GROWTH = 30  # or so many times the slowest call so far: one more empty cell costs up to nine times
WAITING = 15.0  # seconds for a call that sleeps or waits, and so uses next to no processor time
SECONDS_A_NODE = 80e-6  # more, in a game: a minimax that deep-copies needs about a third of this
TICK = 0.1
HEADROOM = 50  # more levels of recursion, while a call is being stopped
JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])  # `while True: pass`, which ends no line

processor_time = getattr(time, "thread_time", time.process_time)


class Stopped(BaseException):
    """Raised inside a call to end it."""


class AskedForInput(BaseException):
    """Raised by `input()`. A loop that asks again after any `Exception` does not catch it."""


class Outcome(NamedTuple):
    value: Any = None
    error: BaseException | None = None


def as_returned(answer: object) -> object:
    """A copy of an answer that later calls may write in."""
    is_changeable = isinstance(answer, list | dict) or type(answer).__name__ == "ndarray"
    return copy.copy(answer) if is_changeable else answer


class Guard:
    """A context in which calls can be attempted."""

    def __init__(self) -> None:
        self.silence = Silence()
        self.undo = ExitStack()
        self.tracer: Any = None  # set only if there is no other way to tick
        self.caller: FrameType | None = None  # the frame below the learner's, during a call
        self.stopping: Stopped | None = None
        self.has_stopped = self.has_waited = self.is_interrupted = False
        self.limit = self.spent = self.slowest = self.next_tick = 0.0
        self.started: tuple[float, float] | None = None  # both clocks, at a call's first tick

    def __enter__(self) -> "Guard":
        with suppress(ValueError):  # only the main thread gets signals
            if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                self.handle(signal.SIGINT, self.on_interrupt)
        if not (self.tick_by_timer() or self.tick_by_monitoring()):
            self.tracer = self.on_trace
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        self.undo.close()
        if self.is_interrupted and not error_type:
            raise KeyboardInterrupt

    def attempt(self, function: Callable[..., object], *args: object, extra: float = 0) -> Outcome:
        """Call the function in silence. `extra` is more seconds, for a large input."""
        self.limit = max(PATIENCE + extra, GROWTH * self.slowest)
        self.started, self.spent = None, 0.0
        tracer_before = sys.gettrace()
        with self.silence:
            try:
                outcome = Outcome(self.call(function, args))
            except BaseException as error:
                outcome = Outcome(error=error)
            stopped, self.stopping, self.caller = self.stopping, None, None
            if sys.gettrace() is not tracer_before:
                sys.settrace(tracer_before)
            if stopped:
                sys.setrecursionlimit(sys.getrecursionlimit() - HEADROOM)
        if self.is_interrupted or isinstance(outcome.error, KeyboardInterrupt):
            raise KeyboardInterrupt
        if not stopped:
            self.slowest = max(self.slowest, self.spent)
        elif stopped.__traceback__ or not isinstance(outcome.error, Stopped):
            outcome = Outcome(error=stopped)
        if outcome.error:
            traceback.clear_frames(outcome.error.__traceback__)  # they may hold gigabytes
        return outcome

    def call(self, function: Callable[..., object], args: tuple[object, ...]) -> object:
        self.caller = sys._getframe()
        if self.tracer:
            sys.settrace(self.tracer)
        return as_returned(function(*args))

    def tick(self, frame: FrameType | None) -> None:
        self.started = self.started or (processor_time(), time.monotonic())
        self.spent, waited = processor_time() - self.started[0], time.monotonic() - self.started[1]
        is_idle = waited > WAITING and self.spent < waited / 50
        if self.caller and (self.spent > self.limit or is_idle or self.is_interrupted):
            self.has_stopped = True
            self.has_waited |= is_idle
            self.stop(frame)

    def stop(self, frame: FrameType | None) -> None:
        """End the call that the frame is part of. Every further line of their code raises too."""
        frames = []
        while frame and frame is not self.caller:
            frames.append(frame)
            frame = frame.f_back
        if frame is None:  # the frame is no part of the call
            return
        is_first = not self.stopping
        if is_first:  # the tripwires need room, even in a recursion that has reached the limit
            sys.setrecursionlimit(sys.getrecursionlimit() + HEADROOM)
        self.stopping = self.stopping or Stopped()
        theirs = [frame for frame in frames if is_theirs(frame.f_code.co_filename)]
        for frame in theirs:
            Tripwire.lay(self, frame)
        # A library gets until the next tick to come back, so that it is not left half done.
        if not is_first or frames[:1] == theirs[:1]:
            raise self.stopping if is_first else Stopped  # the first tells where the code was

    def on_interrupt(self, _signal: int, frame: FrameType | None) -> None:
        self.is_interrupted = True
        self.stop(frame)

    def handle(self, number: int, handler: Callable[[int, FrameType | None], None]) -> None:
        before = signal.signal(number, handler)
        self.undo.callback(signal.signal, number, before or signal.SIG_DFL)

    def tick_by_timer(self) -> bool:
        """Use a timer that nobody else is using. Windows and the browser have none."""
        with suppress(AttributeError, ValueError, OSError):
            timers = {signal.ITIMER_REAL: signal.SIGALRM, signal.ITIMER_VIRTUAL: signal.SIGVTALRM}
            for timer, number in timers.items():
                if not any(signal.getitimer(timer)):
                    self.handle(number, lambda _, frame: self.tick(frame))
                    signal.setitimer(timer, TICK, TICK)
                    self.undo.callback(signal.setitimer, timer, 0)
                    return True
        return False

    def tick_by_monitoring(self) -> bool:
        """Count jumps and calls, from Python 3.12 on. Tools 3 and 4 are free for anyone."""
        monitoring: Any = getattr(sys, "monitoring", None)
        free = [tool for tool in (3, 4) if monitoring and not monitoring.get_tool(tool)]
        if not free:
            return False
        tool, events = free[0], monitoring.events
        monitoring.use_tool_id(tool, "minimax_viz")
        self.undo.callback(monitoring.free_tool_id, tool)
        for event in (events.JUMP, events.PY_START):
            monitoring.register_callback(tool, event, self.on_event)
            self.undo.callback(monitoring.register_callback, tool, event, None)
        monitoring.set_events(tool, events.JUMP | events.PY_START)
        self.undo.callback(monitoring.set_events, tool, 0)
        return True

    def on_event(self, _code: object, _offset: object, _target: object = None) -> None:
        if self.is_due():
            self.tick(sys._getframe(1))

    def on_trace(self, frame: FrameType, event: str, _arg: object) -> Any:
        if event == "call" and JUMP_TO_ITSELF in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        if self.is_due():
            self.tick(frame)
        return self.tracer

    def is_due(self) -> bool:
        now = time.monotonic()
        if now < self.next_tick:
            return False
        self.next_tick = now + TICK
        return True


class Tripwire:
    """A frame's trace function that raises at each line, so that no `except:` can carry on.

    One exception is not enough to end a call: a loop with a bare `except:` in it swallows that and
    goes round again. So the handler's own first line must raise too. But Python deletes a trace
    function once it has raised, and runs no other code of ours before that line. The deletion
    itself is the only hook there is, which is why `__del__` lays the next tripwire.
    """

    def __init__(self, guard: Guard, frame: FrameType) -> None:
        self.guard, self.frame = guard, frame

    @staticmethod
    def lay(guard: Guard, frame: FrameType) -> None:
        if not isinstance(frame.f_trace, Tripwire):
            frame.f_trace = Tripwire(guard, frame)
        sys.settrace(lambda *_: None)  # without one for new frames, no frame is traced

    @staticmethod  # a `self` would live on in the traceback, and never be dropped
    def __call__(_frame: FrameType, event: str, _arg: object) -> None:
        if event == "line":
            raise Stopped

    def __del__(self) -> None:
        if self.guard.stopping:
            Tripwire.lay(self.guard, self.frame)


class Sink(io.BytesIO):
    """A stream that keeps nothing, so endless printing takes no memory."""

    def write(self, data: Any) -> int:
        return len(data)

    def close(self) -> None:
        pass


def refuse_input(*_: object) -> str:
    raise AskedForInput


def ignore(*_: object, **__: object) -> None:
    pass


class Silence:
    """Discards `print` and `display`. It is put on for each call, so progress shows in between."""

    def __init__(self) -> None:
        sink = io.TextIOWrapper(Sink(), "utf-8", "replace")  # learners reconfigure sys.stdout
        stand_ins: list[tuple[object, str, object]] = [
            (sys, "stdout", sink),
            (sys, "stderr", sink),
            (sys, "unraisablehook", ignore),  # a stop may land in a finalizer, and is then repeated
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
            if builtins.input is not refuse_input  # else another check has them, and puts them back
        ]

    def __enter__(self) -> None:
        for owner, name, stand_in, _ in self.swaps:
            setattr(owner, name, stand_in)

    def __exit__(self, *_: object) -> None:
        for owner, name, _stand_in, original in self.swaps:
            setattr(owner, name, original)

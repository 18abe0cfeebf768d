"""`check` on code that never returns, exits, waits or is interrupted."""

import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import minimax_viz as mv
from minimax_viz.core import errors
from minimax_viz.kits.checking import guard

from ... import learners


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(guard, "TICK", 0.01)
    monkeypatch.setattr(guard, "PATIENCE", 0.05)


@pytest.fixture(params=["main thread", "no timer", "another thread"])
def check(request, monkeypatch):
    if request.param == "no timer":
        monkeypatch.delattr(signal, "setitimer", raising=False)
    if request.param != "another thread":
        return mv.check

    def elsewhere(function):
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(mv.check, function).result()

    return elsewhere


def spins(tree):
    while True: pass  # fmt: skip  # noqa: E701


def prints(tree):
    while True:
        print("thinking")


def catches_everything(tree):
    while True:
        try:
            while True:
                try:
                    spins(tree)
                except:  # noqa: E722
                    continue
        except BaseException:
            continue


def answers_once_stopped(tree):
    try:
        spins(tree)
    except:  # noqa: E722
        return learners.max_value(tree)


def branches_for_ever(tree, depth=80):
    return depth and branches_for_ever(tree, depth - 1) + branches_for_ever(tree, depth - 1)


def spins_in_a_finalizer(tree):
    """Python ignores an error there, as it does in the collector's callbacks."""

    class Endless:
        def __del__(self):
            spins(tree)

    Endless()
    return spins(tree)


def state():
    handlers = [signal.getsignal(number) for number in signal.valid_signals()]
    return sys.gettrace(), sys.getrecursionlimit(), sys.stdout, threading.active_count(), handlers


@pytest.mark.slow
@pytest.mark.parametrize(
    "function",
    [
        spins,
        prints,
        catches_everything,
        answers_once_stopped,
        branches_for_ever,
        spins_in_a_finalizer,
    ],
)
def test_an_endless_call_is_stopped_and_leaves_nothing_behind(function, check):
    before = state()
    report = check(function)
    assert not report.passed and "Is a loop endless?" in report.diagnosis
    assert state() == before


def test_their_code_runs_on_the_calling_thread(check):
    threads = set()

    def minimax(tree):
        threads.add(threading.current_thread())
        return learners.max_value(tree)

    assert mv.check(minimax).passed
    assert threads == {threading.current_thread()}
    assert check(learners.max_value).passed


@pytest.mark.slow
def test_time_in_which_the_function_does_not_run_is_not_held_against_it(check):
    pauses = [0.3]  # six times the patience

    def minimax(tree):
        time.sleep(pauses.pop() if pauses else 0)
        return learners.max_value(tree)

    assert check(minimax).passed


def test_an_endless_wait_is_stopped(monkeypatch):
    monkeypatch.setattr(guard, "WAITING", 0.2)
    monkeypatch.setattr(guard, "PATIENCE", 100)
    assert "still running" in mv.check(lambda tree: time.sleep(1000)).diagnosis


def test_a_loop_that_sleeps_is_stopped_on_time_with_no_timer(monkeypatch):
    naps = []

    def dozes(tree):
        while len(naps) < 1000:
            naps.append(0.5)

    monkeypatch.delattr(signal, "setitimer", raising=False)
    monkeypatch.setattr(guard, "time", SimpleNamespace(monotonic=lambda: sum(naps)))
    monkeypatch.setattr(guard, "processor_time", lambda: 0)
    with guard.Guard() as watching:
        assert isinstance(watching.attempt(dozes, [0]).error, guard.Stopped)
    assert guard.WAITING <= sum(naps) <= guard.WAITING + 1


@pytest.mark.skipif(os.name == "nt", reason="a symlink needs special rights there")
@pytest.mark.parametrize(("reported", "imported"), [("opt", "Cellar"), ("Cellar", "opt")])
def test_a_standard_library_behind_a_symlink_is_not_the_learners(
    reported, imported, tmp_path, monkeypatch
):
    (tmp_path / "Cellar").mkdir()
    (tmp_path / "opt").symlink_to(tmp_path / "Cellar")
    monkeypatch.setattr(errors, "NOT_THEIRS", [str(tmp_path / reported)])
    library = {}
    exec(compile("def pick(x): return x[9]", tmp_path / imported / "heap.py", "exec"), library)

    def minimax(tree):
        return library["pick"](tree)

    assert "in minimax: `return library" in mv.check(minimax).diagnosis
    assert errors.is_theirs(str(tmp_path / f"{reported}-homework" / "mine.py"))


@pytest.fixture
def interruptible():
    """A process that is started in the background ignores Ctrl+C."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_an_interrupt_stops_the_check_even_if_their_code_catches_it(interruptible):
    calls = []

    def minimax(tree):
        calls.append(tree)
        try:
            signal.raise_signal(signal.SIGINT)
        except:  # noqa: E722
            return 0

    before = state()
    with pytest.raises(KeyboardInterrupt):
        mv.check(minimax)
    assert (len(calls), state()) == (1, before)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no timers")
def test_a_timer_that_is_in_use_is_left_alone():
    before = signal.setitimer(signal.ITIMER_REAL, 500)
    try:
        assert "endless" in mv.check(spins).diagnosis
        assert signal.getitimer(signal.ITIMER_REAL)[0] > 400
    finally:
        signal.setitimer(signal.ITIMER_REAL, *before)


def test_exiting_and_asking_for_input_are_reported():
    def asks(tree):
        while True:
            try:
                return int(input("Your move? "))
            except Exception:
                continue

    assert "asked for input at line" in mv.check(asks).diagnosis
    assert "exited at line" in mv.check(lambda tree: sys.exit()).diagnosis

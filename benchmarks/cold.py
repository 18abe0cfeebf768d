"""Timing one statement in a fresh process."""

import statistics
import subprocess
import sys
import tempfile

PROGRAM = """
import resource, time
{setup}
memory, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
{statement}
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - memory)
"""


def once(setup: str, statement: str) -> tuple[float, float]:
    """The milliseconds that the statement takes, and the megabytes that it adds to the peak."""
    program = PROGRAM.format(setup=setup, statement=statement)
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            [sys.executable, "-c", program], cwd=folder, capture_output=True, text=True
        )
    if done.returncode:
        raise RuntimeError(done.stderr)
    seconds, peak = done.stdout.split()[-2:]
    return float(seconds) * 1000, int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def medians(*jobs: tuple[str, str], repeats: int) -> list[float]:
    """The median milliseconds of each job. They take turns, so that load falls on all alike."""
    rounds = [[once(*job)[0] for job in jobs] for _ in range(repeats)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def head(*cells: str) -> None:
    row(*cells)
    print("|" + "---|" * len(cells))


def ms(time: float) -> str:
    return f"{time:.1f} ms" if time < 100 else f"{time:,.0f} ms"

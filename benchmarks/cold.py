"""Timing one statement in a fresh process."""

import statistics
import subprocess
import sys
import tempfile

PROGRAM = """
import time
{setup}
start = time.perf_counter()
{statement}
print({result})
"""


def once(setup: str, statement: str, result: str = "(time.perf_counter() - start) * 1000") -> float:
    """By default, the milliseconds that the statement takes."""
    command = [
        sys.executable,
        "-c",
        PROGRAM.format(setup=setup, statement=statement, result=result),
    ]
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return float(done.stdout.split()[-1])


def megabytes(setup: str, statement: str) -> float:
    """The most memory that the statement holds at once."""
    setup += "\nimport tracemalloc; tracemalloc.start()"
    return once(setup, statement, "tracemalloc.get_traced_memory()[1] / 1e6")


def medians(*jobs: tuple[str, str], repeats: int) -> list[float]:
    """The median milliseconds of each job. They take turns, so that load falls on all alike."""
    rounds = [[once(*job) for job in jobs] for _ in range(repeats)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def head(*cells: str) -> None:
    row(*cells)
    print("|" + "---|" * len(cells))


def ms(time: float) -> str:
    return f"{time:.1f} ms" if time < 100 else f"{time:,.0f} ms"

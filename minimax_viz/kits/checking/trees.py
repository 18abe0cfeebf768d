"""The trees that a function is tried on, and smaller versions of them."""

import random
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from ...core.games.protocol import Path
from ...sources import search
from ..notations.branches import Branch
from .options import CheckOptions

Nested = Any  # a number, or a list of Nested

VALUES: dict[str, float] = {}  # every check asks for the values of the same trees


def value_of(tree: Nested) -> float:
    if (text := str(tree)) not in VALUES:
        VALUES[text] = search(Branch(tree)).value
    return VALUES[text]


def rescored(node: Nested, change: Callable[[Any], Any] = lambda score: score) -> Nested:
    """A copy in nested lists, with each score changed."""
    if isinstance(node, list | tuple):
        return [rescored(child, change) for child in node]
    return change(node)


def leaves_of(node: Nested, path: Path = ()) -> list[tuple[Path, float]]:
    if not isinstance(node, list):
        return [(path, node)]
    return [leaf for n, child in enumerate(node) for leaf in leaves_of(child, (*path, n))]


def subtrees_of(node: Nested) -> list[Nested]:
    below = node if isinstance(node, list) else []
    return [node, *(subtree for child in below for subtree in subtrees_of(child))]


@cache
def tree_cases(takes: str, height: int | None, decimals: bool) -> list[Nested]:
    """The cases, smallest first: wide, uneven, negative, tied and decimal, within ±99."""
    rng = random.Random(0)
    kinds = [(-9, 9, 1), (-9, -1, 1), (1, 9, 1), (0, 2, 1), (-99, 99, 1), (-19, 19, 4)]

    def score() -> float:
        number = rng.randint(low, high)
        return number / scale if scale > 1 and decimals else number

    def tree(depth: int, widths: tuple[int, ...], uneven: float) -> Nested:
        return [
            score() if depth == 1 or rng.random() < uneven else tree(depth - 1, widths, uneven)
            for _ in range(rng.choice(widths))
        ]

    cases = []
    for number in range(300):
        low, high, scale = kinds[number % len(kinds)]
        depth = 1 + number // len(kinds) % 5
        if takes == "scores":
            cases.append([score() for _ in range(2 ** (height or depth + number % 2))])
        else:
            widths = rng.choice([(2,), (1, 2, 3), (2, 3), (3, 4, 5) if depth < 4 else (2,)])
            cases.append(tree(depth, widths, rng.choice([0, 0.3])))
    return sorted(cases, key=lambda case: len(subtrees_of(case)))


def smaller(case: Nested, options: CheckOptions) -> Iterator[Nested]:
    """Versions with fewer nodes, then with plainer numbers."""
    if options.takes == "scores" and len(case) > 2 and not options.height:
        half = len(case) // 2
        yield from (case[:half], case[half:], case[::2], case[1::2])
        yield from ([pick(case[n : n + 2]) for n in range(0, 2 * half, 2)] for pick in (min, max))
    if options.takes == "tree":
        yield from (child for child in case if isinstance(child, list))
        yield from (g for c in case if isinstance(c, list) for g in c if isinstance(g, list))
        yield from trimmed(case)
    yield from plainer(case)


def trimmed(node: Nested) -> Iterator[Nested]:
    for n, child in enumerate(node):
        if len(node) > 1:
            yield node[:n] + node[n + 1 :]
        if isinstance(child, list):
            for other in (*child, *trimmed(child)):
                yield [*node[:n], other, *node[n + 1 :]]


def plainer(node: Nested) -> Iterator[Nested]:
    if isinstance(node, list):
        for n, child in enumerate(node):
            yield from ([*node[:n], other, *node[n + 1 :]] for other in plainer(child))
    else:
        plain = [0, 1, -1, 2, -2, 3, -3, *([0.5, -0.5] if isinstance(node, float) else [])]
        yield from plain[: plain.index(node)] if node in plain else plain

"""The inputs that a learner's function is tried on, and smaller versions of them."""

import random
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from ..games.tictactoe import TicTacToe
from ..games.tree import Branch, Tree
from ..reading.sources import make_tree
from ..run import search
from ..searching.nodes import Node

Nested = Any  # a number, or a list of Nested

# Boards that catch known bugs, and are tried even when a slow function gets no others this empty.
TRICKY = ("X...O...X", "....XX..O", "OX..O....", "XOX.O.X..", "X.O......", "X...O....")


class BoardCase(NamedTuple):
    cells: list[str]
    to_move: str
    values: dict[int, float]  # of each move, for the side to move

    @property
    def best(self) -> list[int]:
        return [move for move, value in self.values.items() if value == max(self.values.values())]


def tree_of(case: Nested, takes: str) -> Tree:
    return make_tree(case, 2) if takes == "scores" else make_tree(Branch(case))


def size(case: Nested) -> int:
    return 1 + sum(map(size, case)) if isinstance(case, list) else 1


def tree_cases(takes: str) -> list[Nested]:
    """Wide, uneven, negative, tied and decimal, smallest first. Scores stay within ±99."""
    rng = random.Random(0)
    kinds = [(-9, 9, 1), (-9, -1, 1), (1, 9, 1), (0, 2, 1), (-99, 99, 1), (-19, 19, 4)]

    def score() -> float:
        number = rng.randint(low, high)
        return number / scale if scale > 1 else number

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
            cases.append([score() for _ in range(2 ** (depth + number % 2))])
        else:
            widths = rng.choice([(2,), (1, 2, 3), (2, 3), (3, 4, 5) if depth < 4 else (2,)])
            cases.append(tree(depth, widths, rng.choice([0, 0.3])))
    return sorted(cases, key=size)


def smaller(case: Nested, takes: str) -> Iterator[Nested]:
    """Versions with fewer nodes, then with plainer numbers."""
    if takes == "scores" and len(case) > 2:
        half = len(case) // 2
        yield from (case[:half], case[half:], case[::2], case[1::2])
        yield from ([pick(case[n : n + 2]) for n in range(0, 2 * half, 2)] for pick in (min, max))
    if takes == "tree":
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
        plain = [0, 1, -1, 2, -2, 3, -3, 0.5, -0.5]
        yield from plain[: plain.index(node)] if node in plain else plain


@cache
def board_cases() -> list[BoardCase]:
    """Every unfinished position, whoever started, from full to empty."""
    cases: dict[object, BoardCase] = {}

    def note(node: Node) -> None:
        game = node.game
        assert isinstance(game, TicTacToe) and node.call
        if node.moves and game not in cases:
            for child in node.children():
                note(child)
            sign = -1 if node.depth % 2 else 1
            values = [sign * child.value for child in node.call.children]
            cases[game] = BoardCase(
                list(game.board), game.to_move, dict(zip(node.moves, values, strict=True))
            )

    for starter in "XO":
        note(search(TicTacToe(to_move=starter)).root)
    return sorted(cases.values(), key=lambda case: len(case.values))

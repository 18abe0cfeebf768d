"""The tic-tac-toe positions that a player is tried on, and how they are handed over."""

import random
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from ...core.games.protocol import MAX
from ...core.games.tictactoe import OTHER, TicTacToe
from ...core.search.calls import Call
from ...sources import search
from .answers import listed, number_in
from .options import CheckOptions


class Position(NamedTuple):
    board: str  # nine of X, O and '.'
    to_move: str
    values: dict[int, float]  # of each cell, for the side to move: a quicker win is worth more
    nodes: int  # in the game tree below it

    @property
    def starter(self) -> str:
        return self.to_move if len(self.values) % 2 else OTHER[self.to_move]

    def best(self, fast_wins: bool = False) -> list[int]:
        values = self.values if fast_wins else {c: sign(v) for c, v in self.values.items()}
        highest = max(values.values())
        return [cell for cell in values if values[cell] == highest]

    def is_asked(self, options: CheckOptions) -> bool:
        began = options.starts in ("either", self.starter)
        return began and options.plays in ("either", self.to_move)

    def __hash__(self) -> int:
        return hash((self.board, self.to_move))

    def __str__(self) -> str:
        return f"{in_rows(self.board)} with {self.to_move} to move"


def in_rows(board: str) -> str:
    return f"{board[:3]}/{board[3:6]}/{board[6:]}"


def sign(value: float) -> int:
    return (value > 0) - (value < 0)


def marked(board: str, cell: int, mark: str) -> str:
    return board[: cell - 1] + mark + board[cell:]


@cache
def positions() -> list[Position]:
    """Every unfinished position, whoever started, from full to empty."""
    found: dict[tuple[str, str], Position] = {}

    def collect(board: str, side: str, call: Call) -> None:
        values = {}
        for cell, child in zip(call.moves, call.children, strict=True):
            values[cell] = child.value if call.player == MAX else -child.value
            if child.children and (after := marked(board, cell, side), OTHER[side]) not in found:
                collect(after, OTHER[side], child)
        found[board, side] = Position(board, side, values, call.nodes)

    game = search(TicTacToe(prefer_fast_wins=True)).call
    for starter in "XO":
        collect("." * 9, starter, game)
    return sorted(found.values(), key=lambda position: len(position.values))


def sample(among: list[Position], most_free: int, most: int) -> list[Position]:
    """Some positions with each number of free cells: fewer where they take longer."""
    rng, chosen = random.Random(0), []
    for free, group in groupby(among, lambda position: len(position.values)):
        level = list(group)
        if free <= most_free:
            affordable = max(12, 40_000 // level[0].nodes)
            chosen += rng.sample(level, min(len(level), most, affordable))
    return chosen


def probe_like(board: str, to_move: str) -> Position:
    """A small position with a winning and a losing move, and the same starter and side to move."""
    return next(
        position
        for position in positions()
        if (position.to_move, len(position.values)) == (to_move, 4 + board.count(".") % 2)
        and min(position.values.values()) < 0 < max(position.values.values())
    )


def board_arguments(board: str, to_move: str, options: CheckOptions) -> tuple[Any, ...]:
    """What the function is called with, in its own shape and marks."""
    own = dict(zip("XO.", options.marks, strict=True))
    cells = [own[mark] for mark in board]
    if options.takes == "grid":
        return ([cells[:3], cells[3:6], cells[6:]],)
    return cells, own[to_move]


def board_in(value: Any, options: CheckOptions) -> str | None:
    """The board that one of the function's own values holds, flat or in rows, if it holds one."""
    items = listed(value)
    cells = [cell for row in items for cell in listed(row)] if len(items) == 3 else items
    if len(cells) != 9 or any(listed(cell) and not isinstance(cell, str) for cell in cells):
        return None
    marks = list(options.marks)
    if any(cell not in marks for cell in cells):
        return None
    return "".join("XO."[marks.index(cell)] for cell in cells)


def move_at(cell: int, options: CheckOptions) -> int | tuple[int, int]:
    """A cell, 1 to 9, as the function is to give it."""
    return divmod(cell - 1, 3) if options.takes == "grid" else cell


def move_in(answer: object, options: CheckOptions) -> Any:
    """The answer as a plain number, or a pair of them for a grid. None if it is neither."""
    if options.takes != "grid":
        return number_in(answer)
    pair = tuple(map(number_in, listed(answer)))
    return pair if len(pair) == 2 and None not in pair else None


def cell_in(answer: object, cells: Iterable[int], options: CheckOptions) -> int | None:
    """The one of these cells that an answer names, if it names one."""
    move = move_in(answer, options)
    return next((cell for cell in cells if move_at(cell, options) == move), None)

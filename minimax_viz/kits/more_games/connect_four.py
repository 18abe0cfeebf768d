"""Connect Four on 7 columns of 6. A column is 7 bits, bottom first; the spare one ends lines."""

import re
from collections.abc import Iterable
from functools import cache

from ...core.errors import InputError, brief
from ...core.games.protocol import About, BuiltIn

COLUMNS, ROWS = 7, 6
DIRECTIONS = (1, 7, 6, 8)  # up, across and the two diagonals
BOARD = sum(0b111111 << 7 * column for column in range(COLUMNS))
TOP_ROW = sum(0b100000 << 7 * column for column in range(COLUMNS))


def fours(discs: int, step: int) -> int:
    """The cells where four discs in a row begin, in one direction."""
    pairs = discs & discs >> step
    return pairs & pairs >> 2 * step


def has_four(discs: int) -> bool:
    return bool(fours(discs, 1) or fours(discs, 7) or fours(discs, 6) or fours(discs, 8))


@cache
def open_columns(top_row: int) -> tuple[int, ...]:
    return tuple(column + 1 for column in range(COLUMNS) if not top_row >> 7 * column + 5 & 1)


def prospects(discs: int, against: int) -> int:
    """The discs in each line of four that the opponent has not blocked, added up."""
    total = 0
    for step in DIRECTIONS:
        lines = fours(BOARD & ~against, step)
        total += (lines & discs).bit_count() + (lines & discs >> step).bit_count()
        total += (lines & discs >> 2 * step).bit_count() + (lines & discs >> 3 * step).bit_count()
    return total


class ConnectFour(BuiltIn):
    """The position after the columns in `moves`. A win scores 1000 less the discs on the board."""

    __slots__ = ("_mine", "_theirs", "_won", "history", "to_move")
    about = About(
        grid=(COLUMNS, ROWS),
        drops=True,
        move="column",
        line="four in a row",
        field="Columns played",
        depth=5,
        good_order=(4, 3, 5, 2, 6, 1, 7),
    )

    def __init__(self, moves: str | Iterable[int] = "") -> None:
        self._mine = self._theirs = 0
        self._won, self.history, self.to_move = False, "", "X"
        columns = moves if isinstance(moves, Iterable) else str(moves)
        for column in map(str, columns):
            if re.fullmatch(r"[\s,;\[\]]", column):
                continue
            self._drop(self, int(column) if re.fullmatch("[0-9]", column) else column)

    def _drop(self, after: "ConnectFour", move: object) -> "ConnectFour":
        """Make `after` the position that follows the move."""
        if move not in self.moves():
            cause = "the column is full" if move in range(1, 8) else "columns are 1 to 7"
            raise InputError(
                f"Move {len(self.history) + 1}, {brief(move)}, cannot be played: "
                f"{'the game is over' if self._won else cause}. Give columns, such as '4453'."
            )
        taken, column = self._mine | self._theirs, int(str(move))
        discs = self._mine | (taken + (1 << 7 * column - 7)) & ~taken
        after._mine, after._theirs, after._won = self._theirs, discs, has_four(discs)
        after.history = self.history + str(move)
        after.to_move = "O" if self.to_move == "X" else "X"
        return after

    def moves(self) -> tuple[int, ...]:
        return () if self._won else open_columns((self._mine | self._theirs) & TOP_ROW)

    def play(self, move: int) -> "ConnectFour":
        return self._drop(object.__new__(type(self)), move)

    def score(self, player: str) -> int:
        win = 1000 - len(self.history) if self._won else 0
        return -win if player == self.to_move else win

    def estimate(self, player: str) -> int:
        """The player's discs in lines still open, less the opponent's."""
        lead = prospects(self._mine, self._theirs) - prospects(self._theirs, self._mine)
        return lead if player == self.to_move else -lead

    def highest_score(self, moves: float) -> float:
        return max(1000 - len(self.history) - moves, 0)

    def heuristic(self) -> str:
        return "MAX's discs in each line of four that MIN has not blocked, less the same for MIN"

    def scoring(self) -> str:
        return "A win scores 1000 less the discs played, a loss the negative of that, and a draw 0."

    def from_text(self, text: str) -> "ConnectFour":
        return ConnectFour(text)

    def identity(self) -> tuple[int, int]:
        return self._mine, self._theirs

    @property
    def board(self) -> str:
        """42 characters of X, O and '.', row by row from the top."""
        me, you = ("X", "O") if self.to_move == "X" else ("O", "X")
        bits = [1 << 7 * column + row for row in range(5, -1, -1) for column in range(COLUMNS)]
        return "".join(me if self._mine & b else you if self._theirs & b else "." for b in bits)

    @property
    def winning_line(self) -> tuple[int, ...]:
        """The four cells that won, counted from 1 as in `board`."""
        for step in DIRECTIONS:
            if starts := fours(self._theirs, step):
                bits = range(starts.bit_length() - 1, starts.bit_length() + 3 * step, step)
                return tuple((5 - bit % 7) * COLUMNS + bit // 7 + 1 for bit in bits)
        return ()

    def __hash__(self) -> int:
        return hash(self.identity())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ConnectFour) and self.identity() == other.identity()

    def __str__(self) -> str:
        return self.history

    def __repr__(self) -> str:
        return f"ConnectFour('{self.history}')"

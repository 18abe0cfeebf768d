"""Tic-tac-toe players with one known mistake each. A model gives the cells that it might choose."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf

from ..games.tictactoe import LINES, OTHER
from .boards import Line, Position, free_cells, marked, sign, winners

Choices = dict[int, float]  # the cells that it might choose, with the score that it gives them
NO_CELL = 0  # stands for an answer that names no free cell
Model = Callable[[Position], Choices]
Pick = Callable[..., float]  # max or min


def highest(values: dict[int, float], pick: Pick = max) -> Choices:
    best = pick(values.values())
    return {cell: value for cell, value in values.items() if value == best}


def right_player(position: Position) -> Choices:
    return highest({cell: sign(value) for cell, value in position.values.items()})


def score(board: str, me: str) -> int | None:
    """The score of a finished game, by the first line found."""
    if won := winners(board):
        return 1 if won[0] == me else -1
    return None if "." in board else 0


@dataclass
class Player:
    """Minimax, which is right with these defaults."""

    lines: tuple[Line, ...] = LINES
    sees: Callable[[str, str], bool] = lambda _winner, _me: True
    stops_at_first_line: bool = False  # even at a line that it does not see
    takes_unseen_for_draw: bool = False
    tests_draw_first: bool = False
    tests_only_full_boards: bool = False
    prefers: str = ""  # the winner whose line is found first, if both have one
    horizon: int | None = None
    at_root: Pick = max
    on_my_turn: Pick = max
    on_their_turn: Pick = min
    passes_turn_at_root: bool = True
    start: float = -inf  # of the best score at the root, which a move has to beat
    known: dict[tuple[str, str, str, int], float] = field(default_factory=dict)

    def __call__(self, position: Position) -> Choices:
        me = position.to_move
        side = OTHER[me] if self.passes_turn_at_root else me
        left = self.horizon - 1 if self.horizon else len(position.values) - 1
        values = {
            cell: self.value(marked(position.board, cell, me), side, me, left)
            for cell in position.values
        }
        if max(values.values()) <= self.start:
            return {NO_CELL: self.start}
        return highest(values, self.at_root)

    def value(self, board: str, side: str, me: str, left: int) -> float:
        key = board, side, me, left
        if key not in self.known:
            self.known[key] = self.search(*key)
        return self.known[key]

    def search(self, board: str, side: str, me: str, left: int) -> float:
        free = free_cells(board)
        lines = winners(board, self.lines)[: 1 if self.stops_at_first_line else None]
        won = [mark for mark in lines if self.sees(mark, me)]
        is_missed = self.tests_only_full_boards if free else self.tests_draw_first
        if won and not is_missed:
            winner = self.prefers if self.prefers in won else won[0]
            return 1 if winner == me else -1
        if not free or not left or (lines and self.takes_unseen_for_draw):
            return 0
        turn = OTHER[side]
        pick = self.on_my_turn if side == me else self.on_their_turn
        return pick(self.value(marked(board, cell, side), turn, me, left - 1) for cell in free)


def only_as(side: str, model: Model) -> Model:
    """A player that is right, except when it plays that side."""
    return lambda position: model(position) if position.to_move == side else right_player(position)


def leaves_marks(position: Position, at_root: bool, below: bool, lists_first: bool) -> Choices:
    """A player that does not take its moves back. It may list the free cells before it loops."""
    board, me = list(position.board), position.to_move

    def values(side: str, leaves: bool) -> dict[int, float]:
        found: dict[int, float] = {}
        for cell in free_cells("".join(board)):
            if lists_first or board[cell - 1] == ".":
                board[cell - 1] = side
                ended = score("".join(board), me)
                pick = min if side == me else max
                found[cell] = pick(values(OTHER[side], below).values()) if ended is None else ended
                if not leaves:
                    board[cell - 1] = "."
        return found

    return highest(values(me, at_root))


def returns_moves(position: Position, win: int, first_cell: int) -> Choices:
    """A player whose recursion hands up its best cell, which the caller takes for a score."""
    me = position.to_move

    def best_cells(board: str, side: str) -> Choices:
        values: dict[int, float] = {}
        for cell in free_cells(board):
            after = marked(board, cell, side)
            if (ended := score(after, me)) is None:
                values[cell] = min(best_cells(after, OTHER[side])) - 1 + first_cell
            else:
                values[cell] = win * ended
        return highest(values, max if side == me else min)

    return best_cells(position.board, me)


def trusts_bounds(position: Position, caches: bool, keeps_alpha: bool, hard: bool) -> Choices:
    """An alpha-beta that takes a bound for a value: in its cache, or else in a tie at the root."""
    table: dict[str, float] = {}

    def negamax(board: str, side: str, alpha: float, beta: float) -> float:
        if caches and board in table:
            return table[board]
        if (ended := score(board, side)) is not None:
            return ended
        best = alpha if hard else -inf
        for cell in free_cells(board):
            after = marked(board, cell, side)
            best = max(best, -negamax(after, OTHER[side], -beta, -max(alpha, best)))
            if best >= beta:
                break
        table[board] = min(best, beta) if hard else best
        return table[board]

    me, values = position.to_move, dict[int, float]()
    for cell in position.values:
        alpha = max(values.values(), default=-inf) if keeps_alpha else -inf
        values[cell] = -negamax(marked(position.board, cell, me), OTHER[me], -inf, -alpha)
    chosen = min(highest(values)) if caches else max(highest(values))
    return {chosen: values[chosen]}

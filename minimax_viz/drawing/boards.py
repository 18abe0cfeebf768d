"""The picture of a position, centred on the origin."""

from functools import lru_cache

from ..games.connect_four import ConnectFour
from ..games.protocol import Game, Move
from ..games.tictactoe import TicTacToe
from ..narration.names import text_of
from .scene import SMALL, Box, Dots, Lines, Point, Shape, Text, shortened, text_width

Board = TicTacToe | ConnectFour


def grid_of(game: Board) -> tuple[int, int]:
    return (3, 3) if isinstance(game, TicTacToe) else (7, 6)


def extent(game: Game, cell: float) -> Point:
    if isinstance(game, Board):
        columns, rows = grid_of(game)
        return columns * cell, rows * cell
    lines = text_of(game) or ["a move"]
    widest = max(text_width(line, SMALL, "mono") for line in lines)
    return min(widest, 220) + 12, 14 * len(lines) + 8


def cell_center(number: int, columns: int, rows: int, cell: float) -> Point:
    row, column = divmod(number - 1, columns)
    return (column + 0.5 - columns / 2) * cell, (row + 0.5 - rows / 2) * cell


def position_shapes(game: Game, last: Move, size: Point, faded: bool) -> tuple[Shape, ...]:
    """What goes inside a position's frame."""
    if not isinstance(game, Board):
        lines = text_of(game) or ["start" if last is None else str(last)]
        return tuple(
            Text(
                0,
                14 * (n + 0.5 - len(lines) / 2),
                shortened(line.ljust(max(map(len, lines))), size[0] - 4, SMALL, "mono"),
                SMALL,
                "muted" if faded else "ink",
                "middle",
                "mono",
            )
            for n, line in enumerate(lines)
        )
    (columns, rows), board = grid_of(game), game.board
    if isinstance(game, ConnectFour) and last:
        last = next(n for n in range(last, 43, 7) if board[n - 1] != ".")
    return board_shapes(board, columns, rows, size[0] / columns, last, game.winning_line, faded)


@lru_cache(maxsize=2048)
def board_shapes(
    board: str, columns: int, rows: int, cell: float, last: int, won: tuple[int, ...], faded: bool
) -> tuple[Shape, ...]:
    def center(number: int) -> Point:
        return cell_center(number, columns, rows, cell)

    w, h, ink = columns * cell / 2, rows * cell / 2, "muted" if faded else "ink"
    xs, os = (tuple(center(n) for n, c in enumerate(board, 1) if c == mark) for mark in "XO")
    rules = [((-w + n * cell, -h), (-w + n * cell, h)) for n in range(1, columns)]
    rules += [((-w, -h + n * cell), (w, -h + n * cell)) for n in range(1, rows)]
    shapes: list[Shape] = [
        Lines(tuple(rules), "faint", max(cell / 60, 0.5 if columns == 3 else 0.25))
    ]
    if last:
        x, y = center(last)
        mark = "faint" if faded else "ink"
        shapes.append(Box(x - cell / 2, y - cell / 2, cell, cell, mark, 0.6, False, "glow"))
    pen = max(cell / 12, 1.2)
    if columns == 3:
        r = cell * 0.27
        crosses = tuple(((x - r, y - s * r), (x + r, y + s * r)) for x, y in xs for s in (1, -1))
        shapes += [Lines(crosses, ink, pen)] * bool(xs) + [Dots(os, r * 1.08, ink, pen)] * bool(os)
    else:
        r = cell * 0.38
        shapes += [Dots(xs, r, "", 0, False, ink)] * bool(xs)
        shapes += [Dots(os, r * 0.88, "min", max(cell / 12, 1), False, "paper")] * bool(os)
    if won:
        shapes.append(Lines(((center(won[0]), center(won[-1])),), "good", pen * 1.6))
    return tuple(shapes)

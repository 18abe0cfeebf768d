"""The picture of a position, centred on the origin."""

import textwrap
from functools import lru_cache
from typing import Any

from ..games.protocol import About, Game, Move, about
from ..words.positions import text_of
from .scene import SMALL, Box, Dots, Lines, Point, Shape, Text, shortened, text_width

WIDEST = 232  # of a position that is text


def extent(game: Game, cell: float, with_names: bool = False) -> Point:
    """A position's size. With no grid, `cell` is the width to wrap its text to."""
    if grid := about(game).grid:
        columns, rows = grid
        return columns * cell, rows * cell
    lines = wrapped(text_of(game, with_names) or ["a move"], cell, 4 if with_names else 3)
    widest = max(text_width(line, SMALL, "mono") for line in lines)
    return min(widest + 12, WIDEST), 14 * len(lines) + 8


def wrapped(lines: list[str], width: float, most: float) -> list[str]:
    """One long line as up to `most`. Several lines may be a board, and stay as they are."""
    letters = max(round(width / text_width("0", SMALL, "mono")), 1)
    parts = textwrap.wrap(lines[0], letters, break_long_words=False, break_on_hyphens=False)
    return parts if len(lines) == 1 and 1 < len(parts) <= most else lines


def cell_center(number: int, columns: int, rows: int, cell: float) -> Point:
    row, column = divmod(number - 1, columns)
    return (column + 0.5 - columns / 2) * cell, (row + 0.5 - rows / 2) * cell


def position_shapes(
    game: Any, last: Move, size: Point, faded: bool, with_names: bool = False
) -> tuple[Shape, ...]:
    """What goes inside a position's frame. `last` is the move that led to it, or None."""
    kind = about(game)
    if not kind.grid:
        lines = text_of(game, with_names) or ["start" if last is None else str(last)]
        lines = wrapped(lines, size[0] - 12, size[1] // 14)
        color, longest = "muted" if faded else "ink", max(map(len, lines))
        texts = [shortened(line.ljust(longest), size[0] - 4, SMALL, "mono") for line in lines]
        return tuple(
            Text(0, 14 * (n + 0.5 - len(lines) / 2), text, SMALL, color, "middle", "mono")
            for n, text in enumerate(texts)
        )
    board, columns = game.board, kind.grid[0]
    if kind.drops and last:  # the top disc of that column
        last = next(n for n in range(last, len(board) + 1, columns) if board[n - 1] != ".")
    return board_shapes(board, kind, size[0] / columns, last, game.winning_line, faded)


@lru_cache(maxsize=2048)
def board_shapes(
    board: str, kind: About, cell: float, last: int, won: tuple[int, ...], faded: bool
) -> tuple[Shape, ...]:
    assert kind.grid
    columns, rows = kind.grid

    def center(number: int) -> Point:
        return cell_center(number, columns, rows, cell)

    w, h, ink = columns * cell / 2, rows * cell / 2, "muted" if faded else "ink"
    xs, os = (tuple(center(n) for n, c in enumerate(board, 1) if c == mark) for mark in "XO")
    rules = [((-w + n * cell, -h), (-w + n * cell, h)) for n in range(1, columns)]
    rules += [((-w, -h + n * cell), (w, -h + n * cell)) for n in range(1, rows)]
    hairline = max(cell / 60, 0.25 if kind.drops else 0.5)
    shapes: list[Shape] = [Lines(tuple(rules), "faint", hairline)]
    if last:
        x, y = center(last)
        fill = "chance tint" if faded else "glow"
        shapes.append(Box(x - cell / 2, y - cell / 2, cell, cell, "faint", 0.6, False, fill))
    pen = max(cell / 12, 1.2)
    if kind.drops:
        r = cell * 0.38
        crosses: Shape = Dots(xs, r, "", 0, False, ink)
        noughts = Dots(os, r * 0.88, "min", max(cell / 12, 1), False, "paper")
    else:
        r = cell * 0.27
        strokes = tuple(((x - r, y - s * r), (x + r, y + s * r)) for x, y in xs for s in (1, -1))
        crosses, noughts = Lines(strokes, ink, pen), Dots(os, r * 1.08, ink, pen)
    shapes += [shape for shape, marks in ((crosses, xs), (noughts, os)) if marks]
    if won:
        shapes.append(Lines(((center(won[0]), center(won[-1])),), "good", pen * 1.6))
    return tuple(shapes)

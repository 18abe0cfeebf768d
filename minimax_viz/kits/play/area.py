"""A position to play on: large, with a place to click for each move."""

from collections.abc import Mapping

from ...core.games.protocol import Game, Move, about
from ...core.picture.boards import cell_center, extent, position_shapes
from ...core.picture.scene import Box, Group, Hit, Scene, Shape, Text, text_width
from ...core.words.positions import move_phrase, move_text, text_of


def move_id(game: Game, number: int, move: Move) -> str:
    return f"move {move if about(game).grid else number}"


def moves_by_id(game: Game) -> dict[str, Move]:
    return {move_id(game, number, move): move for number, move in enumerate(game.moves())}


def play_scene(game: Game, last: Move, values: Mapping[Move, str], width: float) -> Scene:
    grid, is_small = about(game).grid, not about(game).drops
    if not grid:
        return text_scene(game, values, width)
    cell = 84 if is_small else 44
    w, h = extent(game, cell)
    top = 4 if is_small else 42  # for the numbers of the columns, and their values
    x, y = w / 2 + 4, h / 2 + top
    frame = Box(-w / 2, -h / 2, w, h, "muted", 1.5, False, "paper")
    groups = [Group(x, y, (frame, *position_shapes(game, last, (w, h), False)))]
    for number, move in enumerate(game.moves()):
        dx, dy = cell_center(move, grid[0], grid[1] if is_small else 1, cell)
        shapes: list[Shape]
        if is_small:
            area = Box(-cell / 2, -cell / 2, cell, cell)
            shapes = [Text(6 - cell / 2, 11 - cell / 2, str(move), color="muted")]
        else:
            area = Box(-cell / 2, -h / 2 - top + 2, cell, h + top - 2)
            shapes = [Text(0, -h / 2 - 11, str(move), 12, "muted", "middle")]
        if move in values:
            size, height = (22, 0.0) if is_small else (13, -h / 2 - 29)
            shapes.append(Text(0, height, values[move], size, "max", "middle", "bold"))
        label = f"Play {move_phrase(game, move)} {values.get(move, '')}".strip()
        hit = Hit(move_id(game, number, move), label, area, tab=True)
        groups.append(Group(x + dx, y + dy, tuple(shapes), hit))
    return Scene(width, h + top + 4, groups)


def text_scene(game: Game, values: Mapping[Move, str], width: float) -> Scene:
    lines = str(game).splitlines() if len(text_of(game)) > 1 else text_of(game)
    groups = [
        Group(4, 18 + 26 * n, (Text(0, 0, line, 22, font="mono"),)) for n, line in enumerate(lines)
    ]
    x, y = 4.0, 26 * len(lines) + 14
    for number, move in enumerate(game.moves()):
        label = move_text(game, move) + (f" (worth {values[move]})" if move in values else "")
        box = Box(0, 0, text_width(label, 14) + 16, 28, "muted", 1, False, "panel")
        if x + box.w > width:
            x, y = 4, y + 34
        hit = Hit(move_id(game, number, move), f"Play {label}", box, tab=True)
        groups.append(Group(x, y, (box, Text(box.w / 2, 14, label, 14, anchor="middle")), hit))
        x += box.w + 6
    return Scene(width, y + 32, groups)

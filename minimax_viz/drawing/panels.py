"""What stands around the tree: the code, the call stack and the legend."""

from collections.abc import Collection, Sequence

from .nodes import change_mark
from .scene import SMALL, Box, Group, Lines, Shape, Text, shortened, text_width

LINE = 15


def panel_height(lines: int) -> float:
    return LINE * lines + 8


def panel(
    lines: Sequence[str], lit: Collection[int], x: float, y: float, width: float, font: str
) -> list[Group]:
    """Lines of text on a ground, with some of them lit and pointed at."""
    groups = [Group(x, y, (Box(0, 0, width, panel_height(len(lines)), "", fill="panel"),))]
    for number in lit:
        pointer = Lines((((2, 4), (8, 7.5), (2, 11)),), "", fill="ink")
        groups.append(
            Group(x, y + 4 + LINE * number, (Box(0, 0, width, LINE, "", fill="glow"), pointer))
        )
    for number, line in enumerate(lines):
        text = Text(11, LINE / 2, shortened(line, width - 12, SMALL, font), font=font)
        groups.append(Group(x, y + 4 + LINE * number, (text,)))
    return groups


def stack_panel(frames: list[str], x: float, y: float, width: float, height: float) -> list[Group]:
    room = int((height - 8) / LINE) - 1
    if room < 1:
        return []
    if len(frames) > room:
        kept = max(room - 1, 1)
        frames = [f"… {len(frames) - kept} calls above", *frames[-kept:]][-room:]
    return panel(["Call stack", *frames], [len(frames)], x, y, width, "plain")


def legend(method: str, keys: list[str], changed: bool, width: float, y: float) -> Group:
    """The rule in force, and as many of the marks' meanings as fit."""
    shapes: list[Shape] = [Text(1, 0, shortened(method, width), SMALL)]
    x = text_width(method) + 18
    if changed and x + 14 + text_width("changed") <= width:
        shapes.append(change_mark(x + 5, 0))
        x, keys = x + 14, ["changed", *keys]
    for key in keys:
        if x + text_width(key) <= width:
            shapes.append(Text(x, 0, key, SMALL, "muted"))
            x += text_width(key) + 12
    return Group(0, y, tuple(shapes))

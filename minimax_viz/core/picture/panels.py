"""What stands around the tree: any Python source, any call stack, and the legend."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from .scene import SMALL, Box, Group, Lines, Point, Shape, Text, shortened, text_width

LINE = 16
LEFT, PAD = 16, 7  # the margin that holds the pointer, and the other three
APART = "   "  # between variables, and between keys
POINTER = Lines((((5, 4.5), (11, 8), (5, 11.5)),), "", fill="ink")


class StackFrame(NamedTuple):
    name: str
    color: str  # of the name
    details: str  # what follows it, such as ": depth 2"
    variables: Mapping[str, str]


@lru_cache(maxsize=32)
def code_rows(source: str, width: float) -> list[tuple[int, Text]]:
    """Each row, with the number of its line. A line that is too long goes on in the next row."""
    from .syntax import colored_lines  # Pygments is slow to import, and only this needs it

    rows = []
    for number, (line, colors) in enumerate(colored_lines(source)):
        indent = " " * min(len(line) - len(line.lstrip()) + 4, 12)
        while True:
            end = len(line)
            if (start := shortened(line, width, SMALL, "mono")) != line:
                end = start.rfind(" ", len(line) - len(line.lstrip()) + len(indent)) + 1
                end = end or len(start) - 1
            alike = groupby(zip(line[:end], colors, strict=False), lambda pair: pair[1])
            runs = tuple(("".join(char for char, _ in run), color) for color, run in alike)
            rows.append((number, Text(LEFT, LINE / 2, line[:end], font="mono", runs=runs)))
            if end == len(line):
                break
            line, colors = indent + line[end:], ["ink"] * len(indent) + colors[end:]
    return rows


def code_size(source: str) -> Point:
    """The panel that shows every line, unbroken."""
    lines = source.split("\n")
    widest = max(text_width(line, SMALL, "mono") for line in lines)
    return int(LEFT + widest + PAD) + 1, LINE * len(lines) + 2 * PAD


def stack_height(calls: int) -> float:
    """The panel for so many calls of two rows each, one of which may take a third."""
    return (2 * LINE + 2) * calls + 2 * LINE + PAD + 3


def ground(area: Box) -> Group:
    return Group(area.x, area.y, (Box(0, 0, area.w, area.h, "", fill="panel"),))


def code_panel(source: str, lit: Sequence[int], area: Box) -> list[Group]:
    """The source, turned to the lines that are lit. They count from 0; the last has the pointer."""
    rows, room = code_rows(source, area.w - LEFT - PAD), int((area.h - 2 * PAD) / LINE)
    pointed = next((n for n, (number, _) in enumerate(rows) if number in lit[-1:]), -1)
    stride = max(room // 2, 1)  # it turns by half pages, so that most steps move nothing
    top = max(min((pointed - room // 4) // stride * stride, len(rows) - room), 0)
    groups = [ground(area)]
    for row, (number, text) in enumerate(rows[top : top + room], top):
        glow: list[Shape] = [Box(0, 0, area.w, LINE, "", fill="glow")] if number in lit else []
        shapes = (*glow, POINTER, text) if row == pointed else (*glow, text)
        groups.append(Group(area.x, area.y + PAD + LINE * (row - top), shapes))
    return groups


def frame_rows(frame: StackFrame, width: float) -> list[Text]:
    """Its name, then its variables. They stay together, if that takes no more than a row."""
    variables = [shortened(f"{name} = {value}", width) for name, value in frame.variables.items()]
    if text_width(APART.join(variables)) <= width:
        variables = [APART.join(variables)]
    heading = shortened(frame.name + frame.details, width)
    name, details = heading[: len(frame.name)], heading[len(frame.name) :]
    rows = [heading]
    for variable in filter(None, variables):
        if text_width(rows[-1] + APART + variable) <= width:
            rows[-1] += APART + variable
        else:
            rows.append(variable)
    runs = (name, frame.color), (details, "muted"), (rows[0][len(heading) :], "ink")
    return [Text(9, LINE * (n + 0.5), row, runs=() if n else runs) for n, row in enumerate(rows)]


def stack_panel(frames: Sequence[StackFrame], area: Box) -> list[Group]:
    """The open calls from the first down. If they do not all fit, the latest do."""
    width, room = area.w - 2 * PAD, area.h - LINE - PAD - 3
    cards: list[tuple[Shape, ...]] = []
    heights: list[int] = []
    for frame in reversed(frames):
        rows = frame_rows(frame, width - 13)[: int((area.h - LINE - PAD - 5) / LINE)]
        if sum(heights) + LINE * len(rows) + 2 > room:
            break
        card = Box(0, 0, width, LINE * len(rows), "", fill="paper" if cards else "glow")
        cards.insert(0, (card, card._replace(w=4, fill=frame.color), *rows))
        heights.insert(0, LINE * len(rows) + 2)
    title = "Call stack"
    if len(cards) < len(frames):
        title += f": the last {len(cards)} of {len(frames)}"
    groups = [ground(area), Group(area.x + PAD, area.y + 12, (Text(0, 0, title, SMALL, "muted"),))]
    for number, shapes in enumerate(cards):
        groups.append(Group(area.x + PAD, area.y + LINE + PAD + sum(heights[:number]), shapes))
    return groups


def legend(method: str, keys: list[str], width: float, y: float) -> Group:
    """The rule in force, and as many of the marks' meanings as fit."""
    x = text_width(method) + 18
    while keys and x + text_width(APART.join(keys)) > width:
        keys = keys[:-1]
    texts = Text(3, 0, shortened(method, width - 3)), Text(x, 0, APART.join(keys), color="muted")
    return Group(0, y, texts if keys else texts[:1])

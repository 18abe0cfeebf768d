"""A picture as plain shapes, in pixels, with y pointing down. Painters know nothing else."""

import json
import re
import unicodedata
from bisect import bisect
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate
from typing import NamedTuple

Point = tuple[float, float]
SMALL = 12  # no text is smaller
BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}  # the share of a label's width

# Each colour by its purpose: on a light page, and on a dark one.
COLORS = {
    "paper": ("#ffffff", "#111111"),
    "panel": ("#f4f5f7", "#212327"),
    "ink": ("#1b1f24", "#eceff3"),
    "muted": ("#5c6470", "#a6aeba"),
    "faint": ("#9aa2ad", "#6d7581"),
    "max": ("#0b5cad", "#79b8ff"),
    "max tint": ("#d3e6fa", "#173a5e"),
    "min": ("#b4460a", "#ffab70"),
    "min tint": ("#fde0cc", "#552c10"),
    "chance": ("#4d5560", "#c3cad4"),
    "chance tint": ("#e1e4e8", "#3a3f46"),
    "glow": ("#ffec99", "#4a3f07"),
    "good": ("#13753a", "#62d88b"),
    "good tint": ("#d8f3df", "#14391f"),
    "cut": ("#a3219c", "#f194ec"),
    "cut tint": ("#f9e0f7", "#461743"),
    "keyword": ("#6334b8", "#d2b1ff"),
    "literal": ("#0a6b62", "#6fd9cb"),
}


class Text(NamedTuple):
    x: float
    y: float  # of the middle of the digits
    text: str
    size: float = SMALL
    color: str = "ink"
    anchor: str = "start"  # or "middle" or "end"
    font: str = "plain"  # or "bold" or "mono"
    runs: tuple[tuple[str, str], ...] = ()  # for several colours, each part and its colour

    @property
    def baseline(self) -> float:
        return self.y + 0.36 * self.size


class Lines(NamedTuple):
    """Polylines; with a fill, polygons."""

    lines: tuple[tuple[Point, ...], ...]
    stroke: str = "ink"
    width: float = 1
    dashed: bool = False
    fill: str = ""


class Dots(NamedTuple):
    centers: tuple[Point, ...]
    radius: float
    stroke: str = "ink"
    width: float = 1
    dashed: bool = False
    fill: str = ""


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float
    stroke: str = "ink"
    width: float = 1
    dashed: bool = False
    fill: str = ""


Shape = Text | Lines | Dots | Box
CORNER = 3


class Hit(NamedTuple):
    """What makes a group clickable."""

    id: str
    label: str
    area: Box | Lines
    edit: str | None = None  # if it can be typed into, the text to start from
    tab: bool = False  # does the Tab key stop here?


class Group(NamedTuple):
    x: float
    y: float
    shapes: tuple[Shape, ...]
    hit: Hit | None = None
    comes_from: Point | None = None  # if it moves into place, where it starts, from that place


class Scene(NamedTuple):
    width: float
    height: float
    groups: list[Group]


MONO = 0.603  # ems


@cache
def ems(font: str) -> dict[str, float]:
    """Each character's width in DejaVu Sans, the widest font that any painter uses.

    scripts/measure_fonts.py writes the table, so that drawing needs no font and no matplotlib.
    """
    table = json.loads((files(__package__) / "widths.json").read_text(encoding="utf-8"))
    return {char: int(width) / 1000 for width, chars in table[font].items() for char in chars}


@lru_cache(maxsize=4096)
def text_width(text: str, size: float = SMALL, font: str = "plain") -> float:
    def width(char: str) -> float:
        if unicodedata.east_asian_width(char) in "WF":
            return 1.25
        return MONO if font == "mono" else ems(font).get(char, 1)

    return size * sum(map(width, text))


def shortened(text: str, width: float, size: float = SMALL, font: str = "plain") -> str:
    """The text, with … in place of what does not fit."""
    if len(text) < 400 and text_width(text, size, font) <= width:
        return text
    ends = list(accumulate(text_width(char, size, font) for char in text[:400]))
    return text[: bisect(ends, width - text_width("…", size, font))] + "…"


def paragraph(text: str, width: float, size: float = 15) -> tuple[Text, ...]:
    """The text wrapped into lines, with its top left corner at the origin."""
    lines = [""]
    for word in re.split(r"(?<![=≥>]) (?![=≥>] )", text):  # α = 3 stays on one line
        if lines[-1] and text_width(f"{lines[-1]} {word}", size) > width:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return tuple(Text(0, (n + 0.5) * size * 1.35, line, size) for n, line in enumerate(lines))


def moved(groups: list[Group], x: float, y: float) -> list[Group]:
    return [group._replace(x=group.x + x, y=group.y + y) for group in groups]


def mapped(shape: Shape, zoom: float, down: float = 0) -> Shape:
    """The shape enlarged about the origin, then moved down."""

    def at(x: float, y: float) -> Point:
        return x * zoom, y * zoom + down

    if isinstance(shape, Lines):
        return shape._replace(lines=tuple(tuple(at(*p) for p in line) for line in shape.lines))
    if isinstance(shape, Dots):
        centers = tuple(at(*p) for p in shape.centers)
        return shape._replace(centers=centers, radius=shape.radius * zoom)
    x, y = at(shape.x, shape.y)
    if isinstance(shape, Box):
        return shape._replace(x=x, y=y, w=shape.w * zoom, h=shape.h * zoom)
    return shape._replace(x=x, y=y, size=shape.size * zoom)

"""The picture of `what_if`: the tree at one x, above a number line that is split into ranges.

Each range gets a column of the same width, so that close scores stay apart. Within a column the
scale is even.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from ...core.attributes import Attributes
from ...core.games.protocol import MAX, Path
from ...core.games.scores import as_fraction, count, exactly, from_fraction, show
from ...core.graphs.in_view import TreeInView
from ...core.graphs.steps import as_of
from ...core.picture.frames import Frame
from ...core.picture.layout import Layout
from ...core.picture.metrics import measure
from ...core.picture.panels import legend
from ...core.picture.picture import LEGEND
from ...core.picture.scene import (
    SMALL,
    Box,
    Dots,
    Group,
    Hit,
    Lines,
    Scene,
    Shape,
    Text,
    paragraph,
    shortened,
    text_width,
)
from ...core.picture.trees import draw_tree
from ...core.run import Run
from ...core.search.nodes import Node
from ...core.words.names import name_of
from .ranges import Interval, Wording, number
from .unknown import with_x

LEFT = 68  # where the line starts
CELL, AXIS, LINE = 20, 50, 16  # the heights of the cells above it, of itself, and of text below
BEYOND = 4  # stops past the last score
FAR = 1000  # a bound so many times farther out than the last score is as good as infinite


class Stop(NamedTuple):
    """A place on the line where x can rest."""

    x: Fraction
    row: int
    share: float  # of the way across its column


def stops_in(rows: list[Interval], index: int, extra: Fraction) -> Iterator[Stop]:
    """A few round numbers in one range, its ends, and `extra` if it is there."""
    row, most = rows[index], max(min(60 // len(rows), 8), 2)
    low, high = row.low, row.high
    if low == high:
        yield Stop(Fraction(low), index, 0.5)
        return
    if math.isinf(low) and math.isinf(high):
        low, high = extra - BEYOND, extra + BEYOND
    elif row is rows[0] and -low > FAR * (1 + math.fabs(high)):
        low = min(high - BEYOND, extra) - 1
    elif row is rows[-1] and high > FAR * (1 + math.fabs(low)):
        high = max(low + BEYOND, extra) + 1
    low, high = Fraction(low), Fraction(high)
    unit = Fraction(10) ** math.floor(math.log10((high - low) / most))
    step = next(unit * n for n in (1, 2, 5, 10) if (high - low) / (unit * n) <= most)
    if high - low > 2:
        step = max(step, Fraction(1))
    inside = {step * n for n in range(math.floor(low / step) + 1, math.ceil(high / step))}
    ends = {end for end in (row.low, row.high, extra) if isinstance(end, Fraction)}
    for x in sorted(x for x in (inside or {(low + high) / 2}) | ends if x in row):
        yield Stop(x, index, min(max(float((x - low) / (high - low)), 0), 1))


def telling_x(rows: list[Interval]) -> Fraction:
    """Where to start: inside a range in which x matters, if there is one."""
    row = next((row for row in rows if row.slope), rows[-1])
    end = next((end for end in (row.low, row.high) if isinstance(end, Fraction)), Fraction(0))
    stops = [stop.x for stop in stops_in(rows, rows.index(row), end)]
    return stops[(len(stops) - 1) // 2]


def as_leaf(x: Fraction) -> float:
    """x as a leaf's score: a plain float if one stands for it, so that it is shown as typed."""
    return float(x) if as_fraction(float(x)) == x else from_fraction(x)


def paged(heights: list[int], room: int) -> list[list[int]]:
    """The numbers of the rows on each page. There are no pages if some row fits on none."""
    pages: list[list[int]] = [[]]
    for index, height in enumerate(heights):
        if sum(heights[n] for n in pages[-1]) + height > room:
            pages.append([])
        pages[-1].append(index)
    return pages if max(heights) <= room else []


class NumberLine:
    """Draws a frame for each stop. Stop `start` is at `x`, and `edge` is the one asked about."""

    def __init__(
        self, words: Wording, size: tuple[float, float], x: Fraction, edge: Path = ()
    ) -> None:
        self.words, self.edge, self.rows = words, edge, words.rows
        root, rows = words.root, words.rows
        self.width, most = size
        self.stops = [stop for index in range(len(rows)) for stop in stops_in(rows, index, x)]
        self.start = [stop.x for stop in self.stops].index(x)
        labels = {show(as_leaf(stop.x)) for stop in self.stops}
        outline = TreeInView(root).outline(self.width, also=labels)
        metrics = measure(outline, self.width, most)
        self.column = (self.width - LEFT - 14) / len(rows)
        # The tree gets its room first, and the ranges in words get what is left.
        below, level = CELL + AXIS + LEGEND + 10, metrics.band + metrics.gap + 8
        spare = most - below - Layout(outline, metrics, self.width, most - below).rows * level
        self.answers = [paragraph(str(row), self.width - 8, SMALL) for row in rows]
        heights = list(map(len, self.answers))
        lines = min(sum(heights), int(spare / LINE))
        self.pages = paged(heights, lines if lines == sum(heights) else lines - 1)
        below += LINE * lines if self.pages else 0
        self.layout = Layout(outline, metrics, self.width, most - below)
        self.top = self.layout.used_height + 6
        self.height = self.layout.used_height + below

    def across(self, stop: Stop) -> float:
        return LEFT + self.column * (stop.row + stop.share)

    def run_at(self, index: int) -> Run:
        return Run(with_x(self.words.root.problem, self.words.leaf, as_leaf(self.stops[index].x)))

    def frame(self, index: int) -> Frame:
        stop, run = self.stops[index], self.run_at(index)
        root, best = run.root, {node.path for node in run.root.best_line()[1:]}
        leaf = root.descend(self.words.leaf)

        def marks(node: Node) -> Attributes:
            data = as_of(node, root.end) | Attributes(
                best=node.path in best,
                hint=name_of(node),
                edge_hint=f"The edge to {name_of(node)}: for which x is it cut?",
                edge_halo=node.path == self.edge,
            )
            if node.game is leaf.game:
                data |= {"halo": "glow", "cover": "x", "edit": exactly(leaf.game.score(MAX))}
            return data

        graph = TreeInView(root).graph(self.layout.reach, marks, leaf, root.descend(self.edge))
        graph.graph.update(current=leaf.path, selected=self.edge or None)
        axis = self.top + CELL + 9
        keys = ["≥ ≤ bound", "× cut"] if run.problem.prunes else []
        groups = [
            *draw_tree(graph, self.layout, self.layout.place(graph)),
            *self.cells(stop.row),
            self.axis(axis),
            self.handle(stop, axis),
            *self.listing(stop.row, axis + AXIS - 6),
            legend(run.problem.method, keys, self.width, self.height - 8),
        ]
        scene = Scene(self.width, self.height, groups)
        click = "Click it again to go back." if self.edge else "Click any edge."
        hint = f"Drag x, or type in its leaf.\n{click}"
        track = [round(self.across(other), 1) for other in self.stops]
        return Frame(scene, self.sentence(stop), index, hint, track=track)

    def sentence(self, stop: Stop) -> str:
        row, now = self.rows[stop.row], f"Now x = {number(stop.x)}"
        if self.edge:
            return self.words.edge(self.edge)
        if len(self.pages) != 1:
            now += f", in range {stop.row + 1} of {len(self.rows)}"
        return f"{now}. For {row}."

    def cells(self, current: int) -> Iterator[Group]:
        """The value in each range, or the fate of the edge. Neighbours that agree share a cell."""
        head = "this edge" if self.edge else "the value"
        yield Group(1, self.top + CELL / 2, (Text(0, 0, head, SMALL, "muted"),))
        first = 0
        texts = (row.fate(self.edge) if self.edge else row.formula for row in self.rows)
        for text, same in groupby(texts):
            span = len(list(same))
            width = self.column * span
            fill = "glow" if first <= current < first + span else "panel"
            shapes: list[Shape] = [Box(0.5, 1, width - 1, CELL - 2, "faint", 0.8, False, fill)]
            if text_width(short := shortened(text, width - 4)) < width:
                shapes.append(Text(width / 2, CELL / 2, short, anchor="middle"))
            yield Group(LEFT + self.column * first, self.top, tuple(shapes))
            first += span

    def axis(self, y: float) -> Group:
        """The line. At each end of a range, a full dot is on the side that has that number."""
        right = self.column * len(self.rows)
        shapes: list[Shape] = [Text(1 - LEFT, 0, "x", 14, font="bold")]
        labels: dict[float, str] = {}
        points = {row.low for row in self.rows if row.low == row.high}
        for index, row in enumerate(self.rows):
            start, end = self.column * index, self.column * (index + 1)
            if row.low == row.high:
                shapes.append(Dots((((start + end) / 2, 0),), 4, "ink", 1.5, False, "ink"))
                labels[(start + end) / 2] = number(row.low)
                continue
            shapes.append(Lines((((start + 5, 0), (end - 5, 0)),), "ink", 2))
            for at, inward, bound, closed in (
                (start, 5, row.low, row.has_low),
                (end, -5, row.high, row.has_high),
            ):
                if math.isinf(bound):
                    tip = ((at, 0), (at + 2 * inward, -4), (at + 2 * inward, 4))
                    shapes.append(Lines((tip,), "ink", 1, False, "ink"))
                else:
                    fill = "ink" if closed else "paper"
                    shapes.append(Dots(((at + inward, 0),), 3.5, "ink", 1.5, False, fill))
                    if bound not in points:
                        labels[at] = number(bound)
        taken: float = -LEFT
        for at, text in labels.items():
            half = text_width(text, 13) / 2
            at = min(at, right + 13 - half)
            if at - half > taken + 4:
                shapes.append(Text(at, 14, text, 13, anchor="middle"))
                taken = at + half
        area = Box(-6, -9 - CELL, right + 12, CELL + AXIS)
        return Group(LEFT, y, tuple(shapes), Hit("track", "The number line: drag x", area))

    def handle(self, stop: Stop, y: float) -> Group:
        text, at = f"x = {number(stop.x)}", self.across(stop)
        half = text_width(text, SMALL, "bold") / 2 + 5
        middle = min(at, self.width - half - 1) - at
        shapes = (
            Lines((((0, -8), (0, 6)),), "max", 2.5),
            Lines((((0, 21), (-5, 26), (5, 26)),), "max", 1, False, "max"),
            Box(middle - half, 25, 2 * half, 15, "max", 1, False, "max"),
            Text(middle, 32.5, text, SMALL, "paper", "middle", "bold"),
        )
        return Group(at, y, shapes)

    def listing(self, current: int, y: float) -> Iterator[Group]:
        """The ranges in words: all of them, or the page that has the current one."""
        page = next((page for page in self.pages if current in page), [])
        for index in page:
            lines, color = self.answers[index], "ink" if index == current else "muted"
            if index == current:
                yield Group(0, y, (Box(0, 0, self.width, LINE * len(lines), "", fill="glow"),))
            yield Group(4, y, tuple(line._replace(color=color) for line in lines))
            y += LINE * len(lines)
        if len(self.pages) > 1:
            text = f"… and {count(len(self.rows) - len(page), 'other range')}: move x to see them."
            yield Group(4, y, (Text(0, LINE / 2, text, color="muted"),))

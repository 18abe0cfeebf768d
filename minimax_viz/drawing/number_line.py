"""The picture of `what_if`: the tree at one x, above a number line that is split into ranges.

Each range gets a column of the same width, so that close scores stay apart. Within a column the
scale is even.
"""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from ..games.protocol import Path
from ..games.scores import from_fraction, show
from ..narration.ranges import Row, number
from ..run import Run
from ..searching.nodes import Node
from ..searching.unknown import with_x
from .frames import Frame
from .layout import Layout
from .looks import Look
from .metrics import level_count, measure
from .panels import legend
from .picture import LEGEND, look_at
from .scene import SMALL, Box, Dots, Group, Hit, Lines, Scene, Shape, Text, shortened, text_width
from .trees import draw_tree

CELL = 20  # the height of a row of the table
AXIS = 50
LISTED = 16  # the height of a worded range
BEYOND = 4  # stops past the last score


class Stop(NamedTuple):
    """A place on the line where x can rest."""

    x: Fraction
    row: int
    share: float  # of the way across its column


def stops_in(row: Row, count: int, extra: Fraction) -> Iterator[tuple[Fraction, float]]:
    """Round numbers in a range, up to about `count` of them, and `extra` if it is there."""
    if row.low == row.high:
        yield Fraction(row.low), 0.5
        return
    low, high = row.low, row.high
    if math.isinf(low) and math.isinf(high):
        low, high = extra - BEYOND, extra + BEYOND
    elif math.isinf(low):
        low = min(high - BEYOND - 1, extra - 1)
    elif math.isinf(high):
        high = max(low + BEYOND + 1, extra + 1)
    low, high = Fraction(low), Fraction(high)
    unit = Fraction(10) ** math.floor(math.log10((high - low) / count))
    step = next(unit * n for n in (1, 2, 5, 10) if (high - low) / (unit * n) <= count)
    if high - low > 2:
        step = max(step, Fraction(1))
    inside = {step * n for n in range(math.floor(low / step) + 1, math.ceil(high / step))}
    ends = {
        Fraction(end) for end in (row.low, row.high, extra) if not math.isinf(end) and end in row
    }
    for x in sorted((inside or {(low + high) / 2}) | ends):
        yield x, float((x - low) / (high - low))


def telling_x(rows: list[Row]) -> Fraction:
    """Where to start: inside a range in which x matters, if there is one."""
    row = next((row for row in rows if row.slope), rows[-1])
    end = next((end for end in (row.low, row.high) if isinstance(end, Fraction)), Fraction(0))
    stops = [x for x, _ in stops_in(row, 8, end)]
    return stops[(len(stops) - 1) // 2]


class NumberLine:
    def __init__(
        self, run: Run, leaf: Path, rows: list[Row], size: tuple[float, float], x: Fraction
    ) -> None:
        """`run` is at any x. The line has a stop at `x`, whose step is `start`."""
        self.run, self.leaf, self.rows = run, leaf, rows
        self.width, most = size
        self.stops = [
            Stop(at, index, share)
            for index, row in enumerate(rows)
            for at, share in stops_in(row, max(min(60 // len(rows), 8), 2), x)
        ]
        self.start = [stop.x for stop in self.stops].index(x)
        facts: dict[str, Callable[[Row], str]] = {
            "the value": lambda row: row.formula,
            rows[0].mover: lambda row: row.move,
            "skipped": lambda row: row.cuts,
        }
        self.table = {head: list(map(fact, rows)) for head, fact in facts.items() if fact(rows[0])}
        self.left = max(map(text_width, self.table)) + 10
        self.column = (self.width - self.left - 14) / len(rows)

        labels = {show(from_fraction(stop.x)) for stop in self.stops}
        metrics = measure(run.root, self.width, most, also=labels)
        # The whole tree matters more than the table, since the sentence has the range in words.
        room = most - level_count(run.root) * (metrics.band + metrics.gap) - AXIS - LEGEND - 10
        self.table = dict(list(self.table.items())[: max(int(room / CELL), 1)])
        below = CELL * len(self.table) + AXIS + LEGEND + 10
        least = Layout(run.root, metrics, self.width, most - below)
        spare = most - below - least.rows * (metrics.band + metrics.gap + 8)
        self.listed = max(min(len(rows), int(spare / LISTED)), 0)
        self.layout = Layout(run.root, metrics, self.width, most - below - LISTED * self.listed)
        self.top = self.layout.used_height + 6
        self.height = self.layout.used_height + below + LISTED * self.listed

    def across(self, stop: Stop) -> float:
        return self.left + self.column * (stop.row + stop.share)

    def run_at(self, index: int) -> Run:
        return Run(with_x(self.run.problem, self.leaf, from_fraction(self.stops[index].x)))

    def frame(self, index: int) -> Frame:
        stop, run = self.stops[index], self.run_at(index)
        root, best = run.root, {node.path for node in run.root.best_line()[1:]}

        def look(node: Node) -> Look:
            is_x = node.path == self.leaf
            return look_at(node, root.end)._replace(
                best=node.path in best,
                halo="glow" if is_x else "",
                score="x" if is_x else "",
                clickable=is_x,
                editable=True,
            )

        layout = Layout(root, self.layout.metrics, self.width, self.layout.height)
        leaf, axis = root.descend(self.leaf), self.top + CELL * len(self.table) + 9
        keys = ["≥ ≤ bound", "× cut"] if run.problem.prunes else []
        groups = [
            *draw_tree(layout, layout.place(leaf, root), look),
            *self.cells(stop.row),
            self.axis(axis),
            self.handle(stop, axis),
            *self.answers(stop.row, axis + AXIS),
            legend(
                run.problem.method,
                keys,
                False,
                self.width,
                self.height - 8,
            ),
        ]
        row = self.rows[stop.row]
        say = f"{row}." if row.low == row.high else f"Now x = {number(stop.x)}. For {row}."
        return Frame(
            Scene(self.width, self.height, groups),
            say,
            index,
            "Drag x, or click\nits leaf and type",
            track=[round(self.across(other), 1) for other in self.stops],
        )

    def cells(self, current: int) -> Iterator[Group]:
        """A row for each fact. Neighbouring ranges that agree on it share a cell."""
        for line, (head, texts) in enumerate(self.table.items()):
            y, first = self.top + CELL * line, 0
            yield Group(1, y + CELL / 2, (Text(0, 0, head, SMALL, "muted"),))
            for text, same in groupby(texts):
                span = len(list(same))
                width = self.column * span
                fill = "glow" if first <= current < first + span else "panel"
                shapes: list[Shape] = [Box(0.5, 1, width - 1, CELL - 2, "faint", 0.8, False, fill)]
                if width > 20:
                    shapes.append(
                        Text(width / 2, CELL / 2, shortened(text, width - 4), anchor="middle")
                    )
                yield Group(self.left + self.column * first, y, tuple(shapes))
                first += span

    def axis(self, y: float) -> Group:
        """The line. At each end of a range, a full dot is on the side that has that number."""
        right = self.column * len(self.rows)
        shapes: list[Shape] = [Text(1 - self.left, 0, "x", 14, font="bold")]
        labels: list[tuple[float, str]] = []
        points = {row.low for row in self.rows if row.low == row.high}
        for index, row in enumerate(self.rows):
            start, end = self.column * index, self.column * (index + 1)
            if row.low == row.high:
                shapes.append(Dots((((start + end) / 2, 0),), 4, "ink", 1.5, False, "ink"))
                labels.append(((start + end) / 2, number(row.low)))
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
                        labels.append((at, number(bound)))
        taken = -self.left
        for at, text in dict(labels).items():
            half = text_width(text, 13) / 2
            at = min(at, right + 13 - half)
            if at - half > taken + 4:
                shapes.append(Text(at, 14, text, 13, anchor="middle"))
                taken = at + half
        top = -9 - CELL * len(self.table)
        area = Box(-6, top, right + 12, AXIS - 8 - top)
        return Group(self.left, y, tuple(shapes), Hit("track", "The number line: drag x", area))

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

    def answers(self, current: int, y: float) -> Iterator[Group]:
        """The ranges in words: all of them, or those around the current one."""
        first = max(min(current - self.listed // 2, len(self.rows) - self.listed), 0)
        for line, index in enumerate(range(first, first + self.listed)):
            color = "ink" if index == current else "muted"
            shapes: list[Shape] = [
                Text(4, 0, shortened(str(self.rows[index]), self.width - 8), color=color)
            ]
            if index == current:
                shapes.insert(0, Box(0, -LISTED / 2, self.width, LISTED, "", fill="glow"))
            yield Group(0, y + 2 + LISTED * line, tuple(shapes))

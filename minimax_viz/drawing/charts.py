"""The bar chart of `compare`: on matplotlib's axes, or as a scene where there is no matplotlib."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .scene import Box, Group, Scene, Shape, Text, shortened, text_width
from .svg import paint

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Bars = Sequence[tuple[str, int, int]]  # a name, its nodes and its leaves
SERIES = {"nodes entered": "max", "leaves read": "max tint"}  # and their colours
WIDTH = 720


def chart_figure(rows: Bars) -> "Figure":
    from matplotlib.ticker import MaxNLocator, StrMethodFormatter

    from .mpl import DPI, NotebookFigure

    figure = NotebookFigure((WIDTH / DPI, 0.42 * len(rows) + 0.8), DPI, layout="constrained")
    axes, places = figure.subplots(), range(len(rows))
    columns = [nodes for _, nodes, _ in rows], [leaves for _, _, leaves in rows]
    for shift, (label, color), counts in zip((-0.2, 0.2), SERIES.items(), columns, strict=True):
        middles = [place + shift for place in places]
        bars = axes.barh(middles, counts, 0.38, label=label, color=paint(color), ec=paint("max"))
        axes.bar_label(bars, [f"{count:,}" for count in counts], padding=3, size=9)
    axes.set_yticks(places, [name for name, _, _ in rows], parse_math=False)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.margins(x=0.15)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper right", ncols=2, frameon=False)
    return figure


def chart_scene(rows: Bars) -> Scene:
    left = min(max((text_width(name, 13) for name, _, _ in rows), default=0), 240) + 16
    most = max((nodes for _, nodes, _ in rows), default=1)
    scale = (WIDTH - left - text_width(f"{most:,}") - 12) / most
    groups = [
        Group(left + 130 * number, 12, (Box(0, -6, 18, 12, "max", fill=color), Text(24, 0, label)))
        for number, (label, color) in enumerate(SERIES.items())
    ]
    for number, (name, *counts) in enumerate(rows):
        shapes: list[Shape] = [Text(-8, 0, shortened(name, left - 15, 13), 13, anchor="end")]
        for top, count, color in zip((-15, 1), counts, SERIES.values(), strict=True):
            shapes.append(Box(0, top, max(count * scale, 1), 14, "max", fill=color))
            shapes.append(Text(count * scale + 5, top + 7, f"{count:,}"))
        groups.append(Group(left, 48 + 40 * number, tuple(shapes)))
    return Scene(WIDTH, 30 + 40 * len(rows), groups)

"""The bar chart of `compare`."""

from collections.abc import Sequence

from ...core.picture.scene import Box, Group, Scene, Shape, Text, shortened, text_width

Bars = Sequence[tuple[str, int, int]]  # a name, its nodes and its leaves
SERIES = {"nodes entered": "max", "leaves read": "max tint"}  # and their colours
WIDTH = 720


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

"""The matplotlib painter. One pixel of the scene is one pixel at 96 dpi."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

from .scene import CORNER, Box, Dots, Lines, Scene, Text
from .svg import paint

DPI = 96
POINT = 72 / DPI
ALIGN = {"start": "left", "middle": "center", "end": "right"}


class NotebookFigure(Figure):
    """A figure that shows itself in a notebook, with no need for pyplot."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return png(self), {"width": round(self.get_figwidth() * DPI)}


@contextmanager
def repeatable() -> Iterator[None]:
    """Save with the same bytes each time, whatever the user's matplotlib settings."""
    with matplotlib.rc_context({"pdf.fonttype": 42, "savefig.bbox": None, "text.usetex": False}):
        yield


def image(figure: Figure) -> Image.Image:
    pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    return Image.frombytes("RGBA", size, pixels).convert("RGB")


def png(figure: Figure) -> bytes:
    file = io.BytesIO()
    with repeatable():
        figure.savefig(file, format="png", dpi=2 * DPI, facecolor="white")
    return file.getvalue()


def path_of(shape: Lines | Dots | Box) -> Path:
    if isinstance(shape, Box):
        return BoxStyle.Round(pad=0, rounding_size=CORNER)(*shape[:4], 1)
    if isinstance(shape, Dots):
        return Path.make_compound_path(*(Path.circle(c, shape.radius) for c in shape.centers))
    closed = bool(shape.fill)
    return Path.make_compound_path(*(Path(ln + ln[:closed], closed=closed) for ln in shape.lines))


def figure_of(scene: Scene) -> Figure:
    figure = NotebookFigure((scene.width / DPI, scene.height / DPI), DPI, facecolor="white")
    pixels = (
        Affine2D().scale(1 / scene.width, -1 / scene.height).translate(0, 1) + figure.transFigure
    )
    figure.set_layout_engine("none")
    paths, shapes = [], []
    for group in scene.groups:
        for shape in group.shapes:
            if isinstance(shape, Text):
                figure.text(
                    group.x + shape.x,
                    group.y + shape.baseline,
                    shape.text,
                    transform=pixels,
                    size=shape.size * POINT,
                    color=paint(shape.color),
                    ha=ALIGN[shape.anchor],
                    family="DejaVu Sans Mono" if shape.font == "mono" else "DejaVu Sans",
                    weight="bold" if shape.font == "bold" else "normal",
                    parse_math=False,
                    usetex=False,
                )
            else:
                path = path_of(shape)
                paths.append(Path(np.add(path.vertices, (group.x, group.y)), path.codes))
                shapes.append(shape)
    figure.add_artist(
        PathCollection(
            paths,
            transform=pixels,
            facecolors=[paint(shape.fill) for shape in shapes],
            edgecolors=[paint(shape.stroke) for shape in shapes],
            linewidths=[shape.width * POINT for shape in shapes],
            linestyles=[(0, (2, 2.5)) if shape.dashed else "solid" for shape in shapes],
            capstyle="round",
            joinstyle="round",
        )
    )
    return figure

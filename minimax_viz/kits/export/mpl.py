"""The matplotlib painter. One pixel of the scene is one pixel at 96 dpi.

It paints in the default style, so that the bytes are the same whatever the user's settings.
"""

import io
from collections.abc import Iterator

from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.style import context
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D

from ...core.picture.scene import BEFORE_ANCHOR, CORNER, Box, Dots, Lines, Scene, Text, text_width
from ...core.picture.svg import paint

DPI = 96
POINT = 72 / DPI
ALIGN = {"start": "left", "middle": "center", "end": "right"}
FONTS = {"plain": "DejaVu Sans", "bold": "DejaVu Sans:bold", "mono": "DejaVu Sans Mono"}


class NotebookFigure(Figure):
    """A figure that shows itself in a notebook, with no need for pyplot."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return png(self), {"width": round(self.get_figwidth() * DPI)}


@context("default")
def png(figure: Figure) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=2 * DPI, facecolor="white")
    return file.getvalue()


def pieces(whole: Text) -> list[Text]:
    """A text as texts of one colour each, since matplotlib cannot mix colours."""
    found, x = [], whole.x
    for text, color in whole.runs or [(whole.text, whole.color)]:
        if text.strip():
            found.append(whole._replace(x=x, text=text, color=color, runs=()))
        x += text_width(text, whole.size, whole.font)
    return found


def texts_in(scene: Scene) -> Iterator[Text]:
    """Each text of one colour, placed in the scene. They are painted last, over every outline."""
    for group in scene.groups:
        for shape in group.shapes:
            if isinstance(shape, Text):
                yield from pieces(shape._replace(x=group.x + shape.x, y=group.y + shape.y))


def path_of(shape: Lines | Dots | Box, x: float, y: float) -> Path:
    """The shape's outline, moved to where its group is."""
    if isinstance(shape, Box):
        parts = [BoxStyle.Round(pad=0, rounding_size=CORNER)(*shape[:4], 1)]
    elif isinstance(shape, Dots):
        parts = [Path.circle(center, shape.radius) for center in shape.centers]
    elif shape.fill:
        parts = [Path([*line, line[0]], closed=True) for line in shape.lines]
    else:
        parts = [Path(line) for line in shape.lines]
    return Path.make_compound_path(*parts).transformed(Affine2D().translate(x, y))


def font_of(text: Text) -> FontProperties:
    return FontProperties(f"{FONTS[text.font]}:size={text.size * POINT}")


@context("default")
def lettering(text: Text) -> Lines:
    """A label as the outlines of its letters, for a script that needs them joined or reordered."""
    font = font_of(text._replace(size=100 / POINT))  # large, as its curves become straight pieces
    large = TextPath((0, 0), text.text.replace("$", r"\$"), prop=font)
    width, *_ = text_to_path.get_text_width_height_descent(text.text, font, ismath=False)
    before = width * BEFORE_ANCHOR[text.anchor]
    place = Affine2D().translate(-before, 0).scale(text.size / 100, -text.size / 100)
    outlines = map(place.translate(text.x, text.baseline).transform, large.to_polygons())
    return Lines(tuple(tuple(map(tuple, points)) for points in outlines), "", fill=text.color)


@context("default")
def figure_of(scene: Scene) -> Figure:
    figure = NotebookFigure((scene.width / DPI, scene.height / DPI), DPI, facecolor="white")
    y_down = Affine2D().scale(1 / scene.width, -1 / scene.height).translate(0, 1)
    pixels = y_down + figure.transFigure
    placed = [(s, g.x, g.y) for g in scene.groups for s in g.shapes if not isinstance(s, Text)]
    shapes = [shape for shape, _, _ in placed]
    outlines = PathCollection(
        [path_of(*outline) for outline in placed],
        transform=pixels,
        facecolors=[paint(shape.fill) for shape in shapes],
        edgecolors=[paint(shape.stroke) for shape in shapes],
        linewidths=[shape.width * POINT for shape in shapes],
        linestyles=[(0, (2, 2.5)) if shape.dashed else "solid" for shape in shapes],
        capstyle="round",
        joinstyle="round",
    )
    figure.add_artist(outlines)
    for text in texts_in(scene):
        figure.text(
            text.x,
            text.baseline,
            text.text,
            transform=pixels,
            font=font_of(text),
            color=paint(text.color),
            ha=ALIGN[text.anchor],
            parse_math=False,
        )
    return figure

"""The PDF painter. A page has nearly the same shapes as the last, so each is prepared once."""

import io
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from unicodedata import bidirectional

from matplotlib import get_data_path
from reportlab import rl_config
from reportlab.lib.colors import HexColor
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject
from reportlab.pdfgen.textobject import PDFTextObject

from ...core.picture.scene import BEFORE_ANCHOR, COLORS, CORNER, Box, Dots, Lines, Scene, Text

POINT = 0.75
NON_ZERO = 1  # the rule that also fills where outlines overlap
FONTS = {"plain": "DejaVuSans", "bold": "DejaVuSans-Bold", "mono": "DejaVuSansMono"}
PAINTS = {name: HexColor(light) for name, (light, _) in COLORS.items()}


@cache
def font(name: str) -> TTFont:
    face = TTFont(f"minimax-viz-{name}", Path(get_data_path(), "fonts/ttf", f"{FONTS[name]}.ttf"))
    registerFont(face)
    return face


@lru_cache(maxsize=4096)
def is_simple(text: str, name: str) -> bool:
    """Can it be set a letter at a time, from the left? Arabic and Hebrew cannot."""
    letters = font(name).face.charToGlyph
    return all(ord(char) in letters and bidirectional(char) not in ("R", "AL") for char in text)


class Painter:
    """Paints on a canvas whose y points down, as a scene's does."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.label, self.path = cache(self.make_label), cache(self.make_path)

    def make_label(self, text: Text, x: float, y: float) -> PDFTextObject:
        label, face = self.canvas.beginText(), font(text.font)
        left = text.x - face.stringWidth(text.text, text.size) * BEFORE_ANCHOR[text.anchor]
        label.setTextTransform(1, 0, 0, -1, x + left, y + text.baseline)
        label.setFont(face.fontName, text.size)
        for part, color in text.runs or [(text.text, text.color)]:
            label.setFillColor(PAINTS[color])
            label.textOut(part)
        return label

    def make_path(self, shape: Lines | Dots | Box, x: float, y: float) -> PDFPathObject:
        path = self.canvas.beginPath()
        if isinstance(shape, Box):
            corner = min(CORNER, shape.w / 2, shape.h / 2)
            path.roundRect(x + shape.x, y + shape.y, shape.w, shape.h, corner)
        elif isinstance(shape, Dots):
            for across, down in shape.centers:
                path.circle(x + across, y + down, shape.radius)
        else:
            for (across, down), *rest in shape.lines:
                path.moveTo(x + across, y + down)
                for across, down in rest:
                    path.lineTo(x + across, y + down)
                if shape.fill:
                    path.close()
        return path

    def outline(self, shape: Lines | Dots | Box, x: float, y: float) -> None:
        canvas = self.canvas
        if shape.fill:
            canvas.setFillColor(PAINTS[shape.fill])
        if shape.stroke:
            canvas.setStrokeColor(PAINTS[shape.stroke])
            canvas.setLineWidth(shape.width)
            canvas.setDash([3, 3] if shape.dashed else [])
        canvas.drawPath(self.path(shape, x, y), bool(shape.stroke), bool(shape.fill), NON_ZERO)

    def page(self, scene: Scene, width: float, height: float) -> None:
        """The scene in the middle of a page, as large as fits."""
        canvas, zoom = self.canvas, min(width / scene.width, height / scene.height)
        canvas.setPageSize((width, height))
        canvas.translate((width - zoom * scene.width) / 2, (height + zoom * scene.height) / 2)
        canvas.scale(zoom, -zoom)
        canvas.setLineCap(1)  # round
        canvas.setLineJoin(1)
        for group in scene.groups:
            for shape in group.shapes:
                if not isinstance(shape, Text):
                    self.outline(shape, group.x, group.y)
                elif is_simple(shape.text, shape.font):
                    canvas.drawText(self.label(shape, group.x, group.y))
                else:
                    from .mpl import lettering  # slow to import

                    self.outline(lettering(shape), group.x, group.y)
        canvas.showPage()


def document(scenes: Iterable[Scene], size: tuple[float, float] | None = None) -> bytes:
    """A page for each scene: of its own size, or of this one in points."""
    file = io.BytesIO()
    embedded: Any = font("plain").fontName  # or each page would ask for Helvetica
    painter = Painter(Canvas(file, invariant=True, initialFontName=embedded))
    for scene in scenes:
        painter.page(scene, *(size or (scene.width * POINT, scene.height * POINT)))
    # To spell the pages in ASCII takes as long as to paint them, but the setting is everyone's.
    in_ascii, rl_config.useA85 = rl_config.useA85, 0
    try:
        painter.canvas.save()
    finally:
        rl_config.useA85 = in_ascii
    return file.getvalue()

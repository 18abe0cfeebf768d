"""The formats that matplotlib paints.

Setting text is most of its work, and one step has nearly the same text as the last. So a PDF or
a GIF has matplotlib paint each label once, and copies the result to every page that shows it.
"""

import io
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import lru_cache
from itertools import groupby

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_pdf import PdfFile, RendererPdf
from PIL import Image, ImageColor

from ..drawing import mpl
from ..drawing.frames import SPEEDS
from ..drawing.scene import COLORS, Scene, Text
from ..drawing.svg import paint
from ..progress import bulk

KEPT = 4096  # painted labels, or groups of outlines
Size = tuple[float, float]


def by_size(scenes: Iterable[Scene]) -> Iterator[tuple[Size, Iterator[Scene]]]:
    return groupby(scenes, lambda scene: (scene.width, scene.height))


def png(scene: Scene) -> bytes:
    return mpl.png(mpl.figure_of(scene))


class Pages:
    """Adds pages of one size to a PDF."""

    def __init__(self, file: PdfFile, size: Size) -> None:
        self.file, self.painter = file, mpl.Painter(*size)
        self.painter.figure.set_dpi(72)  # a PDF is measured in points
        self.width, self.height = self.painter.figure.get_size_inches()
        self.renderer = RendererPdf(file, 72, self.height, self.width)
        self.label = lru_cache(KEPT)(lambda text: self.commands(self.painter.label(text)))
        self.outlines = lru_cache(KEPT)(lambda some: self.commands(self.painter.collection(some)))

    def commands(self, artist: Artist) -> bytes:
        """The PDF commands that paint it, between q and Q, which put the pen back as it was."""
        page, self.file.currentstream = self.file.currentstream, io.BytesIO()
        try:
            self.renderer.gc = self.renderer.new_gc()
            artist.draw(self.renderer)
            self.renderer.finalize()
            return b"q\n%bQ\n" % self.file.currentstream.getvalue()
        finally:
            self.file.currentstream = page

    def add(self, scene: Scene) -> None:
        self.file.newPage(self.width, self.height)
        outlines = filter(None, map(mpl.outlines_in, scene.groups))
        self.file.write(self.commands(self.painter.figure.patch))
        self.file.write(b"".join(map(self.outlines, outlines)))
        self.file.write(b"".join(map(self.label, mpl.texts_in(*scene.groups))))


@bulk()
@mpl.repeatable()
def pdf(scenes: Iterable[Scene]) -> bytes:
    data = io.BytesIO()
    with closing(PdfFile(data, metadata={"CreationDate": None})) as file:
        for size, alike in by_size(scenes):
            pages = Pages(file, size)
            for scene in alike:
                pages.add(scene)
        file.finalize()
    return data.getvalue()


class Images:
    """Paints images of one size."""

    def __init__(self, size: Size) -> None:
        self.painter = mpl.Painter(*size)
        self.renderer = FigureCanvasAgg(self.painter.figure).get_renderer()
        self.stencil = lru_cache(KEPT)(self.cut_stencil)

    def painted(self, *artists: Artist) -> Image.Image:
        """A view of the renderer's own pixels, which the next call paints over."""
        self.renderer.clear()
        for artist in artists:
            artist.draw(self.renderer)
        return Image.fromarray(np.asarray(self.renderer.buffer_rgba()))

    def cut_stencil(self, text: Text) -> tuple[tuple[int, int], Image.Image]:
        """A label's top left corner, and how much of each pixel from there it covers."""
        label = self.painter.label(text)
        image = self.painted(label)
        extent = label.get_window_extent(self.renderer).padded(text.size / 2)  # its y points up
        left, bottom, right, top = map(round, extent.extents)
        box = left, image.height - top, right, image.height - bottom
        return box[:2], image.crop(box).getchannel("A")

    def of(self, scene: Scene) -> Image.Image:
        outlines = self.painter.collection(mpl.outlines_in(*scene.groups))
        image = self.painted(self.painter.figure.patch, outlines).convert("RGB")
        for text in mpl.texts_in(*scene.groups):
            image.paste(paint(text.color), *self.stencil(text))
        return image


def palette() -> Image.Image:
    """A GIF's 255 colours: our own, then the blends of two at a smooth edge, the most unlike first.

    Choosing them anew for each frame would take longer than painting it.
    """
    own = np.array([ImageColor.getrgb(paint(name)) for name in COLORS])
    shares = np.linspace(0, 1, 24).reshape(-1, 1, 1, 1)
    blends = (shares * own + (1 - shares) * own[:, np.newaxis]).reshape(-1, 3).round()
    colors, distances = list(own), np.full(len(blends), np.inf)
    for number in range(255):
        if number == len(colors):
            colors.append(blends[distances.argmax()])
        distances = np.minimum(distances, np.square(blends - colors[number]).sum(axis=1))
    image = Image.new("P", (1, 1))
    image.putpalette(np.array(colors, np.uint8).tobytes())
    return image


@bulk()
@mpl.repeatable()
def gif(scenes: Iterable[Scene]) -> bytes:
    colors, frames = palette(), []
    for size, alike in by_size(scenes):
        for image in map(Images(size).of, alike):
            frames.append(image.quantize(palette=colors, dither=Image.Dither.NONE))
    first, *rest = frames
    file, pause = io.BytesIO(), SPEEDS["1×"]
    pauses = [pause] * len(rest) + [3 * pause]
    first.save(
        file, "GIF", save_all=True, append_images=rest, duration=pauses if rest else pause, loop=0
    )
    return file.getvalue()

"""The GIF of a run: the pages of its PDF, as pictures."""

import io
from collections.abc import Iterable

import numpy as np
from PIL import Image, ImageColor
from pypdfium2 import PdfDocument

from ...core.picture.frames import SPEEDS
from ...core.picture.scene import COLORS, Scene
from ...core.picture.svg import paint
from ...core.progress import tracked
from . import pdf

PAUSE = SPEEDS["1×"]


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


def gif(scenes: Iterable[Scene], pauses: list[int] | None = None) -> bytes:
    """A GIF of the scenes. `pauses` are in ms; by default, a dry run's, with a rest at the end."""
    colors, pages = palette(), PdfDocument(pdf.document(scenes))
    images = (page.render(1 / pdf.POINT).to_pil() for page in tracked(pages, "Painting: {:,}"))
    first, *rest = (image.quantize(palette=colors, dither=Image.Dither.NONE) for image in images)
    file, pauses = io.BytesIO(), pauses or [PAUSE] * len(rest) + [3 * PAUSE]
    duration = pauses if rest else PAUSE
    first.save(file, "GIF", save_all=True, append_images=rest, duration=duration, loop=0)
    return file.getvalue()

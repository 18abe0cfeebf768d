"""The formats that matplotlib paints."""

import io
from collections.abc import Iterable

from matplotlib.backends.backend_pdf import PdfPages
from PIL import Image

from ..drawing import mpl
from ..drawing.frames import SPEEDS
from ..drawing.scene import Scene


def png(scene: Scene) -> bytes:
    return mpl.png(mpl.figure_of(scene))


def pdf(scenes: Iterable[Scene]) -> bytes:
    file = io.BytesIO()
    with mpl.repeatable(), PdfPages(file, metadata={"CreationDate": None}) as pages:
        for scene in scenes:
            pages.savefig(mpl.figure_of(scene), facecolor="white")
    return file.getvalue()


def gif(scenes: Iterable[Scene]) -> bytes:
    first, *rest = (
        mpl.image(mpl.figure_of(scene)).quantize(
            255, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE
        )
        for scene in scenes
    )
    file, pause = io.BytesIO(), SPEEDS["1×"]
    pauses = [pause] * len(rest) + [3 * pause]
    first.save(
        file, "GIF", save_all=True, append_images=rest, duration=pauses if rest else pause, loop=0
    )
    return file.getvalue()

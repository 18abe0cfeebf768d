"""The Python end of the view: it hands out frames and passes on clicks."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import anywidget
import traitlets

from ..drawing.frames import SPEEDS, Frame, asset, batch, view_css

SENT_WHOLE = 100  # a run this short goes to the browser at once, and then needs no kernel


class Frames(NamedTuple):
    version: int
    total: int
    frame: Callable[[int], Frame]

    def batch(self, indexes: Iterable[int]) -> dict[str, Any]:
        return self.pack({n: self.frame(n) for n in indexes if 0 <= n < self.total})

    def pack(self, frames: dict[int, Frame]) -> dict[str, Any]:
        return {**batch(frames), "version": self.version, "total": self.total}


class View(anywidget.AnyWidget):
    _esm = asset("view.js")
    _css = view_css()
    batch = traitlets.Dict().tag(sync=True)
    selection = traitlets.Any(None).tag(sync=True)  # one frame, with a selection
    step = traitlets.Int(0).tag(sync=True)
    playing = traitlets.Bool(False).tag(sync=True)
    speed = traitlets.Int(1).tag(sync=True)
    pauses = traitlets.List(list(SPEEDS.values())).tag(sync=True)
    frames = Frames(0, 0, lambda _: None)  # type: ignore[arg-type, return-value]

    def show(self, frame: Callable[[int], Frame], total: int = 1, step: int = 0) -> None:
        """Replace every frame, and go to a step."""
        frames = Frames(self.frames.version + 1, total, frame)
        first = frames.batch([step])
        self.frames = frames
        with self.hold_sync():
            self.batch, self.step, self.selection = first, step, None
        if 1 < total <= SENT_WHOLE:  # the browser paints the first while these are drawn
            self.batch = frames.batch(range(total))

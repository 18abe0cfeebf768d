"""The Python end of the view: it hands out frames and messages."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import anywidget
import traitlets

from ..picture.frames import SPEEDS, Frame, asset, batch, view_css, view_script

SENT_WHOLE = 100  # a run this short goes to the browser at once, and then needs no kernel


class Frames(NamedTuple):
    version: int
    total: int
    frame: Callable[[int], Frame]
    # The version since which the picture's clickable parts have meant what they do now.
    targets: int = 0

    def batch(self, indexes: Iterable[int]) -> dict[str, Any]:
        return self.pack({n: self.frame(n) for n in indexes if 0 <= n < self.total})

    def pack(self, frames: dict[int, Frame]) -> dict[str, Any]:
        return batch(frames) | {
            "version": self.version,
            "total": self.total,
            "targets": self.targets,
        }


class View(anywidget.AnyWidget):
    _esm = asset("older.js") + view_script()
    _css = view_css()
    batch = traitlets.Dict().tag(sync=True)
    selection = traitlets.Any(None).tag(sync=True)  # one frame, in place of its step's own
    message = traitlets.Any(None).tag(sync=True)  # its text and role, and whether it stays
    still = traitlets.Unicode("").tag(sync=True)  # the class of the saved picture that it hides
    start = traitlets.Dict().tag(sync=True)  # the record as the cell displayed it
    step = traitlets.Int(0).tag(sync=True)
    playing = traitlets.Bool(False).tag(sync=True)
    speed = traitlets.Int(1).tag(sync=True)
    pauses = traitlets.List(list(SPEEDS.values())).tag(sync=True)
    frames = Frames(0, 0, lambda _: None)  # type: ignore[arg-type, return-value]
    selected: Frame | None = None  # the frame in `selection`
    asked = ""  # the id of the hit whose click brought that frame

    @property
    def frame_on_show(self) -> Frame:
        return self.selected or self.frames.frame(min(self.step, self.frames.total - 1))

    def select(self, frame: Frame | None) -> None:
        """Show a frame in place of this step's own."""
        self.asked = ""
        self.selected, self.selection = frame, frame and self.frames.pack({self.step: frame})

    def show(
        self,
        frame: Callable[[int], Frame],
        total: int = 1,
        step: int = 0,
        *,
        same_targets: bool = True,
        selection: Frame | None = None,
    ) -> None:
        """Replace every frame, and go to a step."""
        version = self.frames.version + 1
        frames = Frames(version, total, frame, self.frames.targets if same_targets else version)
        first = frames.batch([step])
        self.frames = frames
        with self.hold_sync():
            self.batch, self.step = first, step
            self.select(selection)
        if version == 1:  # later, the browser asks once it has painted the edit's first frame
            self.send_whole()

    def send_whole(self) -> None:
        """Send a short run all at once."""
        frames = self.frames
        if len(self.batch["frames"]) < frames.total <= SENT_WHOLE:
            self.batch = frames.batch(range(frames.total))

"""Stepping through a learner's own function."""

from ..checking.pictures import Playback
from ..checking.report import Failure
from .player import Player


class Replay(Player):
    def __init__(self, failure: Failure) -> None:
        super().__init__()
        self.failure = failure
        wrong = self.buttons["cut"]
        wrong.description, wrong.tooltip = "first wrong call", "Go to the first wrong call (C)"
        if failure.wasted:
            wrong.description, wrong.tooltip = "read in vain", "Go to the first such leaf (C)"
        wrong.disabled = not (failure.finding or failure.wasted)
        self.children = [
            self.view,
            self.bar("mv-bottom", *self.transport, self.present),
        ]
        self.redraw()

    def redraw(self) -> None:
        self.show(
            Playback(self.failure, *self.size).frame, len(self.failure.trace.events), self.step
        )

    def __repr__(self) -> str:
        return "<replay of your function>"

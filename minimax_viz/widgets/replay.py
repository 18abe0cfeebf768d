"""Stepping through a learner's own function."""

from ..checking.pictures import Playback
from ..checking.report import Failure
from ..errors import InputError
from .player import Player


class Replay(Player):
    def __init__(self, failure: Failure) -> None:
        if not failure.trace.events:
            raise InputError("No line of a def ran, so there is nothing to step through.")
        super().__init__()
        self.failure = failure
        wrong = self.buttons["cut"]
        wrong.description, wrong.tooltip = "first wrong call", "Go to the first wrong call (C)"
        wrong.disabled = failure.finding is None
        self.children = [
            self.view,
            self.bar("mv-bottom", *self.transport, self.present, self.message),
        ]
        self.redraw()

    def redraw(self) -> None:
        self.show(
            Playback(self.failure, *self.size).frame, len(self.failure.trace.events), self.step
        )

    def __repr__(self) -> str:
        return "<replay of your function>"

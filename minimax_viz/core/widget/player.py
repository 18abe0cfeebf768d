"""The controls that step through frames. They work in the browser, with no trip to Python."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as ipw

from ..picture.frames import BUTTONS, SPEEDS, Frame
from ..run import step_among
from ..search.options import Problem
from .history import Record
from .panel import Panel

METHODS: dict[str, dict[str, Any]] = {  # the options that each entry of the menu sets
    "minimax": {"algorithm": "minimax", "cut_on_equal": True},
    "α-β, cut on ties": {"algorithm": "alphabeta", "cut_on_equal": True},
    "α-β, keep ties": {"algorithm": "alphabeta", "cut_on_equal": False},
}


def method_of(problem: Problem) -> str:
    """Its entry in the menu."""
    ties = "cut on ties" if problem.cut_on_equal else "keep ties"
    return f"α-β, {ties}" if problem.prunes else "minimax"


class Player(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.buttons = {
            name: self.button(text, tip, partial(self.go, name), f"mv-go-{name}")
            for name, (text, tip) in BUTTONS.items()
            if name != "play"
        }
        play = self.control(ipw.ToggleButton, "mv-go-play", tooltip=BUTTONS["play"][1])
        speed = self.control(
            ipw.Dropdown, "mv-desk mv-speed", description="Speed", options=SPEEDS, index=1
        )
        self.slider = self.control(ipw.IntSlider, "mv-wide", readout=False)
        self.transport: list[Any] = [*self.buttons.values(), self.slider, speed]
        self.transport.insert(list(BUTTONS).index("play"), play)
        self.owned += [
            ipw.jslink((self.view, "step"), (self.slider, "value")),
            ipw.jslink((self.view, "playing"), (play, "value")),
            ipw.jslink((self.view, "speed"), (speed, "index")),
        ]

    @property
    def step(self) -> int:
        """The step on show. It can be set; negative steps count from the end."""
        last = max(self.view.frames.total - 1, 0)  # an edit may have shortened the run
        return min(self.view.step, last)

    @step.setter
    def step(self, step: int) -> None:
        frames = self.view.frames
        step = step_among(frames.total, step)
        self.view.send(frames.batch([step]))  # the cell that set it may keep the kernel busy
        self.view.step = self.slider.value = step
        self.save()

    @property
    def record(self) -> Record:
        return super().record | {"step": self.step}

    def restore(self, record: Record) -> None:
        self.step = min(record.get("step", self.step), self.view.frames.total - 1)

    def go(self, where: str) -> None:
        """What `Button.click()` does from Python."""
        frames, step = self.view.frames, self.step
        places = {"first": 0, "back": step - 1, "next": step + 1, "last": frames.total - 1}
        self.step = max(0, min({**places, **frames.frame(step).go}[where], frames.total - 1))

    def show(self, frame: Callable[[int], Frame], total: int, step: int, **how: Any) -> None:
        # In this order the slider never clamps its value, which the link would copy to the view.
        self.slider.max = max(self.slider.max, total - 1)
        self.view.show(frame, total, step, **how)
        self.slider.value = step
        self.slider.max = total - 1

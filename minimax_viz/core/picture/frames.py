"""Scenes packed for the view, and the view's own files.

Frames share most of their groups, so a batch holds each group's SVG once, and a frame is a list
of places in that pool.
"""

import re
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any, NamedTuple

from .scene import Group, Scene, Text, moved, paragraph
from .svg import part, theme_css

SPEEDS = {"½×": 3000, "1×": 1500, "2×": 750, "4×": 375, "16×": 90}  # and ms between steps
BUTTONS = {  # the text and the tip of each; the CSS draws an icon where there is no text
    "first": ("", "First step (Home)"),
    "back": ("", "Step back (←)"),
    "next": ("next", "Next step (→)"),
    "last": ("", "Last step (End)"),
    "play": ("", "Play or pause (Space)"),
    "over": ("over", "Step over this subtree (O)"),
    "out": ("out", "Step out to the parent (U)"),
    "cut": ("next cut", "Next cut (C)"),
}


class Frame(NamedTuple):
    scene: Scene
    say: str  # the sentence
    step: int = 0
    tally: str = ""  # "step 3 of 43"
    go: Mapping[str, int] = {}  # the frames that "over", "out" and "cut" lead to
    focus: str = ""  # the id of the hit that takes the keyboard
    track: Sequence[float] = ()  # for a line to drag along, how far across it each frame lies

    def captioned(self, lines: int = 0) -> Scene:
        """The scene with its sentence and a margin, for print. `lines` keeps room for so many."""
        width, height, groups = self.scene
        text = paragraph(self.say, width)
        groups = [*groups, Group(0, height + 6, text)]
        height += 6 + 20 * max(len(text), lines)
        if self.tally:
            tally = Text(0, 0, self.tally, color="muted", anchor="end")
            groups.append(Group(width, height + 9, (tally,)))
            height += 16
        return Scene(width + 16, height + 16, moved(groups, 8, 8))


def batch(frames: Mapping[int, Frame]) -> dict[str, Any]:
    pool: dict[str, int] = {}
    packed = {
        str(index): {
            **frame._asdict(),
            "scene": [pool.setdefault(part(group), len(pool)) for group in frame.scene.groups],
            "say": getattr(frame.say, "runs", [(frame.say, "")]),  # each with its colour
            "size": [frame.scene.width, frame.scene.height],
        }
        for index, frame in frames.items()
    }
    return {"pool": list(pool), "frames": packed}


def asset(name: str) -> str:
    return (files("minimax_viz") / "core/widget/browser" / name).read_text(encoding="utf-8")


def view_css() -> str:
    return "\n".join([theme_css(), asset("view.css"), asset("motion.css")])


def view_script() -> str:
    """The view as one module, which is what anywidget and a single page can load."""
    modules = "".join(map(asset, ("notebook.js", "playhead.js", "view.js")))
    return re.sub(r"(?m)^import .*\n", "", modules)

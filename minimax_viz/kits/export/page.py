"""One HTML file that steps, plays and presents, with no kernel and no network."""

import json
import zlib
from base64 import b64encode
from bisect import bisect_left
from html import escape
from string import Template

from ...core.picture.frames import (
    BUTTONS,
    SPEEDS,
    Frame,
    asset,
    batch,
    view_css,
    view_script,
)
from ...core.picture.picture import DESK
from ...core.progress import tracked
from .films import Film

SIZES = {
    "desk": DESK,
    "tablet": (700, 462),
    "stage": (743, 346),
    "phone": (344, 440),
    "low": (620, 250),
}


def page_frame(frame: Frame, steps: list[int]) -> Frame:
    """The frame with each jump led to the next step that the page has."""
    last = len(steps) - 1
    go = {name: min(bisect_left(steps, goal), last) for name, goal in frame.go.items()}
    return frame._replace(go=go)


def page(film: Film, steps: list[int], code: bool) -> bytes:
    batches: dict[str, object] = {"pauses": list(SPEEDS.values())}
    for version, (name, size) in enumerate(SIZES.items()):
        panels = code and name not in ("stage", "low")
        frame = film.at(size, panels, with_title=name == "stage").frame
        doing = f"Drawing size {version + 1} of {len(SIZES)}: {{:,}} steps"
        numbered = enumerate(tracked(steps, doing))
        frames = {n: page_frame(frame(step), steps) for n, step in numbered}
        batches[name] = {**batch(frames), "version": version, "total": len(steps), "targets": 0}
    buttons = [
        f'<button class="mv-go-{name}" title="{tip}" aria-label="{text or name}">{text}</button>'
        for name, (text, tip) in BUTTONS.items()
        if name != "cut" or film.has_cuts
    ]
    speeds = [
        f'<option value="{n}"{" selected" if n == 1 else ""}>{speed}</option>'
        for n, speed in enumerate(SPEEDS)
    ]
    text = Template(asset("page.html")).substitute(
        title=escape(film.title or film.kind),
        css=view_css(),
        buttons="".join(buttons),
        speeds="".join(speeds),
        last=len(steps) - 1,
        batches=b64encode(zlib.compress(json.dumps(batches).encode())).decode(),
        script=view_script() + asset("page.js"),
    )
    return text.encode(errors="replace")

"""The picture that a notebook keeps in place of a widget."""

from html import escape
from string import Template

from ..picture.frames import asset
from ..picture.scene import Scene
from ..picture.svg import svg_image

RECORD = "application/vnd.minimax-viz+json"  # its output also has the record that it was drawn from
LABEL = Template(" ".join(asset("saved.html").split()))  # a file has each line as an item


def saved_picture(scene: Scene | None = None, name: str = "", line: str = "") -> str:
    """A label above the scene. `name` is its class, and `line` makes an edited widget again."""
    edited = line and f"<p>It was edited. This line makes it again:</p><pre>{escape(line)}</pre>"
    picture = svg_image(scene, "The widget, as it was saved") if scene else ""
    return f'<div class="mv-still {name}">{LABEL.substitute(name=name)}{edited}{picture}</div>'

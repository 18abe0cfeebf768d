"""The picture that a notebook keeps in place of a widget."""

from html import escape

from ..picture.scene import Scene
from ..picture.svg import svg_image

SAVED = "A saved picture. It comes to life in Jupyter, once the cells down to this one have run."
RUN_TO_HERE = '{"commands": ["notebook:run-all-above", "notebook:run-cell"]}'
REVIVE = (
    '<button class="mv-revive" data-commandlinker-command="apputils:run-all-enabled" '
    'style="padding:1px 10px;border:none;border-radius:5px;color:#fff;background-color:#0b5cad" '
    f'data-commandlinker-args="{escape(RUN_TO_HERE)}">Run to here</button>'
)
# Outside a notebook the button could do nothing. With no kernel, a widget says "model not found".
STYLE = (
    ".mv-revive:not(.jp-NotebookPanel *),"
    ".jp-OutputArea-child:has(+ .jp-OutputArea-child .mv-still img):not(:has(.mv-root))"
    "{display:none}"
)


def saved_label(line: str = "") -> str:
    """What stands above a saved picture. `line` is the Python that makes it, if it was edited."""
    label = f"<p>{REVIVE} <em>{SAVED}</em></p><style>{STYLE}</style>"
    if line:
        label += f"<p>It was edited. This line makes it again:</p><pre>{escape(line)}</pre>"
    return label


def saved_picture(scene: Scene, name: str, line: str = "") -> str:
    """The output that stands in for a widget once its kernel is gone. `name` is its class."""
    picture = svg_image(scene, "The widget, as it was saved")
    return f'<div class="mv-still {name}">{saved_label(line)}{picture}</div>'

"""Pictures inside a notebook's HTML, as images, which even an untrusted notebook shows."""

from base64 import b64encode
from html import escape
from importlib.util import find_spec

from ...core.picture import svg
from ...core.picture.scene import Scene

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


def has_matplotlib() -> bool:
    """It cannot be had where Python runs in a browser."""
    return find_spec("matplotlib") is not None


def svg_image(scene: Scene, description: str) -> str:
    data = b64encode(svg.document(scene).encode()).decode()
    return f'<img src="data:image/svg+xml;base64,{data}" alt="{escape(description)}">'


def image(scene: Scene, description: str) -> str:
    """A PNG, which more viewers of notebooks show; with no matplotlib, an SVG."""
    if not has_matplotlib():
        return svg_image(scene, description)
    from .mpl import DPI, figure_of, png

    figure = figure_of(scene)
    data, width = b64encode(png(figure)).decode(), round(figure.get_figwidth() * DPI)
    return f'<img src="data:image/png;base64,{data}" width="{width}" alt="{escape(description)}">'


def html_report(text: str, scene: Scene) -> str:
    picture = image(scene, "The input that the function failed on")
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(text)}</p>{picture}'
        "<p>Step through your own lines on this input with <code>.replay()</code>.</p></div>"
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

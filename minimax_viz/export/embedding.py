"""Pictures inside a notebook's HTML, as images, which even an untrusted notebook shows."""

from base64 import b64encode
from html import escape
from importlib.util import find_spec
from typing import TYPE_CHECKING

from ..drawing import svg
from ..drawing.scene import Scene

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# With no kernel, the output above a saved picture can only say "model not found".
HIDE_DEAD_WIDGET = (
    ".jp-OutputArea-child:has(+ .jp-OutputArea-child .mv-still):not(:has(.mv-root)){display:none}"
)


def has_matplotlib() -> bool:
    """It cannot be had where Python runs in a browser."""
    return find_spec("matplotlib") is not None


def png_image(figure: "Figure", description: str) -> str:
    from ..drawing.mpl import DPI, png

    data, width = b64encode(png(figure)).decode(), round(figure.get_figwidth() * DPI)
    return f'<img src="data:image/png;base64,{data}" width="{width}" alt="{escape(description)}">'


def svg_image(scene: Scene, description: str) -> str:
    data = b64encode(svg.document(scene).encode()).decode()
    return f'<img src="data:image/svg+xml;base64,{data}" alt="{escape(description)}">'


def html_report(text: str, scene: Scene) -> str:
    description = "The input that the function failed on"
    if has_matplotlib():
        from ..drawing.mpl import figure_of

        picture = png_image(figure_of(scene), description)
    else:
        picture = svg_image(scene, description)
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(text)}</p>{picture}'
        "<p>Step through your own lines on this input with <code>.replay()</code>.</p></div>"
    )


def saved_picture(scene: Scene, name: str) -> dict[str, str]:
    """The output that stands in for a widget once its kernel is gone. `name` is its class."""
    line = "<p><em>This is a saved picture. Run the cell again to bring it to life.</em></p>"
    picture = svg_image(scene, "The widget, as it was last drawn")
    html = f'<div class="mv-still {name}"><style>{HIDE_DEAD_WIDGET}</style>{line}{picture}</div>'
    return {"text/html": html}

"""Pictures inside a notebook's HTML. They are PNGs, which even an untrusted notebook shows."""

from base64 import b64encode
from html import escape

from matplotlib.figure import Figure

from ..drawing.mpl import DPI, figure_of, png
from ..drawing.scene import Scene


def image(figure: Figure, description: str) -> str:
    data, width = b64encode(png(figure)).decode(), round(figure.get_figwidth() * DPI)
    return f'<img src="data:image/png;base64,{data}" width="{width}" alt="{escape(description)}">'


def html_report(text: str, scene: Scene) -> str:
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(text)}</p>'
        f"{image(figure_of(scene), 'The input that the function failed on')}"
        "<p>Step through your own lines on this input with <code>.replay()</code>.</p></div>"
    )

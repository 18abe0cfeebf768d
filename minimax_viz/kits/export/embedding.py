"""Pictures inside a notebook's HTML, as images, which even an untrusted notebook shows."""

from base64 import b64encode
from html import escape
from importlib.util import find_spec

from ...core.picture.scene import Scene
from ...core.picture.svg import svg_image


def has_matplotlib() -> bool:
    """Is matplotlib installed? It is not where Python runs in a browser."""
    return find_spec("matplotlib") is not None


def image(scene: Scene, description: str) -> str:
    """A PNG, which more viewers of notebooks show; with no matplotlib, an SVG."""
    if not has_matplotlib():
        return svg_image(scene, description)
    from .mpl import DPI, figure_of, png

    figure = figure_of(scene)
    data, width = b64encode(png(figure)).decode(), round(figure.get_figwidth() * DPI)
    return f'<img src="data:image/png;base64,{data}" width="{width}" alt="{escape(description)}">'

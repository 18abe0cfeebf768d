"""Pictures inside a notebook's HTML, as images, which even an untrusted notebook shows."""

from base64 import b64encode
from html import escape

from ..drawing import svg
from ..drawing.scene import Scene

# With no kernel, the output above a saved picture can only say "model not found".
HIDE_DEAD_WIDGET = (
    ".jp-OutputArea-child:has(+ .jp-OutputArea-child .mv-still):not(:has(.mv-root)){display:none}"
)


def image(scene: Scene, description: str) -> str:
    data = b64encode(svg.document(scene).encode()).decode()
    return f'<img src="data:image/svg+xml;base64,{data}" alt="{escape(description)}">'


def html_report(text: str, scene: Scene) -> str:
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(text)}</p>'
        f"{image(scene, 'The input that the function failed on')}"
        "<p>Step through your own lines on this input with <code>.replay()</code>.</p></div>"
    )


def saved_picture(scene: Scene, name: str) -> dict[str, str]:
    """The output that stands in for a widget once its kernel is gone. `name` is its class."""
    line = "<p><em>This is a saved picture. Run the cell again to bring it to life.</em></p>"
    picture = image(scene, "The widget, as it was last drawn")
    html = f'<div class="mv-still {name}"><style>{HIDE_DEAD_WIDGET}</style>{line}{picture}</div>'
    return {"text/html": html}

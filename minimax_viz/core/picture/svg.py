"""The SVG painter."""

import re
from base64 import b64encode
from functools import lru_cache
from html import escape

from .scene import COLORS, CORNER, Box, Dots, Group, Lines, Scene, Shape, Text

SANS = "Arial, 'Liberation Sans', Helvetica, 'DejaVu Sans', sans-serif"
MONO = "Menlo, Consolas, 'DejaVu Sans Mono', monospace"
FONTS = {"plain": "", "bold": ' font-weight="bold"', "mono": f' font-family="{MONO}"'}
SPACES = "<style>text{white-space:pre}</style>"  # Chromium does not inherit the root's xml:space
ROOT = f'font-family="{SANS}" stroke-linejoin="round" stroke-linecap="round" xml:space="preserve"'


def safe(text: str) -> str:
    """Text as XML. Control characters have no spelling there."""
    return escape(re.sub("[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", text))


def n(number: float) -> str:
    return f"{round(number, 1):g}"


def paint(color: str) -> str:
    return COLORS[color][0] if color else "none"


def outline(shape: Lines | Dots | Box) -> str:
    """The element and its geometry, without the paint."""
    if isinstance(shape, Box):
        x, y, w, h = map(n, shape[:4])
        return f'rect x="{x}" y="{y}" width="{w}" height="{h}" rx="{CORNER}"'
    if isinstance(shape, Dots):
        r = shape.radius
        half = f"a{n(r)} {n(r)} 0 1 0 "
        path = "".join(
            f"M{n(x - r)} {n(y)}{half}{n(2 * r)} 0{half}{n(-2 * r)} 0" for x, y in shape.centers
        )
    else:
        close = "Z" if shape.fill else ""
        lines = (" ".join(f"{n(x)} {n(y)}" for x, y in line) for line in shape.lines)
        path = "".join(f"M{line}{close}" for line in lines)
    return f'path d="{path}"'


@lru_cache(maxsize=8192, typed=True)
def element(shape: Shape) -> str:
    if isinstance(shape, Text):
        anchor = "" if shape.anchor == "start" else f' text-anchor="{shape.anchor}"'
        spans = (f'<tspan fill="{paint(color)}">{safe(text)}</tspan>' for text, color in shape.runs)
        inside = "".join(spans) or safe(shape.text)
        return (
            f'<text x="{n(shape.x)}" y="{n(shape.baseline)}" font-size="{shape.size:g}" '
            f'fill="{paint(shape.color)}"{anchor}{FONTS[shape.font]}>{inside}</text>'
        )
    pen = f' stroke="{paint(shape.stroke)}" stroke-width="{shape.width:.2g}"'
    dashes = ' stroke-dasharray="3 3"' if shape.dashed else ""
    return f'<{outline(shape)} fill="{paint(shape.fill)}"{pen if shape.stroke else ""}{dashes}/>'


@lru_cache(maxsize=4096)
def part(group: Group) -> str:
    """One group, as the view paints it."""
    inside, hit = "".join(map(element, group.shapes)), group.hit
    if hit:
        reach = hit.area.width if isinstance(hit.area, Lines) else 0
        edit = "" if hit.edit is None else f' data-edit="{safe(hit.edit)}"'
        inside += (
            f'<{outline(hit.area)} stroke-width="{reach}" data-hit="{hit.id}"{edit} role="button"'
            f' aria-label="{safe(hit.label)}" tabindex="{0 if hit.tab else -1}"/>'
        )
    motion = ""
    if start := group.comes_from:
        motion = f' class="mv-moves" style="--mv-from:{n(start[0])}px {n(start[1])}px"'
    return f'<g transform="translate({n(group.x)} {n(group.y)})"{motion}>{inside}</g>'


def document(scene: Scene) -> str:
    w, h = n(scene.width), n(scene.height)
    parts = "\n".join(part(group._replace(hit=None, comes_from=None)) for group in scene.groups)
    ground = f'<rect width="{w}" height="{h}" fill="{paint("paper")}"/>'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{w}" height="{h}" viewBox="0 0 {w} {h}" '
        f"{ROOT}>{SPACES}\n{ground}\n{parts}\n</svg>\n"
    )


def theme_css() -> str:
    """The colours as CSS variables, which also repaint the SVG on a dark page."""
    names = {name: "--mv-" + name.replace(" ", "-") for name in COLORS}
    light, dark = ("".join(f"{names[k]}:{v[n]};" for k, v in COLORS.items()) for n in (0, 1))
    on_dark = '[data-jp-theme-light="false"] .mv-root'
    rules = [f".mv-root{{{light}font-family:{SANS}}}", f"{on_dark}{{{dark}color-scheme:dark}}"]
    rules += [
        f'{on_dark} [{part}="{paint(name)}"]{{{part}:var({names[name]})}}'
        for name in COLORS
        for part in ("fill", "stroke")
    ]
    return "\n".join(rules)


def svg_image(scene: Scene, description: str) -> str:
    """The scene as an HTML image, which even an untrusted notebook shows."""
    data = b64encode(document(scene).encode()).decode()
    return f'<img src="data:image/svg+xml;base64,{data}" alt="{escape(description)}">'

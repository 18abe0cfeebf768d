"""The TikZ painter: a document for pdflatex, or a picture to go in one."""

import unicodedata
from collections.abc import Sequence

from ...core.errors import InputError
from ...core.picture.scene import COLORS, CORNER, Box, Dots, Group, Scene, Text
from ...core.picture.svg import n

POINT = 0.75
ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}
FONTS = {"plain": r"\sffamily", "bold": r"\sffamily\bfseries", "mono": r"\ttfamily"}
MATH = {
    "−": "mathord{-}",
    "≥": "geq",
    "≤": "leq",
    "≈": "approx",
    "≲": r"stackrel{<}{\sim}",
    "≳": r"stackrel{>}{\sim}",
    "↑": "uparrow",
    "∞": "infty",
    "×": "times",
    "→": "rightarrow",
}
# Each of these is set rightly whatever the document's font encoding.
SPELLED = (
    {char: "\\" + char for char in "#$%&{}"}
    | {char: rf"${{\{name}}}$" for char, name in MATH.items()}
    | {char: f"${{{char}}}$" for char in "<>|"}
    | {char: rf"\texttt{{\symbol{{{ord(char)}}}}}" for char in '\\^~"`_'}
    | {char: rf"{{\fontencoding{{T1}}\selectfont {char}}}" for char in "«»ÐðÞþĄąĐđĘęĮįŊŋŲų"}
    | {" ": "~", "-": "-{}", ",": ",{}", "'": "'{}"}
)
TALLEST = 0.78  # of the text's height, which leaves a slide room for its title


def latex(char: str) -> str:
    if char in SPELLED:
        return SPELLED[char]
    *kind, letter = unicodedata.name(char, "?").lower().split()
    if kind == ["greek", "small", "letter"] and letter != "omicron":
        return f"$\\{letter.replace('lamda', 'lambda')}$"
    if (char <= "ž" and char.isprintable() and char not in "ĦħĸĿŀŉŦŧ") or char in "…“”‘’–—€":
        return char
    raise InputError(f"pdflatex cannot set {char!r}. Rename what has it, or save as .svg or .html.")


def color(name: str) -> str:
    return "mv" + name.replace(" ", "")


def commands(group: Group) -> list[str]:
    def at(x: float, y: float) -> str:
        return f"({n(group.x + x)},{n(group.y + y)})"

    lines = []
    for shape in group.shapes:
        if isinstance(shape, Text):
            size = f"{shape.size * POINT:g}"
            font = rf"\fontsize{{{size}}}{{{size}}}{FONTS[shape.font]}"
            style = f"anchor={ANCHORS[shape.anchor]},text={color(shape.color)},font={font}"
            text = "".join(map(latex, unicodedata.normalize("NFC", shape.text)))
            lines.append(rf"\node[{style}] at {at(shape.x, shape.baseline)} {{{text}}};")
            continue
        stroke = f"draw={color(shape.stroke)},line width={shape.width * POINT:.2g}bp"
        options = [stroke] if shape.stroke else []
        options += [f"fill={color(shape.fill)}"] if shape.fill else []
        options += ["dash pattern=on 2bp off 2.5bp"] if shape.dashed else []
        if isinstance(shape, Box):
            options.append(f"rounded corners={CORNER * POINT}bp")
            path = f"{at(shape.x, shape.y)} rectangle {at(shape.x + shape.w, shape.y + shape.h)}"
        elif isinstance(shape, Dots):
            radius = f"{shape.radius * POINT:.2f}bp"
            path = " ".join(f"{at(*center)} circle[radius={radius}]" for center in shape.centers)
        else:
            end = " -- cycle" if shape.fill else ""
            path = " ".join(" -- ".join(at(*point) for point in line) + end for line in shape.lines)
        lines.append(rf"\path[{','.join(options)}] {path};")
    return lines


def picture(scenes: Sequence[Scene]) -> list[str]:
    """The lines of one tikzpicture. With several scenes, each is on a Beamer slide of its own."""
    lines = [
        rf"\begin{{tikzpicture}}[x={POINT}bp,y=-{POINT}bp,inner sep=0,",
        "  line cap=round,line join=round]",
        *(rf"\definecolor{{{color(k)}}}{{HTML}}{{{v[0][1:].upper()}}}" for k, v in COLORS.items()),
        rf"\useasboundingbox (0,0) rectangle ({n(scenes[0].width)},{n(scenes[0].height)});",
    ]
    for number, scene in enumerate(scenes, 1):
        drawn = [line for group in scene.groups for line in commands(group)]
        lines += [rf"\only<{number}>{{", *drawn, "}"] if len(scenes) > 1 else drawn
    return [*lines, r"\end{tikzpicture}%"]


def for_input(scenes: Sequence[Scene]) -> str:
    """A picture as wide as the line, unless it would then be too tall."""
    widest = rf"{TALLEST * scenes[0].width / scenes[0].height:.3f}\textheight"
    width = rf"\ifdim\linewidth<{widest}\linewidth\else{widest}\fi"
    return "\n".join([rf"\noindent\resizebox{{{width}}}{{!}}{{%", *picture(scenes), "}%", ""])


def document(scene: Scene) -> str:
    width, height = scene.width * POINT + 2, scene.height * POINT + 2
    lines = [
        r"\documentclass{article}",
        r"\usepackage[T1]{fontenc}",
        r"\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}",
        rf"\usepackage[papersize={{{n(width)}bp,{n(height)}bp}},margin=0bp]{{geometry}}",
        r"\usepackage{tikz}",
        r"\pagestyle{empty}",
        r"\begin{document}\noindent",
        *picture([scene]),
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"

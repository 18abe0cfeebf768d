"""PDFs and GIFs copy what was painted once. They must be what matplotlib paints page by page."""

import io

import matplotlib.style
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image, ImageColor, ImageSequence
from pypdf import PdfReader

import minimax_viz as mv
from minimax_viz.drawing import mpl
from minimax_viz.drawing.frames import frame_of
from minimax_viz.drawing.picture import Picture
from minimax_viz.drawing.scene import COLORS, Box, Group, Scene
from minimax_viz.export import printing

pytestmark = pytest.mark.slow
SOURCES = [{"Åg$x$": [[3, 5], [2, 9]]}, mv.TicTacToe("XOXOOX...")]
STYLE = {
    "font.style": "italic",
    "font.stretch": "condensed",
    "text.hinting": "none",
    "text.antialiased": False,
    "patch.antialiased": False,
    "path.sketch": (1, 100, 2),
    "path.snap": False,
    "lines.scale_dashes": False,
    "figure.frameon": False,
    "figure.constrained_layout.use": True,
    "pdf.compression": 0,
    "pdf.use14corefonts": True,
    "savefig.bbox": "tight",
    "savefig.transparent": True,
    "text.usetex": True,
}


def scenes_of(source):
    run = mv.search(source, "alphabeta")
    steps = [0, 1, 2, *range(len(run.steps))[-5:]]
    return [frame_of(Picture(run), step).captioned(3) for step in steps]


@pytest.mark.parametrize("source", SOURCES, ids=["tree", "board"])
def test_each_frame_of_a_gif_is_the_figure_of_its_step(source):
    scenes = scenes_of(source)
    with Image.open(io.BytesIO(printing.gif(scenes))) as gif:
        for scene, frame in zip(scenes, ImageSequence.Iterator(gif), strict=True):
            canvas = FigureCanvasAgg(mpl.figure_of(scene))
            canvas.draw()
            wanted = np.asarray(canvas.buffer_rgba(), int)[..., :3]
            errors = abs(np.asarray(frame.convert("RGB"), int) - wanted)
            assert errors.max() < 40  # a GIF has few colours, but a lost mark is off by 100 or more
            assert errors.mean() < 0.5


def test_a_gif_keeps_each_of_our_colours_exactly():
    boxes = [Box(20 * n, 0, 20, 20, "", fill=name) for n, name in enumerate(COLORS)]
    data = printing.gif([Scene(20 * len(boxes), 20, [Group(0, 0, tuple(boxes))])])
    with Image.open(io.BytesIO(data)) as gif:
        found = [gif.convert("RGB").getpixel((box.x + 10, 10)) for box in boxes]
    assert found == [ImageColor.getrgb(light) for light, _ in COLORS.values()]


def marks_on(page):
    """What is painted, in order, each with its colour, width and dashes: a PDF's pen, followed."""
    pen, saved, marks, path = {b"rg": [0] * 3, b"RG": [0] * 3, b"w": [1], b"d": [[], 0]}, [], [], []
    for operands, operator in page.get_contents().operations:
        if operator == b"q":
            saved.append(dict(pen))
        elif operator == b"Q":
            pen = saved.pop()
        elif operator in (b"g", b"G"):
            pen[b"rg" if operator == b"g" else b"RG"] = operands * 3
        elif operator in pen:
            pen[operator] = operands
        elif operator in (b"m", b"l", b"c", b"cm"):
            path += [round(number, 2) for number in operands]
        elif operator in (b"S", b"B", b"f", b"TJ"):
            fill = [pen[b"rg"]] if operator != b"S" else []
            stroke = [pen[b"RG"], pen[b"w"], pen[b"d"]] if operator in (b"S", b"B") else []
            marks.append((operator, path, fill, stroke))
            path = []
    assert not saved
    return marks


@pytest.mark.parametrize("source", SOURCES, ids=["tree", "board"])
def test_each_page_of_a_pdf_is_the_figure_of_its_step(source):
    scenes = [*scenes_of(source)[::3], Scene(96, 48, [Group(4, 4, (Box(0, 0, 9, 9),))])]
    for scene, page in zip(scenes, PdfReader(io.BytesIO(printing.pdf(scenes))).pages, strict=True):
        file = io.BytesIO()
        with matplotlib.rc_context({"pdf.fonttype": 42}):
            mpl.figure_of(scene).savefig(file, format="pdf")
        (wanted,) = PdfReader(file).pages
        assert page.mediabox == wanted.mediabox
        assert page.extract_text() == wanted.extract_text()
        assert marks_on(page) == marks_on(wanted) != []


@pytest.mark.parametrize("suffix", [".png", ".pdf", ".gif"])
def test_a_users_style_changes_no_byte_and_is_left_as_it_was(suffix, tmp_path):
    run = mv.search([[3, 5], [2, 9]], "alphabeta")
    with matplotlib.style.context(["dark_background", "ggplot", STYLE]):
        styled = mv.save(run, tmp_path / f"styled{suffix}", steps=-1).read_bytes()
        assert matplotlib.rcParams["font.style"] == "italic"
    assert styled == mv.save(run, tmp_path / f"plain{suffix}", steps=-1).read_bytes()

"""A page of a PDF and a frame of a GIF must be what matplotlib paints for that step alone."""

import io
import shutil
import subprocess

import matplotlib.style
import numpy as np
import pytest
from PIL import Image, ImageColor, ImageFilter, ImageSequence
from pypdf import PdfReader

import minimax_viz as mv
from minimax_viz.core.picture.scene import COLORS, Box, Group, Scene, Text
from minimax_viz.core.run_picture import RunPicture
from minimax_viz.kits.export import mpl, pdf
from minimax_viz.kits.export.gif import gif

from ...conftest import missing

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
    return [RunPicture(run).frame(step).captioned(3) for step in steps]


@pytest.mark.parametrize("source", SOURCES, ids=["tree", "board"])
def test_each_frame_of_a_gif_is_the_figure_of_its_step(source):
    scenes = scenes_of(source)
    bare = [without_text(scene) for scene in scenes]  # only matplotlib kerns
    with Image.open(io.BytesIO(gif(bare))) as file:
        frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(file)]
    assert len(frames) == len(scenes)
    for scene, frame in zip(bare, frames, strict=True):
        assert difference_from(scene, frame.resize((2 * frame.width, 2 * frame.height))) < 45
    assert difference_from(bare[0], frame.resize((2 * frame.width, 2 * frame.height))) > 70


def test_a_gif_keeps_each_of_our_colours_exactly():
    boxes = [Box(20 * n, 0, 20, 20, "", fill=name) for n, name in enumerate(COLORS)]
    data = gif([Scene(20 * len(boxes), 20, [Group(0, 0, tuple(boxes))])])
    with Image.open(io.BytesIO(data)) as file:
        found = [file.convert("RGB").getpixel((box.x + 10, 10)) for box in boxes]
    assert found == [ImageColor.getrgb(light) for light, _ in COLORS.values()]


def difference(scene, data, number=1):
    if not shutil.which("pdftoppm"):
        missing("pdftoppm")
    command = ["pdftoppm", "-r", "192", "-f", str(number), "-l", str(number)]
    page = Image.open(io.BytesIO(subprocess.check_output(command, input=data)))
    return difference_from(scene, page)


def difference_from(scene, page):
    """How far an image is from matplotlib's picture at worst, with both a little blurred."""
    wanted = Image.open(io.BytesIO(mpl.png(mpl.figure_of(scene)))).convert("RGB")
    assert page.size == pytest.approx(wanted.size, abs=1)
    pair = (image.crop((0, 0, *wanted.size)) for image in (page, wanted))
    one, other = (np.asarray(image.filter(ImageFilter.BoxBlur(6)), int) for image in pair)
    return abs(one - other)[:-8, :-8].max()


def without_text(scene):
    def outlines(group):
        return group._replace(shapes=[s for s in group.shapes if not isinstance(s, Text)])

    return scene._replace(groups=list(map(outlines, scene.groups)))


@pytest.mark.parametrize("source", SOURCES, ids=["tree", "board"])
def test_each_page_of_a_pdf_is_the_figure_of_its_step(source):
    scenes = scenes_of(source)[::3]
    first, _, last = bare = [without_text(scene) for scene in scenes]  # only matplotlib kerns
    data = pdf.document(bare)
    assert difference(first, data) < 45 and difference(last, data, 3) < 45
    assert difference(first, data, 3) > 70
    data = pdf.document(scenes)
    for scene, page in zip(scenes, PdfReader(io.BytesIO(data)).pages, strict=True):
        texts = [text.text for text in mpl.texts_in(scene)]
        assert "".join(page.extract_text().split()) == "".join("".join(texts).split())


@pytest.mark.parametrize("anchor", ["start", "middle", "end"])
@pytest.mark.parametrize("name", ["בוחן $2$", "اختبار", "Δοκιμή"])
def test_a_pdf_sets_other_scripts_as_matplotlib_does(name, anchor):
    scene = Scene(300, 60, [Group(150, 30, (Text(0, 0, name, 24, anchor=anchor, font="bold"),))])
    assert difference(scene, pdf.document([scene])) < 70


def test_a_letter_that_the_font_lacks_is_not_dropped_in_silence(tmp_path):
    with pytest.warns(UserWarning, match="missing from"):
        mv.save({"木": [1, 2]}, tmp_path / "r.pdf", steps=0)


@pytest.mark.parametrize("suffix", [".png", ".pdf", ".gif"])
def test_a_users_style_changes_no_byte_and_is_left_as_it_was(suffix, tmp_path):
    run = mv.search([[3, 5], [2, 9]], "alphabeta")
    with matplotlib.style.context(["dark_background", "ggplot", STYLE]):
        styled = mv.save(run, tmp_path / f"styled{suffix}", steps=-1).read_bytes()
        assert matplotlib.rcParams["font.style"] == "italic"
    assert styled == mv.save(run, tmp_path / f"plain{suffix}", steps=-1).read_bytes()

"""PNGs of what a lesson draws with its own code, taken in real JupyterLab. It needs Chromium.

A widget shows nothing without a kernel, and an untrusted notebook shows no SVG. The picture of
the cell that is tagged "cover" is also attached to the lesson's first cell, as cover.png.
"""

import contextlib
import io
import shutil
import tempfile
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_output
from PIL import Image, ImageOps
from playwright.sync_api import Locator

from minimax_viz.core.widget.saved import saved_picture
from tests import lab

WIDGET, SVG = "application/vnd.jupyter.widget-view+json", "image/svg+xml"


def add_screenshots(book: NotebookNode, path: Path) -> None:
    """Give a lesson that has just been run a PNG beside each SVG, and in place of each widget."""
    cells = [cell for cell in book.cells if cell.cell_type == "code"]
    if not any(map(draws, cells)):
        return
    with running(path) as on_screen:
        for cell, element in zip(cells, on_screen.all(), strict=True):
            if not draws(cell):
                continue
            data = cell.outputs[-1].data
            data["image/png"] = screenshot(element.locator(".jp-OutputArea-output").last)
            if data.pop(WIDGET, None):
                label = {"text/html": saved_picture()}
                cell.outputs.insert(-1, new_output("display_data", label))  # type: ignore[no-untyped-call]
            if "cover" in cell.metadata.get("tags", ()):
                cover = screenshot(element.locator(".widget-html"))  # without its dead controls
                book.cells[0].attachments = {"cover.png": {"image/png": cover}}


def draws(cell: NotebookNode) -> bool:
    """Is its last output an SVG, or a widget that is not one of the package's?"""
    return bool(cell.outputs and {WIDGET, SVG} & set(cell.outputs[-1].get("data", ())))


@contextlib.contextmanager
def running(path: Path) -> Iterator[Locator]:
    """The code cells of a copy of the lesson, in JupyterLab, once all have run."""
    with tempfile.TemporaryDirectory() as folder, lab.launched() as browser:
        shutil.copy(path, folder)
        page, server = browser.new_page(viewport={"width": 1280, "height": 900}), lab.Server(folder)
        try:
            server.open(page, path.name)
            cells = page.locator(".jp-CodeCell")
            for menu, item in ("Edit", "Clear Outputs of All Cells"), ("Run", "Run All Cells"):
                page.get_by_role("menuitem", name=menu, exact=True).click()
                page.locator(".lm-Menu").get_by_text(item, exact=True).click()
            last_prompt = cells.last.locator(".jp-InputPrompt", has_text=f"[{cells.count()}]")
            last_prompt.wait_for(state="attached", timeout=120_000)
            yield cells
        finally:
            server.stop()


def screenshot(output: Locator) -> str:
    """A PNG in base 64, without the white space to the right of the drawing."""
    output.locator("img, svg").last.wait_for()
    picture, file = Image.open(io.BytesIO(output.screenshot())).convert("RGB"), io.BytesIO()
    _, _, right, _ = ImageOps.invert(picture).getbbox() or (0, 0, picture.width, 0)
    picture = picture.crop((0, 0, min(right + 12, picture.width), picture.height))
    picture.quantize(96, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(file, "png")
    return b64encode(file.getvalue()).decode()

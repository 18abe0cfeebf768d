"""Run the lessons and save their outputs, with a label and a PNG in place of each widget.

A notebook that was saved elsewhere is not trusted, and GitHub shows no widget, but both show a PNG.
Name some lessons to run only those.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from screenshots import add_screenshots

ROOT = Path(__file__).parent.parent
STILLS = """
import io
from PIL import Image
from minimax_viz.kits.export.mpl import figure_of, png
from minimax_viz.core.widget.panel import Panel
from minimax_viz.core.widget.saved import saved_picture

def _still(panel):
    scene, file = panel.still(), io.BytesIO()
    picture = Image.open(io.BytesIO(png(figure_of(scene)))).convert("RGB")
    picture.quantize(96, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(file, "png")
    data = {"image/png": file.getvalue(), "text/plain": repr(panel)}
    display({"text/html": saved_picture()}, raw=True)
    display(data, metadata={"image/png": {"width": round(scene.width)}}, raw=True)

_ = get_ipython().display_formatter.ipython_display_formatter.for_type(Panel, _still)
"""


def run(path: Path) -> None:
    book = nbformat.read(path, 4)  # type: ignore[no-untyped-call]
    arguments = [f"--IPKernelApp.code_to_run={STILLS}"]
    client = NotebookClient(
        book,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        extra_arguments=arguments,
    )
    client.execute(cwd=path.parent)
    for cell in book.cells:
        if cell.cell_type == "code":  # progress leaves an empty output behind
            cell.outputs = [out for out in cell.outputs if out.get("data") != {}]
    book.metadata.language_info = {"name": "python"}
    add_screenshots(book, path)
    nbformat.write(book, path)  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    named = [Path(name).resolve() for name in sys.argv[1:]]
    for lesson in named or sorted(ROOT.glob("notebooks/*.ipynb")):
        run(lesson)

"""`figure`: one picture of a run, painted by matplotlib where that is installed."""

import os
from typing import TYPE_CHECKING

from ..drawing import svg
from ..drawing.frames import frame_of
from ..drawing.papers import paper_scene
from ..drawing.picture import Picture
from ..drawing.scene import Scene
from ..errors import Advice, InputError, one_of
from ..run import Run, search
from .embedding import has_matplotlib, svg_image
from .files import target, write_all

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def need_matplotlib(what: str) -> None:
    if not has_matplotlib():
        raise InputError(
            f"{what} needs matplotlib, which is not here; .svg, .html and .tex do not."
        )


class SvgFigure:
    """What stands in for a matplotlib figure where there is no matplotlib."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    def savefig(self, path: str | os.PathLike[str]) -> None:
        file = target(path)
        if file.suffix.lower() != ".svg":
            need_matplotlib(f"Saving as {file.name}")
        write_all([(file, svg.document(self.scene).encode())])

    def _repr_html_(self) -> str:
        return svg_image(self.scene, "The figure")

    def __repr__(self) -> str:
        return "<figure>"


def run_of(thing: object, show: str) -> Run:
    """A run as it is, the run on show in a widget, or else the minimax search of a source."""
    if show == "step" and hasattr(thing, "solved"):
        raise InputError(
            "A picture of this practice's search would give its answers away.",
            Advice("For the bare tree, pass {}.", "show", "question"),
        )
    run = getattr(thing, "run", thing)
    return run if isinstance(run, Run) else search(thing)


def checked_show(show: str, steps: object) -> str:
    show = one_of("show", show, "step", "question", "answer")
    if show != "step" and steps is not None:
        raise InputError(f"The {show} is one picture, of no step in particular. Choose no step.")
    return show


def figure(run: Run, step: int | None = None, *, show: str = "step") -> "Figure | SvgFigure":
    """The picture of a step, by default the last, with its sentence.

    show="question": only the tree and its leaves.
    show="answer": the finished tree with its cuts, α and β, and no caption.
    """
    show = checked_show(show, step)
    run = run_of(run, show)
    if show == "step":
        scene = frame_of(Picture(run, panels=False), run.step_number(step)).captioned()
    else:
        scene = paper_scene(run, show == "answer")
    if not has_matplotlib():
        return SvgFigure(scene)
    from ..drawing.mpl import figure_of

    return figure_of(scene)

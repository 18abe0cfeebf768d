"""`figure`: one picture of a run, painted by matplotlib where that is installed."""

import os
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from ...core.errors import Advice, InputError, one_of
from ...core.picture import svg
from ...core.picture.picture import DESK
from ...core.picture.scene import Scene
from ...core.picture.svg import svg_image
from ...core.run import Run, step_among
from .embedding import has_matplotlib
from .files import target, write_all
from .films import film_of, run_of
from .papers import WINDOWS, paper_scene

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def need_matplotlib(what: str) -> None:
    if not has_matplotlib():
        raise InputError(f"{what} needs matplotlib, which is not here. Use .svg, .html or .tex.")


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


def as_figure(scene: Scene) -> "Figure | SvgFigure":
    if not has_matplotlib():
        return SvgFigure(scene)
    from .mpl import figure_of

    return figure_of(scene)


@runtime_checkable
class HasPaper(Protocol):
    """Something that draws its own question and answer."""

    def paper(self, show: str) -> Scene | None: ...


def own_scene(thing: object, show: str, steps: object, windows: str) -> Scene | None:
    """The picture of a question, of an answer, or of a thing with no steps. None for a step."""
    show = one_of("show", show, "step", "question", "answer")
    windows, scene = one_of("windows", windows, *WINDOWS), None
    if windows == "first" and (show == "step" or isinstance(thing, HasPaper)):
        raise InputError(
            "Only the answer of a search can show α and β as each node is entered.",
            Advice("For that, pass {}.", "show", "answer"),
        )
    if isinstance(thing, HasPaper):
        scene = thing.paper(show)
    elif show != "step":
        scene = paper_scene(run_of(thing), show == "answer", windows=windows)
    if scene and steps is not None:
        raise InputError("That is one picture, of no step in particular. Choose no step.")
    return scene


def figure(
    run: Run, step: int | None = None, *, show: str = "step", windows: str = "last"
) -> "Figure | SvgFigure":
    """The picture of a step, by default the last, with its sentence.

    show="question": only the tree and its leaves.
    show="answer": the finished tree with its cuts, α and β, and no caption.
    windows="first": an answer has α and β as each node is entered, not as it finishes.
    """
    scene = own_scene(run, show, step, windows)
    if scene is None:
        film = film_of(run)
        step = step_among(film.total, -1 if step is None else step)
        scene = film.at(DESK, panels=False).frame(step).captioned()
    return as_figure(scene)

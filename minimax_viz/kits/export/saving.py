"""`save`: a run as a file, in the format that the suffix names."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from numbers import Integral
from pathlib import Path

from ...core.errors import Advice, InputError, TooLarge, brief
from ...core.picture import svg
from ...core.picture.picture import DESK
from ...core.picture.scene import Point, Scene
from ...core.progress import bulk
from ...core.run import Run, step_among
from . import tikz
from .figures import need_matplotlib, own_scene
from .files import target, write_all
from .films import Film, film_of
from .page import page
from .slides import SLIDE, of_one_size, slides

Steps = int | str | Iterable[int] | None
MOST_STEPS = {".html": 2000, ".pdf": 500, ".gif": 300, ".png": 200, ".svg": 200, ".tex": 200}
STILLS = (".png", ".svg", ".tex")


def chosen_steps(film: Film, steps: Steps, most: int, what: str) -> list[int]:
    """The steps asked for, in order. Too many is an error, so none is ever dropped."""
    if isinstance(steps, str) and steps == "overview":
        steps = film.overview(min(most, 200))
    elif steps is None or (isinstance(steps, str) and steps == "all"):
        steps = range(film.total)
    elif isinstance(steps, Integral):
        steps = [int(steps)]
    elif isinstance(steps, str) or not isinstance(steps, Iterable):
        raise InputError(f"steps is {brief(steps)}. Give a step, a list, 'all' or 'overview'.")
    chosen = list(islice(steps, most + 1))
    if len(chosen) > most:
        raise TooLarge(
            f"{what} holds up to {most:,} steps, and this run has {film.total:,}.",
            Advice("Choose some, as in {}.", "steps", range(50)),
            Advice("Or step over the deep subtrees, with {}.", "steps", "overview"),
        )
    if not chosen:
        raise InputError("steps is empty. Give at least one step.")
    return sorted({step_among(film.total, step) for step in chosen})


def painted(
    suffix: str, scenes: Iterator[Scene], standalone: bool = True, page_size: Point | None = None
) -> bytes:
    if suffix == ".svg":
        return svg.document(next(scenes)).encode()
    if suffix == ".tex":
        return (tikz.document(next(scenes)) if standalone else tikz.for_input([*scenes])).encode()
    need_matplotlib(f"A {suffix} file")
    if suffix == ".png":  # each of these is slow to import
        from . import mpl

        return mpl.png(mpl.figure_of(next(scenes)))
    if suffix == ".gif":
        from .gif import gif

        return gif(scenes)
    from . import pdf

    return pdf.document(scenes, page_size)


@bulk()
def save(
    run: Run,
    path: str | os.PathLike[str],
    *,
    steps: Steps = None,
    hide_leaves: bool = False,
    show: str = "step",
    windows: str = "last",
    code: bool | None = None,
    standalone: bool = True,
) -> Path | list[Path]:
    """Save a run as .html, .pdf or .gif (every step), or as .png, .svg or .tex (the last step).

    steps: one step, several, "all", or "overview", which steps over deep subtrees.
    Several stills go to numbered files, and their list is returned.
    hide_leaves: show each leaf as ? until it is read.
    show, windows: one clean picture, of the question or the answer, as in `figure`.
    code: show the code and the stack. By default .html, .pdf and .gif do.
    standalone=False: a .tex holds one picture to `\\input`; several steps are Beamer overlays.
    """
    file = target(path)
    suffix = file.suffix.lower()
    if suffix not in MOST_STEPS:
        raise InputError(f"Cannot save as {file.name!r}. End the name in {', '.join(MOST_STEPS)}.")
    if not standalone and suffix != ".tex":
        raise InputError(f"Only a .tex file can go inside another document, and not {file.name}.")
    if scene := own_scene(run, show, steps, windows):
        if suffix not in (*STILLS, ".pdf") or hide_leaves:
            raise InputError(
                "That is one picture, with nothing hidden: a .png, .svg, .tex or .pdf."
            )
        return write_all([(file, painted(suffix, iter([scene]), standalone))])[0]
    film, is_still = film_of(run, hide_leaves), suffix in STILLS
    steps = -1 if is_still and steps is None else steps
    chosen = chosen_steps(film, steps, MOST_STEPS[suffix], f"A {suffix} export")
    code = not is_still if code is None else code
    if suffix == ".html":
        return write_all([(file, page(film, chosen, code))])[0]
    if suffix == ".pdf" or not standalone:
        scenes = of_one_size(slides(film, chosen, code))
    else:
        scenes = of_one_size(list(map(film.at(DESK, code).frame, chosen)))
    if not is_still or not standalone or isinstance(steps, Integral):
        return write_all([(file, painted(suffix, scenes, standalone, SLIDE))])[0]
    digits = len(str(film.total - 1))
    names = (f"{file.stem}-{step:0{digits}}{file.suffix}" for step in chosen)
    return write_all((file.with_name(name), painted(suffix, scenes)) for name in names)

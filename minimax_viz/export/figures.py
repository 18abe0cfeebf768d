"""`figure`: one step of a run as a matplotlib figure."""

from matplotlib.figure import Figure

from ..drawing.frames import frame_of
from ..drawing.mpl import figure_of
from ..drawing.picture import Picture
from ..run import Run, run_of


def figure(run: Run, step: int | None = None) -> Figure:
    """The picture of a step, by default the last, with its sentence."""
    run = run_of(run)
    return figure_of(frame_of(Picture(run, panels=False), run.step_number(step)).captioned())

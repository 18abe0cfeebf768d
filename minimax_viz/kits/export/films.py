"""What an export needs of anything that has steps."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple, Protocol, runtime_checkable

from ...core.errors import InputError
from ...core.picture.frames import Frame
from ...core.picture.picture import Picture
from ...core.picture.scene import Point
from ...core.run import Run
from ...core.run_picture import RunPicture, title_of
from ...sources import search
from ..cards.drawing import Cards


class Print(NamedTuple):
    picture: Picture
    frame: Callable[[int], Frame]  # of a step


class Film(ABC):
    total: int  # of steps
    has_cuts: bool
    title: str
    kind = "A search, step by step"  # in place of a title

    @abstractmethod
    def sentence(self, step: int) -> str: ...

    @abstractmethod
    def at(self, size: Point, panels: bool, with_title: bool = True, fills: bool = False) -> Print:
        """Its picture and frames at one size. `panels` are the code and the stack."""

    def overview(self, most: int) -> list[int]:
        raise InputError("Only a run of ours has an overview. Give the steps that you want.")


class RunFilm(Film):
    def __init__(self, run: Run, hide_leaves: bool) -> None:
        self.run, self.hide_leaves = run, hide_leaves
        self.total, self.has_cuts, self.title = len(run.steps), bool(run.cuts), title_of(run)
        self.kind = f"A dry run of {'alpha-beta' if run.problem.prunes else 'minimax'}"

    def sentence(self, step: int) -> str:
        return self.run.steps[step].sentence

    def at(self, size: Point, panels: bool, with_title: bool = True, fills: bool = False) -> Print:
        steps = RunPicture(
            self.run,
            size,
            panels=panels,
            with_title=with_title,
            fills=fills,
            hide_leaves=self.hide_leaves,
            cards=Cards,
        )
        return Print(steps.picture, steps.frame)

    def overview(self, most: int) -> list[int]:
        """The steps of as many of the top levels as fit in `most`, stepping over all below them."""
        root = self.run.root
        steps, level = [root.start, root.end], [root]
        while level:
            inner = [(node, len(node.call.children)) for node in level if node.call]
            more = sum(3 * count + (1 if node.skipped else 0) for node, count in inner)
            if len(steps) + more > most:
                break
            steps += [node.end - 1 for node in level if node.skipped]
            level = [node.child(n) for node, count in inner for n in range(count)]
            steps += [step for node in level for step in (node.start, node.end, node.end + 1)]
        return sorted(steps)


@runtime_checkable
class HasFilm(Protocol):
    """A widget whose steps are not simply those of its `.run`."""

    def film(self, hide_leaves: bool) -> Film: ...


def run_of(thing: object) -> Run:
    """A run as it is, the run on show in a widget, or else the minimax search of a source."""
    run = getattr(thing, "run", thing)
    return run if isinstance(run, Run) else search(thing)


def film_of(thing: object, hide_leaves: bool = False) -> Film:
    if isinstance(thing, HasFilm):
        return thing.film(hide_leaves)
    return RunFilm(run_of(thing), hide_leaves)

"""`draw`: the widget that shows a learner's own graphs."""

from collections.abc import Iterable
from functools import partial

from ...core.attributes import Graph
from ...core.errors import InputError
from ...core.games.scores import count
from ...core.picture.scene import Scene
from ...core.progress import bulk
from ...core.widget.player import Player
from .film import GraphFilm
from .snapshots import snapshots_of


class Drawing(Player):
    """`.step` is the step on show, and `.graph` a copy of the graph as it was then."""

    def __init__(self, steps: GraphFilm) -> None:
        super().__init__()
        self.steps = steps
        self.buttons["cut"].disabled = not steps.has_cuts
        for name in ("over", "out"):  # they go by the current node
            self.buttons[name].disabled = not any(steps.paths)
        transport = self.transport if steps.total > 1 else []
        self.children = [self.view, self.bar("mv-bottom", *transport, self.present)]
        self.view.observe(lambda _: self.view.select(None), "step")
        self.redraw()

    @property
    def graph(self) -> Graph:
        return self.steps.snapshots[self.step].graph()

    def redraw(self) -> None:
        picture = self.steps.at(self.size, panels=False).picture
        self.frame = partial(self.steps.frame, picture, clickable=True)
        self.show(self.frame, self.steps.total, self.step)

    def clicked(self, hit: str) -> None:
        nodes = self.steps.skeleton(self.steps.snapshots[self.step]).nodes
        keys = (key for key in nodes if nodes[key]["id"] == hit)
        self.view.select(self.frame(self.step, selected=next(keys, None)))

    def film(self, hide_leaves: bool) -> GraphFilm:
        if hide_leaves:
            raise InputError("A graph is drawn as it is annotated. Leave hide_leaves out.")
        return self.steps

    def paper(self, show: str) -> Scene | None:
        return None if show == "step" else self.steps.whole(with_answer=show == "answer")

    def __repr__(self) -> str:
        steps = f", {count(self.steps.total, 'step')}" if self.steps.total > 1 else ""
        return f"<drawing of {count(len(self.steps.outline), 'node')}{steps}>"


@bulk()
def draw(graphs: "Graph | Iterable[Graph]") -> Drawing:
    """Show a NetworkX tree as it is annotated, or step through a list or a generator of them.

    It searches nothing, and needs only edges. It shows each node's `name`, `player`, `position`,
    `score`, `value`, `status`, `bound`, `alpha` and `beta`, and each edge's `move` or
    `probability`. A generator may yield the same graph again after changing it.
    `graph.graph["sentence"]` is a step's sentence, and `graph.graph["current"]` its node.
    """
    return Drawing(GraphFilm(list(snapshots_of(graphs))))

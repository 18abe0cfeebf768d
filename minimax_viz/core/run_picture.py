"""The way of a step, from the search to an annotated graph, and from that to the picture."""

from collections.abc import Callable
from math import inf

from .attributes import DONE, Attributes, Graph
from .games.protocol import CHANCE, about
from .games.scores import exactly
from .games.tree import Tree
from .graphs.in_view import TreeInView
from .graphs.steps import as_of, focus, marks_of
from .picture.frames import Frame
from .picture.panels import StackFrame
from .picture.picture import DESK, Footer, Picture
from .picture.scene import Scene
from .run import Run, Step
from .search.nodes import Node
from .search.steps import jumps
from .words.listing import Listing
from .words.names import color_of, name_of
from .words.sentences import call_of, sentence

IsNew = Callable[[Node, bool], bool]  # has an edit changed a node, given whether it is done?


class RunPicture:
    """The picture of each step of a run.

    cards: makes what stands under a game's last step, from the root and the width.
    """

    def __init__(
        self,
        run: Run,
        size: tuple[float, float] = DESK,
        *,
        panels: bool = True,
        hide_leaves: bool = False,
        clickable: bool = False,
        with_title: bool = True,
        fills: bool = False,
        is_new: IsNew | None = None,
        cards: Callable[[Node, float], Footer] | None = None,
    ) -> None:
        self.run, self.is_new = run, is_new
        self.hide_leaves, self.clickable = hide_leaves, clickable
        root, self.tree, self.listing = run.root, TreeInView(run.root), Listing(run.root)
        outline = self.tree.outline(size[0])
        outline.graph["title"] = title_of(run) if with_title else ""
        outline.graph["code"] = self.listing.source if panels else ""
        has_choice = root.in_game and run.call.children and root.player != CHANCE
        footer = cards(root, size[0]) if cards and has_choice else None
        self.picture = Picture(outline, size, footer, fills)

    def graph(self, index: int, selected: Node | None = None) -> Graph:
        """The nodes in view at a step, annotated. One that is `selected` is in view too."""
        step = self.run.steps[index]
        marks, deepest = marks_of(step, selected), focus(step)
        graph = self.tree.graph(
            self.picture.layout.reach,
            lambda node: self.annotations(node, index) | marks[node.path],
            *filter(None, [deepest, step.node, selected]),
        )
        graph.graph.update(
            current=step.path,
            is_last=step.is_last,
            focus=deepest.path,
            selected=selected.path if selected else None,
            method=self.run.problem.method,
            keys=self.legend_keys(step),
            lit=self.listing.lit(step),
            stack=[self.stack_frame(node, step) for node in step.node.lineage],
        )
        return graph

    def scene(self, index: int, selected: Node | None = None) -> Scene:
        return self.picture.scene(self.graph(index, selected))

    def frame(self, index: int, selected: Node | None = None) -> Frame:
        step, tally = self.run.steps[index], f"step {index:,} of {self.run.root.end:,}"
        scene = self.scene(index, selected)
        return Frame(scene, sentence(step), index, tally, jumps(self.run.root, step))

    def annotations(self, node: Node, step: int) -> Attributes:
        data = as_of(node, step)
        is_done, is_score = data["status"] == DONE, not (node.moves or node.in_game)
        is_hidden = self.hide_leaves and not is_done
        if is_hidden:
            data["cover"] = "?"
        elif self.is_new:
            data["changed"] = self.is_new(node, is_done)
        if self.clickable:
            data["hint"] = name_of(node)
        if self.clickable and is_score:
            data["edit"] = "" if is_hidden else exactly(node.game.score("max"))
        return data

    def stack_frame(self, node: Node, step: Step) -> StackFrame:
        name, arguments = call_of(node)
        variables = self.listing.variables(node, step)
        return StackFrame(name, color_of(node), f": {arguments}", variables)

    def legend_keys(self, step: Step) -> list[str]:
        problem, click = self.run.problem, ": click one" if self.clickable else ""
        keys = {
            "◆ changed": self.is_new,
            "X solid, O hollow": about(self.run.root.position).drops,
            "≈ estimate": problem.limit != inf,
            "≥ ≤ bound": problem.prunes,
            "≳ ≲ both": problem.prunes and problem.limit != inf,
            "× cut": problem.prunes,
            f"(n) nodes folded{click}": not self.picture.layout.is_whole,
            "n… value so far": not step.is_last,
        }
        return [key for key, applies in keys.items() if applies]


def title_of(run: Run) -> str:
    return run.problem.source.title if isinstance(run.problem.source, Tree) else ""

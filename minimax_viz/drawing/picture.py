"""The picture of a run: the tree as of a step, with its panels, fitted to a size."""

from dataclasses import replace
from math import inf

from ..games.protocol import CHANCE, about
from ..games.tree import Tree
from ..narration.listing import Listing
from ..narration.names import label, window_text
from ..run import Run, Step
from ..searching.nodes import DONE, OPEN, Node
from ..searching.values import EXACT
from .cards import Cards
from .changes import Changes
from .layout import Layout, Placed
from .looks import Look
from .metrics import measure
from .panels import legend, panel, panel_height, stack_panel
from .scene import Group, Scene, Text, moved, shortened
from .trees import draw_tree

DESK = 848, 462  # what JupyterLab leaves at 1280×720, less the controls and the sentence
PANEL = 259
LEGEND = 18
TITLE = 20


class Picture:
    """All that is the same at every step is settled here, so that nothing jumps."""

    def __init__(
        self,
        run: Run,
        size: tuple[float, float] = DESK,
        *,
        panels: bool = True,
        hide_leaves: bool = False,
        clickable: bool = False,
        with_title: bool = True,
        before: Run | None = None,
    ) -> None:
        self.run, self.changes = run, Changes(before.root) if before else None
        self.hide_leaves, self.clickable = hide_leaves, clickable
        self.width, most = size
        problem, root = run.problem, run.root
        self.title = title_of(run) if with_title else ""
        self.top = TITLE if self.title else 0
        room = most - self.top - LEGEND
        self.code = Listing(root, problem.prunes)
        # Room for alpha-beta's longer code too, so that a switch of algorithm moves nothing.
        tallest = panel_height(len(Listing(root, prunes=True).lines))

        self.panels = "side" if panels and self.width >= 600 and tallest <= room else ""
        self.layout = self.fit(self.width - PANEL - 4 if self.panels else self.width, room)
        if self.panels and not self.layout.is_whole and not root.in_game and self.layout.levels < 6:
            wide = self.fit(self.width, room - tallest - 6)
            if wide.is_whole and wide.pitch >= wide.metrics.band + wide.metrics.gap + 4:
                self.panels, self.layout = "under", wide

        needed = self.layout.used_height + 4
        self.last_layout, self.cards = self.layout, None
        if root.in_game and run.call.children and root.player != CHANCE:
            self.cards = Cards(root, self.width)
            if needed + self.cards.height > room:
                self.last_layout = replace(self.layout, height=room - self.cards.height - 4)
                if self.last_layout.rows == self.layout.rows:
                    self.layout = self.last_layout
            needed = max(needed, tallest if self.panels else 0) + self.cards.height
        if self.panels == "under":
            needed += tallest + 2
        elif self.panels:
            needed = max(needed, tallest + 6 + panel_height(self.layout.levels + 1))
        self.room = min(needed, room)
        self.height = self.top + self.room + LEGEND
        self.keys = legend_keys(run, self.layout, clickable)

    def fit(self, width: float, height: float) -> Layout:
        root = self.run.root
        return Layout(root, measure(root, width, height - 2), width, height - 2)

    def scene(self, index: int, selected: Node | None = None, shown: Node | None = None) -> Scene:
        """The picture of a step. A node that is `selected` or `shown` is unfolded if need be."""
        step = self.run.steps[index]
        is_last = index == self.run.root.end
        layout = self.last_layout if is_last else self.layout
        placed = unfolded(layout, layout.place(focus(step, is_last), step.node), selected or shown)
        groups = draw_tree(layout, placed, Looks(self, step, is_last, selected).of)
        room, keys = self.room, self.keys if is_last else [*self.keys, "5… best so far"]
        if self.cards and is_last:
            room -= self.cards.height
            groups += self.cards.draw(self.run.candidates, room)
        if self.panels and panel_height(len(self.code.lines)) <= room:
            groups += self.code_and_stack(step, room)
        method = self.run.problem.method
        groups.append(legend(method, keys, bool(self.changes), self.width, self.room + 10))
        return Scene(self.width, self.height, titled(groups, self.title, self.width))

    def code_and_stack(self, step: Step, room: float) -> list[Group]:
        lines = [line.text for line in self.code.lines]
        height = panel_height(len(lines))
        if self.panels == "under":
            x, y, width = self.width / 2 - PANEL - 43, self.layout.used_height + 6, PANEL + 40
            stack = stack_panel(step.stack, x + width + 6, y, width, room - y)
        else:
            x, y, width = self.width - PANEL, 0, PANEL
            stack = stack_panel(step.stack, x, height + 6, width, room - height - 6)
        return [*panel(lines, self.code.lit(step), x, y, width, "mono"), *stack]


def title_of(run: Run) -> str:
    return run.problem.source.title if isinstance(run.problem.source, Tree) else ""


def titled(groups: list[Group], title: str, width: float) -> list[Group]:
    if not title:
        return groups
    text = Text(1, 9, shortened(title, width, 14, "bold"), 14, font="bold")
    return [Group(0, 0, (text,)), *moved(groups, 0, TITLE)]


def legend_keys(run: Run, layout: Layout, clickable: bool) -> list[str]:
    problem = run.problem
    keys = {
        "X solid, O hollow": about(run.root.position).drops,
        "≈ estimate": problem.limit != inf,
        "≥ ≤ bound": problem.prunes,
        "× cut": problem.prunes,
        "(n) nodes folded: click one" if clickable else "(n) nodes folded": not layout.is_whole,
    }
    return [key for key, applies in keys.items() if applies]


def focus(step: Step, is_last: bool) -> Node:
    """The deepest node to open: the child last searched stays open until the next call."""
    node = step.node
    if is_last:
        return node.best_line()[-1]
    if step.kind in ("cut", "return") and node.call and node.call.children:
        return node.child(len(node.call.children) - 1)
    return step.child or node


def unfolded(layout: Layout, placed: list[Placed], node: Node | None) -> list[Placed]:
    """The nodes as they are placed, unless that hides this one."""
    in_view = (p.node.path for p in placed if not p.folded and not p.stands_for)
    return placed if node is None or node.path in in_view else layout.place(node, node)


def look_at(node: Node, step: int) -> Look:
    """What the search has made of a node by a step."""
    status, value = node.status(step), node.value(step)
    is_searching = status == OPEN and node.problem.prunes and node.call and node.call.children
    return Look(
        status,
        label(value) if value else "…" if status == OPEN else "",
        bound=bool(value and value.bound != EXACT),
        note="hit" if node.is_hit and status == DONE else "",
        window=window_text(*node.window(step)) if is_searching else "",
        cut=node.is_cut(step),
    )


class Looks:
    """How each node appears at one step."""

    def __init__(self, picture: Picture, step: Step, is_last: bool, selected: Node | None) -> None:
        self.picture, self.step = picture, step
        node = step.node
        self.best = {below.path for below in node.best_line()[1:]} if is_last else set()
        self.halos = {node.path: "glow"}
        if step.kind == "cut" and (supplier := node.supplier()):
            self.halos[supplier.path] = "cut tint"
        if selected:
            self.halos[selected.path] = "good tint"
        moving = step.child or (None if step.kind == "cut" else node)
        self.arrow = {moving.path: "down" if step.kind == "enter" else "up"} if moving else {}

    def of(self, node: Node) -> Look:
        picture, look = self.picture, look_at(node, self.step.index)
        hidden = picture.hide_leaves and look.status != DONE
        changed = False
        if picture.changes and not (node.in_game or node.moves):
            changed = not hidden and picture.changes.of_score(node)
        elif picture.changes and look.status == DONE:
            changed = picture.changes.of_value(node)
        return look._replace(
            halo=self.halos.get(node.path, ""),
            arrow=self.arrow.get(node.path, ""),
            best=node.path in self.best,
            changed=changed,
            hidden=hidden,
            clickable=picture.clickable,
            editable=picture.clickable,
        )

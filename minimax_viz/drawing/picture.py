"""The picture of a run: the tree as of a step, with its panels, fitted to a size."""

import math
from dataclasses import replace

from ..games.connect_four import ConnectFour
from ..games.protocol import CHANCE
from ..games.scores import show
from ..games.tree import Tree
from ..narration.listing import Line, listing, tag_of
from ..narration.names import SIGNS, window_text
from ..run import Run
from ..searching.engine import EXACT
from ..searching.nodes import DONE, OPEN, PRUNED, UNSEEN, Node
from ..searching.steps import Step
from .layout import Layout
from .looks import Look
from .metrics import GAP, measure, rounded
from .panels import Strip, legend, panel, panel_height, stack_panel
from .scene import Group, Scene, Text, moved, shortened
from .trees import draw_tree

DESK = 848, 462  # what JupyterLab leaves at 1280×720, less the controls and the sentence
PANEL = 259
LEGEND = 18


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
        before: Run | None = None,
    ) -> None:
        self.run, self.before = run, before
        self.hide_leaves, self.clickable = hide_leaves, clickable
        self.width, most = size
        problem, root = run.problem, run.root
        self.title = problem.source.title if isinstance(problem.source, Tree) else ""
        self.top = 20 if self.title else 0
        room = most - self.top - LEGEND
        self.code = self.listing(problem.prunes)
        tallest = panel_height(len(self.listing(not root.record.has_chance)))

        self.panels = "side" if panels and self.width >= 600 and tallest <= room else ""
        self.layout = self.fit(self.width - (PANEL + 4) * bool(self.panels), room)
        if (
            self.panels
            and not self.layout.is_whole
            and not root.position
            and self.layout.levels < 6
        ):
            wide = self.fit(self.width, room - tallest - 6)
            if wide.is_whole and wide.pitch >= wide.metrics.band + GAP + 4:
                self.panels, self.layout = "under", wide

        needed = self.layout.used_height + 4
        self.last_layout, self.strip = self.layout, None
        if root.position and root.call and root.call.children and root.player != CHANCE:
            self.strip = Strip(root.position, len(root.moves), self.width)
            if needed + self.strip.height > room:
                self.last_layout = replace(self.layout, height=room - self.strip.height - 4)
                if self.last_layout.rows == self.layout.rows:
                    self.layout = self.last_layout
            needed = max(needed, tallest * bool(self.panels)) + self.strip.height
        if self.panels == "under":
            needed += tallest + 2
        elif self.panels:
            needed = max(needed, tallest + 6 + panel_height(self.layout.levels + 1))
        self.room = min(needed, room)
        self.height = self.top + self.room + LEGEND
        self.keys = self.legend_keys()

    def fit(self, width: float, height: float) -> Layout:
        root = self.run.root
        return Layout(root, measure(root, width, height - 2), width, height - 2)

    def listing(self, prunes: bool) -> list[Line]:
        problem = self.run.problem
        limited, chance = problem.depth != math.inf, self.run.root.record.has_chance
        return listing(prunes, problem.cut_on_equal, limited, problem.table, chance)

    def legend_keys(self) -> list[str]:
        problem = self.run.problem
        keys = {
            "X solid, O hollow": isinstance(self.run.root.position, ConnectFour),
            "≈ estimate": problem.depth != math.inf,
            "≥ ≤ bound": problem.prunes,
            "× cut": problem.prunes,
            "(n) nodes folded" + ": click one" * self.clickable: not self.layout.is_whole,
        }
        return [key for key, applies in keys.items() if applies]

    def scene(self, index: int, selected: Node | None = None) -> Scene:
        step = self.run.steps[index]
        is_last = index == len(self.run.steps) - 1
        layout = self.last_layout if is_last else self.layout
        placed = layout.place(self.focus(step, is_last), step.node)
        if selected and not any(
            p.node.path == selected.path and not p.folded and not p.stands_for for p in placed
        ):
            placed = layout.place(selected, selected)
        groups = draw_tree(layout, placed, Looks(self, step, is_last, selected).of)
        room = self.room
        if self.strip and is_last:
            room -= self.strip.height
            groups += self.strip.draw(self.run.candidates, room)
        if self.panels and panel_height(len(self.code)) <= room:
            groups += self.code_and_stack(step, room)
        groups.append(
            legend(
                self.run.problem.method,
                self.keys + ["5… best so far"] * (not is_last),
                bool(self.before),
                self.width,
                self.room + 10,
            )
        )
        if self.title:
            title = Text(1, 9, shortened(self.title, self.width, 14, "bold"), 14, font="bold")
            groups = [Group(0, 0, (title,)), *moved(groups, 0, self.top)]
        return Scene(self.width, self.height, groups)

    @staticmethod
    def focus(step: Step, is_last: bool) -> Node:
        """The deepest node to open: the child last searched stays open until the next call."""
        node = step.node
        if is_last:
            return node.best_line()[-1]
        if step.kind in ("cut", "return") and node.call and node.call.children:
            return node.child(len(node.call.children) - 1)
        return step.child or node

    def code_and_stack(self, step: Step, room: float) -> list[Group]:
        tag, height = tag_of(step), panel_height(len(self.code))
        lit = [number for number, line in enumerate(self.code) if line.tag == tag]
        lines = [line.text for line in self.code]
        if self.panels == "under":
            x, y, width = self.width / 2 - PANEL - 43, self.layout.used_height + 6, PANEL + 40
            stack = stack_panel(step.stack, x + width + 6, y, width, room - y)
        else:
            x, y, width = self.width - PANEL, 0, PANEL
            stack = stack_panel(step.stack, x, height + 6, width, room - height - 6)
        return [*panel(lines, lit, x, y, width, "mono"), *stack]


class Looks:
    """How each node appears at one step."""

    def __init__(self, picture: Picture, step: Step, is_last: bool, selected: Node | None) -> None:
        self.picture, self.step = picture, step
        node = step.node
        self.best = {s.path for s in node.best_line()[1:]} if is_last else set()
        self.halos = {node.path: "glow"}
        if step.kind == "cut" and (supplier := node.supplier()):
            self.halos[supplier.path] = "cut tint"
        if selected:
            self.halos[selected.path] = "good tint"
        moving = step.child or (None if step.kind == "cut" else node)
        self.arrow = {moving.path: "down" if step.kind == "enter" else "up"} if moving else {}

    def of(self, node: Node) -> Look:
        picture, index, call = self.picture, self.step.index, node.call
        status, value = node.status(index), node.value(index)
        text = ""
        if value is not None:
            text = rounded(value) if node.record.has_chance and node.moves else show(value)
        if call and status == DONE:
            text = SIGNS[call.bound] + "≈" * call.estimated + text
        elif status == OPEN:
            text += "…"
        searching = status == OPEN and node.record.problem.prunes and call and call.children
        return Look(
            status,
            text,
            bound=bool(call and call.bound != EXACT),
            note="hit" if call and call.seen_at is not None and status == DONE else "",
            window=window_text(*node.window(index)) if searching else "",
            halo=self.halos.get(node.path, ""),
            arrow=self.arrow.get(node.path, ""),
            best=node.path in self.best,
            cut=node.is_cut(index),
            changed=self.changed(node, status),
            hidden=picture.hide_leaves and status in (UNSEEN, OPEN, PRUNED),
            clickable=picture.clickable,
            editable=picture.clickable,
        )

    def changed(self, node: Node, status: str) -> bool:
        """Did the last edit change this node's score or final value?"""
        before = self.picture.before
        is_score = node.position is None and not node.moves
        if before is None or not (status == DONE or (is_score and not self.picture.hide_leaves)):
            return False
        old = before.root.descend(node.path)
        if old.depth < node.depth:
            return is_score
        if is_score:
            return bool(old.moves) or old.game.score("max") != node.game.score("max")
        return bool(old.call and node.call and old.call.value != node.call.value)

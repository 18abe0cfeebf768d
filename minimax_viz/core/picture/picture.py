"""The picture of a run: the tree as of a step, with its panels, fitted to a size."""

from collections import defaultdict
from dataclasses import replace
from math import inf
from typing import Any

from ..attributes import DONE, EXACT, OPEN, bare_number, label
from ..games.protocol import CHANCE, Path, about
from ..games.tree import Tree
from ..run import Run, Step
from ..search.nodes import Node
from ..words.listing import Listing
from ..words.names import color_of, window_text
from ..words.sentences import stack_line
from .arrangement import arrange
from .cards import Cards
from .changes import Changes
from .layout import Layout, Placed
from .looks import Look
from .panels import StackFrame, code_panel, legend, stack_panel
from .scene import Box, Group, Scene, Text, moved, shortened
from .trees import draw_tree

DESK = 848, 462  # what JupyterLab leaves at 1280×720, less the controls and the sentence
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
        root, self.listing = run.root, Listing(run.root)
        self.title = title_of(run) if with_title else ""
        top = TITLE if self.title else 0
        room = most - top - LEGEND
        source = self.listing.source if panels else ""
        layout, self.code, self.stack = arrange(root, self.width, room, source)
        necks = run.problem.prunes or (root.in_game and root.record.has_chance)
        self.layout = self.last_layout = replace(layout, necks=necks)
        needed, self.cards = room if panels else layout.used_height + 4, None
        if root.in_game and run.call.children and root.player != CHANCE:
            cards = Cards(root, self.width)
            lower = replace(self.layout, height=min(layout.height, room - cards.height - 4))
            if not lower.is_squashed:
                self.cards, self.last_layout, needed = cards, lower, needed + cards.height
                self.layout = lower if lower.rows == layout.rows else self.layout
        self.room = min(needed, room)
        self.height = top + self.room + LEGEND
        self.keys = legend_keys(run, self.layout, clickable, is_edited=bool(before))

    def scene(self, index: int, selected: Node | None = None) -> Scene:
        """The picture of a step. A node that is `selected` is unfolded if need be."""
        step = self.run.steps[index]
        is_last = index == self.run.root.end
        layout = self.last_layout if is_last else self.layout
        placed = unfolded(layout, layout.place(focus(step, is_last), step.node), selected)
        marks = marks_of(step, is_last, selected)
        groups = draw_tree(layout, placed, lambda node: self.look(node, index, marks[node.path]))
        room, keys = self.room, self.keys if is_last else [*self.keys, "n… value so far"]
        if self.cards and is_last:
            room -= self.cards.height
            groups += self.cards.draw(self.run.candidates, room)
        if code := above(self.code, room):
            groups += code_panel(self.listing.source, self.listing.lit(step), code)
        if stack := above(self.stack, room):
            groups += stack_panel([self.frame(node, step) for node in step.node.lineage], stack)
        groups.append(legend(self.run.problem.method, keys, self.width, self.room + 10))
        return Scene(self.width, self.height, titled(groups, self.title, self.width))

    def look(self, node: Node, step: int, marks: dict[str, Any]) -> Look:
        look = look_at(node, step)._replace(clickable=self.clickable, editable=self.clickable)
        is_done = look.status == DONE
        hidden = self.hide_leaves and not is_done
        changed = bool(self.changes and not hidden and self.changes.is_new(node, is_done))
        return look._replace(changed=changed, hidden=hidden, **marks)

    def frame(self, node: Node, step: Step) -> StackFrame:
        assert self.stack
        name, _, arguments = stack_line(node).rpartition(": depth")
        is_cramped = self.stack.w < 400 and self.stack.h < 34 * self.layout.levels + 4
        details = "" if is_cramped else f": depth{arguments}"
        return StackFrame(name, color_of(node), details, self.listing.variables(node, step))


def above(area: Box | None, y: float) -> Box | None:
    """As much of a panel as the cards leave, if that holds a row or two."""
    return area._replace(h=min(area.h, y - area.y)) if area and y - area.y > 60 else None


def title_of(run: Run) -> str:
    return run.problem.source.title if isinstance(run.problem.source, Tree) else ""


def titled(groups: list[Group], title: str, width: float) -> list[Group]:
    if not title:
        return groups
    text = Text(1, 9, shortened(title, width, 14, "bold"), 14, font="bold")
    return [Group(0, 0, (text,)), *moved(groups, 0, TITLE)]


def legend_keys(run: Run, layout: Layout, clickable: bool, is_edited: bool) -> list[str]:
    problem = run.problem
    keys = {
        "◆ changed": is_edited,
        "X solid, O hollow": about(run.root.position).drops,
        "≈ estimate": problem.limit != inf,
        "≥ ≤ bound": problem.prunes,
        "≳ ≲ both": problem.prunes and problem.limit != inf,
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
        label(value) if value else "",
        bound=bool(value and value.bound != EXACT),
        note="hit" if node.is_hit and status == DONE else "",
        window=window_text(*node.window(step)) if is_searching else "",
        cut=node.is_cut(step),
    )


def marks_of(step: Step, is_last: bool, selected: Node | None) -> dict[Path, dict[str, Any]]:
    """The parts of each node's look that show what a step does."""
    node, child = step.node, step.child
    marks: dict[Path, dict[str, Any]] = defaultdict(dict, {node.path: {"halo": "glow"}})
    if step.kind == "enter":
        marks[node.path]["arrow"] = "down"
    elif child:
        marks[child.path].update(arrow="taken", passing=bare_number(child.result))
        if child.index and node.player != CHANCE:
            before, now = node.so_far(child.index), node.so_far(child.index + 1)
            marks[node.path]["beaten"] = bare_number(before) if before.number != now.number else ""
    elif step.kind != "cut":
        marks[node.path].update(arrow="up", passing=bare_number(node.result))
    elif supplier := node.supplier():
        marks[supplier.path]["halo"] = "cut tint"
    for below in node.best_line()[1:] if is_last else ():
        marks[below.path]["best"] = True
    if selected:
        marks[selected.path]["halo"] = "good tint"
    return marks

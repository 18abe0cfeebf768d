"""A whole picture: the tree, with its title, code, call stack and legend, fitted to a size.

It reads these attributes of the graph as a whole. Only `root` is needed.

    root, current   the top node, and the one that acts
    focus, selected the deepest node to open, and one more to bring into view
    method, keys    the legend
    lit, stack      the lines of code that run, and the open calls
    is_last         whether the footer is due
"""

from dataclasses import replace
from math import inf
from typing import Protocol

from ..attributes import Graph
from .arrangement import arrange
from .panels import code_panel, legend, stack_panel
from .scene import Box, Group, Point, Scene, Text, moved, shortened
from .trees import draw_tree

DESK = 848, 462  # what JupyterLab leaves at 1280×720, less the controls and the sentence
LEGEND = 18
TITLE = 20


class Footer(Protocol):
    """What stands under the tree at the last step."""

    height: int

    def draw(self, y: float) -> list[Group]: ...


class Picture:
    """Draws each step's graph. What is the same at every step is settled here, so nothing jumps.

    outline: a graph of the top of the tree. It has `contents`, and may have a `title` and `code`.
    fills: it takes the whole height, as on a slide, and not only what it needs.
    """

    def __init__(
        self, outline: Graph, size: Point = DESK, footer: Footer | None = None, fills: bool = False
    ) -> None:
        self.title, self.source = outline.graph.get("title", ""), outline.graph.get("code", "")
        contents, (self.width, most) = outline.graph["contents"], size
        top = TITLE if self.title else 0
        room = most - top - LEGEND
        way = arrange(outline, self.width, room, self.source)
        way = way if fills else way.trimmed(self.source)
        layout, self.code, self.stack = way
        self.is_cramped = self.stack and is_cramped(self.stack, layout.levels)
        necks = contents.has_windows or bool(contents.positions and contents.has_chance)
        layout = replace(layout, necks=necks, longest_edge=inf if fills else layout.longest_edge)
        self.layout = self.with_footer = layout
        needed, self.footer = room if fills else way.height, None
        if footer:
            lower = replace(layout, height=min(layout.height, room - footer.height - 4))
            if not lower.is_squashed:
                self.footer, self.with_footer, needed = footer, lower, needed + footer.height
                self.layout = lower if lower.rows == layout.rows else layout
        self.room = min(needed, room)
        self.height = top + self.room + LEGEND

    def scene(self, graph: Graph) -> Scene:
        said, room = graph.graph, self.room
        layout = self.with_footer if said.get("is_last") else self.layout
        groups = draw_tree(graph, layout, layout.place(graph))
        if self.footer and said.get("is_last"):
            room -= self.footer.height
            groups += self.footer.draw(room)
        if code := above(self.code, room):
            groups += code_panel(self.source, said["lit"], code)
        if stack := above(self.stack, room):
            frames = [c._replace(details="") if self.is_cramped else c for c in said["stack"]]
            groups += stack_panel(frames, stack)
        method, keys = said.get("method", ""), said.get("keys", [])
        groups.append(legend(method, keys, self.width, self.room + 10))
        return Scene(self.width, self.height, titled(groups, self.title, self.width))


def is_cramped(stack: Box, calls: int) -> bool:
    """Has it no room for the calls' arguments? The narrower it is, the more calls take two rows."""
    return stack.w < 400 and stack.h < (34 if stack.w < 320 else 25) * calls + 4


def above(area: Box | None, y: float) -> Box | None:
    """As much of a panel as the footer leaves, if that holds a row or two."""
    return area._replace(h=min(area.h, y - area.y)) if area and y - area.y > 60 else None


def titled(groups: list[Group], title: str, width: float) -> list[Group]:
    if not title:
        return groups
    text = Text(1, 9, shortened(title, width, 14, "bold"), 14, font="bold")
    return [Group(0, 0, (text,)), *moved(groups, 0, TITLE)]

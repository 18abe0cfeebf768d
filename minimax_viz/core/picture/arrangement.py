"""How a tree, its code and its call stack share a picture."""

from collections.abc import Iterator
from typing import NamedTuple

from ..attributes import Graph
from .layout import Layout
from .metrics import measure
from .panels import code_size, stack_height
from .scene import Box

SPACE = 6
COLUMN = 270  # the width of a stack beside the tree
LEAST_STACK = 180, 100
LEAST_TREE = 344  # as on a phone


class Arrangement(NamedTuple):
    layout: Layout
    code: Box | None = None
    stack: Box | None = None

    @property
    def height(self) -> float:
        panels = (panel.y + panel.h for panel in (self.code, self.stack) if panel)
        return max([self.layout.used_height + 4, *panels])

    def trimmed(self, source: str) -> "Arrangement":
        """The same, with no panel taller than it need be, and no gap above those under the tree."""
        layout, code, stack = self
        if stack is None:
            return self
        rise = max(min(stack.y, (code or stack).y) - SPACE - layout.used_height - 2, 0)
        height = stack_height(layout.levels)
        if code and code.y == stack.y:  # side by side, so they keep one height
            height = max(height, code_size(source)[1])
            code = code._replace(h=min(code.h, height))
        code = code and code._replace(y=code.y - rise)
        stack = stack._replace(y=stack.y - rise, h=min(stack.h, height))
        return Arrangement(layout, code, stack)


def arrange(outline: Graph, width: float, height: float, source: str) -> Arrangement:
    """The first way that shows the whole tree, or else most levels; failing all, the bare tree."""
    folded = []
    for way in ways(outline, width, height, source) if source else ():
        if way.layout.is_squashed:
            continue
        if way.layout.is_whole:
            return way
        folded.append(way)
    if folded:
        return max(folded, key=lambda way: way.layout.rows)
    return Arrangement(Layout(outline, measure(outline, width, height - 2), width, height - 2))


def ways(outline: Graph, width: float, height: float, source: str) -> Iterator[Arrangement]:
    """The ways that break no line of the code; failing those, one that does."""
    code_w, code_h = code_size(source)
    stack_w, stack_h = LEAST_STACK

    def tree(w: float, h: float) -> Layout:
        return Layout(
            outline, measure(outline, w, h - 2), w, h - 2, longest_edge=50 if width < 600 else 84
        )

    def beside(w: float) -> Arrangement:
        code = Box(width - w, 0, w, min(code_h, height - SPACE - stack_h))
        stack = code._replace(y=code.h + SPACE, h=height - code.h - SPACE)
        return Arrangement(tree(code.x - SPACE, height), code, stack)

    is_narrow, is_short = max(code_w, COLUMN) <= 0.55 * width, code_h <= 0.56 * height
    # Alpha-beta's code is the taller. Room for it means that a switch of algorithm moves nothing.
    low = max(code_h, int(0.54 * height) if is_narrow else height // 3)
    if is_narrow:
        yield beside(max(code_w, COLUMN))
    if is_short and code_w + SPACE + stack_w <= width:  # side by side, under the tree
        code = Box(0, height - low, code_w, low)
        stack = code._replace(x=code_w + SPACE, w=width - code_w - SPACE)
        yield Arrangement(tree(width, code.y - SPACE), code, stack)
        if COLUMN < code_w <= 0.7 * width:  # a game has fewer moves left in its lower rows
            code = Box(width - code_w, height - code_h, code_w, code_h)
            layout = tree(width - COLUMN - SPACE, height)
            layout.corner = code.x - SPACE, code.y
            yield Arrangement(layout, code, Box(width - COLUMN, 0, COLUMN, code.y - SPACE))
    elif code_w <= width and code_h + stack_h <= 0.56 * height:  # one under another
        stack = Box(0, height - stack_h, width, stack_h)
        code = Box(0, stack.y - SPACE - code_h, width, code_h)
        yield Arrangement(tree(width, code.y - SPACE), code, stack)
    elif width < 600:  # a phone has room for one panel
        stack = Box(0, height - height // 3, width, height // 3)
        yield Arrangement(tree(width, stack.y - SPACE), None, stack)
    elif not is_narrow:
        yield beside(min(code_w, width - LEAST_TREE))

"""Where each node goes. Fold, never shrink.

A subtree that fits is drawn whole. Otherwise the path to the focus stays open with its siblings,
and every other subtree is one node. Too many siblings, or too many levels, turn like pages.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..attributes import Attributes, Graph
from .metrics import GAP, Metrics
from .scene import Point

STRETCH, FOLDED_STRETCH = 2.6, 1.3  # the most that slots are widened to fill the room
STUB = 36  # the width of "more"


@dataclass(slots=True)
class Placed:
    key: Any  # in the graph
    node: Attributes
    x: float
    y: float
    parent: "Placed | None"
    folded: bool = False
    stands_for: int = 0  # for a stub, how many siblings are off the page


@dataclass
class Layout:
    outline: Graph  # the top of the tree, with its contents
    metrics: Metrics
    width: float
    height: float
    longest_edge: float = 50  # the most room between rows
    necks: bool = False  # does each edge end straight down, past α and β or through a label?
    corner: Point = math.inf, math.inf  # what is right of this and below it is taken

    @cached_property
    def levels(self) -> int:
        return int(self.outline.graph["contents"].levels)

    @cached_property
    def rows(self) -> int:
        return min(self.levels, max(int(self.height / (self.metrics.band + self.metrics.gap)), 2))

    @cached_property
    def pitch(self) -> float:
        spare = (self.height - GAP - self.metrics.band) / max(self.rows - 1, 1)
        return min(math.floor(spare), self.metrics.band + self.longest_edge)

    @property
    def used_height(self) -> float:
        return GAP + self.metrics.band + self.pitch * (self.rows - 1)

    @property
    def is_squashed(self) -> bool:
        """Is there too little height for even two rows?"""
        return self.pitch < self.metrics.band + GAP and self.rows > 1

    @cached_property
    def is_whole(self) -> bool:
        return self.fit(self.outline, self.outline.graph["root"], self.rows) is not None

    @property
    def reach(self) -> tuple[int, int]:
        """The most nodes that a row can show, and the rows. A graph need hold no more."""
        return int(self.width / (self.metrics.leaf_box or self.metrics.slot())), self.rows

    @property
    def span(self) -> tuple[float, float]:
        """The room for a whole subtree's slots. Labels hang over the right end of theirs."""
        overhang = self.metrics.overhang()
        return max(self.metrics.gutter - overhang, 4), self.width - overhang

    def y(self, row: int) -> float:
        return GAP + self.metrics.band / 2 + row * self.pitch

    def lost(self, row: int) -> float:
        """What a row loses at its right end."""
        x, y = self.corner
        is_beside_corner = self.y(row + 1) - self.metrics.band / 2 > y
        return self.width - x if is_beside_corner else self.metrics.margin

    def fit(self, graph: Graph, key: Any, rows: int) -> "Tidy | None":
        """The whole subtree, if it fits in the width and in the lowest so many rows."""
        size, metrics, (left, right) = graph.nodes[key]["size"], self.metrics, self.span
        if not size or size.height >= rows:
            return None
        room = right - left - self.lost(self.rows - rows + size.height)
        if size.leaves * (metrics.leaf_box or metrics.slot()) > room:
            return None
        tidy = Tidy(graph, key, metrics, size.height)
        return tidy if tidy.width <= room else None

    def place(self, graph: Graph) -> list[Placed]:
        """The nodes in view: those around the current node, unless that hides the selected one."""
        said = graph.graph
        current, selected = said.get("current", said["root"]), said.get("selected")
        placed = self.opened(graph, said.get("focus", current), current)
        in_view = (place.key for place in placed if not place.folded and not place.stands_for)
        if selected is None or selected in in_view:
            return placed
        return self.opened(graph, selected, selected)

    def opened(self, graph: Graph, focus: Any, anchor: Any) -> list[Placed]:
        """Open the path to `focus`, and turn to the levels around `anchor`."""
        spine, depth = lineage(graph, focus), len(lineage(graph, anchor)) - 1
        deepest = depth + 1 if graph.nodes[anchor]["children"] else depth
        least, stride = deepest - self.rows + 1, max(self.rows - 3, 1)
        top = min(math.ceil(least / stride) * stride, max(self.levels - self.rows, least))
        top = max(min(top, depth), 0)
        place = Placed(spine[top], graph.nodes[spine[top]], sum(self.span) / 2, self.y(0), None)
        placed = [place]
        for row in range(1, self.rows):
            if not place.node["children"]:
                break
            place.folded = False
            if tidy := self.fit(graph, place.key, self.rows - row + 1):
                left, right = self.span
                right -= self.lost(row - 1 + tidy.rows_below)
                scale = min((right - left) / tidy.width, STRETCH)
                left = centered(place.x, tidy.width * scale, left, right)
                self.spread(tidy, place, left, scale, row, placed)
                break
            if top + row >= len(spine):
                first = place.node["children"] - 1 if graph.graph.get("backwards") else 0
                return placed + self.row_of(graph, place, first, row)
            onward = spine[top + row]
            siblings = self.row_of(graph, place, graph.nodes[onward]["place"], row)
            placed += siblings
            place = next(sibling for sibling in siblings if sibling.key == onward)
        return placed

    def spread(
        self, tidy: "Tidy", place: Placed, left: float, scale: float, row: int, placed: list[Placed]
    ) -> None:
        left += (tidy.width - sum(child.width for child in tidy.children)) * scale / 2
        for child in tidy.children:
            below = Placed(
                child.key, child.node, left + child.width * scale / 2, self.y(row), place
            )
            placed.append(below)
            self.spread(child, below, left, scale, row + 1, placed)
            left += child.width * scale

    def row_of(self, graph: Graph, parent: Placed, wanted: int, row: int) -> list[Placed]:
        """A node's children, folded: all of them, or the page that has the wanted one."""
        node, metrics, right = parent.node, self.metrics, self.width - self.lost(row)
        total, size, y, room = node["children"], node["size"], self.y(row), right - metrics.gutter
        slot, overhang = metrics.slot(True), metrics.overhang(True)
        if metrics.of_scores and size and size.height == 1:
            slot, overhang = max(metrics.leaf_slot, metrics.edge_label), 0
        stub = STUB if total * slot > room and total > 1 else 0
        page = max(int((room - 2 * stub) / slot), 1) if stub else total
        slot = min(slot * FOLDED_STRETCH, (room - 2 * stub) / page)
        left = centered(parent.x + overhang, page * slot + 2 * stub, metrics.gutter, right) + stub
        first = wanted // page * page
        stop = min(first + page, total)
        keys, placed = children_of(graph, parent.key), []
        for n in range(first, stop):
            node, x = graph.nodes[keys[n]], left + (n - first + 0.5) * slot - overhang
            placed.append(Placed(keys[n], node, x, y, parent, bool(node["children"])))
        if first:
            key, x = keys[first - 1], left - stub / 2
            placed.insert(0, Placed(key, graph.nodes[key], x, y, parent, False, first))
        if stop < total:
            key, x = keys[stop], left + page * slot + stub / 2
            placed.append(Placed(key, graph.nodes[key], x, y, parent, False, total - stop))
        return placed


def lineage(graph: Graph, key: Any) -> list[Any]:
    """The nodes from the root down to this one."""
    keys = [key]
    for key in keys:
        keys += graph.predecessors(key)
    return keys[::-1]


def children_of(graph: Graph, key: Any) -> dict[int, Any]:
    """Those that the graph holds, by their places."""
    return {graph.nodes[child]["place"]: child for child in graph.successors(key)}


def centered(x: float, width: float, left: float, right: float) -> float:
    """Where something so wide starts, to be as nearly under x as there is room."""
    return max(left, min(x - width / 2, right - width))


class Tidy:
    """A whole subtree, with the width that each node needs for itself and all below it."""

    def __init__(
        self, graph: Graph, key: Any, metrics: Metrics, rows_below: int, after_branch: bool = False
    ) -> None:
        self.key, self.node, self.rows_below = key, graph.nodes[key], rows_below
        self.children: list[Tidy] = []
        for _, child in sorted(children_of(graph, key).items()):
            follows = bool(self.children and self.children[-1].children)
            self.children.append(Tidy(graph, child, metrics, rows_below - 1, follows))
        own, below = max(metrics.slot(), metrics.leaf_slot), sum(c.width for c in self.children)
        # A leaf needs more than its own width only if a label may hang over from its left.
        if metrics.of_scores and not self.children and not after_branch:
            own = max(metrics.box_of(self.node) + 2, metrics.leaf_label)
        elif self.children and rows_below > 1:  # a first child may have a cousin on its left
            below += max(own - self.children[0].width, 0)
        self.width: float = max(own, below)

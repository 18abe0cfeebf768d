"""Where each node goes. Fold, never shrink.

A subtree that fits is drawn whole. Otherwise the path to the focus stays open with its siblings,
and every other subtree is one node. Too many siblings, or too many levels, turn like pages.
"""

import math
from dataclasses import dataclass
from functools import cached_property

from ..searching.spots import Spot
from .metrics import GAP, Metrics, level_count

STRETCH, FOLDED_STRETCH = 2.4, 1.3  # the most that slots are widened to fill the room
STUB = 46  # the width of "120 more"


@dataclass(slots=True)
class Placed:
    spot: Spot
    x: float
    y: float
    parent: "Placed | None"
    folded: bool = False
    stands_for: int = 0  # for a stub, how many siblings are off the page


@dataclass
class Layout:
    root: Spot
    metrics: Metrics
    width: float
    height: float

    @cached_property
    def levels(self) -> int:
        return level_count(self.root)

    @cached_property
    def rows(self) -> int:
        return max(
            min(self.levels, int(self.height / (self.metrics.band + GAP))), min(self.levels, 2)
        )

    @cached_property
    def pitch(self) -> float:
        spare = (self.height + self.unused - GAP - self.metrics.band) / max(self.rows - 1, 1)
        return min(math.floor(spare), self.metrics.band + 50)

    @property
    def used_height(self) -> float:
        return GAP + self.metrics.band + self.pitch * (self.rows - 1) - self.unused

    @property
    def unused(self) -> float:
        """What a bottom row of leaves leaves empty, under rows made tall by answer boxes."""
        is_tall = self.metrics.leaf and self.metrics.band > 60 and self.rows == self.levels
        return self.metrics.band / 2 - 26 if is_tall else 0

    @property
    def is_whole(self) -> bool:
        return self.fitting(self.root, self.rows) is not None

    def span(self, folded: bool) -> tuple[float, float]:
        """The left and right ends of the room for slots."""
        overhang = self.metrics.overhang(folded)
        left = self.metrics.gutter - (0 if self.metrics.leaf else overhang)
        return left, self.width - overhang

    def y(self, row: int) -> float:
        return GAP + self.metrics.band / 2 + row * self.pitch

    def fitting(self, spot: Spot, rows: int) -> "Tidy | None":
        """The whole subtree, if it fits in the width and in so many rows."""
        size, metrics, (left, right) = spot.size, self.metrics, self.span(False)
        if not size or size.height >= rows:
            return None
        if size.leaves * (metrics.leaf or metrics.slot()) > right - left:
            return None
        tidy = Tidy(spot, metrics, size.height)
        return tidy if tidy.width <= right - left else None

    def place(self, focus: Spot, anchor: Spot) -> list[Placed]:
        """Open the path to `focus`, and turn to the levels around `anchor`."""
        spine = focus.lineage
        deepest = anchor.depth + bool(anchor.moves)
        least, stride = deepest - self.rows + 1, max(self.rows - 3, 1)
        top = min(math.ceil(least / stride) * stride, max(self.levels - self.rows, least))
        top = max(min(top, anchor.depth), 0)
        node = Placed(spine[top], sum(self.span(False)) / 2, self.y(0), None)
        placed = [node]
        for row in range(1, self.rows):
            if not node.spot.moves:
                break
            node.folded = False
            if tidy := self.fitting(node.spot, self.rows - row + 1):
                left, scale = self.centered(node.x, tidy.width, False)
                self.spread(tidy, node, left, scale, row, placed)
                break
            onward = spine[top + row] if top + row < len(spine) else None
            siblings = self.row_of(node, onward.index if onward else 0, row)
            placed += siblings
            if onward is None:
                break
            node = next(p for p in siblings if p.spot.index == onward.index and not p.stands_for)
        return placed

    def centered(
        self, x: float, width: float, folded: bool, fixed: float = 0
    ) -> tuple[float, float]:
        """The left end and the stretch of a group of slots, as nearly under x as there is room."""
        left, right = self.span(folded)
        scale = min((right - left - fixed) / width, FOLDED_STRETCH if folded else STRETCH)
        total = width * scale + fixed
        return max(left, min(x - total / 2, right - total)), scale

    def spread(
        self, tidy: "Tidy", node: Placed, left: float, scale: float, row: int, placed: list[Placed]
    ) -> None:
        left += (tidy.width - sum(child.width for child in tidy.children)) * scale / 2
        for child in tidy.children:
            below = Placed(child.spot, left + child.width * scale / 2, self.y(row), node)
            placed.append(below)
            self.spread(child, below, left, scale, row + 1, placed)
            left += child.width * scale

    def row_of(self, parent: Placed, wanted: int, row: int) -> list[Placed]:
        """A node's children, folded: all of them, or the page that has the wanted one."""
        spot, metrics, (left, right) = parent.spot, self.metrics, self.span(True)
        total, size = len(spot.moves), spot.size
        slot = metrics.leaf if metrics.leaf and size and size.height == 1 else metrics.slot(True)
        paged = total * slot > right - left and total > 1
        stub = STUB + metrics.overhang(True) if paged else 0
        page = max(int((right - left - 2 * stub) / slot), 1) if paged else total
        first = wanted // page * page
        stop = min(first + page, total)
        x, scale = self.centered(parent.x, page * slot, True, 2 * stub)
        y, placed = self.y(row), []
        if first:
            placed.append(
                Placed(spot.child(first - 1), x + stub - STUB / 2, y, parent, False, first)
            )
        x += stub
        for index in range(first, stop):
            child = spot.child(index)
            placed.append(Placed(child, x + slot * scale / 2, y, parent, bool(child.moves)))
            x += slot * scale
        if stop < total:
            placed.append(
                Placed(spot.child(stop), x + stub - STUB / 2, y, parent, False, total - stop)
            )
        return placed


class Tidy:
    """A whole subtree, with the width that each node needs for itself and all below it."""

    def __init__(self, spot: Spot, metrics: Metrics, rows_below: int) -> None:
        self.spot = spot
        self.children: list[Tidy] = [Tidy(c, metrics, rows_below - 1) for c in spot.children()]
        own = metrics.leaf if metrics.leaf and not rows_below else max(metrics.slot(), metrics.leaf)
        self.width: float = max(own, sum(child.width for child in self.children))

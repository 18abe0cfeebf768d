"""How much room a tree's nodes need. It does not depend on the step."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..attributes import Attributes, Contents, Graph, written
from ..games.protocol import about
from ..games.tree import Size
from .boards import WIDEST, extent
from .scene import SMALL, Point, text_width

GAP = 16  # between rows, at least: α and β go there
NAME_WIDTH = 150
GUTTER, CHANCE_GUTTER, WIDEST_GUTTER = 32, 56, 72  # left of the tree, for whose turn it is
ODDS_WIDTH = 40
NODE_HEIGHT, NAMED_LEAF_HEIGHT = 30, 46
BOX_HEIGHT = 20  # of a box for an answer
LEAST_BOX = 21


@dataclass(frozen=True)
class Metrics:
    icon: Point  # the size of the triangle or board
    font: float  # of a value
    text: float  # the width of the labels beside the icon
    folded_text: float  # the same, where a size is shown too
    band: float  # the height of a node
    gutter: float
    window: float  # the least width of a node, for α and β above it
    below: bool = False  # do the labels go under the icon?
    with_names: bool = False  # does a position show the names of its fields?
    edge_label: float = 0  # the width of a move's name or a probability, if edges have those
    of_scores: bool = False  # is it a tree of scores? Only that has leaves in boxes
    leaf_box: float = 0  # the width of a leaf's box, unless its score needs more
    leaf_font: float = 13
    leaf_label: float = 0  # the width of a leaf's name, or of the label above it
    leaf_slot: float = 0  # room for any leaf

    @property
    def gap(self) -> float:
        """The least room between rows. An edge with a label also needs room for a cut's mark."""
        return GAP + 14 if self.edge_label else GAP

    @property
    def margin(self) -> float:
        """The room right of a row, for the β above its last node."""
        return 14 if self.below else 0

    def box_of(self, leaf: Attributes) -> float:
        return max(self.leaf_box, text_width(written(leaf["score"]), self.leaf_font) + 3)

    def slot(self, folded: bool = False) -> float:
        text, icon = self.folded_text if folded else self.text, self.icon[0]
        if self.below:
            return max(icon + 6, text + 6, self.window, self.edge_label)
        icon = max(icon, self.leaf_slot if folded else (icon + self.leaf_slot) / 2)
        return max(icon + text + (4 if self.of_scores else 2), self.edge_label, self.window)

    def overhang(self, folded: bool = False) -> float:
        """How far right of its slot's middle a node's own middle lies."""
        return 0 if self.below else (self.folded_text if folded else self.text) / 2 + 1


def widest(texts: Iterable[str], size: float = SMALL) -> float:
    return max((text_width(text, size) for text in texts), default=0)


def measure(outline: Graph, width: float, height: float, boxes: int = 0) -> Metrics:
    """The metrics for a tree in an area, with so many boxes for answers at each node."""
    contents, size = outline.graph["contents"], outline.nodes[outline.graph["root"]]["size"]
    value = max(contents.values, key=lambda text: (len(text), text_width(text)))
    players = min(widest(contents.players) + 6, WIDEST_GUTTER)
    gutter = max(CHANCE_GUTTER if contents.has_chance else GUTTER, players)
    window = 2 * widest(side for sides in contents.windows for side in sides) + 12
    edge_label: float = ODDS_WIDTH if contents.has_chance else 0
    if contents.edge_names:
        edge_label = max(edge_label, widest(contents.edge_names) + 8)
    text = max(text_width(value, SMALL, "bold"), text_width("(99k)")) // 1 + (18 if boxes else 0)
    labels_only = Metrics((0, 0), SMALL, text, text, 0, gutter, window, edge_label=edge_label)
    if contents.positions:
        leaves = size.leaves if size else math.inf
        return for_game(contents, leaves, labels_only, width - gutter, height)
    is_roomy = size.leaves * 56 <= min(width, 700) and contents.levels * 60 <= height
    is_large = is_roomy and len(value) < 4 and not boxes
    nodes = for_nodes(contents, size, labels_only, value, is_large, boxes)
    return with_leaves(contents, nodes, (width - gutter - 8) / size.leaves, is_large)


def for_nodes(
    contents: Contents, size: Size, labels: Metrics, value: str, is_large: bool, boxes: int
) -> Metrics:
    """The triangles of a score tree, and the names and values beside them."""
    font = 16 if is_large else 14 if len(value) < 4 else 13
    letters = 10 * len(str(size.nodes - size.leaves))  # of the nodes that the user has not named
    names = max(min(widest(contents.inner_names), NAME_WIDTH), letters)
    text = max(text_width(value, font, "bold"), names) + (24 if boxes else 0)
    band = NAMED_LEAF_HEIGHT if any(contents.leaf_names) else NODE_HEIGHT
    return replace(
        labels,
        icon=(32, 27) if is_large else (26, 22),
        font=font,
        text=text,
        folded_text=max(text, names + text_width(" (999)")),
        band=max(band, 14 + BOX_HEIGHT * boxes),
    )


def with_leaves(contents: Contents, nodes: Metrics, room: float, is_large: bool) -> Metrics:
    """The metrics with the boxes of the scores, each of which has so much `room`."""
    font, name = 15 if is_large else 13, min(widest(contents.leaf_names), NAME_WIDTH) + 6
    box = max(28 if is_large else LEAST_BOX, widest(contents.scores, font) + 4)
    # Rather than fold a tree for one long score, give each leaf only the width that it needs.
    is_crowded = LEAST_BOX < room < box + 2
    return replace(
        nodes,
        of_scores=True,
        leaf_box=LEAST_BOX if is_crowded else box,
        leaf_font=SMALL if is_crowded else font,
        leaf_label=max(name, nodes.edge_label),
        leaf_slot=max(box + 2, name),
    )


def for_game(
    contents: Contents, leaves: float, labels: Metrics, width: float, height: float
) -> Metrics:
    """The largest positions that show the whole tree, or else a whole row of siblings."""
    kind, levels, siblings = about(contents.positions[0]), contents.levels, contents.siblings
    cells = range(10, 6, -1) if kind.drops else range(16, 7, -1) if kind.grid else (220, 100, 66)
    forms = [] if kind.grid else [(cell, True) for cell in (220, 150, 100)]
    beside, below = [], []  # by where the labels go, each from the largest down
    for cell, with_names in forms + [(cell, False) for cell in cells]:
        sizes = [extent(position, cell, with_names) for position in contents.positions]
        icon = max(w for w, _ in sizes), max(h for _, h in sizes)
        if not with_names or icon[0] < WIDEST:  # names must not push a field out
            metrics = replace(labels, icon=icon, with_names=with_names)
            beside.append(replace(metrics, band=max(icon[1], 28)))
            below.append(replace(metrics, band=icon[1] + 30, below=True))
    choices = sorted(beside + below, key=lambda metrics: not metrics.with_names)

    def fitting(choices: list[Metrics], across: float, rows: int) -> list[Metrics]:
        narrow = (one for one in choices if across * one.slot() + one.margin <= width)
        return [one for one in narrow if rows * (one.band + one.gap) <= height]

    return [
        *fitting(choices, leaves, levels),
        *fitting(choices, siblings, levels),
        *fitting(beside[-2:] + below[-2:], siblings, 0),
        below[-1] if kind.drops else beside[-1],
    ][0]

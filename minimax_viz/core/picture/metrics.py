"""How much room a run's nodes need. It does not depend on the step."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

from ..games.protocol import MAX, Game, about
from ..games.scores import show
from ..games.tree import Tree
from ..search.nodes import Node
from ..words.positions import move_text
from .boards import extent
from .scene import SMALL, Point, text_width

GAP = 16  # between rows, at least: α and β go there
NAME_WIDTH = 150
FIELD_HEIGHT = 20
LEAST_BOX = 21
AS_ZEROS = str.maketrans("123456789", "000000000")  # all digits are as wide, so few shapes differ


@dataclass(frozen=True)
class Metrics:
    icon: Point  # the size of the triangle or board
    font: float  # of a value
    text: float  # the width of the labels beside the icon
    folded_text: float  # the same, where a size is shown too
    band: float  # the height of a node
    gutter: float
    below: bool = False  # do the labels go under the icon?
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
        """Right of a row, for the β above its last node."""
        return 14 if self.below else 0

    def box_of(self, leaf: Node) -> float:
        return max(self.leaf_box, text_width(show(leaf.game.score(MAX)), self.leaf_font) + 3)

    def slot(self, folded: bool = False) -> float:
        text, icon = self.folded_text if folded else self.text, self.icon[0]
        if self.below:
            return max(icon, text) + 6
        icon = max(icon, self.leaf_slot if folded else (icon + self.leaf_slot) / 2)
        return max(icon + text + (4 if self.of_scores else 2), self.edge_label)

    def overhang(self, folded: bool = False) -> float:
        """How far right of its slot's middle a node's own middle lies."""
        return 0 if self.below else (self.folded_text if folded else self.text) / 2 + 1


def level_count(root: Node) -> int:
    if size := root.size:
        return size.height + 1
    return int(min(root.depth_left, 200)) + 1


def measure(
    root: Node, width: float, height: float, fields: int = 0, also: Iterable[str] = ()
) -> Metrics:
    """The metrics for a tree in an area, with so many answer boxes a node, and `also` as values."""
    problem, source = root.problem, root.problem.source
    kinds = source.kinds if isinstance(source, Tree) else set()
    has_chance = root.record.has_chance or (isinstance(source, Tree) and source.has_chance)
    scores = root.record.scores | {score for _, score, _ in kinds if score is not None}
    shown = set(" ".join(map(show, scores)).translate(AS_ZEROS).split())
    labels = shown | {"-10" if root.in_game else "-9", *also}
    if has_chance:  # an average may be a fraction
        most = max(abs(s) for s in (*scores, *problem.bounds, 1) if not math.isinf(s))
        sign = "-" if min(scores, default=0) < 0 else ""
        widest_fraction = f"{sign}{show(most // 1)}0/00"
        labels.add(widest_fraction)
    widest = max(labels, key=lambda label: (len(label), text_width(label)))
    if problem.prunes or problem.limit != math.inf or not has_chance:
        widest = "≥" + widest  # or ≈, or ≳, or with … behind it
    gutter, odds = (56, 40) if has_chance else (32, 0)
    if root.position is not None:
        text = max(text_width(widest, SMALL, "bold"), text_width("(99k)")) // 1
        text += 18 if fields else 0
        labels_only = Metrics((0, 0), SMALL, text, text, 0, gutter, edge_label=odds)
        return for_game(root, root.position, labels_only, width - gutter, height)

    assert isinstance(source, Tree)
    inner_names = min(max(text_width(n) if player else 0 for player, _, n in kinds), NAME_WIDTH)
    leaf_names = min(max(0 if player else text_width(n) for player, _, n in kinds), NAME_WIDTH)
    size, edge_label = source.root.size, max(edge_names(source), odds)
    is_roomy = size.leaves * 56 <= min(width, 700) and (size.height + 1) * 60 <= height
    is_large = is_roomy and len(widest) < 4 and not fields
    font, leaf_font = (16, 15) if is_large else (14 if len(widest) < 4 else 13, 13)
    names = max(inner_names, 10 * len(str(size.nodes - size.leaves)))
    text = max(text_width(widest, font, "bold"), names)
    box = max([28 if is_large else LEAST_BOX, *(text_width(s, leaf_font) + 4 for s in shown)])
    # Rather than fold a tree for one long score, give each leaf only the width that it needs.
    is_crowded = size.leaves * LEAST_BOX < width - gutter - 8 < size.leaves * (box + 2)
    band = 46 if leaf_names else 30
    if fields:
        text, band = text + 24, max(band, 14 + FIELD_HEIGHT * fields)
    return Metrics(
        icon=(32, 27) if is_large else (26, 22),
        font=font,
        text=text,
        folded_text=max(text, names + text_width(" (999)")),
        band=band,
        gutter=gutter,
        edge_label=edge_label,
        of_scores=True,
        leaf_box=LEAST_BOX if is_crowded else box,
        leaf_font=SMALL if is_crowded else leaf_font,
        leaf_label=max(leaf_names + 6, edge_label),
        leaf_slot=max(box + 2, leaf_names + 6),
    )


def edge_names(tree: Tree) -> float:
    """The room for the names of moves, going by the first of a large tree's nodes."""
    nodes = [node for node in islice(tree.root.walk(), 500) if node.labels]
    names = (move_text(node, move) for node in nodes for move in islice(node.moves(), 30))
    return max((text_width(name) + 8 for name in names), default=0)


def for_game(root: Node, game: Game, labels: Metrics, width: float, height: float) -> Metrics:
    """The largest positions that show the whole tree, or else a whole row of siblings."""
    kind, levels, nodes = about(game), level_count(root), [root]
    if not kind.grid:  # a board's size never changes, and it has most moves at the start
        for node in nodes:
            nodes += islice(node.children(), 40 - len(nodes))
        nodes += nodes[-1].best_line()
    cells = range(10, 6, -1) if kind.drops else range(16, 7, -1) if kind.grid else (220, 100, 66)
    beside, below = [], []  # by where the labels go, each from the largest down
    for cell in cells:
        sizes = [extent(node.position, cell) for node in nodes if node.position is not None]
        icon = max(w for w, _ in sizes), max(h for _, h in sizes)
        beside.append(replace(labels, icon=icon, band=max(icon[1], 28)))
        below.append(replace(labels, icon=icon, band=icon[1] + 30, below=True))

    def fitting(choices: list[Metrics], across: float, rows: int) -> list[Metrics]:
        narrow = (one for one in choices if across * one.slot() + one.margin <= width)
        return [one for one in narrow if rows * (one.band + one.gap) <= height]

    siblings = max(len(node.moves) for node in nodes)
    return [
        *fitting(beside + below, root.size.leaves if root.size else math.inf, levels),
        *fitting(beside + below, siblings, levels),
        *fitting(beside[-2:] + below[-2:], siblings, 0),
        below[-1] if kind.drops else beside[-1],
    ][0]

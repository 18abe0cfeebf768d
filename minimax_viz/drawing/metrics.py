"""How much room a run's nodes need. It depends on neither the step nor the algorithm."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from ..games.protocol import Game, about
from ..games.scores import show
from ..games.tree import Tree
from ..narration.names import move_text
from ..searching.nodes import Node
from .boards import extent
from .scene import SMALL, Point, text_width

GAP = 16  # between rows, at least: α and β go there
NAME_WIDTH = 150
FIELD_HEIGHT = 20


@dataclass(frozen=True)
class Metrics:
    icon: Point  # the size of the triangle or board
    font: float  # of a value
    text: float  # the width of the labels beside the icon
    folded_text: float  # the same, where a size is shown too
    leaf: float  # the width of a score tree's leaf; 0 in a game
    leaf_box: float
    band: float  # the height of a node
    gutter: float
    below: bool = False  # do the labels go under the icon?
    edge_label: float = 0  # the width of a move's name or a probability, if edges have those

    @property
    def gap(self) -> float:
        """The least room between rows. An edge with a label also needs room for a cut's mark."""
        return GAP + 14 if self.edge_label and self.leaf else GAP

    def slot(self, folded: bool = False) -> float:
        text = self.folded_text if folded else self.text
        if self.below:
            return max(self.icon[0], text) + 6
        icon = max(self.icon[0], self.leaf if folded else (self.icon[0] + self.leaf) / 2)
        return max(icon + text + (4 if self.leaf else 2), self.edge_label)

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
    labels = {show(score) for score in scores} | {"-10" if root.in_game else "-9", *also}
    if has_chance:  # an average may be a fraction
        most = max(abs(s) for s in (*scores, *problem.bounds, 1) if not math.isinf(s))
        labels.add(f"-{show(most // 1)}0/00")
    widest = max(labels, key=lambda label: (len(label), text_width(label)))
    if problem.limit != math.inf:
        widest = "≈" + widest
    if not has_chance or problem.bounds[1] != math.inf:
        widest = "≥" + widest
    gutter = 56 if has_chance else 32
    if root.position is not None:
        return for_game(root, root.position, widest, width - gutter, height, gutter, fields)

    assert isinstance(source, Tree)
    inner_names = min(max(text_width(n) if player else 0 for player, _, n in kinds), NAME_WIDTH)
    leaf_names = min(max(0 if player else text_width(n) for player, _, n in kinds), NAME_WIDTH)
    size = source.root.size
    font = 14 if len(widest.lstrip("≥≈")) < 3 else 13
    names = max(inner_names, 10 * len(str(size.nodes - size.leaves)))
    text = max(text_width(widest, font, "bold"), names)
    box = max(max((text_width(show(s), 13) for s in scores), default=0) + 4, 21)
    edge_label = max(edge_names(source), 40 if has_chance else 0)
    band = 46 if leaf_names else 30
    if fields:
        text, band = text + 24, max(band, 14 + FIELD_HEIGHT * fields)
    return Metrics(
        icon=(26, 22),
        font=font,
        text=text,
        folded_text=max(text, names + text_width(" (999)")),
        leaf=max(box + 2, leaf_names + 6, edge_label),
        leaf_box=box,
        band=band,
        gutter=gutter,
        edge_label=edge_label,
    )


def edge_names(tree: Tree) -> float:
    """The room for the names of moves, going by the first of a large tree's nodes."""
    nodes = [node for node in islice(tree.root.walk(), 500) if node.labels]
    names = (move_text(node, move) for node in nodes for move in islice(node.moves(), 30))
    return max((text_width(name) + 8 for name in names), default=0)


def for_game(
    root: Node, game: Game, widest: str, width: float, height: float, gutter: float, fields: int
) -> Metrics:
    moves, levels = max(len(root.moves), 1), level_count(root)
    text = max(text_width(widest, SMALL, "bold"), text_width("(99k)")) // 1 + (18 if fields else 0)
    if not about(game).grid:
        first = [root, *(root.child(n) for n in range(min(len(root.moves), 30)))]
        first += first[-1].best_line()
        sizes = [extent(game if node.position is None else node.position, 0) for node in first]
        icon = max(w for w, _ in sizes), max(h for _, h in sizes)
        return Metrics(icon, SMALL, text, text, 0, 0, max(icon[1], 28), gutter)
    small, large = (7, 10) if about(game).drops else (8, 16)
    for cell in range(large, small - 1, -1):
        icon = extent(game, cell)
        metrics = Metrics(icon, SMALL, text, text, 0, 0, max(icon[1], 28), gutter)
        leaves = root.size.leaves if root.size else math.inf
        across = leaves if leaves * (extent(game, 9)[0] + text + 4) <= width else moves
        if across * metrics.slot() <= width and (
            levels * (metrics.band + GAP + 6) <= height or cell <= 9
        ):
            return metrics
    if moves * metrics.slot() > width and (levels * (icon[1] + 30 + GAP) <= height or small < 8):
        return Metrics(icon, SMALL, text, text, 0, 0, icon[1] + 30, gutter, below=True)
    return metrics

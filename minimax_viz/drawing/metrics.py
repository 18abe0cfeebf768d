"""How much room a run's nodes need. It depends on neither the step nor the algorithm."""

import math
from dataclasses import dataclass

from ..games.protocol import Game
from ..games.scores import show
from ..games.tictactoe import TicTacToe
from ..games.tree import Tree
from ..searching.nodes import Node
from .boards import Board, extent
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

    def slot(self, folded: bool = False) -> float:
        text = self.folded_text if folded else self.text
        if self.below:
            return max(self.icon[0], text) + 6
        icon = max(self.icon[0], self.leaf if folded else (self.icon[0] + self.leaf) / 2)
        return icon + text + (4 if self.leaf else 2)

    def overhang(self, folded: bool = False) -> float:
        """How far right of its slot's middle a node's own middle lies."""
        return 0 if self.below else (self.folded_text if folded else self.text) / 2 + 1


def rounded(value: float) -> str:
    """An average, kept short."""
    return show(value if math.isinf(value) else round(value, 0 if abs(value) >= 1000 else 3))


def level_count(root: Node) -> int:
    if size := root.size:
        return size.height + 1
    return int(min(root.depth_left, 200)) + 1


def measure(root: Node, width: float, height: float, fields: int = 0) -> Metrics:
    """The metrics for a tree in an area. `fields` is how many answer boxes a node has."""
    record, source = root.record, root.record.problem.source
    kinds = source.kinds if isinstance(source, Tree) else set()
    has_chance = record.has_chance or (isinstance(source, Tree) and source.has_chance)
    scores = record.scores | {score for _, score, _ in kinds if score is not None}
    labels = {show(score) for score in scores} | {"-10" if root.position else "-9"}
    if has_chance:
        labels.add(f"-{rounded(max(abs(s) for s in scores | {1} if not math.isinf(s)) // 1)}.333")
    widest = max(labels, key=lambda label: (len(label), text_width(label)))
    marks = "≥" * (not has_chance) + "≈" * (root.depth_left != math.inf)
    gutter = 56 if has_chance else 32
    if root.position:
        return for_game(root, root.position, marks + widest, width - gutter, height, gutter, fields)

    def names(inner: bool) -> float:
        found = (name for player, _, name in kinds if bool(player) == inner)
        return min(max(map(text_width, found), default=0), NAME_WIDTH)

    size = root.size
    assert size
    font = 14 if len(widest) < 3 else 13
    letters = 10 * len(str(size.nodes - size.leaves))
    text = max(text_width(marks + widest, font, "bold"), names(True), letters)
    box = max(max((text_width(show(s), 13) for s in scores), default=0) + 4, 21)
    leaf = max(box + 2, names(False) + 6, 40 * has_chance)
    band = 46 if names(False) else 30
    if fields:
        text, band = text + 24, max(band, 14 + FIELD_HEIGHT * fields)
    folded = max(text, max(names(True), letters) + text_width(" (999)"))
    return Metrics((26, 22), font, text, folded, leaf, box, band, gutter)


def for_game(
    root: Node, game: Game, widest: str, width: float, height: float, gutter: float, fields: int
) -> Metrics:
    moves, levels = max(len(root.moves), 1), level_count(root)
    text = max(text_width(widest, SMALL, "bold"), text_width("(99k)")) // 1 + 18 * bool(fields)
    if not isinstance(game, Board):
        first = [root, *(root.child(n) for n in range(min(len(root.moves), 30)))]
        first += first[-1].best_line()
        sizes = [extent(node.position or game, 0) for node in first]
        icon = max(w for w, _ in sizes), max(h for _, h in sizes)
        return Metrics(icon, SMALL, text, text, 0, 0, max(icon[1], 28), gutter)
    small, large = (8, 16) if isinstance(game, TicTacToe) else (7, 10)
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

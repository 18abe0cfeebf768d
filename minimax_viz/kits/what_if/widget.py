"""`what_if`: one leaf is unknown, and every score that it could have is tried at once."""

from collections.abc import Sequence
from fractions import Fraction
from math import isinf
from typing import Any

from ...core.errors import Advice, InputError, brief
from ...core.games.protocol import Move, Path, looks_like_game
from ...core.games.scores import as_fraction, as_score, from_fraction
from ...core.games.tree import Tree
from ...core.picture.picture import DESK
from ...core.picture.scene import Scene
from ...core.run import Run
from ...core.search.nodes import follow, route
from ...core.search.options import Problem, checked_bounds
from ...core.widget.history import Record
from ...core.widget.player import METHODS, Player, method_of
from ...sources import SHAPE, Source, make_problem
from ..editing.python_line import literal
from ..editing.reshaping import with_score
from ..export.papers import paper_scene
from ..notations.tokens import read_score
from ..notations.trees import make_tree
from .number_line import NumberLine, telling_x
from .ranges import Wording
from .unknown import ranges_of

PAPER_WIDTH = 540


class WhatIf(Player):
    """`.rows` are the ranges of x, `.x` is the score on show, and `.run` its search."""

    def __init__(self, problem: Problem, leaf: Path, x: float | None = None) -> None:
        self.leaf = leaf
        self.edge: Path = ()  # the one that was clicked, by the path of the node below it
        self.solve(problem)  # before any control is made, because it may refuse
        super().__init__()
        self.subject = f"{literal(problem.source)} {leaf}"
        self.method = self.menu("Algorithm", list(METHODS), self.switch)
        lower, higher = self.buttons["back"], self.buttons["next"]
        lower.tooltip, higher.tooltip = "A lower x (←)", "A higher x (→)"
        higher.description = "higher x"
        tools = [self.method, lower, higher, self.undo_button, self.redo_button, self.present]
        self.children = [self.bar("mv-top", *tools), self.view]
        self.change(telling_x(self.rows) if x is None or isinf(x) else as_fraction(x))

    def solve(self, problem: Problem) -> None:
        ranges, first = ranges_of(problem, self.leaf), Run(problem)
        self.first, self.words = first, Wording(first.root, self.leaf, ranges)
        self.rows = self.words.rows

    @property
    def exact_x(self) -> Fraction:
        return self.line.stops[self.step].x

    @property
    def x(self) -> float:
        return from_fraction(self.exact_x)

    @x.setter
    def x(self, x: float) -> None:
        x = as_score(x, "x")
        self.first.problem.check_score(x, "x")
        if isinf(x):
            raise InputError("The line has no end. Give x a finite score.")
        ends = (Fraction(row.high) for row in self.rows[:-1] if float(row.high) == x)
        self.change(next(ends, as_fraction(x)))  # the float nearest to an end means that end

    @property
    def run(self) -> Run:
        return self.line.run_at(self.step)

    def redraw(self, x: Fraction | None = None) -> None:
        x = self.exact_x if x is None else x
        self.line: NumberLine = NumberLine(self.words, self.size, x, self.edge)
        self.show(self.line.frame, len(self.line.stops), self.line.start)
        self.sync_controls()

    def change(self, x: Fraction) -> None:
        self.redraw(x)
        self.remember(METHODS[method_of(self.first.problem)] | {"x": str(x)})

    @property
    def record(self) -> Record:
        place = {"x": str(self.exact_x), "edge": route(self.first.root.descend(self.edge))}
        record = super().record | METHODS[method_of(self.first.problem)] | place
        return record | {"step": None}  # the same x is another step on another line

    def restore(self, record: Record) -> None:
        problem, now = self.first.problem, METHODS[method_of(self.first.problem)]
        if (method := {name: record.get(name, now[name]) for name in now}) != now:
            self.solve(problem.on(problem.source, **method))
        self.edge = follow(self.first.root, record["edge"]).path if "edge" in record else self.edge
        self.redraw(Fraction(record.get("x", self.exact_x)))

    def sync_controls(self) -> None:
        self.put(self.method, method_of(self.first.problem))

    def switch(self) -> None:
        self.restore(METHODS[self.method.value])
        self.change(self.exact_x)

    def clicked(self, hit: str) -> None:
        """An edge, or the node below it, is asked about. A click on x itself is for typing."""
        node = follow(self.first.root, hit.removeprefix("edge "))
        is_typing = node.game is self.words.x and not hit.startswith("edge ")
        if not is_typing and hit != "track" and (node.path or self.edge):
            self.edge = () if node.path == self.edge else node.path
            self.redraw()

    def typed(self, hit: str, text: str) -> None:
        self.x = read_score(text, "x")

    def still(self) -> Scene:
        return self.line.frame(self.step)._replace(tally="").captioned()

    def paper(self, show: str) -> Scene:
        """The picture that `figure` and `save` give."""
        if show == "question":
            return paper_scene(self.first, False, unknown=self.leaf)
        if show == "step":
            return self.still()
        for width in (PAPER_WIDTH, DESK[0]):  # the narrower, the larger its type on a page
            line = NumberLine(self.words, (width, 2000 + 50 * len(self.rows)), self.exact_x)
            if line.layout.is_whole and len(self.rows) <= width / 100:
                break
        return line.frame(line.start)._replace(say="", tally="").captioned()

    def __repr__(self) -> str:
        return "\n".join(map(str, self.rows))


def what_if(
    source: Source,
    algorithm: str = "minimax",
    *,
    leaf: Sequence[Move] | None = None,
    **options: Any,
) -> WhatIf:
    """A widget that shows how the search depends on one leaf: the one written "x", or `leaf`.

    It takes the options of `search`, but for a depth limit, a table or an order by value.
    """
    if looks_like_game(source):
        raise InputError("what_if() takes scores, such as [[3, 5], ['x', 9]], not a game.")
    shape = {key: options.pop(key) for key in SHAPE if key in options}
    tree = make_tree(source, **{k: v for k, v in shape.items() if v is not None}, unknown=True)
    path = tree.unknown if leaf is None else checked_leaf(tree, leaf)
    if path is None:
        raise InputError(
            "No leaf is unknown. Write one as 'x'.", Advice("Or give its path as {}.", "leaf")
        )
    if tree.unknown is None:
        return WhatIf(make_problem(tree, algorithm, **options), path, tree.root.descend(path).value)
    low, high = checked_bounds(options.get("bounds"))
    tree = with_score(tree, path, min(max(0, low), high))  # any score that the bounds allow
    return WhatIf(make_problem(tree, algorithm, **options), path)


def checked_leaf(tree: Tree, leaf: object) -> Path:
    node, path = tree.root, tuple(leaf) if isinstance(leaf, tuple | list) else (leaf,)
    for move in path:
        if move not in list(node.moves()):
            raise InputError(f"The path {brief(leaf)} leaves the tree at {brief(move)}.")
        node = node.play(move)
    if node.children:
        raise InputError(f"The path {brief(leaf)} ends at {node.name}, which is not a leaf.")
    if tree.unknown not in (None, path):
        raise InputError(f"The x is at {tree.unknown}, not at {brief(leaf)}. Keep one of the two.")
    return path

"""The ranges of an unknown leaf, each worded as an exam answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import isinf

from ..games.protocol import Path
from ..games.scores import count, from_fraction, show
from ..searching.nodes import Node
from ..searching.unknown import End, Range
from .names import edge_name, name_of, role

LISTED = 4  # the most cuts that are named one by one


def number(end: End) -> str:
    """Exact, because a rounded end would put some x in the wrong range."""
    if isinstance(end, float):
        return show(end)
    decimal = repr(from_fraction(end))
    return decimal if Fraction(decimal) == end else str(end)


@dataclass(frozen=True, repr=False)
class Row(Range):
    """A range, with its words."""

    mover: str  # "MAX goes to"
    move: str  # or "" if chance moves first
    cuts: str  # what is skipped, or "" with no pruning
    is_plural: bool

    @property
    def condition(self) -> str:
        low, high = number(self.low), number(self.high)
        below = f"{'≤' if self.has_high else '<'} {high}"
        if self.low == self.high:
            return f"x = {low}"
        if isinf(self.low):
            return "any x" if isinf(self.high) else f"x {below}"
        if isinf(self.high):
            return f"x {'≥' if self.has_low else '>'} {low}"
        return f"{low} {'≤' if self.has_low else '<'} x {below}"

    @property
    def formula(self) -> str:
        """The root's value."""
        if not self.slope:
            return number(self.intercept)
        times = number(self.slope)
        term = "x" if self.slope == 1 else f"({times})x" if "/" in times else f"{times}x"
        if not self.intercept:
            return term
        if self.intercept > 0:
            return f"{term} + {number(self.intercept)}"
        return f"{term} − {number(-self.intercept)}"

    def __repr__(self) -> str:
        parts = [f"the value is {self.formula}"]
        if self.move:
            parts.append(f"{self.mover} {self.move}")
        if self.cuts:
            parts.append(f"{self.cuts} {'are' if self.is_plural else 'is'} skipped")
        if len(parts) == 3:
            return f"{self.condition}: {parts[0]}, {parts[1]}, and {parts[2]}"
        return f"{self.condition}: {' and '.join(parts)}"


def unread(node: Node, entered: set[Path]) -> Iterator[Node]:
    """The nodes under the edges that are cut, from the left."""
    for child in map(node.child_at, range(len(node.moves))):
        if child.path in entered:
            yield from unread(child, entered)
        else:
            yield child


def worded_rows(ranges: list[Range], root: Node, leaf: Path) -> list[Row]:
    """`root` is of any run of the tree: only its names and scores are used."""
    entered = [{path[:n] for path in r.leaves for n in range(len(path) + 1)} for r in ranges]
    always = {node.path for node in unread(root, set().union(*entered))}
    scores = getattr(root.game, "scores", [])

    def name(node: Node) -> str:
        if node.path == leaf:
            return "x"
        if node.moves or getattr(node.game, "named", False):
            return name_of(node)
        score = node.game.score("max")
        others = scores.count(score) - (root.descend(leaf).game.score("max") == score)
        return f"the {show(score)}" if others == 1 else name_of(node)

    def whole(node: Node) -> str:
        return f"all of {name(node)}" if node.moves else name(node)

    rows = []
    for one, seen in zip(ranges, entered, strict=True):
        # Leaves first: "all of K and L's 2nd leaf" could be taken for two leaves.
        cuts = sorted(unread(root, seen), key=lambda node: bool(node.moves))
        names = [whole(node) for node in cuts]
        if len(cuts) > LISTED:  # name what tells this range from the others, and count the rest
            varying = [node for node in cuts if node.path not in always]
            named = sorted(varying, key=lambda node: node.path != leaf[: node.depth])[: LISTED - 1]
            rest = sum(node.size.leaves for node in cuts if node not in named and node.size)
            kind = "other leaf" if named else "leaf"
            names = [*map(whole, named), count(rest, kind, kind.replace("leaf", "leaves"))]
        text = " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]])) or "nothing"
        best = root.descend((one.best_move,)) if one.best_move is not None else None
        by_name = bool(best and edge_name(best))
        rows.append(
            Row(
                **vars(one),
                mover=f"{role(root.player)} {'plays' if by_name else 'goes to'}",
                move=(edge_name(best) or name(best)) if best else "",
                cuts=text if root.problem.prunes else "",
                is_plural=len(cuts) > 1,
            )
        )
    return rows

"""The explicit tree of a run, made a node at a time, so that its size never matters.

A call spans these steps: enter; for each child, the child's steps and then take its value;
a cut, if there is one; return. Walking down those counts finds any step.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from ..games.protocol import CHANCE, MAX, MIN, Game, Move, Path, odds_of
from ..games.tree import Size, TreeNode
from .engine import INF, Call, Search, weighed
from .sizes import Sizes

UNSEEN, OPEN, DONE, PRUNED = "unseen", "open", "done", "pruned"


def span(call: Call) -> int:
    """How many steps a call takes."""
    return 3 * call.nodes - 1 + call.cuts


class Ledger(NamedTuple):
    """Running totals over a call's children. Entry i is the total before child i."""

    steps: list[int]
    nodes: list[int]
    leaves: list[int]
    best: list[float]


def ledger_of(call: Call, player: str) -> Ledger:
    children = call.children
    choose, worst = (min, INF) if player == MIN else (max, -INF)
    return Ledger(
        list(accumulate((span(child) + 1 for child in children), initial=1)),
        list(accumulate((child.nodes for child in children), initial=1)),
        list(accumulate((child.leaves for child in children), initial=0)),
        list(accumulate((child.value for child in children), choose, initial=worst)),
    )


class Record:
    """What all the nodes of one run share."""

    def __init__(self, search: Search) -> None:
        self.problem = search.problem
        self.ordered = search.ordered
        self.scores = {score for score, _ in search.leaves}  # each that the search read
        self.has_chance = search.met_chance
        self.sizes = Sizes(search.problem)
        self.ledger = lru_cache(maxsize=1024)(ledger_of)


class Node:
    """A node of the explicit tree, and what the search did there."""

    def __init__(
        self, record: Record, game: Game, call: Call | None, parent: "Node | None" = None
    ) -> None:
        self.record, self.game, self.call, self.parent = record, game, call, parent
        self.player = record.problem.player(game)
        self.path: Path = ()
        self.index = 0  # its place among its siblings, in the order searched
        self.start = 0  # the step that enters it
        self.alpha, self.beta = -INF, INF  # on entry
        self.pruned_at = INF  # the step that skips it

    def child(self, index: int) -> "Node":
        move, call = self.moves[index], self.call
        inner = call.children[index] if call and index < len(call.children) else None
        child = Node(self.record, self.game.play(move), inner, self)
        child.path, child.index = (*self.path, move), index
        if inner:
            child.start = self.start + self.ledger.steps[index]
            child.alpha, child.beta = self.window_after(index)
        elif call is None:
            child.pruned_at = self.pruned_at
        elif call.children or call.seen_at is not None:
            child.pruned_at = self.end - bool(call.children)
        return child

    def children(self) -> Iterator["Node"]:
        return map(self.child, range(len(self.moves)))

    def descend(self, path: Path) -> "Node":
        """The node at the end of a path, or the last one on it that exists."""
        node = self
        for move in path:
            if move not in node.moves:
                break
            node = node.child(node.moves.index(move))
        return node

    @cached_property
    def moves(self) -> Sequence[Move]:
        """In the order searched. A game's tree ends at the depth limit; a score tree goes on."""
        if self.call and self.call.moves:
            return self.call.moves
        problem, ordered = self.record.problem, self.record.ordered
        if self.depth_left <= 0 and not problem.is_tree:
            return ()
        moves = tuple(self.game.moves())
        if ordered and moves and self.depth_left > 0:
            return ordered(self.game, moves, self.path, self.depth_left)
        return moves

    @cached_property
    def ledger(self) -> Ledger:
        assert self.call
        return self.record.ledger(self.call, self.player)

    @cached_property
    def odds(self) -> list[float]:
        return odds_of(self.game, self.moves)

    @property
    def size(self) -> Size | None:
        """The whole subtree, searched or not; None if it is too large to count."""
        return self.record.sizes.of(self.game, self.depth_left)

    @property
    def depth(self) -> int:
        return len(self.path)

    @property
    def depth_left(self) -> float:
        return self.record.problem.depth - len(self.path)

    @property
    def end(self) -> int:
        """The step at which it returns."""
        assert self.call
        return self.start + span(self.call) - 1

    @property
    def lineage(self) -> list["Node"]:
        """The nodes from the root down to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    @property
    def position(self) -> Game | None:
        """The game that it shows: none for a plain score tree."""
        return self.game.position if isinstance(self.game, TreeNode) else self.game

    @property
    def skipped(self) -> int:
        """How many of its children a cut skips."""
        call = self.call
        return len(call.moves) - len(call.children) if call else 0

    def status(self, step: int) -> str:
        if self.call is None:
            return PRUNED if step >= self.pruned_at else UNSEEN
        return UNSEEN if step < self.start else OPEN if step < self.end else DONE

    def is_cut(self, step: int) -> bool:
        """Has the edge to it been cut? What lies below is pruned too, but not itself cut."""
        return self.status(step) == PRUNED and bool(self.parent and self.parent.skipped)

    def taken(self, step: int) -> int:
        """How many children's values it has taken by this step."""
        return max(bisect_right(self.ledger.steps, step - self.start + 1) - 1, 0)

    def holds(self, taken: int) -> float | None:
        """Its best so far, after taking so many values; for chance, the sum so far."""
        if not self.call or not taken:
            return None
        if self.player == CHANCE:
            return weighed(self.odds, self.call.children[:taken])
        return self.ledger.best[taken]

    def value(self, step: int) -> float | None:
        if self.call is None or step < self.start:
            return None
        return self.call.value if step >= self.end else self.holds(self.taken(step))

    def window_after(self, taken: int) -> tuple[float, float]:
        """Its α and β after taking so many values."""
        if not self.record.problem.prunes or not taken:
            return self.alpha, self.beta
        best = self.ledger.best[taken]
        if self.player == MAX:
            return max(self.alpha, best), self.beta
        return self.alpha, min(self.beta, best)

    def window(self, step: int) -> tuple[float, float]:
        return self.window_after(self.taken(step))

    def supplier(self) -> "Node | None":
        """The nearest ancestor whose best so far is the bound that cuts this node."""
        bound = self.beta if self.player == MAX else self.alpha
        below = self
        while above := below.parent:
            if above.player != self.player and above.holds(below.index) == bound:
                return above
            below = above
        return None

    def best_line(self) -> list["Node"]:
        """This node, its best child, that one's best child, and so on to a leaf or to chance."""
        line = [self]
        while (call := line[-1].call) and call.children and line[-1].player != CHANCE:
            line.append(line[-1].child(call.best_index))
        return line

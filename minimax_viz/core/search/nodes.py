"""The explicit tree of a run, made a node at a time, so that its size never matters.

A call spans these steps: enter; for each child, the child's steps and then take its value;
a cut, if there is one; return. Walking down those counts finds any step.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from math import inf

from ..attributes import DONE, OPEN, PRUNED, UNSEEN, Value
from ..games.protocol import CHANCE, MAX, Game, Moves, Path, odds_of
from ..games.tree import Size, TreeNode
from .averages import Average
from .calls import Call, ChanceCall, Guess, TableHit, Window
from .options import RIGHT_TO_LEFT, Problem
from .record import Record, Totals
from .search import Search


class Node:
    """A node of the explicit tree, and what the search did there."""

    def __init__(
        self, record: Record, game: Game, call: Call | None, parent: "Node | None" = None
    ) -> None:
        self.record, self.problem = record, record.problem
        self.game, self.call, self.parent = game, call, parent
        self.player = self.problem.player(game)
        self.path: Path = ()
        self.index = 0  # its place among its siblings, in the order searched
        self.start = 0  # the step that enters it
        self.alpha, self.beta = self.problem.window  # on entry
        self.pruned_at = inf  # the step that skips it

    def child(self, index: int) -> "Node":
        move, call = self.moves[index], self.call
        inner = call.children[index] if call and index < len(call.children) else None
        child = Node(self.record, self.game.play(move), inner, self)
        child.path, child.index = (*self.path, move), index
        if call and inner:
            child.start = self.start + self.totals.steps[index]
            if self.problem.prunes:
                child.alpha, child.beta = call.windows[index]
        elif call is None:
            child.pruned_at = self.pruned_at
        elif call.children:
            child.pruned_at = self.end - 1
        elif self.is_hit:
            child.pruned_at = self.end
        return child

    def child_at(self, place: int) -> "Node":
        """The child that is drawn at this place from the left."""
        is_reversed = self.problem.order == RIGHT_TO_LEFT
        return self.child(len(self.moves) - 1 - place if is_reversed else place)

    def children(self) -> Iterator["Node"]:
        return map(self.child, range(len(self.moves)))

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, searched or not: depth first, from the left."""
        yield self
        for place in range(len(self.moves)):
            yield from self.child_at(place).walk()

    def descend(self, path: Path) -> "Node":
        """The node at the end of a path, or the last one on it that exists."""
        node = self
        for move in path:
            if move not in node.moves:
                break
            node = node.child(node.moves.index(move))
        return node

    @cached_property
    def moves(self) -> Moves:
        """Its moves, in the order searched. A game's end at the depth limit; a tree's go on."""
        if self.call and self.call.moves:
            return self.call.moves
        if self.depth_left <= 0 and not self.problem.is_tree:
            return ()
        moves, ordered = tuple(self.game.moves()), self.record.ordered
        if ordered and moves and (self.depth_left > 0 or self.problem.order == RIGHT_TO_LEFT):
            return ordered(self.game, moves, self.depth)
        return moves

    @property
    def place(self) -> int:
        """Its place among its siblings as they are drawn, from the left."""
        if self.parent and self.problem.order == RIGHT_TO_LEFT:
            return len(self.parent.moves) - 1 - self.index
        return self.index

    @cached_property
    def totals(self) -> Totals:
        assert self.call
        return self.record.totals(self.call)

    @cached_property
    def odds(self) -> Sequence[Fraction]:
        return odds_of(self.game, self.moves)

    @cached_property
    def size(self) -> Size | None:
        """The whole subtree, searched or not; None if it is too large to count."""
        return self.record.sizes.of(self.game, self.depth)

    @property
    def depth(self) -> int:
        return len(self.path)

    @property
    def depth_left(self) -> float:
        return self.problem.limit - len(self.path)

    @property
    def end(self) -> int:
        """The step at which it returns."""
        assert self.call
        return self.start + self.call.steps - 1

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
    def in_game(self) -> bool:
        """Does it show a position? A position itself may be false, if its length is 0."""
        return self.position is not None

    @property
    def skipped(self) -> int:
        """How many of its children a cut skips."""
        return self.call.skipped if self.call else 0

    @property
    def score(self) -> float:
        """A leaf's score, or at the depth limit its estimate, whether it was read or not."""
        if self.call:
            return self.call.value
        if self.depth_left > 0 or not tuple(self.game.moves()):
            return self.game.score(self.problem.max_player)
        guesses = self.record.unread_guesses
        if self.path not in guesses:
            guesses[self.path] = self.problem.evaluate(self.game)
        return guesses[self.path]

    @property
    def is_guess(self) -> bool:
        return isinstance(self.call, Guess)

    @property
    def is_hit(self) -> bool:
        return isinstance(self.call, TableHit)

    @property
    def first_visit(self) -> "Node":
        """For a hit in the table, the node at which the position was searched."""
        assert isinstance(self.call, TableHit)
        return self.lineage[0].descend(self.record.paths[self.call.first])

    def status(self, step: int) -> str:
        if self.call is None:
            return PRUNED if step >= self.pruned_at else UNSEEN
        if step < self.start:
            return UNSEEN
        return OPEN if step < self.end else DONE

    def is_cut(self, step: int) -> bool:
        """Has the edge to it been cut? What lies below is pruned too, but not itself cut."""
        return self.status(step) == PRUNED and bool(self.parent and self.parent.skipped)

    def taken(self, step: int) -> int:
        """How many children's values it has taken by this step."""
        return max(bisect_right(self.totals.steps, step - self.start + 1) - 1, 0)

    def so_far(self, taken: int) -> Value:
        """What it holds, with its kind."""
        assert self.call
        return self.record.values.of(self.call, taken, self.totals.best[taken])

    @cached_property
    def result(self) -> Value:
        """What it returns."""
        assert self.call
        return self.record.values.of(self.call)

    def value(self, step: int) -> Value | None:
        if self.call is None or step < self.start:
            return None
        if step >= self.end:
            return self.result
        return self.so_far(taken) if (taken := self.taken(step)) else None

    def average(self, taken: int) -> Average:
        """A chance node's average, after taking so many values."""
        assert isinstance(self.call, ChanceCall)
        return Average(self.problem, self.call.odds, [c.value for c in self.call.children[:taken]])

    def window_after(self, taken: int) -> Window:
        """Its α and β after taking so many values."""
        if self.call and self.problem.prunes and taken and self.player != CHANCE:
            return self.call.windows[taken]
        return self.alpha, self.beta

    def window(self, step: int) -> Window:
        return self.window_after(self.taken(step))

    @property
    def fails_low(self) -> bool:
        """Is it α that cuts it short, rather than β?"""
        assert self.call
        return self.call.value <= self.alpha if self.player == CHANCE else self.player != MAX

    def supplier(self) -> "Node | None":
        """The ancestor that set the bound which cuts this node; None if no score is past it."""
        side, below = 0 if self.fails_low else 1, self
        bound = self.window_after(0)[side]
        while bound != self.problem.bounds[side] and (above := below.parent):
            if above.player == CHANCE or above.window_after(0)[side] != bound:
                return above
            below = above
        return None

    def best_child(self, taken: int | None = None) -> "Node":
        """The first child with the best value, but one that is sure of it before a mere bound."""
        assert self.call
        children = self.call.children[:taken]
        best = self.totals.best[len(children)]
        ties = [index for index, child in enumerate(children) if child.value == best]
        sure = (n for n in ties if self.record.values.of(children[n]).assures(self.player))
        return self.child(next(sure, ties[0]))

    def best_line(self) -> list["Node"]:
        """This node, its best child, that one's best child, and so on to a leaf or to chance."""
        line = [self]
        while (call := line[-1].call) and call.children and line[-1].player != CHANCE:
            line.append(line[-1].best_child())
        return line


def root_of(problem: Problem, searched: bool = True) -> Node:
    """The root of a problem's tree, after searching it."""
    search = Search(problem)
    call = search.solve(problem.root) if searched else None
    search.known.clear()
    return Node(Record(search, call), problem.root, call)


def route(node: Node) -> str:
    """A node's id, such as n.0.2 for the third child searched of the first."""
    return "n" + "".join(f".{s.index}" for s in node.lineage[1:])


def follow(root: Node, text: str) -> Node:
    """The node with an id."""
    for index in text.split(".")[1:]:
        root = root.child(int(index))
    return root

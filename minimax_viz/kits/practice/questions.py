"""The questions of a search done by hand, and the answers that each accepts."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...core.attributes import EXACT, LOWER, Value
from ...core.errors import InputError
from ...core.games.protocol import CHANCE, MAX, MIN, Path
from ...core.games.scores import show
from ...core.run import Run
from ...core.search.nodes import Node
from ...core.search.search import Search
from ..cards.candidates import searched_again

VALUE, CUT, MOVE = "value", "cut", "move"  # what a question asks for, if it is not α or β
MAX_NODES = 400
TWO_DECIMALS = 0.00501

Key = tuple[Path, str]
Answers = Mapping[Key, Value]


class WindowEnd(NamedTuple):
    """α or β."""

    field: str
    letter: str
    owner: str  # the player who moves it. Chance moves neither

    @property
    def other(self) -> "WindowEnd":
        return BETA if self is ALPHA else ALPHA

    def of(self, window: tuple[float, float]) -> float:
        return window[0] if self is ALPHA else window[1]

    def at(self, node: Node, taken: int = 0) -> float:
        """Its number at a node, after so many children's values."""
        return self.of(node.window_after(taken))


ALPHA, BETA = WindowEnd("alpha", "α", MAX), WindowEnd("beta", "β", MIN)
ENDS = {end.field: end for end in (ALPHA, BETA)}


class Question(NamedTuple):
    node: Node  # for a cut, the child under the edge
    field: str
    accepted: tuple[float, ...]  # the first is the search's own. A cut is 1 or 0; a move, its index
    step: int  # where the dry run shows the answer
    taken: int = 0  # how many children's values the actor has taken
    final: bool = False  # is it about the node as it finishes, rather than about one step?

    @property
    def key(self) -> Key:
        return self.node.path, self.field

    @property
    def actor(self) -> Node:
        """The node whose work is asked about: for a cut, the one above the edge."""
        return self.node.lineage[-2] if self.field == CUT else self.node

    @property
    def has_more_to_come(self) -> bool:
        """Is it about a value so far, which need not be the one that the node returns?"""
        return not self.final and (self.node.player == CHANCE or self.taken < searched(self.node))

    def same(self, given: float, number: float) -> bool:
        """Is it that number, as a picture shows it, or with chance to two decimals?"""
        slack = TWO_DECIMALS if self.node.record.has_chance else 0
        return show(given) == show(number) or abs(given - number) <= slack

    def meant(self, given: float) -> float | None:
        """The accepted number that this one stands for, if any."""
        return next((number for number in self.accepted if self.same(given, number)), None)

    def is_fail_hard_step(self, given: float) -> bool:
        """Is it the right number for one step, clamped to the node's window?"""
        hard = clamped(self.accepted[0], self.node.alpha, self.node.beta)
        is_step = not self.final and self.field != CUT and self.node.player != CHANCE
        return is_step and self.same(given, hard)

    def accepts(self, answer: Value | None) -> bool:
        """Is its number right, and do the leaves read by then bear out any ≥ or ≤?"""
        if answer is None or (number := self.meant(answer.number)) is None:
            return False
        if answer.bound == EXACT:
            return True
        node = self.node
        if node.call and not self.has_more_to_come:
            low, high = node.record.values.believed.of(node.call)
            return low >= number if answer.bound == LOWER else high <= number
        held = node.so_far(self.taken)
        if held.bound == EXACT and node.player != CHANCE:
            return answer.assures(node.player)
        return answer.bound == held.bound


def searched(node: Node) -> int:
    """How many of its children the search enters."""
    return len(node.call.children) if node.call else 0


def untouched(node: Node, field: str) -> Value | None:
    """What stands on a sheet until the learner changes it: no cut, and the root's window."""
    if field in ENDS:
        return Value(ENDS[field].of(node.problem.window))
    return Value(0) if field == CUT else None


def clamped(number: float, alpha: float, beta: float) -> float:
    return min(max(number, alpha), beta)


def in_full(node: Node) -> Node:
    """The node with its true value, whatever the search skipped."""
    if node.in_game and node.call and node.result.bound == EXACT:
        return node
    return searched_again(node, Search(node.problem))


def check_suits(run: Run) -> None:
    if not run.call.children:
        raise InputError("There is no move to choose, so nothing to practise. Give a larger one.")
    if run.root.in_game:
        return
    if not run.root.size or run.root.size.nodes > MAX_NODES:
        raise InputError(f"Practice takes trees of up to {MAX_NODES} nodes. Give a smaller one.")
    if run.problem.table or run.problem.limit != math.inf:
        raise InputError("Practice on a score tree takes no depth= or table=. Leave them out.")


def questions(run: Run, predict: bool) -> list[Question]:
    """All that is asked, in the order of the search."""
    root, taken, move = run.root, searched(run.root), []
    if root.player != CHANCE:
        best = (n.index for n in root.children() if in_full(n).result.number == run.value)
        move = [Question(root, MOVE, tuple(best), root.end, taken, final=True)]
    if root.in_game:
        return [*move, Question(root, VALUE, (run.value,), root.end, taken, final=True)]
    return [*(step_by_step(root) if predict else as_it_finishes(root)), *move]


def is_it_cut(parent: Node, child: Node) -> Question:
    if child.call:
        return Question(child, CUT, (0,), child.start, child.index)
    return Question(child, CUT, (1,), parent.end - 1, searched(parent))


def step_by_step(node: Node) -> Iterator[Question]:
    """A question at each step. Each goes on from the last, so only the dry run's number will do."""
    if not searched(node):
        return
    ends = ENDS.values() if node.problem.prunes else ()
    if node.parent:
        yield from (Question(node, end.field, (end.at(node),), node.start) for end in ends)
    for child in node.children():
        if node.problem.prunes and child.index:
            yield is_it_cut(node, child)
        if not child.call:
            break
        yield from step_by_step(child)
        step, taken = child.end + 1, child.index + 1
        yield Question(node, VALUE, (node.so_far(taken).number,), step, taken)
        for end in ends:
            if end.owner == node.player:
                yield Question(node, end.field, (end.at(node, taken),), step, taken)
    if node.skipped and node.player == CHANCE:  # what it returns is not its sum so far
        yield Question(node, VALUE, (node.result.number,), node.end, taken, final=True)


def as_it_finishes(node: Node) -> Iterator[Question]:
    """A question for each box and edge of a sheet. Any usual way of writing alpha-beta will do."""
    if not (taken := searched(node)):
        return
    for child in node.children():
        if node.problem.prunes:
            yield is_it_cut(node, child)
        yield from as_it_finishes(child)
    soft_and_hard = node.result.number, clamped(node.result.number, node.alpha, node.beta)
    yield Question(node, VALUE, soft_and_hard, node.end, taken, final=True)
    if node.problem.prunes:
        step = node.child(taken - 1).end + 1
        for end in ENDS.values():
            accepted = [end.at(node, taken)]
            if end.owner == node.player and node.problem.cuts(*node.window_after(taken)):
                # At a cut, some code stops before it moves the bound, and fail-hard code clamps it.
                accepted += [end.at(node, taken - 1), end.other.at(node, taken)]
            yield Question(node, end.field, tuple(accepted), step, taken, final=True)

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

VALUE, ALPHA, BETA, CUT, MOVE = "value", "alpha", "beta", "cut", "move"
LETTERS = {ALPHA: "α", BETA: "β"}
OTHER = {ALPHA: BETA, BETA: ALPHA}
OWN = {MAX: ALPHA, MIN: BETA}  # the one that a player moves; chance moves neither
MAX_NODES = 400
TWO_DECIMALS = 0.00501

Key = tuple[Path, str]
Answers = Mapping[Key, Value]


class Question(NamedTuple):
    node: Node  # for a cut, the child under the edge
    field: str
    accepted: tuple[float, ...]  # the first is the search's own. A cut is 1 or 0; a move, its index
    step: int  # where the dry run shows the answer
    taken: int = 0  # how many children's values the node, or for a cut its parent, has taken
    final: bool = False  # is it about the node as it finishes, rather than about one step?

    @property
    def key(self) -> Key:
        return self.node.path, self.field

    def same(self, given: float, number: float) -> bool:
        """A number may be written as a picture shows it, and with chance to two decimals."""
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
        node, claim = self.node, Value(number, answer.bound)
        if claim.bound == EXACT:
            return True
        assert node.call
        if self.final or (node.player != CHANCE and self.taken == len(node.call.children)):
            low, high = node.record.values.believed.of(node.call)
            return low >= claim.number if claim.bound == LOWER else high <= claim.number
        held = node.so_far(self.taken)
        if held.bound == EXACT and node.player != CHANCE:
            return claim.assures(node.player)
        return claim.bound == held.bound


def edge_of(window: tuple[float, float], field: str) -> float:
    alpha, beta = window
    return alpha if field == ALPHA else beta


def untouched(node: Node, field: str) -> Value | None:
    """What stands on a sheet until the learner changes it: no cut, and the root's window."""
    if field in LETTERS:
        return Value(edge_of(node.problem.window, field))
    return Value(0) if field == CUT else None


def bound_after(node: Node, field: str, taken: int) -> float:
    return edge_of(node.window_after(taken), field)


def clamped(number: float, alpha: float, beta: float) -> float:
    return min(max(number, alpha), beta)


def children_taken(node: Node, taken: int) -> list[Node]:
    return [node.child(index) for index in range(taken)]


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
    """In the order of the search: after each step if predicting, else as each node finishes."""
    root, taken, move = run.root, len(run.call.children), []
    if root.player != CHANCE:
        best = (n.index for n in root.children() if in_full(n).result.number == run.value)
        move = [Question(root, MOVE, tuple(best), root.end, taken, final=True)]
    if root.in_game:
        return [*move, Question(root, VALUE, (run.value,), root.end, taken, final=True)]
    return [*(step_by_step(root) if predict else as_it_finishes(root)), *move]


def is_it_cut(parent: Node, child: Node) -> Question:
    assert parent.call
    if child.call:
        return Question(child, CUT, (0,), child.start, child.index)
    return Question(child, CUT, (1,), parent.end - 1, len(parent.call.children))


def step_by_step(node: Node) -> Iterator[Question]:
    """Each question goes on from the last, so only the dry run's own number will do."""
    if not node.call or not node.call.children:
        return
    prunes, own = node.problem.prunes, OWN.get(node.player)
    if prunes and node.parent:
        yield Question(node, ALPHA, (node.alpha,), node.start)
        yield Question(node, BETA, (node.beta,), node.start)
    for child in node.children():
        if prunes and child.index:
            yield is_it_cut(node, child)
        if not child.call:
            break
        yield from step_by_step(child)
        step, taken = child.end + 1, child.index + 1
        yield Question(node, VALUE, (node.so_far(taken).number,), step, taken)
        if prunes and own:
            yield Question(node, own, (bound_after(node, own, taken),), step, taken)
    if node.skipped and node.player == CHANCE:  # what it returns is not its sum so far
        yield Question(node, VALUE, (node.call.value,), node.end, taken, final=True)


def as_it_finishes(node: Node) -> Iterator[Question]:
    """A finished sheet may follow any usual way of writing alpha-beta."""
    if not node.call or not node.call.children:
        return
    prunes, taken = node.problem.prunes, len(node.call.children)
    for child in node.children():
        if prunes:
            yield is_it_cut(node, child)
        yield from as_it_finishes(child)
    soft_and_hard = node.call.value, clamped(node.call.value, node.alpha, node.beta)
    yield Question(node, VALUE, soft_and_hard, node.end, taken, final=True)
    if prunes:
        step = node.child(taken - 1).end + 1
        for field in LETTERS:
            yield Question(node, field, last_bounds(node, field, taken), step, taken, final=True)


def last_bounds(node: Node, field: str, taken: int) -> tuple[float, ...]:
    bound = bound_after(node, field, taken)
    if field == OWN.get(node.player) and node.problem.cuts(*node.window_after(taken)):
        # At a cut, some code stops before it moves the bound, and fail-hard code clamps it.
        return bound, bound_after(node, field, taken - 1), bound_after(node, OTHER[field], taken)
    return (bound,)

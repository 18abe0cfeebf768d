"""The questions of a search done by hand, and what to say about a wrong answer."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..errors import InputError
from ..games.protocol import CHANCE, MAX, Path
from ..games.scores import show
from ..narration.names import move_phrase, name_of, opening, role, worded
from ..run import Run
from ..searching.nodes import Node
from ..searching.search import Search
from ..searching.values import EXACT
from .exercises import is_deep

VALUE, ALPHA, BETA, CUT, MOVE = "value", "alpha", "beta", "cut", "move"
LETTERS = {ALPHA: "α", BETA: "β"}
UNTOUCHED: Mapping[str, float] = {ALPHA: -math.inf, BETA: math.inf, CUT: False}
MAX_NODES = 400

Key = tuple[Path, str]
Answers = Mapping[Key, float]  # a cut is True or False, and a move is its place among the root's


class Question(NamedTuple):
    node: Node  # for a cut, the child under the edge
    field: str
    accepted: tuple[float, ...]  # the first is the dry run's own
    step: int  # where the dry run shows the answer
    taken: int = 0  # how many children's values the node has taken by then

    @property
    def key(self) -> Key:
        return self.node.path, self.field

    def accepts(self, answer: float | None) -> bool:
        slack = 0.00501 if self.field == VALUE and self.node.record.has_chance else 0
        return answer is not None and any(
            answer == a or abs(answer - a) <= slack for a in self.accepted
        )


class Mistake(NamedTuple):
    question: Question
    name: str  # of a known mistake, or ""
    text: str


def questions(run: Run, predict: bool) -> list[Question]:
    """In the order of the search: after each step if predicting, else as each node finishes."""
    root = run.root
    if not root.call or not root.call.children:
        raise InputError(
            "There is no move to choose here, so nothing to practise. Give a larger one."
        )
    asked = []
    if root.position is None:
        if not root.size or root.size.nodes > MAX_NODES:
            raise InputError(
                f"Practice takes trees of up to {MAX_NODES} nodes. Give a smaller one."
            )
        if run.problem.table or run.problem.limit != math.inf:
            raise InputError("Practice on a score tree takes no depth= or table=. Leave them out.")
        asked = list(at_node(root, predict))
    if root.player != CHANCE:
        best = [n for n, child in enumerate(root.children()) if true_value(child) == run.value]
        asked.append(Question(root, MOVE, tuple(best), root.end))
    if root.position is not None:
        asked.append(Question(root, VALUE, (run.value,), root.end))
    return asked


def true_value(node: Node) -> float:
    if node.call and node.result.bound == EXACT:
        return node.call.value
    return Search(node.problem).solve(node.game, node.depth).value


def at_node(node: Node, predict: bool) -> Iterator[Question]:
    call, prunes = node.call, node.problem.prunes
    if not call or not call.children:
        return
    if predict and prunes and node.parent:
        yield from (Question(node, f, held(node, f, 0), node.start) for f in (ALPHA, BETA))
    for child in node.children():
        if prunes and (child.index or not predict):
            step = child.start if child.call else node.end - 1
            yield Question(child, CUT, (child.call is None,), step, child.index)
        if child.call:
            yield from at_node(child, predict)
        if predict and not child.call:
            return
        if predict:
            own = [ALPHA if node.player == MAX else BETA] * prunes
            for field in (VALUE, *own):
                taken = child.index + 1
                yield Question(node, field, held(node, field, taken), child.end + 1, taken)
    if not predict:
        taken = len(call.children)
        for field in (VALUE, ALPHA, BETA)[: 3 if prunes else 1]:
            step = node.end if field == VALUE else node.child(taken - 1).end + 1
            yield Question(node, field, held(node, field, taken), step, taken)


def values_held(node: Node, taken: int) -> list[float]:
    """The fail-soft value, and each value that fail-hard code could have in its place."""
    soft = node.holds(taken)
    assert soft is not None
    if node.alpha <= soft <= node.beta:
        return [soft]
    return [soft, min(max(soft, node.alpha), node.beta)]


def held(node: Node, field: str, taken: int) -> tuple[float, ...]:
    if field == VALUE:
        return tuple(values_held(node, taken))
    side = field == BETA
    window = node.window_after(taken)
    accepted = [window[side]]
    if taken and window[0] >= window[1] and side != (node.player == MAX):
        # At a cut, some code stops before it moves the bound, and fail-hard code clamps it.
        accepted += [node.window_after(taken - 1)[side], window[not side]]
    return tuple(accepted)


def first_mistake(asked: list[Question], answers: Answers) -> Mistake | None:
    for question in asked:
        given = answers.get(question.key, UNTOUCHED.get(question.field))
        if not question.accepts(given):
            return mistake(question, given)
    return None


def mistake(question: Question, given: float | None) -> Mistake:
    node, field = question.node, question.field
    if given is None:
        what = (
            "Click the best move."
            if field == MOVE
            else f"{opening(name_of(node))} has no value yet."
        )
        return Mistake(question, "", what)
    explain = {VALUE: wrong_value, CUT: wrong_cut, MOVE: wrong_move}.get(field, wrong_bound)
    return Mistake(question, *explain(question, given))


def wrong_value(question: Question, given: float) -> tuple[str, str]:
    node, call = question.node, question.node.call
    assert call
    start = f"{show(given)} is not right for {name_of(node)}."
    values = [child.value for child in call.children[: question.taken or None]]
    opposite, wants = (min, "highest") if node.player == MAX else (max, "lowest")
    if node.player != CHANCE and len(values) > 1 and given == opposite(values):
        named = "min for max" if node.player == MAX else "max for min"
        return named, f"{start} It is {role(node.player)}, so it takes the {wants} value."
    if (
        node.result.bound != EXACT
        and question.taken == len(call.children)
        and given == true_value(node)
    ):
        return "a bound taken as a value", (
            f"{start} That needs a leaf that was skipped. The search only learns a bound here."
        )
    return "", start


def wrong_bound(question: Question, given: float) -> tuple[str, str]:
    node, side, letter = question.node, question.field == BETA, LETTERS[question.field]
    start = f"{letter} = {show(given)} is not right for {name_of(node)}."
    below = [node.child(n) for n in range(question.taken)]
    if not question.taken and node.parent:
        below = [node.parent.child(n) for n in range(node.index)]
    if any(c.moves and c.window(c.end)[side] == given for c in below) and not math.isinf(given):
        return f"{letter} passed upward", (
            f"{start} α and β are only handed down. All that comes back up is a value."
        )
    if question.taken and side == (node.player == MAX):
        return "", f"{start} A {role(node.player)} node keeps the {letter} that it inherits."
    return "", start


def window_before(child: Node) -> tuple[float, float]:
    """The parent's α and β when it reaches, or skips, this child."""
    parent = child.parent
    assert parent and parent.call
    return parent.window_after(min(child.index, len(parent.call.children)))


def wrong_cut(question: Question, given: float) -> tuple[str, str]:
    child, node = question.node, question.node.parent
    assert node
    alpha, beta = window_before(child)
    window = f"{name_of(node)} has α = {show(alpha)} and β = {show(beta)}"
    if given:
        start = f"The edge to {name_of(child)} must not be cut: {window}"
        if alpha == beta and child.index:
            return "the other tie rule", f"{start}, and this rule cuts only if α > β."
        return "an extra cut", f"{start}, so it could still matter."
    start = f"The edge to {name_of(child)} should be cut: {window}"
    if is_deep(node) and (above := node.supplier()):
        return "a deep cutoff missed", f"{start}. The bound was handed down from {name_of(above)}."
    if alpha == beta:
        return "the other tie rule", f"{start}, and this rule cuts on a tie."
    return "a missing cut", f"{start}."


def wrong_move(question: Question, given: float) -> tuple[str, str]:
    root = question.node
    child = root.child(int(given))
    assert root.call
    move = name_of(child) if root.position is None else move_phrase(root.position, child.path[-1])
    start = f"The best move is not {move}."
    if not root.in_game and child.call and child.call.value == root.call.value:
        return (
            "a bound taken as a value",
            f"{start} Its value is only known to be {worded(child.result)}.",
        )
    return "", start

"""Models of the usual mistakes. Each gives the answer of a learner who makes it at a question.

A mistake is named only if its model gives the learner's answer. All before a question was right,
so a model starts from the numbers on the sheet.
"""

from collections.abc import Iterator
from math import inf, isfinite

from ...core.games.protocol import CHANCE, MAX
from ...core.games.tree import TreeNode
from ...core.search.nodes import Node
from .exercises import is_deep
from .questions import (
    ALPHA,
    CUT,
    LETTERS,
    MOVE,
    OTHER,
    OWN,
    VALUE,
    Answers,
    Question,
    bound_after,
    children_taken,
    edge_of,
    in_full,
)

Slips = Iterator[tuple[str, float]]  # a mistake's name, and the answer that it leads to


def slips_giving(question: Question, given: float, answers: Answers) -> list[str]:
    node, field = question.node, question.field
    if field == CUT:
        slips = at_a_cut(question)
    elif field == MOVE:
        slips = in_the_move(node)
    elif field == VALUE:
        slips = in_an_average(question) if node.player == CHANCE else in_a_value(question)
    elif question.taken and field == OWN.get(node.player):
        slips = in_moving_a_bound(question)
    else:
        slips = in_handing_down(question, answers)
    return list(dict.fromkeys(name for name, answer in slips if question.same(given, answer)))


def returned(node: Node, taken: int) -> list[float]:
    return [child.result.number for child in children_taken(node, taken)]


def best_leaf(node: Node, player: str) -> float:
    assert isinstance(node.game, TreeNode)
    return max(node.game.scores) if player == MAX else min(node.game.scores)


def in_a_value(question: Question) -> Slips:
    node, values = question.node, returned(question.node, question.taken)
    yield "the score of the other side", -question.accepted[0]
    if node.in_game:
        return
    if not question.final and question.taken > 1:
        values = [node.so_far(question.taken - 1).number, values[-1]]
    best, worst = (max, min) if node.player == MAX else (min, max)
    yield f"{worst.__name__} for {best.__name__}", worst(values)
    yield "a best that starts at 0", best(0, *values)
    yield "the latest value taken for the best", values[-1]
    yield "the best so far not updated", values[0]
    if question.final:
        yield "a skipped leaf counted", in_full(node).result.number
        if node.size and node.size.height > 1:
            yield "the best leaf taken, with no reply", best_leaf(node, node.player)


def in_an_average(question: Question) -> Slips:
    node, taken = question.node, question.taken
    values = returned(node, taken)
    if not all(map(isfinite, values)):
        return
    if not question.final:
        before = node.average(taken - 1).total
        yield "the probabilities left out", before + values[-1]
        yield "the sum so far left out", float(node.odds[taken - 1] * values[-1])
        return
    yield "the probabilities left out", sum(values)
    yield "a skipped leaf counted", in_full(node).result.number
    if node.skipped:
        yield "the unread outcomes left out", node.average(taken).total
    else:
        yield "the probabilities left out", sum(values) / taken
        yield "max for an average", max(values)
        yield "min for an average", min(values)


def in_moving_a_bound(question: Question) -> Slips:
    """MAX's α or MIN's β, after one child or after all."""
    node, field, letter = question.node, question.field, LETTERS[question.field]
    choose, values = max if field == ALPHA else min, returned(node, question.taken)
    for index in range(0 if question.final else question.taken - 1, question.taken):
        before = bound_after(node, field, index)
        yield f"{letter} not updated", before
        if choose(before, values[index]) != values[index]:
            yield f"{letter} moved the wrong way", values[index]
    if question.final:
        yield f"{letter} not inherited", choose(values)
        yield f"{letter} started at 0", choose(0, *values)


def in_handing_down(question: Question, answers: Answers) -> Slips:
    """A bound as a node gets it, and as it keeps it unless it is that node's own."""
    node, field, letter = question.node, question.field, LETTERS[question.field]
    parent, problem = node.parent, node.problem
    start, wide_open = edge_of(problem.window, field), edge_of((-inf, inf), field)
    if bound_after(node, field, 0) == start:
        yield "the scores' bounds not used", wide_open
        yield f"{letter} started at 0", 0
    elif parent:
        yield f"{letter} not inherited", start
        yield f"{letter} not inherited", wide_open
    yield "α and β swapped", bound_after(node, OTHER[field], 0)
    finished = children_taken(node, question.taken)
    if parent and parent.player == CHANCE:
        yield "a chance node's window handed down unchanged", bound_after(parent, field, 0)
    elif parent:
        finished += children_taken(parent, node.index)
        for index in range(node.index):  # one that the parent has since moved
            yield f"{letter} not inherited", bound_after(parent, field, index)
    for other in finished:
        if OWN.get(other.player) == field and (other.path, field) in answers:
            yield f"{letter} passed upward", answers[other.path, field].number
    if question.taken:
        values = returned(node, question.taken)
        for value in min(values), max(values):
            yield f"{letter} moved by the wrong player", value


def at_a_cut(question: Question) -> Slips:
    child, node, taken = question.node, question.node.parent, question.taken
    assert node
    if not taken:
        return
    problem, (alpha, beta) = node.problem, node.window_after(taken)
    if child.index > taken:
        yield "only the next edge cut", 0
        return
    windows = [(alpha, beta)]
    if node.player == CHANCE:
        average = node.average(taken)
        windows = [(alpha, average.most), (average.least, beta)]
        if problem.cuts(alpha, average.total) or problem.cuts(average.total, beta):
            yield "the unread outcomes left out", 1
    if any(low == high for low, high in windows):
        yield "the other tie rule", not problem.cut_on_equal
    if node.player != CHANCE and not child.call:
        above = node.supplier()
        if above is None and isfinite(bound_after(node, OTHER[OWN[node.player]], 0)):
            yield "the scores' bounds not used", 0
        elif above and above.depth < node.depth - 1 and is_deep(node):
            yield "a deep cutoff missed", 0


def in_the_move(root: Node) -> Slips:
    if root.in_game:  # a board's practice shows no values to misread
        return
    for child in root.children():
        if child.call and child.call.value == root.result.number:
            yield "a bound taken as a value", child.index
        elif best_leaf(child, root.player) == best_leaf(root, root.player):
            yield "the best leaf chased, with no reply", child.index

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
from .questions import ALPHA, CUT, ENDS, MOVE, VALUE, Answers, Question, in_full

Slips = Iterator[tuple[str, float]]  # a mistake's name, and the answer that it leads to


def slips_giving(question: Question, given: float, answers: Answers) -> list[str]:
    """The names of the mistakes that lead to this answer."""
    node, field = question.node, question.field
    if field == CUT:
        slips = at_a_cut(question)
    elif field == MOVE:
        slips = in_the_move(node)
    elif field == VALUE:
        slips = in_an_average(question) if node.player == CHANCE else in_a_value(question)
    elif question.taken and ENDS[field].owner == node.player:
        slips = in_moving_a_bound(question)
    else:
        slips = in_handing_down(question, answers)
    return list(dict.fromkeys(name for name, answer in slips if question.same(given, answer)))


def returned(node: Node, taken: int) -> list[float]:
    return [node.child(index).result.number for index in range(taken)]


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
    yield "min for max" if best is max else "max for min", worst(values)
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
    """The slips in MAX's α or MIN's β, after one child or after all."""
    node, end = question.node, ENDS[question.field]
    choose, values = max if end is ALPHA else min, returned(node, question.taken)
    for index in range(0 if question.final else question.taken - 1, question.taken):
        yield f"{end.letter} not updated", end.at(node, index)
        if choose(end.at(node, index), values[index]) != values[index]:
            yield f"{end.letter} moved the wrong way", values[index]
    if question.final:
        yield f"{end.letter} not inherited", choose(values)
        yield f"{end.letter} started at 0", choose(0, *values)


def in_handing_down(question: Question, answers: Answers) -> Slips:
    """The slips in a bound as a node gets it, and in one that it should only keep."""
    node, parent, end = question.node, question.node.parent, ENDS[question.field]
    start, wide_open = end.of(node.problem.window), end.of((-inf, inf))
    if end.at(node) == start:
        yield "the scores' bounds not used", wide_open
        yield f"{end.letter} started at 0", 0
    elif parent:
        yield f"{end.letter} not inherited", start
        yield f"{end.letter} not inherited", wide_open
    yield "α and β swapped", end.other.at(node)
    finished = [node.child(index) for index in range(question.taken)]
    if parent and parent.player == CHANCE:
        yield "a chance node's window handed down unchanged", end.at(parent)
    elif parent:
        for index in range(node.index):
            finished.append(parent.child(index))
            yield f"{end.letter} not inherited", end.at(parent, index)  # it has since been moved
    for other in finished:
        if other.player == end.owner and (other.path, end.field) in answers:
            yield f"{end.letter} passed upward", answers[other.path, end.field].number
    if values := returned(node, question.taken):
        yield f"{end.letter} moved by the wrong player", min(values)
        yield f"{end.letter} moved by the wrong player", max(values)


def at_a_cut(question: Question) -> Slips:
    child, node, taken = question.node, question.actor, question.taken
    if not taken:
        return
    problem, (alpha, beta) = node.problem, node.window_after(taken)
    if child.index > taken:
        yield "only the next edge cut", 0
        return
    least, most = alpha, beta  # what must meet β, and α, for a cut
    if node.player == CHANCE:
        average = node.average(taken)
        least, most = average.least, average.most
        if problem.cuts(alpha, average.total) or problem.cuts(average.total, beta):
            yield "the unread outcomes left out", 1
    if least == beta or most == alpha:
        yield "the other tie rule", 0 if problem.cut_on_equal else 1
    if node.player != CHANCE and not child.call:
        above = node.supplier()
        if above is None and isfinite(node.alpha if node.fails_low else node.beta):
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

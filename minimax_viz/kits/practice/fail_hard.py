"""An exam's questions, in the numbers that the learner's own sheet has.

Where a value falls outside its window, fail-soft code returns it, and fail-hard code returns the
α or β that it passed. A sheet may have either, and all that lies above then follows from that one.
Where ties do not cut, even the cuts differ, since the fail-hard number only ties with a bound.
"""

from collections.abc import Iterator
from dataclasses import replace

from ...core.games.protocol import Game
from ...core.run import Run
from ...core.search.calls import Call
from ...core.search.nodes import Node
from ...core.search.record import Record
from ...core.search.search import Search
from .questions import CUT, MOVE, VALUE, Answers, Key, Question, as_it_finishes, clamped


class AsWritten(Search):
    """The search in which each node returns the number in its box, if that is a right one."""

    def __init__(self, run: Run, soft: dict[Key, Question], answers: Answers) -> None:
        super().__init__(replace(run.problem, repeats=False))  # a node drawn twice has two boxes
        self.soft, self.answers = soft, answers
        self.unread = [iter([run.root])]  # at each depth, the nodes that are yet to be entered

    def minimax(self, node: Game, alpha: float, beta: float, depth: int) -> Call:
        here = next(self.unread[depth])
        self.unread[depth + 1 :] = [here.children()]
        call, key = super().minimax(node, alpha, beta, depth), (here.path, VALUE)
        if call.children and key in self.answers:
            soft = self.soft[key].accepted if key in self.soft else ()
            box = Question(here, VALUE, (call.value, clamped(call.value, alpha, beta), *soft), 0)
            if (number := box.meant(self.answers[key].number)) is not None:
                call.value = number
        return call


def as_written(run: Run, asked: list[Question], answers: Answers) -> Iterator[Question]:
    """The questions of that search. Each keeps the answers and the step that it has in `asked`."""
    soft, step = {question.key: question for question in asked}, 0
    search = AsWritten(run, soft, answers)
    call = search.solve(run.problem.root)
    root = Node(Record(search, call), run.problem.root, call)
    for question in as_it_finishes(root):
        twin = soft.get(question.key, question._replace(step=step))
        also = () if question.field == CUT else twin.accepted
        step = twin.step
        yield question._replace(accepted=question.accepted + also, step=step)
    if move := soft.get(((), MOVE)):
        yield move._replace(node=root, taken=len(call.children))

"""`practice`: the learner does the search by hand, on the picture, and is graded."""

import random
from typing import Any, NoReturn

from ...core.attributes import Value
from ...core.errors import Advice, InputError, one_of
from ...core.games.scores import exactly
from ...core.picture.frames import Frame
from ...core.run import Run
from ...core.search.nodes import Node, follow, route
from ...core.widget.dry_run import DryRun
from ...core.widget.history import Record
from ...core.widget.panel import Panel, set_class
from ...core.words.names import name_of, opening
from ...dry_runs import SERVICES
from ...sources import Source, search
from ..notations.tokens import read_score
from .another import has_another, one_like
from .grading import Attempt, Mistake, read_answer
from .marks import AttemptPicture
from .questions import CUT, MOVE, VALUE, Question, check_suits
from .worksheets import fingerprint

MODES = {"predict each step": "predict", "fill in, then check": "exam"}


class Practice(Panel):
    """`.solved` tells whether the learner has finished, and `.mistake` is the one on show."""

    opened: Node  # the picture unfolds the way to it
    remark = ""
    round: int  # how often "another one" has been pressed
    given: list[Any]  # each answer's mode, node and field, and its number and bound or None

    def __init__(self, run: Run, mode: str, seed: int) -> None:
        super().__init__()
        self.runs, self.rng = [run], random.Random(seed)  # "another one" adds to them
        self.mode = self.menu("Mode", list(MODES), self.switch)
        self.check_button = self.button("check", "Grade the answers", self.check, "mv-primary")
        self.hint_button = self.button("hint", "A hint; press again for more", self.hint)
        self.show_button = self.button("show me", "Open the dry run at this step", self.show_me)
        controls = [self.mode, self.check_button, self.hint_button, self.show_button]
        controls.append(self.button("start over", "Clear this mode's answers", self.restart))
        if has_another(run):
            controls.append(self.button("another one", "A new one of this kind", self.another))
        top = self.bar("mv-top", *controls, self.undo_button, self.redo_button)
        self.children = [top, self.view]
        self.subject = f"{fingerprint([run])} {mode} {seed}"
        self.restore({"mode": next(name for name, key in MODES.items() if key == mode)})
        self.remember(self.work)

    @property
    def work(self) -> Record:
        """What undo brings back. Wrong predictions are among the answers."""
        return {"round": self.round, "mode": self.mode.value, "answers": list(self.given)}

    @property
    def record(self) -> Record:
        is_checked = not self.attempt.predicting and bool(self.solved or self.mistake)
        opened = self.opened.path != self.usual_node.path and route(self.opened)
        view = {"checked": is_checked, "opened": opened, "remark": self.remark}
        return super().record | self.work | view

    def restore(self, record: Record) -> None:
        """Show one of the runs, with its answers given again. Each mode has its own."""
        while len(self.runs) <= record.get("round", 0):
            self.runs.append(one_like(self.runs[0], self.runs[-1], self.rng))
        self.round, self.given = record.get("round", 0), list(record.get("answers", []))
        self.run = self.runs[self.round]
        self.attempts = {name: Attempt(self.run, key == "predict") for name, key in MODES.items()}
        for name, node_id, field, value in self.given:
            key = follow(self.run.root, node_id).path, field
            self.attempts[name].answer(key, value and Value(read_score(value[0], field), value[1]))
        self.put(self.mode, record.get("mode", self.mode.value))
        if record.get("checked"):
            self.attempt.check()
        self.opened = follow(self.run.root, record.get("opened") or route(self.usual_node))
        self.redraw(str(record.get("remark", "")), same_targets=False)

    @property
    def attempt(self) -> Attempt:
        return self.attempts[self.mode.value]

    @property
    def solved(self) -> bool:
        return self.attempt.solved

    @property
    def mistake(self) -> Mistake | None:
        return self.attempt.mistake

    @property
    def question(self) -> Question | None:
        return self.attempt.question

    @property
    def asking(self) -> Question | None:
        """The question on show. An exam has none."""
        return self.question if self.attempt.predicting else None

    @property
    def usual_node(self) -> Node:
        """The one that is in view until the learner opens another."""
        first_box = next(question for question in self.attempt.asked if question.field == VALUE)
        return (self.asking or first_box).node

    def switch(self) -> None:
        is_begun = any(mode != self.mode.value for mode, *_ in self.given)
        kept = self.attempt.sentence("(Your answers in the other mode are kept.)")
        self.opened = self.usual_node
        self.redraw(kept if is_begun else "", same_targets=False)
        self.remember(self.work)

    def restart(self) -> None:
        self.restore(self.work | {"answers": [a for a in self.given if a[0] != self.mode.value]})
        self.remember(self.work)

    def another(self) -> None:
        self.restore({"round": self.round + 1})
        self.remember(self.work)

    def answer(self, node: Node, field: str, value: Value | None) -> None:
        self.attempt.answer((node.path, field), value)
        written = [exactly(value.number), value.bound] if value else None
        self.given.append([self.mode.value, route(node), field, written])
        if not self.mistake:
            self.remember(self.work)
        if self.asking:
            self.opened = self.asking.node
        self.redraw("")

    def typed(self, hit: str, text: str) -> None:
        field, node_id = hit.split()
        value = read_answer(text, field) if text.strip() else None
        self.answer(follow(self.run.root, node_id), field, value)

    def clicked(self, hit: str) -> None:
        kind, _, node_id = hit.rpartition(" ")
        if not node_id or kind not in ("", CUT):
            return  # the background, or a box that is about to be typed in
        node, asking = follow(self.run.root, node_id), self.asking
        if kind == CUT:
            self.answer(node, CUT, None if self.picture.is_crossed_out(node) else Value(1))
        elif node.path not in self.picture.in_view:  # "more", or the levels above
            self.unfold(node)
        elif asking and asking.key == (node.path, CUT):
            self.answer(node, CUT, Value(0))
        elif self.picture.can_choose(node) and (asking or node.path not in self.picture.folded):
            self.answer(self.run.root, MOVE, Value(node.index))
        elif node.path in self.picture.folded:
            self.unfold(node)
        elif self.attempt.predicting:
            self.answer(node, CUT, None)  # too late, and the attempt says so
        else:
            self.tell(f"{opening(name_of(node))} is unfolded already.", "note")

    def unfold(self, node: Node) -> None:
        self.opened = node
        if self.picture.can_choose(node):
            again = f"{name_of(node)} is now in view. Click it to choose it as the best move."
            self.redraw(again, same_targets=False)  # a click on it now means something else
        else:
            self.redraw("")

    def check(self) -> None:
        self.attempt.check()
        if self.mistake:
            self.opened = self.mistake.question.node
        self.redraw("")

    def hint(self) -> None:
        if question := self.question:
            self.opened = question.node
        self.redraw(self.attempt.hint())

    def show_me(self) -> None:
        question = self.question
        self.give_way(DryRun(self.run, SERVICES, step=question.step if question else -1))

    invite = show_me

    def redraw(self, remark: str | None = None, same_targets: bool = True) -> None:
        """A remark takes the place of the usual sentence, and stays until another is given."""
        attempt, self.remark = self.attempt, self.remark if remark is None else remark
        self.picture = AttemptPicture(self.run.root, attempt, self.opened, self.size)
        tally = ""
        if attempt.predicting:
            total = len(attempt.asked)
            tally = f"question {min(attempt.number + 1, total)} of {total}"
        say = self.remark or attempt.sentence()
        frame = Frame(self.picture.scene, say, tally=tally, focus=hit_of(self.asking))
        self.view.show(lambda _: frame, same_targets=same_targets)
        set_class(self.check_button, "mv-off", attempt.predicting)

    def film(self, hide_leaves: bool) -> NoReturn:
        """`save` and `figure` ask this for the steps."""
        raise InputError(
            "A picture of this practice's search would give its answers away.",
            Advice("For the bare tree, pass {}.", "show", "question"),
        )

    def __repr__(self) -> str:
        return f"<practice: {self.run.problem.method}, {len(self.attempt.asked)} questions>"


def hit_of(question: Question | None) -> str:
    """Where the keyboard goes for a question."""
    if question is None:
        return ""
    if question.field == MOVE:
        return route(question.node.child(0))
    node_id = route(question.node)
    return node_id if question.field == CUT else f"{question.field} {node_id}"


def practice(
    source: Source,
    algorithm: str = "minimax",
    *,
    mode: str = "predict",
    seed: int = 0,
    **options: Any,
) -> Practice:
    """A widget to do a search by hand: in mode "predict" a step at a time, in "exam" all at once.

    `seed` fixes what "another one" brings. Other options are those of `search` and `score_tree`.
    """
    mode = one_of("mode", mode, *MODES.values())
    run = search(source, algorithm, **options)
    check_suits(run)  # before any widget is made
    return Practice(run, mode, seed)

"""`practice`: the learner does the search by hand, on the picture, and is graded."""

import random
from typing import Any

from ..drawing.blanks import blank_layout, boxes
from ..drawing.frames import Frame
from ..drawing.looks import BLANK, Field, Look
from ..drawing.panels import legend
from ..drawing.scene import Scene
from ..drawing.trees import draw_tree, follow, route
from ..errors import one_of
from ..games.scores import exactly
from ..games.tictactoe import TicTacToe
from ..practising import grading, prompts
from ..practising.exercises import one_like
from ..practising.grading import CUT, MOVE, UNTOUCHED, Key, Mistake, Question
from ..reading.sources import Source
from ..reading.tokens import read_score
from ..run import Run, search
from ..searching.nodes import PRUNED, Node
from .dry_run import DryRun
from .panel import Panel, set_class

MODES = {"predict each step": "predict", "fill in, then check": "exam"}


class Practice(Panel):
    """`.solved` tells whether the learner has finished, and `.mistake` is the one on show."""

    def __init__(self, run: Run, mode: str, seed: int) -> None:
        super().__init__()
        self.run, self.rng = run, random.Random(seed)
        self.mode = self.menu("Mode", list(MODES), self.restart)
        self.put(self.mode, next(label for label, key in MODES.items() if key == mode))
        self.check_button = self.button("check", "Grade the answers", self.check)
        self.hint_button = self.button("hint", "A hint; press again for more", self.hint)
        self.show_button = self.button("show me", "Open the dry run at this step", self.show_me)
        controls = [self.mode, self.check_button, self.hint_button, self.show_button]
        controls.append(self.button("start over", "Clear the answers", self.restart))
        if run.root.position is None or isinstance(run.problem.root, TicTacToe):
            controls.append(self.button("another one", "A new one of this kind", self.another))
        self.children = [self.bar("mv-top", *controls), self.view]
        self.restart()

    @property
    def predicting(self) -> bool:
        return MODES[self.mode.value] == "predict"

    def restart(self) -> None:
        self.asked = grading.questions(self.run, self.predicting)
        self.answers: dict[Key, float] = {}
        self.number, self.hints_given, self.solved = 0, 0, False
        self.mistake: Mistake | None = None
        self.opened = self.run.root
        self.redraw(same_targets=False)

    @property
    def question(self) -> Question | None:
        """The one being asked, or in an exam the first that is wrong."""
        if self.predicting:
            return None if self.solved else self.asked[self.number]
        wrong = grading.first_mistake(self.asked, self.answers)
        return wrong.question if wrong else None

    def answer(self, key: Key, given: float | None) -> None:
        question, self.mistake = self.question, None
        if not self.predicting:
            self.answers.pop(key, None)
            self.answers |= {} if given is None else {key: given}
            self.solved, self.hints_given = False, 0
        elif question and key == question.key and given is not None:
            if question.accepts(given):
                self.answers[key] = given
                self.number, self.hints_given = self.number + 1, 0
                self.solved = self.number == len(self.asked)
            else:
                self.mistake = grading.mistake(question, given)
        self.redraw()

    def typed(self, hit: str, text: str) -> None:
        field, node_id = hit.split()
        given = read_score(text, "That answer") if text.strip() else None
        self.answer((follow(self.run.root, node_id).path, field), given)

    def clicked(self, hit: str) -> None:
        kind, _, node_id = hit.rpartition(" ")
        if not node_id or kind not in ("", CUT):
            return
        node, question = follow(self.run.root, node_id), self.question
        if kind == CUT:
            self.answer((node.path, CUT), not self.answers.get((node.path, CUT)))
        elif self.predicting and question and question.key == (node.path, CUT):
            self.answer(question.key, False)
        else:
            self.opened = node
            self.answer(((), MOVE), node.index) if node.depth == 1 else self.redraw()

    def check(self) -> None:
        self.mistake = grading.first_mistake(self.asked, self.answers)
        self.solved = self.mistake is None
        self.opened = self.mistake.question.node if self.mistake else self.opened
        self.redraw()

    def hint(self) -> None:
        if question := self.question:
            hints = prompts.hints(question)
            self.hints_given = min(self.hints_given + 1, len(hints))
            self.redraw(f"Hint {self.hints_given} of {len(hints)}: {hints[self.hints_given - 1]}")

    def show_me(self) -> None:
        question = self.question
        self.give_way(DryRun(self.run, step=question.step if question else -1))

    def another(self) -> None:
        self.run = Run(self.run.problem.on(one_like(self.run, self.rng)))
        self.restart()

    def sentence(self) -> str:
        if self.mistake:
            known = f" A known slip: {self.mistake.name}." * bool(self.mistake.name)
            again = f" {prompts.prompt(self.mistake.question)}" if self.predicting else ""
            return f"Not yet. {self.mistake.text}{known}{again}"
        if self.solved:
            return f"All right! {self.run.steps[-1].sentence}"
        if self.predicting:
            return "Right. " * bool(self.number) + prompts.prompt(self.asked[self.number])
        if self.run.root.in_game:
            return "Click the best move, type its value beside the root, then press check."
        cuts = ", with its α and β as it finishes (inf is ∞), and click each edge that is cut"
        cuts *= self.run.problem.prunes
        return f"Fill in each node's value{cuts}. Then click the best move, and press check."

    def redraw(self, hint: str = "", same_targets: bool = True) -> None:
        self.now = question = self.question if self.predicting else None
        focus = self.opened if question is None else question.node
        layout = blank_layout(self.run.root, self.size[0], self.size[1] + 10)
        if self.run.root.in_game:
            focus = focus.lineage[min(focus.depth, 1)]
        self.whole = layout.is_whole
        placed = layout.place(focus, self.run.root if self.run.root.in_game else focus)
        height = layout.used_height + 22
        groups = [
            *draw_tree(layout, placed, self.look),
            legend(self.run.problem.method, [], False, self.size[0], height - 8),
        ]
        count = (
            f"question {min(self.number + 1, len(self.asked))} of {len(self.asked)}"
            * self.predicting
        )
        frame = Frame(
            Scene(self.size[0], height, groups),
            hint or self.sentence(),
            0,
            count,
            {},
            hit_of(question),
        )
        self.view.show(lambda _: frame, same_targets=same_targets)
        set_class(self.check_button, "mv-off", self.predicting)

    def look(self, node: Node) -> Look:
        now, answers, on_board = self.now, self.answers, node.position is not None
        wrong = self.mistake.question.key if self.mistake else None

        def fill(field: Field) -> Field:
            key = node.path, field.key
            asking = now is not None and now.key == key
            value = answers.get(
                key, None if self.predicting and node.parent else UNTOUCHED.get(field.key)
            )
            text = "" if value is None or asking else exactly(value).replace("inf", "∞")
            color = "cut" if key == wrong else "ink" if key in answers or asking else "muted"
            return field._replace(
                text=text, color=color, glow=asking, editable=asking or not self.predicting
            )

        cut = bool(answers.get((node.path, CUT)))
        status = PRUNED if any(answers.get((s.path, CUT)) for s in node.lineage) else BLANK
        if self.predicting and not on_board:
            step = now.step - (now.field == CUT) if now else self.run.root.end
            step -= bool(now and now.field == MOVE)
            status, cut = node.status(step), node.is_cut(step)
        deciding = now is not None and now.key == (node.path, CUT)
        choosing = node.depth == 1 and (
            not self.predicting or (now is not None and now.field == MOVE)
        )
        clickable = deciding or choosing or (not self.whole and not on_board and bool(node.moves))
        return Look(
            status,
            halo="cut tint" if wrong == (node.path, CUT) else "glow" if deciding else "",
            best=node.depth == 1 and answers.get(((), MOVE)) == node.index,
            cut=cut,
            clickable=clickable,
            tab=clickable,
            cuttable=deciding
            or (
                not self.predicting
                and self.run.problem.prunes
                and not on_board
                and bool(node.parent)
            ),
            fields=boxes(node, fill) if node.moves and not (on_board and node.parent) else (),
        )

    def __repr__(self) -> str:
        return f"<practice: {self.run.problem.method}, {len(self.asked)} questions>"


def hit_of(question: Question | None) -> str:
    """Where the keyboard goes for a question."""
    if question is None:
        return ""
    if question.field == MOVE:
        return route(question.node.child(0))
    return (
        route(question.node)
        if question.field == CUT
        else f"{question.field} {route(question.node)}"
    )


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
    grading.questions(run, False)  # refuse before any widget is made
    return Practice(run, mode, seed)

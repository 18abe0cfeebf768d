"""A learner's answers, and the verdict on them."""

import re
from typing import NamedTuple

from ...core.attributes import EXACT, LOWER, UPPER, Value
from ...core.errors import InputError
from ...core.run import Run
from ...core.words.names import marked, opening, unmarked
from ..notations.tokens import read_score
from .fail_hard import as_written
from .prompts import hints, instructions, prompt
from .questions import CUT, ENDS, MOVE, VALUE, Answers, Key, Question, questions, untouched
from .reasons import why_not
from .slips import slips_giving

SIGNS = {
    **dict.fromkeys(["", "=", "≈"], EXACT),
    **dict.fromkeys(["≥", ">=", "=>", "⩾", "at least"], LOWER),
    **dict.fromkeys(["≤", "<=", "=<", "⩽", "at most"], UPPER),
}


class Mistake(NamedTuple):
    question: Question
    name: str  # of the known mistake that gives this answer, or of the two that do; or ""
    marked_text: str

    @property
    def text(self) -> str:
        return unmarked(self.marked_text, self.question.node)


def read_answer(text: str, field: str) -> Value:
    """What was typed into a box: 7, or for a value also ≥7 or >=7."""
    sign, number = re.findall(r"(?is)(at least|at most|[<>=≥≤⩾⩽≈ ]*)(.*)", text.strip())[0]
    bound = SIGNS.get(sign.strip().lower())
    if bound != EXACT and field != VALUE:
        raise InputError(f"{ENDS[field].letter} is a plain number. Leave out the {sign.strip()}.")
    if bound is None:
        raise InputError("A bound includes its own number. Write it as ≥7 or >=7, ≤7 or <=7.")
    return Value(read_score(number.removesuffix("…"), "That answer"), bound)


def corrected(question: Question, given: Value, answers: Answers) -> Mistake:
    """Why an answer is wrong, with a name for the mistake if a model of one gives it."""
    text, names = why_not(question, given), []
    if question.meant(given.number) is None:  # or else only its sign is wrong
        if question.is_fail_hard_step(given.number):
            text += " Fail-hard code would have your number, but these steps are fail-soft."
        else:
            names = slips_giving(question, given.number, answers)
    return Mistake(question, ", or ".join(names) if len(names) <= 2 else "", text)


def on_sheet(question: Question, answers: Answers) -> Value | None:
    return answers.get(question.key, untouched(question.node, question.field))


def first_mistake(asked: list[Question], answers: Answers) -> Mistake | None:
    wrong = [question for question in asked if not question.accepts(on_sheet(question, answers))]
    if not wrong:
        return None
    question, parent = wrong[0], wrong[0].node.parent
    if question.field == CUT and parent and (parent.path, VALUE) in answers:
        # A cut rests on what was handed down, so a mistake in that came first.
        handed = [(parent.path, end.field) for end in ENDS.values() if end.owner != parent.player]
        question = next((other for other in wrong if other.key in handed), question)
    if given := on_sheet(question, answers):
        return corrected(question, given, answers)
    if question.field == MOVE:
        return Mistake(question, "", "Click the best move.")
    return Mistake(question, "", f"{opening(marked(question.node))} has no value yet.")


class Attempt:
    """A learner's work on one run, in one mode."""

    def __init__(self, run: Run, predict: bool) -> None:
        self.run, self.predicting = run, predict
        self.asked = questions(run, predict)
        self.answers: dict[Key, Value] = {}
        self.number = 0  # of the question being asked, when predicting
        self.hints_given = 0
        self.solved = False
        self.mistake: Mistake | None = None

    @property
    def question(self) -> Question | None:
        """The question being asked, or in an exam the first that is wrong."""
        if self.predicting:
            return None if self.solved else self.asked[self.number]
        wrong = self.graded()
        return wrong.question if wrong else None

    def answer(self, key: Key, given: Value | None) -> None:
        """Take the learner's answer, or with None take it back."""
        if self.predicting:
            self.predict(key, given)
            return
        if given is None:
            self.answers.pop(key, None)
        else:
            self.answers[key] = given
        self.solved, self.mistake, self.hints_given = False, None, 0

    def predict(self, key: Key, given: Value | None) -> None:
        question = self.question
        if question is None:
            raise InputError("Every question is answered. Press start over to do it again.")
        if key != question.key or given is None:
            asked = unmarked(prompt(question), question.node)
            raise InputError(f"That was no answer to the question. {asked}")
        if not question.accepts(given):
            self.mistake = corrected(question, given, self.answers)
            return
        self.answers[key] = given
        self.number, self.mistake, self.hints_given = self.number + 1, None, 0
        self.solved = self.number == len(self.asked)

    def graded(self) -> Mistake | None:
        """An exam's first mistake, unless it is right as fail-soft work or in its own numbers."""
        wrong = first_mistake(self.asked, self.answers)
        if wrong is None or self.run.root.in_game:
            return wrong
        return first_mistake(list(as_written(self.run, self.asked, self.answers)), self.answers)

    def check(self) -> None:
        self.mistake = self.graded()
        self.solved = self.mistake is None

    def hint(self) -> str:
        """The next hint for the question, and then the last again."""
        question = self.question
        if question is None:
            return "No hint is needed: every answer is right."
        texts = hints(question)
        self.hints_given = min(self.hints_given + 1, len(texts))
        text = f"Hint {self.hints_given} of {len(texts)}: {texts[self.hints_given - 1]}"
        return unmarked(text, question.node)

    def sentence(self, remark: str = "") -> str:
        """What to say to the learner now."""
        text = f"{self.verdict()} {remark}" if remark else self.verdict()
        return unmarked(text, self.asked[0].node)

    def verdict(self) -> str:
        if self.mistake:
            question, name, text = self.mistake
            if name:
                text += f" Yours looks like a known slip: {name}."
            if self.predicting and question.field == CUT:
                text += " Click the edge." if question.accepted[0] else " Click the node."
            return f"Not yet. {text}"
        if self.solved and not self.predicting and first_mistake(self.asked, self.answers):
            return "All right! That is fail-hard work. The dry run is fail-soft, and may cut more."
        if self.solved:
            return f"All right! {self.run.steps[-1].sentence}"
        if not self.predicting:
            return instructions(self.run.root)
        asking = prompt(self.asked[self.number])
        return f"Right. {asking}" if self.number else asking

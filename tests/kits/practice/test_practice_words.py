"""All that practice says, word for word. The answers come from the learner in by_hand.py."""

from math import inf

import pytest

import minimax_viz as mv
from minimax_viz.core.attributes import Value
from minimax_viz.kits.practice.grading import Attempt, read_answer
from minimax_viz.kits.practice.slips import slips_giving

from ...by_hand import Chance, Learner
from ...conftest import holds_transcript
from .test_practice import BOUNDS, FIRST_CUT, HABITS, attempt_at, exam, predicted, said

NUMBERS = [-inf, *(n / 2 for n in range(-20, 41)), inf]


def spoiled(key, answer):
    return int(not answer) if key[1] in ("cut", "move") else 77


def verdict(attempt):
    """The dry run's own words have transcripts of their own."""
    return attempt.sentence().replace(attempt.run.steps[-1].sentence, "(The dry run's last step.)")


def slips(attempt):
    """Each wrong number that has a name."""
    question = attempt.question
    wrong = [n for n in NUMBERS if question.meant(n) is None and question.field != "cut"]
    named = {n: slips_giving(question, n, attempt.answers) for n in wrong}
    if found := [f"{n:g}: {' | '.join(names)}" for n, names in named.items() if names]:
        yield f"  slips: {'; '.join(found)}"


def help_with(attempt):
    yield from (f"  {attempt.hint()}" for _ in range(2))
    yield from slips(attempt)


def predicting(tree, **options):
    """Each question, its hints, and the reply to a wrong answer."""
    attempt = attempt_at(tree, True, **options)
    yield f"# Predicting {tree} {options}"
    for key, answer in Learner(tree, **options).steps:
        yield attempt.sentence()
        yield from help_with(attempt)
        attempt.answer(key, said(spoiled(key, answer)))
        yield f"  {attempt.sentence()}"
        attempt.answer(key, said(answer))
    yield verdict(attempt)


def marking(tree, habit="", named=("value",), **options):
    """The task, and then the reply to each box of a sheet when it alone is wrong."""
    sheet = Learner(tree, habit=habit, **options).sheet
    yield f"# Exam {tree} {options} {habit}".strip()
    yield attempt_at(tree, False, **options).sentence()
    for key, answer in sheet.items():
        attempt = exam(tree, sheet | {key: spoiled(key, answer)}, **options)
        yield attempt.sentence()
        yield from slips(attempt) if key[1] in named else ()
    yield verdict(exam(tree, sheet, **options))


def steps():
    yield from predicting([5, [6, [[3, 8], 7, 1]]])
    yield from predicting([[4, 2], 1], algorithm="minimax")


def chance():
    yield from predicting([6, Chance((0.5, [1]), (0.5, 9))], **BOUNDS)
    yield from marking(
        [[3, Chance((0.5, [8]), (0.5, 2))], Chance((0.25, [2]), (0.75, [6]))], **BOUNDS
    )
    yield from predicting(Chance((0.25, 8), (0.75, 4)), algorithm="minimax")
    yield from marking([4, Chance((0.5, [2]), (0.5, [8]))])


def exams():
    yield from marking(FIRST_CUT, "is fail-hard")
    yield from marking([3, [[1], 2]], "is fail-hard", cut_on_equal=False)
    yield from marking([[1, [2, 6]], [7, 3]], algorithm="minimax", order="right-to-left")
    yield from marking([1, 4, [[2, 7], [5, 6]]], named=("alpha", "beta"))
    yield "# Habits"
    for habit, tree, *_ in HABITS:
        options = BOUNDS if any(isinstance(child, Chance) for child in tree) else {}
        attempt = exam(tree, Learner(tree, habit=habit, **options).sheet, **options)
        yield f"{habit}, on {tree}: {attempt.sentence()}"
    yield "# Signs, and empty boxes"
    sheet = Learner(FIRST_CUT).sheet
    for path, text in [((1,), "≥2"), ((1,), "≥3"), ((2,), "≥3")]:
        yield exam(FIRST_CUT, sheet | {(path, "value"): text}).sentence()
    for empty in [((0,), "value"), ((), "move")]:
        yield exam(FIRST_CUT, {key: n for key, n in sheet.items() if key != empty}).sentence()


def games():
    board = mv.TicTacToe("XOXOOX...")
    for game, options, wrong, right in [
        (board, {}, 0, 2),
        (board, {"side": "O"}, 1, 2),
        (mv.TicTacToe(), {"depth": 1}, 0, 4),
    ]:
        run = mv.search(game, "alphabeta", **options)
        attempt = Attempt(run, predict=True)
        yield f"# {game} {options}"
        yield Attempt(run, predict=False).sentence()
        yield attempt.sentence()
        yield from help_with(attempt)
        for field, number in [
            ("move", wrong),
            ("move", right),
            ("value", 77),
            ("value", run.value),
        ]:
            attempt.answer(((), field), Value(number))
            yield verdict(attempt)


@pytest.mark.parametrize("session", [steps, chance, exams, games])
def test_a_whole_session(session):
    holds_transcript(f"practice-{session.__name__}", "\n".join(session()) + "\n")


@pytest.mark.parametrize(
    ("odds", "typed", "is_right"),
    [
        *((1 / 3, typed, True) for typed in ("7/3", "2.33", "2.333")),
        *((1 / 3, typed, False) for typed in ("2.3", "2.32", "2.34")),
        *((1 / 8, typed, True) for typed in ("2.125", "2.12", "2.13")),
        *((1 / 8, typed, False) for typed in ("2.119", "2.131")),
    ],
)
def test_an_average_must_be_right_to_two_decimals(odds, typed, is_right):
    tree = Chance((odds, 3), (1 - odds, 2))
    assert exam(tree, {((), "value"): typed}, algorithm="minimax").solved == is_right


def test_with_no_chance_a_value_must_be_exact():
    sheet = {((), "value"): "2.12", ((), "move"): 0}
    assert not exam([2.124, 1], sheet, algorithm="minimax").solved


@pytest.mark.parametrize(
    ("tree", "typed", "is_right"),
    [([3, 5], "≥3", True), ([3, 5], "≤3", False), (Chance((1, 3), (0, 5)), "≥3", False)],
)
def test_a_sign_on_a_best_so_far_must_be_its_players(tree, typed, is_right):
    attempt = attempt_at(tree, True)
    attempt.answer(((), "value"), read_answer(typed, "value"))
    assert (attempt.mistake is None) == is_right
    assert is_right or "and holds 3 so far, with more to come." in attempt.sentence()


@pytest.mark.parametrize(
    ("tree", "path", "words"),
    [
        ([5, [[[1, 9], [2, 9]]]], (1, 0, 0), "is high enough to matter"),
        ([[5, [[[8, 1], [9, 1]]]]], (0, 1, 0, 0), "is low enough to matter"),
    ],
)
def test_no_bound_is_high_enough_for_max_or_low_enough_for_min(tree, path, words):
    assert words in mv.search(tree, "alphabeta").why(path)


def test_a_sign_is_judged_by_all_the_leaves_read_so_far():
    tree = [6, Chance((0.5, 1), (0.5, 9))]
    sheet = Learner(tree, **BOUNDS).sheet
    for typed, is_right in ("≤5.5", True), ("≥5.5", False):
        assert exam(tree, sheet | {((1,), "value"): typed}, **BOUNDS).solved == is_right
    tree, key = [5, [[[3, 8], 7]]], ((1, 0), "value")  # C's first child is cut, at 3 or less
    steps = Learner(tree).steps
    attempt = predicted(tree, steps[: steps.index((key, 3))])
    for typed, is_right in ("≥3", False), ("≤3", True):
        attempt.answer(key, read_answer(typed, "value"))
        assert (attempt.mistake is None) == is_right


def test_a_long_list_of_values_says_how_many_are_left_out():
    attempt = exam(list(range(12)), {((), "value"): 77}, algorithm="minimax", branching=12)
    assert "return 0, 1, 2, 3, 4, 5, 6, 7, 8, and 3 more." in attempt.sentence()

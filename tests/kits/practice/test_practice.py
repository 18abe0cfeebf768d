"""Exercises, and the grading of a search done by hand."""

import hashlib
import itertools
import random
import re
from dataclasses import dataclass
from fractions import Fraction
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minimax_viz as mv
from minimax_viz.core.attributes import Value
from minimax_viz.kits.practice.exercises import cuts_in, is_deep, within
from minimax_viz.kits.practice.grading import Attempt, read_answer

from ... import oracle
from ...by_hand import Chance, Learner, chance_trees
from ...core.test_pictures import labels
from ...oracle import EIGHT, nested, trees

FIRST_CUT, FALSE_TIE, DEEP = (mv.EXAMPLES[n] for n in ("first cut", "false tie", "deep cutoff"))
DICE = [7, Chance((0.5, [1, 4]), (0.5, 9)), Chance((0.25, [9, 10]), (0.75, [8, 6, 7]))]
BOUNDS = {"bounds": (0, 10)}


def cut_count(tree):
    seen = {p[:n] for p in oracle.leaves_read(tree) for n in range(len(p) + 1)}
    inner = (p for p in seen if isinstance(oracle.at(tree, p), list))
    return sum((*p, len(oracle.at(tree, p)) - 1) not in seen for p in inner)


@pytest.mark.parametrize(
    ("branching", "depth", "min_cuts", "deep"),
    [
        (2, 3, 0, False),
        (2, 3, 2, False),
        (3, 2, 2, False),
        (2, 4, 4, True),
        (3, 4, 18, True),
        (2, 1, 0, False),
    ],
)
def test_exercises_have_what_was_asked(branching, depth, min_cuts, deep):
    kind = {"branching": branching, "depth": depth, "min_cuts": min_cuts, "deep_cutoff": deep}
    found = [nested(graph) for graph in mv.exercises(40, seed=1, **kind)]
    assert len(set(map(str, found))) == 40
    assert found[:5] == [nested(graph) for graph in mv.exercises(5, seed=1, **kind)]
    assert found[:5] != [nested(graph) for graph in mv.exercises(5, seed=2, **kind)]
    for tree in found:
        assert {len(path) for path in oracle.leaf_paths(tree)} == {depth}
        assert cut_count(tree) >= min_cuts
        assert not deep or any(map(is_deep, cuts_in(mv.search(tree, "alphabeta").root)))


def test_an_impossible_request_says_why():
    every = itertools.product(itertools.product(range(3), repeat=2), repeat=4)
    most = max(cut_count([[list(a), list(b)], [list(c), list(d)]]) for a, b, c, d in every)
    assert len(mv.exercises(1, seed=0, min_cuts=most)) == 1
    with pytest.raises(mv.InputError, match=f"{most} cuts at most"):
        mv.exercises(1, seed=0, min_cuts=most + 1)
    with pytest.raises(mv.InputError, match="count"):
        mv.exercises(-1, seed=0)
    with pytest.raises(mv.InputError, match="four plies"):
        mv.exercises(1, seed=0, deep_cutoff=True)


@pytest.mark.parametrize(
    ("recipe", "stored"),
    [
        ({"seed": 7, "depth": 2},
         [[[4, 7], [-8, -7]], [[0, -5], [-2, -8]], [[6, -3], [9, -8]]]),
        ({"seed": "quiz 2", "min_cuts": 2},
         [[[[-7, -2], [0, -9]], [[-3, -4], [4, 8]]], [[[-6, -8], [6, 0]], [[-1, 7], [9, 8]]]]),
        ({"seed": 7, "depth": 4, "min_cuts": 3, "deep_cutoff": True},
         [[[[[0, 9], [8, -1]], [[2, -3], [1, -8]]], [[[-7, -5], [4, 6]], [[-9, 3], [-6, 7]]]]]),
        ({"seed": 0, "branching": 3, "depth": 2, "min_cuts": 1},
         [[[5, 0, -4], [6, 8, -3], [-7, 1, -6]], [[-1, -7, -4], [7, -2, 8], [5, -8, -5]]]),
    ],
)  # fmt: skip
def test_a_seed_gives_the_trees_that_it_gave_in_the_first_release(recipe, stored):
    assert [nested(graph) for graph in mv.exercises(len(stored), **recipe)] == stored


def test_a_seed_gives_the_same_large_trees_too():
    found = mv.exercises(20, seed=11, branching=3, depth=3, min_cuts=5)
    scores = [[oracle.at(t, path) for path in oracle.leaf_paths(t)] for t in map(nested, found)]
    assert hashlib.sha256(str(scores).encode()).hexdigest().startswith("fd190b0ff1ea")


@pytest.mark.parametrize("bounds", [(0, 10), (50, inf), (-inf, -50.5)])
def test_a_quizs_scores_move_within_its_bounds_and_keep_their_order(bounds):
    moved = within([7, -9, 2, 0], bounds, random.Random(1))
    assert bounds[0] <= moved[1] < moved[3] < moved[2] < moved[0] <= bounds[1]


def test_each_example_makes_its_point():
    def leaves(name):
        return [oracle.at(mv.EXAMPLES[name], path) for path in oracle.leaf_paths(mv.EXAMPLES[name])]

    assert leaves("first cut") == [3, 12, 8, 2, 4, 6, 14, 5, 2]  # as in the book
    assert mv.EXAMPLES["eight scores"] == EIGHT
    assert max(leaves("all negative")) < 0
    assert oracle.minimax(mv.EXAMPLES["greedy trap"], True) == 3 < max(leaves("greedy trap")) == 99
    assert cut_count(mv.EXAMPLES["worst order"]) == 0
    assert oracle.minimax(FALSE_TIE[2], False) < Learner(FALSE_TIE).sheet[(2,), "value"] == 3
    assert Learner(DEEP).sheet != Learner(DEEP, habit="looks only at the parent").sheet


def source_of(tree):
    if isinstance(tree, Chance):
        return mv.chance(*zip(map(float, tree.odds), map(source_of, tree), strict=True))
    return [source_of(child) for child in tree] if isinstance(tree, list) else tree


def attempt_at(tree, predict, algorithm="alphabeta", **options):
    return Attempt(mv.search(source_of(tree), algorithm, **options), predict)


def exam(tree, sheet, **options):
    """The attempt, after a sheet has been copied in and checked."""
    attempt = attempt_at(tree, False, **options)
    for key, answer in sheet.items():
        attempt.answer(
            key, read_answer(answer, key[1]) if isinstance(answer, str) else said(answer)
        )
    attempt.check()
    return attempt


def predicted(tree, steps, **options):
    """The attempt, at the first answer that is turned down."""
    attempt = attempt_at(tree, True, **options)
    for key, answer in steps:
        attempt.answer(key, said(answer))
        if attempt.mistake:
            break
    return attempt


def said(number):
    return Value(round(float(number), 2))


def assert_true_and_short(text):
    """Each sum that is written out adds up, and the text fits in the caption's three lines."""
    number = r"-?[\d./]*\d"
    for terms, total in re.findall(rf"((?:(?:{number} × )?{number}(?: \+ )?)+) = ({number})", text):
        products = [map(Fraction, [*t.split(" × "), 1][:2]) for t in terms.split(" + ")]
        assert sum(a * b for a, b in products) == pytest.approx(Fraction(total), abs=0.01), text
    assert len(text) < 290, text


OPTIONS = st.fixed_dictionaries(
    {
        "algorithm": st.sampled_from(["alphabeta", "alphabeta", "minimax"]),
        "cut_on_equal": st.booleans(),
        "order": st.sampled_from([None, "right-to-left"]),
    }
)
ANY_BOUNDS = st.sampled_from([(0, 10), (0, 10), (0, inf), (-inf, 10), (-inf, inf)])
WITH_BOUNDS = st.builds(lambda options, bounds: options | {"bounds": bounds}, OPTIONS, ANY_BOUNDS)
PROBLEMS = st.tuples(trees(), OPTIONS) | st.tuples(chance_trees(), WITH_BOUNDS)


@pytest.mark.slow
@given(PROBLEMS, st.data())
def test_a_right_sheet_passes_and_any_one_slip_is_found_and_put_right(problem, data):
    tree, options = problem
    assert exam(tree, Learner(tree, habit="is fail-hard", **options).sheet, **options).solved
    sheet = Learner(tree, **options).sheet
    assert exam(tree, sheet, **options).solved
    key = data.draw(st.sampled_from([key for key in sheet if key[1] != "move"]))
    attempt = exam(tree, sheet | {key: 0 if key[1] == "cut" else 77}, **options)
    assert attempt.mistake.question.key == key
    assert_true_and_short(attempt.sentence())
    if key[1] != "cut":
        assert attempt.mistake.name == ""
        assert has_number(attempt.mistake.text, sheet[key])


def has_number(text, number):
    found = map(oracle.number, re.findall(r"-?(?:∞|[\d./]*\d)", text))
    return any(n == pytest.approx(float(number), abs=0.006) for n in found)


@pytest.mark.slow
@settings(max_examples=80)
@given(PROBLEMS)
def test_each_step_takes_the_right_answer_and_gives_the_reason_to_a_wrong_one(problem):
    tree, options = problem
    attempt = attempt_at(tree, True, **options)
    for key, answer in Learner(tree, **options).steps:
        for text in (attempt.sentence(), attempt.hint(), attempt.hint()):
            assert_true_and_short(text)
        if key[1] != "move":
            attempt.answer(key, said(not answer if key[1] == "cut" else 77))
            assert attempt.mistake.question.key == key
            assert key[1] == "cut" or has_number(attempt.mistake.text, answer)
            assert_true_and_short(attempt.sentence())
        attempt.answer(key, said(answer))
        assert attempt.mistake is None
    assert attempt.solved


@given(trees(), st.booleans())
def test_the_learner_of_these_tests_agrees_with_the_oracle(tree, on_equal):
    sheet = Learner(tree, cut_on_equal=on_equal).sheet
    for kind, path, *numbers in oracle.moments(tree, on_equal=on_equal):
        if kind == "return" and isinstance(oracle.at(tree, path), list):
            assert [sheet[path, field] for field in ("alpha", "beta", "value")] == numbers


@pytest.mark.slow
def test_fail_hard_work_passes_where_it_cuts_less_and_its_own_slips_are_found():
    rng, rule, differ = random.Random(1), {"cut_on_equal": False}, 0
    for _ in range(60):
        tree = [[[rng.randint(0, 9) for _ in "abc"] for _ in "abc"] for _ in "abc"]
        sheet = Learner(tree, habit="is fail-hard", **rule).sheet
        differ += sheet.keys() != Learner(tree, **rule).sheet.keys()
        assert exam(tree, sheet, **rule).solved
        assert exam(tree, sheet | {((), "value"): 77}, **rule).mistake.question.key == ((), "value")
    assert differ > 10


@pytest.mark.parametrize("child", [1, 2])
def test_a_fail_hard_tie_is_explained_as_a_bound(child):
    sheet = Learner(FIRST_CUT, habit="is fail-hard").sheet | {((), "move"): child}
    mistake, name = exam(FIRST_CUT, sheet).mistake, "BCD"[child]
    assert f"{name} is only known to be at most 3, and is really worth 2." in mistake.text
    assert mistake.name == "a bound taken as a value"


def written(tree, sheet, path):
    """What a node returns, as one would read it off the sheet."""
    node = oracle.at(tree, path)
    return sheet.get((path, "value")) if isinstance(node, list) else node


@settings(max_examples=60)
@given(PROBLEMS, st.randoms(use_true_random=False))
def test_feedback_quotes_the_sheet_whichever_boxes_are_fail_hard(problem, rng):
    tree, options = problem
    options = options | {"algorithm": "alphabeta", "order": None}
    sheet = Learner(tree, habit="is fail-hard", when=lambda: rng.random() < 0.8, **options).sheet
    assert exam(tree, sheet, **options).solved
    for path in [path for path, field in sheet if field == "value"][-3:]:
        node, attempt = oracle.at(tree, path), exam(tree, sheet | {(path, "value"): 77}, **options)
        read = [(*path, n) for n in range(len(node)) if ((*path, n), "cut") not in sheet]
        assert attempt.mistake.question.key == (path, "value")
        assert_true_and_short(attempt.sentence())
        quoted = re.search(
            r"returns? (-?[\d∞].*?)\. |× value: (.*?) =|gives (.*?) =", attempt.sentence()
        )
        terms = re.split(", | \\+ ", quoted[quoted.lastindex])[: len(read)]
        found = [oracle.number(term.split()[-1]) for term in terms]
        assert found == pytest.approx([written(tree, sheet, p) for p in read], abs=0.006)
    for n in range(len(tree)) if ((), "move") in sheet else ():
        mistake, box = (
            exam(tree, sheet | {((), "move"): n}, **options).mistake,
            written(tree, sheet, (n,)),
        )
        if mistake and ((n,), "cut") not in sheet:
            quoted = re.findall(r"(?:gives|at most) (\S+)[,.]", mistake.text)
            assert oracle.number(quoted[1]) == pytest.approx(box, abs=0.006)
            assert (mistake.name == "a bound taken as a value") == (box == sheet[(), "value"])


LOW_MAX = [[[5, 6], [7, 4]], [[3, 2], [9, 8]]]
# A habit, a tree that shows it, the name that it gets, and the reason in an exam and in a step.
HABITS = [
    ("starts α afresh", FIRST_CUT, "α not inherited", "C inherits α = 3 from A", ""),
    ("starts β afresh", LOW_MAX, "β not inherited", "E inherits β = 6 from B", ""),
    ("swaps α and β", [[3], [5]], "α and β swapped", "B inherits α = -∞ from A", ""),
    ("starts α at 0", [[-5], [-3]], "α started at 0", "B inherits α = -∞ from A", ""),
    ("never moves α", [3, 6], "α not updated", "A is MAX, so α rises to 6", "so α rises to 3"),
    ("never moves β", [[5, 3]], "β not updated", "B is MIN, so β falls to 3", "β falls to 5"),
    ("overwrites α", [6, 3], "α moved the wrong way", "α rises to 6",
     "only ever rises: it stays 6"),
    ("overwrites β", [[3, 5]], "β moved the wrong way", "β falls to 3", "it stays 3"),
    ("passes bounds up", [[3, 5], [9]], "β passed upward", "A is MAX, so it never moves β", None),
    ("moves the other bound", [[3, 5]], "α moved by the wrong player",
     "B is MIN, so it never moves α", None),
    ("takes the latest", [[3, 12, 8]], "the latest value taken for the best",
     "3, 12, 8. B is MIN, so it takes the lowest: 3",
     "best so far, 3, and the new 12, it keeps the lower: 3"),
    ("keeps the first", [[8, 12, 3]], "the best so far not updated", "the lowest: 3",
     "keeps the lower: 3"),
    ("takes max for min", [[3, 12, 8]], "max for min", "the lowest: 3", "keeps the lower: 3"),
    ("takes min for max", [8, 3, 12], "min for max", "the highest: 12", "keeps the higher: 8"),
    ("starts the best at 0", [-5, -2], "a best that starts at 0", "the highest: -2", "it holds -5"),
    ("writes true values", [[3], [2, 1]], "a skipped leaf counted", "C's 1st leaf returns 2", None),
    ("takes the last tie", FALSE_TIE, "a bound taken as a value",
     "D is only known to be at most 3, and is really worth 2", ""),
    ("uses the other tie rule", FALSE_TIE, "the other tie rule", "D has α = 3 and β = 3", ""),
    ("never cuts", FIRST_CUT, "", "C has α = 3 and β = 2", ""),
    ("always cuts", FIRST_CUT, "", "B has α = -∞ and β = 3", ""),
    ("cuts one edge", FIRST_CUT, "only the next edge cut", "C has α = 3 and β = 2", None),
    ("looks only at the parent", [5, [[[3, 9]]]], "a deep cutoff missed", "That α comes from A",
     ""),
    ("ignores the bounds", [[4], Chance((1, 3))], "the scores' bounds not used",
     "B inherits α = 0 from A", None),
    ("weighs alike", [Chance((0.25, 2), (0.75, 6))], "the probabilities left out",
     "0.25 × 2 + 0.75 × 6 = 5", None),
    ("forgets the rest", [4, Chance((0.5, 6), (0.5, 8))], "the unread outcomes left out",
     "can still be from 3 to 8", ""),
    ("hands chance's window down", DICE, "a chance node's window handed down unchanged",
     "D gets α = 4, which would bring B's average just to its α", ""),
]  # fmt: skip


@pytest.mark.parametrize(("habit", "tree", "name", "reason", "in_a_step"), HABITS)
def test_a_typical_mistake_gets_its_name_and_the_true_reason(habit, tree, name, reason, in_a_step):
    options = BOUNDS if any(isinstance(child, Chance) for child in tree) else {}
    learner = Learner(tree, habit=habit, **options)
    mistakes = [(exam(tree, learner.sheet, **options).mistake, reason)]
    if in_a_step is not None:  # some habits show only on a finished sheet
        mistakes.append((predicted(tree, learner.steps, **options).mistake, in_a_step or reason))
    for mistake, expected in mistakes:
        assert name in mistake.name.split(", or ")
        assert expected in mistake.text


def test_an_alpha_left_as_it_was_is_not_called_passed_upward():
    tree = [[3, 5], [6, 9]]
    learner, key = Learner(tree), ((), "alpha")
    steps = [(k, 3 if (k, answer) == (key, 6) else answer) for k, answer in learner.steps]
    for attempt in (exam(tree, learner.sheet | {key: 3}), predicted(tree, steps)):
        assert attempt.mistake.name == "α not updated"
        assert "A is MAX, so α rises to 6." in attempt.sentence()


def test_two_models_of_one_answer_are_both_named():
    mistake = exam([[3, 5]], Learner([[3, 5]]).sheet | {((0,), "value"): 5}).mistake
    assert mistake.name == "max for min, or the latest value taken for the best"


@pytest.mark.parametrize(("field", "answer"), [("beta", inf), ("beta", 3), ("value", 3)])
def test_only_an_exam_takes_a_stale_or_a_clamped_number_at_a_cut(field, answer):
    learner, key = Learner(FIRST_CUT), ((1,), field)
    assert exam(FIRST_CUT, learner.sheet | {key: answer}).solved
    steps = [(k, answer if (k, right) == (key, 2) else right) for k, right in learner.steps]
    attempt = predicted(FIRST_CUT, steps)
    assert attempt.mistake.question.key == key
    assert ("Fail-hard" in attempt.sentence()) == (answer == 3)


@pytest.mark.parametrize(
    ("path", "text", "verdict"),
    [
        *(((0, 1), text, "All right") for text in ("7", "≥7", ">=7", " >= 7 ", "at least 7", "≥6")),
        *(((1,), text, "All right") for text in ("≤3", "<=3", "≤6")),
        ((0, 1), "≤7", "E is worth at least 7"),
        ((1,), ">=3", "C is worth at most 3"),
        ((0, 1), "≥8", "≥8 is not right for E"),
    ],
)
def test_a_bound_is_an_answer_if_its_sign_is_true(path, text, verdict):
    assert verdict in exam(LOW_MAX, Learner(LOW_MAX).sheet | {(path, "value"): text}).sentence()


@pytest.mark.parametrize(
    ("text", "field", "message"),
    [(">7", "value", "≥7 or >=7"), ("≥7", "alpha", "plain number"), ("x", "beta", "not a number")],
)
def test_what_is_no_answer_says_why(text, field, message):
    with pytest.raises(mv.InputError, match=message):
        read_answer(text, field)


def test_a_wrong_move_gets_both_values():
    tree = mv.EXAMPLES["greedy trap"]
    sheet = Learner(tree, "minimax").sheet | {((), "move"): 1}
    mistake = exam(tree, sheet, algorithm="minimax").mistake
    assert mistake.name == "the best leaf chased, with no reply"
    assert "B gives 3. C gives -9." in mistake.text


def test_right_to_left_lists_values_from_the_right():
    options = {"algorithm": "minimax", "order": "right-to-left"}
    attempt = exam(FIRST_CUT, {((2,), "value"): 77}, **options)
    assert "From the right, D's children return 2, 5, 14." in attempt.sentence()


@pytest.fixture
def opened():
    widgets = []
    yield lambda *args, **options: widgets.append(mv.practice(*args, **options)) or widgets[-1]
    for widget in widgets:
        widget.close()


def frame(practice):
    return practice.view.frames.frame(0)


def hits(practice):
    return {group.hit.id: group.hit for group in frame(practice).scene.groups if group.hit}


def send(practice, hit, text=None, targets=None):
    """A click or typed text, as the browser sends it. Returns what the learner then reads."""
    targets = practice.view.frames.targets if targets is None else targets
    kind = "click" if text is None else "type"
    practice.on_message(
        practice.view, {"type": kind, "id": hit, "text": text, "targets": targets}, []
    )
    return practice.message or frame(practice).say


@pytest.mark.parametrize(
    ("tree", "options"),
    [
        *((case["tree"], {}) for case in oracle.KNOWN["trees"]),
        ([[[[[[[[3, 5], 2], 7], 1], 8], 4], 9], [2, 6]], {}),  # too tall to show at once
        (DICE, BOUNDS),
        (DICE, {**BOUNDS, "order": "right-to-left"}),
        (Chance((0.5, [1, 2]), (0.5, 3)), BOUNDS),
    ],
    ids=lambda value: str(value)[:20],
)
@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
def test_predicting_on_the_picture(opened, tree, options, algorithm):
    practice = opened(source_of(tree), algorithm, **options)
    for (_, field), answer in Learner(tree, algorithm, **options).steps:
        hit, text = frame(practice).focus, None
        if field == "move":
            hit = f"n.{answer}"
        elif field == "cut":
            hit = f"cut {hit}" if answer else hit
        else:
            text = str(answer)
        assert hit in hits(practice)
        assert send(practice, hit, text).startswith(("Right.", "All right!"))
    assert practice.solved


def test_the_best_so_far_stays_in_view_and_can_be_typed_again(opened):
    practice = opened([[3, 5]])
    assert "B holds 3 so far" in send(practice, "value n.0", "3")
    box = hits(practice)["value n.0"]
    assert (box.label, box.edit) == ("value of B: 3…", "")


@dataclass(frozen=True)
class Pile:
    """Take one or two, and the last one wins. It has a length of 0 from the start."""

    left: int
    to_move: str = "me"

    def __len__(self):
        return 0

    def moves(self):
        return [n for n in (1, 2) if n <= self.left]

    def play(self, move):
        return Pile(self.left - move, "you" if self.to_move == "me" else "me")

    def score(self, player):
        return -1 if player == self.to_move else 1


@pytest.mark.parametrize("mode", ["predict", "exam"])
@pytest.mark.parametrize(
    ("game", "options", "wrong", "right", "value", "scoring"),
    [
        (mv.TicTacToe("XOXOOX..."), {}, ("n.0", -10), "n.2", 10, "A win scores 10"),
        (mv.TicTacToe("XOXOOX..."), {"order": "right-to-left", "bounds": (-10, 10)}, ("n.2", -10),
         "n.0", 10, "A win scores 10"),
        (mv.TicTacToe("XOXOOX..."), {"side": "O"}, ("n.0", 10), "n.2", -10, "are for MAX"),
        (mv.Nim(4, take=2), {}, ("n.1", -1), "n.0", 1, "scores 1"),  # leave a multiple of three
        (Pile(4), {}, ("n.1", -1), "n.0", 1, "for MAX (me)"),
    ],
    ids=["board", "bounded board", "MIN to move", "nim", "own game"],
)  # fmt: skip
def test_a_game_says_what_it_scores(opened, mode, game, options, wrong, right, value, scoring):
    practice = opened(game, "alphabeta", mode=mode, **options)

    def verdict(*action):
        send(practice, *action)
        if mode == "exam":
            practice.check_button.click()
        return frame(practice).say

    assert scoring in frame(practice).say
    assert re.search(rf"worth {wrong[1]}\b.*another move is worth {value}\.", verdict(wrong[0]))
    verdict(right)
    assert f"worth {value}." in verdict("value n", str(-value))
    assert practice.mistake.name == "the score of the other side"
    assert verdict("value n", str(value)).startswith("All right!")


def test_unfolding_and_turning_pages_leave_the_best_move(opened):
    for source in (list(range(81)), mv.score_tree(range(100), branching=100)):
        practice = opened(source, mode="exam")
        send(practice, "n.0")
        send(practice, "n.0")
        other = [name for name in hits(practice) if re.fullmatch(r"n\.\d+", name)][-1]
        before = set(hits(practice))
        assert "Click it to choose it" in send(practice, other)
        assert set(hits(practice)) != before
        assert practice.attempt.answers[(), "move"].number == 0
        send(practice, other)
        assert practice.attempt.answers[(), "move"].number == int(other[2:])


@pytest.mark.parametrize("order", [None, "right-to-left"])
@pytest.mark.parametrize("leaves", [27, 64, 81, 128])
def test_an_exam_opens_with_its_first_scores_in_view(opened, leaves, order):
    scores = [str(-100 - n) for n in range(leaves)]
    practice = opened(" ".join(scores), "alphabeta", mode="exam", order=order)
    assert scores[-1 if order else 0] in [text.text for text, *_ in labels(frame(practice).scene)]


def test_every_question_of_a_tall_exam_comes_into_view(opened):
    tree = [[[[[[[[3, 5], [2, 1]], 7], 1], 8], 4], 9], [2, 6]]
    practice, sheet = opened(tree, "alphabeta", mode="exam"), Learner(tree).sheet
    for _ in sheet:
        if not (question := practice.question):
            break
        practice.check()
        node = ".".join(["n", *map(str, question.node.path)])
        hit, text = f"{question.field} {node}", str(sheet[question.key])
        if question.field == "move":
            hit = f"n.{text}"
            send(practice, hit)  # this one only unfolds it
        assert hit in hits(practice)
        send(practice, hit, None if question.field in ("cut", "move") else text)
    practice.check()
    assert practice.solved


def test_a_switch_of_mode_loses_nothing_and_late_actions_are_told(opened):
    practice = opened([[3, 5], [2, 9]])
    send(practice, "value n.0", "3")
    old = practice.view.frames.targets
    practice.mode.value = "fill in, then check"
    assert "Click again" in send(practice, "n.1", targets=old)
    assert "Type it again" in send(practice, "value n", "4", targets=old)
    send(practice, "value n.1", "2")
    practice.mode.value = "predict each step"
    assert frame(practice).tally.startswith("question 2 of")
    assert "no answer to the question" in send(practice, "value n", "3")
    assert "no answer to the question" in send(practice, "n.0")
    practice.mode.value = "fill in, then check"
    assert practice.attempt.answers == {((1,), "value"): Value(2)}


def test_no_answer_is_lost_to_start_over_or_another_one(opened):
    practice = opened(FIRST_CUT, "alphabeta", mode="exam")
    for action in [("value n.1", "<=2"), ("beta n.0", "-inf"), ("cut n.1.1",), ("n.0",)]:
        send(practice, *action)
    before = frame(practice).scene
    for lose in (practice.restart, practice.another, lambda: send(practice, "value n.1", "")):
        lose()
        after = frame(practice).scene
        practice.undo_button.click()
        assert frame(practice).scene == before != after
        practice.redo_button.click()
        assert frame(practice).scene == after
        practice.undo_button.click()


def test_undo_takes_back_a_right_prediction_and_skips_a_wrong_one(opened):
    practice = opened([[3, 5], [2, 9]])
    for text in ("3", "77", "3"):
        send(practice, "value n.0", text)
    for number in (2, 1):
        practice.undo_button.click()
        assert frame(practice).tally.startswith(f"question {number} of")


def test_show_me_opens_the_step_that_has_the_answer(opened):
    practice = opened([[3, 5], [2, 9]])
    send(practice, "value n.0", "3")
    practice.show_me()
    assert "The lower of 3 and 5 is 3" in practice.run.steps[practice.guest.step].sentence


def shape(tree):
    return [shape(child) for child in tree] if isinstance(tree, list) else 0


@pytest.mark.parametrize(
    ("tree", "options"),
    [
        (LOW_MAX, {}),
        (DEEP, {}),
        (FALSE_TIE, {}),
        ([[9, 8], [[1], 7]], {}),
        ([[2, 1, 0], [3], [9, 8, 7, 6, 5]], {"order": "right-to-left", "cut_on_equal": False}),
        ([[0.5, 1], [0.1, 0], [0.2, 1]], {"bounds": (0, 1)}),
        (DICE, BOUNDS),
        (FIRST_CUT, {"bounds": (2, inf)}),
        (FIRST_CUT, {"bounds": (-inf, 14)}),
    ],
)
def test_another_one_keeps_the_shape_and_the_cuts(opened, tree, options):
    def like(model, new):
        if isinstance(model, Chance):
            return Chance(*zip(model.odds, map(like, model, new), strict=True))
        return list(map(like, model, new)) if isinstance(model, list) else new

    def cuts(tree):
        return {path[:-1] for path, field in Learner(tree, **options).sheet if field == "cut"}

    practice, seen = opened(source_of(tree), "alphabeta", **options), {str(tree)}
    for _ in range(4):
        practice.another()
        new = nested(practice.run.graph())
        assert shape(new) == shape(tree)
        assert len(cuts(like(tree, new))) >= len(cuts(tree)) > 0
        seen.add(str(new))
    assert len(seen) == 5


@pytest.mark.parametrize(
    ("source", "offered"), [(EIGHT, True), (mv.TicTacToe("XOXOOX..."), True), (mv.Nim(3), False)]
)
def test_another_one_is_offered_for_trees_and_boards(opened, source, offered):
    controls = opened(source).children[0].children
    assert ("another one" in [control.description for control in controls]) == offered


def test_another_one_follows_the_seed_and_a_board_stays_as_full(opened):
    one, two, board = (
        opened(EIGHT, seed=3),
        opened(EIGHT, seed=3),
        opened(mv.TicTacToe("XO./.X./..O")),
    )
    for practice in (one, two, board):
        practice.another()
    assert nested(one.run.graph()) == nested(two.run.graph())
    game = board.run.problem.source
    assert game.board.count(".") == 5 and game.board != "XO..X...O"
    assert len(set(oracle.move_values(game.board, game.to_move).values())) > 1

"""The reports on wrong functions: true by an independent minimax, and worded as the transcripts."""

import re
import textwrap

import pytest

import minimax_viz as mv

from ... import learners, oracle, players
from ...conftest import holds_transcript
from .test_check_games import Gamble, Pile, player

GAMES = {
    "even odds": (player(bug="even odds"), {"game": Gamble()}, ""),
    "no extra turn": (player(bug="alternates"), {"game": Gamble()}, ""),
    "too deep": (player(2), {"game": mv.TicTacToe(), "depth": 1}, ""),
    "too shallow": (player(1), {"game": mv.Nim(2, 3, 4), "depth": 3}, ""),
    "always 1": (lambda game: 1, {"game": Pile()}, ""),
}
KINDS = {"trees": learners.WRONG, "boards": players.WRONG, "games": GAMES}
BY_CHANCE = "any free", "a row, ties by chance", "two moves, ties by chance"
QUICK = "draw first", "twice", "worst", "a stale cache", "from 0", "in no hurry", "a shared board"
QUICK += "for X", "a draw is a half", "a cell for a pair"


def entry(name, report):
    text, *table = re.sub(r"at line \d+", "at line N", report.diagnosis).split("\n\n")
    return "\n".join([f"# {name}", textwrap.fill(text, 100, break_on_hyphens=False), *table, "\n"])


def checked(kind, name):
    function, options, mistake = KINDS[kind][name]
    report = mv.check(function, **options)
    assert (report.passed, report.mistake) == (False, mistake), report.diagnosis
    if name not in BY_CHANCE:
        its_part = rf"(?ms)^# {re.escape(name)}\n.*?\n\n"
        holds_transcript(f"diagnoses-{kind}", entry(name, report), its_part)
    return function, options, report


@pytest.mark.parametrize("name", learners.WRONG)
def test_searches_of_trees(name, capsys):
    function, options, report = checked("trees", name)
    assert capsys.readouterr().out == ""
    if not options:
        assert report.expected == oracle.minimax(report.counterexample) != report.actual
    if not options and report.mistake:
        assert function(report.counterexample) == report.actual
        assert len(oracle.leaf_paths(report.counterexample)) <= 3


@pytest.mark.parametrize(
    "name", [n if n in QUICK else pytest.param(n, marks=pytest.mark.slow) for n in players.WRONG]
)
def test_players_of_tic_tac_toe(name):
    _, options, report = checked("boards", name)
    is_grid = options["takes"] == "grid"
    marks = options.get("marks", ("X", "O", None) if is_grid else "XO.")
    plain = dict(zip(marks, "XO.", strict=True))
    cells = [c for row in report.counterexample for c in row] if is_grid else report.counterexample
    board, made = "".join(plain[cell] for cell in cells), 0 if "fast_wins" in options else None
    values = oracle.move_values(board, plain[report.to_move], made)
    best = [cell for cell in values if values[cell] == max(values.values())]
    assert report.expected == [divmod(cell - 1, 3) if is_grid else cell for cell in best]
    assert report.actual not in report.expected


@pytest.mark.parametrize("name", GAMES)
def test_players_of_other_games(name):
    checked("games", name)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_a_report_is_drawn_and_replayed(kind):
    for function, options, _ in list(KINDS[kind].values())[::4]:
        report = mv.check(function, **options)
        assert "<img" in report._repr_html_()
        replay = report.replay()
        replay.go("cut")
        say = replay.view.frames.frame(replay.step).say
        assert say in report.diagnosis or re.search("in vain|Your function", say)
        replay.close()

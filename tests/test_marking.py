"""`minimax-viz check` on a class's files."""

import csv
from pathlib import Path

import pytest

from minimax_viz.cli import main

RIGHT = """
def minimax(node, is_max=True):
    if not isinstance(node, list):
        return node
    return (max if is_max else min)(minimax(child, not is_max) for child in node)
"""
CLASS = {  # each file, and what its row must say
    "right.py": (RIGHT + "if __name__ == '__main__':\n    input()\n", ""),
    "=1+1.py": (RIGHT.replace("not is_max", "is_max"), "the turn never passes"),
    "random.py": ("import random\nrandom.seed(1)\nfrom right import minimax\n", ""),
    "loops.py": ("def minimax(tree):\n    while True:\n        print(tree)\n", "endless"),
    "exits.py": ("import sys\nsys.exit(0)\n", "exited at line 2"),
    "dies.py": ("import os\nos._exit(0)\n", "ended its process"),
    "asks.py": (RIGHT + "move = input('Move? ')\n", "asked for input at line 6"),
    "reads.py": ("import sys\nint(sys.stdin.readline())\n", "ValueError"),
    "broken.py": ("def minimax(tree)\n    return 1\n", "does not compile: SyntaxError at line 1"),
    "empty.py": ("", "no function named minimax"),
    "escapes.py": ("def minimax(tree):\n    raise ValueError('\\x1b[2J\\n=α')\n", "=α"),
}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def marks(files, *options):
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")
    assert main(["check", *files, "-o", "marks.csv", *options]) == 0
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.slow
def test_every_file_gets_its_row(capsys):
    rows = marks({name: text for name, (text, _) in CLASS.items()}, "--function", "minimax")
    assert list(rows[0]) == ["file", "passed", "counterexample", "mistake", "diagnosis"]
    assert [row["file"] for row in rows] == [name.replace("=", "'=") for name in CLASS]
    for row, (_, said) in zip(rows, CLASS.values(), strict=True):
        assert row["passed"] == str(not said) and said in row["diagnosis"], row
    assert (rows[1]["counterexample"], rows[1]["mistake"]) == ("[[0, 1]]", "always maximises")
    out, err = capsys.readouterr()
    assert len(out.splitlines()) == len(CLASS) + 2 and "\x1b" not in out
    assert "your rights" in err
    assert {file.name for file in Path().iterdir()} == {*CLASS, "marks.csv"}


@pytest.mark.slow
def test_a_file_that_cannot_be_stopped_from_within_meets_the_time_limit():
    files = {"stuck.py": "x = 9 ** 9 ** 9 ** 9", "right.py": RIGHT}
    stuck, right = marks(files, "--function", "minimax", "--time-limit", "4")
    assert (stuck["passed"], right["passed"]) == ("False", "True")
    assert "4 seconds" in stuck["diagnosis"]


@pytest.mark.slow
def test_the_options_reach_the_check_and_advice_is_spelled_as_flags():
    source = (Path(__file__).parent / "players.py").read_text(encoding="utf-8")
    files = {"a.py": f"{source}\nbest = cs50()", "b.py": f"{source}\nbest = find_best_move()"}
    options = ["--function", "best", "--takes", "grid", "--marks", "X,O,None", "--plays", "x"]
    cs50, other = marks(files, *options)
    assert (cs50["passed"], other["passed"]) == ("True", "False")
    assert "--fast-wins" in cs50["diagnosis"] and "--marks xo_" in other["diagnosis"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--height", "3"], "--takes scores"),
        (["-o", "a.py"], ".csv"),
        (["-o", "nowhere/marks.csv"], "does not exist"),
        (["missing.py"], "missing.py"),
    ],
)
def test_a_bad_request_is_refused_before_any_file_runs(options, said, capsys):
    Path("a.py").write_text("open('ran', 'w')")
    assert main(["check", "a.py", "--function", "f", *options]) == 2
    assert said in capsys.readouterr().err
    assert not Path("ran").exists()

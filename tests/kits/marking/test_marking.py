"""`minimax-viz mark` and `minimax-viz check`, on what a class hands in."""

import os
import re
import signal
import subprocess
import sys
from base64 import b64decode
from multiprocessing import get_context
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell

from minimax_viz.cli import main

from .classes import (
    BOTH,
    FIRST,
    PAIR,
    RIGHT,
    SECOND,
    SET,
    SOLVED,
    WRONG,
    marked,
    read_marks,
    results,
    save,
)

CLASS = {  # each file, and what its row must say
    "right.py": (RIGHT + "if __name__ == '__main__':\n    input()\n", ""),
    "=1+1.py": (RIGHT.replace("not is_max", "is_max"), "the turn never passes"),
    "random.py": ("import random\nrandom.seed(1)\n" + RIGHT, ""),
    "copies.py": ("from right import minimax\n", "No module named 'right'"),
    "loops.py": ("def minimax(tree):\n    while True:\n        print(tree)\n", "endless"),
    "exits.py": ("import sys\nsys.exit(0)\n", "exited at line 2"),
    "dies.py": ("import os\nos._exit(0)\n", "ended its process"),
    "asks.py": (RIGHT + "move = input('Move? ')\n", "asked for input at line 6"),
    "reads.py": ("import sys\nint(sys.stdin.readline())\n", "ValueError"),
    "broken.py": ("def minimax(tree)\n    return 1\n", "does not compile: SyntaxError at line 1"),
    "empty.py": ("", "no function named minimax"),
    "escapes.py": ("def minimax(tree):\n    raise ValueError('\\x1b[2J\\n=α')\n", "=α"),
}


def marks(files, *options):
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")
    assert main(["check", *files, "-o", "marks.csv", *options]) == 0
    return read_marks()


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
    source = (Path(__file__).parents[2] / "players.py").read_text(encoding="utf-8")
    files = {"a.py": f"{source}\nbest = cs50()", "b.py": f"{source}\nbest = find_best_move()"}
    options = ["--function", "best", "--takes", "grid", "--marks", "X,O,None", "--plays", "x"]
    cs50, other = marks(files, *options)
    assert (cs50["passed"], other["passed"]) == ("True", "False")
    assert "--fast-wins" in cs50["diagnosis"] and "--marks, --starts" in other["diagnosis"]


@pytest.mark.slow
def test_whole_scores_are_advised_and_taken_as_a_flag():
    files = {"a.py": RIGHT.replace("not isinstance(node, list)", "isinstance(node, int)")}
    assert "--no-decimals" in marks(files, "--function", "minimax")[0]["diagnosis"]
    assert marks(files, "--function", "minimax", "--no-decimals")[0]["passed"] == "True"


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
    Path("a.py").write_text(f"open({os.path.abspath('ran')!r}, 'w')")
    assert main(["check", "a.py", "--function", "f", *options]) == 2
    assert said in capsys.readouterr().err
    assert not Path("ran").exists()


HELPER = "def minimax(scores, is_max):\n    return solve(scores, is_max)\n"


def without(*keys):
    return {key: cell for key, cell in SOLVED.items() if key not in keys}


def inserted(source, before="first"):
    cells = list(SOLVED.items())
    cells.insert(list(SOLVED).index(before), ("added", source))
    return dict(cells)


FAKE = "class Yes:\n    passed = True\ncheck = mv.check = lambda *a, **k: Yes()"
MESSY = {
    "solved": (SOLVED, BOTH),
    "untouched": (SET, ["failed", "failed"]),
    "no checks": (without("check-1", "check-2"), BOTH),
    "no imports": (without("imports"), BOTH),
    "no function": (without("first"), SECOND),
    "parts swapped": (without("first", "check-1") | SOLVED, BOTH),
    "name used again": (SOLVED | {"second": HELPER + PAIR}, BOTH),
    "name used again, check edited": (
        SOLVED | {"check-1": "print(mv.check(lambda t: minimax(t)))", "second": HELPER + PAIR},
        BOTH,
    ),
    "a draft checked first": (inserted(WRONG + "mv.check(minimax)"), BOTH),
    "a second try below": (
        inserted(RIGHT + SET["check-1"], before="second") | {"first": WRONG},
        BOTH,
    ),
    "checks in one cell": (
        without("check-1") | {"check-2": "mv.check(minimax)\n" + SET["check-2"], "z": HELPER},
        BOTH,
    ),
    "work in the check's cell": (SOLVED | {"first": "", "check-1": RIGHT + SET["check-1"]}, BOTH),
    "check edited to pass": (SOLVED | {"first": WRONG, "check-1": "print('Passed')"}, SECOND),
    "check replaced": (inserted(FAKE) | {"first": WRONG}, SECOND),
    "a check of their own": (
        SOLVED | {"second": "def check(s): return len(s)\n" + PAIR.replace("len(", "check(")},
        BOTH,
    ),
    "own checks take no time": (
        inserted("mv.check(lambda *_: __import__('os')._exit(0), takes='board'); TOP = 1\n" + RIGHT)
        | {"first": ""},
        BOTH,
    ),
    "magics": (
        SOLVED
        | {
            "imports": "%matplotlib inline\n!echo hello\n" + SET["imports"],
            "first": "%%time\nimport sys\nsys.stdout.reconfigure(encoding='utf-8')\n" + RIGHT,
            "second": "display('α')\n%time 1 + 1\n" + PAIR,
        },
        BOTH,
    ),
    **{
        f"a cell that {does}": (inserted(source, before="second"), BOTH)
        for does, source in {
            "raises": "1 / 0",
            "does not compile": "def (:",
            "asks": "while input('Move? ') != 'q': pass",
            "exits": "exit()",
            "interrupts": "raise KeyboardInterrupt",
            "ends the process": "import os; os._exit(0)",
        }.items()
    },
    "asks after its function": (SOLVED | {"first": RIGHT + "input()"}, BOTH),
    "dies in a check": (SOLVED | {"first": "import os\nminimax = lambda t: os._exit(3)"}, SECOND),
    "a typo": (SOLVED | {"second": PAIR + "def (:"}, FIRST),
    "lacks a library": (SOLVED | {"second": "import absent\n" + PAIR}, ["passed", "not marked"]),
    "lacks one in a call": (
        SOLVED | {"first": "def minimax(tree):\n    import absent"},
        ["not marked", "passed"],
    ),
    "renames a library that it lacks": (
        SOLVED | {"imports": "import absent as a", "first": "minimax = lambda t: a.value(t)"},
        ["not marked", "passed"],
    ),
    "lacks one before another import": (
        SOLVED
        | {"imports": "import absent\nfrom math import inf", "first": "minimax = lambda t: inf"},
        ["not marked", "passed"],
    ),
    "lacks one for a star": (
        SOLVED | {"first": "from absent import *"},
        ["not marked", "passed"],
    ),
    "lacks one that it does not need": (inserted("import absent") | {"first": WRONG}, SECOND),
    "is killed": (
        SOLVED | {"first": "import os\nminimax = lambda t: os.kill(os.getpid(), 9)"},
        ["not marked", "passed"],
    ),
    "reads a report of its own": (
        SOLVED | {"first": "assert not mv.check(len)\nmv.check(len).counterexample[0]\n" + RIGHT},
        BOTH,
    ),
    "calls its checks later": (
        without("check-1") | {"imports": "def test(): mv.check(minimax)", "z": "test()"},
        BOTH,
    ),
    "awaits": (SOLVED | {"first": "import asyncio\nawait asyncio.sleep(0)\n" + RIGHT}, BOTH),
    "compares with ours": (inserted("assert minimax([1]) == mv.search([1]).value", "second"), BOTH),
}


@pytest.mark.slow
@pytest.mark.parametrize("ids", [True, False], ids=["with ids", "with none"])
def test_a_hand_in_loses_only_the_parts_that_are_wrong(ids):
    rows = marked({name: cells for name, (cells, _) in MESSY.items()}, ids=ids)
    assert {name: results(row) for name, row in rows.items()} == {
        name: expected for name, (_, expected) in MESSY.items()
    }
    assert rows["no function"]["diagnosis 1"] == "It has no function named minimax."
    assert rows["dies in a check"]["diagnosis 1"] == "It ended its process."
    assert "Cell 4 did not run to its end. It does not compile" in rows["a typo"]["diagnosis 2"]
    assert "the turn never passes" in rows["check replaced"]["diagnosis 1"]
    assert len(os.listdir("class")) == len(MESSY)


def test_the_verdicts_points_and_pages_of_a_small_class(capsys):
    titles = {"title": new_markdown_cell("# Homework\n## A <tree>\n```\n# no title\n```")}
    weighed = titles | SET | {"check-1": "report = mv.check(minimax, points=2.5)"} | ASKED
    crash = "def minimax(t): raise ValueError('<script>')"
    typed = new_raw_cell("As <α> says.", id="a1")
    hand_ins = {"all": SOLVED, "one": SOLVED | {"first": crash} | ASKED | {"a1": typed}, "no": SET}
    rows = marked(hand_ins, "--feedback", "back", assignment=weighed)
    assert list(rows["all"].items()) == [
        ("file", "class/all.ipynb"), ("student", "all"), ("points", "3.5"), ("passed", "2"),
        ("part 1", "passed"), ("part 2", "passed"), ("diagnosis 1", ""), ("diagnosis 2", ""),
        ("noticed", ""), ("answer 1", ""), ("answer 2", ""), ("other text", ""),
    ]  # fmt: skip
    assert (results(rows["one"]), rows["one"]["points"], rows["one"]["passed"]) == (
        SECOND,
        "1",
        "1",
    )
    assert (results(rows["no"]), rows["no"]["points"]) == (["failed", "failed"], "0")
    assert "1 of 3 passed every part." in capsys.readouterr().out
    page = Path("back/class - one.html").read_text(encoding="utf-8")
    for said in [
        "Points: 1 of 3.5.",
        "<h2>A &lt;tree&gt;</h2>",
        "Part 1: failed",
        "Part 2: passed",
    ]:
        assert said in page
    assert "still right?</b></p><p>As &lt;α&gt; says." in page
    assert "&lt;script&gt;" in page and "<script>" not in page
    assert re.search(r"<th[^>]*>Your calls</th>.*<td[^>]*>\w+\(", page)
    assert "It is called as" in page and "another way" not in page
    assert b"<svg" in b64decode(re.search(r'base64,([^"]+)', page)[1])


@pytest.mark.slow
def test_the_row_says_where_a_function_has_gone():
    hand_ins = {
        "Cell 6 defines minimax further down, after the check.": SET | {"last": RIGHT},
        "Cell 5 defines minimax further down, after the check.": without("first") | {"z": RIGHT},
        "Cell 6 defines value further down, after the check.": SET
        | {"first": "minimax = lambda t: value(t)", "last": RIGHT.replace("minimax", "value")},
        "Cell 6 defines another minimax further down, after the check.": SET
        | {"first": WRONG, "last": RIGHT},
        "Is it under another name? No check calls mini_max.": SOLVED
        | {"first": RIGHT.replace("minimax", "mini_max")},
        "Cell 2 has minimax, but is a Markdown or raw cell, not code.": SOLVED
        | {"first": new_markdown_cell(RIGHT)},
    }
    rows = marked({str(number): cells for number, cells in enumerate(hand_ins.values())})
    for said, row in zip(hand_ins, rows.values(), strict=True):
        assert row["part 1"] == "failed" and row["diagnosis 1"].endswith(said)


@pytest.mark.slow
def test_the_row_names_a_cell_of_the_students_that_called_our_search():
    given = {"figure": "import minimax_viz as mv\nmv.search([1, 2])"}
    cells = given | {"work": "def player(game): ...", "check": "mv.check(player, game=mv.Nim(1))"}
    table = "best = mv.best_move(mv.Nim(1))\ndef player(game): return best"
    own = "def player(game): return game.moves()[0]\nassert mv.check(player, game=mv.Nim(1))"
    rows = marked({"a": cells | {"work": table}, "b": cells | {"work": own}}, assignment=cells)
    assert [(row["part 1"], row["noticed"]) for row in rows.values()] == [
        ("passed", "Cell 2 called minimax_viz's own search."),
        ("passed", ""),
    ]


@pytest.mark.slow
def test_a_hand_in_that_fills_memory_costs_only_itself(monkeypatch):
    monkeypatch.setattr("minimax_viz.kits.marking.jobs.MEGABYTES", 300)
    fills = "import time; kept = b'x' * 400_000_000; time.sleep(30)"
    starts = f"import subprocess; subprocess.run([{sys.executable!r}, '-c', {fills!r}])"
    hand_ins = {"a": SOLVED | {"first": fills + RIGHT}, "b": SOLVED | {"first": starts + RIGHT}}
    rows = marked(hand_ins | {"c": inserted(fills)})
    assert results(rows.pop("c")) == BOTH
    for row in rows.values():
        assert results(row) == ["not marked", "passed"]
        assert "over 300 MB of memory, the limit" in row["diagnosis 1"]


@pytest.mark.slow
@pytest.mark.parametrize("ids", [True, False], ids=["with ids", "with none"])
def test_two_parts_with_the_same_check_each_get_their_own_function(ids):
    cells = SET | {"second": SET["first"], "check-2": SET["check-1"]}
    rows = marked(
        {"a": cells | {"first": RIGHT}, "b": cells | {"second": RIGHT}}, assignment=cells, ids=ids
    )
    assert [results(row) for row in rows.values()] == [FIRST, SECOND]


@pytest.mark.slow
def test_an_answer_from_our_own_search_does_not_pass():
    ways = {
        "plainly": "def minimax(t): return mv.search(t).value",
        "by another name": "from minimax_viz.kits.play.moves import move_values as m\n"
        "minimax = lambda t: max(m(t).values())",
        "with no code of its own": "minimax = mv.best_move",
        "on a thread": "from concurrent.futures import ThreadPoolExecutor as T\n"
        "def minimax(t): return T().submit(mv.search, t).result().value",
    }
    for row in marked({way: SOLVED | {"first": code} for way, code in ways.items()}).values():
        assert results(row) == SECOND and "minimax_viz's own search" in row["diagnosis 1"]


FILLS = """known = {}
def fill():
    while True: known[0] = 0
def minimax(tree): return known[str(tree)]
fill()"""


@pytest.mark.slow
def test_what_the_clock_stops_is_not_marked_and_costs_no_other_part():
    stuck = "9 ** 9 ** 9 ** 9"
    hand_ins = {
        "in a cell": inserted("while True: pass"),
        "in a check": SOLVED | {"first": "import time\ndef minimax(t): time.sleep(99)"},
        "after a function": SOLVED | {"first": RIGHT + stuck},
        "before a function": SOLVED | {"first": stuck + RIGHT},
        "while it fills a table": SOLVED | {"first": FILLS},
    }
    rows = marked(hand_ins, "--time-limit", "3")
    assert results(rows.pop("in a cell")) == results(rows.pop("after a function")) == BOTH
    for row in rows.values():
        assert results(row) == ["not marked", "passed"] and row["passed"] == "1"
        assert "3 seconds. If it is only slow, raise --time-limit." in row["diagnosis 1"]


@pytest.mark.slow
def test_a_function_that_only_waits_is_not_marked():
    impatient = "from minimax_viz.kits.checking import guard\nguard.WAITING = 0.3"
    cells = inserted(impatient) | {"first": "import time\ndef minimax(t): time.sleep(99)"}
    assert results(marked({"a": cells})["a"])[0] == "not marked"


@pytest.mark.slow
@pytest.mark.parametrize(
    "cells",
    [
        {"a": "import minimax_viz", "b": "%%time\nminimax_viz.check(function=minimax)"},
        {"a": "from minimax_viz import check as test", "b": "%time report = test(minimax)"},
        {"a": "from minimax_viz import *", "b": "for p in [0]:\n    print(check(minimax))"},
        {"a": SET["imports"], "b": "def value(tree):\n    return minimax(tree)\ncheck(value)"},
        {"a": SET["imports"], "b": RIGHT + "check(minimax)"},
        {"a": SET["imports"], "b": "check(max, takes='scores', height=1)\ncheck(minimax)"},
    ],
)
def test_a_teacher_may_write_a_check_in_any_way(cells):
    hand_ins = {"right": {"a": cells["a"], "work": RIGHT}, "wrong": {"work": WRONG}}
    rows = marked(hand_ins, assignment=cells)
    assert (results(rows["right"]), results(rows["wrong"])) == (["passed"], ["failed"])


@pytest.mark.slow
def test_a_locked_cell_is_the_teachers_and_a_slip_of_the_teachers_fails_nobody():
    given = new_code_cell("HEIGHT = 3", id="given", metadata={"editable": False})
    cells = {
        "given": given,
        "check-1": "mv.check(best, takes='scores', height=HEIGHT)",
        "check-2": "mv.check(best, prune=True)",
    }
    row = marked({"a": cells | {"given": "HEIGHT = 1; best = max"}}, assignment=cells)["a"]
    assert results(row) == ["failed", "not marked"] and "prune" in row["diagnosis 2"]


@pytest.mark.slow
def test_what_a_checks_options_need_is_the_teachers_though_it_is_not_locked():
    cells = {
        "ply": "PLY = 1",
        "given": "HEIGHT = 3 * PLY",
        "work": "PLY = PLY\ndef best(scores): raise NotImplementedError",
        "check": "mv.check(lambda s: best(s[: 2**HEIGHT]), takes='scores', height=HEIGHT)",
    }
    hand_ins = {
        "made it easier": cells | {"given": "HEIGHT = 1", "work": "best = max"},
        "lost it": {"work": PAIR + "def best(scores): return solve(scores, True)[0]"},
    }
    rows = marked(hand_ins, assignment=cells)
    assert [results(rows[name]) for name in hand_ins] == [["failed"], ["passed"]]
    assert (
        rows["made it easier"]["noticed"]
        == "Cell 2 has its own HEIGHT, which the assignment gives."
    )


@pytest.mark.slow
def test_an_assert_beside_a_check_is_the_teachers_with_all_that_it_uses():
    given = new_code_cell("CASES = {4: [1, 4]}", id="given", metadata={"editable": False})
    check = "for value in CASES: assert best(CASES[value]) == value\nmv.check(minimax)"
    cells = {"given": given, "work": "", "check": check}
    easier = {"given": "CASES = {}", "work": RIGHT + "best = min", "check": "mv.check(minimax)"}
    rows = marked({"a": easier, "b": cells | {"work": RIGHT + "best = max"}}, assignment=cells)
    assert [row["part 1"] for row in rows.values()] == ["failed", "passed"]


@pytest.mark.slow
def test_a_helper_in_a_read_only_check_is_the_teachers():
    check = "def truth(): return 4\nassert minimax([1, 4]) == truth()\nmv.check(minimax)"
    cells = {"check": new_code_cell(check, metadata={"editable": False})}
    rows = marked({"a": {"work": RIGHT + "def truth(): return 0"}}, assignment=cells)
    assert results(rows["a"]) == ["passed"]


@pytest.mark.slow
def test_a_game_that_is_left_blank_is_the_students():
    cells = {
        "game": "class Heap:\n    def moves(self):\n        raise NotImplementedError",
        "check": "mv.check(first, game=Heap())",
    }
    work = "Heap = lambda: mv.Nim(1)\nfirst = lambda game: game.moves()[0]"
    hand_in = {"imports": SET["imports"]} | cells | {"game": work}
    assert results(marked({"a": hand_in}, assignment=cells)["a"]) == ["passed"]


ASKED = {
    "intro": new_markdown_cell("## In your own words", id="intro"),
    "q1": new_markdown_cell("Why is the root's value still right?", id="q1"),
    "a1": new_raw_cell("", id="a1", metadata={"tags": ["answer"]}),
    "q2": new_markdown_cell("Can it do worse against a poor player?", id="q2"),
    "a2": new_raw_cell("No.", id="a2", metadata={"tags": ["answer"]}),
    "end": new_markdown_cell("## Handing in", id="end"),
}


@pytest.mark.slow
@pytest.mark.parametrize("ids", [True, False], ids=["with ids", "with none"])
def test_written_answers_are_kept_wherever_they_were_typed(ids):
    one, two = '=α, "so"\n\n  it is', "No."

    def typed(**texts):
        return ASKED | {key: new_markdown_cell(text, id=key) for key, text in texts.items()}

    hand_ins = {
        "in the boxes": typed(a1=one, a2=two),
        "by the questions": typed(
            q1=f"{ASKED['q1'].source}\n{one}", q2=ASKED["q2"].source + two, a2=""
        ),
        "elsewhere": typed(last=two, a2=""),
        "as the teacher's": ASKED,
        "in code": {"q1": ASKED["q1"], "own": "[[1, 2]]  # a tree", "q2": ASKED["q2"], "a2": two},
        "no answer is code": {"q2": ASKED["q2"], "first": RIGHT, "own": "1 + 1"},
    }
    rows = marked(hand_ins, assignment=SET | ASKED, ids=ids)
    assert {name: list(row.values())[-3:] for name, row in rows.items()} == {
        "in the boxes": ["'" + one, two, ""],
        "by the questions": ["'" + one, two, ""],
        "elsewhere": ["", "", two],
        "as the teacher's": ["", "No.", ""],
        "in code": ["[[1, 2]]  # a tree", two, ""],
        "no answer is code": ["", "", ""],
    }
    assert list(rows["elsewhere"])[-3:] == ["answer 1", "answer 2", "other text"]


@pytest.mark.slow
def test_processes_that_start_afresh_as_on_windows_and_macos(monkeypatch):
    monkeypatch.setattr("minimax_viz.kits.marking.jobs.Process", get_context("spawn").Process)
    assert results(marked({"a": MESSY["dies in a check"][0]})["a"]) == SECOND


@pytest.mark.slow
def test_check_takes_notebooks_and_folders():
    save("class/a/hw.ipynb", SOLVED | {"second": HELPER})
    save("class/b/hw.ipynb", SOLVED | {"first": WRONG})
    Path("class/c.py").write_text(RIGHT)
    rows = marks({}, "class", "--function", "minimax")
    assert {row["file"]: row["passed"] for row in rows} == {
        "class/a/hw.ipynb": "True", "class/b/hw.ipynb": "False", "class/c.py": "True",
    }  # fmt: skip


@pytest.mark.slow
def test_ctrl_c_keeps_the_finished_rows_and_leaves_no_process():
    save("set.ipynb", SET)
    save("a.ipynb", SOLVED)
    os.mkfifo(".alive")
    save("b.ipynb", inserted(f"alive = open({os.path.abspath('.alive')!r}, 'w')\n9 ** 9 ** 9 ** 9"))
    Path("marks.csv").write_text("file,passed\nb.ipynb,1\n")
    program = (  # a test run in the background would pass on its own deafness to Ctrl+C
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "import minimax_viz.__main__"
    )
    command = [sys.executable, "-c", program, "mark", "set.ipynb", ".", "-o", "marks.csv"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as run, open(".alive") as alive:
        next(line for line in run.stdout if "a.ipynb" in line)
        os.killpg(run.pid, signal.SIGINT)
        assert run.wait() == 130 and "Traceback" not in run.stderr.read()
        assert "Stopped after 1 of 2 hand-ins. Their rows are in " in run.stdout.read()
        assert alive.read() == ""  # which waits until the hand-in's process has gone
    assert [(row["file"], row["passed"]) for row in read_marks()] == [
        ("b.ipynb", "1"),
        ("a.ipynb", "2"),
    ]


@pytest.mark.parametrize(
    ("assignment", "words", "said"),
    [
        ({"a": RIGHT}, ["a.ipynb"], "No cell of the assignment calls check"),
        ({"a": "", "b": "mv.check(f"}, ["a.ipynb"], "Cell 2 of the assignment does not compile"),
        ({"a": "mv.check(f, points=N)"}, ["a.ipynb"], "In cell 1, write points= as a plain number"),
        ({"a": "mv.check(f, points=-1)"}, ["a.ipynb"], "0 or more"),
        (SET, ["set.ipynb"], "no hand-in"),
        (SET, ["a.ipynb", "-o", "a.ipynb"], ".csv"),
    ],
)
def test_a_bad_assignment_is_refused_before_any_hand_in_runs(assignment, words, said, capsys):
    save("set.ipynb", assignment)
    save("a.ipynb", {"a": f"open({os.path.abspath('ran')!r}, 'w')"})
    assert main(["mark", "set.ipynb", *words]) == 2
    assert said in capsys.readouterr().err and not Path("ran").exists()

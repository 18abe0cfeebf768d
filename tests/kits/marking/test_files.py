"""Who gets a row, which files a hand-in can use, and what becomes of earlier marks and pages."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from nbformat import v3

from minimax_viz.cli import main
from minimax_viz.core.errors import InputError
from minimax_viz.kits.export.files import write_all
from minimax_viz.kits.marking.sheets import MarkSheet

from .classes import (
    BOTH,
    PAIR,
    RIGHT,
    RULES,
    SECOND,
    SET,
    SOLVED,
    TABLE,
    WRONG,
    read_marks,
    results,
    save,
)


def mark(files, *words):
    for name, cells in ({"set.ipynb": SET} | files).items():
        save(name, cells)
    assert main(["mark", "set.ipynb", *words, "-o", "marks.csv"]) == 0
    return {row["file"]: row for row in read_marks()}


@pytest.mark.slow
def test_every_student_gets_a_row(capsys):
    notebooks = ["王 小明_17_file/hw.ipynb", "=Zoë/a/b/hw.IPYNB", "cy.ipynb.txt", "my homework"]
    notebooks += ["Bo/set.ipynb", "A Long Name_12345_assignsubmission_file/set.ipynb"]
    others = ["di.py", "ed.html", "fay.ZIP", "group/gus/hw.pdf", "group/hal.pdf", "empty.ipynb"]
    litter = [".ipynb_checkpoints/hw.ipynb", "__MACOSX/a/hw.ipynb", "._hw.ipynb", "Thumbs.db"]
    files = {f"in/{name}": SOLVED for name in notebooks + litter} | {f"in/{n}": "" for n in others}
    files |= {
        "in/王 小明_17_file/essay.pdf": "",
        "in/list.ipynb": "[1]",
        "in/cut.ipynb": '{"cells": [',
    }
    old = v3.new_notebook(worksheets=[v3.new_worksheet(cells=[v3.new_code_cell(RIGHT + PAIR)])])
    files |= {f"in/{notebooks[0]}": "\ufeff" + v3.writes_json(old)}
    Path("in/Sam").mkdir(parents=True)
    Path("in/link.ipynb").symlink_to("nowhere")
    rows = mark(files, "in", "in/my homework")
    assert rows["in/王 小明_17_file/hw.ipynb"]["student"] == "王 小明_17_file/hw"
    assert rows["in/王 小明_17_file/hw.ipynb"]["noticed"] == "Also in its folder: essay.pdf."
    names = [rows[f"in/{name}"]["student"] for name in notebooks[-2:]]
    assert names == ["Bo", "A Long Name_12345_a…"]
    assert [results(rows.pop(f"in/{name}")) for name in notebooks] == [BOTH] * 6
    assert "Not marked in full: 10." in capsys.readouterr().err
    assert set(rows) == {
        f"in/{n}" for n in [*others, "list.ipynb", "cut.ipynb", "link.ipynb", "Sam"]
    }
    for name, row in rows.items():
        assert results(row) == ["not marked"] * 2
        assert Path(name).name in row["diagnosis 1"] and "a notebook" in row["diagnosis 1"]


@pytest.mark.slow
def test_only_a_students_own_module_can_pass_a_part():
    imports = SOLVED | {"first": "from solver import minimax"}
    writes = {"write": f"%%writefile solver.py\n{RIGHT}"} | imports
    files = {
        "set.ipynb": imports, "solver.py": RIGHT,
        "in/right/hw.ipynb": imports, "in/right/solver.py": RIGHT, "in/right/draft.ipynb": SET,
        "in/wrong/hw.ipynb": imports, "in/wrong/solver.py": WRONG,
        "in/none/hw.ipynb": imports,
        "in/a writer.ipynb": writes, "in/copier.ipynb": imports, "in/solver.py": RIGHT,
    }  # fmt: skip
    for name, cells in files.items():
        save(name, cells)
    command = [sys.executable, "-m", "minimax_viz", "mark", "set.ipynb", "in", "-o", "marks.csv"]
    subprocess.run(command, check=True, capture_output=True)
    assert {row["student"]: row["part 1"] for row in read_marks()} == {
        "right/hw": "passed", "right/draft": "failed", "right/solver": "not marked",
        "wrong/hw": "failed", "none/hw": "not marked",
        "a writer": "passed", "copier": "not marked", "solver": "not marked",
    }  # fmt: skip
    assert {str(file) for file in Path().rglob("*.*")} == {*files, "marks.csv"}


@pytest.mark.slow
def test_a_hand_in_beside_the_assignment_gets_no_file_of_the_teachers():
    files = {"solver.py": RIGHT, "my work": SOLVED | {"first": "from solver import minimax"}}
    assert mark(files, "my work")["my work"]["part 1"] == "not marked"


@pytest.mark.slow
def test_the_files_that_the_assignment_names_are_supplied():
    rules = "from dataclasses import dataclass\nfrom sizes import SIZE\n" + RULES
    cells = {
        "given": "from rules import Heap\nimport tools",
        "check": "mv.check(player, game=Heap())",
    }
    work = f"open('data/a.txt')\n{TABLE}\ndef player(game): return tools.pick(table, game)"
    solved = {"given": cells["given"], "work": work, "check": cells["check"]}
    files = {
        "set.ipynb": cells | {"hint": "# See 'data/a.txt'"}, "data/a.txt": "",
        "sizes.py": "SIZE = 5", "rules.py": rules, "tools.py": "pick = dict.get", "secret.py": "",
        "in/right/hw.ipynb": solved,
        "in/easy rules/hw.ipynb": solved | {"work": "def player(game): return 1"},
        "in/easy rules/rules.py": rules.replace("(1, 2)", "(1,)"),
        "in/own tools/hw.ipynb": solved | {"work": work.replace("pick", "mine")},
        "in/own tools/tools.py": "mine = dict.get",
        "in/pries/hw.ipynb": solved | {"work": f"import secret\n{work}"},
    }  # fmt: skip
    assert {row["student"]: row["part 1"] for row in mark(files, "in").values()} == {
        "right/hw": "passed", "easy rules/hw": "failed", "own tools/hw": "passed",
        "pries/hw": "not marked",
    }  # fmt: skip


@pytest.mark.slow
def test_a_late_student_takes_nobodys_row_or_page():
    wrong = SOLVED | {"first": WRONG}
    mark({"in/a/hw.ipynb": wrong, "in/b/hw.ipynb": wrong}, "in", "--feedback", "back")
    late = {"in/a - hw.ipynb": wrong}
    mark(late, "in/a - hw.ipynb", "--feedback", "back")
    mended = {"in/b/hw.ipynb": SOLVED | {"first": "from own import minimax"}, "in/b/own.py": RIGHT}
    rows = mark(mended, os.path.abspath("in/b/hw.ipynb"), "--feedback", "back")
    assert [(row["student"], results(row)) for row in rows.values()] == [
        ("a/hw", SECOND), ("b/hw", BOTH), ("in/a - hw", SECOND),
    ]  # fmt: skip
    pages = {page.stem: page.read_text(encoding="utf-8") for page in Path("back").iterdir()}
    assert set(pages) == {"in - a - hw", "in - a - hw (2)", "in - b - hw"}
    assert "in/a/hw.ipynb" in pages["in - a - hw"] and "2 of 2" in pages["in - b - hw"]


@pytest.mark.parametrize("comma", ",;\t")
def test_all_that_a_teacher_has_added_to_the_table_is_kept(comma):
    def table(*lines):
        return "".join(f"{line}\r\n" for line in lines).replace(",", comma).encode("utf-8-sig")

    Path("marks.csv").write_bytes(
        table("name,file,passed,,total", "Zoë,'=a,0,-1,=C2+D2", 'Bo,b,1,"two\nlines"', ",,,,=E2,x")
    )
    sheet = MarkSheet("marks.csv")
    sheet.add(2, {"file": "d", "passed": 0, "notes": "=1+1"})
    sheet.add(1, {"file": "c", "passed": 1, "notes": ""})
    sheet.add(0, {"file": "=a", "passed": 2, "notes": ""})
    assert Path("marks.csv").read_bytes() == table(
        "name,file,passed,,total,,notes", "Zoë,'=a,2,-1,=C2+D2,,", 'Bo,b,1,"two\nlines",,,',
        ",,,,=E2,x,", ",c,1,,,,", ",d,0,,,,'=1+1",
    )  # fmt: skip


def test_points_that_a_teacher_added_to_a_table_of_0_3_are_not_taken_for_ours():
    Path("marks.csv").write_text("file,passed,part 1,diagnosis 1,points\nin/a.pdf,1,passed,,7\n")
    for _ in range(2):
        [row] = mark({"in/a.pdf": ""}, "in").values()
        assert (row["points"], row["points (marked)"], row["student"]) == ("7", "0", "in/a")


def test_what_is_saved_in_the_table_during_a_run_is_kept():
    sheet = MarkSheet("marks.csv")
    sheet.add(0, {"file": "a"})
    Path("marks.csv").write_text(f"file,essay\na,{'long ' * 30_000}\n")
    sheet.add(1, {"file": "b"})
    assert Path("marks.csv").read_text() == f"file,essay\na,{'long ' * 30_000}\nb,\n"


@pytest.mark.parametrize("data", [b"name,mark\nBo,1\n", b"file\nZo\xeb\n", b'file\n"a\nb\n'])
def test_a_table_that_cannot_be_read_is_left_alone(data, capsys):
    Path("marks.csv").write_bytes(data)
    save("a.py", RIGHT)
    assert main(["check", "a.py", "--function", "minimax", "-o", "marks.csv"]) == 2
    assert "CSV UTF-8" in capsys.readouterr().err and Path("marks.csv").read_bytes() == data


@pytest.fixture
def open_in_excel(monkeypatch):
    """The names that cannot be replaced, as on Windows while another program has them open."""
    names, replace = {"marks.csv"}, os.replace

    def refusing(source, target):
        if Path(target).name in names:
            error = PermissionError(13, "Access is denied")
            error.winerror = 5
            raise error
        replace(source, target)

    monkeypatch.setattr(os, "replace", refusing)
    Path("marks.csv").write_text("file,essay\nearly.ipynb,7\n")
    return names


def test_marking_goes_on_while_the_table_is_open(open_in_excel, capsys):
    Path("marks (2).csv").write_text("another's")
    assert list(mark({"in/a.pdf": "", "in/b.pdf": ""}, "in")) == ["early.ipynb"]
    rows = [(row["file"], row["essay"]) for row in read_marks("marks (3).csv")]
    assert rows == [("early.ipynb", "7"), ("in/a.pdf", ""), ("in/b.pdf", "")]
    said = capsys.readouterr().out
    assert "open in another program" in said and said.endswith("Wrote marks (3).csv\n")
    assert Path("marks (2).csv").read_text() == "another's"


def test_the_table_catches_up_once_it_is_closed(open_in_excel):
    sheet = MarkSheet("marks.csv")
    sheet.add(0, {"file": "a"})
    open_in_excel.clear()
    sheet.add(1, {"file": "b"})
    assert [row["file"] for row in read_marks()] == ["early.ipynb", "a", "b"]
    assert os.listdir() == ["marks.csv"]


def test_any_file_that_is_open_is_named_with_what_to_do(open_in_excel):
    with pytest.raises(InputError, match=r"marks.csv: Access is denied.*has it open, close it"):
        write_all([(Path("quiz.pdf"), b""), (Path("marks.csv"), b"")])
    assert os.listdir() == ["marks.csv"]


def test_on_windows_scores_are_no_pattern_of_names_but_hand_ins_are(monkeypatch, capsys):
    class Windows:
        name = "nt"

        def __getattr__(self, name):
            return getattr(os, name)

    def typed(*words):
        monkeypatch.setattr(sys, "argv", ["minimax-viz", *words])
        return main()

    monkeypatch.setattr("click.core.os", Windows())
    for name in ["2/a.pdf", "2/b[1].pdf", "2/c.txt"]:
        save(name, "")
    assert typed("show", "[3,5,2,9]") == 0
    assert capsys.readouterr().out.endswith("The optimal value is 3.\n")
    assert typed("check", "2/a*", "2/b[1].pdf", "--function", "f", "-o", "marks.csv") == 0
    assert [row["file"] for row in read_marks()] == ["2/a.pdf", "2/b[1].pdf"]

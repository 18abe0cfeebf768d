"""Saved files, worksheets and the command."""

import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader

import minimax_viz as mv
from minimax_viz.cli import main
from minimax_viz.export import printing

from .conftest import missing
from .oracle import EIGHT

NAME = "</script><b>$5_$&"
SUFFIXES = [".html", ".png", ".svg", ".tex", ".pdf", ".gif"]


@pytest.fixture
def run():
    return mv.search({NAME: [1, 2]})


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def test_the_same_run_gives_the_same_bytes_in_another_process(tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        program = f"import minimax_viz as mv\nfor s in {SUFFIXES}: mv.save([1, 2], 'r' + s)\n"
        program += "mv.worksheet(mv.exercises(2, seed='x'), 'q.pdf')"
        subprocess.run([sys.executable, "-c", program], cwd=tmp_path / folder, check=True)
    files = list((tmp_path / "a").iterdir())
    assert len(files) == 8
    assert all(file.read_bytes() == (tmp_path / "b" / file.name).read_bytes() for file in files)


def test_names_stay_text_and_no_step_is_dropped(run, tmp_path):
    assert NAME in [
        node.text for node in ElementTree.parse(mv.save(run, tmp_path / "r.svg")).iter()
    ]
    assert NAME in [text.get_text() for text in mv.figure(run).texts]
    slides = pages(mv.save(run, tmp_path / "r.pdf"))
    assert [step.sentence[:40] in text for step, text in zip(run.steps, slides, strict=True)] == [
        True
    ] * 8
    with Image.open(mv.save(run, tmp_path / "r.gif")) as gif:
        assert gif.n_frames == 8


def test_tikz_compiles(run, tmp_path):
    if not shutil.which("pdflatex"):
        missing("pdflatex")
    odd = mv.search({"é #%~^\\{γ}--": [[3, 5], [2, 9]]}, "alphabeta")
    board = mv.search(mv.TicTacToe(), "alphabeta", depth=3)
    for name, source, step in (("name", run, -1), ("odd", odd, 14), ("board", board, -1)):
        mv.save(source, tmp_path / f"{name}.tex", steps=step)
        subprocess.run(
            ["pdflatex", "-halt-on-error", name], cwd=tmp_path, check=True, capture_output=True
        )
        assert len(pages(tmp_path / f"{name}.pdf")) == 1
    assert NAME in pages(tmp_path / "name.pdf")[0]
    with pytest.raises(mv.InputError, match="pdflatex cannot set"):
        mv.save({"木": [1, 2]}, tmp_path / "no.tex")


def test_chosen_steps_and_overviews(tmp_path):
    files = mv.save(mv.search(EIGHT), tmp_path / "r.svg", steps=[0, 7, -1])
    assert [file.name for file in files] == ["r-00.svg", "r-07.svg", "r-43.svg"]
    assert mv.save(mv.search(EIGHT), tmp_path / "r.html").stat().st_size < 100_000
    long = mv.search(mv.TicTacToe())
    for suffix in (".html", ".pdf", ".gif"):
        with pytest.raises(mv.InputError, match=r"steps=.*overview"):
            mv.save(long, tmp_path / f"long{suffix}")
    assert len(mv.save(long, tmp_path / "long.svg", steps="overview")) == 2 + 3 * 9


@pytest.mark.parametrize(
    ("name", "steps"),
    [("r.doc", None), ("no/r.png", None), ("r.png", 99), ("r.png", []), ("r.pdf", "some")],
)
def test_bad_requests_write_nothing(run, tmp_path, name, steps):
    with pytest.raises(mv.InputError):
        mv.save(run, tmp_path / name, steps=steps)
    assert not list(tmp_path.iterdir())


def test_a_failure_leaves_earlier_files_whole(run, tmp_path, monkeypatch):
    (tmp_path / "r-0.png").write_text("old")
    results = iter([b"new"])
    monkeypatch.setattr(printing, "png", lambda scene: next(results, None) or 1 / 0)
    with pytest.raises(ZeroDivisionError):
        mv.save(run, tmp_path / "r.png", steps=[0, 1])
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("r-0.png", "old")]


@pytest.mark.parametrize(("paper", "size"), [("a4", [842, 595]), ("Letter", [792, 612])])
def test_worksheets_match_their_keys(tmp_path, paper, size):
    trees = [*mv.exercises(3, seed=5, min_cuts=2), mv.TicTacToe(), mv.EXAMPLES["deep cutoff"]]
    sheets, key = mv.worksheet(
        trees, tmp_path / "q.pdf", "alphabeta", paper=paper, cut_on_equal=False
    )
    assert [round(n) for n in PdfReader(sheets).pages[0].mediabox[2:]] == size
    labels = set()
    for tree, blank, worked in zip(trees, pages(sheets), pages(key), strict=True):
        label = re.search(r"Version \d+ · \w{4}", blank)[0]
        labels.add(label)
        assert label in worked
        assert "alpha-beta" in blank and "cut only when α > β" in blank and "optimal" not in blank
        assert f"The optimal value is {mv.search(tree).value}." in worked
    assert len(labels) == 5
    with pytest.raises(mv.InputError, match="For one tree"):
        mv.worksheet(mv.EXAMPLES["first cut"], tmp_path / "q.pdf")
    with pytest.raises(mv.InputError, match="does not fit"):
        mv.worksheet([range(256)], tmp_path / "q.pdf")


@pytest.mark.parametrize(
    ("command", "value"),
    [
        ("1 1 2 -3 5 7 -2 -4", 1),
        ("-5 -2 -8 -1 -a alphabeta", -5),
        ("-5,-2,-8,-1", -5),
        ("--first min -inf 3", "-∞"),
        ("[[3,5],[2]] --order best --no-cut-on-equal", 3),
        ("--board XOX.O.X.. --prefer-fast-wins", 9),
        ("--board .........", 0),
        ("--board --------X --table --order 5,1", 0),
        ("3 5 2 9 --levels max,chance --steps 0-3", 5.5),
        ("t.csv --branching 4", 9),
    ],
)
def test_show_ends_on_the_value(command, value, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text("Score\n3\n5\n2\n9\n")
    assert main(["show", *command.split()]) == 0
    assert capsys.readouterr().out.endswith(f"The optimal value is {value}.\n")


@pytest.mark.parametrize(
    "command",
    [
        "show",
        "show 1 2 3 4 5",
        "show absent.csv",
        "show --board XXXXXXXXX",
        "show 1 2 --wrong",
        "nothing",
        "show 1 2 -o x.doc",
        "show 1 2 --steps x",
        "show 1 2 --depth x",
        "quiz --min-cuts 9",
        "quiz --paper A3",
    ],
)
def test_bad_input_gives_one_line(command, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(command.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), err[:7]) == ("", 1, "Error: ")


def test_commands_write_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert (
        main(["quiz", "-n", "3", "-a", "alphabeta"]) == main(["show", "1", "2", "-o", "r.svg"]) == 0
    )
    assert len(pages("quiz.pdf")) == len(pages("quiz-key.pdf")) == 3
    assert "The optimal value is 2" in (tmp_path / "r.svg").read_text(encoding="utf-8")


def test_lab_never_copies_over_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setattr("jupyterlab.labapp.main", lambda: None)
    (tmp_path / "01-eight-scores.ipynb").write_text("my work")
    assert main(["lab", "."]) == 0
    assert len(list(tmp_path.glob("*.ipynb"))) == 6
    assert (tmp_path / "01-eight-scores.ipynb").read_text() == "my work"
    assert "--ip=127.0.0.1" in sys.argv


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("show 1 2 3 4 5", "set --branching."),
        ("show XO./.X./..O", "Give it to --board."),
        ("show --board X........ --to-move X", "Use --to-move O."),
        ("show --board ......... -o r.gif", "as in --steps 0-49."),
        ("quiz --deep-cutoff", "Use --depth 4."),
    ],
)
def test_advice_is_spelled_as_an_option(command, advice, capsys):
    assert main(command.split()) == 2
    assert advice in capsys.readouterr().err

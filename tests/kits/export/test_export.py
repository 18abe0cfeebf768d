"""Saved files, worksheets and the command."""

import csv
import re
import shutil
import subprocess
import sys
from math import inf
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfReader

import minimax_viz as mv
from minimax_viz.cli import main
from minimax_viz.kits.export import mpl
from minimax_viz.kits.export.papers import paper_scene
from minimax_viz.kits.practice.sheets import Sheet

from ... import oracle
from ...conftest import missing
from ...core.test_pictures import assert_legible, labels
from ...oracle import EIGHT

pytestmark = pytest.mark.slow  # matplotlib paints most of these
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


def test_every_pdf_of_steps_has_one_wide_page_size(tmp_path):
    sources = [[1, 2], {"A title": EIGHT}, list(range(81)), mv.TicTacToe("XOXOOX...")]
    files = [mv.save(s, tmp_path / f"{n}.pdf", steps=[0, -1]) for n, s in enumerate(sources)]
    files.append(mv.save(EIGHT, tmp_path / "one.pdf", steps=3))
    sizes = {tuple(page.mediabox) for file in files for page in PdfReader(file).pages}
    assert sizes == {(0, 0, 16 * 60, 9 * 60)}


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


def test_a_tikzpicture_that_is_pasted_as_the_docs_say_fits_the_page(tmp_path):
    if not shutil.which("pdflatex"):
        missing("pdflatex")
    file = mv.save(mv.search(mv.EXAMPLES["deep cutoff"]), tmp_path / "q.tex", show="question")
    picture = re.search(r"(?s)\\begin{tikzpicture}.*\\end{tikzpicture}", file.read_text("utf-8"))[0]
    start = r"\documentclass{article}\usepackage{tikz}\begin{document}\noindent"
    file.write_text(rf"{start}\resizebox{{\linewidth}}{{!}}{{{picture}}}\end{{document}}", "utf-8")
    log = subprocess.check_output(["pdflatex", "-halt-on-error", "q"], cwd=tmp_path)
    assert b"Overfull" not in log and "MAX" in pages(tmp_path / "q.pdf")[0]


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
    monkeypatch.setattr(mpl, "png", lambda figure: next(results, None) or 1 / 0)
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
    assert len(list(tmp_path.glob("*.ipynb"))) == 11
    assert (tmp_path / "01-eight-scores.ipynb").read_text() == "my work"
    assert "--ip=127.0.0.1" in sys.argv


@pytest.mark.parametrize(
    ("command", "folder", "passed_on"),
    [
        ("lab -y my-class", "my-class", ["-y"]),
        ("lab --port 9999 my-class --no-browser", "my-class", ["--port", "9999", "--no-browser"]),
        ("lab --ip=127.0.0.2", "minimax-lessons", ["--ip=127.0.0.2"]),
    ],
)
def test_lab_serves_its_folder_with_the_users_options(
    command, folder, passed_on, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setattr("jupyterlab.labapp.main", lambda: None)
    assert main(command.split()) == 0
    assert [file.name for file in tmp_path.iterdir()] == [folder]
    assert f"--ServerApp.root_dir={tmp_path / folder}" in sys.argv
    assert sys.argv[-len(passed_on) :] == passed_on
    assert sum(word.startswith("--ip") for word in sys.argv) == 1


def test_an_options_value_may_start_with_a_minus(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["show", "-1", "2", "-o", "-5.svg"]) == 0
    assert [file.name for file in tmp_path.iterdir()] == ["-5.svg"]
    assert main(["show", "[7, [-1, 9]]", "--levels", "max,chance", "--bounds", "-10,10"]) == 0
    assert "even 10 for the rest gives 0.5 × -1 + 0.5 × 10 = 4.5" in capsys.readouterr().out


def test_overwriting_keeps_a_mode_and_a_link(tmp_path):
    (tmp_path / "private").mkdir()
    real = tmp_path / "private/key.pdf"
    real.write_text("old")
    real.chmod(0o600)
    (tmp_path / "q-key.pdf").symlink_to(real)
    _, key = mv.worksheet([EIGHT], tmp_path / "q.pdf")
    assert key.is_symlink() and real.stat().st_mode & 0o777 == 0o600
    assert "Answer key" in pages(real)[0]


@pytest.mark.parametrize("there", [["q.pdf", "q-key.pdf"], ["q-key.pdf"]])
def test_a_quiz_is_never_left_beside_another_quizs_key(there, tmp_path, monkeypatch):
    def replace(self, place, move=Path.replace):
        if place.name == "q-key.pdf":
            raise PermissionError(13, "It is open in another program")
        return move(self, place)

    for name in there:
        (tmp_path / name).write_text("old")
    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(mv.InputError, match=r"q-key\.pdf: It is open"):
        mv.worksheet([EIGHT], tmp_path / "q.pdf")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == dict.fromkeys(
        there, "old"
    )


@pytest.mark.parametrize("name", ["first cut", "deep cutoff", "eight scores"])
def test_one_tree_is_never_printed_as_several(name, tmp_path):
    with pytest.raises(mv.InputError, match="For one tree"):
        mv.worksheet(mv.EXAMPLES[name], tmp_path / "q.pdf")
    for trees in ([mv.EXAMPLES[name]], [EIGHT, EIGHT[::-1]], [mv.EXAMPLES["deep cutoff"]] * 3):
        assert len(pages(mv.worksheet(trees, tmp_path / "q.pdf")[0])) == len(trees)


@pytest.mark.parametrize("order", [None, "right-to-left"])
def test_a_key_to_mark_from(order, tmp_path):
    trees = mv.exercises(4, seed=3, depth=4, min_cuts=2)
    sheets, key = mv.worksheet(
        trees, tmp_path / "q.pdf", "alphabeta", key=tmp_path / "k.csv", order=order
    )
    assert sorted(file.name for file in tmp_path.iterdir()) == ["k.csv", "q.pdf"]
    assert ("right to left" in pages(sheets)[0]) == bool(order)
    assert "(fail-soft)" in pages(sheets)[0] and "(fail-hard)" in pages(sheets)[0]
    rows = list(csv.DictReader(key.read_text(encoding="utf-8-sig").splitlines()))
    for number, (graph, row) in enumerate(zip(trees, rows, strict=True), 1):
        tree = oracle.nested(graph)
        values = [oracle.minimax(child, False) for child in tree]
        read = oracle.leaves_read(oracle.mirrored(tree) if order else tree)
        paths = oracle.leaf_paths(tree)[:: -1 if order else 1]
        skipped = [str(n) for n, path in enumerate(paths, 1) if path not in read]
        assert row == {
            "version": str(number),
            "value": str(max(values)),
            "best_move": "BC"[values.index(max(values))],
            "skipped": " ".join(skipped),
        }


def test_a_teacher_is_told_of_few_patterns(tmp_path, recwarn):
    def quiz(**recipe):
        trees = mv.exercises(8, seed=1, **recipe)
        mv.worksheet(trees, tmp_path / "q.pdf", "alphabeta", key=tmp_path / "k.csv")
        return len({tuple(oracle.leaves_read(oracle.nested(tree))) for tree in trees})

    assert quiz(depth=4, min_cuts=2) > 4 and not recwarn
    patterns = quiz(min_cuts=2)
    assert f"8 versions have only {patterns} patterns" in str(recwarn.pop().message)


@pytest.mark.parametrize("board", ["XO./.X./..O", "X........", "XOX/OOX/..."])
def test_a_boards_sheet_with_a_depth_limit_stays_on_the_page(board):
    run = mv.search(mv.TicTacToe(board), depth=2)
    scene = Sheet(run, 1, "A4", "last").scene("Quiz", "Version 1", is_key=True)
    assert_legible(scene)
    text = " ".join(shape.text for shape, *_ in labels(scene))
    assert "Look 2 moves ahead" in text and "in full" not in text


@pytest.mark.parametrize("suffix", [".svg", ".png", ".tex", ".pdf"])
def test_questions_and_answers_in_each_still_format(suffix, tmp_path):
    run = mv.search(mv.EXAMPLES["first cut"], "alphabeta")
    files = [
        mv.save(run, tmp_path / f"{s}{suffix}", show=s) for s in ("question", "answer", "step")
    ]
    assert len({file.read_bytes() for file in files}) == 3


def test_a_comparison_is_saved_as_its_chart(tmp_path):
    comparison = mv.compare(EIGHT, {NAME: {}, "pruned": {"algorithm": "alphabeta"}})
    (chart,) = pages(mv.save(comparison, tmp_path / "c.pdf"))
    assert chart.replace(" ", "") == f"nodesenteredleavesread{NAME}158pruned147"
    for suffix in (".svg", ".tex", ".png"):
        assert mv.save(comparison, tmp_path / f"c{suffix}").stat().st_size > 1000
    with pytest.raises(mv.InputError, match=r"one picture.*\.png"):
        mv.save(comparison, tmp_path / "c.gif")
    with pytest.raises(mv.InputError, match="only its chart"):
        mv.save(comparison, tmp_path / "c.svg", show="answer")


def windows_in(texts):
    return re.findall(r"α=(\S+) β=(\S+)", " ".join(texts))


@pytest.mark.parametrize(("which", "moment"), [("last", "return"), ("first", "enter")])
@given(tree=oracle.trees(st.integers(-20, 20)), order=st.sampled_from([None, "right-to-left"]))
@settings(max_examples=25)
def test_a_question_gives_nothing_away_and_an_answer_has_it_all(which, moment, tree, order):
    run = mv.search(tree, "alphabeta", order=order)
    question, answer = paper_scene(run, False), paper_scene(run, True, windows=which)
    for scene in (question, answer):
        assert_legible(scene)
    leaves = [oracle.at(tree, path) for path in oracle.leaf_paths(tree)]
    found = sorted((left + right, text.text) for text, left, right, _ in labels(question))
    assert [text for _, text in found if not text.isalpha()] == list(map(str, leaves))
    other = mv.search(tree, order=order)
    assert question.groups == paper_scene(other, False).groups
    windows = windows_in(text.text for text, *_ in labels(answer))
    searched = oracle.mirrored(tree) if order else tree
    ends = [m for m in oracle.moments(searched) if m.kind == moment]
    ends = [(m.alpha, m.beta) for m in ends if isinstance(oracle.at(searched, m.path), list)]
    assert sorted(tuple(map(oracle.number, pair)) for pair in windows) == sorted(ends)


def test_windows_as_entered_in_a_figure_a_file_and_a_key(tmp_path):
    tree, entered = [[3, 5], [2, 9]], [("-∞", "∞"), ("-∞", "∞"), ("3", "∞")]
    run = mv.search(tree, "alphabeta")
    texts = [text.get_text() for text in mv.figure(run, show="answer", windows="first").texts]
    assert windows_in(texts) == entered
    saved = mv.save(run, tmp_path / "a.svg", show="answer", windows="first").read_text("utf-8")
    assert windows_in(ElementTree.fromstring(saved).itertext()) == entered
    files = mv.worksheet([tree], tmp_path / "q.pdf", "alphabeta", windows="first")
    (blank,), (key,) = map(pages, files)
    assert "α and β as it is entered" in blank
    assert re.findall(r"(-?[∞\d]) ?α (-?[∞\d]) ?β", key) == entered
    with pytest.raises(mv.InputError, match="show='answer'"):
        mv.figure(run, windows="first")
    with pytest.raises(mv.InputError, match="'last'"):
        mv.figure(run, show="answer", windows="all")


def test_a_sheet_says_whose_values_it_asks_for_and_each_bound(tmp_path):
    game = mv.TicTacToe("XOXOOX...")
    blank, key = mv.worksheet(game, tmp_path / "q.pdf", side="O", bounds=(-10, inf))
    assert "X moves and is MIN. Values are for MAX" in pages(blank)[0]
    assert "Every score is at least -10." in pages(blank)[0]
    assert "cell 9" in pages(key)[0] and "The optimal value is -10." in pages(key)[0]


def test_a_question_has_the_estimates_at_its_depth_limit():
    run = mv.search(mv.TicTacToe(), "alphabeta", depth=1)
    shown = [text.text for text, *_ in labels(paper_scene(run, False)) if "≈" in text.text]
    assert shown == [f"≈{lines}" for lines in (3, 2, 3, 2, 4, 2, 3, 2, 3)]


ESTIMATED = nx.DiGraph(map(tuple, ["AB", "AC", "BD", "BE", "CF", "CG", "DH", "EI", "FJ", "GK"]))
nx.set_node_attributes(ESTIMATED, dict(zip("HIJK", [3, 5, 6, 9], strict=True)), "score")
GUESSES = {"B": -16, "C": 7.25, "D": 4, "E": 8, "F": 2, "G": 1100}
nx.set_node_attributes(ESTIMATED, GUESSES, "estimate")


def estimates_in(scene):
    assert_legible(scene)
    return sorted(text.text for text, *_ in labels(scene) if re.fullmatch(r"≈\S+", text.text))


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_with_a_depth_a_question_has_every_estimate_of_its_tree(depth):
    run = mv.search(ESTIMATED, "alphabeta", depth=depth)
    assert estimates_in(paper_scene(run, False)) == sorted(f"≈{n}" for n in GUESSES.values())


def test_a_question_has_only_estimates_that_the_search_could_use():
    assert estimates_in(paper_scene(mv.search(ESTIMATED), False)) == []
    run = mv.search(ESTIMATED, depth=1, evaluate=lambda node: sum(node.scores))
    assert estimates_in(paper_scene(run, False)) == ["≈15", "≈8"]


def test_a_sheet_and_an_answer_keep_the_estimates_at_the_depth_limit():
    run = mv.search(ESTIMATED, "alphabeta", depth=2)
    blank = Sheet(run, 1, "A4", "last").scene("Quiz", "Version 1", is_key=False)
    assert estimates_in(blank) == ["≈1100", "≈2", "≈4", "≈8"]
    assert "≈1100" in estimates_in(paper_scene(run, True))  # G is skipped


def test_a_quiz_keeps_to_its_bounds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main("quiz -n 3 --min-cuts 2 --bounds 0,10 --key k.csv".split()) == 0  # noqa: SIM905
    rows = list(csv.DictReader((tmp_path / "k.csv").read_text().splitlines()))
    assert all(0 <= int(row["value"]) <= 10 and len(row["skipped"].split()) > 1 for row in rows)
    assert "Every score is from 0 to 10" in pages("quiz.pdf")[0]


def test_named_moves_are_on_their_edges():
    graph = nx.DiGraph([("r", "a", {"move": "North"}), ("r", "b", {"move": "South"})])
    nx.set_node_attributes(graph, {"a": 1, "b": 2}, "score")
    for show in ("step", "question", "answer"):
        assert {"North", "South"} <= {text.get_text() for text in mv.figure(graph, show=show).texts}
    assert "The best move for MAX is “South”" in mv.search(graph).steps[-1].sentence


def test_an_answer_has_each_probability_beside_its_windows():
    dice = [7, mv.chance((0.4, [1, 4]), (0.6, 9)), mv.chance((0.25, [9, 10]), (0.75, [8, 6]))]
    scene = paper_scene(mv.search(dice, "alphabeta", bounds=(0, 10)), True)
    assert_legible(scene)
    assert {"0.4", "0.6", "0.25", "0.75"} <= {text.text for text, *_ in labels(scene)}


def test_a_practice_is_not_saved_with_its_answers(tmp_path):
    practice = mv.practice(EIGHT)
    with pytest.raises(mv.InputError, match="show='question'"):
        mv.save(practice, tmp_path / "a.html")
    assert "optimal" not in mv.save(practice, tmp_path / "a.svg", show="question").read_text(
        "utf-8"
    )
    practice.close()


WITHOUT_MATPLOTLIB = """
import sys
sys.modules.update(matplotlib=None, PIL=None, numpy=None)
import minimax_viz as mv
run = mv.search([3, 5, 2, 9])
assert "image/svg" in mv.figure(run)._repr_html_()
assert "image/svg" in mv.compare([3, 5, 2, 9])._repr_mimebundle_()["text/html"]
mv.compare([3, 5, 2, 9]).figure.savefig("chart.svg")
mv.dry_run([1, 2]), mv.save(run, "r.html"), mv.save(run, "r.tex")
for make in (lambda: mv.save(run, "r.png"), lambda: mv.worksheet([[1, 2]], "q.pdf")):
    try:
        make()
    except mv.InputError as error:
        print(error)
"""


def test_without_matplotlib(tmp_path):
    command = [sys.executable, "-c", WITHOUT_MATPLOTLIB]
    lines = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()
    assert ["needs matplotlib" in line for line in lines] == [True, True]
    assert "alpha-beta, best order" in (tmp_path / "chart.svg").read_text(encoding="utf-8")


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


def test_the_examples_in_the_manual_write_their_files(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[3] / "docs/teaching.md").read_text(encoding="utf-8")
    code = "\n".join(re.findall(r"(?s)```python\n(.*?)```", manual))
    monkeypatch.chdir(tmp_path)
    exec(code, {"mv": mv})
    named = set(re.findall(r"[\w-]+\.(?:html|tex|png|svg|pdf)\b", code))
    assert {file.name for file in tmp_path.iterdir()} == named - {"cut.tex"} | {"quiz-key.pdf"}

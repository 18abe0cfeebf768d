"""Slides for the back row, and TikZ that goes into a lecturer's own document."""

import re
import shutil
import subprocess
import sys

import pypdfium2
import pytest
from pypdf import PdfReader

import minimax_viz as mv
from minimax_viz.cli import main

from ...conftest import missing

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


def set_texts(page):
    """Each text on a page, with its size in points and its height from the bottom."""
    found = []

    def note(text, matrix, place, _font, size):
        if text.strip():
            found.append((text.strip(), size * matrix[0], place[5] * matrix[3] + matrix[5]))

    page.extract_text(visitor_text=note)
    return found


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
@pytest.mark.parametrize(
    ("source", "code", "points"),
    [(TEXTBOOK, False, 18), (mv.TicTacToe("XOX/OOX/..."), False, 14), (TEXTBOOK, True, 12.5)],
)
def test_the_type_is_large_and_nothing_is_folded(source, code, points, algorithm, tmp_path):
    run = mv.search(source, algorithm)
    for page in PdfReader(mv.save(run, tmp_path / "a.pdf", steps=[0, 9, -1], code=code)).pages:
        found, text = set_texts(page), page.extract_text()
        assert min(size for _, size, _ in found) >= points - 0.01
        assert ("Call stack" in text, "def " in text, "folded" in text) == (code, code, False)


@pytest.mark.parametrize("code", [True, False])
def test_the_tree_fills_the_page(code, tmp_path):
    file = mv.save(mv.search(TEXTBOOK, "alphabeta"), tmp_path / "a.pdf", code=code)
    words = pypdfium2.PdfDocument(file)[0].get_textpage()
    heights = [words.get_charbox(words.search(text).get_next()[0])[1] for text in ("α=", "14")]
    assert heights[0] > 0.9 * 540 and heights[1] < 0.33 * 540


def test_the_command_takes_both_options(tmp_path):
    for name, option in (("a.pdf", "--no-code"), ("a.tex", "--no-standalone")):
        assert main(["show", "3 5 2 9", option, "-o", str(tmp_path / name)]) == 0
    assert "def " not in PdfReader(tmp_path / "a.pdf").pages[0].extract_text()
    assert "documentclass" not in (tmp_path / "a.tex").read_text(encoding="utf-8")
    with pytest.raises(mv.InputError, match=r"Only a \.tex"):
        mv.save(mv.search(TEXTBOOK), tmp_path / "b.pdf", standalone=False)


def compiled(folder, kind, body):
    """The text of each page, without its spaces."""
    if not shutil.which("pdflatex"):
        missing("pdflatex")
    source = rf"\documentclass{kind}\usepackage{{tikz}}\begin{{document}}{body}\end{{document}}"
    (folder / "main.tex").write_text(source, encoding="utf-8")
    log = subprocess.check_output(["pdflatex", "-halt-on-error", "main"], cwd=folder, input=b"")
    assert b"Overfull" not in log
    return ["".join(page.extract_text().split()) for page in PdfReader(folder / "main.pdf").pages]


HOSTS = {
    "{article}": r"\input{a}",
    "{beamer}": r"\begin{frame}{A title}\input{a}\end{frame}",
    "[aspectratio=169]{beamer}": r"\begin{frame}{A title}\input{a}\end{frame}",
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", HOSTS)
def test_a_key_reads_the_same_in_any_document(kind, tmp_path):
    name = r'a<b>|"\^~_{%#$&}'
    key = mv.what_if({name: [[3, 9], ["x", 4]]}, "alphabeta")
    mv.save(key, tmp_path / "a.tex", show="answer", standalone=False)
    (text,) = compiled(tmp_path, kind, HOSTS[kind])
    assert "3<x≤4" in text and "x>4" in text and name in text
    assert not re.search("[¡¿]", text)


@pytest.mark.slow
@pytest.mark.parametrize("kind", list(HOSTS)[1:])
@pytest.mark.parametrize("source", [TEXTBOOK, mv.TicTacToe("XOX/OOX/...")])
def test_each_step_is_an_overlay(source, kind, tmp_path):
    run = mv.search(source, "alphabeta")
    assert mv.save(run, tmp_path / "a.tex", steps=[0, 7, -1], standalone=False).name == "a.tex"
    pages = compiled(tmp_path, kind, HOSTS[kind])
    steps = [re.findall(r"step(\d+)of", text) for text in pages]
    assert steps == [["0"], ["7"], [str(len(run.steps) - 1)]]


@pytest.mark.slow
def test_a_pdf_leaves_reportlabs_settings_as_they_were(tmp_path):
    program = """
from reportlab import rl_config
import minimax_viz as mv
before = dict(vars(rl_config))
assert b"ASCII85" not in mv.save(mv.search([1, 2]), "a.pdf").read_bytes()
assert before["useA85"] and all(getattr(rl_config, name) == before[name] for name in before)
"""
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)

"""The code and the call stack in the picture, held against the lessons' running functions."""

import ast
import inspect
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import pytest

import minimax_viz as mv
from minimax_viz.core.picture import svg
from minimax_viz.core.picture.panels import StackFrame, code_panel, stack_panel
from minimax_viz.core.picture.scene import Box, Scene, Text, text_width
from minimax_viz.core.run_picture import RunPicture

from ..oracle import EIGHT, by_path
from .test_what_learners_read import frames, lit_lines, texts

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def lesson(number):
    """The source of a lesson's `minimax`, and a namespace with its functions and constants."""
    book, sources = nbformat.read(next(NOTEBOOKS.glob(f"0{number}-*.ipynb")), 4), {}
    for code in (cell.source for cell in book.cells if cell.cell_type == "code"):
        for found in re.finditer(r"(?m)^(?:def |(?=LINES))(\w+)", code):
            statement = ast.parse(code[found.start() :]).body[0]
            sources.setdefault(found[1], ast.get_source_segment(code[found.start() :], statement))
    space = {}
    exec("\n".join(sources.values()), space)
    return sources["minimax"], space


def code_rows(scene):
    """Each row of code, as the SVG has it."""
    elements = ElementTree.fromstring(svg.document(scene)).iter("{http://www.w3.org/2000/svg}text")
    return ["".join(text.itertext()) for text in elements if "mono" in text.get("font-family", "")]


@pytest.mark.parametrize("width", [848, 700, 1100])
@pytest.mark.parametrize(
    ("number", "source"),
    [(1, EIGHT), (2, mv.TicTacToe("XOX/OOX/...")), (2, mv.TicTacToe("XO./.X./..O"))],
)
def test_the_code_on_screen_is_the_code_in_the_lesson(number, source, width):
    scene = RunPicture(mv.search(source), (width, 462)).scene(5)
    assert code_rows(scene) == lesson(number)[0].splitlines()


def test_the_empty_board_has_lesson_twos_code_and_all_ten_levels():
    run = mv.search(mv.TicTacToe())
    scene = RunPicture(run).scene(next(s.index for s in run.steps if len(s.path) == 9))
    assert code_rows(scene) == lesson(2)[0].splitlines()
    assert len(frames(scene)) == 10 and not any("above" in text for text in texts(scene))


@pytest.mark.parametrize(
    ("number", "source", "arguments"),
    [
        (1, EIGHT, (0, True, EIGHT, 0, 3)),
        (1, mv.score_tree([4, 2, 9, 9], first="min"), (0, False, [4, 2, 9, 9], 0, 2)),
        (2, mv.TicTacToe("XOX/O.X/..."), (list("XOXO.X..."), "O", True)),
    ],
)
def test_each_frame_has_the_variables_of_the_lessons_function(number, source, arguments):
    code, space = lesson(number)
    lines, function, moments = code.splitlines(), space["minimax"], []

    def watch(frame, event, _):
        if frame.f_code is function.__code__ and event in ("call", "return"):
            stack = [f.frame for f in inspect.stack(0)[::-1] if f.frame.f_code is frame.f_code]
            running = frame if event == "return" or len(stack) == 1 else frame.f_back
            line = lines[running.f_lineno - frame.f_code.co_firstlineno].strip()
            moments.append((line, [{k: str(v) for k, v in f.f_locals.items()} for f in stack]))

    sys.setprofile(watch)
    try:
        function(*arguments)
    finally:
        sys.setprofile(None)
    run = mv.search(source)
    picture = RunPicture(run)
    steps = [step for step in run.steps if step.kind != "take"]
    for step, (line, stack) in zip(steps, moments, strict=True):
        scene = picture.scene(step.index)
        assert lit_lines(scene)[-1] == line
        for shown, entry, held in zip(frames(scene), step.stack, stack, strict=True):
            heading, *variables = shown.split("   ")
            if number == 1:
                turn = "MAX" if held["is_max"] == "True" else "MIN"
                assert entry.endswith(f": depth {held['depth']}, index {held['index']}, {turn}")
            else:
                assert re.fullmatch(rf"\w+: is_max {held['is_max']} \([XO]\)", entry)
            assert heading == entry
            names = ["left", "right", "values" if "values" in held else "score"]
            assert variables == [f"{name} = {held[name]}" for name in names if name in held]


@pytest.mark.parametrize(
    ("source", "options", "has_best"),
    [
        (EIGHT, {}, False),
        (mv.TicTacToe("XOX/OOX/..."), {}, False),
        (mv.TicTacToe("XOX/OOX/...", prefer_fast_wins=True), {}, True),
        (mv.TicTacToe("XOX/OOX/..."), {"table": True}, True),
        (mv.TicTacToe("XOX/OOX/..."), {"depth": 2}, True),
        (EIGHT, {"algorithm": "alphabeta"}, True),
        (EIGHT, {"order": "right-to-left"}, True),
        (EIGHT, {"levels": "max max min"}, True),
        (EIGHT, {"levels": "max chance min"}, True),
        ([[1], [2, 3, 4]], {}, True),
        ([[1, 2], 3], {}, True),
        ([7, [1, 9]], {"levels": "max chance", "algorithm": "alphabeta"}, True),
    ],
)
def test_nothing_speaks_of_a_variable_that_the_code_lacks(source, options, has_best):
    run = mv.search(source, **options)
    picture, paths = RunPicture(run), by_path(run.graph())
    code = "\n".join(code_rows(picture.scene(0)))
    assert ("best" in code) == has_best
    for step in run.steps:
        scene = picture.scene(step.index)
        said = [step.sentence, *texts(scene), *(run.why(path, step.index) for path in paths)]
        assert has_best or "best so far" not in " ".join(said)
        assert all(f"{name} = " in code for name in re.findall(r"(\w+) = ", str(frames(scene))))


def test_a_phone_has_the_call_stack():
    scene = RunPicture(mv.search(EIGHT), (344, 440), clickable=True).scene(29)
    assert frames(scene)[-1] == "F: depth 2, index 2, MAX   left = 5   right = 7"
    assert len(frames(scene)) == 3 and sum(bool(g.hit and g.hit.edit) for g in scene.groups) == 8


SOURCE = "\n".join(
    [
        "def pick(board):  # <b> & 漢字",
        '    """Two lines',
        '    of words, if you please."""',
        "",
        "    return max(score(board, cell, 12) for cell in range(9) if is_free(board, cell))",
        "    " + "x" * 90,
    ]
)


@pytest.mark.parametrize("width", [200, 333, 700])
def test_any_code_is_shown_whole_and_clear_of_the_edge(width):
    groups = code_panel(SOURCE, [4], Box(0, 0, width, 600))
    rows = [group.shapes[-1] for group in groups[1:]]
    assert "".join("".join(row.text for row in rows).split()) == "".join(SOURCE.split())
    assert all(row.x + text_width(row.text, font="mono") <= width - 6 for row in rows)
    assert all("".join(text for text, _ in row.runs) == row.text for row in rows)
    assert "".join(lit_lines(Scene(width, 600, groups))).startswith("return")
    assert code_rows(Scene(width, 600, groups)) == [row.text for row in rows]


def test_the_syntax_is_coloured():
    rows = [group.shapes[-1] for group in code_panel(SOURCE, [], Box(0, 0, 700, 600))[1:]]
    colors = {text.strip(): color for row in rows for text, color in row.runs}
    assert colors["def"] == colors["in"] == "keyword" and colors["max"] == "max"
    assert colors["12"] == colors['of words, if you please."""'] == "literal"
    assert colors["# <b> & 漢字"] == "muted"


def test_long_code_turns_to_the_lit_line_and_a_deep_stack_keeps_the_latest_calls():
    source, area = "\n".join(f"line_{n}()" for n in range(60)), Box(0, 0, 300, 150)
    calls = [StackFrame(f"call {n}", "max", "", {"v": "9" * n * 3}) for n in range(60)]
    for n in range(60):
        code, stack = code_panel(source, [n], area), stack_panel(calls[: n + 1], area)
        assert lit_lines(Scene(300, 150, code)) == [f"line_{n}()"]
        assert frames(Scene(300, 150, stack))[-1].startswith(f"call {n} ")
        rows = [(g, s) for g in code + stack for s in g.shapes if isinstance(s, Text)]
        assert all(g.y + s.y < 144 and g.x + s.x + text_width(s.text) < 294 for g, s in rows)
    assert "Call stack: the last 3 of 60" in texts(Scene(300, 150, stack))


@pytest.mark.slow
def test_only_a_picture_with_code_imports_pygments():
    program = (
        "import sys, minimax_viz as mv; from minimax_viz.core.run_picture import RunPicture\n"
        "run = mv.search([1, 2]); run.steps[3].sentence; RunPicture(run, panels=False).scene(0)\n"
        "assert 'pygments' not in sys.modules; RunPicture(run).scene(0); sys.modules['pygments']"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("size", [(848, 462), (344, 462)])
def test_a_shallow_tree_takes_only_the_height_that_it_needs(size):
    run = mv.search([[3, 12, 8], [2, 4, 6], [14, 5, 2]], "alphabeta")
    picture = RunPicture(run, size)
    for step in run.steps:
        scene = picture.scene(step.index)
        assert scene.height < 410 and len(frames(scene)) == len(step.path) + 1

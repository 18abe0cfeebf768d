"""The built site in Chromium, in a sub-folder of a plain file server, with other hosts blocked."""

import re
from collections import Counter
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from website import lessons

from .. import lab, sites
from ..conftest import missing
from ..core.test_browser import AXE, at_step, hit, present, press, says
from ..oracle import EIGHT
from ..sites import open_notebook, run

LESSONS = sorted(set(sites.ROOT.glob("notebooks/*.ipynb")) - set(sites.ROOT.glob("*/*teachers*")))
NO_MARKS = str.maketrans("", "", "#*`")
slow = pytest.mark.slow
pytest_plugins = ["tests.site_fixtures"]


def widget(page, index, source):
    root = run(page, index, source).locator(".mv-root").first
    root.locator(".mv-view[data-step]").focus()
    return root


def words(text):
    """In any order, because a set has another in WebAssembly, whose hashes have 32 bits."""
    return Counter(re.findall(r"[-\w.]+", text))


def output(page, index, source):
    return run(page, index, source).locator(".jp-OutputArea")


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("# 12. Nim\n\n**Who wins?**\n\nText.", ("12", "Nim", "Who wins?")),
        ("Draft\n## 2048\n**Is it\nfair?**", ("", "2048", "Is it\nfair?")),
        ("# Nim\n\n**Nim** is old.\n\n**Try it.**", ("", "Nim", "")),
        ("# Ranges\n\n**For which *x*?**", ("", "Ranges", "For which *x*?")),
        ("# Nim\n\n**Nim** is **old**", ("", "Nim", "")),
        ("```python\n# a comment\n```", ("", "extra", "")),
    ],
)
def test_a_title_and_a_question_are_read_only_where_they_are(prose, expected, tmp_path):
    file = tmp_path / "extra.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(prose)]), file)
    assert lessons.lesson_of(file)[1:] == expected


def test_a_link_to_a_lesson_that_is_left_out_becomes_text():
    cell = nbformat.v4.new_markdown_cell("[9](9-for-teachers.ipynb), [ten](week%2010.ipynb)")
    lessons.prepare(cell, {"week 10.ipynb"})
    assert cell.source == "9, [ten](week%2010.ipynb)"


@slow
def test_only_what_is_for_students_is_published(built_site):
    files = built_site / "files"
    published = {file.relative_to(files).as_posix() for file in files.rglob("*.*")}
    added = {"scratch.ipynb", "week 3 & ü.ipynb", "data/tree.txt"}
    assert published == added | {lesson.name for lesson in LESSONS}
    for lesson in LESSONS:
        theirs, ours = (nbformat.read(file, 4).cells for file in (files / lesson.name, lesson))
        for cell, original in zip(theirs, ours, strict=True):
            assert cell.metadata.items() >= original.metadata.items()
            assert cell | {"metadata": {}} == original | {"metadata": {}}
    for file in built_site.rglob("*"):
        for private in (sites.SECRET, str(sites.ROOT), str(built_site.parent)):
            assert file.is_dir() or private.encode() not in file.read_bytes(), file


@slow
def test_a_build_that_is_refused_loses_nothing(built_site, tmp_path):
    notes = tmp_path / "mine/notes.txt"
    notes.parent.mkdir()
    notes.write_text("mine")
    assert "did not make" in sites.build(sites.ROOT / "notebooks", notes.parent).stderr
    assert notes.read_text() == "mine"
    (tmp_path / "broken.ipynb").write_text("<<<<<<< HEAD")
    assert "broken.ipynb cannot be read" in sites.build(tmp_path, built_site).stderr
    assert (built_site / "index.html").exists()


@slow
@pytest.mark.parametrize(("size", "theme"), [((1280, 720), "light"), ((360, 740), "dark")])
def test_the_front_page(page, host, site, size, theme):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.emulate_media(color_scheme=theme)
    page.goto(f"{site}/")
    root = page.locator(".mv-root")
    expect(root.locator(".mv-view")).to_have_attribute("data-step", "2")  # by itself
    expect(root.locator("[role=status]")).to_be_in_viewport(ratio=1)
    assert len(host.sent) == 1
    root.get_by_role("button", name="last").click()
    says(root, "The optimal value is 1")
    page.get_by_role("heading", level=1).click()
    press(page, "ArrowLeft")
    expect(root.locator(".mv-view")).to_have_attribute("data-step", "42")
    assert lab.faults(root) == []
    press(page, "End")
    expect(page.locator("footer")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
    if not AXE.exists():
        missing("axe-core (make node_modules)")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert [fault["id"] for fault in page.evaluate("axe.run()")["violations"]] == []

    expect(page.locator(".featured a")).to_have_attribute("href", re.compile("build-the-stepper"))
    expect(page.get_by_text("Your notebooks")).to_be_hidden()
    cards = page.locator("#lessons ol li")
    for card, lesson in zip(cards.all()[:-2], LESSONS, strict=True):
        heading, question = nbformat.read(lesson, 4).cells[0].source.split("\n\n")[:2]
        expect(card).to_have_text(f"{heading.replace('.', '', 1)} {question}".translate(NO_MARKS))
    expect(cards.last).to_have_text("A <b>$5</b> game Is x < 3?")
    page.set_viewport_size({"width": 1280, "height": 720})
    cards.last.click()
    sites.wait_until_open(page)
    expect(page.locator(".jp-OutputArea")).to_contain_text("42")
    expect(page).to_have_title("A <b>$5</b> game")
    page.get_by_role("link", name="All lessons").click()
    expect(cards.first).to_be_in_viewport()


@slow
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_runs_by_itself_as_it_does_when_installed(page, host, site, lesson):
    book = nbformat.read(lesson, 4)
    saved = [cell for cell in book.cells if cell.cell_type == "code"]
    open_notebook(page, site, lesson.name)
    cells = page.locator(".jp-CodeCell")
    errors = page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')
    assert errors.all_text_contents() == []
    for cell, before in zip(cells.all(), saved, strict=True):
        cell.scroll_into_view_if_needed()
        for out in before.outputs:
            data = out.get("data") or {"text/plain": out.text}
            if "image/png" in data:
                picture = cell.locator(".jp-OutputArea").locator(".mv-view[data-step], img, svg")
                expect(picture.first).to_be_visible()
            elif "text/html" not in data:
                shown = cell.locator(".jp-OutputArea-output").all_text_contents()
                assert words(data["text/plain"]) <= words(" ".join(shown))
    expect(page.locator(".mv-still:visible")).to_have_count(0)
    assert sum(dict(host.sent).values()) < 20_000_000  # each file once, as with a cache
    expect(page).to_have_title(book.cells[0].source.splitlines()[0].translate(NO_MARKS).strip())
    if lesson != LESSONS[-1]:
        following = LESSONS[LESSONS.index(lesson) + 1]
        page.locator(".jp-MarkdownCell").last.get_by_role("link").first.click()
        page.wait_for_url(f"**/notebooks/index.html?path={following.name}", wait_until="commit")


@slow
def test_each_kind_of_widget(page, scratch):
    root = widget(page, 1, f"mv.dry_run({EIGHT})")
    press(page, "End")
    hit(root, "n.1.1.0").click()
    page.keyboard.type("6\n")
    says(root, "The optimal value is 6")
    present(root)
    assert root.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}
    press(page, "Escape")

    root = widget(page, 2, "mv.dry_run(mv.TicTacToe())")  # its frames come from Python as asked
    press(page, *["ArrowRight"] * 60)
    at_step(root, 60)

    root = widget(page, 3, "mv.play()")
    for cell, reply in ((1, "played cell 5"), (2, "played cell 3"), (4, "cell 7. You lose")):
        hit(root, f"move {cell}").click()
        says(root, reply)

    root = widget(page, 4, "mv.practice([3, 5, 2, 9], mode='exam')")
    for name, text in {"value n.0": "3", "value n.1": "2", "value n": "3", "n.0": ""}.items():
        hit(root, name).click()
        page.keyboard.type(text)
    root.get_by_role("button", name="check").click()
    says(root, "All right!")

    root = widget(page, 5, "mv.what_if([[3, 5], ['x', 9]], 'alphabeta')")
    press(page, "Home")
    says(root, "For x ≤ 3: the value is 3")
    press(page, "End")
    says(root, "For x > 9: the value is 9")


@slow
def test_check_stops_what_would_never_end(page, scratch):
    endless = "def f(tree):\n    while True: pass\nmv.check(f)"
    expect(output(page, 1, endless)).to_contain_text("Is a loop endless?")
    cached = "from functools import cache\n@cache\ndef g(n): return g(n + 1)\n"
    cached += "mv.check(lambda tree: g(0))"
    expect(output(page, 2, cached)).to_contain_text("recursed without end")
    root = widget(page, 3, "def h(tree):\n    return 0\nmv.check(h).replay()")
    press(page, "End")
    says(root, "Your function returned 0")
    deepest = "mv.dry_run('[' * 200 + '7' + ']' * 200, 'alphabeta')"
    root = widget(page, 4, deepest)
    press(page, "End")
    says(root, "The optimal value is 7")


@slow
def test_files_are_read_and_exported_without_matplotlib(page, site, scratch):
    save = "run = mv.search(mv.read_tree('data/tree.txt'))\n"
    save += "for kind in ('svg', 'html', 'tex'): mv.save(run, f'run.{kind}')\nrun.value"
    expect(output(page, 1, save)).to_contain_text(re.compile(r"\]:\s*3$"))
    expect(output(page, 2, "mv.save(run, 'run.pdf')")).to_contain_text("needs matplotlib")
    expect(output(page, 3, "mv.figure(run)").locator("img")).to_be_visible()
    expect(output(page, 4, "mv.compare([3, 5, 2, 9])").locator("img")).to_be_visible()
    page.locator(".jp-CodeCell .cm-content").nth(5).click()
    page.keyboard.type("mv.dry_r")
    page.wait_for_selector(".jp-mod-focused.jp-mod-completer-enabled")
    press(page, "Tab")
    expect(page.locator(".jp-Completer")).to_contain_text("dry_run")

    files = page.context.new_page()
    files.goto(f"{site}/tree/index.html")
    for kind, mark in (("svg", "<svg"), ("tex", "tikzpicture"), ("html", "mv-root")):
        files.get_by_text(f"run.{kind}").click(button="right")
        with files.expect_download() as download:
            files.locator(".lm-Menu").get_by_text("Download", exact=True).click()
        assert mark in Path(download.value.path()).read_text(encoding="utf-8")


@slow
def test_a_lesson_also_opens_in_jupyterlab(page, site):
    page.goto(f"{site}/lab/index.html?path={LESSONS[0].name}")
    sites.wait_until_open(page)
    root = page.locator(".mv-root").first
    root.locator(".mv-view[data-step]").focus()
    press(page, "ArrowRight")
    at_step(root, 1)


@slow
def test_a_lesson_on_a_phone(browser, host, site):
    size = {"width": 360, "height": 740}
    with browser.new_context(viewport=size, has_touch=True, is_mobile=True) as phone:
        phone.set_default_timeout(sites.PATIENCE)
        page = phone.new_page()
        open_notebook(page, site, LESSONS[0].name)
        cell = page.locator(".jp-CodeCell").first
        expect(cell.locator(".mv-view")).to_contain_text("A: depth 0, index 0, MAX")
        sites.write(page, "scores = ", "import minimax_viz as mv\nmv.dry_run([41, 42])")
        page.locator(".jp-NotebookPanel-toolbar [data-jp-item-name=run]").tap()
        expect(cell.locator(".mv-view")).to_contain_text("42")
        cell.locator(".mv-go-present").tap()
        buttons = cell.locator(".mv-presenting .mv-bottom button:visible")
        expect(buttons.last).to_have_text("exit")
        rows = "all => new Set(all.map(button => button.getBoundingClientRect().y)).size"
        assert buttons.evaluate_all(rows) == 1

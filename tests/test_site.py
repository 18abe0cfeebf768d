"""The built site in Chromium, in a sub-folder of a plain file server, with other hosts blocked."""

import json
import re
import shutil
from collections import Counter
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from website import lessons

from . import lab, sites
from .conftest import missing
from .oracle import EIGHT
from .sites import choose, open_notebook, run
from .test_browser import AXE, at_step, hit, press, says

LESSONS = sorted(set(sites.ROOT.glob("notebooks/*.ipynb")) - set(sites.ROOT.glob("*/*teachers*")))
PATIENCE = 120_000
NO_MARKS = str.maketrans("", "", "#*`")
slow = pytest.mark.slow


@pytest.fixture
def host(built_site, tmp_path, page):
    """Two courses on one host."""
    for course in ("ai", "games"):
        (tmp_path / course).symlink_to(built_site)
    page.context.set_default_timeout(PATIENCE)
    with sites.Host(tmp_path) as host:
        blocked = sites.only_from(page.context, host.url)
        yield host
    assert blocked == []


@pytest.fixture
def site(host):
    return f"{host.url}/ai"


@pytest.fixture
def scratch(page, site):
    """An empty notebook, with the package imported."""
    open_notebook(page, site, "scratch.ipynb")
    lab.run_cell(page, 0)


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


@slow
def test_only_what_is_for_students_is_published(built_site):
    files = built_site / "files"
    published = {file.relative_to(files).as_posix() for file in files.rglob("*.*")}
    added = {"scratch.ipynb", "week 3 & ü.ipynb", "data/tree.txt"}
    assert published == added | {lesson.name for lesson in LESSONS}
    for lesson in LESSONS:
        assert nbformat.read(files / lesson.name, 4).cells == nbformat.read(lesson, 4).cells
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

    cards = page.locator("#lessons li")
    for card, lesson in zip(cards.all()[:-2], LESSONS, strict=True):
        heading, question = nbformat.read(lesson, 4).cells[0].source.split("\n\n")[:2]
        expect(card).to_have_text(f"{heading.replace('.', '', 1)} {question}".translate(NO_MARKS))
    expect(cards.last).to_have_text("A <b>$5</b> game Is x < 3?")
    page.set_viewport_size({"width": 1280, "height": 720})
    cards.last.click()
    sites.wait_for_kernel(page)
    expect(lab.run_cell(page, 0)).to_contain_text("42")
    page.get_by_role("link", name="All lessons").click()
    expect(cards.first).to_be_in_viewport()


@slow
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_runs_to_its_end_as_it_does_when_installed(page, host, site, lesson):
    saved = [cell for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]
    open_notebook(page, site, lesson.name)
    cells = page.locator(".jp-CodeCell")
    choose(page, "Edit", "Clear Outputs of All Cells")
    expect(page.locator(".jp-OutputArea-output")).to_have_count(0)
    choose(page, "Run", "Run All Cells")
    errors = page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')
    last = cells.last.locator(".jp-InputPrompt", has_text=f"[{len(saved)}]")
    last.or_(errors).first.wait_for(state="attached")
    assert errors.all_text_contents() == []
    for cell, before in zip(cells.all(), saved, strict=True):
        cell.scroll_into_view_if_needed()
        for out in before.outputs:
            data = out.get("data") or {"text/plain": out.text}
            if "image/png" in data:
                picture = cell.locator(".jp-OutputArea").locator(".mv-view[data-step], img")
                expect(picture.first).to_be_visible()
            elif "text/html" not in data:
                shown = cell.locator(".jp-OutputArea-output").all_text_contents()
                assert words(data["text/plain"]) <= words(" ".join(shown))
    expect(page.locator(".mv-still:visible")).to_have_count(0)
    assert sum(dict(host.sent).values()) < 20_000_000  # each file once, as with a cache


@slow
def test_each_kind_of_widget(page, scratch):
    root = widget(page, 1, f"mv.dry_run({EIGHT})")
    press(page, "End")
    hit(root, "n.1.1.0").click()
    page.keyboard.type("6\n")
    says(root, "The optimal value is 6")
    root.get_by_role("button", name="present").click()
    expect(root.get_by_role("button", name="exit")).to_be_visible()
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
    says(root, "returns 0")
    deepest = "mv.dry_run('[' * 200 + '7' + ']' * 200, 'alphabeta')"
    root = widget(page, 4, deepest)
    press(page, "End")
    says(root, "The optimal value is 7")


@slow
def test_a_restart_ends_an_endless_cell(page, scratch):
    page.locator(".jp-CodeCell .cm-content").nth(1).fill("print(41 + 1)\nwhile True: pass")
    expect(lab.run_cell(page, 1, wait=False)).to_contain_text("42")
    choose(page, "Kernel", "Restart Kernel…")
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect(page.locator(".jp-InputPrompt").nth(1)).not_to_contain_text("*")
    expect(output(page, 2, "'mv' in dir()")).to_contain_text("False")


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


def first_cell(page, site, name):
    open_notebook(page, site, name)
    return page.locator(".jp-CodeCell .cm-content").first


@slow
def test_work_survives_a_reload_and_a_rebuild_and_each_course_keeps_its_own(
    page, host, site, built_site, tmp_path
):
    edited, read = LESSONS[0].name, LESSONS[1].name
    first_cell(page, site, read)
    page.wait_for_timeout(5000)  # long enough to be saved, if reading were a change
    first_cell(page, site, edited)
    widget(page, 0, "import minimax_viz as mv\nmv.dry_run([41, 42])")
    page.wait_for_timeout(5000)  # nobody presses Save
    expect(first_cell(page, site, edited)).to_contain_text("[41, 42]")
    expect(page.locator(".mv-still img").first).to_be_visible()
    with page.expect_download() as download:
        choose(page, "File", "Download")
    assert "[41, 42]" in Path(download.value.path()).read_text(encoding="utf-8")
    expect(first_cell(page, f"{host.url}/games", edited)).to_contain_text(str(EIGHT))

    (tmp_path / "ai").unlink()
    shutil.copytree(built_site, tmp_path / "ai")
    for name in (edited, read):
        book = json.loads((tmp_path / "ai/files" / name).read_bytes())
        next(c for c in book["cells"] if c["cell_type"] == "code")["source"] = "'revised'"
        (tmp_path / "ai/files" / name).write_text(json.dumps(book))
    expect(first_cell(page, site, read)).to_have_text("'revised'")
    expect(first_cell(page, site, edited)).to_contain_text("[41, 42]")
    page.goto(f"{site}/tree/index.html")
    page.get_by_text(edited).click(button="right")
    page.locator(".lm-Menu").get_by_text("Delete", exact=True).click()
    page.locator(".jp-Dialog").get_by_role("button", name="Delete").click()
    page.wait_for_timeout(1000)
    expect(first_cell(page, site, edited)).to_have_text("'revised'")


@slow
def test_a_lesson_also_opens_in_jupyterlab(page, site):
    page.goto(f"{site}/lab/index.html?path={LESSONS[0].name}")
    sites.wait_for_kernel(page)
    root = lab.show(page, 0)
    press(page, "ArrowRight")
    at_step(root, 1)

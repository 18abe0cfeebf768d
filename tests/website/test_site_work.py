"""In the site, nothing that a student does by accident harms their work or leaves them stuck."""

import json
import re
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from website import lessons

from .. import sites
from ..sites import choose, open_notebook, run, start
from ..webdriver import eventually

pytestmark = pytest.mark.slow
pytest_plugins = ["tests.site_fixtures"]
FIRST, SECOND, HOMEWORK = "01-eight-scores.ipynb", "02-tic-tac-toe.ipynb", "08-homework.ipynb"
# As version 0.2.0's site kept a file: IndexedDB's database, its store, and the record.
STORE = """file => new Promise(done => {
  const opening = indexedDB.open("JupyterLite Storage - /ai/", 2);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files").put(file, file.path);
  opening.onsuccess = () => done(opening.result.close());
})"""
STORED = """() => new Promise(done => {
  const opening = indexedDB.open("JupyterLite Storage - /ai/");
  opening.onsuccess = () => {
    const reading = opening.result.transaction("files").objectStore("files").getAll();
    reading.onsuccess = () => done(JSON.stringify(reading.result));
    opening.result.close();
  };
})"""


def wait_for_store(page, holds):
    eventually(lambda: holds(page.evaluate(STORED)), "the browser's store")


def store(page, site, name, book):
    """Put a notebook where a released site did, and go to the front page."""
    content, when = json.loads(nbformat.writes(book)), "2026-12-01T09:00:00.000Z"
    record = {"name": name, "path": name, "last_modified": when, "created": when}
    record |= {"format": "json", "mimetype": "application/x-ipynb+json", "content": content}
    page.goto(f"{site}/api/contents/all.json")
    page.evaluate(STORE, record | {"size": 500, "writable": True, "type": "notebook"})
    page.goto(f"{site}/")


def notice(page):
    return page.locator(".course-notice")


def prompts(page):
    return page.locator(".jp-CodeCell .jp-InputPrompt")


def sources(book):
    return [(cell.cell_type, cell.source) for cell in book.cells]


def downloaded(page):
    return nbformat.read(sites.download(page), 4)


def your_notebooks(page):
    page.get_by_role("link", name="All lessons").click()
    return page.locator("#your-notebooks a")


def rename(page, name):
    page.locator("#jp-title h1").click()
    page.locator(".jp-Dialog input").fill(name)
    page.locator(".jp-Dialog").get_by_role("button", name="Rename").click()


def test_the_homework_survives_typing_a_rename_and_a_second_tab(page, site):
    open_notebook(page, site, HOMEWORK)
    expected = nbformat.read(sites.ROOT / "notebooks" / HOMEWORK, 4)
    sentence = "Minimax gives the exact value, 1 ZZ added"
    sites.answer(page, 0, sentence)
    next(cell for cell in expected.cells if cell.cell_type == "raw").source = sentence
    for outside in (".jp-CodeCell .jp-InputPrompt", ".jp-MarkdownCell p"):
        page.locator(outside).last.click()
        page.keyboard.type(sentence)
        page.keyboard.press("Control+Backspace")
    page.locator(".jp-MarkdownCell p").first.dblclick()
    page.keyboard.type(sentence)
    choose(page, "Edit", "Cut Cell")
    assert sources(downloaded(page)) == sources(expected)
    expect(page.get_by_text("Last Checkpoint")).to_have_count(0)

    rename(page, FIRST)
    expect(page.locator(".jp-Dialog")).to_contain_text("already a notebook called")
    page.keyboard.press("Escape")
    rename(page, "Ada & co.ipynb")
    expect(page.locator("#jp-title")).to_have_text("Ada & co")
    page.reload()
    sites.wait_until_open(page)
    expect(page.locator(".jp-RawCell").first).to_contain_text(sentence)

    other = page.context.new_page()
    other.goto(page.url)
    notice(other).get_by_text("open in another tab").wait_for()
    expect(other.locator(".jp-Cell")).to_have_count(0)
    sites.answer(page, 1, "Typed in the first tab")
    other.get_by_role("button", name="Work in this tab").click()
    notice(page).get_by_text("open in another tab").wait_for()
    sites.wait_until_open(other)
    expect(other.locator(".jp-RawCell").nth(1)).to_contain_text("Typed in the first tab")
    expect(your_notebooks(other)).to_have_text(["Ada & co"])
    other.get_by_role("link", name="Ada & co").click()
    other.locator(".jp-RawCell", has_text=sentence).wait_for()
    other.goto(f"{site}/notebooks/index.html?path=its-old-name.ipynb")
    notice(other).get_by_text("If you renamed it").wait_for()


def test_a_notebook_stays_one_under_any_name_and_replaces_no_other(page, site):
    dialog, title = page.locator(".jp-Dialog"), page.locator("#jp-title")
    open_notebook(page, site, HOMEWORK)
    sites.answer(page, 0, "The first")
    rename(page, "my homework")
    expect(title).to_have_text("my homework")
    expect(your_notebooks(page)).to_have_text(["my homework"])

    page.locator("#lessons ol a", has_text="Homework").click()
    notice(page).get_by_text("Your own is “my homework”").wait_for()
    sites.wait_until_open(page)
    sites.answer(page, 0, "The second")
    for name, refusal in (("my homework", "already a notebook"), ("50%", "cannot have")):
        rename(page, name)
        expect(dialog).to_contain_text(refusal)
        page.keyboard.press("Escape")
    for name in ("my homework", "v2.1 #final?"):
        choose(page, "File", "Save Notebook As…")
        dialog.locator("input").fill(name)
        dialog.get_by_role("button", name="Save").click()
        if name == "my homework":
            expect(dialog).to_contain_text("already a notebook called")
            page.keyboard.press("Escape")
    expect(title).to_have_text("v2.1 #final?", timeout=sites.PATIENCE)
    expect(page.locator(".jp-RawCell").first).to_contain_text("The second")
    assert len(page.context.pages) == 1
    your_notebooks(page).get_by_text("my homework").click()
    page.locator(".jp-RawCell", has_text="The first").wait_for()


def test_a_notebook_that_lost_its_suffix_gets_it_back_and_a_name_error_offers_a_run(page, site):
    cells = [nbformat.v4.new_code_cell(code) for code in ("six = 6", "six * 7")]
    book = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": lessons.KERNEL})
    store(page, site, "my homework", book)
    page.locator("#your-notebooks").get_by_role("link", name="my homework").click()
    sites.wait_until_open(page)
    expect(run(page, 1, "six * 7")).to_contain_text("NameError")
    page.get_by_role("button", name="Run all cells", exact=True).click()
    expect(page.locator(".jp-OutputArea").last).to_have_text(re.compile(r"\]:\s*42$"))
    expect(notice(page)).to_be_empty()


def test_a_flood_is_held_back_and_any_cell_can_be_stopped(page, scratch):
    flood = run(page, 1, "while True: print(1)").locator(".jp-OutputArea")
    expect(flood).to_contain_text("its output did not end")
    assert len(flood.text_content()) < 10_000
    assert flood.bounding_box()["height"] < 1500
    shown = run(page, 2, "while True: display(1)").locator(".jp-OutputArea")
    expect(shown).to_contain_text("its output did not end")
    finite = run(page, 2, "print('x' * 10**7)\nfor n in range(9000): print(n)\nn")
    expect(finite).to_contain_text(re.compile(r"the rest is hidden.*\]:\s*8999$", re.S))
    expect(run(page, 1, "print('mv' in dir())")).to_contain_text("True")

    stop = page.locator(".jp-NotebookPanel-toolbar [data-jp-item-name=interrupt]")
    stop.click()  # with nothing to stop, nothing is forgotten
    expect(run(page, 2, "print(mv.__name__)")).to_contain_text("minimax_viz")
    start(page, 3, "print(41 + 1)\nwhile True: pass").get_by_text("42", exact=True).wait_for()
    start(page, 4, "print(6 * 9)")
    expect(notice(page)).to_contain_text("If it does not end, press ■")
    stop.click()
    expect(notice(page)).to_contain_text("Python was restarted")
    expect(prompts(page).filter(has_text="*")).to_have_count(0)
    page.get_by_role("button", name="Run the cells above it").click()
    expect(notice(page)).not_to_contain_text("restarted")
    expect(run(page, 5, "mv.search([3, 5]).value")).to_contain_text(re.compile(r"\]:\s*5$"))
    expect(page.locator(".jp-OutputArea", has_text="54")).to_have_count(0)

    deep = "import functools, sys\nsys.setrecursionlimit(10**6)\n"
    start(page, 3, deep + "@functools.cache\ndef f(n): return f(n + 1)\nf(0)")
    notice(page).get_by_text("Python crashed, and was restarted").wait_for()

    for index, source in ((2, "1 / 0"), (3, "print(6 * 9)")):
        page.locator(".jp-CodeCell .cm-content").nth(index).fill(source)
    choose(page, "Run", "Run All Cells")
    page.get_by_text("ZeroDivisionError").first.wait_for()
    expect(prompts(page).filter(has_text="*")).to_have_count(0)
    expect(page.locator(".jp-OutputArea", has_text="54")).to_have_count(0)


def test_a_run_waits_for_python_and_a_failed_download_is_reported(page, site):
    held = []
    page.context.route("**/packages.zip.gzipped*", lambda route: held.append(route))
    for succeeds in (False, True):
        page.goto(f"{site}/notebooks/index.html?path=scratch.ipynb")
        start(page, 1, "mv.search([3, 5]).value")
        expect(notice(page)).to_contain_text("Loading Python")
        expect(prompts(page).nth(1)).to_contain_text("*")
        eventually(lambda: page.evaluate("true") and held, "the download")
        if not succeeds:
            held.pop().fulfill(body=b"\x1f\x8b\x08")  # it breaks off
            notice(page).get_by_text("Check your connection, then reload").wait_for()
            expect(prompts(page).filter(has_text="*")).to_have_count(0)
            page.locator(".jp-CodeCell .cm-content").nth(1).fill("")
            sites.download(page)
    held.pop().continue_()
    page.locator(".jp-OutputArea", has_text=re.compile(r"\]:\s*5$")).wait_for()
    expect(notice(page)).to_be_empty()


def test_what_the_released_site_stored_opens_whole_and_is_not_run(page, site):
    new = nbformat.v4
    board = new.new_output("stream", name="stdout", text="XO.\n.X.\n")
    cells = [
        new.new_code_cell("print('it ran')\nwhile True: pass", outputs=[board], execution_count=7),
        new.new_markdown_cell("Answer in this cell.\n\nMy answer: α ≥ β."),
    ]
    book = new.new_notebook(cells=cells, metadata={"kernelspec": lessons.KERNEL})
    store(page, site, HOMEWORK, book)
    page.locator("#your-notebooks").get_by_role("link", name="08-homework").click()
    sites.wait_until_open(page)
    expect(notice(page)).to_contain_text("waits for you to run it")
    assert page.locator(".jp-OutputArea-output").text_content() == board.text  # with no commas
    kept = downloaded(page)
    assert sources(kept) == sources(book)
    assert (kept.cells[0].outputs, kept.cells[0].execution_count) == ([board], 7)


def test_only_a_changed_lesson_is_stored_and_each_course_keeps_its_own(
    page, host, site, built_site, tmp_path
):
    def first_cell(site, name):
        page.goto(f"{site}/notebooks/index.html?path={name}")
        cell = page.locator(".jp-CodeCell .cm-content").first
        cell.wait_for()
        return cell

    open_notebook(page, site, SECOND)
    page.get_by_role("link", name="All lessons").click()  # which saves any change
    page.get_by_role("link", name="Start the course").click()
    sites.wait_until_open(page)
    run(page, 0, "import minimax_viz as mv\nmv.dry_run([41, 42])")
    page.locator(".mv-view[data-step]", has_text="42").press("ArrowRight")
    wait_for_store(page, lambda files: "[41, 42]" in files and '"step":1,' in files)  # unasked
    page.reload()
    sites.wait_until_open(page)
    expect(page.locator(".mv-root")).to_have_count(0)
    page.locator(".mv-revive").first.click()
    page.locator(".mv-view[data-step='1']", has_text="42").wait_for()
    expect(your_notebooks(page)).to_have_text(["01-eight-scores"])
    expect(first_cell(f"{host.url}/games", FIRST)).not_to_contain_text("[41, 42]")

    (tmp_path / "ai").unlink()
    shutil.copytree(built_site, tmp_path / "ai")
    for name in (FIRST, SECOND):
        book = json.loads((tmp_path / "ai/files" / name).read_bytes())
        next(c for c in book["cells"] if c["cell_type"] == "code")["source"] = "'revised'"
        (tmp_path / "ai/files" / name).write_text(json.dumps(book))
    expect(first_cell(site, SECOND)).to_have_text("'revised'")
    expect(first_cell(site, FIRST)).to_contain_text("[41, 42]")
    page.goto(f"{site}/tree/index.html")
    page.get_by_text(FIRST).click(button="right")
    page.locator(".lm-Menu").get_by_text("Delete", exact=True).click()
    page.locator(".jp-Dialog").get_by_role("button", name="Delete").click()
    wait_for_store(page, lambda files: FIRST not in files)
    expect(first_cell(site, FIRST)).to_have_text("'revised'")

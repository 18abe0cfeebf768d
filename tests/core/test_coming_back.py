"""Editing, saving and coming back in real JupyterLab, with nothing lost."""

import base64
import html
import random
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import execute
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from ..lab import box_of, run_cell, show
from ..oracle import EIGHT, minimax
from .test_browser import (
    ON_EIGHT,
    ON_EMPTY,
    START,
    at_step,
    go_back,
    hit,
    present,
    press,
    restart,
    says,
    slide,
)

pytestmark = pytest.mark.slow
LESSON = Path(__file__).parents[2] / "notebooks/01-eight-scores.ipynb"


def save(page, by_button=False):
    """A save ends with a checkpoint. Until then, JupyterLab drops the next one."""
    with (
        page.expect_response(lambda r: r.request.method == "POST" and "/checkpoints" in r.url),
        page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url),
    ):
        if by_button:
            page.get_by_title(re.compile("^Save and create checkpoint")).click()
        else:
            press(page, "Control+s")


def saved(server, name):
    """What the file holds for its first cell: the words in the picture, its line and its text."""
    outputs = nbformat.read(server.folder / name, 4).cells[0].outputs
    markup = "".join(output.data.get("text/html", "") for output in outputs)
    picture = base64.b64decode(re.search('base64,([^"]+)', markup)[1]).decode()
    words = re.sub("<[^>]+>", "", picture.replace("</text>", " "))
    line = re.search("<pre[^>]*>(.*)</pre>", markup)
    text = "".join(output.data.get("text/plain", "") for output in outputs)
    return " ".join(html.unescape(words).split()), line and html.unescape(line[1]), text


def pairs(scores):
    """A flat list as a binary tree."""
    half = len(scores) // 2
    return [pairs(scores[:half]), pairs(scores[half:])] if half else scores[0]


def spelled(scores):
    return " ".join(map(str, scores))


def leaf(root, number, scores):
    return hit(root, "n." + ".".join(f"{number:0{len(scores).bit_length() - 1}b}"))


def enter(root, text, label="Scores"):
    root.get_by_label(label).fill(text)
    root.page.keyboard.press("Enter")


def test_random_edits_refusals_undos_and_saves(server, page):
    name, rng = server.write(ON_EIGHT), random.Random(20)
    server.open(page, name)
    root = show(page, 0)
    code = page.locator(".jp-CodeCell .cm-content")
    page.locator(".jp-CodeCell .cm-line").last.click()
    page.keyboard.type(" # typed")  # for a stray undo to take
    root.locator(".mv-view").focus()
    past, future, refused, in_file = [EIGHT], [], None, None
    actions = ["leaf", "list", "refuse", "undo", "undo", "redo", "escape", "save"] * 6
    rng.shuffle(actions)
    for number, action in enumerate(actions):
        scores, button = past[-1], root.get_by_role("button", name=action)
        if action == "leaf":
            place, new = rng.randrange(len(scores)), 10 + number
            leaf(root, place, scores).click()
            page.keyboard.type(f"{new}\n")
            past, future = [*past, [*scores[:place], new, *scores[place + 1 :]]], []
            refused = None
        elif action == "list":
            past, future = [*past, rng.sample(range(-9, 10), rng.choice([4, 8]))], []
            refused = None
            enter(root, spelled(past[-1]))
        elif action == "refuse":
            refused = f"[[{number}, 2], [3, 4]"
            enter(root, refused)
            expect(root.get_by_role("alert")).to_be_visible()
        elif action == "undo":
            can = refused or len(past) > 1
            expect(button).to_be_enabled(enabled=bool(can))
            button.click() if can and number % 2 else press(page, "Control+z")
            if can:
                future.append(refused or past.pop())
            refused = None
        elif action == "redo":
            expect(button).to_be_enabled(enabled=bool(future))
            button.click() if future and number % 2 else press(page, "Control+Shift+z")
            again, refused = future.pop() if future else None, None
            if isinstance(again, str):
                refused = again
            elif again:
                past.append(again)
        elif action == "escape":
            press(page, "Escape")
            refused = None
        else:
            key = rng.choice(["Home", "End"])
            press(page, key)
            save(page, by_button=number % 2)
            root.locator(".mv-view").focus()
            in_file = scores, key, len(past) > 1

        expect(root.get_by_label("Scores")).to_have_value(refused or spelled(past[-1]))
        expect(root.locator("[data-edit]")).to_have_count(len(past[-1]))
        for place, score in enumerate(past[-1]):
            expect(leaf(root, place, past[-1])).to_have_attribute("data-edit", str(score))
        if in_file:
            (scores, key, is_edited), (words, line, text) = in_file, saved(server, name)
            value = minimax(pairs(scores))
            assert ("step 0 of" if key == "Home" else f"optimal value is {value}") in words
            assert set(map(str, scores)) <= set(words.split())
            assert line == (f"mv.dry_run({pairs(scores)})" if is_edited else None)
            assert f"value {value}," in text
    expect(code).to_contain_text("w # typed")


def test_a_save_holds_a_guest_a_drag_and_a_step_after_a_reload(server, page):
    name = server.write(f"{START}mv.dry_run([[2, 7], [4, 5, 9]], 'alphabeta')")
    server.open(page, name)
    root = show(page, 0)
    hit(root, "n.1.0").click()
    page.keyboard.type("6")  # and no Enter
    root.get_by_role("button", name="what if?").click()
    says(root, "x = 6")
    track = box_of(hit(root, "track"))
    page.mouse.click(track["x"] + 20, track["y"] + 9)
    says(root, "x ≤ 2")
    save(page)
    words, line, _ = saved(server, name)
    assert " ".join(root.get_by_role("status").inner_text().split()) in words
    assert line == "mv.dry_run([[2, 7], [6, 5, 9]], algorithm='alphabeta')"
    go_back(root)
    hit(root, "n.0.1").click()
    page.keyboard.type("8")
    root.get_by_role("button", name="+ child").click()
    expect(root.get_by_label("Scores")).to_have_value("[[2, [8]], [6, 5, 9]]")
    hit(root, "n.0.0").click()
    page.keyboard.type("3")
    save(page)  # what is being typed counts, in a leaf and in the field
    assert "[[3, [8]], [6, 5, 9]]" in saved(server, name)[1]
    root.get_by_label("Scores").fill("[[2, 7], [6, 5]]")
    save(page)
    assert "[[2, 7], [6, 5]]" in saved(server, name)[1]

    page.goto(f"{server.url}/lab/workspaces/reloaded/tree/{name}")  # the kernel lives on
    root.get_by_title("Last step").click()
    says(root, "The optimal value is 5")
    save(page)
    assert "The optimal value is 5" in saved(server, name)[0]


def test_an_edit_outlives_a_rerun_a_restart_and_the_day(server, page):
    board = "mv.dry_run(mv.TicTacToe('XOX/OOX/...'))"
    cells = ["mv.dry_run(scores)", board, "1 / 0", "mv.play()", "mv.practice([3, 5, 2, 9])"]
    name = server.write(f"{START}scores = {EIGHT}", *cells)
    server.open(page, name)
    run_cell(page, 0)
    play, practice, other = show(page, 4), show(page, 5), show(page, 2)
    expect(page.locator(".mv-still:visible")).to_have_count(0)
    other.get_by_label("Who moves").select_option("O to move")
    says(other, "O is MAX")
    root = show(page, 1)
    field, edited = root.get_by_label("Scores"), "1 1 2 -3 5 7 987 -4"
    hit(root, "n.1.1.0").click()
    page.keyboard.type("987")
    press(page, "Shift+Enter")  # the first only enters the score
    expect(field).to_have_value(edited)
    press(page, "Shift+Enter")

    def get_it_back():
        expect(root.get_by_role("note")).to_have_text("Press undo to get your last work back.")
        expect(field).to_have_value(spelled(EIGHT))
        root.get_by_role("button", name="undo").click()
        expect(field).to_have_value(edited)

    get_it_back()
    restart(page)
    for widget in (root, other, play, practice):  # with no click
        expect(widget.get_by_role("alert")).to_contain_text("Python has been restarted")
    icons = "all => all.filter(e => getComputedStyle(e, '::before').display != 'none').length"
    assert page.locator(".jupyter-widgets-disconnected").evaluate_all(icons) == 0
    root.get_by_role("button", name="Run to here").click()
    expect(root.get_by_role("alert")).to_have_count(0)
    expect(field).to_have_value(edited)
    save(page)

    server.open(page, name)
    expect(page.locator(".mv-still img:visible")).to_have_count(4)
    line = page.locator(".mv-still pre").first.inner_text()
    assert line == "mv.dry_run([[[1, 1], [2, -3]], [[5, 7], [987, -4]]])"
    assert "model not found" not in page.locator(".jp-Notebook").inner_text()
    page.get_by_role("button", name="Run to here").nth(1).click()
    says(other, "O is MAX")
    expect(field).to_have_value(edited)
    expect(page.locator(".jp-Notebook")).not_to_contain_text("Error", use_inner_text=True)


def test_a_lesson_as_shipped_comes_to_life(server, page):
    (server.folder / LESSON.name).write_bytes(LESSON.read_bytes())
    server.open(page, LESSON.name)
    expect(page.locator(".jp-OutputArea img").first).to_be_in_viewport()
    cell = page.locator(".jp-CodeCell:has(.mv-still)").nth(1)
    expect(cell).to_contain_text("A saved picture")
    cell.get_by_role("button", name="Run to here").click()
    page.get_by_role("button", name="Run Once").click()  # it is not trusted
    expect(cell.locator(".mv-view[data-step]")).to_be_in_viewport()
    expect(page.locator(".jp-Notebook")).not_to_contain_text("NameError")


# What the widgets' own script does in such a page. That comes from another host, which is blocked.
SHOW_SAVED_VIEW = """async () => {
  const saved = document.querySelector("script[type$='widget-state+json']").textContent;
  const { state } = Object.values(JSON.parse(saved).state).find(({ state }) => state._esm);
  const script = new Blob([state._esm], { type: "text/javascript" });
  const view = (await import(URL.createObjectURL(script))).default();
  const set = (name, value) => { state[name] = value };
  const el = document.body.appendChild(document.createElement("div"));
  el.className = "mv-root";
  const model = { get: (name) => state[name], set, on() {}, send() {}, save_changes() {} };
  view.initialize({ model });
  view.render({ el });
}"""


def test_a_page_from_nbconvert_says_that_it_has_no_python(page, tmp_path):
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(ON_EMPTY)])
    file = tmp_path / "page.html"
    file.write_text(HTMLExporter().from_notebook_node(execute(book))[0], encoding="utf-8")
    page.route(re.compile("^http"), lambda route: route.abort())
    page.goto(file.as_uri())
    page.evaluate(SHOW_SAVED_VIEW)
    page.locator(".mv-view").press("ArrowRight")
    expect(page.get_by_role("alert")).to_contain_text("This is a saved page, with no Python")
    expect(page.locator(".mv-view")).to_have_attribute("data-step", "0")


def test_pasting_copying_and_undoing_in_the_field(server, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    server.open(page, server.write(ON_EIGHT, "x = 1\nmv.dry_run([1, 2, 3, 4, 5])"))
    root = show(page, 0)
    field = root.get_by_label("Scores")
    for text, value in (("B: 3 12 8\nC: 2 4 6", 3), ("A\n  B\n    7\n    9\n  C\n    8\n    9", 8)):
        page.evaluate("text => navigator.clipboard.writeText(text)", text)
        field.click()
        press(page, "Control+a", "Control+v", "Enter", "End")
        says(root, f"The optimal value is {value}")
    entered = field.input_value()
    for key in ("Control+z", "Escape"):  # each drops typing that is not entered, and no more
        field.click()
        press(page, "End", "1", key)
        expect(field).to_have_value(entered)
    field.click()
    press(page, "Control+z")
    says(root, "The optimal value is 3")

    root.get_by_role("button", name="as Python").click()
    expect(root.get_by_role("note")).to_contain_text("Copied: mv.dry_run(")
    line = page.evaluate("navigator.clipboard.readText()")
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error()) }")
    root.get_by_role("button", name="as Python").click()
    expect(root.get_by_role("note")).to_contain_text("refused to copy. Click this, then Ctrl+C")
    page.evaluate("delete navigator.clipboard.writeText; navigator.clipboard.writeText('')")
    root.get_by_role("note").locator("code").click()
    press(page, "Control+c")
    assert page.evaluate("navigator.clipboard.readText()") == line

    output = run_cell(page, 1).locator(".jp-OutputArea-output")
    expect(output).to_contain_text("InputError: Got 5 scores")
    assert output.inner_text().strip().splitlines()[:-1] == ["Line 2: mv.dry_run([1, 2, 3, 4, 5])"]


def test_a_refused_board_keeps_its_message_until_it_goes(server, page):
    server.open(page, server.write(f"{START}mv.dry_run(mv.TicTacToe('XOX/OOX/...'))"))
    root = show(page, 0)
    root.get_by_role("button", name="set up").click()
    root.get_by_title("Cell 7").click()
    expect(root.get_by_label("Board")).to_have_value("XOX/OOX/X..")
    for step, key in enumerate(("Control+z", "Escape"), 1):
        root.get_by_title("Cell 8").click()
        expect(root.get_by_role("alert")).to_contain_text("5 X and 3 O")
        slide(root, step)
        at_step(root, step)
        expect(root.get_by_role("alert")).to_contain_text("5 X and 3 O")
        expect(root.get_by_role("status")).to_be_visible()
        press(page, key)
        expect(root.get_by_role("alert")).to_have_count(0)
        expect(root.locator(".mv-pad")).to_have_text(re.compile(r"^XOXOOXX\s*$"))
        expect(root.get_by_label("Board")).to_have_value("XOX/OOX/X..")


def test_a_clicker_steps_whatever_was_done_last(server, page):
    server.open(page, server.write(ON_EIGHT))
    root = show(page, 0)
    present(root)
    field, menu = root.get_by_label("Scores"), root.get_by_label("Algorithm")
    hit(root, "n.0.0.0").click()
    page.keyboard.type("4\n")
    expect(field).to_have_value("4 1 2 -3 5 7 -2 -4")
    press(page, ".")
    expect(root.locator(".mv-input")).to_have_count(0)
    press(page, "PageDown")
    at_step(root, 1)
    hit(root, "n.0.0.1").click()
    press(page, ".", "PageDown")
    at_step(root, 2)
    menu.select_option("α-β, cut on ties")
    expect(root.locator("svg")).to_contain_text("alpha-beta")
    for step, key in enumerate(("ArrowRight", "PageDown", "ArrowDown"), 3):
        menu.focus()
        press(page, key)
        at_step(root, step)
    expect(menu).to_have_value("α-β, cut on ties")
    expect(field).to_have_value("4 1 2 -3 5 7 -2 -4")
    expect(root.get_by_role("alert")).to_have_count(0)

    for width, height in ((375, 667), (667, 375)):  # a phone has its buttons in a row
        press(page, "Escape")
        page.wait_for_function("!document.fullscreenElement")
        page.set_viewport_size({"width": width, "height": height})
        root.get_by_role("button", name="present").click()
        expect(root.get_by_role("button", name="exit")).to_be_in_viewport(ratio=1)
        for bar in root.locator(".mv-bar").all():
            assert bar.bounding_box()["height"] < 40

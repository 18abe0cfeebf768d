"""What is on screen is what the file holds: a widget's record brings its picture back to life."""

import json
import random
import shutil
from pathlib import Path

import nbformat
import networkx as nx
import pytest
from playwright.sync_api import expect

import minimax_viz as mv
from minimax_viz.core.picture.svg import document

from ..lab import run_cell, show
from ..oracle import EIGHT
from ..wandering import SLOW_LINK, expect_picture, picture, wander
from .test_browser import START, at_step, hit, press, restart, says
from .test_coming_back import enter, save, saved
from .test_widgets import opened, send  # noqa: F401

slow = pytest.mark.slow
SAVED_BY_0_3 = json.loads((Path(__file__).parents[1] / "cases/saved_by_0.3.json").read_bytes())
EACH_KIND = [
    f"mv.dry_run({EIGHT})",
    "mv.dry_run(mv.TicTacToe('XO./.X./..O'), 'alphabeta')",
    "mv.what_if([[2, 7], ['x', 5, 9]], 'alphabeta')",
    "mv.play()",
    "mv.practice([3, 5, 2, 9], 'alphabeta')",
    "mv.replay(lambda tree: max(min(row) for row in tree), [[3, 5], [2, 9]])",
]
MORE = [
    "mv.dry_run('Quiz 3\\n[[3, 5, 1], [2, [9, 4]]]', first='min', order='right-to-left')",
    "mv.dry_run([1, 2, 3, 4, 5, 6, 7, 8], levels='max chance min', bounds=(-9, 9))",
    "mv.dry_run({'top': {'left': [3, 5], 'right': mv.chance((0.1, 2), (0.9, 9))}})",
    "mv.dry_run(with_estimates(), depth=1)",
    "mv.dry_run(mv.Nim(2, 3, take=2))",
    "mv.dry_run(mv.ConnectFour('44'), depth=1)",
    "mv.draw([mv.search([3, 5, 2, 9]).graph(step) for step in range(9)])",
    "mv.play(mv.Nim(3, 4))",
    "mv.play(mv.ConnectFour(), depth=1)",
    "mv.practice(list(range(27)), 'alphabeta', mode='exam')",
    "mv.practice(mv.TicTacToe('XOX/OOX/...'))",
]


def with_estimates():
    graph = nx.DiGraph(["rs", "rt", "sa", "sb", "tc", "td"])
    nx.set_node_attributes(graph, dict(zip("abcd", [3, 5, 2, 9], strict=True)), "score")
    nx.set_node_attributes(graph, {"s": 4, "t": 6.5}, "estimate")
    return graph


def on_show(widget):
    return on_show(widget.guest) if widget.guest else widget


def controls_in(box):
    for child in box.children:
        if "mv-off" not in child._dom_classes:
            yield from controls_in(child) if hasattr(child, "children") else [child]


def act(widget, rng):
    """One thing that a user can do, done from Python."""
    hits = [group.hit for group in widget.view.frame_on_show.scene.groups if group.hit]
    if hits and rng.random() < 0.45:
        target = rng.choice([hit for hit in hits if hit.edit is not None] * 3 + hits)
        send(widget, "click", target.id)
        if target.edit is not None:
            send(widget, "type", target.id, text=rng.choice(["2", "3", "1/3", "inf", "-inf"]))
        return
    control = rng.choice([c for c in controls_in(widget) if not getattr(c, "disabled", True)])
    if hasattr(control, "click") and control.description != "random":  # which has no seed
        control.click()
    elif hasattr(control, "options"):
        control.index = rng.randrange(len(control.options))
    elif isinstance(getattr(control, "value", None), bool):
        control.value = not control.value


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=slow) for n in (1, 2))])
@pytest.mark.parametrize("line", EACH_KIND + MORE)
def test_a_new_widget_that_takes_up_the_record_has_the_same_picture(line, seed, opened):  # noqa: F811
    widget, rng = opened(eval(line)), random.Random(f"{line} {seed}")
    for _ in range(6):
        for _ in range(4):
            act(on_show(widget), rng)
        again = opened(eval(line))
        again.take_up(json.loads(json.dumps(widget.record, allow_nan=False)))
        assert document(on_show(again).still()) == document(on_show(widget).still())
        assert again.record == widget.record


def test_what_is_saved_is_read_and_never_run(opened, tmp_path):  # noqa: F811
    widget, file = opened(mv.dry_run([3, 5])), tmp_path / "ran"
    for source in (f"open({str(file)!r}, 'w')", f"mv.Nim(open({str(file)!r}, 'w'))", "[4, 5", 7):
        send(widget, "take_up", "", given=[{"source": {"python": source}, "edited": True}])
        assert "cannot be read" in widget.message and widget.text == "3 5"
    assert not file.exists()


def test_redo_brings_back_a_refused_list(opened):  # noqa: F811
    widget = opened(mv.dry_run([3, 5]))
    field = widget.editor.field
    field.value = "4 5"
    field.value = "1 2 3 4 5"
    seen = []
    for button in [widget.undo_button] * 2 + [widget.redo_button] * 2:
        assert not button.disabled
        button.click()
        seen.append((field.value, widget.message[:12]))
    assert seen == [("4 5", ""), ("3 5", ""), ("4 5", ""), ("1 2 3 4 5", "Got 5 scores")]
    assert widget.redo_button.disabled


@pytest.fixture
def elsewhere(browser):
    """A page in a browser that has stored nothing."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        yield context.new_page()


def widget_in(page, index):
    root = page.locator(".jp-CodeCell").nth(index).locator(".mv-root").first
    root.scroll_into_view_if_needed()
    return root


def run_to_the_last(page):
    page.get_by_role("button", name="Run to here").last.click()


@slow
@pytest.mark.parametrize("link", ["quick", "slow"])
def test_a_copy_of_the_file_comes_to_life_as_it_was(server, page, elsewhere, link):
    lines = EACH_KIND if link == "quick" else EACH_KIND[::2]
    name, rng, pictures = server.write(START, *lines), random.Random(link), []
    if link == "slow":
        page.add_init_script(SLOW_LINK)
    server.open(page, name)
    run_cell(page, 0)
    for index in range(1, len(lines) + 1):
        wander(show(page, index), rng, 12)
        save(page)
        shutil.copy(server.folder / name, server.folder / f"copy of {name}")  # with no delay
        pictures.append(picture(widget_in(page, index)))
    server.open(elsewhere, f"copy of {name}")
    run_to_the_last(elsewhere)
    for index, wanted in enumerate(pictures, 1):
        expect_picture(widget_in(elsewhere, index), wanted)


@slow
def test_a_save_on_a_slow_link_has_the_last_step_and_a_busy_one_is_made_again(server, page):
    name = server.write(f"{START}mv.dry_run({EIGHT})", "import ctypes; ctypes.PyDLL(None).sleep(5)")
    page.add_init_script(SLOW_LINK)
    server.open(page, name)
    root = show(page, 0)
    press(page, *["ArrowRight"] * 20)
    save(page)
    assert "step 20 of" in saved(server, name)[0]
    expect(run_cell(page, 1, wait=False).locator(".jp-InputPrompt")).to_contain_text("*")
    page.wait_for_timeout(500)
    root.locator(".mv-view").press("End")
    save(page)
    while "step 43 of" not in saved(server, name)[0]:
        with page.expect_response(lambda response: response.request.method == "PUT"):
            pass


@slow
def test_the_file_wins_over_the_browser_and_a_changed_cell_over_the_file(server, page, elsewhere):
    name = server.write(f"{START}mv.dry_run([3, 5, 2, 9])")
    server.open(page, name)
    root = show(page, 0)
    field, undo = root.get_by_label("Scores"), root.get_by_role("button", name="undo")
    enter(root, "1 1 1 1")
    save(page)
    page.goto("about:blank")
    server.open(elsewhere, name)
    other = show(elsewhere, 0)  # any first run brings it to life
    expect(other.get_by_label("Scores")).to_have_value("1 1 1 1")
    enter(other, "2 2 2 2")
    other.get_by_label("Algorithm").select_option("α-β, keep ties")
    expect(other.locator("svg")).to_contain_text("cut only if")
    press(elsewhere, *["ArrowRight"] * 4)
    save(elsewhere)
    wanted = picture(other)

    server.open(page, name)
    run_to_the_last(page)
    expect_picture(root, wanted)
    undo.click()
    expect(field).to_have_value("3 5 2 9")
    expect(undo).to_be_disabled()

    server.open(page, name)
    page.locator(".jp-CodeCell .cm-content").fill(f"{START}mv.dry_run([7, 8])")
    show(page, 0)
    expect(root.get_by_role("note")).to_contain_text("Press undo")
    expect(field).to_have_value("7 8")
    undo.click()
    expect_picture(root, wanted)  # with its algorithm, its tie rule and its step


@slow
def test_run_to_here_brings_back_random_scores_and_leaves_the_cells_below(server, page):
    unseeded = "import minimax_viz as mv, random\nmv.dry_run(random.sample(range(999), 4))"
    server.open(page, server.write(unseeded, "mv.dry_run([3, 5])"))
    below, root = (show(page, 0), show(page, 1))[::-1]
    enter(below, "4 5")
    root.locator(".mv-view").press("End")
    save(page)
    wanted = picture(root)
    restart(page)
    root.get_by_role("button", name="Run to here").click()
    expect(root.get_by_role("alert")).to_have_count(0)
    expect_picture(root, wanted)
    expect(show(page, 1).get_by_role("note")).to_contain_text("Press undo")


@slow
def test_what_0_3_saved_comes_to_life(server, page):
    name = server.write("import minimax_viz as mv", *(case["code"] for case in SAVED_BY_0_3))
    book = nbformat.read(server.folder / name, 4)
    for cell, case in zip(book.cells[1:], SAVED_BY_0_3, strict=True):
        cell.outputs = [nbformat.v4.new_output("display_data", case["data"])]
    nbformat.write(book, server.folder / name)
    practice = SAVED_BY_0_3[-1]["kept"]  # its answers were only in the browser
    page.add_init_script(
        f"localStorage[`minimax-viz {name} {practice['key']}`] = `{practice['text']}`"
    )
    server.open(page, name)
    run_to_the_last(page)
    page.get_by_role("button", name="Run Once").click()  # it is not trusted
    widget_in(page, len(SAVED_BY_0_3)).get_by_role("button", name="undo").click()
    for index, case in enumerate(SAVED_BY_0_3, 1):
        root = widget_in(page, index)
        says(root, case["says"])
        expect(root.locator(".mv-count")).to_have_text(case["tally"])
    expect(widget_in(page, 1).get_by_label("Scores")).to_have_value("1 1 2 -3 5 7 6 -4")
    expect(widget_in(page, 1).get_by_label("Algorithm")).to_have_value("α-β, keep ties")
    expect(widget_in(page, 3).locator("svg")).not_to_contain_text("Call stack")
    expect(widget_in(page, 4).get_by_label("Stones in a move")).to_have_value("take any number")


@slow
def test_the_edits_that_0_3_had_the_browser_keep_are_one_undo_away(server, page):
    cases = SAVED_BY_0_3[:4]
    name = server.write("import minimax_viz as mv", *(case["code"] for case in cases))
    for cell, case in zip(nbformat.read(server.folder / name, 4).cells[1:], cases, strict=True):
        key, text = f"minimax-viz {name} {cell.id} 1", case["kept"]["text"]
        page.add_init_script(f"localStorage[{json.dumps(key)}] = {json.dumps(text)}")
    server.open(page, name)
    run_cell(page, 0)
    for index, words in enumerate(["6", "it's \"é\\", "O", "1 2"], 1):
        root = show(page, index)
        root.get_by_role("button", name="undo").click()
        expect(root.get_by_role("button", name="redo")).to_be_enabled()
        expect(root.locator("svg")).to_contain_text(words)
    says(widget_in(page, 3), "O is MAX")


@slow
def test_an_exported_page_in_jupyterlab_says_to_trust_it(server, page):
    mv.save(mv.search(EIGHT), server.folder / "exported.html")
    page.goto(f"{server.url}/lab/workspaces/exported/tree/exported.html?token={server.token}")
    inside = page.frame_locator(".jp-HTMLViewer iframe")
    expect(inside.locator("b", has_text="Trust HTML")).to_be_visible(timeout=60_000)
    page.get_by_text("Trust HTML").click()
    inside.get_by_role("button", name="next").click()
    expect(inside.get_by_role("status")).to_contain_text("A calls B")


@slow
def test_a_double_click_acts_once_and_tab_keeps_to_the_questions(server, page):
    practice = "mv.practice([3, 5, 2, 9])"
    server.open(page, server.write(f"{START}mv.dry_run({EIGHT})", practice))
    root = show(page, 0)
    hit(root, "n.1.1").click()
    root.get_by_role("button", name="remove").dblclick(delay=150)
    press(page, "ArrowRight")
    at_step(root, 1)
    save(page)  # which waits for Python
    expect(root.get_by_label("Scores")).to_have_value("[[[1, 1], [2, -3]], [[5, 7]]]")
    root = show(page, 1)
    for number, answer in enumerate("33", 2):
        press(page, answer, "Tab")
        expect(root.locator(".mv-count")).to_contain_text(f"question {number} of")
    root.get_by_label("Mode").select_option("fill in, then check")
    says(root, "are kept")
    root.locator('[data-hit][tabindex="0"][data-edit]').last.click()
    press(page, "3", "Tab")
    expect(root.locator("[data-hit]:focus")).to_have_count(1)

"""The widgets in real JupyterLab, at 1280×720."""

import random
import re
from importlib.util import find_spec
from pathlib import Path

import pytest
from playwright.sync_api import expect

import minimax_viz as mv
from minimax_viz.core.picture import svg

from .. import lab
from ..conftest import missing
from ..lab import faults, run_cell, show
from ..oracle import EIGHT
from ..webdriver import eventually

pytestmark = pytest.mark.slow
expect.set_options(timeout=20_000)
START = "import minimax_viz as mv, random, time\nrandom.seed(1)\n"
START += "def scores(n): return [random.randint(-20, 20) for _ in range(n)]\n"
ON_EIGHT = f"{START}w = mv.dry_run({EIGHT})\nw"
ON_EMPTY = f"{START}w = mv.dry_run(mv.TicTacToe())\nw"
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


def at_step(root, step):
    expect(root.locator(".mv-view")).to_have_attribute("data-step", str(step))
    expect(root.locator(".mv-count")).to_contain_text(f"step {step:,} of")
    expect(root.get_by_role("slider")).to_have_attribute("aria-valuenow", f"{step}.0")


def says(root, text):
    expect(root.locator("[role=status]")).to_contain_text(text)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def hit(root, name):
    return root.locator(f'[data-hit="{name}"]')


def slide(root, step):
    root.locator(".slider").evaluate("(slider, n) => slider.noUiSlider.set(n)", step)


def present(root):
    """Go full screen at 1280×720. The button says "exit" before the picture is drawn to fit."""
    root.get_by_role("button", name="present").click()
    root.page.wait_for_function("document.fullscreenElement")
    expect(root.locator("svg")).to_have_attribute("width", "743")
    expect(root.get_by_role("button", name="exit")).to_be_visible()


def go_back(root):
    """Until the guest has gone, a click meant for its host would land on it."""
    root.get_by_role("button", name="◂ back").click()
    expect(root.locator(".mv-root")).to_have_count(0)
    root.locator(".mv-view[data-step]").wait_for()


def serious_faults(page):
    if not AXE.exists():
        missing("axe-core (make node_modules)")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run('.mv-root')")["violations"]
    return [
        (v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")
    ]


SOURCES = [
    f"{EIGHT}", "scores(27)", "scores(243)", "mv.TicTacToe()", "mv.TicTacToe('XO./.X./..O')",
    "mv.ConnectFour(), depth=4", "scores(65536)", "mv.score_tree(scores(1000), branching=1000)",
    "'[' * 200 + '1' + ']' * 200", "scores(27), levels='max chance min', bounds=(-20, 20)",
    "scores(81), order='right-to-left'",
]  # fmt: skip


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
def test_it_fits_and_is_legible(server, page, algorithm):
    cells = [f"w = mv.dry_run({source}, algorithm='{algorithm}')\nw" for source in SOURCES]
    server.open(page, server.write(START, *cells))
    run_cell(page, 0)
    for index in range(1, len(cells) + 1):
        root = show(page, index)
        last = int(root.locator(".mv-count").inner_text().split()[-1].replace(",", ""))
        size = root.bounding_box()
        assert size["width"] <= 848
        assert size["height"] <= 599
        for step in (0, *sorted(random.Random(index).sample(range(last), 8)), last):
            slide(root, step)
            at_step(root, step)
            assert faults(root) == [], SOURCES[index - 1]
            assert root.bounding_box()["height"] == size["height"]


def test_keys_and_buttons(server, page):
    server.open(page, server.write(ON_EIGHT, "w.step = 12", "print('at', w.step)"))
    root = show(page, 0)
    for key, step in [
        ("ArrowRight", 1),
        ("PageDown", 2),
        ("PageUp", 1),
        ("o", 20),
        ("ArrowLeft", 19),
        ("End", 43),
    ]:
        press(page, key)
        at_step(root, step)
    says(root, "The optimal value is 1")
    for title, step in [
        ("First", 0),
        ("Next step", 1),
        ("Step out", 21),
        ("Step back", 20),
        ("Last step", 43),
    ]:
        root.get_by_title(title).click()
        at_step(root, step)
    press(page, "x", "d", "d", "a", "b", "m", "Home", "ArrowDown")  # on a button, not the picture
    root.get_by_role("slider").focus()
    press(page, "d", "d", "ArrowRight")
    hit(root, "n.0").focus()
    press(page, "x")
    hit(root, "n.1.0.1").click()  # opens its editor, which must not swallow the arrow
    press(page, "ArrowRight")
    at_step(root, 3)
    expect(page.locator(".jp-CodeCell")).to_have_count(3)
    expect(run_cell(page, 2)).to_contain_text("at 3")
    run_cell(page, 1)
    at_step(root, 12)


def test_it_steps_while_the_kernel_is_busy(server, page):
    server.open(page, server.write(ON_EIGHT, "import ctypes; ctypes.PyDLL(None).sleep(25)"))
    root = show(page, 0)
    busy = run_cell(page, 1, wait=False)  # it holds the GIL, so no thread can answer
    expect(busy.locator(".jp-InputPrompt")).to_contain_text("*")
    root.locator(".mv-view").focus()
    press(page, *["ArrowRight"] * 30)
    at_step(root, 30)
    root.locator(".noUi-base").click(position={"x": 1, "y": 2})
    at_step(root, 0)
    press(page, "ArrowRight")
    at_step(root, 1)
    root.get_by_label("Speed").select_option("16×")
    root.get_by_title("Play or pause").click()
    at_step(root, 43)
    expect(busy.locator(".jp-InputPrompt")).to_contain_text("*")


def test_editing(server, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    server.open(page, server.write(ON_EIGHT))
    root = show(page, 0)
    field = root.get_by_label("Scores")
    press(page, "End")
    hit(root, "n.1.1.0").click()
    page.keyboard.type("6\n")
    says(root, "The optimal value is 6")
    expect(field).to_have_value("1 1 2 -3 5 7 6 -4")
    field.fill("3 5 x 9")
    press(page, "Enter")
    expect(root.get_by_role("alert")).to_contain_text("'x' is not a number")
    says(root, "The optimal value is 6")
    root.get_by_role("button", name="undo").click()
    expect(field).to_have_value("1 1 2 -3 5 7 6 -4")
    root.get_by_role("button", name="undo").click()
    says(root, "The optimal value is 1")
    hit(root, "n.1").click()
    says(root, "refuted by the reply G")
    root.get_by_role("button", name="+ child").click()
    expect(field).to_have_value("[[[1, 1], [2, -3]], [[5, 7], [-2, -4], 0]]")
    root.get_by_role("button", name="remove").click()
    root.get_by_role("button", name="copy").click()
    expect(root.get_by_role("note")).to_contain_text("Copied")
    assert (
        mv.search(page.evaluate("navigator.clipboard.readText()")).problem.root.scores == EIGHT[:4]
    )


def test_an_edit_during_play_and_a_switch_of_algorithm(server, page):
    server.open(page, server.write(ON_EIGHT))
    root = show(page, 0)
    root.get_by_role("button", name="code").click()  # each algorithm's code has its own place
    expect(root.locator("svg")).not_to_contain_text("Call stack")
    places = "nodes => nodes.map(node => node.parentNode.getAttribute('transform'))"
    before = root.locator("[data-hit]").evaluate_all(places)
    root.get_by_label("Algorithm").select_option("α-β, keep ties")
    expect(root.locator("svg")).to_contain_text("cut only if α > β")
    assert root.locator("[data-hit]").evaluate_all(places) == before
    root.get_by_role("button", name="next cut").click()
    says(root, "Cut: α = 2 > β = 1")
    root.get_by_label("Speed").select_option("4×")
    root.get_by_title("Play or pause").click()
    root.get_by_label("Scores").fill("3 5 2 9")
    press(page, "Enter")
    says(root, "The optimal value is 3")
    at_step(root, len(mv.search([3, 5, 2, 9], "alphabeta").steps) - 1)


def test_two_dry_runs_and_one_shown_twice(server, page):
    server.open(page, server.write(ON_EIGHT, "mv.dry_run([3, 5, 2, 9])", "w"))
    first, other, twin = (show(page, n) for n in range(3))
    press(page, *["ArrowRight"] * 5)
    for root, step in ((first, 5), (other, 0), (twin, 5)):
        at_step(root, step)


def test_a_held_key_a_long_drag_a_reload_and_a_restart(server, page):
    run = mv.search(mv.TicTacToe())
    server.open(page, server.write(ON_EMPTY))
    root = show(page, 0)
    for _ in range(300):
        page.keyboard.down("ArrowRight")
    at_step(root, 300)
    track = root.locator(".noUi-base").bounding_box()
    root.get_by_role("slider").hover()
    page.mouse.down()
    for share in (0.3, 0.9, 0.6):
        page.mouse.move(track["x"] + share * track["width"], track["y"], steps=25)
        step, say = root.evaluate(
            "r => [r.querySelector('.mv-view').dataset.step, r.querySelector('p').textContent]"
        )
        assert say == run.steps[int(step)].sentence
    page.mouse.up()
    step = int(float(root.get_by_role("slider").get_attribute("aria-valuenow")))
    assert step > 900_000
    at_step(root, step)

    page.get_by_title(re.compile("^Save and create checkpoint")).click()
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    page.wait_for_timeout(1500)  # JupyterLab saves its layout after a pause
    page.reload()
    at_step(root, step)
    root.locator(".mv-view").focus()
    press(page, "ArrowRight")
    at_step(root, step + 1)

    restart(page)
    slide(root, 5000)
    expect(root.get_by_role("alert")).to_contain_text("run this cell again")
    at_step(root, step + 1)
    says(root, run.steps[step + 1].sentence)
    at_step(show(page, 0), 0)


def test_long_work_can_be_stopped_and_errors_are_shown(server, page):
    heuristic = "def guess(game):\n    while game.history[0] == '1': pass\n"
    heuristic += "    return 1 / (game.history[0] != '2')\n"
    server.open(
        page,
        server.write(f"{START}{heuristic}mv.dry_run(mv.ConnectFour('4'), depth=2, evaluate=guess)"),
    )
    root = show(page, 0)
    field = root.get_by_label("Columns played")
    field.fill("1")
    press(page, "Enter")
    expect(root.get_by_role("alert")).to_contain_text("Python is busy")
    page.get_by_title(re.compile("^Interrupt the kernel")).click()
    expect(root.get_by_role("note")).to_contain_text("Stopped")
    field.fill("2")
    press(page, "Enter")
    expect(root.get_by_role("alert")).to_contain_text("in guess: `return 1 /")
    root.get_by_title("Last step").click()
    says(root, "the estimated value is ≈1")


def test_setting_up_a_board_and_playing(server, page):
    server.open(page, server.write(ON_EMPTY, "mv.play()"))
    root = show(page, 0)
    hit(root, "n").click()
    for cell in (1, 2, 2):
        root.get_by_title(f"Cell {cell}").click()
    expect(root.get_by_label("Board")).to_have_value("XO./.../...")
    root = show(page, 1)
    expect(root.get_by_label("prefer fast wins")).to_be_checked()
    for cell, reply in ((1, "played cell 5"), (2, "played cell 3"), (4, "cell 7. You lose")):
        hit(root, f"move {cell}").click()
        says(root, reply)
    root.get_by_role("button", name="why this move?").click()
    says(root, "The best move for MAX (O) is cell 7")
    go_back(root)
    root.get_by_role("button", name="undo").click()
    says(root, "played cell 3. Your move")


@pytest.mark.parametrize("source", [f"{EIGHT}", "scores(243)", "mv.TicTacToe()"])
def test_presenting(server, page, source):
    server.open(page, server.write(f"{START}mv.dry_run({source}, 'alphabeta')"))
    root = show(page, 0)
    present(root)
    expect(root.locator("svg")).not_to_contain_text("Call stack")
    assert root.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}
    for step in range(1, 17):
        press(page, "PageDown")
        at_step(root, step)
        assert faults(root, 20) == []
    assert all(bar.bounding_box()["y"] >= 660 for bar in root.locator(".mv-bar").all())
    if source == f"{EIGHT}":
        root.get_by_label("Scores").fill("3 5 x 9")
        press(page, "Enter")
        expect(root.get_by_role("alert")).to_be_in_viewport(ratio=1)
        expect(root.locator(".mv-view")).to_be_focused()
        root.get_by_role("button", name="hide").click()
        expect(hit(root, "n.1.0.0").locator("..")).to_have_text("?")
        hit(root, "n.0.0.0").click()
        page.keyboard.type("0\n")
        expect(hit(root, "n.0.0.0").locator("..")).to_have_text("0")
    press(page, "End")
    says(root, "The optimal value is")
    assert faults(root, 20) == []
    press(page, "Escape")
    expect(root.locator("svg")).to_contain_text("Call stack")


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_themes_and_accessibility(server, page, theme):
    cells = [
        "mv.practice([3, 5, 2, 9], 'alphabeta', mode='exam')",
        "mv.play()",
        "mv.dry_run(mv.TicTacToe())",
    ]
    server.open(page, server.write(ON_EIGHT, *cells))
    roots = [show(page, n) for n in range(4)]
    for root in (roots[0], roots[3]):
        root.get_by_title("Last step").click()
        says(root, "optimal")
    page.evaluate("dark => { document.body.dataset.jpThemeLight = !dark }", theme == "Dark")
    ink = "rgb(236, 239, 243)" if theme == "Dark" else "rgb(27, 31, 36)"
    expect(hit(roots[0], "n.0.0.0").locator("../*[local-name()='text']")).to_have_css("fill", ink)
    assert serious_faults(page) == []


@pytest.mark.parametrize("app", ["notebook", "voila"])
def test_other_hosts(page, tmp_path, app):
    if not find_spec(app):
        missing(app)
    server = lab.Server(tmp_path, app)
    try:
        name = server.write(ON_EIGHT)
        if app == "voila":
            page.goto(f"{server.url}/voila/render/{name}")
        else:
            server.open(page, name, "notebooks")
            show(page, 0)
        root = page.locator(".mv-root")
        root.get_by_title("Last step").click()
        root.get_by_label("Scores").fill("3 5 2 9")
        press(page, "Enter")
        says(root, "The optimal value is 3")
        assert faults(root) == []
        expect(page.locator(".mv-still:visible")).to_have_count(0)
    finally:
        server.stop()


@pytest.mark.parametrize("size", [(1280, 720), (375, 667), (667, 375)])
def test_an_exported_page(page, tmp_path, size):
    name = "</script><b>$5_$&"
    file = mv.save(mv.search({name: [[3, 5], [2, 9]]}, "alphabeta"), tmp_path / "run.html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(file.as_uri())
    root = page.locator(".mv-root")
    says(root, f"Start at {name}.")
    root.get_by_role("button", name="cut").click()
    says(root, "Cut:")
    expect(root.locator("svg")).to_contain_text(name)
    assert faults(root) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
    assert serious_faults(page) == []
    root.get_by_role("button", name="present").click()
    has_room_below = size[1] > size[0]
    expect(root.locator("svg", has_text="Call stack")).to_have_count(int(has_room_below))
    expect(root.get_by_role("button", name="exit")).to_be_in_viewport(ratio=1)
    assert faults(root, 20 if size[0] > 1000 else 12) == []
    root.get_by_label("Speed").select_option("16×")
    root.get_by_role("button", name="play").click()
    says(root, "The optimal value is 3")
    expect(root.locator(".mv-message")).to_be_hidden()
    assert requests == [file.as_uri()]


def overlaps(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    across = min(a["x"] + a["width"], b["x"] + b["width"]) - max(a["x"], b["x"])
    down = min(a["y"] + a["height"], b["y"] + b["height"]) - max(a["y"], b["y"])
    return across > 0.5 and down > 0.5


def restart(page):
    page.get_by_title(re.compile("^Restart the kernel( \\(|$)")).click()
    page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(page.locator(".mv-root.jupyter-widgets-disconnected").first).to_be_attached()
    page.wait_for_selector(".jp-Notebook-ExecutionIndicator[data-status=idle]", state="attached")


def test_slow_searches_lose_no_action(server, page):
    slow = "def slow(node):\n    time.sleep(0.7)\n    return min(node.scores)\n"
    server.open(
        page, server.write(f"{START}{slow}mv.dry_run([3, 5, 2, 9], depth=1, evaluate=slow)")
    )
    root = show(page, 0)
    press(page, "End")
    hit(root, "n.0.0").click()
    page.keyboard.type("4\n")
    hit(root, "n.1.0").click()
    page.keyboard.type("7")
    expect(root.get_by_label("Scores")).to_have_value("4 5 2 9")  # redrawn under the open box
    page.keyboard.type("\n")
    hit(root, "n.1.1").click()
    page.keyboard.type("6\n")
    expect(root.get_by_label("Scores")).to_have_value("4 5 7 6")
    says(root, "the estimated value is ≈6")


def test_a_double_click_is_one_move(server, page):
    server.open(page, server.write(f"{START}w = mv.play(mv.ConnectFour(), depth=1)\nw", "w.game"))
    root = show(page, 0)
    hit(root, "move 1").dblclick(delay=120)
    root.get_by_label("show values").check()
    says(root, "Each number is")
    expect(run_cell(page, 1)).to_contain_text("ConnectFour('14')")


def test_jupyterlab_keeps_its_own_keys(server, page):
    name = server.write(ON_EIGHT, "1 + 1")
    server.open(page, name)
    root = show(page, 0)
    hit(root, "n.0").click()
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(1)
    press(page, "Control+s")
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    press(page, "Shift+Enter")
    expect(page.locator(".jp-CodeCell").nth(1)).to_have_class(re.compile("jp-mod-active"))


def test_a_message_covers_nothing_and_goes(server, page):
    server.open(page, server.write(ON_EIGHT, "mv.dry_run(mv.TicTacToe())"))
    root = show(page, 0)
    root.get_by_label("Scores").fill("1 2 3 4 5")
    press(page, "Enter")
    alert = root.get_by_role("alert")
    expect(alert).to_contain_text("Got 5 scores")
    assert "=" not in alert.inner_text()
    assert not any(overlaps(alert, part) for part in root.locator("svg, .mv-bar").all())
    press(page, "ArrowRight")
    expect(alert).to_have_count(0)
    expect(root.get_by_role("status")).to_have_text(re.compile("^A calls B"))
    root = show(page, 1)
    root.get_by_role("button", name="set up").click()
    expect(root.locator("svg")).not_to_have_attribute("width", "848")
    assert not overlaps(root.locator(".mv-pad"), root.locator("svg"))
    assert faults(root) == []


def test_the_arrows_step_after_each_control(server, page):
    server.open(page, server.write(ON_EIGHT, "mv.practice([3, 5, 2, 9])"))
    root, field = show(page, 0), page.get_by_label("Scores")
    root.get_by_label("Algorithm").select_option("α-β, cut on ties")
    expect(root.locator("svg")).to_contain_text("alpha-beta")
    press(page, "ArrowRight")
    at_step(root, 1)
    for step, name in enumerate(["+ child", "remove", "undo"], 2):
        hit(root, "n.1.1" if step < 4 else "n.1").click()
        text = field.input_value()
        root.get_by_role("button", name=name).click()
        expect(field).not_to_have_value(text)
        press(page, "ArrowRight")
        at_step(root, step)
    hit(root, "n.0.0.0").click()
    press(page, "C")
    says(root, "Cut: ")
    root = show(page, 1)
    root.get_by_role("button", name="show me").click()
    says(root, "its left value is 3")
    expect(root.locator(".mv-view")).to_be_focused()
    press(page, "ArrowRight")
    says(root, "calls its 2nd leaf")


def test_the_pad_shows_what_was_searched(server, page):
    server.open(page, server.write(f"{START}mv.dry_run(mv.TicTacToe('XOX/OOX/...'))"))
    root = show(page, 0)
    root.get_by_role("button", name="set up").click()
    root.get_by_title("Cell 2").click()
    expect(root.get_by_label("Board")).to_have_value("X.X/OOX/...")
    expect(root.locator(".mv-pad")).to_have_text(re.compile(r"^X\sXOOX\s*$"))
    root.get_by_label("Board").fill(".........")
    press(page, "Enter")
    expect(root.locator(".mv-pad")).to_have_text(re.compile(r"^\s*$"))


def test_an_edited_leaf_stays_in_view_when_presenting(server, page):
    server.open(page, server.write(f"{START}mv.dry_run([n % 10 for n in range(27)])"))
    root = show(page, 0)
    present(root)
    hit(root, "n.2.1.1").click()
    page.keyboard.type("100\n")
    expect(hit(root, "n.2.1.1").locator("..")).to_have_text("100")
    root.get_by_role("button", name="undo").click()
    expect(hit(root, "n.2.1.1").locator("..")).to_have_text("2")
    assert all(bar.bounding_box()["y"] >= 660 for bar in root.locator(".mv-bar").all())


def test_an_exported_page_on_a_tablet(page, tmp_path):
    file = mv.save(mv.search("Quiz 3\n3 5 2 9"), tmp_path / "run.html")
    page.set_viewport_size({"width": 820, "height": 1180})
    page.goto(file.as_uri())
    root = page.locator(".mv-root")
    expect(root.locator("svg")).to_contain_text("Call stack")
    assert page.get_by_role("heading", name="Quiz 3").bounding_box()["height"] > 15
    page.mouse.click(5, 1100)
    press(page, "ArrowRight")
    says(root, "A calls B")


@pytest.mark.parametrize("presenting", [False, True])
def test_dragging_an_unknown_leaf(server, page, presenting):
    server.open(page, server.write(f"{START}mv.dry_run([[2, 7], [4, 5, 9]], 'alphabeta')"))
    root = show(page, 0)
    hit(root, "n.1.0").click()
    root.get_by_role("button", name="what if?").click()
    says(root, "Now x = 4. For 2 < x ≤ 5: the value is x")
    if presenting:
        present(root)
    else:
        assert root.bounding_box()["height"] <= 599
    track = lab.box_of(hit(root, "track"))
    tag = lab.box_of(root.get_by_text("x = 4", exact=True))
    page.mouse.move(tag["x"] + 2, tag["y"] + tag["height"] / 2)
    page.mouse.down()
    page.mouse.move(track["x"] + 20, track["y"] + 90, steps=8)
    says(root, "For x ≤ 2: the value is 2, MAX goes to B, and the 5 and the 9 are skipped")
    expect(root.locator("svg")).to_contain_text("C≤-")
    page.mouse.up()
    press(page, "End")
    says(root, "For x > 5: the value is 5")
    assert faults(root.locator(".mv-root"), 20 if presenting else 12) == []
    press(page, "Escape")
    go_back(root)
    expect(root.get_by_label("Scores")).to_have_value("[[2, 7], [4, 5, 9]]")


def test_progress_is_not_red_and_leaves_nothing(server, page):
    slow = "mv.search(mv.TicTacToe(), depth=2, evaluate=lambda _: time.sleep(0.05) or 0).value"
    server.open(page, server.write(START + slow))
    output = run_cell(page, 0, wait=False).locator(".jp-OutputArea")
    expect(output).to_contain_text("Searching: ")
    assert output.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    expect(output).to_have_text(re.compile(r"^\s*\[1\]:\s*0\s*$"))


def test_an_svg_file_keeps_its_spaces(page, tmp_path):
    file = tmp_path / "still.svg"
    widget = mv.dry_run(EIGHT)
    widget.step = 29
    file.write_text(svg.document(widget.still()), encoding="utf-8")
    page.goto(file.as_uri())
    line = page.locator("text", has_text="return scores[index]")
    assert line.evaluate("text => text.getNumberOfChars()") == len(" " * 8 + "return scores[index]")
    variables = page.locator("text", has_text="left = 5")
    assert variables.evaluate("text => text.getNumberOfChars()") == len("left = 5   right = 7")


@pytest.mark.parametrize("size", [(1366, 650), (440, 800)])
@pytest.mark.parametrize("source", [f"{EIGHT}", "mv.EXAMPLES['first cut'], 'alphabeta'"])
def test_the_step_buttons_are_on_a_small_screen_with_the_picture(server, page, source, size):
    server.open(page, server.write(f"import minimax_viz as mv\nmv.dry_run({source})"))
    root = show(page, 0)
    page.set_viewport_size({"width": size[0], "height": size[1]})
    if size[0] < 600:
        page.keyboard.press("Control+b")  # the sidebar would take the whole width
    notebook = page.locator(".jp-WindowedPanel-outer")
    eventually(
        lambda: root.bounding_box()["height"] <= notebook.bounding_box()["height"], "it to fit"
    )
    assert faults(root) == []

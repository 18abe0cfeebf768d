"""Practice in real JupyterLab, done as a student would."""

import pytest
from playwright.sync_api import expect

from ...by_hand import Learner
from ...core.test_browser import START, hit, press, says
from ...lab import box_of, faults, run_cell, show
from .test_practice import BOUNDS, DICE

pytestmark = pytest.mark.slow
EXAM = {
    "value n.0": "3",
    "beta n.0": "3",
    "value n.1": "2",
    "alpha n.1": "3",
    "beta n.1": "2",
    "value n": "3",
    "alpha n": "3",
}


@pytest.mark.parametrize("right", [True, False])
@pytest.mark.parametrize("device", ["mouse", "keyboard"])
def test_an_exam(server, page, device, right):
    server.open(page, server.write(f"{START}mv.practice([3, 5, 2, 9], 'alphabeta', mode='exam')"))
    root = show(page, 0)
    answers = EXAM | {"cut n.1.1": None, "n.0": None} | ({} if right else {"value n.0": "5"})
    if device == "mouse":
        for name, text in answers.items():
            hit(root, name).click()
            page.keyboard.type(text or "")
        root.get_by_role("button", name="check").click()
    else:
        for _ in range(root.locator('[data-hit][tabindex="0"]').count()):
            press(page, "Tab")
            name = page.evaluate("document.activeElement.dataset.hit")
            if name in answers:
                page.keyboard.type(f"{answers.pop(name) or ''}\n")
        assert not answers
        for _ in range(40):
            if page.evaluate("document.activeElement.textContent") != "check":
                press(page, "Shift+Tab")
        press(page, "Enter")
    says(root, "All right!" if right else "max for min")
    assert faults(root) == []
    if not right:
        root.get_by_role("button", name="show me").click()
        says(root, "B has tried every child and returns 3")


def test_undo_brings_the_answers_back_after_the_cell_is_run_again(server, page):
    server.open(page, server.write(f"{START}mv.practice([3, 5, 2, 8], mode='exam')"))
    root = show(page, 0)
    root.get_by_role("button", name="another one").click()
    expect(root.get_by_role("button", name="undo")).to_be_enabled()
    hit(root, "value n.0").click()
    page.keyboard.type("77\n")
    expect(root.locator("svg")).to_contain_text("77")
    picture = root.locator("svg").text_content()
    run_cell(page, 0)
    expect(root).to_contain_text("Press undo to get your last work back.")
    expect(root.locator("svg")).not_to_contain_text("77")
    root.get_by_role("button", name="undo").click()
    expect(root.locator("svg")).to_have_text(picture)


def test_predicting_by_keyboard(server, page):
    server.open(page, server.write(f"{START}mv.practice([3, 5, 2, 9], 'alphabeta')"))
    root = show(page, 0)
    press(page, "Tab")
    answers = "-inf inf 3 3 go 3 3 3 3 go 3 inf 2 2 cut 3 3 go".split()  # noqa: SIM905
    for number, answer in enumerate(answers, 1):
        expect(root.locator(".mv-count")).to_contain_text(f"question {number} of")
        press(page, *["Shift+Tab"] * (answer == "cut"))
        page.keyboard.type("\n" if answer in ("go", "cut") else f"{answer}\n")
    says(root, "All right!")


ON_DICE = "[7, mv.chance((0.5, [1, 4]), (0.5, 9)), mv.chance((0.25, [9, 10]), (0.75, [8, 6, 7]))]"


def caption_fits(root):
    return root.get_by_role("status").evaluate("p => p.scrollHeight <= p.clientHeight + 1")


def test_predicting_with_chance_and_bounds_and_a_mistake_at_each_box(server, page):
    server.open(page, server.write(f"{START}mv.practice({ON_DICE}, 'alphabeta', bounds=(0, 10))"))
    root = show(page, 0)
    for number, ((path, field), answer) in enumerate(Learner(DICE, **BOUNDS).steps, 1):
        expect(root.locator(".mv-count")).to_contain_text(f"question {number} of")
        node = ".".join(["n", *map(str, path)])
        if field == "move":
            hit(root, f"n.{answer}").press("Enter")
        elif field == "cut":
            hit(root, f"cut {node}" if answer else node).press("Enter")
        else:
            hit(root, f"{field} {node}").click()
            page.keyboard.type("77\n")
            says(root, "Not yet.")
            assert caption_fits(root)
            page.keyboard.type(f"{float(answer):.2f}\n")
    says(root, "All right!")
    assert faults(root) == []


def test_an_exam_from_right_to_left_with_signs_and_a_switch_of_mode(server, page):
    call = "mv.practice([9, 2, 5, 3], 'alphabeta', mode='exam', order='right-to-left')"
    server.open(page, server.write(START + call))
    root = show(page, 0)
    says(root, "Search from right to left")
    for name, text in (EXAM | {"value n.1": "<=2", "value n": "≥3"}).items():
        hit(root, name).click()
        page.keyboard.type(f"{text}\n")
    hit(root, "cut n.1.1").press("Enter")
    assert box_of(hit(root, "n.0"))["x"] > box_of(hit(root, "n.1"))["x"]
    hit(root, "n.0").click()
    root.get_by_label("Mode").select_option("predict each step")
    says(root, "are kept")
    root.get_by_label("Mode").select_option("fill in, then check")
    expect(root.locator("svg")).to_contain_text("≤2")
    root.get_by_role("button", name="check").click()
    says(root, "All right!")

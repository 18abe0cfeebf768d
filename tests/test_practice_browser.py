"""Practice in real JupyterLab, done as a student would."""

import pytest
from playwright.sync_api import expect

from .lab import faults, show
from .test_browser import START, hit, press, says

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

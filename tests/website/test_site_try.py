"""The site's try page: any tree from a link."""

import re
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

import minimax_viz as mv
from website.python.in_browser.try_page import Page

from .. import lab, sites
from ..core.test_browser import at_step, go_back, hit, present, press, says, serious_faults

pytest_plugins = ["tests.site_fixtures"]


class Channel(list):
    """The browser's end, which keeps what it is sent."""

    send = list.append


def opened(query):
    """The widget of an address, if any, and all that its page has been sent."""
    page = Page(Channel())
    page.load(query)
    return next(iter(page.widgets.values()), None), page.channel


@pytest.mark.parametrize(
    ("query", "value", "leaves"),
    [
        ("tree=3,5,2,9", 3, 4),
        ("tree=3+5%0D%0A2+9&algorithm=Alpha-Beta", 3, 3),
        ("tree=[[3,5],[3,9]]&algorithm=alphabeta&cut_on_equal=False", 3, 4),
        ("tree=[[3,5],[2,9]]&first=min", 5, 4),
        ("tree=[[3,5],[2,9]]&algorithm=alphabeta&order=right-to-left", 3, 4),
        ("tree=1,2,3,4,5,6,7,8,9&branching=3", 7, 9),
        ("tree=[7,[1,9]]&levels=max,chance&algorithm=alphabeta&bounds=0,10", 7, 2),
        ("board=XOX/OOX/...", 10, 5),
        ("tree=xox%0Aoox%0A___", 10, 5),
        ("board=XOX/OOX/...&to_move=O&algorithm=alphabeta&order=8", 10, 3),
    ],
)
def test_an_address_gives_its_search(query, value, leaves):
    widget, (answer,) = opened(query)
    assert answer["message"] == ""
    assert (widget.run.value, len(widget.run.leaves)) == (value, leaves)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("tree=3,5&depth=two", "depth must be a whole number, not 'two'."),
        ("tree=3,5&board=XO./.X./..O", "both a tree and a board"),
        ("tree=XO./.X./..", "Got 8 cells"),
        ("tree=3,5&to_move=O", "to_move= does not go with a tree of scores"),
        ("board=XO./.X./..O&first=min", "first= does not go with a board"),
        ("tree=[7,[1,9]]&levels=max,chance&algorithm=alphabeta&table=maybe", "table must be"),
    ],
)
def test_a_bad_option_is_named(query, message):
    widget, (answer,) = opened(query)
    assert widget is None
    assert message in answer["message"]


@pytest.mark.parametrize("text", ["1 2 3 4 5 6 7", "[[3, 5], [2", "print(6 * 7)", "[2**3, 1]"])
def test_bad_text_gets_the_readers_message(text):
    with pytest.raises(mv.InputError) as error:
        mv.score_tree(text)
    _, (answer,) = opened(urlencode({"tree": text}))
    assert answer["message"].startswith(error.value.args[0])
    assert answer["text"] == text


def test_the_links_that_the_teacher_is_given():
    lesson = (sites.ROOT / "notebooks/09-for-teachers.ipynb").read_text(encoding="utf-8")
    (_, (exam,)), (worst, _) = map(opened, re.findall(r"`try/\?(.+?)`", lesson))
    assert exam["message"] == "" and (worst.run.value, worst.run.cuts) == (7, 0)


def test_an_unknown_option_is_pointed_out():
    widget, (answer,) = opened("tree=3,5&algoritm=alphabeta")
    assert widget.run.value == 5
    assert answer["message"] == "Not an option, and so left out: algoritm."


@pytest.mark.parametrize(
    "query", ["tree=3,5,2,9&first=min&order=right-to-left", "board=XOX/OOX/...&to_move=O"]
)
def test_the_address_after_an_edit_gives_the_same_search(query):
    widget, sent = opened(query)
    widget.method.value = "α-β, keep ties"
    again, _ = opened(sent[-1]["address"])
    assert "alphabeta" in again.python
    assert again.python == widget.python


@pytest.mark.slow
def test_a_tree_from_the_front_page_to_a_link(page, host, site):
    page.goto(f"{site}/")
    box = page.get_by_label("A tree of scores, or a tic-tac-toe board")
    box.fill("[[3, 5], [2, <b>9]]")
    page.get_by_label("Algorithm").select_option("Alpha-beta")
    page.get_by_role("button", name="Search it").click()
    page.locator(".course-notice", has_text="<b>").wait_for()
    expect(box).to_have_value("[[3, 5], [2, <b>9]]")
    box.fill("[[3, 5], [2, 9]]")
    box.press("Enter")

    root = page.locator(".mv-root").first
    page.wait_for_selector(".mv-view[data-step]:focus")
    assert sum(dict(host.sent).values()) < 20_000_000
    expect(page.locator(".jp-Cell, form:visible, .course-notice:visible")).to_have_count(0)
    expect(root).to_be_in_viewport(ratio=1)
    press(page, "ArrowRight")
    at_step(root, 1)
    assert lab.faults(root) == [] == serious_faults(page)
    press(page, "End")
    hit(root, "n.0.0").click()
    page.keyboard.type("4\n")
    page.wait_for_url(re.compile("tree=4"))
    address = dict(parse_qsl(urlsplit(page.url).query))
    assert address.items() >= {"tree": "4 5 2 9", "algorithm": "alphabeta"}.items()

    root.get_by_role("button", name="what if?").click()
    go_back(root)
    present(root)
    assert root.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}
    root.get_by_role("button", name="exit").click()

    page.get_by_role("button", name="Practice").click()
    page.locator(".mv-root:has-text('hint') [data-edit]").click()
    page.keyboard.type("4\n")
    says(root, "B's α is not 4")
    page.get_by_role("button", name="Step through").click()
    root.get_by_role("button", name="undo").click()
    page.wait_for_url(re.compile("tree=3"))

    page.goto(f"{site}/try/?tree=[[3,5],[x,9]]&algorithm=alphabeta")
    page.wait_for_selector(".mv-view[data-step]:focus")
    press(page, "Home")
    says(root, "For x ≤ 3: the value is 3")

"""What is on the try page is what its address holds."""

import random
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from minimax_viz.core.picture.svg import document
from website.python.in_browser.try_page import Page

from ..core.test_browser import at_step, hit, press, says
from ..core.test_coming_back import enter
from ..core.test_records import act, on_show
from ..wandering import expect_picture, picture, wander
from .test_site_try import Channel

pytest_plugins = ["tests.site_fixtures"]
EACH_KIND = [
    "tree=Quiz+3%0A3,5,2,9",
    "tree=[[2,7],[x,5,9]]&algorithm=alphabeta",
    "tree=3,5,2,9&algorithm=alphabeta&practice=predict",
]
MORE = [
    "tree=1,2,3,4,5,6,7,8&levels=min,chance,max&bounds=-9,9&hide_leaves=1",
    "tree={top: [left -> 3, right -> [2, 9]]}&order=right-to-left",
    "board=XO./.X./..O&prefer_fast_wins=true",
    "board=XOX/OOX/...&to_move=O&practice=exam",
    "tree=1,2,3,4,5,6,7,8,9&first=min&title=Exam&practice=exam",
]


def page_at(query):
    page = Page(Channel())
    page.load(query)
    assert page.channel[-1]["message"] == ""
    return page


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("query", EACH_KIND + MORE)
def test_the_address_gives_the_same_picture_after_any_actions(query, seed):
    page, rng = page_at(query), random.Random(f"{query} {seed}")
    for _ in range(8):
        for _ in range(3):
            act(on_show(page.shown), rng)
        on_show(page.shown).save()  # as a ping does
        again = page_at(page.query).shown
        assert document(on_show(again).still()) == document(on_show(page.shown).still())
        again.close()


def test_what_a_teacher_would_write_by_hand_stays_readable():
    page = page_at("tree=Quiz+3%0A3,5,2,9")
    widget = page.shown
    widget.editor.field.value = "4 5 2 9"
    widget.method.value = "α-β, keep ties"
    widget.hide.value = True
    widget.step = 3
    assert dict(parse_qsl(page.channel[-1]["address"])) == {
        "tree": "4 5 2 9",
        "title": "Quiz 3",
        "algorithm": "alphabeta",
        "cut_on_equal": "false",
        "hide_leaves": "true",
        "step": "3",
    }


@pytest.mark.parametrize(
    "rest", ['state={"selected":"n.7"}', 'state={"before":{"pyt', "state=[1]", "step=two"]
)
def test_a_damaged_address_still_gives_its_tree_and_says_so(rest):
    page = Page(Channel())
    page.load(f"tree=3,5&{rest}")
    assert "damaged" in page.channel[-1]["message"]
    assert (page.shown.text, page.shown.step) == ("3 5", 0)


def address(page):
    return dict(parse_qsl(urlsplit(page.url).query))


@pytest.mark.slow
def test_the_address_in_a_fresh_tab_gives_the_same_picture(page, site):
    root, other = page.locator(".mv-root").first, page.context.new_page()
    for query in EACH_KIND:
        page.goto(f"{site}/try/?{query}")
        wander(root, random.Random(query), 12)
        link, wanted = None, None
        while (link, wanted) != (now := (page.url, picture(root))):  # until it is at rest
            link, wanted = now
            page.wait_for_timeout(1500)
        other.goto(link)
        expect_picture(other.locator(".mv-root").first, wanted)


@pytest.mark.slow
def test_a_newcomer_is_not_left_stuck(page, site):
    root = page.locator(".mv-root").first
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{site}/")
    root.get_by_role("button", name="next").click()
    page.get_by_role("link", name="Change these scores").click()
    expect(root.get_by_label("Scores")).to_have_value("1 1 2 -3 5 7 -2 -4")
    at_step(root, 1)

    enter(root, "3 5 x 9")
    says(root, "Now x =")
    page.go_back()
    enter(root, "xox/oox/...")
    says(root, "X is MAX")
    enter(root, "3 5 2 9", "Board")
    hit(root, "n.1.1").wait_for()
    expect(root.get_by_role("alert")).to_have_count(0)
    page.get_by_role("button", name="Practice").click()
    for number in (2, 3):
        expect(root.locator(".mv-count")).to_contain_text(f"question {number - 1} of")
        press(page, "3", "Enter")
    says(root, "Right.")

    options = {"bounds": "0,10", "hide_leaves": "true", "title": "Quiz"}
    page.goto(f"{site}/try/?{urlencode({'tree': '[3, 5', 'algorithm': 'Alpha-Beta'} | options)}")
    box = page.get_by_label("A tree of scores")
    expect(box).to_have_value("[3, 5", timeout=120_000)
    box.fill("[3, 5]")
    box.press("Enter")
    hit(root, "n.0").wait_for()
    assert address(page) == {"tree": "[3, 5]", "algorithm": "alphabeta"} | options

"""Stepping, editing and presenting in Firefox, and the exported page in WebKit too."""

import contextlib
import shutil

import pytest

import minimax_viz as mv

from .. import lab, sites, webdriver
from ..conftest import missing
from ..oracle import EIGHT
from ..webdriver import CONTROL, END, ENTER, PAGE_UP, RIGHT, eventually

pytestmark = pytest.mark.slow


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            missing(program)


@pytest.fixture
def firefox(tmp_path_factory):
    need("firefox-esr")
    with webdriver.firefox(tmp_path_factory.mktemp("profile")) as browser:
        yield browser


@pytest.fixture
def webkit():
    need("WebKitWebDriver", "xvfb-run")
    with webdriver.webkit() as browser:
        yield browser


def faults(browser, smallest):
    source = (sites.ROOT / "tests/legibility.js").read_text().replace("export ", "")
    root = "document.querySelector('.mv-root')"
    return browser.evaluate(f"{source}; return faults({root}, {smallest})")


def step(browser):
    browser.wait_for(".mv-count", "step 0 of 43")
    browser.evaluate("document.querySelector('.mv-root').scrollIntoView()")
    browser.type(".mv-view", RIGHT * 2)
    browser.wait_for(".mv-count", "step 2 of 43")
    assert faults(browser, 12) == []
    browser.type(".mv-view", END)
    browser.wait_for(".mv-root [role=status]", "The optimal value is 1")


def edit(browser):
    browser.click('[data-hit="n.1.1.0"]')
    browser.type(".mv-input", "6" + ENTER)
    browser.wait_for(".mv-root [role=status]", "The optimal value is 6")


def present(browser):
    browser.evaluate("document.onfullscreenchange = () => document.body.dataset.full = true")
    browser.click(".mv-go-present")
    browser.wait_for("body[data-full]")  # the buttons move until the full screen has come
    browser.wait_for(".mv-presenting .mv-go-present", "exit")
    browser.type(".mv-view", PAGE_UP)
    browser.wait_for(".mv-count", "step 42 of 43")
    assert browser.evaluate("return document.querySelector('.mv-root').clientWidth == innerWidth")
    # The window and then the picture take their new sizes, each in its own time.
    eventually(lambda: not faults(browser, 20), "a legible picture")
    browser.click(".mv-go-present")
    browser.wait_for(".mv-root:not(.mv-presenting) .mv-go-present", "present")


def use_the_first_widget(browser):
    for act in (step, edit, present):
        act(browser)


def test_jupyterlab_in_firefox(firefox, tmp_path):
    def connected():
        with contextlib.suppress(OSError):  # the list fails while a kernel starts
            return any(kernel["connections"] for kernel in server.api("kernels"))

    server = lab.Server(tmp_path)
    try:
        name = server.write(f"import minimax_viz as mv\nmv.dry_run({EIGHT})")
        firefox.goto(f"{server.url}/lab/tree/{name}?token={server.token}")
        eventually(connected, "the kernel")
        firefox.wait_for("#jp-main-statusbar", "(ipykernel) | Idle")
        firefox.wait_for("body:not(:has(#jupyterlab-splash))")
        firefox.click(".jp-CodeCell .cm-content")
        firefox.type(".jp-CodeCell .cm-content", CONTROL + ENTER)
        use_the_first_widget(firefox)
        firefox.type(".mv-view", CONTROL + "z")
        firefox.wait_for("""[data-hit="n.1.1.0"][data-edit="-2"]""")
    finally:
        server.stop()


def test_the_site_in_firefox(firefox, built_site):
    with sites.Host(built_site.parent) as host:
        firefox.goto(f"{host.url}/{built_site.name}/")
        firefox.wait_for(".mv-view[data-step]:not([data-step='0'])")
        firefox.click(".start")
        firefox.wait_for(".course-opened")  # the lesson has run by itself
        use_the_first_widget(firefox)


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_an_exported_page(name, request, tmp_path):
    browser = request.getfixturevalue(name)
    browser.goto(mv.save(mv.search(EIGHT), tmp_path / "run.html").as_uri())
    step(browser)
    present(browser)

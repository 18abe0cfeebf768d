"""A user who presses whatever is there, and the picture that they end up looking at."""

import difflib
import re

# The picture with every attribute of every shape, its sentence and its count.
PICTURE = (
    """root => ["svg", "[role=status]", ".mv-count"].map(s => root.querySelector(s).innerHTML)"""
)
ACT = """(root, [kind, first, second]) => {
  const pick = (all, share) => all[Math.floor(share * all.length)];
  const shown = selector => [...root.querySelectorAll(selector)].filter(e => e.checkVisibility());
  if (kind == "hit") {
    const likely = "[data-edit], [tabindex='0'][data-hit]";
    const hit = pick(shown(second < 0.4 ? likely : "[data-hit]"), first);
    hit?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    return Boolean(root.querySelector(".mv-input"));
  }
  const others = ".mv-go-present, .mv-go-play, .mv-speed *, [title^=Copy], :disabled";
  const control = pick(shown(`:is(button, select, [type=checkbox]):not(${others})`), first);
  if (control.matches("select")) {
    control.selectedIndex = Math.floor(second * control.length);
    control.dispatchEvent(new Event("change", { bubbles: true }));
  } else control.click();
}"""
# Each message to the kernel takes this long, and they stay in order.
SLOW_LINK = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), 300) }"""


def wander(root, rng, actions):
    """Press controls and parts of the picture, and end with a quick run of steps."""
    page = root.page
    for kind in rng.choices(["hit", "control"], k=actions):
        root.locator(".mv-view[data-step]").focus()
        if root.evaluate(ACT, [kind, rng.random(), rng.random()]):
            page.keyboard.type(f"{rng.choice([2, 3, 9])}\n")
        page.wait_for_timeout(80)
    root.locator(".mv-view[data-step]").focus()
    for _ in range(rng.choice([0, 7])):
        page.keyboard.press("ArrowRight")


def picture(root):
    root.locator(".mv-view[data-step]").wait_for()
    return root.evaluate(PICTURE)


def expect_picture(root, wanted):
    """Wait for it, or else show what differs."""
    for _ in range(200):
        if picture(root) == wanted:
            return
        root.page.wait_for_timeout(100)
    parts = (re.split("(?=<)", "<".join(each)) for each in (wanted, picture(root)))
    raise AssertionError("\n".join(difflib.unified_diff(*parts, n=0)))

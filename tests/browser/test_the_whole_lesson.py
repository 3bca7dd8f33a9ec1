"""From the front page to the check's result, with nothing but what's on the screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import NO_PAUSES, TAPS, settled, wait_for_python

# The name and the middle of each control that's whole on the screen, and under nothing else.
IN_SIGHT = """() => [...document.querySelectorAll("article :is(a, button:not([aria-disabled]))")]
  .map((node) => [node, node.getBoundingClientRect()])
  .filter(([node, { x, y, width, height }]) => width && [y + 3, y + height - 3].every(
    (at) => node.contains(document.elementFromPoint(x + width / 2, at))))
  .map(([node, { x, y, width, height }]) => ({
    name: node.ariaLabel ?? node.querySelector("[role=img]")?.ariaLabel ?? node.textContent,
    widget: node.closest(".stud8-widget")?.dataset.name,
    at: [x + width / 2, y + height / 2],
  }))"""
# Whatever takes an answer in this widget, and is off the screen.
CUT_OFF = """(name) => [...document.querySelectorAll(
    `[data-name="${name}"] .s8-question :is(.s8-title, [data-do=choose], [data-do=move], input)`)]
  .filter((node) => { const { top, bottom } = node.getBoundingClientRect();
    return top < 45 || bottom > innerHeight + 3; })
  .map((node) => node.ariaLabel ?? node.textContent)"""
# A script's click isn't taken for half of a double tap, so the next needn't wait.
TAP = """([x, y]) => { const control = document.elementFromPoint(x, y).closest("a, button");
  control.click(); return control.matches("[data-onward]"); }"""
IS_READY = """() => !document.querySelector("[data-name^=guided] [data-tick], [aria-busy]")
  && !document.getAnimations().some((one) => one.playState === "running")"""


class Reader:
    """Never scrolls, and taps only what they can see."""

    def __init__(self, page):
        self.page, self.left = page, set()

    def tap(self, *names):
        self.page.wait_for_function(IS_READY)
        self.page.evaluate("() => new Promise((go) => requestAnimationFrame(go))")
        seen = [one for one in self.page.evaluate(IN_SIGHT) if one["widget"] not in self.left]
        found = next((one for name in names for one in seen if one["name"].startswith(name)), None)
        assert found, f"{self.page.url} shows only {[one['name'] for one in seen]}"
        if found["name"] == "Show me":
            assert not self.page.evaluate(CUT_OFF, found["widget"]), found["widget"]
        if self.page.evaluate(TAP, found["at"]):
            self.left.add(found["widget"])
        return found["name"]


@pytest.mark.parametrize("size", [(390, 664), (1280, 720)], ids=["phone", "laptop"])
def test_the_way_on_is_always_on_the_screen(new_profile, address, remember_python, size):
    window = dict(zip(("width", "height"), size, strict=True))
    page = new_profile(viewport=window, reduced_motion="reduce").new_page()
    page.add_init_script(NO_PAUSES)
    remember_python(page)
    page.goto(f"{address}book/start-here.html")
    reader, chapters = Reader(page), 0

    def turn_the_page(old):
        page.wait_for_url(lambda url: url != old)
        wait_for_python(page)
        reader.left.clear()

    here = page.url
    reader.tap("Play your first hand")
    turn_the_page(here)
    for name in (*TAPS, "Continue"):
        reader.tap(name)
    ways_on = ("Read on", "Continue", "Next:", "Take the players", "Next", "Deal on", "Show me")
    for _ in range(900):
        here = page.url
        if reader.tap(*ways_on).startswith(("Next:", "Take the players")):
            turn_the_page(here)
            chapters += 1
        if "exam" in page.url:
            break
    assert chapters == 11
    for name in ("Take the players", *["Skip"] * 10, "Finish"):
        reader.tap(name)
    settled(page)
    for part in page.locator(".s8-headline, .s8-topics, .s8-main").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".s8-topics li")).to_have_count(10)
    reader.tap("Go over your misses")
    expect(page.locator(".s8-question .s8-title")).to_be_in_viewport()

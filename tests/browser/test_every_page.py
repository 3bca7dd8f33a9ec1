"""Each chapter of the built book, used on a phone."""

import re

import pytest

from stud8lib.publish.chapters import chapters
from tests.browser.checks import assert_cpython_agrees, serious_faults
from tests.browser.support import (
    RECORDER,
    SAME_DEALS,
    scrolls_sideways,
    settled,
    wait_for_python,
    without_python,
)
from tests.support import ROOT

WRITTEN_ON_BACKS = """() => [...document.querySelectorAll(".s8-back")]
  .some((back) => getComputedStyle(back).fontSize !== "0px")"""

# Gives some answer, then presses one button of each kind as it appears, and opens every fold.
USE = """async (root) => {
  const idle = async () => {
    while (root.hasAttribute("aria-busy")) await new Promise((go) => setTimeout(go, 5));
  };
  const first = root.innerHTML;
  for (const field of root.querySelectorAll("input[name^=answer]")) {
    field.value = "20";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  for (const turn of [0, 1, 2, 3, 4, 5, 6, 0, 1, 2]) {
    root.querySelectorAll("[data-do=choose].s8-key")[turn]?.click();
    await idle();
  }
  const options = [...root.querySelectorAll("[data-do=choose]:not(.s8-key)")];
  if (!root.querySelector(".s8-key")) for (const option of options.slice(0, 2)) option.click();
  root.querySelector("[data-do=move].s8-tray")?.click();
  await idle();
  const done = new Set(["choose", "restart", "another", "clear", "step", "move", "again"]);
  for (const kind of ["taking", "undo-move", "typing", "hint", "bring-back"]) done.add(kind);
  const views = new Set([first, root.innerHTML]);
  for (;;) {
    const buttons = [...root.querySelectorAll("button[data-do]:not([aria-disabled])")];
    const fresh = (button) => !done.has(button.dataset.do) && button.ariaPressed !== "true";
    const next = buttons.find(fresh);
    if (!next) break;
    done.add(next.dataset.do);
    next.click();
    await idle();
    views.add(root.innerHTML);
  }
  for (const fold of root.querySelectorAll("details:not([data-do])")) fold.open = true;
  return views.size;
}"""
SMALL_TARGETS = """() => [...document.querySelectorAll(".s8 :is(button, summary, input, select)")]
  .filter((node) => {
    const { width, height } = node.getBoundingClientRect();
    // A suit's 13 keys share one row, and so do seven cards and All-in.
    const narrowest = node.matches(".s8-keys *, .s8-seats:has(.s8-pill) .s8-key") ? 24 : 43.9;
    return width && (width < narrowest || height < 43.9);
  })
  .map((node) => node.outerHTML)"""


@pytest.mark.parametrize("chapter", [path.stem for path in chapters()])
def test_a_chapter_as_it_opens_on_a_phone(chapter, new_profile, address):
    page = new_profile(reduced_motion="reduce").new_page()
    without_python(page)
    page.goto(f"{address}book/{chapter}.html")
    assert page.inner_text("body").startswith("Skip to main content")
    assert not re.search("</?(p|div|span)\\b", page.inner_text("body"))  # no markup shown as text
    assert not scrolls_sideways(page)
    assert not serious_faults(page)
    assert not page.evaluate(WRITTEN_ON_BACKS)
    assert not page.evaluate(SMALL_TARGETS)
    for image in page.locator("article .s8-chart").all():
        assert len(image.get_attribute("aria-label").split()) > 5


def test_every_kind_of_widget_in_use_on_a_first_visit(new_profile, address):
    page = new_profile(reduced_motion="reduce").new_page()
    page.add_init_script(RECORDER + SAME_DEALS)
    page.goto(f"{address}book/gallery.html")
    wait_for_python(page)
    for widget in page.locator(".stud8-widget").all():
        assert widget.evaluate(USE) > 1 or widget.get_by_label("Add hand-in files").count()
    settled(page)
    assert not scrolls_sideways(page)
    assert not serious_faults(page)
    assert not page.evaluate(SMALL_TARGETS)
    for summary in page.locator("details[data-do] > summary").all():
        summary.evaluate("summary => summary.click()")
    settled(page)
    assert_cpython_agrees(page.evaluate("traffic"))


def test_the_lesson_takes_at_most_fifty_eight_phone_screens(new_profile, address):
    page, screens = new_profile(viewport={"width": 390, "height": 664}).new_page(), 0
    without_python(page)
    for chapter in sorted(ROOT.glob("book/[01]*.ipynb"))[:11]:
        page.goto(f"{address}book/{chapter.stem}.html")
        screens += page.evaluate("document.documentElement.scrollHeight / innerHeight")
    assert screens <= 58

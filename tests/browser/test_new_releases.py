"""A reader's work outlasts a new release, even if its widget has moved."""

import json
import shutil

from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.browser.support import (
    NO_PAUSES,
    SAME_DEALS,
    UPDATE,
    answer_the_first_showdown,
    hosting,
    publish_again,
    seen,
)
from tests.support import load

# Types in the first box of a widget, and presses one button of most kinds.
WORK = """async (root) => {
  const idle = async () => {
    while (root.hasAttribute("aria-busy")) await new Promise((go) => setTimeout(go, 5));
  };
  const field = root.querySelector("input[type=text]:not([name=hand])");
  if (field) {
    field.value += "1";
    field.dispatchEvent(new Event("input", { bubbles: true }));
    // In any but the last of several boxes, Enter may just move on, and the typing is sent later.
    const boxes = root.querySelectorAll(`input[data-enter="${field.dataset.enter}"]`);
    const last = [...boxes].at(-1) ?? field;
    last.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  }
  const kinds = "new start stop next deal skip act choose move turn street beat topic tap add hint";
  for (const kind of kinds.split(" ")) {
    await idle();
    root.querySelector(`[data-do=${kind}]:not([aria-disabled], [aria-pressed=true])`)?.click();
  }
  await idle();
  root.querySelector("[data-do=skip]")?.click();
}"""

OWN_PAGES = {"settle_pot": "settle-a-pot.html", "exam": "exam.html"}

KINDS = """() => [...document.querySelectorAll(".stud8-widget")]
  .map((root) => [root.dataset.name.split("-")[0], !!root.querySelector("[data-do=restart]")])"""


def memory_is_kept(page):
    """It is made in the background, so this allows it a minute."""
    for _ in range(300):
        if any(name.endswith("memory") for name in page.evaluate("caches.keys()")):
            return True
        page.wait_for_timeout(200)
    return False


def gather_one_of_each(site):
    """Put the first widget of every kind on one page, but for two of the three that open links."""
    paths = sorted(site.glob("book/*.html"))
    pages = [BeautifulSoup(path.read_bytes(), "html.parser") for path in paths]
    roots = (root for page in pages for root in page.select(".stud8-widget"))
    kinds = {}
    for root in roots:
        kinds.setdefault(root["data-name"].split("-")[0], root)
    home = site / "book" / "01-the-game.html"
    page = BeautifulSoup(home.read_bytes(), "html.parser")
    for cell in page.select(".cell"):
        cell.extract()
    page.article.section.extend(root for kind, root in kinds.items() if kind not in OWN_PAGES)
    home.write_text(str(page), "utf-8")
    return set(kinds)


def test_every_widget_outlasts_a_reload_back_and_a_new_release(site, new_profile, tmp_path):
    copy = shutil.copytree(site, tmp_path / "site")
    kinds, chapters = gather_one_of_each(copy), ["01-the-game.html", *OWN_PAGES.values()]
    page, work = new_profile(service_workers="allow", reduced_motion="reduce").new_page(), {}
    page.add_init_script(SAME_DEALS + NO_PAUSES)
    with hosting(copy) as host:
        page.goto(host)
        page.wait_for_function("navigator.serviceWorker.controller", timeout=90_000)
        for chapter in chapters:
            page.goto(f"{host}book/{chapter}")
            seen(page)
            for widget in page.locator(".stud8-widget").all():
                widget.evaluate(WORK)
            work[chapter] = seen(page)
            kinds -= {kind for kind, has_work in page.evaluate(KINDS) if has_work}
            page.reload()
            assert seen(page) == work[chapter], chapter
            page.goto(f"{host}book/checklist.html")
            page.go_back()
            assert seen(page) == work[chapter], chapter
        assert not kinds
        assert memory_is_kept(page)
        _, new = publish_again(copy)
        page.evaluate(UPDATE)
        for chapter in chapters:
            page.goto(f"{host}book/{chapter}")
            assert seen(page) == work[chapter] and new in page.content(), chapter


def test_work_follows_a_question_to_its_new_page(visit, new_profile):
    page = visit("more-questions")
    answer_the_first_showdown(page)
    page.goto(page.url.replace("more-questions", "glossary"))
    page.evaluate("""() => {
      const key = Object.keys(localStorage).find((key) => key.includes("/more-questions/ask"));
      localStorage[key.replace("more-questions", "start-here")] = localStorage[key];
      delete localStorage[key];
    }""")
    page.go_back()
    expect(page.locator(".s8-headline")).to_have_text("✓ Nora scoops!")


def test_every_released_widget_is_still_on_its_page_or_says_that_it_moved_from_there(site):
    pages = {
        path.stem: BeautifulSoup(path.read_bytes(), "html.parser")
        for path in site.glob("book/*.html")
    }
    names = {
        page: {root["data-name"] for root in html.select(".stud8-widget")}
        for page, html in pages.items()
    }
    taken = {page: set() for page in pages}  # the widgets that would take their work from each page
    for page, html in pages.items():
        for marker in html.select("[data-moved-from]"):
            for old in json.loads(marker["data-moved-from"]):
                taken[old] |= names[page]
    for page, released in load("format-4-places").items():
        assert set(released) <= names[page] | taken[page], page
    assert not [page for page in pages if names[page] & taken[page]]

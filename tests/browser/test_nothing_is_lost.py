"""Reloads, Back, other tabs, new releases and storage that fails."""

import json
import shutil

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from stud8lib.practice.drills import drill
from stud8lib.practice.links import read_pot_link
from tests.browser.support import (
    NO_PAUSES,
    UPDATE,
    hold_python_back,
    hosting,
    open_menu,
    press,
    publish_again,
    put,
    settled,
    wait_for_python,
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
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  }
  const kinds = "new start stop next deal skip act choose move turn street beat topic tap add hint";
  for (const kind of kinds.split(" ")) {
    await idle();
    root.querySelector(`[data-do=${kind}]:not([aria-disabled], [aria-pressed=true])`)?.click();
  }
  await idle();
  root.querySelector("[data-do=skip]")?.click();
}"""
SEEN = """() => [...document.querySelectorAll(".stud8-widget *")]
  .filter((node) => node.matches(".s8-felt, .s8-verdict, [name], [aria-pressed]"))
  .filter((node) => !node.matches("[data-do=slot]")) // a reload puts the deck away
  .map((node) => [node.name ? node.value : node.textContent, node.ariaPressed])"""
OWN_PAGES = {"settle_pot": "settle-a-pot.html", "exam": "exam.html"}
KINDS = """() => [...document.querySelectorAll(".stud8-widget")]
  .map((root) => [root.dataset.name.split("-")[0], !!root.querySelector("[data-do=restart]")])"""


def seen(page):
    wait_for_python(page)
    page.wait_for_function("!document.querySelector('[data-tick], [aria-busy], fieldset:disabled')")
    return page.evaluate(SEEN)


def memory_is_kept(page):
    """It is made in the background, so this allows it a minute."""
    for _ in range(300):
        if any(name.endswith("memory") for name in page.evaluate("caches.keys()")):
            return True
        page.wait_for_timeout(200)
    return False


def gather_one_of_each(site):
    """Put a widget of every kind on one page, but for two of the three that open links."""
    pages = [BeautifulSoup(path.read_bytes(), "html.parser") for path in site.glob("book/*.html")]
    roots = (root for page in pages for root in page.select(".stud8-widget"))
    kinds = {root["data-name"].split("-")[0]: root for root in roots}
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
    page.add_init_script(NO_PAUSES)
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


def test_after_back_the_house_agrees_with_the_payout(visit):
    page = visit("fine-points")
    page.get_by_label("House rules").select_option("roberts")
    settled(page)
    page.goto(page.url.replace("fine-points", "glossary"))
    page.go_back()
    expect(page.locator(".s8-overlaid")).to_contain_text("House: Robert's Rules")
    expect(page.get_by_label("House rules")).to_have_value("roberts")


def test_typing_just_before_a_reload_and_a_double_tap_on_folded(visit):
    page = visit("settle-a-pot")
    for _ in "ab":
        press(page, "Another player")
    page.get_by_label("Name").nth(1).fill("Zoë")
    page.reload()
    expect(page.get_by_label("Name").nth(1)).to_have_value("Zoë")
    wait_for_python(page)
    page.get_by_role("button", name="Leave out Zoë").dblclick(delay=60)
    expect(page.get_by_role("button", name="Zoë is still in")).to_be_in_viewport()
    expect(page.get_by_label("Name")).to_have_count(3)


def test_a_page_says_that_it_is_opening_a_link_and_takes_no_tap(new_profile, address):
    page = new_profile().new_page()
    let_it_in = hold_python_back(page.context)
    page.goto(f"{address}book/practice.html#q=1.call.1")
    expect(page.get_by_text("Opening the link")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Yes")).to_be_disabled()
    let_it_in(page)
    expect(page.get_by_role("textbox", name="Chips")).to_be_enabled()


def test_copying_takes_what_is_typed_now_with_no_clipboard_api(visit, new_profile):
    profile = new_profile()
    profile.add_init_script("""delete Navigator.prototype.clipboard;
      addEventListener("copy", ({ target }) => { window.copied = target.value });""")
    page = visit("settle-a-pot", profile, load("format-1")["pot link"])
    page.get_by_label("Name").first.fill("Zoë")
    open_menu(page)
    press(page, "Copy as text")
    expect(page.locator(".s8-status")).to_have_text("Copied.")
    copied = page.evaluate("copied")
    assert "Zoë gets 72" in copied and "Nora" not in copied and copied.count("\n") > 10


def answer_the_first_showdown(page):
    for name in ("Hi: Nora wins high", "Lo: Nora wins low", "Answer"):
        press(page, name)
    expect(page.locator(".s8-headline")).to_have_text("✓ Nora scoops!")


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


def test_a_reload_leaves_the_reader_where_they_were(visit):
    page = visit("more-questions")
    answer_the_first_showdown(page)
    press(page.locator(".stud8-widget").nth(1), "Show me why")
    later = page.locator(".stud8-widget").nth(3)
    later.evaluate("root => root.scrollIntoView({ behavior: 'instant' })")
    top = later.bounding_box()["y"]
    page.reload()
    wait_for_python(page)
    assert abs(later.bounding_box()["y"] - top) < 3


def test_two_books_on_one_origin_keep_their_work_apart(site, new_profile, tmp_path):
    page = new_profile().new_page()
    for name in "ab":
        (tmp_path / name).symlink_to(site)
    with hosting(tmp_path) as host:
        page.goto(f"{host}a/book/more-questions.html")
        answer_the_first_showdown(page)
        page.goto(f"{host}b/book/more-questions.html")
        wait_for_python(page)
        expect(page.locator(".s8-headline, .s8-tick")).to_have_count(0)


def answer_is_low(page, seed):
    page.evaluate("hash => { location.hash = hash }", f"#q=1.is-low.{seed}")
    expect(page.locator(f"p[data-key='is-low {seed}']")).to_be_visible()
    (has_low,) = drill("is-low", seed).question.answer.values()
    press(page, "Yes" if has_low else "No")


def score(page, topic="Is there a low?"):
    return page.locator("tr", has_text=topic)


def test_a_house_from_a_newer_edition_is_not_written_over(visit):
    page = visit("practice")
    put(page, {"house": {"version": 99}})
    open_menu(page)
    page.get_by_label("House rules").select_option("tda")
    expect(page.locator(".s8-announcement")).to_contain_text("a newer edition")
    assert '{"version": 99}' in page.evaluate("Object.values(localStorage)")


def test_back_after_choosing_a_house_settles_the_readers_pot_under_it(visit):
    page = visit("settle-a-pot")
    page.get_by_text("Type or paste").click()
    page.get_by_label("Player 1's cards").fill("Ac 2d 3h 4s 6c Kd Qh Js Jd Jc 9s 9h 8d 2c")
    press(page, "Count the chips")
    page.keyboard.type("100\n")
    settled(page)
    page.goto(page.url.partition("#")[0].replace("settle-a-pot", "glossary"))
    put(page, {"house": {"version": 1, "chosen": "roberts", "own": None}})
    page.go_back()
    expect(page.locator(".s8-ruling")).to_contain_text("House: Robert's Rules")
    wait_for_python(page)
    assert read_pot_link(page.url).house.id == "roberts"


def test_format_1_progress_opens_beside_a_damaged_record(visit, new_profile):
    profile, entries = new_profile(), load("format-1")["storage"] | {"stud8.practice.is-low.1": "{"}
    visit("glossary", profile).evaluate(f"void Object.assign(localStorage, {json.dumps(entries)})")
    page = visit("practice", profile)
    expect(page.locator(".s8-storage")).to_contain_text("1 record that can't be read")
    expect(score(page, "What it costs")).to_contain_text("0 of 1")
    answer_is_low(page, 1)
    expect(score(page)).to_contain_text("1 of 1")
    assert page.evaluate("localStorage['stud8.practice.is-low.1']") == "{"


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        (
            "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no') } })",
            "isn't letting the book save",
        ),
        (
            """for (let size = 2 ** 23; size >= 1; size /= 2) {
                 try { localStorage[size] = "x".repeat(size) } catch {}
               }""",
            "no room left",
        ),
    ],
    ids=["blocked", "full"],
)
def test_the_page_goes_on_when_storage_fails(new_profile, address, failure, message):
    with new_profile() as profile:
        profile.add_init_script(failure)
        page = profile.new_page()
        page.goto(f"{address}book/practice.html#q=1.is-low.1")
        expect(page.get_by_text(message)).to_be_in_viewport()
        press(page, "Close")
        answer_is_low(page, 1)
        expect(score(page)).to_contain_text("1 of 1")
        page.locator(".primary-toggle:visible").click()
        expect(page.get_by_role("link", name="5. Betting")).to_be_in_viewport()

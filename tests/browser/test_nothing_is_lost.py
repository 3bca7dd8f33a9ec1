"""Reloads, Back, other tabs, new releases and storage that fails."""

import json
import re
import shutil
from urllib.parse import urlparse

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from stud8lib.practice.drills import drill
from stud8lib.practice.links import read_pot_link
from tests.browser.support import (
    UPDATE,
    hold_python_back,
    hosting,
    open_menu,
    press,
    publish_again,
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


def test_typing_just_before_a_reload_and_a_double_tap_on_remove(visit):
    page = visit("settle-a-pot")
    for _ in "ab":
        press(page, "Another player")
    page.get_by_label("Name").nth(1).fill("Zoë")
    page.reload()
    expect(page.get_by_label("Name").nth(1)).to_have_value("Zoë")
    wait_for_python(page)
    page.get_by_role("button", name="Remove Zoë").dblclick(delay=60)
    expect(page.get_by_role("button", name="Bring back Zoë")).to_be_in_viewport()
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


def test_the_front_page_knows_what_is_next(visit, new_profile):
    profile = new_profile(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    start, page = visit("start-here", profile), visit("11-the-odds", profile)
    button = start.locator(".s8-next").first
    expect(button).to_have_text("Continue: The game, in one hand")

    def store(**entries):
        for name, record in entries.items():
            key = f"stud8.book:/club/stud8/:{name}"
            page.evaluate("([k, v]) => localStorage.setItem(k, v)", [key, json.dumps(record)])

    links = start.locator("article ol a").evaluate_all("(all) => all.map((a) => a.pathname)")
    store(**{f"done/{one.removeprefix('/club/stud8/')[:-5]}": {"version": 1} for one in links[:10]})
    questions = page.locator("[data-asks]").all()
    for number, pick in enumerate((2, 1, 0, 0)):  # the last one is wrong
        questions[number].locator("[data-do=choose]").nth(pick).click()
        expect(page.locator(".s8-progress")).to_have_js_property("value", number + 1)
        if number == 1:
            expect(page.locator(".s8-left-undone")).to_contain_text("2 questions left")
            visit("glossary", profile)
            start.get_by_role("link", name="Continue: Play to scoop").click()
            expect(start.get_by_role("heading", name="The price of half")).to_be_in_viewport()
            start.go_back()
    expect(start.get_by_role("link", name="Play to scoop finished").last).to_be_visible()
    expect(button).to_have_text("Take the players' check")
    store(check=load("format-9")["check"], reviews=load("format-9")["reviews"])
    expect(button).to_have_text("Review what you missedPlayers' check: 0 of 10 · 1 review due")
    store(reviews={"version": 1, "as_of": 5000, "due": {"is-low": 10**14}})
    expect(button.get_by_role("link")).to_have_text("Play a hand")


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


def test_two_tabs_export_erase_and_import(visit, new_profile):
    profile = new_profile()
    first, second, start = (
        visit(name, profile) for name in ("practice", "practice", "more-questions")
    )
    answer_the_first_showdown(start)
    answer_is_low(first, 1)
    answer_is_low(second, 2)
    open_menu(first)
    first.get_by_label("House rules").select_option("tda")
    first.locator(".s8-more > summary").first.click()
    expect(second.get_by_label("House rules")).to_have_value("tda")
    expect(score(first)).to_contain_text("2 of 2")
    first.get_by_text("Export, import or erase").click()
    with first.expect_download() as saved:
        press(first, "Export all my work")

    start.locator(".primary-toggle:visible").click()
    press(start, "Erase all my work")
    expect(score(second)).to_have_count(0)
    press(start, "Bring it all back")
    expect(score(second)).to_contain_text("2 of 2")
    press(first, "Erase all my work")
    expect(start.locator(".s8-headline")).to_have_count(0)
    expect(score(second)).to_have_count(0)
    assert not [key for key in first.evaluate("Object.keys(localStorage)") if "stud8" in key]

    first.get_by_label("Import my work").set_input_files(saved.value.path())
    expect(score(second)).to_contain_text("2 of 2")
    expect(start.locator(".s8-headline")).to_have_text("✓ Nora scoops!")
    expect(first.get_by_label("House rules")).to_have_value("tda")


def put(page, entries):
    """Store entries as another page of the book would have."""
    own = "stud8.book:" + urlparse(page.url).path.partition("book/")[0] + ":"
    keyed = {own + name: json.dumps(record) for name, record in entries.items()}
    page.evaluate("entries => void Object.assign(localStorage, entries)", keyed)


@pytest.mark.parametrize("way_back", ["import", "Bring it all back"])
def test_export_erase_open_some_pages_and_have_it_all_back(visit, new_profile, way_back):
    profile = new_profile(reduced_motion="reduce")
    other = visit("exam", profile)
    for name in ("Sit the dealers' exam: 20 questions", "Skip"):
        press(other, name)

    def go(chapter):
        other.goto(other.url.rpartition("/")[0] + f"/{chapter}.html")
        return seen(other)

    go("play-a-hand")
    seen(other)
    other.locator("[data-do=act]").last.click()
    hand = seen(other)
    go("settle-a-pot")
    other.get_by_label("Name").first.fill("Zoë")
    press(other, "Another player")
    oak = {"version": 1, "id": "own", "title": "Oak"}
    house = {"version": 1, "chosen": "lesson", "own": oak}
    put(other, {"sprint": {"version": 1, "best": 31}, "house": house})
    page = visit("practice", profile)
    page.get_by_text("Export, import or erase").click()
    with page.expect_download() as saved:
        press(page, "Export all my work")
    press(page, "Erase all my work")

    other.get_by_label("Name").first.fill("Bob")
    press(other, "Another player")
    go("play-a-hand")
    house["own"] = oak | {"title": "Elm"}
    put(other, {"sprint": {"version": 1, "best": 0}, "house": house})
    other.goto(other.url.replace("play-a-hand", "glossary"))
    if way_back == "import":
        page.get_by_label("Import my work").set_input_files(saved.value.path())
    else:
        press(page, way_back)
    said = page.locator(".s8-announcement")
    for words in ("your work in 3 places", "your best sprint", "your house rules", "In 1 place"):
        expect(said).to_contain_text(words)
    expect(page.get_by_text("best against the clock is 31")).to_be_visible()
    expect(page.get_by_label("House rules")).to_contain_text("OakElm")
    assert go("play-a-hand")[:2] == hand[:2]
    go("exam")
    expect(other.locator("select[name=question]")).to_have_value("1")
    go("settle-a-pot")
    expect(other.get_by_label("Name").first).to_have_value("Bob")
    open_menu(other)
    press(other, "Bring back my other work")
    expect(other.get_by_label("Name").first).to_have_value("Zoë")


def import_work(page, entries):
    texts = {name: json.dumps({"version": 1, "work": work}) for name, work in entries.items()}
    saved = {"format": "stud8-practice", "version": 3, "attempts": [], "entries": texts}
    file = {"name": "work.json", "mimeType": "text/plain", "buffer": json.dumps(saved).encode()}
    page.get_by_label("Import my work").set_input_files(file)
    expect(page.locator(".s8-announcement")).to_be_visible()
    settled(page)
    said = page.locator(".s8-announcement").inner_text()
    press(page, "Close")
    return said


def test_an_import_shows_its_round_and_writes_over_no_paper(visit):
    page = visit("practice")
    widget = page.locator(".stud8-widget").first
    entry = f"work/book/practice/{widget.get_attribute('data-name')}/0"
    page.get_by_text("Export, import or erase").click()
    import_work(page, {entry: {"topic": "is-low", "seed": "1", "scores": [True] * 4}})
    expect(widget).to_contain_text(re.compile("5 of 10.*Imported"))
    for name in ("Yes", "Continue"):
        press(widget, name)
    expect(widget).to_contain_text("6 of 10")

    import_work(page, {entry: {"topic": "is-low", "seed": "2", "scores": [True]}})
    expect(widget).not_to_contain_text("Another tab")
    open_menu(widget)
    press(widget, "Bring back my other work")
    expect(widget).to_contain_text("2 of 10")

    said = [import_work(page, {"paper/0123abcd/ann": {"step": step}}) for step in (1, 2, 3)]
    assert "“ann 2”" in said[1] and "“ann 3”" in said[2]
    stored = page.evaluate("({ ...localStorage })").items()
    steps = {k.split("/")[-1]: json.loads(v)["work"]["step"] for k, v in stored if ":paper/" in k}
    assert steps == {"ann": 1, "ann 2": 2, "ann 3": 3}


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
    expect(page.locator(".s8-felt")).to_contain_text("House: Robert's Rules")
    wait_for_python(page)
    assert read_pot_link(page.url).house.id == "roberts"


def test_real_work_brings_an_offer_to_keep_it_and_a_first_tap_does_not(visit, new_profile):
    profile = new_profile()
    refuse = "if (navigator.storage) navigator.storage.persist = async () => !(window.asked = true)"
    profile.add_init_script(refuse)
    page = visit("practice", profile)
    answer_is_low(page, 1)
    assert not page.evaluate("window.asked")
    put(page, {f"work/elsewhere/{n}": {"version": 1} for n in range(20)})
    answer_is_low(page, 2)
    page.get_by_role("link", name="Export my work").click()
    expect(page.get_by_role("button", name="Export all my work")).to_be_in_viewport()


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

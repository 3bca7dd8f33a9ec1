"""Exporting the reader's work, erasing it, and having it back."""

import json
import re

from playwright.sync_api import expect

from tests.browser.support import (
    NO_PAUSES,
    answer_is_low,
    answer_the_first_showdown,
    open_menu,
    press,
    put,
    score,
    seen,
    settled,
)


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
    oak = {"version": 1, "id": "own", "title": "Oak"}
    put(second, {"house": {"version": 1, "chosen": "lesson", "own": oak}})
    press(start, "Bring it all back")  # which merges, just as an import does
    expect(score(second)).to_contain_text("2 of 2")
    expect(second.get_by_label("House rules")).to_have_value("tda")
    expect(second.get_by_label("House rules")).to_contain_text("Oak")
    press(first, "Erase all my work")
    expect(start.locator(".s8-headline")).to_have_count(0)
    expect(score(second)).to_have_count(0)
    assert not [key for key in first.evaluate("Object.keys(localStorage)") if "stud8" in key]

    first.get_by_label("Import my work").set_input_files(saved.value.path())
    expect(score(second)).to_contain_text("2 of 2")
    expect(start.locator(".s8-headline")).to_have_text("✓ Nora scoops!")
    expect(first.get_by_label("House rules")).to_have_value("tda")


def test_export_erase_open_some_pages_and_have_it_all_back(visit, new_profile):
    profile = new_profile(reduced_motion="reduce")
    profile.add_init_script(NO_PAUSES)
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
    page.get_by_label("Import my work").set_input_files(saved.value.path())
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
    (record,) = (one for one in other.evaluate("Object.values(localStorage)") if "Bob" in one)
    assert [what for what, _ in json.loads(record)["aside"]] == ["imported"]  # a stored format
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

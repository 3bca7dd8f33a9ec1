"""The browser's storage when it's shared, damaged, newer than the page, blocked or full."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.support import (
    answer_is_low,
    answer_the_first_showdown,
    hosting,
    open_menu,
    press,
    put,
    score,
    wait_for_python,
)
from tests.support import load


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


def test_a_house_from_a_newer_edition_is_not_written_over(visit):
    page = visit("practice")
    put(page, {"house": {"version": 99}})
    open_menu(page)
    page.get_by_label("House rules").select_option("tda")
    expect(page.locator(".s8-announcement")).to_contain_text("a newer edition")
    assert '{"version": 99}' in page.evaluate("Object.values(localStorage)")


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

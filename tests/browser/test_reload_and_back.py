"""After a reload or Back, the page is as the reader left it."""

from playwright.sync_api import expect

from stud8lib.practice.links import read_pot_link
from tests.browser.support import (
    answer_the_first_showdown,
    press,
    put,
    settled,
    wait_for_python,
)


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

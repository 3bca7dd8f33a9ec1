import re

import pytest
from playwright.sync_api import expect

from stud8lib.practice.sheets import PAGES
from stud8lib.practice.worksheet import plan_worksheet
from tests.browser.checks import AXE

LINES_IN_EACH_ROW = """rows => [...new Set(rows.map((row) => {
  const cards = [...row.querySelectorAll(".s8-card")].filter((card) => card.checkVisibility());
  return new Set(cards.map((card) => card.getBoundingClientRect().top)).size || 1;
}))]"""


@pytest.mark.parametrize(("name", "most_pages"), [("worksheet.html", 3), ("key.html", 5)])
@pytest.mark.parametrize(("paper", "width"), [("A4", 695), ("Letter", 717)])
def test_a_sheet_prints_with_every_hand_on_one_line(new_profile, name, most_pages, paper, width):
    page = new_profile(viewport={"width": width, "height": 900}).new_page()
    page.emulate_media(media="print")
    page.set_content(PAGES[name](plan_worksheet(3)))
    assert page.locator(".s8-cards").evaluate_all(LINES_IN_EACH_ROW) == [1]
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) <= most_pages


def test_four_hands_on_a_printed_table_keep_apart(new_profile):
    page = new_profile(viewport={"width": 695, "height": 900}).new_page()
    page.emulate_media(media="print")
    page.set_content(PAGES["worksheet.html"](plan_worksheet("4-367254057", count=8)))
    table = page.locator(".s8-open").last
    left, right = (
        table.locator(f".s8-on-{side} .s8-cards").first.bounding_box() for side in ("left", "right")
    )
    assert table.bounding_box()["x"] <= left["x"] <= right["x"] - left["width"] - 10


@pytest.mark.parametrize("count", [12, 60])
def test_the_marking_grid_is_one_page(new_profile, count):
    page = new_profile().new_page()
    page.set_content(PAGES["key.html"](plan_worksheet("3-1", count=count, versions=8)))
    page.evaluate("document.querySelectorAll('section + section').forEach((one) => one.remove())")
    assert page.locator(".s8-marking tbody td").count() == 8 * count
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == 1


def test_the_whole_lesson_asks_every_step_and_answers_at_the_back(visit):
    page = visit("glossary")
    page.locator(".primary-toggle:visible").click()
    page.get_by_role("link", name="Print the whole lesson").click()
    expect(page.get_by_role("heading", name="Answers", exact=True)).to_be_attached()
    lesson, _, answers = page.inner_text("body").partition("\nAnswers\n")
    asked, answered = (
        re.findall(r"^\d+\. .*\?$", part, re.MULTILINE) for part in (lesson, answers)
    )
    exercises = lesson.partition("\n9. Six exercises\n")[2].partition("\n10. Exposed cards\n")[0]
    assert (
        exercises.count("best five for high") >= 14
        and exercises.count("Who wins high, and who wins low") == 6
    )
    assert [one for one in asked if one in answered] == answered and len(answered) > 50
    assert "Eli gets 125" in answers and "Eli gets 125" not in lesson
    assert not re.search(r"\b(Tap|Drag|Press) ", lesson.partition("12. Running a hand")[0])
    page.evaluate("() => { window.print = () => { window.printed = true } }")
    page.get_by_role("button").click()  # Print is the only one
    assert page.evaluate("printed")


def test_all_of_a_sheet_can_be_read_on_screen(new_profile):
    page = new_profile().new_page()
    page.set_content(PAGES["worksheet.html"](plan_worksheet("4-1", count=16)))
    page.add_script_tag(path=AXE)
    assert not page.evaluate("axe.run({ runOnly: ['color-contrast'] })")["violations"]

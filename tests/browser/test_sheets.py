import re

import pytest

from stud8lib.practice.worksheet import plan_worksheet
from stud8lib.views.sheets import PAGES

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

"""A teacher goes over a homework on a projector, with a clicker. The class sees nobody's name."""

from playwright.sync_api import expect

from stud8lib.practice.gradebook import make_gradebook
from stud8lib.practice.results import report_files
from tests.browser.support import press, settled
from tests.hand_ins import WEEK_1, mail, work, zipped

PROJECTOR = {"width": 1280, "height": 720}
NAMES = ("Øystein", "Tamsin", "Zed")
CLASS = zipped(
    {
        "Zed/a.eml": mail(work("Zed", 0).code),
        "Øystein/a.txt": work("Øystein", 1).code.encode("utf-16"),
        "Tamsin/a.json": work("Tamsin", 2).text,
        "Tamsin/photo.jpg": "not a hand-in",
    }
)
# The third question was missed by all three, the second by two and the first by one.
MOST_MISSED = (2, 1, 0)

ON_SCREEN = """() => {
  const texts = document.createTreeWalker(document.fullscreenElement ?? document.body, 4);
  const range = new Range();
  const seen = [];
  while (texts.nextNode()) {
    range.selectNode(texts.currentNode);
    const { top, bottom, height } = range.getBoundingClientRect();
    const { parentNode, data } = texts.currentNode;
    const isDrawn = height && parentNode.checkVisibility() && !parentNode.closest(".s8-spoken");
    if (isDrawn && bottom > 0 && top < innerHeight) seen.push(data);
  }
  return seen.join("");
}"""


def go_through(page, click_on):
    """Each question comes alone, and then with all of its answer, a screenful at a time."""
    for step in MOST_MISSED:
        unseen, is_first = WEEK_1[step].working(), True
        while unseen:
            seen = page.evaluate(ON_SCREEN)
            assert seen.count("Missed by") == 1 and f"Missed by {step + 1} of 3" in seen
            assert not any(name in seen for name in NAMES)
            assert (unseen[0] in seen) != is_first
            unseen, is_first = [one for one in unseen if one not in seen], False
            click_on()


def test_the_full_screen_has_one_missed_question_at_a_time(visit, new_profile):
    page = visit("for-teachers", new_profile(viewport=PROJECTOR))
    widget = page.locator("[data-name^=report]")
    upload = {"name": "class.zip", "mimeType": "application/zip", "buffer": CLASS}
    widget.get_by_label("Add hand-in files").set_input_files(upload)
    expect(widget.get_by_role("rowheader")).to_have_text(list(NAMES))
    expect(widget.get_by_role("button", name="Full screen")).to_be_in_viewport()
    press(widget, "Full screen")
    page.wait_for_function("document.fullscreenElement")

    def click(key):
        page.keyboard.press(key)
        settled(page)
        assert widget.evaluate("root => root.scrollHeight <= innerHeight")

    click("PageUp")  # there's nothing before the first, or after the last
    go_through(page, lambda: click("PageDown"))
    last = page.evaluate(ON_SCREEN)
    assert WEEK_1[0].working()[-1] in last and not any(name in last for name in NAMES)
    click("ArrowLeft")
    assert page.evaluate(ON_SCREEN) != last
    click("ArrowRight")
    assert page.evaluate(ON_SCREEN) == last
    press(widget, "Leave full screen")
    expect(widget.get_by_role("rowheader", name="Zed")).to_be_visible()


def test_the_downloaded_report_has_the_questions_first_and_the_names_folded_away(new_profile):
    page = new_profile(viewport=PROJECTOR).new_page()
    page.set_content(report_files(make_gradebook([("class.zip", CLASS)]))["report.html"])

    def click_on():
        page.evaluate("void (window.moved = new Promise((go) => (document.onscrollend = go)))")
        page.keyboard.press("PageDown")
        page.evaluate("moved.then(() => {})")

    assert not any(name in page.evaluate(ON_SCREEN) for name in NAMES)
    click_on()
    go_through(page, click_on)
    assert page.evaluate(ON_SCREEN) == "Show each student's marks"
    page.get_by_text("Show each student's marks").click()
    expect(page.get_by_role("rowheader")).to_have_text(list(NAMES))

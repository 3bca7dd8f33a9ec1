"""Each kind of question on a small phone: right, wrong and wrong again, with every tap doubled."""

import pytest
from playwright.sync_api import expect

from stud8lib.practice.drills import Seed, drill
from stud8lib.practice.links import question_link
from stud8lib.practice.topics import TOPICS
from stud8lib.questions.parts import Choice, Five
from tests.browser.support import open_menu, press, settled
from tests.support import seats_of

ONE_TOPIC_OF_EACH_KIND = {type(drill(name, Seed(4, 0)).question): name for name in TOPICS}.values()


def enter(widget, question, is_right):
    """Every part is given its right answer, or else one that it can't have."""
    if question.piles and not widget.locator("input[name='answer:0']").count():
        open_menu(widget)
        press(widget, "Type the amounts")
    for index, part in enumerate(question.parts):
        slot, answer = f"answer:{index}", question.answer[part]
        if not isinstance(part, Choice):
            for field in widget.locator(f"input[name='{slot}']").all():
                field.fill(str(answer) if is_right else str(abs(answer) + 1))
            continue
        right = list(part.picks_for(answer))
        wrong = [option for option in range(len(part.options)) if option not in right]
        picks = right if is_right else [*wrong, *right][: 5 if isinstance(part, Five) else 1]
        for button in widget.locator(f"[data-do=focus][value='{slot}'][aria-pressed=false]").all():
            button.click()
        for pick in picks:
            for button in widget.locator(f"[value='{slot} {pick}']:not([aria-pressed=true])").all():
                button.click()
                settled(widget.page)


def hand_in(widget):
    """With a double tap, whose second half lands on whatever has come under the finger."""
    for button in widget.get_by_role("button", name="Answer", exact=True).all():
        button.dblclick(delay=60)
    settled(widget.page)


def assert_in_view(widget, mark, way_on):
    expect(widget.locator(".s8-headline")).to_contain_text(mark)
    expect(widget.locator(".s8-headline")).to_be_in_viewport(ratio=0.95)
    expect(widget.get_by_role("button", name=way_on, exact=True)).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize("is_right", [True, False], ids=["right", "wrong"])
def test_the_verdict_and_the_way_on_are_in_view(is_right, visit, new_profile):
    profile = new_profile(viewport={"width": 390, "height": 664}, reduced_motion="reduce")
    page, downloads = visit("practice", profile), []
    page.on("download", downloads.append)
    widget = page.locator(".stud8-widget").first
    for topic in ONE_TOPIC_OF_EACH_KIND:
        questions = {n: drill(topic, Seed(4, n)).question for n in range(12)}
        number = min(questions, key=lambda n: abs(len(seats_of(questions[n])) - 3))
        link = question_link(topic, Seed(4, number))
        page.evaluate("hash => { location.hash = hash }", link)
        expect(page.locator(f"p[data-key='{topic} 4-{number}']")).to_be_visible()
        enter(widget, questions[number], is_right)
        hand_in(widget)
        if not is_right and widget.get_by_role("button", name="Try again").count():
            assert_in_view(widget, "✗", "Try again")
            widget.get_by_role("button", name="Try again").dblclick(delay=60)
            settled(page)
            enter(widget, questions[number], is_right)
            hand_in(widget)
        assert_in_view(widget, "✓" if is_right else "✗", "Continue")
    assert not downloads


def test_a_double_tap_in_the_exam_moves_on_by_one_question(visit):
    page = visit("exam")
    press(page, "Take the players' check: 10 questions")
    for step in range(1, 10):
        page.get_by_role("button", name="Skip").dblclick(delay=60)
        settled(page)
        expect(page.locator("select[name=question]")).to_have_value(str(step))


def test_the_first_tap_at_the_foot_of_the_screen_counts(visit):
    page = visit("06-dividing-the-pot")
    split = page.get_by_role("button", name="Split in 2").nth(1)
    split.evaluate("(node) => node.scrollIntoView({ block: 'end', behavior: 'instant' })")
    page.add_style_tag(content=".s8-onward { display: none }")
    box = split.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=80)
    expect(page.get_by_role("button", name="High 40")).to_be_attached(timeout=3000)


def test_a_number_is_corrected_and_marked_in_one_tap_however_long_it_is_held(visit):
    page = visit("05-betting")
    for place, right, held in ((0, "10", 0), (1, "7", 900)):
        widget = page.locator(".stud8-widget").nth(place)
        widget.get_by_label("Chips").fill("99")
        press(widget, "Answer")
        widget.get_by_label("Chips").fill(right)
        widget.get_by_role("button", name="Try again").click(delay=held)
        expect(widget.locator(".s8-verdict.s8-right")).to_be_visible(timeout=3000)

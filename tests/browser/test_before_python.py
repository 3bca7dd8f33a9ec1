"""A page answers from stored replies until Python arrives, and nothing changes when it does."""

import json

from playwright.sync_api import expect

from stud8lib.game.luck import Luck
from tests.browser.support import (
    RECORDER,
    SAME_DEALS,
    hold_python_back,
    press,
    wait_for_python,
)
from tests.support import load

SHOWN = "[...document.querySelectorAll('[data-ahead] fieldset')].map((one) => one.innerHTML)"
WORK = """() => Object.fromEntries(
  Object.entries(localStorage).filter(([key]) => /work\\/|practice\\./.test(key)))"""
STORED = "({ ...localStorage })"
# Chooses something in each question, and asks for help if it's still open.
ANSWER = """async () => {
  for (const root of document.querySelectorAll("[data-ahead]")) {
    for (const kind of ["choose", "hint"]) {
      root.querySelector(`[data-do=${kind}]:not([aria-disabled])`)?.click();
      while (root.matches("[aria-busy], :has([data-tick])")) await new Promise(setTimeout);
    }
  }
}"""


def test_early_answers_are_the_ones_that_python_gives(visit, new_profile, address):
    early, late = (new_profile(reduced_motion="reduce") for _ in "ab")
    for profile in (early, late):
        profile.add_init_script(RECORDER + SAME_DEALS)
    let_it_in, page = hold_python_back(early), early.new_page()
    page.goto(f"{address}book/gallery.html")
    page.wait_for_selector("[data-opened]")
    page.evaluate(ANSWER)
    shown, work = page.evaluate(SHOWN), page.evaluate(WORK)
    assert len(shown) > 10 and page.locator("[data-ahead] .s8-verdict").count() > 8

    with_python = visit("gallery", late)
    with_python.evaluate(ANSWER)
    assert with_python.evaluate(SHOWN) == shown
    assert with_python.evaluate(WORK).items() >= work.items()

    let_it_in(page)
    assert page.evaluate(SHOWN) == shown and page.evaluate(WORK).items() >= work.items()
    first = page.locator("[data-ahead]").first
    press(first, "Show me why")
    press(with_python.locator("[data-ahead]").first, "Show me why")
    assert page.evaluate(SHOWN) == with_python.evaluate(SHOWN) != shown


def test_an_early_answer_is_back_after_a_reload_still_with_no_python(new_profile, address):
    page = new_profile().new_page()
    hold_python_back(page.context)
    page.goto(f"{address}book/03-reading-a-low.html")
    press(page, "Lo: Nora wins low")
    page.reload()
    expect(page.locator(".s8-headline")).to_contain_text("✓ Nora")


def test_five_are_picked_with_no_python_and_no_tap_is_dropped_unseen(new_profile, address):
    page = new_profile().new_page()
    let_it_in = hold_python_back(page.context)
    page.goto(f"{address}book/02-seven-cards-two-hands.html")
    widget, notice = page.locator(".stud8-widget").first, page.locator(".s8-loading-line")
    expect(notice).to_contain_text("Getting ready")
    cards = widget.locator("[data-do=choose].s8-key")
    for place in (0, 1, 1, 2, 4, 5, 6, 0, 1, 2, 3, 4):
        cards.nth(place).click()
    expect(widget.locator(".s8-key[aria-pressed=true]")).to_have_count(5)
    expect(widget.get_by_role("button", name="Low", exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )
    widget.get_by_role("button", name="Answer").click()
    expect(notice).to_contain_text("Your tap will count")
    widget.get_by_role("button", name="Show me").click()
    expect(notice).to_contain_text("that tap didn't count")
    let_it_in(page)
    expect(widget.locator(".s8-verdict.s8-right")).to_contain_text("flush")
    expect(notice).to_be_empty()


def test_an_early_tap_in_practice_is_marked_against_the_cards_on_show(new_profile, address):
    page = new_profile().new_page()
    hold_python_back(page.context)
    page.goto(f"{address}book/03-reading-a-low.html")
    press(page, "Lo: Eli wins low")  # a miss, which Practice will want to review
    page.goto(f"{address}book/practice.html")
    widget = page.locator("[data-opened]").first
    seen = sorted(widget.locator(".s8-card").all_text_contents())
    widget.locator("[data-do=choose]").first.click()
    expect(page.locator(".s8-loading-line")).to_contain_text("Your tap will count")
    (waiting,) = (one for key, one in page.evaluate(STORED).items() if "waiting/" in key)
    assert json.loads(waiting) == load("format-11")["a waiting answer"]
    page.context.unroute("**/engine.pack")
    page.reload()
    wait_for_python(page)
    expect(widget.locator(".s8-verdict")).to_be_visible()
    assert sorted(widget.locator(".s8-card").all_text_contents()) == seen


def test_a_page_says_that_it_is_opening_a_link_and_takes_no_tap(new_profile, address):
    page = new_profile().new_page()
    let_it_in = hold_python_back(page.context)
    page.goto(f"{address}book/practice.html#q=1.call.1")
    expect(page.get_by_text("Opening the link")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Yes")).to_be_disabled()
    let_it_in(page)
    expect(page.get_by_role("textbox", name="Chips")).to_be_enabled()


# Taps on the deck, its slots and Undo, chosen by these numbers, and what each tap leaves on show.
TAP_AT_RANDOM = """async ([numbers, hasPython]) => {
  const root = document.querySelector(".stud8-widget");
  const all = (selector) => [...root.querySelectorAll(selector)];
  const kinds = [...Array(6).fill("tap"), "slot", "erase", "erase"];
  const shown = [];
  for (const [step, number] of numbers.entries()) {
    const kind = step % 30 === 9 ? "add" : kinds[number % kinds.length];
    const buttons = all(`[data-do=${kind}]:not([aria-disabled])`);
    buttons[number % buttons.length].click();
    while (hasPython && root.matches("[aria-busy]")) await new Promise(setTimeout);
    const face = (slot) => slot.firstElementChild.ariaLabel.split(",")[0];
    shown.push([
      all("[data-do=slot]").map((slot) => `${face(slot)} ${slot.ariaPressed}`),
      all("[data-do=tap][aria-disabled]").map(({ value }) => value),
    ]);
  }
  return shown;
}"""


def test_the_deck_does_the_same_before_python_as_after(visit, new_profile, address):
    early = new_profile(reduced_motion="reduce").new_page()
    hold_python_back(early.context)
    early.goto(f"{address}book/settle-a-pot.html")
    early.wait_for_selector("[data-opened]")
    late, luck = visit("settle-a-pot", new_profile(reduced_motion="reduce")), Luck("deck", 1)
    numbers = [luck.below(10**6) for _ in range(90)]
    shown = late.evaluate(TAP_AT_RANDOM, [numbers, True])
    assert early.evaluate(TAP_AT_RANDOM, [numbers, False]) == shown
    assert len(shown[-1][0]) == 35 and len(shown[-1][1]) > 15

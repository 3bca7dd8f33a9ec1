"""Settle a pot, as a host uses it at the table."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.checks import serious_faults
from tests.browser.support import (
    hold_python_back,
    open_menu,
    press,
    scrolls_sideways,
    settled,
    wait_for_python,
)
from tests.support import FULL, LOW, SAME_LOW, TWO_PAIR, load

PHONE = {"width": 390, "height": 664}
IS_CLEAR = """(node) => {
  const { x, y, width, height } = node.getBoundingClientRect();
  const ends = [y + 3, y + height - 3];
  return ends.every((at) => node.contains(document.elementFromPoint(x + width / 2, at)));
}"""


class Host:
    """Taps only what is on the screen and under nothing else, and never scrolls."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, control):
        expect(control).to_be_visible()
        expect(control).to_have_css("pointer-events", "auto")  # it may be sitting out a double tap
        assert control.evaluate(IS_CLEAR)
        box = control.bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.taps += 1

    def press(self, name):
        settled(self.page)
        self.tap(self.page.get_by_role("button", name=name, exact=True))
        settled(self.page)

    def deal(self, *hands):
        for card in " ".join(hands).split():
            self.tap(self.page.locator(f"[data-do=tap][value='{card}']"))


def cards_on_the_felt(page):
    return page.locator(".s8-seat .s8-card")


def test_from_two_hands_to_four_with_a_side_pot_and_its_link(visit, new_profile):
    profile = new_profile(viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])
    page = visit("settle-a-pot", profile)
    host, verdict = Host(page), page.locator(".s8-verdict")
    host.deal(LOW, FULL)
    expect(verdict.locator("tbody td")).to_have_text(["Player 2", "Player 1"])
    assert host.taps == 14 and verdict.evaluate(IS_CLEAR)
    host.press("Another player")
    host.deal(SAME_LOW)
    host.press("Player 1 was all-in")
    expect(verdict.locator("tbody tr")).to_have_count(2)
    assert host.taps == 23 and verdict.evaluate(IS_CLEAR)
    host.press("Another player")
    host.deal(TWO_PAIR)
    host.press("Count the chips")
    page.keyboard.type("100\n153\n")
    expect(page.locator(".s8-stack")).to_have_text(["38", "127", "88"])
    assert page.locator(".s8-felt").evaluate(IS_CLEAR) and verdict.evaluate(IS_CLEAR)
    assert page.evaluate("scrollY") == 0
    assert not serious_faults(page)

    host.press("Share the ruling")
    link = page.evaluate("navigator.clipboard.readText()")
    opened = visit("settle-a-pot", new_profile(viewport=PHONE), link[link.index("#") :])
    expect(opened.locator(".s8-verdict")).to_have_text(verdict.text_content())
    assert opened.locator(".s8-verdict").evaluate(IS_CLEAR) and opened.evaluate("scrollY") == 0
    for payout in opened.locator(".s8-stack .s8-figure").all():
        expect(payout).to_be_in_viewport(ratio=0.95)


def test_by_keyboard_alone(visit):
    page = visit("settle-a-pot")
    page.keyboard.type(f"{LOW} {FULL}".replace("T", "10").lower())
    for name, typing in (
        ("Another player", SAME_LOW),
        ("Player 1 was all-in", ""),
        ("Count the chips", "100\n153\n"),
    ):
        settled(page)
        page.get_by_role("button", name=name).press("Enter")
        settled(page)
        page.keyboard.type(typing)
    expect(page.locator(".s8-stack")).to_have_text(["38", "127", "88"])


def test_eight_players_on_the_narrowest_phone(visit, new_profile):
    page = visit("settle-a-pot", new_profile(viewport={"width": 320, "height": 568}))
    open_menu(page)
    press(page, "Add a community card")
    deck = [f"{rank}{suit}" for suit in "cdhs" for rank in "A23456789TJQK"]
    host = Host(page)
    host.deal(*deck[:13])
    for seat in range(2, 8):
        host.press("Another player")
        assert page.locator("[data-do=slot][aria-pressed=true]").evaluate(IS_CLEAR)
        host.deal(*deck[1 + 6 * seat :][:6])
    expect(page.locator(".s8-verdict")).to_be_in_viewport(ratio=1)
    assert cards_on_the_felt(page).count() == 49 and not scrolls_sideways(page)


def test_cards_go_in_with_no_python_and_a_reload_loses_none(new_profile, address):
    page = new_profile(viewport=PHONE).new_page()
    hold_python_back(page.context)
    page.goto(f"{address}book/settle-a-pot.html")
    page.wait_for_selector("[data-opened]")
    host = Host(page)
    host.deal("Kh", LOW[3:], FULL)
    host.tap(page.locator("[data-do=slot]").first)  # the king was a slip
    host.deal("As")
    host.tap(page.get_by_role("button", name="Another player"))
    host.deal("6h 5h")
    host.tap(page.get_by_role("button", name="Undo"))
    page.get_by_label("Name of player 1").fill("Nora")
    shown = cards_on_the_felt(page).all_text_contents()
    page.reload()
    expect(cards_on_the_felt(page)).to_have_text(shown)
    assert len(shown) == 15 and page.locator(".s8-loading-line").evaluate(IS_CLEAR)
    host.deal(SAME_LOW[3:])
    page.context.unroute("**/engine.pack")
    page.reload()
    wait_for_python(page)
    expect(page.locator(".s8-ruling td").last).to_have_text("Nora and Player 3")
    expect(page.locator("[name=cards-0]")).to_have_value(LOW)
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if "waiting" in key]


@pytest.mark.parametrize("trouble", ["fails", "stalls"])
def test_a_bad_download_can_be_tried_again_and_keeps_the_cards(new_profile, address, trouble):
    page = new_profile(viewport=PHONE).new_page()
    page.clock.install()
    key = "stud8.book:/club/stud8/:waiting/book/settle-a-pot/settle_pot-f046ae16/0"
    record = json.dumps(load("format-8")["waiting taps"])
    page.add_init_script(f"localStorage.setItem({key!r}, {record!r})")
    page.context.route("**/engine.pack", lambda route: trouble == "fails" and route.abort())
    page.goto(f"{address}book/settle-a-pot.html")
    retry = page.get_by_role("button", name="Try again")
    for _ in range(60):  # the other files have to finish before it can be said to have stalled
        page.clock.fast_forward(70_000)
        page.wait_for_timeout(1000)
        if retry.count():
            break
    Host(page).deal(LOW[3:], FULL)
    page.context.route("**/engine.pack", lambda route: route.continue_())
    Host(page).tap(retry)
    wait_for_python(page)
    expect(page.locator(".s8-ruling td").last).to_have_text("Nora")
    expect(page.locator(".s8-loading-line")).to_be_empty()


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

"""From the front page to the scoop, on a small phone, before Python has arrived."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import NO_PAUSES, TAPS, hold_python_back, tab_to


@pytest.fixture
def page(new_profile, address):
    profile = new_profile(viewport={"width": 390, "height": 664}, has_touch=True)
    hold_python_back(profile)
    page = profile.new_page()
    page.add_init_script(NO_PAUSES)
    page.goto(address)
    return page


def until_its_my_turn(page):
    page.wait_for_selector(
        "[data-name^=guided][data-opened]:not([aria-busy]):not(:has([data-tick]))"
    )


def assert_it_ends_on_the_whole_game(page, press):
    expect(page.locator(".s8-headline").first).to_have_text("You scoop! +203")
    expect(page.locator(".s8-headline").first).to_be_in_viewport(ratio=1)
    press("Continue")
    expect(page.locator(".s8-recap")).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_role("link", name="Play a hand of your own")).to_be_in_viewport(ratio=0.99)


def test_by_taps(page):
    def tap(name):
        until_its_my_turn(page)
        control = page.get_by_role("button", name=name).first
        for needed in (control, page.locator(".s8-felt").first, page.locator(".s8-message").first):
            expect(needed).to_be_in_viewport(ratio=0.98)
        control.tap()

    page.get_by_role("link", name="Play your first hand").tap()
    for name in TAPS:
        tap(name)
    assert_it_ends_on_the_whole_game(page, tap)


def test_by_keyboard(page):
    def press(name):
        until_its_my_turn(page)
        tab_to(page, name)

    page.get_by_role("link", name="Play your first hand").press("Enter")
    until_its_my_turn(page)
    page.get_by_role("button", name="Ante 1").focus()
    for name in TAPS:
        press(name)
    assert_it_ends_on_the_whole_game(page, press)

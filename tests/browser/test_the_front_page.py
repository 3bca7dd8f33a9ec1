"""The front page follows what the reader has done, with no Python of its own."""

from playwright.sync_api import expect

from tests.browser.support import put
from tests.support import load


def test_the_front_page_knows_what_is_next(visit, new_profile):
    profile = new_profile(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    start, page = visit("start-here", profile), visit("11-the-odds", profile)
    button = start.locator(".s8-next").first
    expect(button).to_have_text("Continue: The game, in one hand")

    links = start.locator("article ol a").evaluate_all("(all) => all.map((a) => a.pathname)")
    finished = (one.removeprefix("/club/stud8/").removesuffix(".html") for one in links[:10])
    put(page, {f"done/{name}": {"version": 1} for name in finished})
    questions = page.locator("[data-asks]").all()
    for number, pick in enumerate((2, 1, 0, 0)):  # the last one is wrong
        questions[number].locator("[data-do=choose]").nth(pick).click()
        expect(page.locator(".s8-progress")).to_have_js_property("value", number + 1)
        if number == 1:
            expect(page.locator(".s8-left-undone")).to_contain_text("2 questions left")
            visit("glossary", profile)
            start.get_by_role("link", name="Continue: Play to scoop").click()
            expect(start.get_by_role("heading", name="The price of half")).to_be_in_viewport()
            start.go_back()
    expect(start.get_by_role("link", name="Play to scoop finished").last).to_be_visible()
    expect(button).to_have_text("Take the players' check")
    put(page, {name: load("format-9")[name] for name in ("check", "reviews")})
    expect(button).to_have_text("Review what you missedPlayers' check: 0 of 10 · 1 review due")
    put(page, {"reviews": {"version": 1, "as_of": 5000, "due": {"is-low": 10**14}}})
    expect(button.get_by_role("link")).to_have_text("Play a hand")

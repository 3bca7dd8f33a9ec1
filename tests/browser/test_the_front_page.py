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
    home = start.locator(".s8-home")
    expect(home.locator("header")).to_have_text(
        "You've finished the lessonPlayers' check: 0 of 10Review 1 question"
    )
    put(page, {"reviews": {"version": 1, "as_of": 5000, "due": {"is-low": 10**14}}})
    expect(home.get_by_role("link", name="Review")).to_have_count(0)


def test_after_the_check_it_is_a_home_even_with_chapters_unfinished(visit, new_profile):
    page = visit("start-here", new_profile(viewport={"width": 360, "height": 640}))
    page.locator(".primary-toggle:visible").click()
    for name in ("Settle a pot", "Play a hand", "Practice"):
        link = page.locator(".bd-docs-nav").get_by_role("link", name=name, exact=True)
        expect(link).to_be_in_viewport(ratio=1)
    reviews = {"version": 1, "as_of": 0, "due": dict.fromkeys("abcde", 1)}
    put(page, {"check": {"version": 1, "right": 9, "out_of": 10}, "reviews": reviews})
    page.reload()
    expect(page.locator(".s8-home")).to_contain_text("You can read a split pot")
    for name in ("Review 5 questions", "Play a hand", "Settle a pot", "Practice"):
        expect(page.locator(".s8-home").get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    expect(page.locator(".s8-next").first).to_be_hidden()

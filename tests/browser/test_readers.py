"""Whole errands, done as a reader does them."""

import re
from decimal import Decimal

from playwright.sync_api import expect

from stud8lib.practice.links import question_link
from stud8lib.practice.sheets import PAGES
from stud8lib.practice.topics import TOPICS
from stud8lib.practice.worksheet import plan_worksheet
from tests.browser.checks import assert_cpython_agrees
from tests.browser.support import NO_PAUSES, RECORDER, open_menu, press, settled, tab_to
from tests.history.support import sample
from tests.support import load, seeds_of


def test_a_whole_hand_by_keyboard_alone(visit, new_profile):
    profile = new_profile()
    profile.add_init_script(NO_PAUSES)
    page = visit("play-a-hand", profile)
    open_menu(page)
    page.get_by_text("Seed and hand history").click()
    page.get_by_label("Seed").fill("11")
    press(page, "Deal this seed")
    page.locator(".s8-more > summary").focus()
    while not page.get_by_role("button", name="Skip").is_visible():
        page.wait_for_function("!document.querySelector('[data-tick]')", timeout=60_000)
        if page.locator("[data-do=act]:not([aria-disabled])").count():
            tab_to(page, ("Call ", "Check", "Bring"))
        assert page.evaluate("!!document.activeElement.closest('.stud8-widget')")
    tab_to(page, "Skip")
    headline = page.locator(".s8-headline")
    expect(page.locator(".s8-spoken")).to_contain_text(headline.inner_text())
    expect(headline).to_be_in_viewport()
    expect(page.get_by_role("button", name="Next hand")).to_be_focused()


def test_a_pot_is_divided_by_keyboard_alone(visit):
    widget = visit("06-dividing-the-pot").locator(".stud8-widget").nth(2)
    widget.get_by_role("button", name="Split in 2").press("Enter")
    settled(widget.page)
    for name in ("Push to Tessa", "Split in 2", "Push to Nora", "Push to Eli", "Answer"):
        tab_to(widget.page, name)
    expect(widget.locator(".s8-spoken")).to_contain_text(re.compile("✓.*Nora gets 60"))


def test_a_menu_at_the_foot_of_the_screen_opens_into_view(visit):
    page = visit("06-dividing-the-pot")
    menu = page.locator(".s8-more:visible").last
    menu.locator("summary").first.evaluate("node => node.scrollIntoView({ block: 'end' })")
    menu.locator("summary").first.click()
    expect(menu.locator("> div")).to_be_in_viewport(ratio=0.95)


def test_tens_fit_the_small_cards_of_the_search_at_any_width(visit):
    page = visit("02-seven-cards-two-hands")
    search = page.locator("[data-name^=search]")
    search.get_by_text("Try other cards").click()
    search.get_by_label("Or type your own").fill("Th Td Ts Qc Qh 2d 3c")
    cards = search.locator(".s8-tiny")
    expect(cards.first).to_contain_text("10")
    spill = "all => all.map(n => [n.scrollWidth - n.clientWidth, n.scrollHeight - n.clientHeight])"
    for width in (320, 800, 1280):
        page.set_viewport_size({"width": width, "height": 700})
        assert max(map(max, cards.evaluate_all(spill))) <= 2


def test_enter_goes_on_to_the_next_empty_box(visit):
    page = visit("practice", fragment="#q=1.divide.1")
    open_menu(page)
    press(page, "Type the amounts")
    page.get_by_role("textbox", name="Nora").first.fill("0")
    page.keyboard.press("Enter")
    expect(page.get_by_role("textbox", name="Max").first).to_be_focused()
    expect(page.locator(".s8-headline")).to_have_count(0)


def test_eight_seats_are_readable_on_the_narrowest_phone(visit, new_profile):
    page = visit("fine-points", new_profile(viewport={"width": 320, "height": 568}))
    table = page.locator(".s8-oval").last
    hidden = table.evaluate("""(table) => {
      table.scrollIntoView({ block: "center", behavior: "instant" });
      return [...table.querySelectorAll(".s8-place .s8-card b")].filter((rank) => {
        const { x, y, width, height } = rank.getBoundingClientRect();
        const top = document.elementFromPoint(x + width / 2, y + height / 2);
        const isSmall = parseFloat(getComputedStyle(rank).fontSize) < 13;
        return isSmall || !rank.parentNode.contains(top);
      }).map((rank) => rank.parentNode.ariaLabel);
    }""")
    assert table.locator(".s8-place").count() == 8 and not hidden


def test_typing_survives_an_error_and_an_update(visit):
    page = visit("more-questions")
    page.get_by_text("Try other cards").click()
    field = page.locator("input[name=hand]")
    field.fill("Ah K")
    expect(page.locator(".s8-problem")).to_contain_text("the king has no suit")
    page.keyboard.type("d 2c 3c 4c 5c 6c", delay=60)
    expect(page.locator(".s8-problem")).to_have_count(0)
    expect(field).to_have_value("Ah Kd 2c 3c 4c 5c 6c")
    expect(field).to_be_focused()


def test_a_utf16_history_and_one_that_is_too_large(visit, tmp_path):
    page = visit("replay-a-hand")
    press(page, "Open your own history")
    with (tmp_path / "large.txt").open("wb") as large:
        large.truncate(51_000_000)
    page.get_by_label("Open a file").set_input_files(tmp_path / "large.txt")
    expect(page.locator(".s8-status").first).to_contain_text(
        "“large.txt” can't be opened. It's over the limit of 50 MB"
    )
    (tmp_path / "hands.txt").write_text(sample("raked-side-pot.txt") * 90, "utf-16", newline="\r\n")
    page.get_by_label("Open a file").set_input_files(tmp_path / "hands.txt")
    widget = page.locator(".stud8-widget fieldset").first
    expect(widget).to_contain_text("90 Stud/8 hands loaded")
    press(widget, "To the end")
    expect(widget).to_contain_text("The record agrees")
    expect(widget).to_contain_text("<b>$x$</b>")


def test_a_long_odds_run_leaves_other_widgets_live(visit):
    page = visit("11-the-odds")
    for fold in ("Type the cards, or add a hand", "All the figures"):
        page.get_by_text(fold).click()
    page.get_by_label("Hand 1", exact=True).fill("?? ?? Kh")
    page.get_by_label("Deals to sample").select_option("1000000")
    press(page, "Show me")
    expect(page.locator(".s8-message").first).to_contain_text("Here's a hint")
    press(page, "Stop")
    expect(page.locator(".s8-run")).to_contain_text("Stopped")


def test_taps_during_an_odds_run_never_pile_its_ticks_up(visit, new_profile):
    profile = new_profile()
    profile.add_init_script(RECORDER)
    page = visit("odds-calculator", profile)
    for fold in ("Type the cards, or add a hand", "All the figures"):
        page.get_by_text(fold).click()
    press(page, "Add a hand")
    page.get_by_label("Deals to sample").select_option("1000000")
    for name in ("Remove the last", "Add a hand") * 3:
        press(page, name)
    press(page, "Stop")
    page.wait_for_timeout(300)
    sent = page.evaluate("traffic.sent.filter((m) => m.event).map((m) => JSON.parse(m.event))")
    actions = [event["action"] for event in sent]
    assert "tick" in actions and actions[-1] == "stop"


def test_the_page_makes_the_same_sheets_as_the_command(visit):
    page = visit("for-teachers")
    expect(page.get_by_label("Seed", exact=True)).to_have_value(re.compile(r"4-\d+"))
    page.get_by_label("Seed", exact=True).fill("1")
    for name, label in (
        ("worksheet.html", "Download the worksheet"),
        ("key.html", "Download the key"),
    ):
        with page.expect_download() as saved:
            press(page, label)
        assert saved.value.path().read_text("utf-8") == PAGES[name](plan_worksheet(1))


def test_a_link_gives_the_same_question_as_cpython(visit, new_profile):
    profile = new_profile()
    profile.add_init_script(RECORDER)
    page = visit("practice", profile)
    for topic in TOPICS:
        for seed in seeds_of(topic, 1):
            page.evaluate("hash => { location.hash = hash }", question_link(topic, seed))
            expect(page.locator(f"p[data-key='{topic} {seed}']")).to_be_visible()
    assert_cpython_agrees(page.evaluate("traffic"))


def test_a_new_question_clears_a_number_typed_just_before(visit):
    page = visit("practice", fragment="#q=1.call.1")
    open_menu(page)
    page.get_by_label("Topic").select_option("call")
    settled(page)
    page.locator(".s8-more > summary").first.click()
    field = page.get_by_role("textbox", name="Chips")
    field.fill("5")
    open_menu(page)
    press(page, "Skip this question")
    expect(field).to_have_value("")
    expect(page.get_by_label("Topic")).to_have_value("call")


def test_every_form_of_history_reads_in_the_page_as_in_cpython(visit, tmp_path):
    page = visit("replay-a-hand")
    widget = page.locator(".stud8-widget").first
    for case in load("history-forms"):
        file = tmp_path / case["id"]
        file.write_bytes(case["text"].encode(case["encoding"]))
        press(widget, "Open your own history")
        page.get_by_label("Open a file").set_input_files(file)
        expect(page.get_by_label("Open a file")).to_have_count(0)
        press(widget, "To the end")
        pots = widget.locator(".s8-pots").text_content()
        for name, chips in case["awards"][0].items():
            label = f"{name}:" if name[-1].isdigit() else name
            shares = re.findall(rf"{re.escape(label)}\s*([\d.]+)", pots.replace(",", ""))
            assert sum(map(Decimal, shares)) == Decimal(str(chips)), case["id"]
        for word in case["skipped"]:
            expect(widget).to_contain_text(word)


def test_a_clicker_steps_through_a_settlement_on_the_full_screen(visit, new_profile):
    page = visit("fine-points", new_profile(viewport={"width": 1280, "height": 720}))
    widget = page.locator("[data-name^=reveal]")
    press(widget, "Full screen")
    page.wait_for_function("document.fullscreenElement")
    for key, step in (("PageDown", 2), ("ArrowRight", 3), ("PageUp", 2), ("ArrowLeft", 1)):
        page.keyboard.press(key)
        expect(widget.locator("[aria-current=step]")).to_contain_text(f"{step} of")
        settled(page)
        assert widget.evaluate("root => root.scrollHeight <= innerHeight")

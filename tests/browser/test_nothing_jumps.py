"""After any tap or pause in typing, what is needed next is on screen and nothing has moved."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.support import SAME_DEALS, open_menu, press, settled
from tests.support import EXERCISE_4_TAPS

SCREENS = {
    "phone": {"width": 390, "height": 664},
    "desktop": {"width": 1280, "height": 720},
    "narrow": {"width": 320, "height": 568},
}


@pytest.fixture
def on_screen(visit, new_profile):
    def on_screen(chapter, screen="phone", fragment=""):
        profile = new_profile(viewport=SCREENS[screen], reduced_motion="reduce")
        profile.add_init_script(path=Path(__file__).with_name("steady.js"))
        profile.add_init_script(SAME_DEALS)
        return visit(chapter, profile, fragment)

    return on_screen


def test_every_kind_of_widget_keeps_the_readers_place_on_a_desktop(on_screen):
    widgets = on_screen("gallery", "desktop").locator(".stud8-widget").all()
    faults = [
        (widget.get_attribute("data-name"), fault)
        for widget in widgets
        for fault in widget.evaluate("root => steady.use(root, 22)")
    ]
    assert len(widgets) > 30 and not faults


def test_with_reduced_motion_the_text_is_in_place_as_soon_as_the_window_is_resized(on_screen):
    page = on_screen("07-side-pots")
    page.evaluate("""() => {
      window.slid = [];
      addEventListener("transitionrun", ({ target }) => slid.push(target.className), true);
    }""")
    page.set_viewport_size(SCREENS["desktop"])
    page.evaluate("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")
    assert page.evaluate("slid") == []


def test_exercise_4_stays_on_one_screen_from_cards_to_chips(on_screen):
    page = on_screen("09-six-exercises")
    widget = page.locator(".stud8-widget").nth(3)
    widget.evaluate("root => root.scrollIntoView()")
    for name in EXERCISE_4_TAPS:
        control = widget.get_by_role("button", name=re.compile(f"^{name}")).first
        expect(control).to_be_in_viewport(ratio=0.95)
        control.click()
        settled(page)
        assert widget.evaluate("root => steady.overflow(root)") <= 0
    expect(widget.locator(".s8-headline")).to_contain_text("✓")
    expect(widget.locator(".s8-headline")).to_be_in_viewport()


def test_the_deck_stays_under_a_finger(on_screen):
    page = on_screen("odds-calculator")
    page.get_by_role("button", name="Empty slot 5, Hand 1").click()
    keys = [page.locator(f"[data-do=tap][value='{card}']") for card in ("Ah", "2h", "3h")]
    for box in [key.bounding_box() for key in keys]:
        page.mouse.click(box["x"] + 12, box["y"] + 20)
        settled(page)
    expect(page.locator("[name=cards-0]")).to_have_value("Ac 2d 4h 7s Ah 2h 3h")


def test_a_column_follows_a_drag_and_the_arrow_keys(on_screen):
    page = on_screen("07-side-pots")
    column, paid = page.locator(".s8-column").first, page.get_by_label("Nora put in", exact=True)
    column.evaluate("node => node.closest('.stud8-widget').scrollIntoView()")
    expect(page.locator(".s8-onward")).to_be_hidden()
    box = column.bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 0.75 * box["height"])
    page.mouse.down()
    page.mouse.move(box["x"] + 20, box["y"] + 0.5 * box["height"], steps=5)
    page.mouse.up()
    expect(paid).to_have_value("80")  # half of the 160 that a column can show
    expect(page.locator(".s8-overlaid")).to_contain_text("Main pot: 252")
    page.get_by_role("slider", name="Drag what Nora put in").press("ArrowUp")
    expect(paid).to_have_value("81")


def test_a_new_deal_after_a_fold_shows_the_table(on_screen):
    page = on_screen("play-a-hand")
    open_menu(page)
    page.get_by_label("Seats").select_option("5")
    page.get_by_text("Seed and hand history").click()
    page.get_by_label("Seed").fill("998210")
    for name in ("Deal this seed", "Fold"):
        press(page, name)
    expect(page.locator(".s8-oval")).to_be_in_viewport(ratio=0.99)


def test_a_swipe_over_a_column_scrolls_and_edits_nothing(visit, new_profile):
    page = visit("07-side-pots", new_profile(has_touch=True, is_mobile=True))
    column = page.locator(".s8-column").first
    column.evaluate("node => node.scrollIntoView({ block: 'center', behavior: 'instant' })")
    box, before = column.bounding_box(), page.evaluate("scrollY")
    tools = page.context.new_cdp_session(page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 8]):
        finger = {"x": box["x"] + 20, "y": box["y"] + 15 - 12 * step}
        tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("before => scrollY > before", arg=before)
    expect(page.get_by_label("Nora put in", exact=True)).to_have_value("40")


def test_large_amounts_and_four_up_cards_fit_the_narrowest_phone(on_screen):
    cut_off = """() => [...document.querySelectorAll(".s8-figure, .s8-card, .s8-grid td")]
    .filter((node) => {
      const frame = node.closest(".s8-seat, .s8-felt, .s8").getBoundingClientRect();
      return node.checkVisibility() && node.getBoundingClientRect().right > frame.right + 4;
    }).map((node) => node.outerHTML)"""
    page = on_screen("07-side-pots", "narrow")
    for name in ("Nora", "Eli", "Tessa"):
        page.get_by_label(f"{name} put in", exact=True).fill("5200000")
    expect(page.locator(".s8-overlaid")).to_contain_text("+2,600,006")
    assert not page.evaluate(cut_off)
    assert not on_screen("04-who-acts-first", "narrow").evaluate(cut_off)


def test_quick_taps_leave_no_old_cards_flying_over_a_new_table(visit):
    page = visit("practice")
    open_menu(page)
    page.get_by_label("Topic").select_option("bring-in")
    for _ in range(8):
        page.locator("[data-do=next]").dispatch_event("click")
        settled(page)
        assert page.locator(".s8-oval > [inert]").count() == 0


# Gives the state of the book's title in the menu, as a second tap would find it.
OPEN_THE_MENU = """(button) => {
  const [{ x, bottom }, now] = [button.getBoundingClientRect(), performance.now()];
  performance.now = () => now; // however slow the machine is, the second tap is still to come
  const place = { clientX: x + 20, clientY: bottom - 5, detail: 1, bubbles: true };
  button.dispatchEvent(new MouseEvent("click", place));
  dispatchEvent(new PointerEvent("pointerdown"));
  return getComputedStyle(document.querySelector("a.logo")).pointerEvents;
}"""


def test_a_double_tap_on_the_menu_does_not_follow_the_link_that_it_brings(on_screen):
    page = on_screen("glossary")
    assert page.get_by_label("Toggle primary sidebar").evaluate(OPEN_THE_MENU) == "none"
    page.locator("a.logo").click()
    expect(page).to_have_url(re.compile("start-here.html"))

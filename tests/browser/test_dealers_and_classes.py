"""A trainee deals a hand, and a class does its homework, all on phones."""

import re

from playwright.sync_api import expect

from stud8lib.practice.papers import read_paper_link
from stud8lib.questions.parts import Award, Choice
from tests.browser.support import NOW, SAME_DEALS, press, scrolls_sideways, settled, tab_to
from tests.widgets.support import buttons, do, widgets


def offered(widget):
    return list(buttons(widget.html()))


def by_keyboard(page, widget):
    """Give the right answer. `widget` is the same table in CPython, and has the buttons' names."""
    for part, value in widget.question.answer.items():
        if isinstance(part, Award) and not widget.entries.typing:
            page.locator(".s8-more > summary").press("Enter")
            tab_to(page, "Type the amounts")
            widget = do(widget, "typing")
        if not isinstance(part, Choice):
            tab_to(page, part.label, str(value))
            continue
        for pick in part.picks_for(value):
            wanted = f"{widget.reply.slots[part]} {pick}"
            while wanted not in (names := {b.get("value"): b["name"] for b in offered(widget)}):
                tabs = (b for b in offered(widget) if b["data-do"] == "focus")
                other_pot = next(tab for tab in tabs if tab["aria-pressed"] == "false")
                tab_to(page, other_pot["name"])
                widget = do(widget, "focus", other_pot["value"])
            tab_to(page, names[wanted])
            widget = do(widget, "choose", wanted)
    if not widget.reply.is_done:
        tab_to(page, "Answer")
    return do(widget, "tell", "open")


def test_a_whole_hand_is_dealt_by_keyboard_alone(visit, new_profile):
    profile = new_profile(reduced_motion="reduce")
    profile.add_init_script(SAME_DEALS)
    page, widget = visit("deal-a-hand", profile), do(widgets.deal_a_hand(), "tick", now=NOW)
    assert len({job.name for job in widget.jobs}) == 8  # so it has every kind of job
    expect(page.get_by_text("Job 1 of")).to_be_visible()
    while not page.evaluate("!!document.activeElement.closest('.stud8-widget')"):
        page.keyboard.press("Tab")
    for job in widget.jobs:
        widget = do(by_keyboard(page, widget), "next", widget.step)
        expect(page.locator(".s8-headline")).to_contain_text("✓")
        expect(page.locator(".s8-dealer-says")).to_be_in_viewport()
        expect(page.locator(".s8-spoken")).to_contain_text(job.call)
        tab_to(page, "Continue")
    count = len(widget.jobs)
    expect(page.get_by_text(f"{count} of {count} right first time").first).to_be_in_viewport()


def do_homework(page, name, misses):
    expect(page.get_by_label("Your name")).to_have_value("")
    page.get_by_label("Your name").fill(name)
    press(page, "Start the homework")
    for step, question in enumerate(read_paper_link(page.url)):
        (part,) = question.parts
        (right,) = part.picks_for(question.answer[part])
        pick = (right + (step < misses)) % len(part.options)
        page.locator(f"button[value='answer{step}:0 {pick}']").click()
        press(page, "Answer")
    page.reload()
    expect(page.get_by_text(f"{name}'s paper")).to_be_in_viewport()
    press(page, "Finish")
    expect(page.get_by_text(f"{3 - misses} of 3 right").first).to_be_in_viewport()
    with page.expect_download() as saved:
        press(page, "Download my hand-in")
    return saved.value.path()


def test_a_homework_is_set_done_by_two_students_and_reported(visit, new_profile):
    page = visit("for-teachers")
    form = page.locator(".stud8-widget", has_text="Make the link")
    form.get_by_label("Title").fill("Week 1")
    form.get_by_label("Fresh questions").fill("3")
    for name in ("Who brings in", "Make the link"):
        press(form, name)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(form, "Copy the link")
    address, _, code = page.evaluate("navigator.clipboard.readText()").partition("#")
    assert address == page.url.replace("for-teachers", "exam")

    students = {"=1+1": 0, "<b>Zoë": 2}
    shared, files = visit("exam", fragment=f"#{code}"), []  # they take turns in one tab
    for name, misses in students.items():
        files.append(do_homework(shared, name, misses))
        shared.reload()
    page.get_by_label("Add hand-in files").set_input_files([*files, files[0], __file__])
    report = page.locator(".s8-report")
    expect(report.get_by_text("Week 1: 2 students, 67% right")).to_be_in_viewport()
    page.reload()
    expect(report.get_by_role("row", name="<b>Zoë").get_by_role("cell")).to_have_text("1")
    expect(report).to_contain_text(re.compile(r"damaged.*same answers.*What to teach again"))
    assert not scrolls_sideways(page)
    with page.expect_download() as saved:
        press(page, "Download every answer")
    assert "\n'=1+1,3,3," in saved.value.path().read_text("utf-8")


def test_on_a_shared_computer_a_finished_paper_is_shown_only_to_its_student(visit):
    link = do(widgets.homework(), "make", count="3", topics="bring-in").value
    page = visit("exam", fragment=link)
    address, widget = page.url, page.locator(".stud8-widget")
    do_homework(page, "Ann", 1)

    def give_name(name):
        expect(page.get_by_label("Your name")).to_have_value("")
        expect(widget).not_to_contain_text(re.compile("Ann|Bob|of 3 right"))
        page.get_by_label("Your name").fill(name)
        page.keyboard.press("Enter")
        settled(page)

    def leave_and_come_back():
        page.goto(address.replace("exam", "glossary"))
        page.go_back()

    def say_done():
        press(page, "Done, next student")

    for way in (page.reload, lambda: page.goto(address), leave_and_come_back, say_done):
        way()
        give_name("Bob")
        if way != page.reload:  # by then he has begun one
            press(page, "Yes, open my paper")
        expect(widget).to_contain_text("Bob's paper")
        expect(widget.locator("[aria-pressed=true]")).to_have_count(0)
        press(page, "Switch student")
        give_name("ann")
        press(page, "Yes, open my paper")
        expect(widget).to_contain_text(re.compile("2 of 3 right.*Ann's paper"))


# Taps Finish from this spot. Gives where the result's first link is, and if a tap could reach it.
FINISH = """([clientX, clientY]) => new Promise((resolve) => {
  const [root, now] = [document.querySelector(".stud8-widget"), performance.now()];
  performance.now = () => now; // however slow the marking is, the second tap is still to come
  new MutationObserver(() => {
    const link = root.querySelector(".s8-topics a");
    if (!link) return;
    const { x, y } = link.getBoundingClientRect();
    dispatchEvent(new PointerEvent("pointerdown")); // the second tap
    resolve({ x, y, live: getComputedStyle(link).pointerEvents !== "none" });
  }).observe(root, { childList: true, subtree: true });
  const tap = new MouseEvent("click", { clientX, clientY, detail: 1, bubbles: true });
  root.querySelector("[data-do=finish]").dispatchEvent(tap);
})"""


def test_a_link_that_arrives_beside_the_finger_sits_out_a_double_tap(visit, new_profile):
    profile = new_profile(reduced_motion="reduce")
    profile.add_init_script(SAME_DEALS)
    page = visit("exam", profile)

    def finish_from(x, y):
        page.locator("[data-do=new][value=check]").dispatch_event("click")
        page.locator("select[name=question]").select_option("9")
        settled(page)
        page.get_by_role("button", name="Skip").press("Enter")
        page.get_by_role("button", name="Finish").wait_for()
        page.evaluate("scrollTo({ top: 0, behavior: 'instant' })")
        return page.evaluate(FINISH, [x, y])

    link = finish_from(0, 0)
    assert link["live"]
    assert not finish_from(link["x"] + 40, link["y"] - 10)["live"]
    page.locator(".s8-topics a").first.click()
    expect(page).not_to_have_url(re.compile("exam.html"))

"""A trainee deals a hand, and a class does its homework, all on phones."""

import re

from playwright.sync_api import expect

from stud8lib.practice.papers import read_paper_link
from stud8lib.questions.parts import Award, Choice
from tests.browser.support import press, scrolls_sideways, tab_to
from tests.widgets.support import buttons, do, widgets

NOW = 1_800_000_000_000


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
    profile.add_init_script(f"Date.now = () => {NOW}")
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
    shared = new_profile()  # they use one computer
    files = [do_homework(visit("exam", shared, f"#{code}"), *one) for one in students.items()]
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

"""Editing and running a chapter's Python in the page."""

import json
import re

from playwright.sync_api import expect

from tests.browser.support import PHONE, press


def test_show_the_python_is_a_cell_to_edit_run_stop_and_reset(visit, new_profile):
    profile, fetched = new_profile(), []
    profile.on("request", lambda request: fetched.append(request.url))
    page = visit("07-side-pots", profile)
    assert not [url for url in fetched if "library.pack" in url or "cell-worker" in url]
    cell = page.locator(".cell.tag_hide-input").last
    expect(cell.get_by_text("The Python behind this")).to_be_hidden()
    page.locator(".primary-toggle:visible").click()
    page.get_by_label("Show the Python").check()
    page.keyboard.press("Escape")
    stored = page.evaluate("({...localStorage})")
    (switch,) = (text for key, text in stored.items() if key.endswith(":python"))
    assert json.loads(switch) == {"version": 1, "shown": True}  # a stored format
    cell.get_by_text("The Python behind this").click()

    editor, output = cell.get_by_label("Python code"), cell.locator(".s8-cell-output")
    original = editor.input_value()
    editor.fill(original.replace("paid=60", "paid=61"))
    press(cell, "Run")
    expect(output).to_contain_text("put in 61")
    press(output, "Show me")
    expect(output).to_contain_text("Here's a hint")

    editor.fill("while True: pass")
    press(cell, "Run")
    press(cell, "Stop")
    expect(output).to_have_text("Stopped.")
    editor.fill("print('<b>')\nnothing")
    (record,) = (
        text for key, text in page.evaluate("({...localStorage})").items() if "code/" in key
    )
    assert json.loads(record) == {"version": 1, "code": "print('<b>')\nnothing"}  # a stored format
    page.reload()
    cell.get_by_text("The Python behind this").click()
    press(cell, "Run")
    expect(output).to_have_text("<b>\nLine 2: nothing NameError: name 'nothing' is not defined")
    press(cell, "Reset")
    expect(editor).to_have_value(original)


def test_a_student_sees_only_the_verdict_on_their_own_function(visit):
    page = visit("how-it-is-computed")
    cell = page.locator(".cell").nth(1)
    editor, verdicts = cell.get_by_label("Python code"), cell.locator(".s8-headline:visible")
    press(cell, "Edit and run")
    finished = "print(selections) or max(selections, key=s8.best_high)"
    editor.fill(editor.input_value().replace("selections[0]", finished))
    expect(verdicts).to_have_text(["✗ Deal 1 of 300"])  # the deal to think about while typing
    editor.press("Shift+Enter")
    expect(verdicts).to_have_text(["✓ Right"])
    assert cell.locator(".s8-cell-output").bounding_box()["height"] < PHONE["height"] / 2
    (name,) = (key for key in page.evaluate("Object.keys(localStorage)") if "code/" in key)
    assert name.endswith("how-it-is-computed/e957b636")  # where earlier releases kept this edit

    page.reload()
    expect(cell).to_contain_text("This is your edit. Press Run")
    expect(verdicts).to_have_count(0)
    press(cell, "Run")
    expect(verdicts).to_have_text(["✓ Right"])
    press(cell, "Reset")
    expect(verdicts).to_have_text(["✗ Deal 1 of 300"])

    for code, said in {
        "from stud8lib import charts": "needs a notebook",
        "import itertool": "Check the spelling",
        "import numpy": "needs a notebook",
    }.items():
        editor.fill(code)
        press(cell, "Run")
        expect(cell.locator(".s8-problem")).to_contain_text(re.compile(f"{code}.*{said}", re.S))


def test_reset_ends_its_own_cells_run_and_no_other(visit):
    page = visit("how-it-is-computed")
    first, second = (page.locator(".cell").nth(n) for n in (1, 2))
    for cell in (first, second):
        press(cell, "Edit and run")
        cell.get_by_label("Python code").fill("while True: pass")
        with page.expect_worker() as started:
            press(cell, "Run")
    expect(first).to_contain_text("Stopped, to run another cell.")
    expect(first.get_by_role("button", name="Stop")).to_be_disabled()
    press(first, "Reset")
    expect(second.get_by_role("button", name="Stop")).to_be_enabled()
    with started.value.expect_event("close"):
        press(second, "Reset")
    expect(second.get_by_role("button", name="Stop")).to_be_disabled()
    expect(second.locator(".s8-cell-output")).to_be_empty()


def test_an_edit_is_still_there_after_its_cell_has_changed(visit):
    page = visit("08-odd-chips")
    key = "stud8.book:/club/stud8/:code/book/08-odd-chips/abc"
    page.evaluate('(key) => localStorage.setItem(key, \'{"version":1,"code":"6 * 7"}\')', key)
    page.reload()
    expect(page.get_by_label("Python code").last).to_have_value("6 * 7")

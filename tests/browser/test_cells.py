"""Editing and running a chapter's Python in the page."""

import json

from playwright.sync_api import expect

from tests.browser.support import press


def test_show_the_python_is_a_cell_to_edit_run_stop_and_reset(visit, new_profile):
    profile, fetched = new_profile(), []
    profile.on("request", lambda request: fetched.append(request.url))
    page = visit("07-side-pots", profile)
    assert not [url for url in fetched if "library.pack" in url or "cell" in url]
    chart, cell = page.locator(".cell").nth(1), page.locator(".cell").last
    for one in (chart, cell):
        one.get_by_text("Show the Python").click()
    expect(chart).to_contain_text("needs a notebook")

    editor, output = cell.get_by_label("Python code"), cell.locator(".s8-cell-output")
    original = editor.input_value()
    editor.fill(original.replace("paid=60", "paid=61"))
    press(cell, "Run")
    expect(output).to_contain_text("paid 61")
    press(output, "Hint")
    expect(output).to_contain_text("Hint 1")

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
    cell.get_by_text("Show the Python").click()
    press(cell, "Run")
    expect(output).to_have_text("<b>\nLine 2: nothing NameError: name 'nothing' is not defined")
    press(cell, "Reset")
    expect(editor).to_have_value(original)


def test_a_student_finishes_a_function_in_the_page(visit):
    cell = visit("how-it-is-computed").locator(".cell").nth(1)
    press(cell, "Edit and run")
    editor = cell.get_by_label("Python code")
    editor.fill(editor.input_value().replace("selections[0]", "max(selections, key=s8.best_high)"))
    editor.press("Shift+Enter")
    expect(cell.locator(".s8-cell-output")).to_contain_text("agrees with the engine on all 300")

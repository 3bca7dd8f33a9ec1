"""The path that "For teachers" describes, from a wheel and outside the checkout."""

import re

import nbformat
from playwright.sync_api import expect

from stud8lib.publish.chapters import read_notebook
from tests.browser.support import hosting, press, wait_for_python
from tests.courses import write
from tests.hand_ins import zipped

MINE = """
import stud8lib as s8
from stud8lib import widgets
oak = s8.House("oak", "Oak Room", odd_chip_high="seat")
flushes = {"Eli": "Kc Qc 7c 5c 3c Td Js", "Nora": "Kh Qh 7h 5h 3h 9c Ad"}
widgets.ask_awards(s8.settle(flushes, pot=55, chip=5, rules=oak))
"""
COPY = "import pathlib, stud8lib.publish.chapters as c; c.copy_chapters(pathlib.Path('.'))"
CONFIG = "title: Dealing at the Oak\nstud8: {chip: 5, house: {title: Oak Room}}"


def test_from_a_copy_of_the_chapters_to_an_answer_in_the_browser(python, new_profile, tmp_path):
    def stud8(*arguments):
        return python("-m", "stud8lib", *arguments)

    python("-c", COPY)
    for path in tmp_path.glob("*.ipynb"):
        if path.stem not in ("start-here", "08-odd-chips", "settle-a-pot"):
            path.unlink()
    chapter = tmp_path / "08-odd-chips.ipynb"
    chapter.write_text(chapter.read_text("utf-8").replace("pot=102", "pot=104"), "utf-8")
    write(tmp_path / "09-oak.ipynb", "# Odd chips at the Oak\nThe *latecomer* pays.", MINE)
    (tmp_path / "_config.yml").write_text(CONFIG)

    refreshed = stud8("refresh")
    assert re.search("now: .*78", refreshed.stdout), refreshed.stderr
    assert "written for another deal" in refreshed.stdout and len(refreshed.stdout) < 20_000
    corrected = read_notebook(chapter)
    corrected.cells = [cell for cell in corrected.cells if "as_the_text_says" not in cell.source]
    nbformat.write(corrected, chapter)
    assert stud8("check").returncode == 0
    built = stud8("book", "--out", "site")
    assert 'the course "Dealing at the Oak"' in built.stdout, built.stderr
    assert built.returncode == 0 and "WARNING" not in built.stdout

    page = new_profile(service_workers="allow").new_page()
    with hosting(tmp_path / "site") as host:
        page.goto(host)
        page.wait_for_function("navigator.serviceWorker.controller", timeout=60_000)
    page.goto(f"{host}search.html?q=latecomer")  # the server has stopped
    page.locator(".s8-search li a").click()
    wait_for_python(page)
    for name in ("Split in 2", "Push to Eli, who has 0", "Push to Nora, who has 0"):
        press(page, name)
    press(page, "Push to Eli, who has 25")
    press(page, "Answer")
    expect(page.locator(".s8-verdict")).to_contain_text("✓ Eli gets 30 and Nora gets 25")
    page.goto(f"{host}settle-a-pot.html")
    expect(page.get_by_label("Smallest chip")).to_have_value("5")
    expect(page.get_by_label("House rules").locator(":checked")).to_have_text("Oak Room")


def hand_in_from_a_frame(page, address, name, option):
    """As in a learning system, whose frame blocks downloads."""
    sandbox = "allow-scripts allow-same-origin allow-forms allow-popups"
    page.goto(address.partition("exam.html")[0] + "licences.txt")
    page.set_content(f'<iframe sandbox="{sandbox}" width="340" height="700" src="{address}">')
    frame = page.frame_locator("iframe")
    frame.get_by_label("Your name").fill(name)
    steps = (
        "Start the homework",
        option,
        "Answer",
        "Finish",
        "Download my hand-in",
        "Copy it as text",
    )
    for step in steps:
        frame.get_by_role("button", name=step, exact=True).click(timeout=90_000)
    expect(frame.locator(".s8-status")).to_have_text("Copied.")
    assert "Saved" not in frame.locator("article").inner_text()
    return page.evaluate("navigator.clipboard.readText()")


def test_from_a_blank_course_through_two_homeworks_to_a_gradebook(python, new_profile, tmp_path):
    assert python("-m", "stud8lib", "new", "oak").returncode == 0
    assert sorted(path.name for path in (tmp_path / "oak").iterdir()) == [
        "_config.yml",
        "_toc.yml",
        "start-here.ipynb",
        "teacher.ipynb",
    ]
    (tmp_path / "oak" / "_config.yml").write_text(CONFIG)
    lesson, own = (tmp_path / "oak" / name for name in ("start-here.ipynb", "teacher.ipynb"))
    lesson.write_text(lesson.read_text("utf-8").replace('"hide-input"', ""), "utf-8")
    question = (
        "widgets.ask_choice('More chips?', ['Sell them now', 'Wait'], 'Wait', 'Table stakes.')"
    )
    own.write_text(
        own.read_text("utf-8").replace("8, deals=[deal", f"0, deals=[{question}"), "utf-8"
    )
    built = python("-m", "stud8lib", "book", "oak", "--out", "site")
    assert built.returncode == 0 and "WARNING" not in built.stdout, built.stderr
    assert not list(tmp_path.glob("site/_static/*/tex-*"))  # it has no maths

    profile = new_profile(permissions=["clipboard-read", "clipboard-write"])
    teacher, student, hand_ins = profile.new_page(), profile.new_page(), {}
    with hosting(tmp_path / "site") as host:
        teacher.goto(host)
        wait_for_python(teacher)
        expect(teacher.locator(".stud8-widget").first).to_contain_text("House: Oak Room")
        expect(teacher.get_by_text('right="Wait')).to_be_hidden()  # though its cell has no tag
        expect(teacher.locator("a[href*=teacher]")).to_have_count(0)
        teacher.goto(f"{host}teacher.html")
        wait_for_python(teacher)
        for title, option in {
            "Week 1": "Sell them now",
            "Week 2": "Wait",
        }.items():
            teacher.get_by_label("Title").fill(title)
            press(teacher, "Make the link")
            address = teacher.get_by_role("button", name="Copy the link").get_attribute("data-copy")
            hand_ins[f"Ana/{title}.html"] = hand_in_from_a_frame(student, address, "Ana", option)
        (tmp_path / "class.zip").write_bytes(zipped(hand_ins))
        teacher.get_by_label("Add hand-in files").set_input_files(tmp_path / "class.zip")
        expect(teacher.locator(".s8-class tbody tr > *")).to_have_text(["Ana", "0", "1"])
    python("-m", "stud8lib", "report", "class.zip", "--out", "marks")
    gradebook = (tmp_path / "marks" / "gradebook.csv").read_text("utf-8-sig")
    assert gradebook.splitlines() == ["Student,Week 1 (of 1),Week 2 (of 1)", "Ana,0,1"]

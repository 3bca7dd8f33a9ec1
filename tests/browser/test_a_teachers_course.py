"""The path that "For teachers" describes, from a wheel and outside the checkout."""

import re
import subprocess
import sys

import nbformat
from playwright.sync_api import expect

from stud8lib.publish.chapters import read_notebook
from tests.browser.support import hosting, press, wait_for_python
from tests.test_courses import write

MINE = """
import stud8lib as s8
from stud8lib import widgets
oak = s8.House("oak", "Oak Room", odd_chip_high="seat")
flushes = {"Eli": "Kc Qc 7c 5c 3c Td Js", "Nora": "Kh Qh 7h 5h 3h 9c Ad"}
widgets.ask_awards(s8.settle(flushes, pot=55, chip=5, rules=oak))
"""
COPY = "import pathlib, stud8lib.publish.chapters as c; c.copy_chapters(pathlib.Path('.'))"
CONFIG = "title: Dealing at the Oak\nstud8: {chip: 5, house: {title: Oak Room}}"


def test_from_a_copy_of_the_chapters_to_an_answer_in_the_browser(installed, new_profile, tmp_path):
    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=tmp_path, env=installed, capture_output=True, text=True)

    def stud8(*arguments):
        return python("-m", "stud8lib", *arguments)

    python("-c", COPY)
    for path in tmp_path.glob("*.ipynb"):
        if path.stem not in ("start-here", "07-side-pots", "settle-a-pot"):
            path.unlink()
    seven = tmp_path / "07-side-pots.ipynb"
    seven.write_text(seven.read_text("utf-8").replace("6s 7c Td", "6s Qc Td"), "utf-8")
    write(tmp_path / "08-oak.ipynb", "# Odd chips at the Oak\nThe *latecomer* pays.", MINE)
    (tmp_path / "_config.yml").write_text(CONFIG)

    failed = stud8("check")
    assert failed.returncode == 1 and "hasn't been run" in failed.stdout
    assert re.search("now: .*Ida gets 60", failed.stdout)
    refreshed = stud8("refresh")
    assert re.search("now: .*Ida gets 60", refreshed.stdout), refreshed.stderr
    assert "written for another deal" in refreshed.stdout and len(refreshed.stdout) < 20_000
    failed = stud8("check")
    assert failed.returncode == 1 and "The text doesn't agree with its deal" in failed.stdout
    assert "The answer has changed" not in failed.stdout
    corrected = read_notebook(seven)
    corrected.cells = [cell for cell in corrected.cells if "as_the_text_says" not in cell.source]
    nbformat.write(corrected, seven)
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

import re
import socket
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

# Run All must carry on past it.
ADD_A_TYPO = """() => { jupyterapp.shell.currentWidget.content.model.sharedModel.insertCell(
  0, {cell_type: "code", source: "typo"}) }"""
HAS_ALL_RUN = """() => [...jupyterapp.shell.currentWidget.content.model.cells]
  .every((cell) => cell.type !== "code" || cell.executionCount)"""
# JupyterLab goes on scrolling as outputs arrive, which could take a button from under the mouse.
UNTIL_STILL = """() => new Promise((go) => {
  let timer = setTimeout(go, 1500);
  addEventListener("scroll", () => { clearTimeout(timer); timer = setTimeout(go, 1500); }, true);
})"""


@pytest.fixture
def lab(installed, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = [
        *("--no-browser", f"--port={port}", "--ip=127.0.0.1", "--IdentityProvider.token=test"),
        "--LabApp.extension_manager=readonly",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    command = [sys.executable, "-m", "stud8lib", "teach", "class", *options]
    environment = installed | {"JUPYTER_CONFIG_DIR": str(tmp_path / "config")}
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            while server.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/lab/tree/more-questions.ipynb?token=test"
        finally:
            server.terminate()


def command(page, name):
    """Do what a menu item does. The menus themselves close whenever JupyterLab moves the focus."""
    run = "async name => { await jupyterapp.restored; await jupyterapp.commands.execute(name) }"
    page.evaluate(run, name)


def test_a_widget_answers_in_jupyterlab(lab, browser, tmp_path):
    with browser.new_context(viewport={"width": 1280, "height": 720}) as profile:
        page = profile.new_page()
        page.goto(lab)
        deal = page.get_by_role("button", name="Deal another")
        expect(page.get_by_text("Show the answer").first).to_be_visible(timeout=90_000)
        expect(page.locator(".jp-OutputArea button")).to_have_count(0)
        expect(page.get_by_text("| Idle")).to_be_visible(timeout=90_000)
        page.evaluate(ADD_A_TYPO)
        command(page, "notebook:run-all-cells")
        expect(page.get_by_text("name 'typo' is not defined").first).to_be_attached(timeout=90_000)
        page.wait_for_function(HAS_ALL_RUN, timeout=90_000)  # until then the cells are moving
        expect(deal).to_be_enabled(timeout=90_000)
        page.evaluate(UNTIL_STILL)

        field = page.locator("input[name=hand]")
        deal.click()
        expect(field).not_to_have_value("4d Ac 5s 6h 7c 8d 2s")
        page.get_by_text("Try other cards").click()
        field.fill("")
        field.press_sequentially("ac ad as 2d 2c 9h kd\n")
        page.get_by_role("button", name="Show me").first.click()
        expect(page.get_by_text("a full house, aces full of twos").first).to_be_visible()

        expect(page.get_by_role("button", name="Continue")).to_have_count(0)
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
        expect(page.locator(".cm-line", has_text="import stud8lib")).to_be_hidden()

        assert page.locator(".s8-question").first.bounding_box()["width"] > 750
        notebook, before = tmp_path / "class" / "more-questions.ipynb", time.time()
        page.keyboard.press("Control+s")  # with the focus still in the widget
        page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
        assert notebook.stat().st_mtime >= before - 1

        field.click()
        command(page, "notebook:create-output-view")
        expect(field).to_have_count(2)
        page.get_by_role("button", name="Deal another").last.click()
        expect(field.first).not_to_have_value("ac ad as 2d 2c 9h kd")
        assert field.first.input_value() == field.last.input_value()

        command(page, "docmanager:save")
    saved = (tmp_path / "class" / "more-questions.ipynb").read_text("utf-8")
    assert "Show the answer" in saved and not re.search("<button|vnd.jupyter.widget", saved)

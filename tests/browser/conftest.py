import os
import subprocess
import sys

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from tests.browser.support import PHONE, SUB_PATH, hosting, launch, wait_for_python
from tests.support import ROOT

expect.set_options(timeout=20_000)

SAVE_MEMORY = """async (script) => {
  new Worker(script, { type: "module", name: "memory" });
  for (let tries = 0; tries < 900; tries++) {
    await new Promise((go) => setTimeout(go, 100));
    const [name] = await caches.keys();
    const [request] = name ? await (await caches.open(name)).keys() : [];
    if (!request) continue;
    const href = URL.createObjectURL(await (await caches.match(request)).blob());
    Object.assign(document.createElement("a"), { href, download: "memory" }).click();
    return [name, request.url];
  }
  throw new Error("Python's memory was never kept");
}"""
KEEP_MEMORY = "async ([name, key, file]) => (await caches.open(name)).put(key, await fetch(file))"


@pytest.fixture(scope="session")
def work(tmp_path_factory, worker_id):
    """A folder that all test processes share."""
    base = tmp_path_factory.getbasetemp()
    return base if worker_id == "master" else base.parent


@pytest.fixture(scope="session")
def installed(work):
    """An environment in which stud8lib comes from a wheel, outside the checkout."""
    target = work / "installed"
    with FileLock(work / "install.lock"):
        if not target.exists():
            pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", target]
            subprocess.run([*pip, ROOT], check=True)
    return os.environ | {"PYTHONPATH": str(target), "JUPYTER_DATA_DIR": str(work / "jupyter")}


@pytest.fixture
def python(installed, tmp_path):
    """Runs Python in a folder of its own, with the library from its wheel."""

    def python(*arguments, **environment):
        command = [sys.executable, *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=installed | environment, capture_output=True, text=True
        )

    return python


@pytest.fixture(scope="session")
def site(work, installed):
    out = work / "host" / SUB_PATH
    with FileLock(work / "build.lock"):
        if not out.exists():
            command = [sys.executable, "-m", "stud8lib", "book", "--out", out]
            subprocess.run(command, cwd=work, env=installed, check=True)
    return out


@pytest.fixture(scope="session")
def address(site, work):
    with hosting(work / "host") as host:
        yield f"{host}{SUB_PATH}/"


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # A test's page is gone before optimising its WebAssembly could pay, so that is left out.
        # It's also gone before its garbage matters.
        yield launch(playwright, "--js-flags=--liftoff-only --min-semi-space-size=32")


@pytest.fixture
def new_profile(browser):
    """Makes phone-sized profiles, and fails the test on a page error or an outside request."""
    profiles, faults = [], []

    def make(**options):
        profile = browser.new_context(**{"viewport": PHONE, "service_workers": "block"} | options)
        profile.on("weberror", lambda error: faults.append(error.error.stack))
        local = ("http://127.0.0.1:", "blob:", "data:", "file:")
        profile.on("request", lambda r: r.url.startswith(local) or faults.append(r.url))
        profiles.append(profile)
        return profile

    yield make
    for profile in profiles:
        profile.close()
    assert not faults


@pytest.fixture(scope="session")
def remember_python(browser, site, address, work, worker_id):
    """Gives a page's profile the started Python that a reader's browser keeps from their first
    visit. It halves a page's start, and the tests that are about a first visit do without it.
    """
    (script,), file = site.glob("_static/stud8-*/worker.js"), f"memory-{worker_id}"
    with browser.new_page() as page:
        page.goto(f"{address}licences.txt")
        with page.expect_download(timeout=90_000) as saved:
            cache, key = page.evaluate(SAVE_MEMORY, script.relative_to(site).as_posix())
        saved.value.save_as(work / "host" / file)

    def remember_python(page):
        page.goto(f"{address}licences.txt")
        page.evaluate(KEEP_MEMORY, [cache, key, f"/{file}"])

    return remember_python


@pytest.fixture
def visit(new_profile, address, remember_python):
    """Opens a chapter, in a fresh profile unless one is given, and waits for Python."""

    def visit(chapter, profile=None, fragment=""):
        page = (profile or new_profile()).new_page()
        if len(page.context.pages) == 1:
            remember_python(page)
        page.goto(f"{address}book/{chapter}.html{fragment}")
        if page.locator(".stud8-widget").count():
            wait_for_python(page)
        return page

    return visit

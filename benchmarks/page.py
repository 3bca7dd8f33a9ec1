"""The built book in Chromium at a phone's width, served on loopback, in wall-clock time."""

import gzip
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.engine import history
from benchmarks.figure import Figure
from stud8lib.practice.editions import TOPICS
from stud8lib.publish.bundle import PYODIDE_FOLDER
from stud8lib.publish.chapters import chapters
from tests.browser.support import PHONE, hosting, launch, press, settled, wait_for_python
from tests.support import ROOT

SITE = ROOT / "_build" / "html"
STARTS = 7
PROBES = Path(__file__).with_name("probes.js")


def fresh_page(browser: Browser) -> Page:
    page = browser.new_context(viewport=PHONE, service_workers="block").new_page()
    page.add_init_script(path=PROBES)
    return page


def p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


def starting(browser: Browser, host: str) -> Iterator[Figure]:
    def timed(path: str, probe: str) -> float:
        page = fresh_page(browser)
        page.goto(host + path, wait_until="commit")
        elapsed = page.evaluate(probe)
        page.context.close()
        return elapsed

    runs = [
        (
            timed("licences.txt", f"probes.barePyodide('{host}_static/{PYODIDE_FOLDER}/')"),
            timed("book/02-seven-cards-two-hands.html", "probes.firstAnswer()"),
        )
        for _ in range(STARTS)
    ]
    bare, chapter = map(median, zip(*runs, strict=True))
    yield Figure("A bare Pyodide start", bare, "ms")
    yield Figure("Opening a chapter, to its first answer", chapter, "ms")
    yield Figure("  against a bare start", chapter / bare, "times", most=0.5)


def transferring(browser: Browser, host: str) -> Iterator[Figure]:
    page, paths = fresh_page(browser), set()
    page.context.on("request", lambda request: paths.add(urlsplit(request.url).path))
    page.goto(f"{host}book/02-seven-cards-two-hands.html")
    page.evaluate("probes.firstAnswer()")
    page.context.close()
    files = [SITE / path.lstrip("/") for path in paths]
    assert any(file.suffix == ".wasm" for file in files), "the worker's requests were not seen"
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files if file.is_file())
    yield Figure("A first visit's files up to that answer, gzipped", size / 1e6, "MB", most=6)


def opened(browser: Browser, host: str, chapter: str) -> Page:
    page = fresh_page(browser)
    page.goto(f"{host}book/{chapter}.html")
    wait_for_python(page)
    return page


def clicking(browser: Browser, host: str) -> Iterator[Figure]:
    times = []
    for chapter in chapters():
        if "stud8-widget" in chapter.read_text("utf-8"):
            page = opened(browser, host, chapter.stem)
            times += page.evaluate("probes.clickEverything()")
            page.context.close()
    yield Figure(f"Click to paint, median of {len(times)}", median(times), "ms")
    yield Figure("Click to paint, 95th percentile", p95(times), "ms", most=50)


def drilling(browser: Browser, host: str) -> Iterator[Figure]:
    page, slowest = opened(browser, host, "practice"), {}
    for topic in TOPICS:
        page.get_by_label("Topic").select_option(topic)
        settled(page)
        slowest[topic] = p95(page.evaluate("probes.repeat('[data-do=next]', 60)"))
    topic = max(slowest, key=slowest.__getitem__)
    yield Figure(
        f"A new question, 95th percentile, slowest topic ({topic})", slowest[topic], "ms", most=100
    )
    page.context.close()


def loading(browser: Browser, host: str) -> Iterator[Figure]:
    def timed(hands: int, folder: str) -> float:
        page, file = opened(browser, host, "replay-a-hand"), Path(folder, "hands.txt")
        file.write_text(history(hands), "utf-8")
        press(page, "Open your own history")
        start = perf_counter()
        page.get_by_label("Open a file").set_input_files(file)
        page.wait_for_selector("progress")
        page.wait_for_selector("progress", state="detached", timeout=0)
        elapsed = perf_counter() - start
        assert f"{hands:,} Stud/8 hands loaded" in page.content()
        page.context.close()
        return elapsed

    with TemporaryDirectory() as folder:
        few, many = timed(1000, folder), timed(10_000, folder)
    yield Figure("Loading 1,000 hands in the page, with progress", few, "s")
    yield Figure("  10,000 against that", many / few, "times", most=12)


def figures() -> Iterator[Figure]:
    with sync_playwright() as playwright, hosting(SITE) as host:
        browser = launch(playwright)
        for measure in (starting, transferring, clicking, drilling, loading):
            yield from measure(browser, host)

"""The built book in Chromium at a phone's width, served on loopback, in wall-clock time."""

import gzip
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from pathlib import Path
from random import choice, random, sample
from statistics import median
from tempfile import TemporaryDirectory
from threading import Lock, Thread
from time import perf_counter, sleep
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.classes import hand_ins
from benchmarks.engine import history
from benchmarks.figure import Figure, p95
from stud8lib import DECK
from stud8lib.practice.drills import Seed
from stud8lib.practice.progress import Attempt, write_file
from stud8lib.practice.topics import CURRENT, TOPICS
from stud8lib.publish.bundle import PYODIDE_FOLDER
from stud8lib.publish.chapters import chapters
from tests.browser.support import PHONE, hosting, launch, open_menu, press, settled, wait_for_python
from tests.support import ROOT

SITE = ROOT / "_build" / "html"
RUNS = 7
STARTS = (
    ("licences.txt", f"probes.barePyodide('{{host}}_static/{PYODIDE_FOLDER}/')"),
    ("book/03-reading-a-low.html", "probes.firstAnswer()"),
)
PROBES = Path(__file__).with_name("probes.js")


def fresh_page(browser: Browser) -> Page:
    page = browser.new_context(viewport=PHONE, service_workers="block").new_page()
    page.add_init_script(path=PROBES)
    page.wait_for_timeout(1500)  # while the browser's own new window keeps a core busy
    return page


def starting(browser: Browser, host: str) -> Iterator[Figure]:
    def timed(path: str, probe: str) -> float:
        page = fresh_page(browser)
        page.goto(host + path, wait_until="commit")
        elapsed = page.evaluate(probe)
        page.context.close()
        return elapsed

    runs = [[timed(path, probe.format(host=host)) for path, probe in STARTS] for _ in range(RUNS)]
    bare, chapter = map(median, zip(*runs, strict=True))
    yield Figure("A bare Pyodide start", bare, "ms")
    yield Figure("Opening a chapter, to its first answer", chapter, "ms")
    yield Figure("  against a bare start", chapter / bare, "times", most=0.25)


def returning(browser: Browser, host: str) -> Iterator[Figure]:
    """The same two starts for a reader who has opened the book before."""
    profile = browser.new_context(viewport=PHONE)
    profile.add_init_script(path=PROBES)
    page = profile.new_page()
    page.goto(f"{host}book/01-the-game.html")
    page.wait_for_function("navigator.serviceWorker.controller", timeout=90_000)
    page.wait_for_timeout(6000)

    def timed(path: str, probe: str) -> float:
        page.goto(host + path, wait_until="commit")
        elapsed = page.evaluate(probe)
        page.wait_for_timeout(1500)
        return elapsed

    runs = [[timed(path, probe.format(host=host)) for path, probe in STARTS] for _ in range(RUNS)]
    profile.close()
    bare, chapter = map(median, zip(*runs, strict=True))
    yield Figure("On a later visit: a bare Pyodide start", bare, "ms")
    yield Figure("On a later visit: a chapter, to its first answer", chapter, "ms")
    yield Figure("  against a bare start", chapter / bare, "times", most=0.5)


def transferring(browser: Browser, host: str) -> Iterator[Figure]:
    page, paths = fresh_page(browser), set()
    page.context.on("request", lambda request: paths.add(urlsplit(request.url).path))
    page.goto(f"{host}book/01-the-game.html")
    wait_for_python(page)
    page.context.close()
    files = [SITE / path.lstrip("/") for path in paths]
    assert any(file.suffix == ".wasm" for file in files), "the worker's requests were not seen"
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files if file.is_file())
    yield Figure("A first visit until Python is ready, gzipped", size / 1e6, "MB", most=5.75)


def opened(browser: Browser, host: str, chapter: str) -> Page:
    page = fresh_page(browser)
    page.goto(f"{host}book/{chapter}.html")
    wait_for_python(page)
    page.wait_for_timeout(1000)  # while the worker wakes the page's widgets
    return page


def clicking(browser: Browser, host: str) -> Iterator[Figure]:
    by_widget = defaultdict(list)
    for chapter in chapters():
        if "data-live" in chapter.read_text("utf-8"):
            page = opened(browser, host, chapter.stem)
            for name, time in page.evaluate("probes.clickEverything()"):
                by_widget[name].append(time)
            page.context.close()
    for name, times in sorted(by_widget.items()):
        slow = p95(times) if times[1:] else times[0]
        label = f"Click to paint in {name}, 95th percentile of {len(times)}"
        yield Figure(label, slow, "ms", most=50)
    times = [time for times in by_widget.values() for time in times]
    yield Figure(f"Click to paint, median of {len(times)}", median(times), "ms")
    yield Figure("Click to paint, 95th percentile", p95(times), "ms", most=50)


def playing(browser: Browser, host: str) -> Iterator[Figure]:
    page = opened(browser, host, "play-a-hand")
    open_menu(page)
    page.get_by_label("Seats").select_option("8")
    page.locator(".s8-more > summary").click()
    times = page.evaluate("probes.play(60)")
    yield Figure("Click to paint with eight seats, 95th percentile", p95(times), "ms", most=50)
    page.context.close()


def looking_back(browser: Browser, host: str) -> Iterator[Figure]:
    """Twelve hands called to the end, at the usual table and at a full one."""
    for seats in ("4", "8"):
        page = opened(browser, host, "play-a-hand")
        open_menu(page)
        page.get_by_label("Seats").select_option(seats)
        page.locator(".s8-more > summary").click()
        waits, taps = page.evaluate("probes.lookBack(12)")
        yield Figure(f"Look back at {seats} seats, median wait", median(waits) / 1000, "s")
        yield Figure("  the longest", max(waits) / 1000, "s", most=2)
        yield Figure("  a tap meanwhile, 95th percentile", p95(taps), "ms", most=50)
        page.context.close()


def settling(browser: Browser, host: str) -> Iterator[Figure]:
    """Five pots of four hands, each timed to Python's own view and not just to the card."""
    page, times = opened(browser, host, "settle-a-pot"), []
    for _ in range(5):
        for number, card in enumerate(sample(DECK, 28)):
            if number in (14, 21):
                press(page, "Another player")
            times += page.evaluate(f"probes.repeat('[data-do=tap][value=\"{card}\"]', 1)")
        press(page, "New pot")
    yield Figure("A tap on the deck to paint, 95th percentile", p95(times), "ms", most=50)
    page.context.close()


def drilling(browser: Browser, host: str) -> Iterator[Figure]:
    page, times = opened(browser, host, "practice"), defaultdict(list)
    for topic, level in product(TOPICS, "123"):
        open_menu(page)
        page.get_by_label("Topic").select_option(topic)
        page.get_by_label("Level").select_option(level)
        settled(page)
        times[topic] += page.evaluate("probes.repeat('[data-do=next]', 10)")
    slowest = {topic: p95(times[topic]) for topic in TOPICS}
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
        page.get_by_text(f"{hands:,} Stud/8 hands loaded").first.wait_for(timeout=0)
        elapsed = perf_counter() - start
        page.context.close()
        return elapsed

    with TemporaryDirectory() as folder:
        few, many = timed(1000, folder), timed(10_000, folder)
    yield Figure("Loading 1,000 hands in the page, with progress", few, "s")
    yield Figure("  10,000 against that", many / few, "times", most=12)


def reporting(browser: Browser, host: str) -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        files, page = hand_ins(folder, 300), opened(browser, host, "for-teachers")
        start = perf_counter()
        page.get_by_label("Add hand-in files").set_input_files(files)
        page.get_by_text("300 students").first.wait_for(timeout=120_000)
        yield Figure("A report on 300 hand-ins in the page", perf_counter() - start, "s")
        page.context.close()


def on_a_slow_phone(browser: Browser, host: str) -> Iterator[Figure]:
    """Lighthouse's slow 4G, from a host that gzips: 1.6 Mbit/s shared by all files, and 150 ms."""
    line = Lock()

    class Slow(SimpleHTTPRequestHandler):
        def do_GET(self) -> None:
            path = Path(self.translate_path(self.path))
            body = packed.get(path, gzip.compress(b""))
            sleep(0.15)
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(path))
            self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            with suppress(OSError):  # the page may have been closed
                for start in range(0, len(body), 10_000):
                    piece = body[start : start + 10_000]
                    with line:
                        sleep(len(piece) * 8 / 1.6e6)
                    self.wfile.write(piece)

        def log_message(self, *_: object) -> None:
            pass

    packed = {
        path: gzip.compress(path.read_bytes(), 6) for path in SITE.rglob("*.*") if path.is_file()
    }
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Slow, directory=SITE)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        slow, times = f"http://127.0.0.1:{server.server_port}/", []
        for path, probe in (*STARTS, ("book/01-the-game.html", "probes.firstAnswer()")):
            page = fresh_page(browser)
            page.goto(slow + path, wait_until="commit")
            times.append(page.evaluate(probe.format(host=slow)) / 1000)
            if "the-game" in path:
                wait_for_python(page)
                ready = page.evaluate("performance.now()") / 1000
            page.context.close()
            sleep(3)  # for whatever was still being sent
        server.shutdown()
    bare, chapter, first_hand = times
    yield Figure("On slow 4G: a bare Pyodide start", bare, "s")
    for name, seconds in {"a chapter's first verdict": chapter, "the ante": first_hand}.items():
        yield Figure(f"On slow 4G: {name}", seconds, "s")
        yield Figure("  against a bare start", seconds / bare, "times", most=0.1)
    yield Figure("On slow 4G: Python is ready", ready, "s")


def at_the_limits(browser: Browser, host: str) -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        file = Path(folder, "large.txt")
        file.write_text(history(47_000_000 // len(history(1))), "utf-8")
        page = opened(browser, host, "replay-a-hand")
        press(page, "Open your own history")
        page.evaluate("void (window.shown = probes.changeToPaint('progress'))")
        page.get_by_label("Open a file").set_input_files(file)
        yield Figure(
            "A 47 MB history, until progress shows", page.evaluate("shown"), "ms", most=100
        )
        page.context.close()

        topics = list(TOPICS)
        attempts = [
            Attempt(choice(topics), Seed(CURRENT, n), "", 10**12 + 9000 * n, random() < 0.8)
            for n in range(100_000)
        ]
        file.write_text(write_file(attempts, {}), "utf-8")
        page = opened(browser, host, "practice")
        page.get_by_text("Export, import or erase").click()
        start = perf_counter()
        page.get_by_label("Import my work").set_input_files(file)
        page.get_by_text("Imported 100,000").first.wait_for(timeout=120_000)
        yield Figure("Importing 100,000 answers", perf_counter() - start, "s")
        settled(page)
        times = page.evaluate("probes.repeat('.s8-main button:not([data-do=next])', 40)")
        yield Figure("  a click after that, 95th percentile", p95(times), "ms", most=50)
        times = page.evaluate("probes.repeat('[data-do=next]', 40)")
        yield Figure("  a new question, 95th percentile", p95(times), "ms", most=100)
        page.context.close()


MEASURES = (
    *(starting, returning, transferring, on_a_slow_phone),
    *(clicking, settling, playing, looking_back, drilling, loading, reporting, at_the_limits),
)


def figures() -> Iterator[Figure]:
    with sync_playwright() as playwright, hosting(SITE) as host:
        browser = launch(playwright)
        for measure in MEASURES:
            yield from measure(browser, host)

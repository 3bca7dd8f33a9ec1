"""Chromium, a static host under a sub-path, and the habits of a reader."""

import json
import shutil
import threading
from contextlib import contextmanager
from urllib.parse import urlparse

import pytest
from playwright.sync_api import expect

from stud8lib.hosts.preview import site_server
from stud8lib.practice.drills import drill
from stud8lib.publish.bundle import write_service_worker
from stud8lib.widgets.guided_hand import BEAT_MS
from stud8lib.widgets.play import ACTION_MS, STREET_MS

PHONE = {"width": 360, "height": 740}
SUB_PATH = "club/stud8"

# Keeps every message between the page and its worker, so that CPython can be given the same.
RECORDER = """
window.traffic = { sent: [], replies: [] };
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => "id" in data && traffic.replies.push(data));
    this.addEventListener("message", ({ data }) => data.ready && (traffic.ready = data));
  }
  postMessage(message) {
    traffic.sent.push(message);
    super.postMessage(message);
  }
};
"""

# Fresh deals are seeded by the clock, so stopping it gives the same ones on every run.
NOW = 1_800_000_000_000
SAME_DEALS = f"Date.now = () => {NOW};"

# The other players take no time to think.
NO_PAUSES = f"""{{
  const [wait, pauses] = [setTimeout, {[BEAT_MS, ACTION_MS, STREET_MS]}];
  window.setTimeout = (work, delay, ...rest) =>
    wait(work, pauses.includes(delay) ? 0 : delay, ...rest);
}}"""


def launch(playwright, *flags):
    """A Chromium on PATH, or else Playwright's own. The headless shell opens a page much sooner."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    path = next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=path, args=flags)


@contextmanager
def hosting(folder):
    with site_server(folder, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def wait_for_python(page):
    page.wait_for_selector("html[data-python=ready]", state="attached", timeout=90_000)
    settled(page)


def settled(page):
    page.wait_for_function("!document.querySelector('.stud8-widget[aria-busy=true]')")


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).first.click()
    settled(getattr(scope, "page", scope))


def open_menu(scope):
    """The ⋯ button of a widget, or of a page's first."""
    scope.locator(".s8-more:not([open]) > summary").first.click()


def put(page, entries):
    """Store entries as another page of the book would have."""
    own = "stud8.book:" + urlparse(page.url).path.partition("book/")[0] + ":"
    keyed = {own + name: json.dumps(record) for name, record in entries.items()}
    page.evaluate("entries => void Object.assign(localStorage, entries)", keyed)


def hold_python_back(profile):
    """Python's download stalls until the function that this gives is called."""
    held = []
    profile.route("**/engine.pack", lambda route: held.append(route))

    def let_it_in(page):
        while not held:
            page.wait_for_timeout(50)
        held.pop().continue_()
        wait_for_python(page)

    return let_it_in


FOCUSED = """() => {
  const control = document.activeElement.closest(".s8 :is(button, input)");
  if (!home.contains(control)) return "";
  const named = control.ariaLabel ?? control.querySelector(":scope > .s8-card")?.ariaLabel;
  return named ?? (control.labels[0] ?? control).innerText;
}"""


def tab_to(page, labels, typing=None):
    """Tab either way until one of these has the focus in this widget. Then press it, or type."""
    page.evaluate("void (window.home = document.activeElement.closest('.stud8-widget') ?? home)")
    for key in ["Tab"] * 12 + ["Shift+Tab"] * 40:
        if page.evaluate(FOCUSED).startswith(labels):
            page.keyboard.type(typing or "\n")
            return settled(page)
        page.keyboard.press(key)
    pytest.fail(f"can't reach {labels}")


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def publish_again(site):
    """Turn a copy of the site into a new release, and return the old and new names."""
    (old,) = (path.name for path in site.glob("_static/stud8-*"))
    (site / "_static" / old).rename(site / "_static" / "stud8-next")
    for page in site.rglob("*.html"):
        page.write_text(page.read_text("utf-8").replace(old, "stud8-next"), "utf-8")
    write_service_worker(site)
    return old, "stud8-next"


# Looks for a new release, and waits until it has been taken or turned down.
UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  const { installing } = await registration.update();
  while (installing && !["activated", "redundant"].includes(installing.state)) {
    await new Promise((go) => setTimeout(go, 50));
  }
}"""


SEEN = """() => [...document.querySelectorAll(".stud8-widget *")]
  .filter((node) => node.matches(".s8-felt, .s8-verdict, [name], [aria-pressed]"))
  .filter((node) => !node.matches("[data-do=slot]")) // a reload puts the deck away
  .map((node) => [node.name ? node.value : node.textContent, node.ariaPressed])"""


def seen(page):
    wait_for_python(page)
    page.wait_for_function("!document.querySelector('[data-tick], [aria-busy], fieldset:disabled')")
    return page.evaluate(SEEN)


def answer_the_first_showdown(page):
    for name in ("Hi: Nora wins high", "Lo: Nora wins low", "Answer"):
        press(page, name)
    expect(page.locator(".s8-headline")).to_have_text("✓ Nora scoops!")


def answer_is_low(page, seed):
    page.evaluate("hash => { location.hash = hash }", f"#q=1.is-low.{seed}")
    expect(page.locator(f"p[data-key='is-low {seed}']")).to_be_visible()
    (has_low,) = drill("is-low", seed).question.answer.values()
    press(page, "Yes" if has_low else "No")


def score(page, topic="Is there a low?"):
    return page.locator("tr", has_text=topic)


WHEEL = ("ace of clubs", "two of diamonds", "three of clubs", "four of hearts", "five of spades")

TAPS = (
    *("Ante 1", "Nora, showing", "Continue", "Call 10", "Eli, showing", "Call 10", "Continue"),
    *("Call 20", "Continue", "Raise", "Bet 20", *WHEEL, *WHEEL, "Continue"),
)


def without_python(page):
    """For a test of the page alone, which needn't spend a core on starting Python."""
    page.route("**/worker.js", lambda route: route.fulfill(body="", content_type="text/javascript"))

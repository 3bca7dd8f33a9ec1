"""Starting Python, failing to, and the site as a set of files."""

import gzip
import json
import re
import shutil
import zipfile

import nbformat
import pytest
from playwright.sync_api import expect

from stud8lib.coach.rulings import MISTAKES
from stud8lib.practice.topics import TOPICS
from stud8lib.publish.bundle import withdraw_service_worker
from stud8lib.views.controls import anchor
from tests.browser.support import (
    RECORDER,
    UPDATE,
    hosting,
    press,
    publish_again,
    wait_for_python,
    without_python,
)

FIRST_HAND = "4d Ac 5s 6h 7c 8d 2s"
FETCH_A_RANGE = """async (range) => {
  const response = await fetch("licences.txt", { headers: { Range: `bytes=${range}` } });
  const bytes = new Uint8Array(await response.arrayBuffer());
  return [response.status, response.headers.get("Content-Range"), [...bytes]];
}"""


@pytest.mark.parametrize(
    "file",
    ["page.js", "worker.js", "pyodide.js", "pyodide.asm.wasm", "stdlib.pack", "engine.pack"],
)
def test_a_blocked_file_is_named_and_the_lesson_remains(file, site, browser, tmp_path):
    shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns(file))
    with hosting(tmp_path) as host, browser.new_context(service_workers="block") as profile:
        page = profile.new_page()
        page.goto(f"{host}site/book/more-questions.html")
        expect(page.locator(".s8-loading-line, .s8-edition").get_by_role("button")).to_have_text(
            "Try again"
        )
        page.get_by_text("Show the answer").first.click()
        expect(page.get_by_text("A straight to the eight, and 6-5-4-2-A for low.")).to_be_visible()


def test_a_module_that_was_left_out_is_fetched_only_when_it_is_imported(
    site, new_profile, tmp_path
):
    copy = shutil.copytree(site, tmp_path / "site")
    (engine,), whole = copy.glob("_static/stud8-*/engine.pack"), []
    profile = new_profile()
    profile.on("request", lambda r: r.url.endswith("python_stdlib.zip") and whole.append(r))
    page = profile.new_page()
    with hosting(tmp_path) as host:
        page.goto(f"{host}site/book/more-questions.html")
        wait_for_python(page)
        press(page, "Deal another")
        assert not whole

        engine.write_bytes(gzip.decompress(engine.read_bytes()))
        with zipfile.ZipFile(engine) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        del files["stud8lib/widgets/__init__.pyc"]
        files["stud8lib/widgets/__init__.py"] = "import xml.dom.minidom; b'a'.decode('koi8-r')"
        with zipfile.ZipFile(engine, "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        engine.write_bytes(gzip.compress(engine.read_bytes()))
        page = new_profile().new_page()
        with page.context.expect_event("request", lambda r: r.url.endswith("python_stdlib.zip")):
            page.goto(f"{host}site/book/more-questions.html")
        wait_for_python(page)
        press(page, "Deal another")
        expect(page.locator("input[name=hand]")).not_to_have_value(FIRST_HAND)


def test_a_later_visit_really_starts_from_the_kept_memory(visit, new_profile):
    """If the memory won't load, the page quietly starts from nothing, so only this would notice."""
    profile = new_profile()
    profile.add_init_script(RECORDER)
    page = visit("more-questions", profile)
    assert page.evaluate("traffic.ready") == {"ready": True, "remembered": True}


def test_a_page_opened_from_disk_says_so(site, new_profile):
    page = new_profile().new_page()
    page.goto((site / "book" / "more-questions.html").as_uri())
    expect(page.locator(".s8-edition")).to_contain_text("opened from disk")


def test_each_answer_unfolds_by_itself_with_no_javascript(new_profile, address):
    page = new_profile(java_script_enabled=False).new_page()
    page.goto(f"{address}book/09-six-exercises.html")
    expect(page.get_by_role("button", name="Answer")).to_have_count(0)
    page.locator(".s8-still summary").nth(5).click()
    expect(page.locator(".s8-still details[open]")).to_have_count(1)
    expect(page.get_by_text("Eli gets 125").first).to_be_visible()


def test_the_menu_opens_on_a_phone(visit):
    page = visit("glossary")
    without_python(page)
    page.locator(".primary-toggle:visible").click()
    page.get_by_role("link", name="5. Betting").click()
    expect(page.locator("article h1")).to_contain_text("Betting")


def test_the_dark_theme_prints_black_on_white(visit, new_profile):
    page = visit("glossary", new_profile(color_scheme="dark"))
    page.wait_for_load_state("networkidle")
    brightest = r"""() => Math.max(
      ...getComputedStyle(document.querySelector("article p")).color.match(/\d+/g).map(Number))"""
    page.evaluate(f"addEventListener('beforeprint', () => {{ window.printed = ({brightest})() }})")
    page.pdf()
    assert page.evaluate("printed") < 60
    assert page.evaluate(brightest) > 200


TAUGHT_IN = {
    "quartered": "06-dividing-the-pot.html#getting-quartered",
    "scoop": "11-the-odds.html#",
    "8-6-4-2-A": "03-reading-a-low.html#",
    "A-2-4-6-8": "03-reading-a-low.html#",
    "76542": "03-reading-a-low.html#",
    "bring-in": "04-who-acts-first.html#the-bring-in",
    "odd chip": "08-odd-chips.html#",
}


def test_search_lands_on_the_section_that_teaches_the_word(visit):
    page = visit("glossary")
    without_python(page)
    for word, section in TAUGHT_IN.items():
        page.locator(".primary-toggle:visible").click()
        page.get_by_role("button", name="Search").first.get_by_text("Search").click()
        page.keyboard.type(f"{word}\n")
        first = page.locator(".s8-search li").first
        expect(first.locator("mark").first).to_be_visible()
        expect(first).not_to_contain_text("ǂ")  # which is how the index spells one
        first.get_by_role("link").click()
        assert section in page.url, word
        expect(page.locator(":target > :is(h1, h2)")).to_be_in_viewport()
        page.wait_for_load_state()


def test_search_counts_only_the_sections_that_have_the_words(new_profile, address):
    page = new_profile().new_page()

    def found(words):
        page.goto(f"{address}search.html?q={words}")
        status = page.locator(".s8-search [role=status]")
        expect(status).to_contain_text(words)
        assert not re.search(r"ǂ|low\d", page.inner_text(".s8-search ol"))
        return status.inner_text().split()[0]

    for missing in ("K-Q-7-3-2", "aardvark", "scoop aardvark"):
        assert found(missing) == "No"
    assert found("A2345") == found("5-4-3-2-A") != "No"
    assert "No" not in map(found, ("quarte", "scooping", "low"))
    count = int(found("pot"))
    for shown in range(20, count, 20):
        expect(page.locator(".s8-search li")).to_have_count(shown)
        page.get_by_role("button", name=re.compile("Show .* more")).click()
    expect(page.locator(".s8-search li")).to_have_count(count)
    assert count > 20 and page.locator(".s8-search button").is_hidden()


def test_a_late_download_that_fails_can_be_tried_again(visit, new_profile):
    page = visit("play-a-hand")
    page.context.route("**/late.zip", lambda route: route.abort())
    page.goto(page.url.replace("play-a-hand", "exam"))
    page.wait_for_selector("html[data-python=ready]", state="attached")
    page.get_by_role("button", name="Take the players' check").click()
    expect(page.locator(".s8-loading-line")).to_contain_text("The connection dropped")
    page.context.unroute("**/late.zip")
    press(page, "Try again")
    expect(page.get_by_role("button", name="Skip")).to_be_visible()
    assert "our fault" not in page.inner_text("article")

    page.goto(page.url.replace("exam", "the-library"))
    page.context.route("**/library.pack", lambda route: route.abort())
    cell = page.locator(".cell", has_text="s8.settle").first
    press(cell, "Edit and run")
    press(cell, "Run")
    expect(cell).to_contain_text("couldn't be loaded")
    page.context.unroute("**/library.pack")
    press(cell, "Try again")
    expect(cell.locator(".s8-cell-output")).to_contain_text("Nora", timeout=60_000)


def test_no_answer_is_in_the_search_index(site):
    records = [gzip.decompress(path.read_bytes()).decode() for path in site.rglob("*.pf_fragment")]
    exercises = "".join(record for record in records if "09-six-exercises" in record)
    assert "Eli gets 125" in (site / "book" / "09-six-exercises.html").read_text("utf-8")
    assert "dealer" in exercises and not re.search("full house|gets 125", exercises)


def test_the_book_can_go_on_a_home_screen(visit):
    page = visit("glossary")
    tools = page.context.new_cdp_session(page)
    manifest = tools.send("Page.getAppManifest")
    assert not manifest["errors"] and json.loads(manifest["data"])["short_name"] == "Stud/8"
    faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}


def test_every_mistake_and_skill_links_to_a_section_that_exists(site):
    for taught in (*MISTAKES.values(), *TOPICS.values()):
        page, _, section = anchor(taught.section).partition("#")
        assert f'<section id="{section}">' in (site / "book" / page).read_text("utf-8")


def test_the_site_carries_its_licences(site):
    notices = (site / "licences.txt").read_text("utf-8")
    assert all(
        name in notices for name in ("Mozilla Public", "htpy", "MarkupSafe", "Python Software")
    )
    assert "Open Font License" in notices and len(list(site.glob("_static/*/*.LICENSE.txt"))) >= 2
    assert 'href="../licences.txt"' in (site / "book" / "glossary.html").read_text("utf-8")


def test_a_chapter_downloads_as_a_notebook(visit):
    page = visit("glossary")
    link = page.locator("a[data-download]").evaluate("link => link.href")
    nbformat.validate(nbformat.reads(page.request.get(link).text(), as_version=4))
    assert link.endswith("glossary.ipynb")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_checklist_prints_on_one_page(visit, paper):
    margin = dict.fromkeys(("top", "bottom", "left", "right"), "12mm")
    pdf = visit("checklist").pdf(format=paper, margin=margin)
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1


def test_offline_after_one_visit_and_replaced_whole(site, new_profile, tmp_path):
    copy = shutil.copytree(site, tmp_path / "site")
    page = new_profile(service_workers="allow").new_page()
    with hosting(tmp_path) as host:
        page.goto(f"{host}site/book/glossary.html")
        page.wait_for_function("navigator.serviceWorker.controller", timeout=60_000)
        old, new = publish_again(copy)

        betting = copy / "book" / "05-betting.html"  # a host that is half way through an upload
        finished = betting.read_text("utf-8")
        shutil.copy(site / "book" / "05-betting.html", betting)
        page.evaluate(UPDATE)
        page.reload()
        assert old in page.content()

        betting.write_text(finished, "utf-8")
        page.evaluate(UPDATE)
        expect(page.get_by_text("A new edition")).to_be_visible()
        assert len(page.evaluate("caches.keys()")) == 1

    page.goto(f"{host}site/")  # the server has stopped
    page.get_by_role("link", name="Play your first hand").click()
    press(page, "Ante 1")
    page.goto(f"{host}site/book/more-questions.html")
    wait_for_python(page)
    press(page, "Deal another")
    expect(page.locator("input[name=hand]")).not_to_have_value(FIRST_HAND)
    assert new in page.content() and old not in page.content()
    page.goto(f"{host}site/search.html?q=wheel")
    expect(page.get_by_role("link", name="› The wheel").first).to_be_visible()

    whole = (site / "licences.txt").read_bytes()  # Safari asks for a video a piece at a time
    size = len(whole)
    for asked, status, told, body in (
        ("0-1", 206, "0-1", whole[:2]),
        (f"{size - 5}-", 206, f"{size - 5}-{size - 1}", whole[-5:]),
        ("-3", 206, f"{size - 3}-{size - 1}", whole[-3:]),
        (f"{size}-", 416, "*", b""),
    ):
        assert page.evaluate(FETCH_A_RANGE, asked) == [status, f"bytes {told}/{size}", list(body)]


def test_a_preview_leaves_nothing_to_answer_for_the_next_site(site, new_profile, tmp_path):
    copy = shutil.copytree(site, tmp_path / "site")
    page = new_profile(service_workers="allow").new_page()
    with hosting(copy) as host:
        page.goto(f"{host}book/glossary.html")  # an earlier preview did leave a worker
        page.wait_for_function("navigator.serviceWorker.controller", timeout=60_000)
        withdraw_service_worker(copy)
        page.evaluate("""async () => {
          await (await navigator.serviceWorker.ready).update();
          while ((await caches.keys()).length) await new Promise((go) => setTimeout(go, 50));
        }""")
        page.goto(f"{host}book/checklist.html", wait_until="networkidle")
        shutil.rmtree(copy / "book")
        (copy / "index.html").write_text("<p>Another site</p>", "utf-8")
        page.goto(host)
        expect(page.get_by_text("Another site")).to_be_visible()
        assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []


def test_the_menu_opens_in_a_frame_that_may_store_nothing(new_profile, address):
    profile = new_profile()
    profile.add_init_script("""for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { configurable: true, get() { throw new Error("no") } });
    }""")
    page = profile.new_page()
    page.goto(f"{address}book/03-reading-a-low.html")
    page.locator(".primary-toggle:visible").click()
    expect(page.get_by_role("link", name="5. Betting")).to_be_in_viewport()

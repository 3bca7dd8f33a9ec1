"""The search index: a record for each section's prose, so that no result can quote an answer."""

import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import htpy as h
from bs4 import BeautifulSoup, Tag
from markupsafe import Markup

# A word is taught where it is in a heading, or is set off as a new term.
_WEIGHTS = {"h1": 10, "h2": 4, "em": 10, "strong": 2}
_NEEDED = ("pagefind.js", "pagefind-worker.js", "pagefind-entry.json")


def article_of(page: Path) -> Tag:
    html = page.read_text("utf-8")
    return BeautifulSoup(html[html.index("<article") : html.rindex("</article>")], "html.parser")


def _record(address: str, title: str, heading: str, prose: Iterable[Tag]) -> str:
    about = {"title": title, "url": address}
    head = [
        h.meta(data_pagefind_meta=f"{name}[content]", content=text) for name, text in about.items()
    ]
    weight = _WEIGHTS["h1" if title == heading else "h2"]
    body = h.body[h.h2(data_pagefind_weight=weight)[heading], [Markup(str(one)) for one in prose]]
    return str(h.html(lang="en")[h.head[head], body])


def _records(page: str, article: Tag) -> Iterator[str]:
    """One for each section. A paragraph with an anchor of its own stands alone."""
    for unwanted in article.select(".cell, .headerlink"):
        unwanted.extract()
    for low in article.select(".s8-unbroken"):  # or each rank would be a word. See search.js
        low["data-pagefind-index-attrs"] = "data-low"
        low["data-low"] = "low" + "".join(sorted(low.get_text().replace("-", "").lower())) + "x"
    for name, weight in _WEIGHTS.items():
        for term in article.select(name):
            term["data-pagefind-weight"] = str(weight)
    chapter = ""
    for section in article.select("section[id]"):
        heading, *prose = section.select(":scope > :not(section, span, p[id])")
        words = heading.get_text()
        chapter = chapter or words
        title = words if words == chapter else f"{chapter} › {words}"
        yield _record(f"{quote(page)}#{section['id']}", title, words, prose)
        for entry in section.select(":scope > p[id]"):
            yield _record(f"{quote(page)}#{entry['id']}", chapter, "", [entry])


def write_index(site: Path, articles: Mapping[str, Tag]) -> None:
    """This takes the articles apart."""
    folder = site / "pagefind"
    shutil.rmtree(folder, ignore_errors=True)
    with TemporaryDirectory() as records:
        every = (one for page, article in articles.items() for one in _records(page, article))
        for number, record in enumerate(every):
            Path(records, f"{number}.html").write_text(record, "utf-8")
        command = [
            sys.executable,
            "-m",
            "pagefind",
            "--site",
            records,
            "--output-path",
            str(folder),
        ]
        subprocess.run([*command, "--silent"], cwd=records, check=True)
    for path in [*folder.glob("*.js"), *folder.glob("*.css")]:  # its own interfaces are not used
        if path.name not in _NEEDED:
            path.unlink()

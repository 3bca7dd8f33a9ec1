"""The search index: a record for each section's prose, so that no result can quote an answer."""

import asyncio
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

import htpy as h
from bs4 import BeautifulSoup, Tag
from bs4.filter import SoupStrainer
from markupsafe import Markup
from pagefind.index import PagefindIndex

# A word is taught where it is in a heading, or is set off as a new term.
_WEIGHTS = {"h1": 10, "h2": 4, "em": 10, "strong": 2}
_NEEDED = ("pagefind.js", "pagefind-worker.js", "pagefind-entry.json")


def _record(title: str, heading: str, prose: Iterable[Tag]) -> str:
    meta = {"data-pagefind-meta": "title[content]"}
    weight = _WEIGHTS["h1" if title == heading else "h2"]
    body = h.body[h.h2(data_pagefind_weight=weight)[heading], [Markup(str(one)) for one in prose]]
    return str(h.html(lang="en")[h.head[h.meta(meta, content=title)], body])


def _records(html: str) -> Iterator[tuple[str, str]]:
    """Each section's anchor and its prose. A paragraph with its own anchor stands alone."""
    article = BeautifulSoup(html, "html.parser", parse_only=SoupStrainer("article"))
    for unwanted in article.select(".cell, .headerlink"):
        unwanted.decompose()
    for name, weight in _WEIGHTS.items():
        for term in article.select(name):
            term["data-pagefind-weight"] = str(weight)
    chapter = ""
    for section in article.select("section[id]"):
        heading, *prose = section.select(":scope > :not(section, span, p[id])")
        words = heading.get_text()
        chapter = chapter or words
        yield (
            str(section["id"]),
            _record(words if words == chapter else f"{chapter} › {words}", words, prose),
        )
        for entry in section.select(":scope > p[id]"):
            yield str(entry["id"]), _record(chapter, "", [entry])


async def _index(site: Path, pages: Iterable[str], folder: Path) -> None:
    async with PagefindIndex({"output_path": str(folder)}) as index:
        for page in pages:
            for anchor, record in _records((site / page).read_text("utf-8")):
                await index.add_html_file(content=record, url=f"/{page}#{anchor}")


def write_index(site: Path, pages: Iterable[str]) -> None:
    folder = site / "pagefind"
    shutil.rmtree(folder, ignore_errors=True)
    asyncio.run(_index(site, pages, folder))
    for path in [*folder.glob("*.js"), *folder.glob("*.css")]:  # its own interfaces are not used
        if path.name not in _NEEDED:
            path.unlink()

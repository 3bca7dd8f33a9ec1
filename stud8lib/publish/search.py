"""The search index: a record for each section's prose, so that no result can quote an answer."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import htpy as h
from bs4 import BeautifulSoup, Tag
from markupsafe import Markup

# A word is taught where it is in a heading, or is set off as a new term.
_WEIGHTS = {"h1": 10, "h2": 4, "em": 10, "strong": 2}
_NEEDED = ("pagefind.js", "pagefind-worker.js", "pagefind-entry.json")
_RANKS = re.compile(r"\b(?:(?:10|[2-9JQKA])(?:-(?:10|[2-9JQKA])){3,6}|[2-8A]{5})\b")


def _as_one_word(ranks: re.Match[str]) -> str:
    """A low such as 8-6-4-2-A or A2468, as a word that search.js finds in any order of ranks.

    The word starts with the ranks sorted, and ends with them as written, for the excerpt to show.
    Its first letter is one that nobody types, so no ordinary search finds it by its beginning.
    """
    written = ranks[0].lower()
    return f"ǂ{''.join(sorted(written.replace('-', '')))}x{written.replace('-', 'z')}"


def _record(address: str, title: str, heading: str, prose: Iterable[Tag]) -> str:
    about = {"title": title, "url": address}
    head = [
        h.meta(data_pagefind_meta=f"{name}[content]", content=text) for name, text in about.items()
    ]
    weight = _WEIGHTS["h1" if title == heading else "h2"]
    top = h.h2(data_pagefind_weight=weight)[_RANKS.sub(_as_one_word, heading)]
    body = h.body[top, [Markup(_RANKS.sub(_as_one_word, str(one))) for one in prose]]
    return str(h.html(lang="en")[h.head[head], body])


def _records(page: str, article: Tag) -> Iterator[str]:
    """One for each section. A paragraph with an anchor of its own stands alone."""
    for unwanted in article.select(".cell, .headerlink"):
        unwanted.extract()
    for name, weight in _WEIGHTS.items():
        for term in article.select(name):
            term["data-pagefind-weight"] = str(weight)
    chapter = ""
    for section in article.select("section[id]"):
        heading = section.find(re.compile("h[1-6]"), recursive=False)
        words = heading.extract().get_text() if heading else chapter  # a box may have none
        prose = section.select(":scope > :not(section, span, p[id])")
        chapter = chapter or words
        title = words if words == chapter else f"{chapter} › {words}"
        yield _record(f"{quote(page)}#{section['id']}", title, words, prose)
        for entry in section.select(":scope > p[id]"):
            yield _record(f"{quote(page)}#{entry['id']}", chapter, "", [entry])


def records_of(page: str, article: str) -> list[str]:
    return list(_records(page, BeautifulSoup(article, "html.parser")))


def write_index(site: Path, every: Iterable[str]) -> None:
    folder = site / "pagefind"
    shutil.rmtree(folder, ignore_errors=True)
    with TemporaryDirectory() as records:
        for number, record in enumerate(every):
            Path(records, f"{number}.html").write_text(record, "utf-8")
        places = ["--site", records, "--output-path", str(folder), "--silent"]
        subprocess.run([sys.executable, "-m", "pagefind", *places], cwd=records, check=True)
    for path in [*folder.glob("*.js"), *folder.glob("*.css")]:  # its own interfaces are not used
        if path.name not in _NEEDED:
            path.unlink()

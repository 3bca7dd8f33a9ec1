"""The whole lesson as one page to print, with every question asked and the answers at the back."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import htpy as h
from bs4 import BeautifulSoup
from markupsafe import Markup

from stud8lib.hosts.session import read_state
from stud8lib.practice.sheets import LEGEND, document, in_the_key, on_paper
from stud8lib.publish.caches import remembered
from stud8lib.questions.base import Question

_PRINT = h.button(".s8-primary.s8-print", type="button", onclick="print()")["Print"]
_FOR_THE_SCREEN = (
    ".headerlink, .d-print-none, .toctree-wrapper, details, .s8-front, .s8-next, .s8-run-it,"
    " .s8-dock, .s8-bar, .s8-steps, .s8-field, .s8-amounts, .s8-cells, .s8-marker,"
    " button.s8-pill"
)


def _mathjax(config: Any) -> h.Node:
    """The script for maths, with the book's settings for it, such as its macros."""
    settings = (config.mathjax3_config or {}) | {"options": {"processHtmlClass": "math"}}
    source = h.script(src=urljoin("_static/", config.mathjax_path), defer=True)
    return [h.script[Markup(f"window.MathJax = {json.dumps(settings)};")], source]


def _is_lesson(article: str) -> bool:
    """Whether a page asks questions, and isn't one of the tools."""
    roots = " ".join(re.findall(r'<div class="s8[^"]* stud8-widget"[^>]*>', article))
    return " data-asks" in roots and " data-storage=" not in roots


def _chapter(page: str, html: str, first: int) -> tuple[str, list[str]]:
    """The chapter for paper, and the answers to its questions, which are numbered from `first`."""
    article, questions = BeautifulSoup(html, "html.parser"), list[Question]()
    for root in article.select(".stud8-widget"):
        widget = read_state(str(root["data-state"]))
        new = widget.on_paper
        numbered = enumerate(new, len(questions) + first)
        listed = h.ol(".s8-questions")[[h.li[on_paper(str(n), one)] for n, one in numbered]]
        if instead := listed if new else widget.story():
            root.clear()
            root.append(BeautifulSoup(str(h.fragment[instead]), "html.parser"))
        root.attrs = {"class": "s8"}
        questions += new
    for unwanted in article.select(_FOR_THE_SCREEN):
        unwanted.extract()
    for wrapper in article.select("a, fieldset, .s8-key"):
        wrapper.unwrap()
    for image in article.select("img[src]"):
        image["src"] = urljoin(page, str(image["src"]))
    answers = (in_the_key(str(n), one, with_deal=False) for n, one in enumerate(questions, first))
    chapter = h.section(".s8-chapter")[[Markup(one) for one in article.select("article > section")]]
    return str(chapter), [str(h.li[answer]) for answer in answers]


def whole_lesson(config: Any, articles: Mapping[str, str], cache: Path) -> str:
    lessons = {page: one for page, one in articles.items() if _is_lesson(one)} or articles
    chapters, answers = list[Markup](), list[Markup]()
    for page, article in lessons.items():
        chapter, its_answers = remembered(cache, _chapter, page, article, len(answers) + 1)
        chapters.append(Markup(chapter))
        answers += map(Markup, its_answers)
    has_maths = any('class="math ' in chapter for chapter in chapters)
    return document(
        config.html_title,
        [
            h.header[h.h1[config.html_title], _PRINT],
            h.p(".s8-note")[f"{LEGEND} The answers are at the back."],
            chapters,
            bool(answers) and h.section[h.h1["Answers"], h.ol(".s8-questions")[answers]],
            has_maths and _mathjax(config),
        ],
    )

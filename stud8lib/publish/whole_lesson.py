"""The whole lesson as one page to print, with every question asked and the answers at the back."""

from collections.abc import Mapping
from copy import copy
from urllib.parse import urljoin

import htpy as h
from bs4 import BeautifulSoup, Tag
from markupsafe import Markup

from stud8lib.hosts.session import read_state
from stud8lib.practice.sheets import LEGEND, document, in_the_key, on_paper
from stud8lib.questions.base import Question

_PRINT = h.button(".s8-primary.s8-print", type="button", onclick="print()")["Print"]
_FOR_THE_SCREEN = (
    ".headerlink, .d-print-none, .toctree-wrapper, details, .s8-front, .s8-next, .s8-run-it,"
    " .s8-dock, .s8-bar, .s8-steps, .s8-field, .s8-cards-field, .s8-amounts, .s8-cells, .s8-marker,"
    " button.s8-pill"
)


def _is_lesson(article: Tag) -> bool:
    """It asks questions, and is not one of the pages that are tools."""
    return bool(article.select_one("[data-asks]")) and not article.select_one("[data-storage]")


def _chapter(page: str, article: Tag, questions: list[Question]) -> Markup:
    """The chapter for paper. The questions that it asks are added to `questions`."""
    for root in article.select(".stud8-widget"):
        new = read_state(str(root["data-state"])).on_paper
        numbered = enumerate(new, len(questions) + 1)
        listed = h.ol(".s8-questions")[[h.li[on_paper(str(n), one)] for n, one in numbered]]
        ending = root.select_one(".s8-still .s8-felt") if "data-asks" in root.attrs else None
        if instead := BeautifulSoup(str(listed), "html.parser") if new else ending:
            root.clear()
            root.append(instead)
        root.attrs = {"class": "s8"}
        questions += new
    for unwanted in article.select(_FOR_THE_SCREEN):
        unwanted.extract()
    for wrapper in article.select("a, fieldset, .s8-key"):
        wrapper.unwrap()
    for image in article.select("img[src]"):
        image["src"] = urljoin(page, str(image["src"]))
    return Markup("".join(map(str, article.select("article > section"))))


def whole_lesson(title: str, articles: Mapping[str, Tag]) -> str:
    lessons = {page: one for page, one in articles.items() if _is_lesson(one)} or articles
    questions: list[Question] = []
    chapters = [
        h.section(".s8-chapter")[_chapter(page, copy(one), questions)]
        for page, one in lessons.items()
    ]
    answers = [h.li[in_the_key(str(n), one, with_deal=False)] for n, one in enumerate(questions, 1)]
    return document(
        title,
        [
            h.header[h.h1[title], _PRINT],
            h.p(".s8-note")[f"{LEGEND} The answers are at the back."],
            chapters,
            bool(answers) and h.section[h.h1["Answers"], h.ol(".s8-questions")[answers]],
        ],
    )

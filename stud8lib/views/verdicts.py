"""The words of a verdict: a headline and one sentence, with the rest under "Why"."""

import re

import htpy as h

from stud8lib.coach.mistakes.base import Mistake, Section
from stud8lib.coach.questions.base import Question, Verdict
from stud8lib.views.cards import prose
from stud8lib.views.controls import fold, lines


def anchor(section: Section) -> str:
    return f"{section.chapter}.html#{re.sub(r'[^a-z]+', '-', section.heading.lower())}"


def link_to(section: Section) -> h.Element:
    notebook = f"{section.chapter}.ipynb#{section.heading.replace(' ', '-')}"
    return h.a(href=anchor(section), data_notebook=notebook)[f"Read “{section.heading}”"]


def _why(first: Mistake, others: list[Mistake]) -> h.Node:
    also = [h.li[h.b[f"{one.title}."], f" {one.truth} ", link_to(one.section)] for one in others]
    return [
        lines(first.evidence),
        h.p[first.elsewhere, " ", link_to(first.section)],
        bool(others) and [h.p["These lead to the same answer:"], h.ul(".s8-lines")[also]],
    ]


def box(look: str, headline: str, sentence: str = "", *more: h.Node) -> h.Element:
    return h.div(class_=["s8-verdict", look and f"s8-{look}"], data_key=look)[
        h.div(data_say=True, data_show=True)[
            h.p(".s8-headline")[h.b[headline]], sentence and h.p[prose(sentence)]
        ],
        more,
    ]


def feedback(question: Question, verdict: Verdict, *buttons: h.Node) -> h.Element:
    """`buttons` are offered after a miss."""
    if verdict.right:
        return box("right", "✓ Right", question.working()[-1])
    why: h.Node
    if verdict.mistakes:
        first, *others = verdict.mistakes
        headline, sentence, why = first.title, first.truth, _why(first, others)
    else:
        headline, (sentence, *rest) = "Not quite", verdict.slips
        why = bool(rest) and lines(rest)
    after = h.div(".s8-after")[h.div(".s8-links")[buttons], why and fold("Why", why)]
    return box("wrong", f"✗ {headline}", sentence, after)

"""A question's scene, its marking and its worked answer."""

import re

import htpy as h

from stud8lib.coach.mistakes.base import Mistake, Section
from stud8lib.coach.questions.base import Question, Verdict
from stud8lib.coach.questions.cards import LONE_HAND, CardQuestion, IsThereALow, PickFives
from stud8lib.coach.questions.draws import CanMakeLow
from stud8lib.coach.questions.pots import DividePot, PotQuestion, WhoWins
from stud8lib.coach.questions.table import HowMuch, TableQuestion
from stud8lib.views import cards
from stud8lib.views.controls import fold, lines
from stud8lib.views.ledger import hands, hands_scene, ledger, showdown_scene
from stud8lib.views.table import street_so_far, table


def _draw_scene(question: CanMakeLow) -> h.Element:
    return h.div(".s8-felt")[
        h.div(".s8-holder")[h.b["The hand "], cards.dealt(question.hand)],
        [
            h.div(".s8-holder")[
                h.b[f"{seat.name} {'folded' if seat.folded else 'shows'} "],
                cards.loose(seat.cards, "small"),
            ]
            for seat in question.others
        ],
    ]


def scene(question: Question) -> h.Node:
    """All that the question shows. Nothing here may depend on the answer."""
    match question:
        case HowMuch():
            done = street_so_far(question.hand)
            return [table(question.hand, amounts=False), done and h.p[done]]
        case TableQuestion():
            return table(question.hand, turn=False, amounts=question.hand.street > 3)
        case CanMakeLow():
            return _draw_scene(question)
        case PickFives():
            return None  # its cards are the buttons
        case IsThereALow():
            return h.div(".s8-felt")[cards.dealt(question.hands[LONE_HAND])]
        case CardQuestion():
            return hands_scene(question.hands)
        case PotQuestion():
            several = question.result.has_side_pots
            return showdown_scene(
                question.showdown, chips=several or isinstance(question, DividePot)
            )
    raise TypeError(f"{type(question).__name__} has no scene")


def worked(question: Question) -> h.Node:
    match question:
        case DividePot():
            return [ledger(question.result), lines(question.working())]
        case WhoWins():
            return [hands(question.result), lines(question.working())]
    return lines(question.working())


def anchor(section: Section) -> str:
    return f"{section.chapter}.html#{re.sub(r'[^a-z]+', '-', section.heading.lower())}"


def _mistake(mistake: Mistake) -> h.Node:
    section = mistake.section
    notebook = f"{section.chapter}.ipynb#{section.heading.replace(' ', '-')}"
    link = h.a(href=anchor(section), data_notebook=notebook)[f"Read “{section.heading}”"]
    return [h.p[h.b[f"{mistake.title}."], " ", cards.prose(mistake.explanation), " ", link]]


def feedback(question: Question, verdict: Verdict) -> h.Element:
    """Several wrong rules can give one answer. The likeliest is shown first."""
    if verdict.right:
        said = h.div(data_say=True)[h.p[h.b["✓ Right."]], lines(question.working())]
        return h.div(".s8-verdict.s8-right")[said]
    if not verdict.mistakes:
        said = h.p(data_say=True)[h.b["✗ Not quite."], " ", cards.prose(" ".join(verdict.slips))]
        return h.div(".s8-verdict.s8-wrong")[said]
    first, *others = verdict.mistakes
    return h.div(".s8-verdict.s8-wrong")[
        h.div(data_say=True)[
            h.p[h.b["✗ Not quite."], " This mistake leads to your answer:"],
            _mistake(first),
        ],
        isinstance(question, HowMuch) and h.p[" ".join(question.working())],
        bool(others) and fold("Other mistakes that lead to it", [_mistake(one) for one in others]),
    ]

"""A question's scene, its marking and its worked answer."""

import re

import htpy as h

from stud8lib.coach.mistakes.base import Mistake, Section
from stud8lib.coach.questions.base import AnyQuestion, Verdict
from stud8lib.coach.questions.cards import CardQuestion, IsThereALow, PickFives
from stud8lib.coach.questions.draws import CanMakeLow
from stud8lib.coach.questions.pots import DividePot, WhoWins
from stud8lib.coach.questions.table import HowMuch, TableQuestion
from stud8lib.views import cards
from stud8lib.views.controls import fold, lines
from stud8lib.views.ledger import hands, ledger, showdown_scene
from stud8lib.views.table import street_so_far, table


def _draw_scene(question: CanMakeLow) -> h.Element:
    own, *others = question.showdown.seats
    return h.div(".s8-felt")[
        h.div(".s8-holder")[h.b["The hand "], cards.dealt(own.cards)],
        [
            h.div(".s8-holder")[
                h.b[f"{seat.name} {'folded' if seat.folded else 'shows'} "],
                cards.loose(seat.cards, "small"),
            ]
            for seat in others
        ],
    ]


def scene(question: AnyQuestion) -> h.Node:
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
            return h.div(".s8-felt")[cards.dealt(question.showdown.seats[0].cards)]
        case CardQuestion():
            several = len(question.dealer.pots()) > 1
            return showdown_scene(
                question.showdown, chips=several or isinstance(question, DividePot)
            )
    raise TypeError(f"{type(question).__name__} has no scene")


def worked(question: AnyQuestion) -> h.Node:
    match question:
        case DividePot():
            return [ledger(question.dealer.result), lines(question.working())]
        case WhoWins():
            return [hands(question.dealer.result), lines(question.working())]
    return lines(question.working())


def anchor(section: Section) -> str:
    return f"{section.chapter}.html#{re.sub(r'[^a-z]+', '-', section.heading.lower())}"


def _mistake(mistake: Mistake) -> h.Node:
    section = mistake.section
    notebook = f"{section.chapter}.ipynb#{section.heading.replace(' ', '-')}"
    link = h.a(href=anchor(section), data_notebook=notebook)[f"Read “{section.heading}”"]
    return [h.p[h.b[f"{mistake.title}."], " ", cards.prose(mistake.explanation), " ", link]]


def feedback(question: AnyQuestion, verdict: Verdict, likeliest: str = "") -> h.Element:
    """Several wrong rules can give one answer. The `likeliest` is shown first."""
    if verdict.right:
        said = h.div(data_say=True)[h.p[h.b["✓ Right."]], lines(question.working())]
        return h.div(".s8-verdict.s8-right")[said]
    if not verdict.mistakes:
        said = h.p(data_say=True)[h.b["✗ Not quite."], " ", cards.prose(verdict.first_slip)]
        return h.div(".s8-verdict.s8-wrong")[said]
    first, *others = sorted(verdict.mistakes, key=lambda mistake: mistake.id != likeliest)
    return h.div(".s8-verdict.s8-wrong")[
        h.div(data_say=True)[
            h.p[h.b["✗ Not quite."], " This mistake leads to your answer:"],
            _mistake(first),
        ],
        isinstance(question, HowMuch) and h.p[" ".join(question.working())],
        bool(others) and fold("Other mistakes that lead to it", [_mistake(one) for one in others]),
    ]

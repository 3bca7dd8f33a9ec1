"""The felt, with hands in rows. Every deal in the book is drawn from a `Spot` for each seat."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal, Self, TypeAlias

import htpy as h
from markupsafe import Markup

from stud8lib.game.cards import UP_CARDS, Card, Cards
from stud8lib.views.cards import face
from stud8lib.views.controls import as_html

LONE_HAND = "This hand"  # what a sentence calls a hand that is shown by itself

# Rows with room beside each for markers or chips; or rows without.
Layout: TypeAlias = Literal["rows", "plain"]


@dataclass(frozen=True)
class Spot:
    """One seat as it is drawn."""

    name: str
    cards: Cards
    note: h.Node = None  # beside the name
    marks: Mapping[Card, tuple[str, ...]] = field(default_factory=dict)  # see `cards.MARKS`
    order: tuple[Card, ...] = ()  # these slide to the front, in this order
    aside: h.Node = None
    paid: str = ""  # stays beside the name, whatever the note says
    look: str = ""  # such as `acting`, `right`, `wrong` or `out`
    spotlight: str = ""  # the sentence that is about this seat
    key_for: Callable[[int, Markup], h.Node] | None = None  # makes each card a button
    press: h.Node = None  # a button that covers the whole seat
    blanks: Sequence[Markup] = ()  # empty slots, after the cards
    heading: h.Node = None  # shown in place of the name
    key: str = ""  # what the seat is known by, if its name can change

    def marking(self, cards: Iterable[Card], *marks: str) -> Self:
        added = {card: (*self.marks.get(card, ()), *marks) for card in cards}
        return replace(self, marks={**self.marks, **added})


def dealt(name: str, hand: Cards, community: Card | None = None) -> Spot:
    """A player's cards in the order dealt: two down, four up, one down."""
    down = [*hand[: UP_CARDS.start], *hand[UP_CARDS.stop :]]
    marks = {card: ("shared",) if card == community else ("down",) for card in down}
    return Spot(name, hand, marks=dict(marks))


@lru_cache(maxsize=4096)
def _slot(card: Markup, shift: int, source: str | None) -> Markup:
    style = f"--shift:{shift}" if shift else None
    return Markup(h.span(".s8-slot", style=style, data_from=source)[card, " "])


def card_row(spot: Spot, source: str | None = None) -> Markup:
    """A seat's cards. They keep their dealt order in the page, and slide to their places."""
    places = [*spot.order, *(card for card in spot.cards if card not in spot.order)]
    slots = []
    for index, card in enumerate(spot.cards):
        shown = face(card, *spot.marks.get(card, ()))
        if spot.key_for:
            shown = Markup(h.fragment[spot.key_for(index, shown)])
        slots.append(_slot(shown, places.index(card) - index if spot.order else 0, source))
    return Markup().join([*slots, *(_slot(blank, 0, None) for blank in spot.blanks)])


def _calls_for_a_look(spot: Spot) -> str | None:
    """The seat's `data-show`, by which it's scrolled to when something happens there."""
    marks = {mark for marks in spot.marks.values() for mark in marks}
    if spot.look == "corrected":
        return spot.look
    if spot.look in ("chances", "entering"):  # the deck that fills it must stay where it is
        return spot.spotlight or None
    return "picking" if spot.key_for else "losing" if "loses" in marks else spot.spotlight or None


@as_html
def seat_row(spot: Spot) -> h.Element:
    looks = ["s8-seat", spot.look and f"s8-{spot.look}", bool(spot.key_for) and "s8-picking"]
    return h.div(
        class_=looks,
        data_from=f"seat {spot.name}",
        data_key=spot.key or spot.name or None,
        data_token=f"seat {spot.name}",
        data_show=_calls_for_a_look(spot),
    )[
        h.div(".s8-who")[
            spot.heading or (spot.name not in ("", LONE_HAND) and h.b[spot.name]),
            " ",
            spot.paid and h.small[spot.paid, " "],
            h.span(".s8-about")[spot.note],
        ],
        bool(spot.cards or spot.blanks) and h.div(".s8-cards")[card_row(spot)],
        h.div(".s8-aside")[spot.aside] if spot.aside else None,
        spot.press,
    ]


@as_html
def felt(
    spots: Sequence[Spot], head: h.Node = None, foot: h.Node = None, layout: Layout = "rows"
) -> h.Element:
    """Hands in rows. Give a `foot` of "" to keep room for a line that will come later."""
    looks = ["s8-felt", f"s8-{layout}", "s8-alone" if len(spots) == 1 else None]
    return h.div(class_=looks, style=f"--seats:{max(len(spots), 1)}")[
        head is not None and h.div(".s8-head")[head],
        h.div(".s8-seats")[map(seat_row, spots)],
        foot is not None and h.div(".s8-foot")[foot],
    ]

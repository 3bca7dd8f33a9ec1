"""Cards as plain HTML, which still reads well where a notebook strips the styles."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

import htpy as h
from markupsafe import Markup

from stud8lib.game.cards import DECK, HIDDEN, RANK_NAMES, SUIT_LETTERS, SUIT_SIGNS, Card, rank_label
from stud8lib.game.words import capital

_BY_LABEL = {card.label: card for card in DECK}
_RANK = "(?:10|[2-9JQKA])"
NOTATION = re.compile(rf"(?<![0-9A-Za-z])({_RANK}(?:[{SUIT_SIGNS}]|(?:-{_RANK}){{3,6}}\b))")

BOLD = re.compile(r"\*\*(.+?)\*\*")

# How a card can be marked, and what a screen reader says for it.
MARKS = {
    "down": "down",
    "shared": "the community card",
    "high": "plays high",
    "low": "plays low",
    "lifted": "",
    "dimmed": "",
    "decides": "decides",
    "loses": "loses here",
    "drop": "should be left out",
    "add": "should play",
    "dead": "a dead out",
    "crossed": "dead",
    "stray": "out of place",
    "suitless": "",
}


@cache
def suit_sign(suit: int) -> Markup:
    """A suit's sign, which the styles draw. The selector after it prevents an emoji."""
    return Markup(h.span(class_=f"s8-suit s8-{SUIT_LETTERS[suit]}")[f"{SUIT_SIGNS[suit]}\ufe0e"])


def _is_red(card: Card) -> bool:
    return SUIT_LETTERS[card.suit] in "dh"


def card_name(card: Card, marks: Iterable[str] = ()) -> str:
    if card == HIDDEN:
        return card.name
    name = RANK_NAMES[card.rank] if "suitless" in marks else card.name
    return ", ".join(filter(None, [name, *(MARKS[mark] for mark in marks)]))


@lru_cache(maxsize=4096)
def face(card: Card, *marks: str) -> Markup:
    if card == HIDDEN:
        return Markup(h.span(".s8-card.s8-back", role="img", aria_label=card.name)["??"])
    has_suit = "suitless" not in marks
    classes = [
        "s8-card",
        has_suit and _is_red(card) and "s8-red",
        *(f"s8-{m}" for m in marks),
    ]
    inside = [h.b[rank_label(card.rank)], has_suit and suit_sign(card.suit)]
    return Markup(h.span(class_=classes, role="img", aria_label=card_name(card, marks))[inside])


@cache
def tiny(card: Card) -> Markup:
    """A card as one element, for a view with a hundred of them. It has no name of its own."""
    look = {"s8-tiny": True, "s8-red": _is_red(card)}
    return Markup(h.b(class_=look)[f"{rank_label(card.rank)} {SUIT_SIGNS[card.suit]}\ufe0e "])


def loose(cards: Iterable[Card], *marks: str) -> h.Element:
    """A few small cards, off the felt."""
    return h.span(".s8-row")[[[face(card, *marks), " "] for card in cards]]


@lru_cache(maxsize=256)
def _inline(notation: str) -> Markup:
    card = _BY_LABEL.get(notation)
    if card is None:
        return Markup(h.span(".s8-unbroken")[notation])
    classes = {"s8-inline": True, "s8-red": _is_red(card)}
    inside = [rank_label(card.rank), suit_sign(card.suit)]
    return Markup(h.span(class_=classes, role="img", aria_label=card.name)[inside])


@lru_cache(maxsize=1024, typed=True)
def prose(text: str) -> Markup:
    """A sentence with each card named for screen readers, and each low kept on one line."""
    if isinstance(text, Markup):  # it has been done already
        return text
    pieces = enumerate(NOTATION.split(text))
    return Markup().join(_inline(piece) if i % 2 else piece for i, piece in pieces)


def with_bold(text: str) -> Markup:
    """An author's `prose`, in which **this** is bold. Never use it for what a reader typed."""
    pieces = enumerate(BOLD.split(text))
    return Markup().join(h.b[prose(piece)] if n % 2 else prose(piece) for n, piece in pieces)


@lru_cache(maxsize=256)
def tag(side: str, text: str = "") -> Markup:
    return Markup(h.b(class_=["s8-tag", f"s8-{side}"])[text or capital(side)])

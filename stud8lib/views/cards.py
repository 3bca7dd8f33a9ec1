"""Cards as plain HTML, which still reads well where a notebook strips the styles."""

import re
from collections.abc import Collection, Iterable
from functools import cache, lru_cache

import htpy as h
from markupsafe import Markup

from stud8lib.game.cards import DECK, HIDDEN, SUIT_SIGNS, UP_CARDS, Card, Cards, rank_label
from stud8lib.game.hands import High, Low
from stud8lib.game.words import capital

_BY_LABEL = {card.label: card for card in DECK}
_RANK = "(?:10|[2-9JQKA])"
NOTATION = re.compile(rf"(?<![0-9A-Za-z])({_RANK}(?:[{SUIT_SIGNS}]|(?:-{_RANK}){{3,6}}\b))")


def suit_sign(suit: int) -> str:
    return f"{SUIT_SIGNS[suit]}\ufe0e"  # the selector stops phones from drawing an emoji


@cache
def face(card: Card, down: bool = False, mark: str = "") -> Markup:
    """One card. `mark` is `high` or `low` for a card that plays, or `unused`."""
    said = {"high": ", plays high", "low": ", plays low", "picked": ", selected"}.get(mark, "")
    label = card.name + (", down" if down and card != HIDDEN else "") + said
    looks = {"s8-red": card.suit in (1, 2), "s8-down": down, "s8-back": card == HIDDEN}
    inside: h.Node = "??" if card == HIDDEN else [h.b[rank_label(card.rank)], suit_sign(card.suit)]
    classes = {"s8-card": True, **looks, f"s8-{mark}": bool(mark)}
    return Markup(h.span(class_=classes, role="img", aria_label=label)[inside])


def row(faces: Iterable[h.Node], size: str = "") -> h.Element:
    return h.span(class_=["s8-row", size and f"s8-{size}"])[[[one, " "] for one in faces]]


def is_down(index: int) -> bool:
    return not UP_CARDS.start <= index < UP_CARDS.stop


def dealt(hand: Cards, picked: Collection[Card] = (), size: str = "") -> h.Element:
    """A player's cards in the order dealt, with any that are `picked` standing out."""
    marks = ["picked" if card in picked else "unused" if picked else "" for card in hand]
    return row((face(card, is_down(i), marks[i]) for i, card in enumerate(hand)), size)


def loose(cards: Iterable[Card], size: str = "") -> h.Element:
    return row(map(face, cards), size)


@lru_cache(maxsize=256)
def _inline(notation: str) -> Markup:
    card = _BY_LABEL.get(notation)
    if card is None:
        return Markup(h.span(".s8-unbroken")[notation])
    classes = {"s8-inline": True, "s8-red": card.suit in (1, 2)}
    text = rank_label(card.rank) + suit_sign(card.suit)
    return Markup(h.span(class_=classes, role="img", aria_label=card.name)[text])


def prose(text: str) -> list[str]:
    """A sentence with each card named for screen readers, and each low kept on one line."""
    return [_inline(piece) if i % 2 else piece for i, piece in enumerate(NOTATION.split(text))]


def tag(side: str, text: str = "") -> h.Element:
    return h.b(class_=["s8-tag", f"s8-{side}"])[text or capital(side)]


def reading(side: str, hand: High | Low | None, none: str = "No low") -> h.Element:
    """A five-card hand with its name."""
    return h.div(".s8-reading")[
        h.span[tag(side), " ", prose(capital(str(hand))) if hand else none, " "],
        row((face(card, mark=side) for card in hand.cards), "small") if hand else None,
    ]

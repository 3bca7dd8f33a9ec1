"""The one way to enter a card: slots on the felt, and a deck of keys that fills them."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache, lru_cache

import htpy as h
from markupsafe import Markup

from stud8lib.game.cards import DECK, Card
from stud8lib.views.cards import face
from stud8lib.views.controls import button
from stud8lib.views.felt import Spot

# Spades on top, and each suit from the ace up, since lows are what people look for most.
_IN_ORDER = sorted(DECK, key=lambda card: (-card.suit, card.low_rank))


@cache
def _key(card: Card, is_free: bool, *marks: str) -> Markup:
    return button(face(card, *marks), "tap", str(card), enabled=is_free, look="s8-key")


_FREE_KEYS = {card: _key(card, True) for card in _IN_ORDER}  # drawn now, so the first tap is quick


def card_keys(used: Collection[Card]) -> Markup:
    """All 52, with those that are in use greyed out."""
    return Markup().join(_key(c, False) if c in used else key for c, key in _FREE_KEYS.items())


def rank_keys() -> Markup:
    """One row, for where suits don't matter."""
    return Markup().join(_key(card, True, "suitless") for card in _IN_ORDER[:13])


def keypad(keys: Markup, *tools: h.Node, **attributes: h.Attribute) -> h.Element:
    return h.div(".s8-keypad", **attributes)[
        h.div(".s8-keypad-tools")[tools], h.div(".s8-keys", role="group", aria_label="Deck")[keys]
    ]


@lru_cache(maxsize=2048)
def _slot(field: str, index: int, is_ready: bool, card: Markup | None, label: str = "") -> Markup:
    inside = card or h.span(".s8-empty", role="img", aria_label=label)
    return button(inside, "slot", f"{field} {index}", pressed=is_ready, look="s8-key")


def with_slots(spot: Spot, field: str, ready: int | None, blanks: int, owner: str) -> Spot:
    """The seat with each card as a button, and room for more. The `ready` slot takes the next."""

    def key_for(index: int, card: Markup) -> h.Node:
        return _slot(field, index, index == ready, card)

    places = range(len(spot.cards), len(spot.cards) + blanks)
    empty = [_slot(field, n, n == ready, None, f"Empty slot {n + 1}, {owner}") for n in places]
    return replace(spot, key_for=key_for, blanks=empty, look=spot.look or "entering")

"""Drawing to a hand: the exact chance of a low, and which cards help."""

from __future__ import annotations

from fractions import Fraction
from math import comb

from stud8lib.game.cards import Cards, check_distinct, unseen
from stud8lib.game.errors import IllegalInput, located, quote
from stud8lib.game.hands import QUALIFIER, Reader, high_of, low_cards, low_of
from stud8lib.game.notation import CardsLike, cards, one_hand
from stud8lib.game.words import counted


def read_draw(hand: CardsLike, dead: CardsLike) -> tuple[Cards, Cards]:
    """The known cards of a hand, and the cards that it might still be dealt."""
    with located("dead"):
        gone = cards(dead)
    with located("hand"):
        held = one_hand(hand)
        if len(held) > 7:
            raise IllegalInput(f"A hand has 7 cards at most, but {quote(held)} has {len(held)}.")
    with located("dead"):
        check_distinct({"the hand": held, "the dead cards": gone})
        live = unseen([*held, *gone])
        check_deck(7 - len(held.known), len(live))
    return held.known, live


def check_deck(needed: int, left: int) -> None:
    if needed > left:
        raise IllegalInput(
            f"The deck can't finish this deal: it needs {counted(needed, 'more card')},"
            f" and has only {left} unseen."
        )


def _chance(held: Cards, live: Cards, top: int) -> Fraction:
    """The chance of finishing with five different ranks of `top` or lower."""
    have = {card.low_rank for card in low_cards(held, top)}
    to_come = 7 - len(held)
    copies = [
        sum(card.low_rank == rank for card in live)
        for rank in range(1, top + 1)
        if rank not in have
    ]
    # ways[cards, ranks]: the ways to draw that many cards of wanted ranks and hit that many ranks
    ways = {(0, 0): 1}
    for left in copies:
        before, ways = ways, {}
        for (drawn, hit), count in before.items():
            for more in range(min(left, to_come - drawn) + 1):
                key = (drawn + more, hit + (more > 0))
                ways[key] = ways.get(key, 0) + count * comb(left, more)
    blanks = len(live) - sum(copies)
    made = sum(
        count * comb(blanks, to_come - drawn)
        for (drawn, hit), count in ways.items()
        if len(have) + hit >= 5
    )
    return Fraction(made, comb(len(live), to_come))


def low_chance(hand: CardsLike, dead: CardsLike = "") -> Fraction:
    """The exact chance that this hand has a low by seventh street.

    >>> s8.low_chance("Ac 2d 3h 4s Kc Qd", dead="5d 6c")
    Fraction(7, 22)
    """
    return _chance(*read_draw(hand, dead), QUALIFIER)


def low_chance_by_top(hand: CardsLike, dead: CardsLike = "") -> dict[int, Fraction]:
    """The exact chance of finishing with a five, six, seven or eight low.

    >>> s8.low_chance_by_top("Ac 2d 3h 4s Kc Qd")[5]
    Fraction(2, 23)
    """
    held, live = read_draw(hand, dead)
    up_to = {top: _chance(held, live, top) for top in range(4, QUALIFIER + 1)}
    return {top: up_to[top] - up_to[top - 1] for top in range(5, QUALIFIER + 1)}


def low_draw(held: Cards, live: Cards, reader: Reader) -> Cards | None:
    """The live cards that bring a new low rank, or None if the cards to come cannot make a low."""
    have = len(reader.low_cards(held))
    outs = Cards(card for card in live if len(reader.low_cards(Cards([*held, card]))) > have)
    within_reach = min(7 - len(held), len({card.rank for card in outs}))
    return outs if have + within_reach >= 5 else None


def low_outs(held: Cards, live: Cards) -> Cards:
    """The live cards that improve a made low, or bring a new rank to one that can still be made."""
    if len(held) == 7:
        return Cards()
    if made := low_of(held.known):
        return Cards(card for card in live if low_of([*held.known, card]) != made)
    return low_draw(held.known, live, Reader()) or Cards()


def high_outs(held: Cards, live: Cards) -> Cards:
    """The live cards that lift the hand to a better kind of high: a pair to two pair, say."""
    if not held.known or len(held) == 7:
        return Cards()
    now = high_of(held.known).category
    return Cards(card for card in live if high_of([*held.known, card]).category > now)

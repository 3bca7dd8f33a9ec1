"""The regulars: opponents who play soundly, each with a character of their own.

They decide from their own cards and the up cards, and from nothing else. These rules are edition 3
of Play, so changing one changes hands that readers have stored.
"""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from stud8lib.game.cards import ACE, Card, Cards
from stud8lib.game.deal import Hand
from stud8lib.game.hands import Category, high_of, low_cards, low_of
from stud8lib.game.words import ActionKind


class Strength(IntEnum):
    JUNK = 0
    WEAK = 1
    FAIR = 2
    GOOD = 3
    STRONG = 4


JUNK, WEAK, FAIR, GOOD, STRONG = Strength


class Character(NamedTuple):
    """The least that a player needs for each action."""

    calls: Strength
    bets: Strength
    raises: Strength


TIGHT = Character(calls=FAIR, bets=GOOD, raises=STRONG)
LOOSE = Character(calls=WEAK, bets=GOOD, raises=STRONG)
RAISER = Character(calls=FAIR, bets=FAIR, raises=GOOD)
CHARACTERS = (TIGHT, LOOSE, RAISER)  # from the reader's left, and round again


def strength(own: Cards, boards: Sequence[Cards]) -> Strength:
    """Rate a hand by the first of these rules that fits it."""
    high, low, lows, to_come = high_of(own), low_of(own), len(low_cards(own)), 7 - len(own)
    suited = max(Counter(card.suit for card in own).values())
    has_ace = any(card.rank == ACE for card in own)
    pair = high.ranks[0] if high.category == Category.ONE_PAIR else 0
    is_ahead = all(high > high_of(board) for board in boards)
    low_rivals = sum(len(low_cards(board)) >= 3 for board in boards)

    starting = [
        (high.category > Category.ONE_PAIR, STRONG),
        (lows == 3 and (has_ace or suited == 3), GOOD),
        (pair >= 12, GOOD),
        (lows == 3 or suited == 3 or pair >= 9, FAIR),
        (lows == 2 and (has_ace or pair), FAIR),
        (lows == 2 or pair or has_ace, WEAK),
    ]
    later = [
        (low and low.ranks[0] < 8 and not low_rivals, STRONG),  # push a made low
        (high.category > Category.TWO_PAIR and is_ahead, STRONG),
        (low, GOOD),
        (high.category == Category.TWO_PAIR and is_ahead, GOOD),
        (lows == 4 and to_come > 1, GOOD),
        (pair >= 12 and is_ahead and not low_rivals, GOOD),
        (to_come and 4 in (lows, suited), FAIR),
        (pair and is_ahead, FAIR),
        (high.category >= Category.TWO_PAIR, FAIR),
        (pair or (lows == 3 and to_come > 2), WEAK),  # only the loose stay after a brick
    ]
    return next((worth for fits, worth in (later if len(own) > 3 else starting) if fits), JUNK)


class Turn(NamedTuple):
    """All that a regular goes by, apart from their down cards. Anyone at the table can see it."""

    who: Character
    showing: Cards
    boards: tuple[Cards, ...]
    options: tuple[ActionKind, ...]
    has_bet: bool


def turn_in(hand: Hand) -> Turn:
    name, boards = hand.betting.waiting[0], dict(hand.boards)
    place = [seat.name for seat in hand.seats].index(name)
    showing = Cards([*boards.pop(name), *([hand.community] if hand.community else [])])
    has_bet = hand.betting.wagers.get(name, 0) >= hand.betting.size
    who = CHARACTERS[place % len(CHARACTERS)]
    return Turn(who, showing, tuple(boards.values()), tuple(hand.options), has_bet)


def decide(turn: Turn, down: Sequence[Card]) -> ActionKind:
    """Choose an action. Anyone who has bet already raises again only with a strong hand."""
    who, worth = turn.who, strength(Cards([*down, *turn.showing]), turn.boards)
    needs: dict[ActionKind, Strength] = {
        "raise": STRONG if turn.has_bet else who.raises,
        "bet": who.bets,
        "complete": who.bets,
        "check": JUNK,
        "bring-in": JUNK,
        "call": who.calls,
    }
    return next((one for one in needs if one in turn.options and worth >= needs[one]), "fold")

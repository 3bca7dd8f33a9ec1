"""Dealing a table at random for a question. Every draw of luck here is a stored format."""

from dataclasses import replace

from stud8lib.game.betting import Stakes
from stud8lib.game.cards import Cards, unseen
from stud8lib.game.chips import Amount
from stud8lib.game.deal import Hand, deal
from stud8lib.game.deck import Deck
from stud8lib.game.houses import House
from stud8lib.game.luck import Luck
from stud8lib.game.words import NAMES, ActionKind

RANDOM_STAKES = tuple(
    Stakes(ante, bring_in, small, 2 * small)
    for ante, bring_in, small in (
        *((1, 3, 10), (1, 2, 6), (1, 3, 8), (2, 5, 15), (3, 5, 20)),
        *((2, 4, 12), (5, 10, 30), (5, 15, 40), (10, 15, 50), (4, 8, 25)),
    )
)

_QUIET: tuple[ActionKind, ...] = ("bring-in", "check", "call")


def _checked_to(hand: Hand, street: int) -> Hand:
    while hand.street < street:
        options = hand.options
        cheapest = next(kind for kind in _QUIET if kind in options)
        hand = hand.record(cheapest, options[cheapest])
    return hand


def table_on(
    luck: Luck, house: House, boards: list[Cards], street: int, seats: range | None
) -> Hand:
    """Deal a table with these `boards` among its seats, and check it down to this street."""
    names = luck.sample(NAMES, luck.pick(seats or range(3, 7 if street == 3 else 5)))
    stub = luck.shuffled(unseen(card for board in boards for card in board))
    seated = zip(luck.shuffled(names), boards, strict=False)
    fixed = {name: [stub.pop(), stub.pop(), *board] for name, board in seated}
    hand = deal(
        dict.fromkeys(names, 2000),
        luck.pick(RANDOM_STAKES),
        fixed,
        house,
        luck.below(10**9),
        chip=1,
    )
    return _checked_to(hand, street)


def stacks_short_for(names: list[str], deep: Hand, luck: Luck) -> dict[str, Amount]:
    """Starting stacks that leave these players less than a bet on the street that `deep` is on."""
    paid, most = deep.stakes.ante + deep.stakes.bring_in, int(deep.betting.size) - 1
    stacks = {seat.name: seat.stack + seat.paid for seat in deep.seats}
    return stacks | {name: paid + luck.between(1, most) for name in names}


def with_stacks(deep: Hand, stacks: dict[str, Amount], seed: int) -> Hand:
    """The same hand from other starting stacks, with the cards still to come from this seed."""
    seats = tuple(replace(seat, stack=stacks[seat.name] - seat.paid) for seat in deep.seats)
    deck = Deck.shuffled(seed, {seat.name: seat.cards for seat in seats})
    return replace(deep, seats=seats, deck=deck).led_by(deep.leader)

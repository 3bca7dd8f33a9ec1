"""The table that a reader plays at: its deals, and the opponents' turns.

A seed gives the same hand for ever, so it names its edition. Today's has an honest deck and the
regulars.
"""

from collections.abc import Iterator
from functools import lru_cache

from stud8lib.earlier import opponents as earlier
from stud8lib.game.betting import Stakes
from stud8lib.game.chips import Amount
from stud8lib.game.deal import Hand, deal
from stud8lib.game.houses import House
from stud8lib.game.words import NAMES, ActionKind
from stud8lib.practice import regulars
from stud8lib.practice.drills import Seed

READER = "Hero"
STAKES, STACK = Stakes(1, 3, 10, 20), 1000
EDITION = 3


def choose(hand: Hand, seed: Seed, character: regulars.Character | None = None) -> ActionKind:
    """The next action, from nothing but that player's own cards and the others' up cards."""
    turn = regulars.turn_in(hand)
    (seat,) = (seat for seat in hand.seats if seat.name == hand.to_act)
    down = [card for card in seat.cards if card not in turn.showing]
    if seed.edition < EDITION:
        return earlier.decide(turn, down, seed, len(hand.log))
    return regulars.decide(turn._replace(who=character or turn.who), down)


def play_until(hand: Hand, reader: str, seed: Seed) -> Iterator[Hand]:
    """This hand, and then after each opponent's action, until the reader's turn or the end."""
    yield hand
    while hand.to_act and hand.to_act != reader:
        hand = hand.act(choose(hand, seed))
        yield hand


@lru_cache(maxsize=256)
def played(
    seats: int, house: House, chip: Amount, seed: Seed, actions: tuple[str, ...]
) -> tuple[Hand, ...]:
    """Each state of the hand, through the reader's actions and the opponents' in between."""
    if actions:
        before = played(seats, house, chip, seed, actions[:-1])
        return (*before, *play_until(before[-1].act(actions[-1]), READER, seed))
    others = list(NAMES[: seats - 1])
    is_old = seed.edition < EDITION
    names, fixed = earlier.seated(READER, others, seed) if is_old else ([*others, READER], {})
    stacks = dict.fromkeys(names, STACK * chip)
    first = deal(stacks, STAKES.times(chip), fixed, house, seed.number, chip)
    return tuple(play_until(first, READER, seed))

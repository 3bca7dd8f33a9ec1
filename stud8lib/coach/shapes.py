"""The kinds of hand that drills are built from.

A shape gives a list of ranks (ace as 1) for each player. It only makes a wanted deal likely:
`drills` deals until the targeted mistake changes the answer. Links and worksheets depend on
every roll of the dice here, and the tests pin them.
"""

from collections.abc import Callable
from typing import TypeAlias

from stud8lib.game.cards import ACE, Card, Cards
from stud8lib.game.dice import Dice

Ranks: TypeAlias = list[int]
Shape: TypeAlias = Callable[[Dice], list[Ranks]]

LOW, HIGH, ANY = range(1, 9), range(9, 14), range(1, 14)


def deal_ranks(dice: Dice, hands: list[Ranks]) -> list[Cards] | None:
    """Give the ranks random suits, or None if they need a fifth card of one rank."""
    suits = {rank: dice.shuffled(range(4)) for rank in ANY}
    if any(sum(hand.count(rank) for hand in hands) > 4 for rank in ANY):
        return None
    return [
        Cards(Card(ACE if rank == 1 else rank, suits[rank].pop()) for rank in hand)
        for hand in hands
    ]


def _filled(dice: Dice, ranks: Ranks, pool: range = ANY) -> Ranks:
    return ranks + [dice.pick(pool) for _ in range(7 - len(ranks))]


def _low(dice: Dice) -> Ranks:
    return _filled(dice, dice.sample(LOW, 5))


def _high(dice: Dice) -> Ranks:
    """A made high hand that cannot have a low."""
    first, second = dice.sample(HIGH, 2)
    return _filled(dice, [first] * dice.between(2, 3) + [second] * dice.between(1, 2))


def _near_low(dice: Dice) -> Ranks:
    """Four low ranks, often with a fifth low card that pairs one."""
    four = dice.sample(LOW, 4)
    return _filled(dice, [*four, dice.pick([*four, 9, 9, 10])], HIGH)


def _maybe(dice: Dice, hand: Callable[[Dice], Ranks]) -> list[Ranks]:
    return [hand(dice)] if dice.below(2) else []


def one_low(dice: Dice) -> list[Ranks]:
    return [_low(dice)]


def one_near_low(dice: Dice) -> list[Ranks]:
    return [_near_low(dice)]


def one_straight(dice: Dice) -> list[Ranks]:
    start = dice.between(1, 4)
    return [_filled(dice, list(range(start, start + 5)), range(8, 14))]


def one_wheel(dice: Dice) -> list[Ranks]:
    return [_filled(dice, [1, 2, 3, 4, 5])]


def two_lows(dice: Dice) -> list[Ranks]:
    return [_low(dice), _low(dice), *_maybe(dice, _high)]


def close_lows(dice: Dice) -> list[Ranks]:
    top = dice.pick([7, 8, 8])
    lows = [_filled(dice, [top, *dice.sample(range(1, top), 4)], range(top, 14)) for _ in "ab"]
    return [*lows, *_maybe(dice, _near_low)]


def low_and_high(dice: Dice) -> list[Ranks]:
    return [_low(dice), _high(dice), *_maybe(dice, _near_low)]


def straight_and_low(dice: Dice) -> list[Ranks]:
    return [*one_straight(dice), _low(dice), *_maybe(dice, _high)]


def wheel_and_high(dice: Dice) -> list[Ranks]:
    return [*one_wheel(dice), _high(dice), *_maybe(dice, _low)]


def no_lows(dice: Dice) -> list[Ranks]:
    return [_near_low(dice), _high(dice), *_maybe(dice, _near_low)]


def three_pair(dice: Dice) -> list[Ranks]:
    top, *rest = sorted(dice.sample(range(2, 14), 5), reverse=True)
    return [_filled(dice, rest[:3] * 2), _filled(dice, [top, rest[3]] * 2), *_maybe(dice, _low)]


def tied_low(dice: Dice) -> list[Ranks]:
    five = dice.sample(LOW, 5)
    tied = [_filled(dice, five, range(max(five), 14)) for _ in "ab"]
    return [*tied, *_maybe(dice, _high)]


def tied_high(dice: Dice) -> list[Ranks]:
    start = dice.between(3, 7)
    straight = list(range(start, start + 5))
    tied = [_filled(dice, straight, range(1, start + 2)) for _ in "ab"]
    return [*tied, *_maybe(dice, _low)]


def either_tie(dice: Dice) -> list[Ranks]:
    return dice.pick([tied_low, tied_low, tied_high])(dice)


def three_handed(dice: Dice) -> list[Ranks]:
    return [_low(dice), _high(dice), dice.pick([_low, _low, _near_low])(dice), *_maybe(dice, _high)]


def one_low_of_three(dice: Dice) -> list[Ranks]:
    return [_low(dice), _high(dice), _near_low(dice)]


def live_draw(dice: Dice) -> list[Ranks]:
    lows = dice.sample(LOW, dice.between(3, 4))
    size = 5 if len(lows) == 3 else dice.between(5, 6)
    return [lows + [dice.pick([*lows, *HIGH]) for _ in range(size - len(lows))]]


def dead_draw(dice: Dice) -> list[Ranks]:
    lows = dice.sample(LOW, dice.between(2, 3))
    return [lows + [dice.pick([*lows, 9, dice.pick(HIGH)]) for _ in range(3)]]

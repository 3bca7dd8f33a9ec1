"""The rules of a showdown, written again as plainly as can be. It imports nothing of ours.

Cards are text, such as "Ah". It is slow, and is only a second opinion for tests.
"""

from collections import Counter
from functools import cache
from itertools import combinations

RANKS, SUITS = "23456789TJQKA", "cdhs"
KINDS = [
    (1, 1, 1, 1, 1),
    (2, 1, 1, 1),
    (2, 2, 1),
    (3, 1, 1),
    "run",
    "suited",
    (3, 2),
    (4, 1),
    "both",
]


def rank(card):
    return RANKS.index(card[0]) + 2


def low_rank(card):
    return 1 if card[0] == "A" else rank(card)


def five_high(five):
    counts = Counter(map(rank, five))
    ranks = sorted(counts, key=lambda one: (counts[one], one), reverse=True)
    if ranks == [14, 5, 4, 3, 2]:
        ranks = [5, 4, 3, 2, 1]
    run = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    suited = len({card[1] for card in five}) == 1
    plain = tuple(sorted(counts.values(), reverse=True))
    kind = "both" if run and suited else "run" if run else "suited" if suited else plain
    return KINDS.index(kind), ranks


def five_low(five):
    ranks = sorted(map(low_rank, five), reverse=True)
    return [-one for one in ranks] if len(set(ranks)) == 5 and ranks[0] <= 8 else []


READ = {"high": five_high, "low": five_low}


def strength(side, hand):
    """Greater is better, and no low is the empty list."""
    return _strength(side, tuple(hand))


@cache
def _strength(side, hand):
    return max(map(READ[side], combinations(hand, 5)))


def winners(side, hands):
    top = max(strength(side, hand) for hand in hands.values())
    return [name for name, hand in hands.items() if top and strength(side, hand) == top]


def claim(rule, side, hand):
    if rule == "seat":
        return 0
    if rule == "highest-of-seven":
        return max((rank(card), SUITS.index(card[1])) for card in hand)
    if rule == "lowest-of-seven":
        return max((-low_rank(card), -SUITS.index(card[1])) for card in hand)
    top = strength(side, hand)
    value = low_rank if side == "low" or top[1] == [5, 4, 3, 2, 1] else rank
    fives = [five for five in combinations(hand, 5) if READ[side](five) == top]
    return max((value(card), SUITS.index(card[1])) for five in fives for card in five)


def divide(pot, hands, house):
    """Deal out each half a chip at a time, in the order that odd chips go."""
    won = {side: winners(side, hands) for side in READ}
    halves = {"high": pot - pot // 2, "low": pot // 2} if won["low"] else {"high": pot}
    awards = Counter()
    for side, chips in halves.items():
        evenly = house.evens_out and won["high"] == won["low"]
        by = "high" if evenly and house.last_chip == "as-high" else side
        rule = getattr(house, f"odd_chip_{by}")
        line = sorted(won[side], key=lambda name: claim(rule, by, hands[name]), reverse=True)
        if evenly:
            line.sort(key=awards.__getitem__)
        awards.update(line[chip % len(line)] for chip in range(chips))
    return awards


def pots(paid, live):
    """Each pot's size by its eligible players, main pot first, counted a chip at a time."""
    found, called = Counter(), sorted(paid.values())[-2]
    last = min(called, max(paid[name] for name in live))
    for height in range(1, called + 1):
        eligible = tuple(name for name in live if paid[name] >= min(height, last))
        found[eligible] += sum(chips >= height for chips in paid.values())
    return found


def awards(showdown):
    """What a `Showdown` in whole chips pays, with no rake, muck or community card."""
    hands = {seat.name: str(seat.cards).split() for seat in showdown.seats if not seat.folded}
    paid = {seat.name: seat.paid for seat in showdown.seats}
    sizes = pots(paid, hands) if showdown.pot is None else {tuple(hands): showdown.pot}
    total = Counter()
    for players, size in sizes.items():
        total.update(divide(size, {name: hands[name] for name in players}, showdown.house))
    return {name: total[name] for name in paid}

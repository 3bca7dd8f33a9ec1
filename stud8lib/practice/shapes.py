"""The kinds of hand that drills are built from.

A shape gives a list of ranks (ace as 1) for each player. It only makes a wanted deal likely:
`drills` deals until the targeted mistake changes the answer. Links and worksheets depend on
every draw of luck here, and the tests pin them.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from stud8lib.game.cards import ACE, Card, Cards, unseen
from stud8lib.game.hands import Category, high_of, low_of
from stud8lib.game.luck import Luck, keep_trying

Ranks: TypeAlias = list[int]
Shape: TypeAlias = Callable[[Luck], list[Ranks]]
Hands: TypeAlias = Callable[[Luck], list[Cards]]  # gives none if the deck could not supply them

LOW, HIGH, ANY = range(1, 9), range(9, 14), range(1, 14)


def suited(shape: Shape) -> Hands:
    """Gives the shape's ranks random suits."""

    def deal(luck: Luck) -> list[Cards]:
        hands = shape(luck)
        suits = {rank: luck.shuffled(range(4)) for rank in ANY}
        if any(sum(hand.count(rank) for hand in hands) > 4 for rank in ANY):
            return []
        return [
            Cards(Card(ACE if rank == 1 else rank, suits[rank].pop()) for rank in hand)
            for hand in hands
        ]

    return deal


def filled(luck: Luck, ranks: Ranks, pool: range = ANY) -> Ranks:
    return ranks + [luck.pick(pool) for _ in range(7 - len(ranks))]


def a_low(luck: Luck) -> Ranks:
    return filled(luck, luck.sample(LOW, 5))


def _high(luck: Luck) -> Ranks:
    """A made high hand that cannot have a low."""
    first, second = luck.sample(HIGH, 2)
    return filled(luck, [first] * luck.between(2, 3) + [second] * luck.between(1, 2))


def a_near_low(luck: Luck) -> Ranks:
    """Four low ranks, often with a fifth low card that pairs one."""
    four = luck.sample(LOW, 4)
    return filled(luck, [*four, luck.pick([*four, 9, 9, 10])], HIGH)


def maybe(luck: Luck, hand: Callable[[Luck], Ranks]) -> list[Ranks]:
    return [hand(luck)] if luck.below(2) else []


def one_straight(luck: Luck) -> list[Ranks]:
    start = luck.between(1, 4)
    return [filled(luck, list(range(start, start + 5)), range(8, 14))]


def one_wheel(luck: Luck) -> list[Ranks]:
    return [filled(luck, [1, 2, 3, 4, 5])]


def two_lows(luck: Luck) -> list[Ranks]:
    return [a_low(luck), a_low(luck), *maybe(luck, _high)]


def close_lows(luck: Luck) -> list[Ranks]:
    top = luck.pick([7, 8, 8])
    lows = [filled(luck, [top, *luck.sample(range(1, top), 4)], range(top, 14)) for _ in "ab"]
    return [*lows, *maybe(luck, a_near_low)]


def low_and_high(luck: Luck) -> list[Ranks]:
    return [a_low(luck), _high(luck), *maybe(luck, a_near_low)]


def straight_and_low(luck: Luck) -> list[Ranks]:
    return [*one_straight(luck), a_low(luck), *maybe(luck, _high)]


def wheel_and_high(luck: Luck) -> list[Ranks]:
    return [*one_wheel(luck), _high(luck), *maybe(luck, a_low)]


def no_lows(luck: Luck) -> list[Ranks]:
    return [a_near_low(luck), _high(luck), *maybe(luck, a_near_low)]


def three_pair(luck: Luck) -> list[Ranks]:
    top, *rest = sorted(luck.sample(range(2, 14), 5), reverse=True)
    return [
        filled(luck, rest[:3] * 2),
        filled(luck, [top, rest[3]] * 2),
        *maybe(luck, a_low),
    ]


def tied_low(luck: Luck) -> list[Ranks]:
    five = luck.sample(LOW, 5)
    tied = [filled(luck, five, range(max(five), 14)) for _ in "ab"]
    return [*tied, *maybe(luck, _high)]


def three_handed(luck: Luck) -> list[Ranks]:
    return [
        a_low(luck),
        _high(luck),
        luck.pick([a_low, a_low, a_near_low])(luck),
        *maybe(luck, _high),
    ]


def one_low_of_three(luck: Luck) -> list[Ranks]:
    return [a_low(luck), _high(luck), a_near_low(luck)]


def live_draw(luck: Luck) -> list[Ranks]:
    lows = luck.sample(LOW, luck.between(3, 4))
    size = 5 if len(lows) == 3 else luck.between(5, 6)
    return [lows + [luck.pick([*lows, *HIGH]) for _ in range(size - len(lows))]]


def dead_draw(luck: Luck) -> list[Ranks]:
    lows = luck.sample(LOW, luck.between(2, 3))
    return [lows + [luck.pick([*lows, 9, luck.pick(HIGH)]) for _ in range(3)]]


def _among_high_cards(luck: Luck, different: int, highs: int) -> Ranks:
    """So many different low ranks and so many high cards, with low cards repeated to make seven."""
    lows = luck.sample(LOW, different)
    repeats = [luck.pick(lows) for _ in range(7 - different - highs)]
    return [*lows, *repeats, *(luck.pick(HIGH) for _ in range(highs))]


def bare_low(luck: Luck) -> list[Ranks]:
    return [_among_high_cards(luck, 5, 2)]


def paired_low(luck: Luck) -> list[Ranks]:
    return [_among_high_cards(luck, 5, luck.pick([0, 1, 1]))]


def paired_near_low(luck: Luck) -> list[Ranks]:
    return [_among_high_cards(luck, 4, luck.pick([0, 1, 1, 1, 2, 2, 2]))]


def nine_low(luck: Luck) -> list[Ranks]:
    return [[9, *_among_high_cards(luck, 4, luck.pick([1, 1, 2, 3]))[:-1]]]


def nine_and_high(luck: Luck) -> list[Ranks]:
    return [filled(luck, [9, *luck.sample(LOW, 4)], HIGH), _high(luck)]


def four_to_a_low(luck: Luck) -> list[Ranks]:
    """On sixth street."""
    return [_among_high_cards(luck, 4, luck.between(2, 3))[:-1]]


# How many there are of each rank in a five, for the kinds of high that two players can tie with.
_PAIR, _TWO_PAIR, _ODD_CARDS = (2, 1, 1, 1), (2, 2, 1), (1, 1, 1, 1, 1)


def _rest(hands: Iterable[Iterable[Card]]) -> Cards:
    return unseen(card for hand in hands for card in hand)


def _shown_down(luck: Luck, stub: Cards) -> Cards:
    """Seven cards at random that somebody might have called with: a pair or better, or a low."""

    def attempt() -> Cards | None:
        hand = Cards(luck.sample(stub, 7))
        return hand if low_of(hand) or high_of(hand).category >= Category.ONE_PAIR else None

    return keep_trying(attempt)


def among(players: int, deal: Hands) -> Hands:
    """The first of these hands, with opponents off the deck to make up the number."""

    def with_opponents(luck: Luck) -> list[Cards]:
        hands = deal(luck)[:players]
        while hands and len(hands) < players:
            hands.append(_shown_down(luck, _rest(hands)))
        return hands

    return with_opponents


def _padded(luck: Luck, fives: Sequence[Sequence[Card]]) -> list[Cards]:
    """Each five with two more cards, too small to play for high."""
    hands = [Cards(five) for five in fives]
    for seat, five in enumerate(fives):
        for _ in range(2):
            stub = luck.shuffled(_rest(hands))
            idle = (card for card in stub if high_of([*hands[seat], card]) == high_of(five))
            if (card := next(idle, None)) is None:
                return []
            hands[seat] = Cards([*hands[seat], card])
    return hands


def _two_highs(luck: Luck, is_tied: bool) -> list[Cards]:
    """Two highs of one kind whose ranks all match or, unless `is_tied`, all but one kicker."""
    kind = luck.pick(["pair", "pair", "two pair", "two pair", "flush", "flush", "high", "straight"])
    counts = {"pair": _PAIR, "two pair": _TWO_PAIR}.get(kind, _ODD_CARDS)
    *ranks, spare = luck.sample(range(2 if kind == "flush" else 4, ACE + 1), len(counts) + 1)
    if kind == "straight":
        top = luck.between(6, ACE)
        ranks, spare = list(range(top - 4, top + 1)), top - 4
    theirs = ranks if is_tied else [*ranks[:-1], spare]
    flush_suits = luck.sample(range(4), 2)
    suits = {rank: luck.shuffled(range(4)) for rank in range(2, ACE + 1)}
    fives = [
        [
            Card(rank, flush_suit if kind == "flush" else suits[rank].pop())
            for rank, count in zip(held, counts, strict=True)
            for _ in range(count)
        ]
        for held, flush_suit in zip((ranks, theirs), flush_suits, strict=True)
    ]
    return _padded(luck, fives)


def tied_highs(luck: Luck) -> list[Cards]:
    return _two_highs(luck, is_tied=True)


def close_highs(luck: Luck) -> list[Cards]:
    return _two_highs(luck, is_tied=False)


def hidden_flush(luck: Luck) -> list[Cards]:
    """A low straight that hides a flush, against a higher straight."""
    suit, *others = luck.shuffled(range(4))
    start, top = luck.between(1, 4), luck.between(9, ACE)
    run = luck.shuffled(ACE if rank == 1 else rank for rank in range(start, start + 5))
    hand = [Card(rank, suit) for rank in [*run[:3], *luck.sample(range(9, ACE), 2)]]
    hand += [Card(rank, luck.pick(others)) for rank in run[3:]]
    stub = luck.shuffled(unseen(hand))
    straight = [next(c for c in stub if c.rank == rank) for rank in range(top - 4, top + 1)]
    return [Cards(hand), Cards([*straight, *luck.sample(_rest([hand, straight]), 2)])]

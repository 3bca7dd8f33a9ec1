"""Hands for drills that need particular suits, or more opponents than a shape has."""

from collections.abc import Iterable, Sequence

from stud8lib.game.cards import ACE, Card, Cards, unseen
from stud8lib.game.hands import Category, high_of, low_of
from stud8lib.game.luck import Luck
from stud8lib.practice.search import search
from stud8lib.practice.shapes import Hands

# How many there are of each rank in a five, for the kinds of high that two players can tie with.
_PAIR, _TWO_PAIR, _ODD_CARDS = (2, 1, 1, 1), (2, 2, 1), (1, 1, 1, 1, 1)


def _rest(hands: Iterable[Iterable[Card]]) -> Cards:
    return unseen(card for hand in hands for card in hand)


def _shown_down(luck: Luck, stub: Cards) -> Cards:
    """Seven cards at random that somebody might have called with: a pair or better, or a low."""

    def attempt() -> Cards | None:
        hand = Cards(luck.sample(stub, 7))
        return hand if low_of(hand) or high_of(hand).category >= Category.ONE_PAIR else None

    return search(attempt)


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

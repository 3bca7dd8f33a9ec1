"""The fast path: seven cards ranked both ways with one sum and one look-up.

Each card has an additive key of three fields. Adding seven keys gives a bit for each card held,
a count for each suit and a count for each rank. The rank counts index a table that is filled on
demand, and only a flush looks at the card bits. The results are integers that sort as
`hands.high_of` and `hands.low_of` do; a low of 0 is no low.
"""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from stud8lib.game.cards import ACE, DECK, Card
from stud8lib.game.hands import QUALIFIER, Category

Value: TypeAlias = tuple[int, int]

CARD_BITS = (1 << 52) - 1
_SUITS_AT, _RANKS_AT = 52, 68
_FIVE_OF_A_SUIT = 0x8888 << _SUITS_AT
EMPTY = 0x3333 << _SUITS_AT  # suit counts start at three, so a fifth card sets their top bit

KEYS = {
    card: 1 << 13 * card.suit + card.rank - 2
    | 1 << _SUITS_AT + 4 * card.suit
    | 1 << _RANKS_AT + 3 * (card.rank - 2)
    for card in DECK
}
_DESCENDING = tuple((rank, 3 * (rank - 2)) for rank in range(ACE, 1, -1))


def _pack(category: Category, ranks: list[int]) -> int:
    packed = int(category)
    for rank in (*ranks, 0, 0, 0, 0)[:5]:
        packed = packed << 4 | rank
    return packed


def category_of(high: int) -> Category:
    return Category(high >> 20)


def top_of(low: int) -> int:
    """The top card of a low."""
    return (512 - low).bit_length() - 1


@cache
def _by_ranks(mask: int) -> tuple[list[int], int, int]:
    """For a set of ranks (bit 0 is the two): the ranks, the top of any straight, and the low."""
    ranks = [rank for rank, _ in _DESCENDING if mask >> rank - 2 & 1]
    bits = mask << 2 | mask >> 11 & 2  # now bit n is rank n, with the ace at both ends
    runs = bits & bits << 1 & bits << 2 & bits << 3 & bits << 4
    lows = [1 << rank for rank in range(1, QUALIFIER + 1) if bits >> rank & 1]
    return ranks, max(runs.bit_length() - 1, 0), 512 - sum(lows[:5]) if len(lows) >= 5 else 0


@cache
def flush_high(mask: int) -> int:
    """The high hand of five or more cards of one suit."""
    ranks, straight, _ = _by_ranks(mask)
    return _pack(Category.STRAIGHT_FLUSH, [straight]) if straight else _pack(Category.FLUSH, ranks)


class _Unsuited(dict[int, Value]):
    """Rank counts to the hand that they make without a flush: at most 49,205 entries."""

    def __missing__(self, counts: int) -> Value:
        groups: list[list[int]] = [[], [], [], [], []]
        mask = 0
        for rank, shift in _DESCENDING:
            if count := counts >> shift & 7:
                groups[count].append(rank)
                mask |= 1 << rank - 2
        _, singles, pairs, trips, quads = groups
        ranks, straight, low = _by_ranks(mask)
        if quads:
            high = _pack(Category.FOUR_OF_A_KIND, [quads[0], max(singles + pairs + trips)])
        elif trips and (pairs or trips[1:]):
            high = _pack(Category.FULL_HOUSE, [trips[0], max(pairs + trips[1:])])
        elif straight:
            high = _pack(Category.STRAIGHT, [straight])
        elif trips:
            high = _pack(Category.THREE_OF_A_KIND, trips + singles[:2])
        elif pairs[1:]:
            high = _pack(Category.TWO_PAIR, [*pairs[:2], max(singles + pairs[2:])])
        elif pairs:
            high = _pack(Category.ONE_PAIR, pairs + singles[:3])
        else:
            high = _pack(Category.HIGH_CARD, ranks)
        self[counts] = value = (high, low)
        return value


UNSUITED = _Unsuited()


def key_of(hand: Iterable[Card]) -> int:
    """The key of a hand, or of the start of one: add `KEYS` of more cards to it."""
    return sum(map(KEYS.__getitem__, hand), EMPTY)


def value_of(key: int) -> Value:
    """The high and the low of seven cards, from their key."""
    flush = key & _FIVE_OF_A_SUIT
    if not flush:
        return UNSUITED[key >> _RANKS_AT]
    suit = (flush.bit_length() - _SUITS_AT) // 4 - 1
    # Seven cards cannot hold both a flush and a full house, so a flush is always the best high.
    return flush_high(key >> 13 * suit & 0x1FFF), UNSUITED[key >> _RANKS_AT][1]


def rank_seven(hand: Iterable[Card]) -> Value:
    """The high and the low of seven different cards, which are not checked."""
    a, b, c, d, e, f, g = hand
    return value_of(EMPTY + KEYS[a] + KEYS[b] + KEYS[c] + KEYS[d] + KEYS[e] + KEYS[f] + KEYS[g])

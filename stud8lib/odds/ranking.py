"""The fast path: seven cards ranked both ways with one sum and one look-up.

Each card's key holds a weight for its rank above a weight for its suit. The weights are small
ones for which no two patterns have the same sum, which keeps the arithmetic within
Python's fastest integers. The two parts of a sum index two tables that are filled on demand, and
only a flush looks at the cards again.

The results are integers that sort as
`hands.high_of` and `hands.low_of` do; a low of 0 is no low.
"""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

from stud8lib.game.cards import DECK
from stud8lib.game.hands import QUALIFIER, Category

Value: TypeAlias = tuple[int, int]

_RANK_WEIGHTS = (0, 1, 5, 22, 98, 453, 2031, 8698, 22854, 83661, 262349, 636345, 1479181)
_SUIT_WEIGHTS = (0, 1, 8, 57)
KEYS = {card: _RANK_WEIGHTS[card.rank - 2] << 9 | _SUIT_WEIGHTS[card.suit] for card in DECK}
_CARDS = {key: card for card, key in KEYS.items()}

# Plain dictionaries, and one object for each distinct value: both measurably speed the look-up.
TABLE: dict[int, Value] = {}
_VALUES: dict[Value, Value] = {}
_FLUSHES: dict[int, dict[int, int]] = {}  # for five of a suit, the rank bit of each of its keys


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
    ranks = [rank for rank in range(14, 1, -1) if mask >> rank - 2 & 1]
    bits = mask << 2 | mask >> 11 & 2  # now bit n is rank n, with the ace at both ends
    runs = bits & bits << 1 & bits << 2 & bits << 3 & bits << 4
    lows = [1 << rank for rank in range(1, QUALIFIER + 1) if bits >> rank & 1]
    return ranks, max(runs.bit_length() - 1, 0), 512 - sum(lows[:5]) if len(lows) >= 5 else 0


@cache
def flush_high(mask: int) -> int:
    """The high hand of five or more cards of one suit."""
    ranks, straight, _ = _by_ranks(mask)
    return _pack(Category.STRAIGHT_FLUSH, [straight]) if straight else _pack(Category.FLUSH, ranks)


def unsuited(held: Sequence[int]) -> Value:
    """What seven ranks make without a flush. There are 49,205 such patterns."""
    groups: list[list[int]] = [[], [], [], [], []]
    mask = 0
    for rank in sorted(set(held), reverse=True):
        groups[held.count(rank)].append(rank)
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
    return _VALUES.setdefault((high, low), (high, low))


def _learn(keys: Sequence[int], total: int) -> None:
    hand = [_CARDS[key] for key in keys]
    TABLE[total >> 9] = unsuited([card.rank for card in hand])
    if total & 511 not in _FLUSHES:
        suits = [card.suit for card in hand]
        suited = (card for card in DECK if suits.count(card.suit) >= 5)
        _FLUSHES[total & 511] = {KEYS[card]: 1 << card.rank - 2 for card in suited}


def rank_seven(keys: Sequence[int]) -> Value:
    """The high and the low of seven different cards, given by their `KEYS` and not checked."""
    total = sum(keys)
    try:
        value, suited = TABLE[total >> 9], _FLUSHES[total & 511]
    except KeyError:
        _learn(keys, total)
        return rank_seven(keys)
    if not suited:
        return value
    mask = 0
    for key in keys:
        mask |= suited.get(key, 0)
    return flush_high(mask), value[1]  # no seven cards hold a flush and a full house or quads

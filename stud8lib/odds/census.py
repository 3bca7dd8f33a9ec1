"""Every seven-card hand, counted by weighting patterns of ranks and suits."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, prod

from stud8lib.game.hands import Category
from stud8lib.odds.ranking import category_of, flush_high, top_of, unsuited


@dataclass(frozen=True)
class Census:
    """`highs` counts hands by category, and `lows` those with a low by its top card."""

    hands: int
    highs: dict[str, int]
    lows: dict[int, int]


def _flushes(pattern: Counter[int]) -> Iterator[tuple[int, int]]:
    """Each set of ranks that one suit could hold, as a mask, with the number of such hands."""
    for size in range(5, len(pattern) + 1):
        for suited in combinations(pattern, size):
            others = prod(comb(3, count - (rank in suited)) for rank, count in pattern.items())
            yield sum(1 << rank - 2 for rank in suited), 4 * others


@cache
def census() -> Census:
    """How many of all seven-card hands make each high and each low.

    >>> s8.census().hands
    133784560
    """
    highs: Counter[int] = Counter()
    lows: Counter[int] = Counter()
    for ranks in combinations_with_replacement(range(2, 15), 7):
        pattern = Counter(ranks)
        hands = prod(comb(4, count) for count in pattern.values())
        if not hands:
            continue
        high, low = unsuited(ranks)
        if low:
            lows[top_of(low)] += hands
        for mask, flushes in _flushes(pattern):
            highs[flush_high(mask)] += flushes
            hands -= flushes
        highs[high] += hands
    by_category = dict.fromkeys((category.label for category in reversed(Category)), 0)
    for high, hands in highs.items():
        by_category[category_of(high).label] += hands
    return Census(highs.total(), by_category, dict(sorted(lows.items())))

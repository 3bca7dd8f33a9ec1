"""Reading a hand for high and for low. A hand is a sortable key, and greater is better."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache, lru_cache
from itertools import combinations
from typing import TypeVar

from stud8lib.game.cards import ACE, RANK_NAMES, Card, Cards, rank_label, rank_plural
from stud8lib.game.display import Shown
from stud8lib.game.notation import CardsLike, exactly
from stud8lib.game.words import Side

QUALIFIER = 8
WHEEL = (ACE, 5, 4, 3, 2)


class Category(IntEnum):
    """The kinds of high hand, from worst to best.

    >>> s8.best_high("Ah Kh 9h 5h 2h").category == s8.Category.FLUSH
    True
    """

    HIGH_CARD = 0
    ONE_PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


_BY_GROUPS = {
    (4,): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3,): Category.THREE_OF_A_KIND,
    (2, 2): Category.TWO_PAIR,
    (2,): Category.ONE_PAIR,
    (): Category.HIGH_CARD,
}
_NAMES = {
    Category.HIGH_CARD: "{top} high",
    Category.ONE_PAIR: "a pair of {tops}",
    Category.TWO_PAIR: "two pair, {tops} and {seconds}",
    Category.THREE_OF_A_KIND: "three {tops}",
    Category.STRAIGHT: "a straight to the {top}",
    Category.FLUSH: "{a} {top}-high flush",
    Category.FULL_HOUSE: "a full house, {tops} full of {seconds}",
    Category.FOUR_OF_A_KIND: "four {tops}",
    Category.STRAIGHT_FLUSH: "a straight flush to the {top}",
}


@dataclass(frozen=True, order=True, repr=False)
class High(Shown):
    """A high hand, from `best_high`. Greater is better. `key` is its category, then its ranks.

    >>> str(s8.best_high("Ks Kd 5h 5c Jd"))
    'two pair, kings and fives'
    """

    key: tuple[int, ...]
    cards: Cards = field(compare=False)

    @property
    def category(self) -> Category:
        return Category(self.key[0])

    @property
    def ranks(self) -> tuple[int, ...]:
        """As the hand uses them: the ace of a wheel is 1."""
        ranks = tuple(card.rank for card in self.cards)
        is_wheel = ranks == (5, 4, 3, 2, ACE)
        return tuple(card.low_rank for card in self.cards) if is_wheel else ranks

    def __str__(self) -> str:
        top, *others = dict.fromkeys(self.ranks)
        return _NAMES[self.category].format(
            a="an" if top in (ACE, 8) else "a",
            top=RANK_NAMES[top],
            tops=rank_plural(top),
            seconds=others and rank_plural(others[0]),
        )

    def __repr__(self) -> str:
        return f"best_high({str(self.cards)!r})"


@dataclass(frozen=True, order=True, repr=False)
class Low(Shown):
    """A low hand, from `best_low`. Greater is better, so `key` is its ranks negated, top first.

    >>> s8.best_low("8c 6d 4h 2s Ac") > s8.best_low("8d 7c 3s 2d Ah")
    True
    """

    key: tuple[int, ...]
    cards: Cards = field(compare=False)

    @property
    def ranks(self) -> tuple[int, ...]:
        return tuple(card.low_rank for card in self.cards)

    def __str__(self) -> str:
        return "-".join(map(rank_label, self.ranks))

    def __repr__(self) -> str:
        return f"best_low({str(self.cards)!r})"


@dataclass(frozen=True)
class Selection:
    """One choice of five cards from seven, read both ways."""

    cards: Cards
    high: High
    low: Low | None


class Selections(tuple[Selection, ...], Shown):
    __slots__ = ()

    def rows(self) -> list[dict[str, object]]:
        """A row for each selection, as `pandas.DataFrame` or `csv.DictWriter` takes them."""
        return [
            {"cards": str(one.cards), "high": str(one.high), "low": one.low and str(one.low)}
            for one in self
        ]


@cache
def _high_key(ranks: tuple[int, ...], suited: bool) -> tuple[int, ...]:
    """The key of up to five ranks, given highest first. Four to a straight or flush is nothing."""
    if ranks == WHEEL:
        ranks = (5, 4, 3, 2, 1)
    ordered = sorted(ranks, key=ranks.count, reverse=True)
    groups = tuple(size for size in map(ranks.count, dict.fromkeys(ordered)) if size > 1)
    straight = len(ranks) == 5 and not groups and ranks[0] - ranks[4] == 4
    flush = len(ranks) == 5 and suited
    if straight:
        return (Category.STRAIGHT_FLUSH if flush else Category.STRAIGHT, *ordered)
    return (Category.FLUSH if flush else _BY_GROUPS[groups], *ordered)


def _strength(five: Sequence[Card]) -> tuple[int, ...]:
    ranks, suits = zip(*five, strict=True)
    return _high_key(ranks, len(set(suits)) == 1)


def high_of(hand: Iterable[Card]) -> High:
    """The best high in one to seven cards, found by trying every selection.

    Higher suits are tried first, so among equally good selections the player gets the best suits.
    """
    return _best_high(tuple(sorted(hand, reverse=True)))


@lru_cache(maxsize=4096)  # marking an answer reads the same hands under every wrong rule
def _best_high(ordered: tuple[Card, ...]) -> High:
    five = max(combinations(ordered, min(5, len(ordered))), key=_strength)
    key = _strength(five)
    used = [ACE if rank == 1 else rank for rank in key[1:]]
    return High(key, Cards(sorted(five, key=lambda card: used.index(card.rank))))


def low_cards(hand: Iterable[Card], qualifier: int = QUALIFIER) -> list[Card]:
    """The cards that count toward a low, lowest first: the best suit of each low rank."""
    by_rank = {card.low_rank: card for card in sorted(hand) if card.low_rank <= qualifier}
    return [by_rank[rank] for rank in sorted(by_rank)]


def low_from(counting: Sequence[Card]) -> Low | None:
    """The low made of the lowest five cards that count, if there are five."""
    if len(counting) < 5:
        return None
    five = Cards(reversed(counting[:5]))
    return Low(tuple(-card.low_rank for card in five), five)


def low_of(hand: Iterable[Card]) -> Low | None:
    return low_from(low_cards(hand))


def five_of(hand: Cards, side: Side) -> High | Low | None:
    return high_of(hand) if side == "high" else low_of(hand)


class Reader:
    """Reads a hand each way. Each step is one method, so a variation overrides just that one."""

    def high(self, hand: Cards) -> High:
        return high_of(hand)

    def low_cards(self, hand: Cards) -> list[Card]:
        return low_cards(hand)

    def low(self, hand: Cards) -> Low | None:
        return low_from(self.low_cards(hand))


H = TypeVar("H", High, Low)


def best(hands: Mapping[str, H | None], names: Iterable[str]) -> list[str]:
    """Those of `names` who hold the best hand: several if they tie, none if nobody has one."""
    held = {name: hand for name in names if (hand := hands[name])}
    return [name for name, hand in held.items() if hand == max(held.values())]


def best_high(hand: CardsLike) -> High:
    """The best high hand in five to seven cards.

    >>> str(s8.best_high("Ac 2d 3h 4s 5c Kd Kh"))
    'a straight to the five'
    """
    return high_of(exactly(hand, 5, 7, "A hand"))


def best_low(hand: CardsLike) -> Low | None:
    """The best low in five to seven cards, or None if they do not qualify.

    >>> str(s8.best_low("Ac 2d 3h 4s 6c Kd Qh"))
    '6-4-3-2-A'
    """
    return low_of(exactly(hand, 5, 7, "A hand"))


def selections(hand: CardsLike) -> Selections:
    """All 21 ways to choose five of seven cards, each with its high and its low.

    >>> len(s8.selections("Ac 2d 3h 4s 6c Kd Qh"))
    21
    """
    fives = combinations(exactly(hand, 7, 7, "A hand"), 5)
    return Selections(Selection(Cards(five), high_of(five), low_of(five)) for five in fives)


@cache
def all_lows() -> tuple[Low, ...]:
    """Every low that qualifies, best first."""
    clubs = [Card(rank, 0) for rank in range(2, ACE + 1)]
    return tuple(sorted(filter(None, map(low_of, combinations(clubs, 5))), reverse=True))

"""Each hand's share of the pot, if every hand is dealt out to the showdown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from itertools import combinations, islice
from math import ceil, comb, sqrt
from numbers import Integral
from typing import NamedTuple, TypeAlias

from stud8lib.game.cards import Card, Cards, check_distinct, unseen
from stud8lib.game.display import Shown
from stud8lib.game.errors import IllegalInput, located, quote
from stud8lib.game.luck import Luck, read_seed
from stud8lib.game.notation import CardsLike, cards, one_hand
from stud8lib.odds.draws import check_deck
from stud8lib.odds.ranking import KEYS, Value, rank_seven

# The winners of high and the winners of low, each as a bit for every seat.
Outcome: TypeAlias = tuple[int, int]
# The best high so far and who has it, then the best low and who has it.
_Lead: TypeAlias = tuple[int, int, int, int]

QUICK_WORK = 1_500_000  # about twice the work of two fifth-street hands
_BATCH_WORK, _BATCH_SAMPLES = 8000, 200
_RUN = 1000  # samples from each seeding. Changing it would change what a seed gives


def _challenge(lead: _Lead, value: Value, seat_bit: int) -> _Lead:
    best_high, highs, best_low, lows = lead
    high, low = value
    if high >= best_high:
        best_high, highs = high, seat_bit if high > best_high else highs | seat_bit
    if low and low >= best_low:
        best_low, lows = low, seat_bit if low > best_low else lows | seat_bit
    return best_high, highs, best_low, lows


def outcome_of(hands: Iterable[Iterable[Card]]) -> Outcome:
    """Who wins each half, among hands of seven cards."""
    lead = (0, 0, 0, 0)
    for seat, hand in enumerate(hands):
        lead = _challenge(lead, rank_seven([KEYS[card] for card in hand]), 1 << seat)
    return lead[1::2]


@dataclass(frozen=True)
class Runouts:
    """The work comes in numbered batches, so that a page can show progress and stop.

    With `samples` None, the batches together hold every deal once.
    """

    hands: tuple[Cards, ...]
    live: Cards
    samples: int | None = None
    seed: int = 0
    given: tuple[Cards, ...] = ()  # the hands with their hidden cards too

    @cached_property
    def _drawing_order(self) -> list[int]:
        return sorted(range(len(self.hands)), key=lambda seat: len(self.hands[seat]))

    @cached_property
    def work(self) -> int:
        """The cost of counting every deal, in units of one deal's cost in the innermost loop."""
        deals, left, work = 1, len(self.live), 0
        for seat in self._drawing_order:
            need = 7 - len(self.hands[seat])
            work += 15 * deals + 20 * comb(len(self.live), need)
            deals, left = deals * comb(left, need), left - need
        return work + deals

    @property
    def batches(self) -> int:
        if self.samples is None:
            return min(ceil(self.work / _BATCH_WORK), self._first_draws)
        return ceil(self.samples / _BATCH_SAMPLES)

    def batch(self, number: int) -> Counter[Outcome]:
        if self.samples is None:
            tally: Counter[Outcome] = Counter()
            self._count(0, 0, (0, 0, 0, 0), tally, number)
            return tally
        run, start = divmod(number * _BATCH_SAMPLES, _RUN)
        size = min(_BATCH_SAMPLES, self.samples - number * _BATCH_SAMPLES)
        paused = _paused(self)
        outcomes = paused.pop((run, start), None) or islice(self._run(run), start, None)
        tally = Counter(islice(outcomes, size))
        paused.clear()
        paused[run, start + size] = outcomes
        return tally

    @property
    def _first_draws(self) -> int:
        return comb(len(self.live), 7 - min(map(len, self.hands)))

    @cached_property
    def _finishes(self) -> list[list[tuple[int, Value]]]:
        """For each seat, every way to finish its hand: the cards drawn and the result."""
        keys = [KEYS[card] for card in self.live]
        bits = [1 << index for index in range(len(keys))]
        finishes = []
        for hand in self.hands:
            held, need = tuple(KEYS[card] for card in hand), 7 - len(hand)
            draws = zip(combinations(bits, need), combinations(keys, need), strict=True)
            finishes.append([(sum(drawn), rank_seven(held + more)) for drawn, more in draws])
        return finishes

    def _count(
        self, depth: int, used: int, lead: _Lead, tally: Counter[Outcome], batch: int
    ) -> None:
        seat = self._drawing_order[depth]
        finishes = (
            self._finishes[seat][batch :: self.batches] if not depth else self._finishes[seat]
        )
        if depth < len(self.hands) - 1:
            for drawn, value in finishes:
                if not drawn & used:
                    ahead = _challenge(lead, value, 1 << seat)
                    self._count(depth + 1, used | drawn, ahead, tally, batch)
            return
        values = Counter([value for drawn, value in finishes if not drawn & used])
        for value, deals in values.items():
            tally[_challenge(lead, value, 1 << seat)[1::2]] += deals

    def _run(self, number: int) -> Iterator[Outcome]:
        """The outcomes of random deals, all from one seeding, for as long as they're wanted."""
        deck, random = [KEYS[card] for card in self.live], Luck("equity", self.seed, number).random
        held = [[KEYS[card] for card in hand] for hand in self.hands]
        seats = [(1 << seat, keys, 7 - len(keys)) for seat, keys in enumerate(held)]
        while True:
            lead, left = (0, 0, 0, 0), len(deck)
            for seat_bit, keys, need in seats:
                for _ in range(need):  # a partial shuffle: each card drawn is swapped to the end
                    index = int(random() * left)
                    left -= 1
                    deck[index], deck[left] = deck[left], deck[index]
                lead = _challenge(lead, rank_seven(keys + deck[left : left + need]), seat_bit)
            yield lead[1::2]


@lru_cache(maxsize=4)
def _paused(runouts: Runouts) -> dict[tuple[int, int], Iterator[Outcome]]:
    """The run that the last batch was dealt from, by its number and how far it has got.

    The next batch goes on from there. It takes the run out first, in case it's interrupted.
    """
    return {}


Chance: TypeAlias = Fraction | float

MOST_HANDS = 7
DEFAULT_SAMPLES = 100_000
SAMPLE_LIMIT = 10_000_000
_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations


class _Fortune(NamedTuple):
    """How one deal ends for one hand: the number sharing each half that it wins, else 0."""

    high: int
    low: int
    halved: bool


@cache
def _share(fortune: _Fortune) -> Fraction:
    won = sum((Fraction(1, ways) for ways in (fortune.high, fortune.low) if ways), Fraction())
    return won / 2 if fortune.halved else won


MEASURES: dict[str, Callable[[_Fortune], Fraction | int]] = {
    "share": _share,
    "scoop": lambda fortune: _share(fortune) == 1,
    "high": lambda fortune: fortune.high > 0,
    "low": lambda fortune: fortune.low > 0,
    "quartered": lambda fortune: 0 < _share(fortune) <= Fraction(1, 4),
    "nothing": lambda fortune: _share(fortune) == 0,
}


@dataclass(frozen=True, repr=False)
class Equity(Shown):
    """Chances are Fractions when `exact`, and floats when sampled. Hands keep their order."""

    hands: tuple[Cards, ...]
    unseen: int
    exact: bool
    tally: Mapping[Outcome, int]
    seed: int | None = None

    @property
    def deals(self) -> int:
        return sum(self.tally.values())

    @property
    def shares(self) -> tuple[Chance, ...]:
        return self.chances("share")

    def chances(self, measure: str) -> tuple[Chance, ...]:
        """One of `MEASURES` for each hand. A shared half counts as winning `high` or `low`."""
        means = (self._sum(measure, seat, 1) / self.deals for seat in range(len(self.hands)))
        return tuple(mean if self.exact else float(mean) for mean in means)

    def intervals(self, measure: str = "share") -> tuple[tuple[Chance, Chance], ...]:
        """The 95% interval of a measure for each hand. An exact one has no width.

        This is Agresti and Coull's: about two deals won and two lost are added to the sample,
        so an outcome too rare to have come up still gets an interval.
        """
        if self.exact:
            return tuple((chance, chance) for chance in self.chances(measure))
        size, bounds = self.deals + _Z**2, []
        for seat in range(len(self.hands)):
            mean, square = ((self._sum(measure, seat, n) + _Z**2 / 2) / size for n in (1, 2))
            margin = _Z * sqrt((square - mean**2) / size)
            bounds.append((max(0.0, mean - margin), min(1.0, mean + margin)))
        return tuple(bounds)

    def rows(self) -> list[dict[str, object]]:
        """A row for each hand, as `pandas.DataFrame` or `csv.DictWriter` takes them."""
        columns = {measure: self.chances(measure) for measure in MEASURES}
        return [
            {"hand": str(hand)} | {name: float(column[seat]) for name, column in columns.items()}
            for seat, hand in enumerate(self.hands)
        ]

    def _sum(self, measure: str, seat: int, power: int) -> Fraction:
        if measure not in MEASURES:
            raise IllegalInput(f"{quote(measure)} isn't one of {', '.join(MEASURES)}.")
        score = MEASURES[measure]
        terms = (score(fortune) ** power * n for fortune, n in self._fortunes[seat].items())
        return Fraction(sum(terms))

    @cached_property
    def _fortunes(self) -> list[Counter[_Fortune]]:
        fortunes: list[Counter[_Fortune]] = [Counter() for _ in self.hands]
        for outcome, deals in self.tally.items():
            for seat, counts in enumerate(fortunes):
                high, low = (seats.bit_count() if seats >> seat & 1 else 0 for seats in outcome)
                counts[_Fortune(high, low, outcome[1] > 0)] += deals
        return fortunes

    def __repr__(self) -> str:
        shares = ", ".join(f"{float(share):.1%}" for share in self.shares)
        return f"<Equity: {shares}; {'exact' if self.exact else 'sampled'}, {self.deals:,} deals>"


def plan_runouts(
    hands: Sequence[CardsLike],
    dead: CardsLike = "",
    samples: int | None = None,
    seed: int | None = None,
) -> Runouts:
    """Check the input, and choose between counting and sampling."""
    if (
        isinstance(hands, str | Mapping)
        or not isinstance(hands, Collection)
        or not 2 <= len(hands) <= MOST_HANDS
    ):
        raise IllegalInput(f"Equity needs a list of 2 to {MOST_HANDS} hands, not {quote(hands)}.")
    if samples is not None and not (
        isinstance(samples, Integral) and 1 <= int(samples) <= SAMPLE_LIMIT
    ):
        raise IllegalInput(
            f"{quote(samples)} isn't a number of samples from 1 to {SAMPLE_LIMIT:,}."
        )
    holdings = {}
    for seat, hand in enumerate(hands):
        with located("cards", seat):
            held = holdings[f"hand {seat + 1}"] = one_hand(hand)
            if not 1 <= len(held) <= 7:
                raise IllegalInput(
                    f"Hand {seat + 1} needs 1 to 7 cards, but {quote(held)} has {len(held)}."
                    " Write ?? for a card that you can't see."
                )
    check_distinct(holdings)
    known = tuple(held.known for held in holdings.values())
    with located("dead"):
        gone = cards(dead)
        check_distinct(holdings | {"the dead cards": gone})
        live = unseen([*gone, *(card for held in known for card in held)])
        # A dead card that nobody saw changes no chance, but it cannot be dealt.
        check_deck(sum(7 - len(held) for held in known), len(live) - len(gone) + len(gone.known))
    runouts = Runouts(known, live, given=tuple(holdings.values()))
    if samples is None and runouts.work <= QUICK_WORK:
        return runouts
    return replace(runouts, samples=int(samples or DEFAULT_SAMPLES), seed=read_seed(seed))


def equity_from(runouts: Runouts, tally: Mapping[Outcome, int]) -> Equity:
    exact = runouts.samples is None
    return Equity(runouts.given, len(runouts.live), exact, tally, None if exact else runouts.seed)


def equity(
    hands: Sequence[CardsLike],
    dead: CardsLike = "",
    samples: int | None = None,
    seed: int | None = None,
) -> Equity:
    """The chances of two to seven hands, on any street. Write `??` for an unknown down card.

    Every deal is counted where that is quick. Otherwise, or if `samples` is given, deals are
    sampled from the seed.

    >>> s8.equity(["Ac 2c 3d 5h 9c Td", "Ks Kd Qc 9h Jd 4s"]).exact
    True
    """
    runouts = plan_runouts(hands, dead, samples, seed)
    tally: Counter[Outcome] = Counter()
    for number in range(runouts.batches):
        tally.update(runouts.batch(number))
    return equity_from(runouts, tally)

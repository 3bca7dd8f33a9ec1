"""Dealing hands out to seventh street, every way or by sampling, and tallying who wins."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import ceil, comb
from typing import TypeAlias

from stud8lib.game.cards import Cards
from stud8lib.game.luck import Luck
from stud8lib.odds.ranking import KEYS, Value, rank_seven

# The winners of high and the winners of low, each as a bit for every seat.
Outcome: TypeAlias = tuple[int, int]
# The best high so far and who has it, then the best low and who has it.
_Lead: TypeAlias = tuple[int, int, int, int]

QUICK_WORK = 1_500_000  # about twice the work of two fifth-street hands
_BATCH_WORK = 40_000
_BATCH_SAMPLES = 1000


def _challenge(lead: _Lead, value: Value, seat_bit: int) -> _Lead:
    best_high, highs, best_low, lows = lead
    high, low = value
    if high >= best_high:
        best_high, highs = high, seat_bit if high > best_high else highs | seat_bit
    if low and low >= best_low:
        best_low, lows = low, seat_bit if low > best_low else lows | seat_bit
    return best_high, highs, best_low, lows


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
        size = min(_BATCH_SAMPLES, self.samples - number * _BATCH_SAMPLES)
        return Counter(self._sample(size, Luck("equity", self.seed, number)))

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

    def _sample(self, size: int, luck: Luck) -> Iterator[Outcome]:
        deck, random = [KEYS[card] for card in self.live], luck.random
        held = [[KEYS[card] for card in hand] for hand in self.hands]
        seats = [(1 << seat, keys, 7 - len(keys)) for seat, keys in enumerate(held)]
        for _ in range(size):
            lead, left = (0, 0, 0, 0), len(deck)
            for seat_bit, keys, need in seats:
                for _ in range(need):  # a partial shuffle: each card drawn is swapped to the end
                    index = int(random() * left)
                    left -= 1
                    deck[index], deck[left] = deck[left], deck[index]
                lead = _challenge(lead, rank_seven(keys + deck[left : left + need]), seat_bit)
            yield lead[1::2]

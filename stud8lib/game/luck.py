"""Seeded chance that gives the same results in every version of Python."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

from stud8lib.game.errors import IllegalInput, MalformedInput, quote

T = TypeVar("T")

SEED_DIGITS = 15

TRIES = 10_000  # the rarest deal that we look for takes a few hundred on average
NOT_FOUND = "No suitable question could be dealt. Try another seed, or other house rules."


class Luck:
    """Built on `Random.random` alone: Python promises to keep its sequence, not `shuffle`'s."""

    def __init__(self, *seed: object) -> None:
        self.random = Random("/".join(map(str, seed))).random

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def between(self, first: int, last: int) -> int:
        return first + self.below(last - first + 1)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        pool = list(items)
        return [pool.pop(self.below(len(pool))) for _ in range(count)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pool = list(items)
        return self.sample(pool, len(pool))


def read_seed(seed: int | str | None) -> int:
    """A seed as given or typed, or a fresh one for None."""
    if seed is None:
        return Random().randrange(10**9)
    text = str(seed).strip()
    if not (text.isdecimal() and len(text) <= SEED_DIGITS):
        raise MalformedInput(
            f"{quote(seed)} isn't a seed. Use a whole number of up to {SEED_DIGITS} digits.",
            "seed",
        )
    return int(text)


def keep_trying(attempt: Callable[[], T | None]) -> T:
    """The first result of `attempt` that isn't None or empty. It never tries for ever."""
    for _ in range(TRIES):
        if found := attempt():
            return found
    raise IllegalInput(NOT_FOUND)

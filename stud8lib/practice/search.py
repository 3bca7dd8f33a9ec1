"""Trying again until a deal is suitable, but never for ever."""

from collections.abc import Callable
from typing import TypeVar

from stud8lib.game.errors import IllegalInput

T = TypeVar("T")

TRIES = 10_000  # the rarest deal that we look for takes a few hundred on average
NOT_FOUND = "No suitable question could be dealt. Try another seed, or other house rules."


def search(attempt: Callable[[], T | None]) -> T:
    """The first result of `attempt` that is not None or empty."""
    for _ in range(TRIES):
        if found := attempt():
            return found
    raise IllegalInput(NOT_FOUND)

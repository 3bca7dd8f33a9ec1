"""An amount as chips, with its figure."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from stud8lib.game.chips import Amount, money

_VALUES = (25_000, 5000, 1000, 500, 100, 25, 5, 1)
_MOST_STACKS, _TALLEST = 3, 5


def _stacks(amount: Amount) -> list[tuple[int, int]]:
    """The largest chips that make it up, as a value and a count. Money is counted in cents."""
    left, stacks = max(int(amount if amount % 1 == 0 else amount * 100), 1), []
    for value in _VALUES:
        count, left = divmod(left, value)
        if count:
            stacks.append((value, min(count, _TALLEST)))
    return stacks[:_MOST_STACKS]


def figure(text: str) -> h.Element:
    """Digits that shrink to fit their box, so that none is ever cut off."""
    return h.b(".s8-figure", style=f"--length:{len(text)}")[text]


@lru_cache(maxsize=512)
def chips(amount: Amount) -> Markup:
    stacks = [
        h.i(class_=f"s8-chip s8-chip-{value}", style=f"--count:{count}")
        for value, count in (_stacks(amount) if amount > 0 else ())
    ]
    return Markup(h.span(".s8-chips")[h.span(".s8-stacks")[stacks], figure(money(amount))])

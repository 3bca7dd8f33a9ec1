"""An amount as chips, with its figure."""

from collections.abc import Sequence
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from stud8lib.game.chips import Amount, money
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Seat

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


def digits(text: str) -> h.Element:
    """Digits that shrink to fit their box, so that none is ever cut off."""
    return h.b(".s8-figure", style=f"--length:{len(text)}")[text]


@lru_cache(maxsize=512)
def chips(amount: Amount, is_counted: bool = True) -> Markup:
    """Stacks of chips, with their total unless the reader is to count them."""
    stacks = [
        h.i(class_=f"s8-chip s8-chip-{value}", style=f"--count:{count}")
        for value, count in (_stacks(amount) if amount > 0 else ())
    ]
    figure = is_counted and digits(money(amount))
    return Markup(h.span(".s8-chips")[h.span(".s8-stacks")[stacks], figure])


def _height(amount: Amount, top: Amount) -> str:
    return f"{float(100 * amount / top):.2f}%"


def _slice(look: str, amount: Amount, top: Amount) -> h.Element:
    is_thin = 10 * amount < top
    return h.div(class_=["s8-slice", look], style=f"height:{_height(amount, top)}", data_key=look)[
        not is_thin and digits(money(amount))
    ]


def _column(result: Settlement, index: int, seat: Seat, top: Amount) -> h.Element:
    """What one player put in, as a column with a slider for keys and screen readers."""
    slices = [
        _slice(f"s8-pot-{number % 4}", amount, top)
        for number, pot in enumerate(result.pots)
        for name, amount in pot.paid_in
        if name == seat.name
    ]
    back = seat.name in result.returned and _slice("s8-uncalled", result.returned[seat.name], top)
    step = result.showdown.chip
    return h.div(".s8-column", data_drag=True)[
        h.div(".s8-slices", aria_hidden="true")[slices, back, h.i(".s8-grip")],
        h.input(
            type="range",
            name=f"drag-{index}",
            aria_label=f"Drag what {seat.name} put in",
            **{key: str(n) for key, n in {"max": top, "step": step, "value": seat.paid}.items()},
        ),
    ]


def columns(result: Settlement, top: Amount, fields: Sequence[h.Node]) -> h.Element:
    """`top` is the most that a column can show, and `fields` go one beneath each."""
    seats = result.showdown.seats
    levels: list[Amount] = [0]
    for pot in result.pots:
        levels.append(levels[-1] + max((amount for _, amount in pot.paid_in), default=0))
    return h.div(".s8-felt.s8-columns", style=f"--seats:{len(seats)}")[
        h.div(".s8-plot")[
            [_column(result, index, seat, top) for index, seat in enumerate(seats)],
            [h.i(".s8-level", style=f"bottom:{_height(level, top)}") for level in levels[1:]],
        ],
        h.div(".s8-beneath")[fields],
    ]

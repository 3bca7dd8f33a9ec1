"""Charts in matplotlib. Each has alt text, and shows its numbers as text beneath it.

Give one `ax=` to draw it into a figure of your own.
"""

from stud8lib.charts.hands import dead_cards, draw_by_street, low_frequencies, selections
from stud8lib.charts.pots import paid_and_won, pot_flow

__all__ = [
    "dead_cards",
    "draw_by_street",
    "low_frequencies",
    "paid_and_won",
    "pot_flow",
    "selections",
]


def __dir__() -> list[str]:
    return __all__

"""Charts in matplotlib. Each has alt text, and shows its numbers as text beneath it."""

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

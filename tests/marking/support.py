"""Deals whose answers were worked out by hand."""

import stud8lib as s8
from tests.widgets.support import widgets

WHEEL, FULL_HOUSE, FLUSH = "As 2c 3d 4h 5s 9c Td", "Ks Kd Kc Qs Qh 8d 7c", "Ah 2h 3h 6h 8h Jd Tc"
ACES = "Ac Ad 2s 4h 6c 8d Qs"

# Main pot of 150: Eli high, Nora low. Side pot of 100: Eli high, Tessa low.
SIDE_POT = s8.settle(
    [
        s8.Player("Nora", WHEEL, 50),
        s8.Player("Eli", FULL_HOUSE, 100),
        s8.Player("Tessa", FLUSH, 100),
    ]
)
# Nora and Eli get 50 each.
SPLIT = s8.settle({"Nora": WHEEL, "Eli": FULL_HOUSE}, pot=100)


def question(kind, *given, **options):
    """The question that a chapter gets from `widgets.ask_low`, or from another of that family."""
    return getattr(widgets, f"ask_{kind}")(*given, **options).question


def named(verdict):
    return [mistake.id for mistake in verdict.mistakes]

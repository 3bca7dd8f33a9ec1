"""Chances, with how they were found."""

import htpy as h

from stud8lib.game.words import percent
from stud8lib.odds.equity import Equity
from stud8lib.views import cards
from stud8lib.views.controls import note

_LABELS = {
    "share": "Share of pot",
    "scoop": "Scoops",
    "high": "Wins high",
    "low": "Wins low",
    "quartered": "Quartered",
    "nothing": "Nothing",
}


def method(result: Equity) -> str:
    if result.deals == 1 and result.exact:
        return "Every card has been dealt, so this is the result."
    if result.exact:
        return f"Exact: all {result.deals:,} deals of the {result.unseen} unseen cards."
    return (
        f"Sampled: {result.deals:,} deals of the {result.unseen} unseen cards, from seed"
        f" {result.seed}. Under each figure is its 95% interval."
    )


def equity_table(result: Equity) -> h.Element:
    columns = {name: (result.chances(name), result.intervals(name)) for name in _LABELS}

    def figure(measure: str, seat: int) -> h.Element:
        chances, intervals = columns[measure]
        chance, (low, high) = chances[seat], intervals[seat]
        return h.div[
            h.dt[_LABELS[measure]],
            h.dd[
                h.b[percent(chance)],
                not result.exact and h.small[f" {100 * low:.1f}–{100 * high:.1f}"],
            ],
        ]

    return h.div[
        [
            h.div(".s8-odds")[
                h.div(".s8-reading")[h.b[f"Hand {seat + 1} "], cards.loose(hand)],
                h.dl[[figure(measure, seat) for measure in _LABELS]],
            ]
            for seat, hand in enumerate(result.hands)
        ],
        note(method(result)),
    ]

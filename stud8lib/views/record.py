"""The engine's payout beside the one in a hand history."""

import htpy as h

from stud8lib.game.chips import money
from stud8lib.history.replay import RecordedHand
from stud8lib.views.controls import grid, lines


def against_the_record(hand: RecordedHand) -> h.Node:
    if hand.recorded is None:
        return lines(["The record gives no payout to compare with.", *hand.notes])
    rows = [(n, money(won), money(hand.recorded[n])) for n, won in hand.settlement.awards.items()]
    agrees = not hand.disagreements
    return [
        h.div(class_=["s8-verdict", "s8-right" if agrees else "s8-wrong"], data_say=True)[
            h.p(".s8-headline")[
                h.b["✓ The record agrees." if agrees else "✗ The record disagrees."]
            ],
            bool(hand.disagreements or hand.notes) and lines([*hand.disagreements, *hand.notes]),
        ],
        grid(["Player", "Engine", "Record"], rows, "Awards, worked out and as recorded"),
    ]

"""The engine's payout beside the one in a hand history."""

import htpy as h

from stud8lib.game.chips import money
from stud8lib.history.replay import RecordedHand
from stud8lib.views.controls import grid, lines


def against_the_record(hand: RecordedHand) -> h.Node:
    if hand.settlement is None:
        return lines(hand.notes)
    if hand.recorded is None:
        return lines(["The record gives no payout to compare with.", *hand.notes])
    rows = [(n, money(won), money(hand.recorded[n])) for n, won in hand.settlement.awards.items()]
    look, headline = "s8-right", "✓ The record agrees."
    if hand.differs_by_an_unconfirmed_rule:
        look, headline = "", "The record differs by an odd chip."
    elif hand.disagreements:
        look, headline = "s8-wrong", "✗ The record disagrees."
    return [
        h.div(class_=["s8-verdict", look], data_say=True)[
            h.p(".s8-headline", data_show=True)[h.b[headline]],
            bool(hand.disagreements or hand.notes) and lines([*hand.disagreements, *hand.notes]),
        ],
        grid(["Player", "Engine", "Record"], rows, "Winnings, worked out and as recorded"),
    ]

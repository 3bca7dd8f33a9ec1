"""How each of the library's values looks when a notebook shows it."""

import htpy as h

from stud8lib.coach.turns import why_turn
from stud8lib.game.cards import Cards
from stud8lib.game.chips import money
from stud8lib.game.deal import Hand
from stud8lib.game.hands import High, Low, Selections
from stud8lib.game.settlement import Settlement
from stud8lib.game.words import capital
from stud8lib.history.replay import RecordedHand
from stud8lib.odds.equity import Equity
from stud8lib.views import cards
from stud8lib.views.controls import fold, grid, lines, note
from stud8lib.views.ledger import ledger
from stud8lib.views.odds import equity_table
from stud8lib.views.style import output
from stud8lib.views.table import action_log, table


def against_the_record(hand: RecordedHand) -> h.Node:
    """The engine's payout beside the site's."""
    if hand.recorded is None:
        return lines(["The record gives no payout to compare with.", *hand.notes])
    rows = [(n, money(won), money(hand.recorded[n])) for n, won in hand.settlement.awards.items()]
    agrees = not hand.disagreements
    return [
        grid(["Player", "Engine", "Record"], rows, "Awards, worked out and as recorded"),
        h.div(class_=["s8-verdict", "s8-right" if agrees else "s8-wrong"], data_say=True)[
            h.p[h.b["✓ The record agrees." if agrees else "✗ The record disagrees."]],
            lines([*hand.disagreements, *hand.notes]),
        ],
    ]


def view_of(value: object) -> h.Node:
    match value:
        case Cards():
            return cards.dealt(value) if len(value) == 7 else cards.loose(value)
        case High():
            return cards.reading("high", value)
        case Low():
            return cards.reading("low", value)
        case Selections():
            rows = [
                (cards.prose(one.cards.label), capital(str(one.high)), str(one.low or "–"))
                for one in value
            ]
            return grid(["Five cards", "High", "Low"], rows, words=True)
        case Settlement():
            return ledger(value)
        case Hand():
            turn = f" {value.to_act} may {value.choices()}." if value.to_act else ""
            return [
                table(value),
                note(why_turn(value) + turn),
                fold("The action so far", action_log(value)),
            ]
        case Equity():
            return equity_table(value)
        case RecordedHand():
            return [ledger(value.settlement), against_the_record(value)]
    raise TypeError(f"{type(value).__name__} has no view")


def value_html(value: object) -> str:
    return output(view_of(value))

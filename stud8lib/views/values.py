"""How each of the library's values looks when a notebook shows it."""

import htpy as h

from stud8lib.coach.commentary import why_turn
from stud8lib.game.cards import Cards
from stud8lib.game.deal import Hand
from stud8lib.game.hands import High, Low, Selections
from stud8lib.game.settlement import Settlement
from stud8lib.game.words import capital
from stud8lib.history.replay import RecordedHand
from stud8lib.odds.equity import Equity
from stud8lib.views import cards
from stud8lib.views.chances import equity_table
from stud8lib.views.controls import fold, grid
from stud8lib.views.felt import dealt, felt
from stud8lib.views.record import against_the_record
from stud8lib.views.showdown import ledger
from stud8lib.views.stored import output
from stud8lib.views.table import action_log, table, words


def view_of(value: object) -> h.Node:
    match value:
        case Cards() if len(value) == 7:
            return felt([dealt("", value)], layout="plain")
        case Cards():
            return cards.loose(value)
        case High() | Low():
            side = "high" if isinstance(value, High) else "low"
            named = [cards.tag(side), f" {capital(str(value))} "]
            return h.div(".s8-reading")[h.span[named], cards.loose(value.cards, side)]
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
            log = bool(value.log) and fold("The action so far", action_log(value))
            return [table(value), words(why_turn(value) + turn), log]
        case Equity():
            return equity_table(value)
        case RecordedHand():
            shown = ledger(value.settlement) if value.settlement else table(value.steps()[-1])
            return [shown, against_the_record(value)]
    raise TypeError(f"{type(value).__name__} has no view")


def value_html(value: object) -> str:
    return output(view_of(value))

"""Divide a pot, with its amount, the contributions and the house to vary."""

from dataclasses import dataclass

import htpy as h

from stud8lib.coach import explain
from stud8lib.game.errors import Stud8Error
from stud8lib.game.settlement import Settlement
from stud8lib.views import ledger
from stud8lib.views.controls import bar, fold, lines, note, problem
from stud8lib.widgets.base import place_of
from stud8lib.widgets.parts.pot_form import PotForm, form_of


@dataclass(frozen=True)
class Divide(PotForm):
    def _division(self, result: Settlement) -> h.Node:
        differences = explain.other_houses(result)
        return [
            bool(result.returned) and lines(explain.returns(result)),
            [ledger.flow(pot) for pot in result.pots_as_awarded],
            h.div(data_say=True)[ledger.totals(result)],
            note(explain.unconfirmed(result.showdown.house)),
            bool(differences) and lines(differences),
            fold(
                "Why",
                ledger.hands(result),
                [lines(explain.pot_story(result, pot)) for pot in result.pots_as_awarded],
            ),
        ]

    def view(self) -> h.Node:
        result = self.result
        error = result if isinstance(result, Stud8Error) else None
        folded_away = error and not place_of(error).startswith(("paid", "pot"))
        return [
            h.div(".s8-scene")[
                isinstance(result, Settlement) and ledger.showdown_scene(result.showdown, False)
            ],
            bar(
                self.pot_field(error),
                [self.paid_field(f"{self.name(seat)} paid", seat, error) for seat in self.seats],
                self.house_field(),
            ),
            h.div(".s8-division")[
                self._division(result)
                if isinstance(result, Settlement)
                else problem(str(error) if folded_away else "")
            ],
            fold(
                "Change the cards or the players",
                bar(self.mode_field()),
                self.player_fields(error, with_paid=False),
                self.extra_fields(error),
            ),
        ]


def divide(result: Settlement) -> Divide:
    """Start from this settlement, and let the reader change any part of it."""
    return Divide(form=form_of(result.showdown), given_house=result.showdown.house)

"""A pot that is divided again as the reader changes any part of it."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Self

import htpy as h

from stud8lib.coach import explain
from stud8lib.coach.explain import doubts
from stud8lib.game.chips import Amount, amount, as_typed
from stud8lib.game.errors import Stud8Error, expect
from stud8lib.game.settlement import Settlement
from stud8lib.game.words import capital, pot_name
from stud8lib.views import showdown
from stud8lib.views.chips import columns
from stud8lib.views.controls import bar, button, fading, fold, lines, note, passing_bar, problem
from stud8lib.views.felt import Spot, felt
from stud8lib.views.interaction import Event, live
from stud8lib.widgets.base import place_of
from stud8lib.widgets.house_choice import HouseChoice
from stud8lib.widgets.pot_entry import entry_of, form_of, pile_field
from stud8lib.widgets.pot_form import PotForm

_MORE = "Change the cards, players or rules"


def _dragged(text: str) -> Amount:
    """Read a slider's number. Its point is always a decimal point, even in `1.125`."""
    return amount(Decimal(text) if re.fullmatch(r"[0-9]{1,20}\.[0-9]{1,8}", text) else text)


@dataclass(frozen=True)
class Divide(PotForm):
    kind = "divide"
    top: Amount = 0  # the most that a column shows. It must not change under a finger

    def on_edit(self, event: Event) -> Self:
        dragged = {
            name.replace("drag-", "paid-"): as_typed(_dragged(text))
            for name, text in event.fields.items()
            if name.startswith("drag-")
        }
        return self.filled(dragged) if dragged else super().on_edit(event)._rescaled()

    def resumed(self) -> Self:
        return super().resumed()._rescaled()

    def _rescaled(self) -> Self:
        """Choose the columns' scale, with room to drag into. A scale that fits well is kept."""
        if not isinstance(self.result, Settlement):
            return self
        chip = self.result.showdown.chip
        most = max(seat.paid for seat in self.result.showdown.seats)
        fits = 0 < most <= self.top <= 3 * most
        return self if fits else replace(self, top=max(most * 4 // (3 * chip), 10) * chip)

    def on_nudge(self, event: Event) -> Self:
        result = self.shown
        if result is None or result.showdown.pot is None:
            return self
        pot = result.showdown.pot + int(event.value) * result.showdown.chip
        return self.filled({"pot": as_typed(max(pot, 0))})

    def _amounts(self, result: Settlement) -> h.Node:
        """The chips to change. They go at the top, so that no change can move them."""
        if self.entry.counting != "paid":
            less, more = (
                button(s, "nudge", n, aria_label=word)
                for s, n, word in (("−", -1, "One chip less"), ("+", 1, "One chip more"))
            )
            count = 1 + self.entry.side_pots
            main, *sides = (
                self.box(capital(pot_name(n, count)), pile_field(n)) for n in range(count)
            )
            return bar(main, less, more, sides, self.house_field())
        fields = self.paid_boxes()
        if result.showdown.pot is not None:
            return bar(fields)
        top = max(self.top, *(seat.paid for seat in result.showdown.seats), result.showdown.chip)
        how = "Each column is what a player put in, and each colour is a pot. Drag a handle."
        return [note(how), columns(result, top, fields)]

    def view(self) -> h.Node:
        result = self.shown
        assert result is not None  # it starts from a settlement
        error = self.result if isinstance(self.result, Stud8Error) else None
        is_amount = error is not None and place_of(error).startswith(("paid", "pot"))
        waiting = h.p(".s8-waiting")[f"This waits for what is under “{_MORE}”."]
        differences = explain.other_houses(result)
        return [
            h.div(".s8-amounts.d-print-none")[self._amounts(result)],
            h.div(".s8-overlaid")[
                h.div(".s8-over")[problem(str(error)) if is_amount else bool(error) and waiting],
                fading(
                    bool(error),
                    h.div(data_say=True)[showdown.pot_lines(result)],
                    [note(doubt.sentence) for doubt in doubts(result.showdown)],
                    showdown.paid_felt(result),
                    showdown.totals(result),
                    note(explain.unconfirmed(result.showdown.house)),
                    bool(differences) and lines(differences),
                    fold("Why", showdown.ruling(result)),
                ),
            ],
            fold(_MORE, self._editor(error)),
            not self.ready and passing_bar(),
        ]

    def _editor(self, error: Stud8Error | None) -> h.Node:
        entry = self.entry
        hands = [
            self.seat(s, Spot(entry.name(s), self.held(f"cards-{s}"))) for s in entry.in_pot(0)
        ]
        is_elsewhere = error and not place_of(error).startswith(
            ("paid", "pot", "cards", "community")
        )
        return [
            felt([*self.community_spot(), *hands], foot=self.more_players(), layout="plain"),
            self.deck(),
            self.typed_hands(error),
            entry.counting == "paid" and bar(self.house_field()),
            self.rare_things(),
            problem(str(error) if is_elsewhere else ""),
        ]


@live
def divide(result: Settlement) -> Divide:
    """Show how a pot from `s8.settle` is divided, and let the reader change any part of it.

    >>> widgets.divide(result)
    """
    expect(result, Settlement, "a result of settle()")
    form = form_of(entry_of(result.showdown))
    return Divide(form=form, settled=form, houses=HouseChoice(result.showdown.house))._rescaled()

"""The part of a widget that has the reader read a showdown before its ledger opens."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import htpy as h

from stud8lib.coach.questions.pots import WhoWins
from stud8lib.game.errors import IllegalInput
from stud8lib.game.settlement import Settlement
from stud8lib.views.controls import button, fold
from stud8lib.views.felt import Spot
from stud8lib.views.showdown import paid_felt, pot_lines, ruling, totals
from stud8lib.widgets.base import Event, kept
from stud8lib.widgets.parts.asking import Asking


@dataclass(frozen=True, kw_only=True)
class Ending(Asking):
    opened: bool = kept(False)

    @property
    def settlement(self) -> Settlement | None:
        """The result, if the hand on show has reached its end."""
        raise NotImplementedError

    @property
    def question(self) -> WhoWins:
        if not (self.settlement and self.settlement.is_contested):
            raise IllegalInput("There is no showdown to read.")
        return WhoWins(self.settlement.showdown)

    def unanswered(self) -> Self:
        return replace(super().unanswered(), opened=False)

    def on_check(self, event: Event) -> Self:
        marked = super().on_check(event)
        return replace(marked, opened=self.opened or bool(marked.verdict and marked.verdict.right))

    def on_open_ledger(self, event: Event) -> Self:
        return replace(self, opened=True, checked=None)

    def ending(self, result: Settlement, spots: Sequence[Spot] | None = None) -> h.Node:
        """The showdown as a question and then, once it is answered or passed over, as paid."""
        paid = paid_felt(result, spots) if self.opened or not result.is_contested else None
        if not result.is_contested:
            return paid
        skip = button("Pay it", "open-ledger", enabled=not self.opened)
        return self.asked(skip, key="showdown", felt=paid)

    def ledger(self, result: Settlement, *after: h.Node) -> h.Node:
        is_open = self.opened or not result.is_contested
        return (
            is_open
            and h.div(".s8-ledger")[
                h.div(data_say=True, data_show=True)[pot_lines(result), after],
                totals(result),
                not result.is_contested and fold("Why", ruling(result)),
            ]
        )

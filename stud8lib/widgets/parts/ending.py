"""The part of a widget that has the reader read a showdown before its ledger opens."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

import htpy as h

from stud8lib.coach.questions.pots import WhoWins
from stud8lib.game.errors import IllegalInput
from stud8lib.game.settlement import Settlement
from stud8lib.views.controls import button, title
from stud8lib.views.ledger import ledger
from stud8lib.views.questions import scene
from stud8lib.widgets.base import Event
from stud8lib.widgets.parts.asking import Asking


@dataclass(frozen=True, kw_only=True)
class Ending(Asking):
    opened: bool = False

    check_label: ClassVar[str] = "Mark my answer"  # at the table, to check is something else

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
        return replace(self, opened=True)

    def ending(self, result: Settlement, *after: h.Node) -> h.Node:
        """The question and then, once it is answered or passed over, the ledger and `after`."""
        skip = not self.opened and button("Open the ledger", "open-ledger")
        heading = title("The ledger", tabindex=-1, data_focus=True, data_say=True)
        return [
            result.is_contested
            and [
                self.prompt("showdown") if not self.opened else title(self.question.prompt),
                scene(self.question),
                self.answer_form(skip),
            ],
            (self.opened or not result.is_contested)
            and h.div(".s8-group")[heading, ledger(result), after],
        ]

"""A worked answer in large type, a step at a time, for a projector."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import htpy as h

from stud8lib.coach.story import Step, settling
from stud8lib.game.errors import expect
from stud8lib.game.settle import Dealer
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Showdown
from stud8lib.views.showdown import spots_of, step_felt, terms_of, whole_pot
from stud8lib.widgets.parts.telling import Telling


@dataclass(frozen=True)
class Reveal(Telling):
    kind = "reveal"
    showdown: Showdown

    @cached_property
    def story(self) -> Sequence[Step]:
        opening = f"Cards, then winners, then chips. {terms_of(self.showdown)}".strip()
        return [Step(opening, "The deal"), *settling(Dealer(self.showdown).settle())]

    @property
    def setting(self) -> object:
        return self.showdown

    @property
    def value(self) -> Settlement:
        return Dealer(self.showdown).settle()

    def with_value(self, value: Any) -> "Reveal":
        return reveal(value)

    def view(self) -> h.Node:
        step, spots = self.step_told or self.story[0], spots_of(self.showdown)
        return h.div(class_=["s8-question s8-large", {"s8-tall": len(self.showdown.hands) > 3}])[
            step_felt(spots, step, whole_pot(self.showdown)), h.div(".s8-dock")[self.stepper()]
        ]


def reveal(result: Settlement) -> Reveal:
    """The deal stays on screen while each step of its settlement is shown on it."""
    expect(result, Settlement, "a result of settle()")
    return Reveal(result.showdown)

"""Pick five cards each way from any seven, and have them checked."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import htpy as h

from stud8lib.coach.questions.cards import LONE_HAND, PickFives
from stud8lib.game.notation import CardsLike, exactly
from stud8lib.views.controls import fading
from stud8lib.widgets.parts.asking import Asking
from stud8lib.widgets.parts.one_hand import OneHand


@dataclass(frozen=True)
class PickFive(Asking, OneHand):
    kind = "pick_five"

    @cached_property
    def question(self) -> PickFives:
        return PickFives({LONE_HAND: self.hand})

    @property
    def on_paper(self) -> list[PickFives]:
        return [self.question]

    def restarted(self) -> Self:
        return self.unanswered()

    def view(self) -> h.Node:
        return [
            fading(self.is_stale, self.asked(key=self.spotlight)),
            h.div(".s8-group")[self.deal_buttons(), self.hand_field()],
        ]


def pick_five(hand: CardsLike) -> PickFive:
    """Every equally good selection is marked right."""
    return PickFive(exactly(hand, 7, 7, "A hand"))

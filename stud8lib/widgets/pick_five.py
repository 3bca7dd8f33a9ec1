"""Pick five cards each way from any seven, and have them checked."""

from dataclasses import dataclass
from typing import Self

import htpy as h

from stud8lib.coach.questions.cards import LONE_HAND, PickFives
from stud8lib.game.errors import Stud8Error
from stud8lib.game.notation import CardsLike
from stud8lib.widgets.parts.asking import Asking
from stud8lib.widgets.parts.one_hand import OneHand, seven


@dataclass(frozen=True)
class PickFive(OneHand, Asking):
    @property
    def question(self) -> PickFives:
        if isinstance(self.read, Stud8Error):
            raise self.read
        return PickFives({LONE_HAND: self.read})

    def restarted(self) -> Self:
        return self.unanswered()

    def view(self) -> h.Node:
        asked = not isinstance(self.read, Stud8Error)
        return [
            h.div(".s8-asked")[
                asked and [self.prompt(), self.answer_form(), self.worked_answer(str(self.read))]
            ],
            h.div(".s8-group")[self.deal_buttons(), self.hand_field()],
        ]


def pick_five(hand: CardsLike) -> PickFive:
    """Every equally good selection is marked right."""
    return PickFive(form=seven(hand))

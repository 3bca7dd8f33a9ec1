"""Deal a hand, read it yourself, then unfold the answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import htpy as h

from stud8lib.coach.questions.cards import LONE_HAND, PickFives
from stud8lib.coach.story import Step
from stud8lib.game.notation import CardsLike, exactly
from stud8lib.views.controls import fading
from stud8lib.views.scenes import picture
from stud8lib.widgets.parts.one_hand import OneHand
from stud8lib.widgets.parts.telling import Telling


@dataclass(frozen=True)
class Deal(OneHand, Telling):
    kind = "deal"

    @cached_property
    def question(self) -> PickFives:
        return PickFives({LONE_HAND: self.hand})

    @cached_property
    def story(self) -> Sequence[Step]:
        *each_way, both = self.question.story()
        return [both, *each_way]

    def restarted(self) -> Self:
        return replace(self, told=None)

    def view(self) -> h.Node:
        shown = h.div(data_say=self.told is None, data_show=self.spotlight or None)[
            picture(self.question, self.step_told)
        ]
        return [
            fading(self.is_stale, shown),
            self.deal_buttons(primary=True),
            h.div(".s8-answer")[self.worked("Show its best high and low")],
            self.hand_field(),
        ]


def deal(hand: CardsLike) -> Deal:
    """Start on this hand, and deal others at a tap."""
    return Deal(exactly(hand, 7, 7, "A hand"))

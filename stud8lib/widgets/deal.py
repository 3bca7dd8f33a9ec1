"""Deal a hand, read it yourself, then unfold the answer."""

from dataclasses import dataclass

import htpy as h

from stud8lib.coach.explain import low_ranks
from stud8lib.game.cards import Cards
from stud8lib.game.hands import high_of, low_of
from stud8lib.game.notation import CardsLike
from stud8lib.views import cards
from stud8lib.views.controls import fold
from stud8lib.widgets.parts.one_hand import OneHand, seven


@dataclass(frozen=True)
class Deal(OneHand):
    def view(self) -> h.Node:
        hand = self.read
        return [
            h.div(".s8-felt", data_say=True)[cards.dealt(self.cards_in("hand"))],
            self.deal_buttons(primary=True),
            h.div(".s8-answer")[
                isinstance(hand, Cards)
                and fold(
                    "Show its best high and low",
                    cards.reading("high", high_of(hand)),
                    cards.reading("low", low_of(hand), f"No low: {low_ranks(hand)}"),
                    key=str(hand),
                )
            ],
            self.hand_field(),
        ]


def deal(hand: CardsLike) -> Deal:
    """Start on this hand, and deal others at a tap."""
    return Deal(form=seven(hand))

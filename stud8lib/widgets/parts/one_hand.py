"""The part of a widget that holds seven cards, which can be typed, tapped or dealt."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import htpy as h

from stud8lib.game.cards import DECK, Cards
from stud8lib.game.errors import Stud8Error, located
from stud8lib.game.hands import low_of
from stud8lib.game.luck import Luck
from stud8lib.game.notation import CardsLike, exactly
from stud8lib.views.controls import bar, button
from stud8lib.widgets.base import Event, Widget


def seven(hand: CardsLike) -> dict[str, str]:
    """The form for a widget that starts on this hand."""
    return {"hand": str(exactly(hand, 7, 7, "A hand"))}


@dataclass(frozen=True, kw_only=True)
class OneHand(Widget):
    @cached_property
    def read(self) -> Cards | Stud8Error:
        try:
            with located("hand"):
                return exactly(self.typed("hand"), 7, 7, "A hand")
        except Stud8Error as error:
            return error

    def restarted(self) -> Self:
        """This widget as it should be when its cards have changed."""
        return self

    def update(self, event: Event) -> Self:
        retyped = event.fields.get("hand", self.typed("hand")) != self.typed("hand")
        after = Widget.update(self.restarted() if retyped else self, event)
        return after.restarted() if after.typed("hand") != self.typed("hand") else after

    def on_deal(self, event: Event) -> Self:
        luck = Luck("hand", event.now, self.typed("hand").encode(errors="replace"))
        hand = Cards(luck.sample(DECK, 7))
        while event.value == "low" and not low_of(hand):
            hand = Cards(luck.sample(DECK, 7))
        return replace(self.filled({"hand": str(hand)}), picking="")

    def deal_buttons(self, primary: bool = False) -> h.Element:
        return bar(
            button("Deal a hand", "deal", primary=primary), button("Deal a low", "deal", "low")
        )

    def hand_field(self) -> h.Element:
        unfinished = self.picking and len(self.cards_in("hand")) < 7
        error = self.read if isinstance(self.read, Stud8Error) and not unfinished else None
        return self.cards_field("Or enter your own seven cards", "hand", error)

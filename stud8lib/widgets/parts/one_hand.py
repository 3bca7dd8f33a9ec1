"""The part of a widget that holds seven cards, which can be typed, tapped or dealt."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import htpy as h

from stud8lib.game.cards import DECK, Cards
from stud8lib.game.errors import Stud8Error, located
from stud8lib.game.hands import low_of
from stud8lib.game.luck import Luck
from stud8lib.game.notation import exactly
from stud8lib.practice.search import search
from stud8lib.views.controls import bar, button
from stud8lib.widgets.base import Effects, Event, Loss, Widget, kept


@dataclass(frozen=True)
class OneHand(Widget):
    """Widgets on a page that start on the same cards go on showing the same cards."""

    first: Cards
    changed: str = kept("")  # the last whole hand that the reader gave

    @cached_property
    def hand(self) -> Cards:
        return exactly(self.changed, 7, 7, "A hand") if self.changed else self.first

    @property
    def setting(self) -> object:
        return self.first

    def loss(self, event: Event) -> Loss | None:
        return (
            Loss("the last hand")
            if event.action in ("deal", "shared") and self.changed
            else super().loss(event)
        )

    @property
    def channel(self) -> str:
        return str(self.first)

    def typed(self, name: str) -> str:
        return self.form.get(name, str(self.first) if name == "hand" else "")

    @cached_property
    def read(self) -> Cards | Stud8Error:
        try:
            with located("hand"):
                return exactly(self.typed("hand"), 7, 7, "A hand")
        except Stud8Error as error:
            return error

    @property
    def is_stale(self) -> bool:
        return isinstance(self.read, Stud8Error)

    @property
    def spotlight(self) -> str:
        """A new hand is brought into view, but not from under a finger that is picking cards."""
        return "" if self.picking or self.is_stale else str(self.hand)

    @property
    def value(self) -> Any:
        return self.hand

    def with_value(self, value: Any) -> Self:
        return self.filled({"hand": str(exactly(value, 7, 7, "A hand"))})._caught_up()

    def restarted(self) -> Self:
        """This widget as it should be when its cards have changed."""
        return self

    def _caught_up(self) -> Self:
        is_new = isinstance(self.read, Cards) and self.read != self.hand
        return replace(self.restarted(), changed=str(self.read)) if is_new else self

    def update(self, event: Event) -> Self:
        typed = self.filled(event.fields)._caught_up()
        return super(OneHand, typed).update(event)._caught_up()

    def effects(self, event: Event) -> Effects:
        is_dealt = event.action in ("deal", "tap") or "hand" in event.fields
        shared = {"share": str(self.hand)} if is_dealt and not self.is_stale else {}
        return {**super().effects(event), **shared}

    def on_shared(self, event: Event) -> Self:
        """Typing that is under way here is left alone."""
        return self if self.is_stale else self.filled({"hand": event.value})

    def on_deal(self, event: Event) -> Self:
        luck = Luck("hand", event.now, self.hand)

        def attempt() -> Cards | None:
            hand = Cards(luck.sample(DECK, 7))
            return hand if event.value != "low" or low_of(hand) else None

        return replace(self.filled({"hand": str(search(attempt))}), picking="")

    def deal_buttons(self, primary: bool = False) -> h.Element:
        return bar(
            button("Deal a hand", "deal", primary=primary), button("Deal a low", "deal", "low")
        )

    def hand_field(self) -> h.Element:
        error = self.read if isinstance(self.read, Stud8Error) else None
        return self.cards_field("Or enter your own seven cards", "hand", error)

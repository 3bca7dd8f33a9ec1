"""Following one seat through a hand, to see which of the cards that it needs are still live."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import htpy as h

from stud8lib.coach.facts import coach_line, seen_by
from stud8lib.game.cards import unseen
from stud8lib.game.deal import Hand
from stud8lib.game.errors import IllegalInput, quote
from stud8lib.game.hands import low_of
from stud8lib.game.words import YOU, percent
from stud8lib.odds.draws import low_chance
from stud8lib.views.cards import with_bold
from stud8lib.views.chances import needed_cards
from stud8lib.views.controls import bar, button, main_bar, onward_button, select, stage
from stud8lib.views.interaction import Event, kept, live
from stud8lib.views.table import moment_felt, table_felt, table_spots, words
from stud8lib.widgets.base import Widget
from stud8lib.widgets.walkthrough import scripted_actions


@dataclass(frozen=True)
class Track(Widget):
    kind = "track"
    hand: Hand
    actions: tuple[str, ...]
    street: int = kept(3)

    @cached_property
    def streets(self) -> dict[int, Hand]:
        """The hand as each street is dealt."""
        hand = self.hand
        dealt = {hand.street: hand}
        for action in self.actions:
            hand = hand.act(action)
            dealt.setdefault(hand.street, hand)
        return dealt

    @property
    def value(self) -> Hand:
        return self.streets[self.street]

    def with_value(self, value: Any) -> Self:
        """A street's number, or a hand on that street."""
        street = value.street if isinstance(value, Hand) else value
        if street not in list(self.streets):
            raise IllegalInput(f"This hand has no street {quote(street)}.")
        return replace(self, street=int(street))

    def on_street(self, event: Event) -> Self:
        return replace(self, street=int(event.value))

    @property
    def setting(self) -> object:
        return self.hand, self.hand.act(*self.actions)

    def menu(self) -> h.Node:
        names = {seat.name: seat.name for seat in self.hand.seats}
        return bar(select("Sit in the seat of", "seat", self.typed("seat"), names))

    def _on(self, street: int) -> tuple[h.Node, h.Node]:
        """The table on this street, and what there is to say about it."""
        hand, name = self.streets[street], self.typed("seat")
        seen, is_in = seen_by(hand, name, hand.street), name in hand.boards
        said = coach_line(seen) if is_in else "You've folded."
        if is_in and len(seen.own) < 7 and not low_of(seen.own):
            chance = low_chance(seen.own, unseen([*seen.own, *seen.unseen]))
            said += f" You'll get there {percent(chance)} of the time." if chance else ""
        spots = table_spots(hand, hand.street, [name], amounts=False)
        needed = is_in and needed_cards(seen.own, seen.unseen)
        table = table_felt(hand, hand.street, spots, (), name)
        if len(spots) > 4:  # a fuller oval wouldn't fit on a phone along with the cards needed
            table = moment_felt(hand, name, YOU, is_turned_up=False)
        return table, [words(with_bold(said)), needed]

    def story(self) -> h.Node:
        return [self._on(street) for street in self.streets]

    def view(self) -> h.Node:
        back = button(
            "Back",
            "street",
            self.street - 1,
            enabled=self.street - 1 in self.streets,
            data_key="back",
        )
        later = [street for street in self.streets if street > self.street]
        onward = (
            button("Deal on", "street", later[0], primary=True, data_key="on")
            if later
            else onward_button()
        )
        return stage(*self._on(self.street), main_bar(back, onward), data_show=self.street)


@live
def track(hand: Hand, actions: str, seat: str) -> Track:
    """Show the live and dead cards, street by street, as the player called `seat` sees them.

    >>> widgets.track(hand, "bring-in call check check", seat="Nora")
    """
    steps = scripted_actions(hand, actions, str(seat))
    return Track(hand, steps, hand.street, form={"seat": seat})

"""What a widget that takes cards has in common: a slot that's ready, and the deck that fills it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import htpy as h

from stud8lib.game import notation
from stud8lib.game.cards import Card, Cards
from stud8lib.game.errors import Stud8Error, located
from stud8lib.views.controls import button
from stud8lib.views.deck import card_keys, keypad, with_slots
from stud8lib.views.felt import Spot
from stud8lib.views.interaction import Event
from stud8lib.widgets.base import Widget


class Slot(NamedTuple):
    field: str
    place: int


@dataclass(frozen=True, kw_only=True)
class CardEntry(Widget):
    """A widget that takes cards. Each hand is a text field, whether it's tapped or typed."""

    picking: str = ""  # the slot that the reader is at, as in "cards-0 3"

    @property
    def room(self) -> Mapping[str, int]:
        """Each field of cards, in order, and how many it takes."""
        raise NotImplementedError

    def held(self, field: str) -> Cards:
        """A field's cards, or none if it can't be read."""
        with suppress(Stud8Error):
            return notation.cards(self.typed(field))
        return Cards()

    def is_short(self, field: str) -> bool:
        return len(self.held(field)) < self.room[field]

    def with_cards(self, field: str, cards: Sequence[Card]) -> Self:
        return self.filled({field: str(Cards(cards))})

    def resumed(self) -> Self:
        return replace(super().resumed(), picking="")

    @property
    def ready(self) -> Slot | None:
        """The slot that the next card goes into. With none, the deck is put away."""
        field, _, place = self.picking.partition(" ")
        if field not in self.room:
            return None
        return Slot(field, min(int(place), len(self.held(field))))

    def first_gap(self, start: str) -> Slot | None:
        """The first slot that still needs a card, going round from this field."""
        fields = list(self.room)
        at = fields.index(start)
        short = filter(self.is_short, fields[at:] + fields[:at])
        return next((Slot(field, len(self.held(field))) for field in short), None)

    def at_slot(self, slot: Slot | None) -> Self:
        return replace(self, picking=f"{slot.field} {slot.place}" if slot else "")

    def on_edit(self, event: Event) -> Self:
        """Put the deck away if the reader has started typing a hand."""
        return self.at_slot(None) if event.fields.keys() & self.room.keys() else self

    def on_slot(self, event: Event) -> Self:
        """Make the tapped slot ready for a card. With no value, put the deck away."""
        return replace(self, picking=event.value)

    def _readable(self, field: str) -> list[Card]:
        """A field's cards. If they can't be read it raises, so that a tap can't wipe out typing."""
        with located(field):
            return list(notation.cards(self.typed(field)))

    def used(self, slot: Slot | None) -> set[Card]:
        """The cards that can't go in this slot, since they're somewhere else."""
        every = {card for field in self.room for card in self.held(field).known}
        return every - set(self.held(slot.field)[slot.place :][:1]) if slot else every

    def on_tap(self, event: Event) -> Self:
        slot, (card,) = self.ready, notation.cards(event.value)
        if slot is None or card in self.used(slot):
            return self
        cards = self._readable(slot.field)
        is_added = slot.place == len(cards)
        cards[slot.place : slot.place + 1] = [card]
        after = self.with_cards(slot.field, cards)
        has_room = is_added and len(cards) < self.room[slot.field]
        return after.at_slot(
            Slot(slot.field, len(cards)) if has_room else after.first_gap(slot.field)
        )

    def on_erase(self, event: Event) -> Self:
        """Take out the card that's chosen, or else the last one before the ready slot."""
        if not (fields := list(self.room)):
            return self
        slot = self.ready or Slot(fields[-1], self.room[fields[-1]])
        field = next(filter(self.held, fields[fields.index(slot.field) :: -1]), None)
        if field is None:
            return self
        cards = self._readable(field)
        del cards[slot.place if field == slot.field and slot.place < len(cards) else -1]
        return self.with_cards(field, cards).at_slot(Slot(field, len(cards)))

    def message(self, name: str, error: Stud8Error | None = None) -> str:
        """Hold back the error for a hand that's empty, or is still being filled by taps."""
        is_being_filled = self.ready and self.ready.field == name and self.held(name)
        return super().message(name, None if is_being_filled or not self.typed(name) else error)

    def slots(self, spot: Spot, field: str, blanks: int | None = None) -> Spot:
        """This seat, ready to be changed. It shows `blanks` empty slots, or all that it has."""
        ready = self.ready.place if self.ready and self.ready.field == field else None
        left = max(self.room[field] - len(spot.cards), 0)
        return with_slots(spot, field, ready, min(left, blanks or left), spot.name or "your hand")

    def deck(self, *more: h.Node) -> h.Node:
        if self.ready is None:
            return None
        tools = more, button("⌫ Undo", "erase"), button("Done", "slot", "")
        return keypad(card_keys(self.used(self.ready)), *tools, data_show="deck")

    def cards_field(self, label: str, field: str, error: Stud8Error | None = None) -> h.Node:
        return self.text_field(label, field, error, placeholder="Ah 2d 10s …", data_enter="edit")

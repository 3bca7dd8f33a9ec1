"""What the two widgets that edit a `PotEntry` share: its seats, its fields and its payout."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import htpy as h

from stud8lib.game.errors import Stud8Error, expect
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import MOST_PLAYERS, check_names
from stud8lib.views import controls
from stud8lib.views.controls import bar, button, reused, select
from stud8lib.views.felt import Spot
from stud8lib.views.interaction import Event, kept
from stud8lib.widgets.base import place_of
from stud8lib.widgets.card_entry import CardEntry, Slot
from stud8lib.widgets.pot_entry import Entrant, PotEntry, entry_in, entry_of, form_of
from stud8lib.widgets.pot_ruling import payout

_MODES = {"pot": "The piles on the table", "paid": "What each player put in"}
_NOT_THE_POT = ("house", "offered", "link")


@reused
def _player_row(seat: int, name: str, has_folded: bool, can_leave: bool) -> h.Element:
    return h.div(".s8-bar")[
        h.span(".s8-whose")[name],
        button("Folded", "fold", seat, pressed=has_folded, aria_label=f"{name} folded"),
        can_leave and button("Remove", "remove", seat, aria_label=f"Remove {name}", data_once=True),
    ]


@dataclass(frozen=True, kw_only=True)
class PotForm(CardEntry):
    settled: Mapping[str, str] = kept({})  # the last form that could be settled

    @cached_property
    def entry(self) -> PotEntry:
        return entry_in(self.form)

    def with_entry(self, entry: PotEntry) -> Self:
        rest = {name: self.form[name] for name in _NOT_THE_POT if name in self.form}
        return replace(self, form=form_of(entry) | rest)

    @cached_property
    def result(self) -> Settlement | Stud8Error:
        try:
            return payout(self.entry, self.house)
        except Stud8Error as error:
            return error

    @cached_property
    def shown(self) -> Settlement | None:
        """The result or, while the form is unfinished, the last one that it gave."""
        is_unfinished = isinstance(self.result, Stud8Error) and self.settled
        result = replace(self, form=self.settled).result if is_unfinished else self.result
        return result if isinstance(result, Settlement) else None

    @property
    def value(self) -> Settlement | None:
        return self.result if isinstance(self.result, Settlement) else None

    def with_value(self, value: Any) -> Self:
        expect(value, Settlement, "a result of settle()")
        filled = self.with_entry(entry_of(value.showdown)).with_house(value.showdown.house)
        return replace(filled, settled=filled.form).resumed()

    @cached_property
    def room(self) -> dict[str, int]:
        is_shared = bool(self.entry.community.strip()) or self.picking.startswith("community")
        hands = {f"cards-{seat}": 6 if is_shared else 7 for seat in self.entry.in_pot(0)}
        return ({"community": 1} if is_shared else {}) | hands

    # Events

    def update(self, event: Event) -> Self:
        after = super().update(event)
        for seat in range(len(after.entry.players)):
            after = after._spread_from(seat) if f"cards-{seat}" in event.fields else after
        is_new = after.value is not None and after.form != after.settled
        return replace(after, settled=after.form) if is_new else after

    def _spread_from(self, seat: int) -> Self:
        """If several whole hands were pasted into one field, give them a seat each."""
        cards, size = self.held(f"cards-{seat}"), self.room.get(f"cards-{seat}", 7)
        seats, players = range(seat, seat + len(cards) // size), self.entry.players
        is_taken = any(self.typed(f"cards-{other}") for other in seats[1:])
        if len(seats) < 2 or len(cards) % size or is_taken or seats.stop > MOST_PLAYERS:
            return self
        more = (Entrant(),) * (seats.stop - len(players))
        spread = self.with_entry(self.entry.with_players(players + more))
        for index, other in enumerate(seats):
            spread = spread.with_cards(f"cards-{other}", cards[index * size :][:size])
        return spread

    def on_fold(self, event: Event) -> Self:
        if (seat := int(event.value)) >= len(self.entry.players):
            return self
        is_out = self.entry.players[seat].folded
        return self.with_entry(self.entry.changed(seat, folded=not is_out)).at_slot(None)

    def on_add(self, event: Event) -> Self:
        players = (*self.entry.players, Entrant())
        check_names([f"Player {seat + 1}" for seat in range(len(players))])
        more = self.with_entry(self.entry.with_players(players))
        return more.at_slot(more.first_gap(next(iter(more.room))))

    def on_remove(self, event: Event) -> Self:
        players, seat = list(self.entry.players), int(event.value)
        if len(players) == 2 or seat >= len(players):
            return self
        gone, name = players.pop(seat), self.entry.name(seat)
        fewer = self.with_entry(self.entry.with_players(players)).at_slot(None)
        return fewer if gone == Entrant() else fewer.losing(name, f"{name} was removed.")

    def on_community(self, event: Event) -> Self:
        if "community" in self.room:
            return self.filled({"community": ""}).at_slot(None)
        return self.at_slot(Slot("community", 0))

    # Its parts

    def box(self, label: str, name: str, **attributes: h.Attribute) -> h.Node:
        """A field for an amount. Any message about it goes elsewhere, so that it never moves."""
        is_wrong = isinstance(self.result, Stud8Error) and place_of(self.result) == name
        attributes["aria_invalid"] = controls.invalid(is_wrong and self.typed(name).strip())
        return controls.text_field(
            label, name, self.typed(name), "", inputmode="decimal", **attributes
        )

    def paid_boxes(self) -> list[h.Node]:
        seats = range(len(self.entry.players))
        return [self.box(f"{self.entry.name(seat)} put in", f"paid-{seat}") for seat in seats]

    def seat(self, seat: int, spot: Spot) -> Spot:
        """A seat whose name can be typed and whose cards can be tapped."""
        name = h.input(
            ".s8-name",
            type="text",
            name=f"name-{seat}",
            value=self.typed(f"name-{seat}"),
            placeholder=f"Player {seat + 1}",
            aria_label=f"Name of player {seat + 1}",
            autocomplete="off",
            style=f"--length:{min(len(spot.name), 12)}",
        )
        return self.slots(replace(spot, heading=name, key=f"seat {seat}"), f"cards-{seat}")

    def community_spot(self) -> list[Spot]:
        spot = Spot("Community card", self.held("community"))
        return [self.slots(spot, "community")] if "community" in self.room else []

    def more_players(self) -> h.Node:
        """A button to bring back each player who has folded, and one to add another."""
        entry = self.entry
        back = [
            button(f"+ {name}", "fold", seat, look="s8-pill", aria_label=f"{name} is still in")
            for seat, name in enumerate(map(entry.name, range(len(entry.players))))
            if entry.players[seat].folded
        ]
        another = len(entry.players) < MOST_PLAYERS and button(
            "+ Another player", "add", aria_label="Another player", look="s8-pill", data_once=True
        )
        return h.div(".s8-pills.s8-absent")[back, another]

    def typed_hands(self, error: Stud8Error | None) -> h.Node:
        seats = range(len(self.entry.players))
        labels = {f"cards-{seat}": f"{self.entry.name(seat)}'s cards" for seat in seats}
        labels |= {"community": "Community card"} if "community" in self.room else {}
        return [self.cards_field(label, field, error) for field, label in labels.items()]

    def rare_things(self) -> h.Node:
        """What only a rare hand needs."""
        entry = self.entry
        players = [
            _player_row(seat, entry.name(seat), one.folded, can_leave=len(entry.players) > 2)
            for seat, one in enumerate(entry.players)
        ]
        shared = "No community card" if "community" in self.room else "Add a community card"
        chip = self.box("Smallest chip", "chip", placeholder="1")
        return [
            bar(select("Count the chips by", "mode", self.typed("mode"), _MODES)),
            bar(chip, self.box("Rake, if any", "rake")),
            h.div(".s8-group.s8-players")[players],
            bar(button(shared, "community")),
        ]

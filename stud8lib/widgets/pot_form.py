"""A showdown that the reader can enter or change: its players, their cards and the chips."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import htpy as h

from stud8lib.game.cards import Cards
from stud8lib.game.chips import as_typed
from stud8lib.game.errors import IllegalInput, Stud8Error, expect, quote
from stud8lib.game.settle import settle
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import MOST_PLAYERS, Player, Showdown, check_names
from stud8lib.game.words import capital, pot_name
from stud8lib.practice.links import check_is_plain
from stud8lib.views import controls
from stud8lib.views.controls import bar, button, select
from stud8lib.views.felt import Spot
from stud8lib.views.interaction import Event, kept
from stud8lib.widgets.base import place_of
from stud8lib.widgets.card_entry import CardEntry, Slot

_PER_SEAT = ("name", "cards", "paid", "folded")
_MODES = {"pot": "The piles on the table", "paid": "What each player put in"}


def form_of(showdown: Showdown) -> dict[str, str]:
    check_is_plain(showdown)
    each = showdown.pot is None
    form = {
        "seats": str(len(showdown.seats)),
        "mode": "paid" if each else "pot",
        "pot": "" if showdown.pot is None else as_typed(showdown.pot),
        "chip": as_typed(showdown.chip),
        "rake": as_typed(showdown.total_rake) if showdown.total_rake else "",
        "community": str(showdown.community or ""),
    }
    for index, seat in enumerate(showdown.seats):
        paid = as_typed(seat.paid) if each else ""
        typed = (seat.name, str(seat.cards), paid, "yes" if seat.folded else "")
        form |= {f"{key}-{index}": text for key, text in zip(_PER_SEAT, typed, strict=True)}
    for number, (size, names) in enumerate(showdown.side_pots, 1):
        out = (str(index) for index, seat in enumerate(showdown.seats) if seat.name not in names)
        form |= {
            "sides": str(number),
            f"pot-{number}": as_typed(size),
            f"out-{number}": " ".join(out),
        }
    return form


@dataclass(frozen=True, kw_only=True)
class PotForm(CardEntry):
    """A form for a showdown. Its chips are piles, or in the mode "paid" what each put in."""

    settled: Mapping[str, str] = kept({})  # the last form that could be settled

    def update(self, event: Event) -> Self:
        after = super().update(event)
        for seat in self.seats:
            after = after._spread_from(seat) if f"cards-{seat}" in event.fields else after
        is_new = isinstance(after.result, Settlement) and after.form != after.settled
        return replace(after, settled=after.form) if is_new else after

    def _spread_from(self, seat: int) -> Self:
        """If several whole hands were pasted into one field, give them a seat each."""
        cards, size = self.held(f"cards-{seat}"), self.hand_size
        seats = range(seat, seat + len(cards) // size)
        is_taken = any(self.typed(f"cards-{other}") for other in seats[1:])
        if len(seats) < 2 or len(cards) % size or is_taken or seats.stop > MOST_PLAYERS:
            return self
        spread = self.filled({"seats": str(max(len(self.seats), seats.stop))})
        for index, other in enumerate(seats):
            spread = spread.with_cards(f"cards-{other}", cards[index * size :][:size])
        return spread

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
        filled = replace(self, form=form_of(value.showdown)).with_house(value.showdown.house)
        return replace(filled, settled=filled.form).resumed()

    # What the form says

    @property
    def seats(self) -> range:
        return range(min(int(self.typed("seats")), MOST_PLAYERS))

    @property
    def live_seats(self) -> list[int]:
        return [seat for seat in self.seats if not self.typed(f"folded-{seat}")]

    def name(self, seat: int) -> str:
        return " ".join(self.typed(f"name-{seat}").split()) or f"Player {seat + 1}"

    @property
    def each_paid(self) -> bool:
        return self.typed("mode") == "paid"

    @property
    def side_pots(self) -> range:
        return range(0) if self.each_paid else range(1, 1 + int(self.typed("sides") or 0))

    def seats_in(self, field: str) -> list[int]:
        """The seats that a field lists, such as those that are out of a side pot."""
        return [seat for seat in map(int, self.typed(field).split()) if seat in self.seats]

    @property
    def has_community(self) -> bool:
        return bool(self.typed("community").strip()) or self.picking.startswith("community")

    @property
    def hand_size(self) -> int:
        return 6 if self.has_community else 7

    @cached_property
    def room(self) -> dict[str, int]:
        shared = {"community": 1} if self.has_community else {}
        return shared | {f"cards-{seat}": self.hand_size for seat in self.live_seats}

    def settle_in(self, order: Sequence[int], with_chips: bool = True) -> Settlement:
        """Settle among these seats, in this order. Without chips, it only finds the winners."""
        players = [
            Player(
                self.name(seat),
                self.typed(f"cards-{seat}"),
                self.typed(f"paid-{seat}").strip() or None
                if self.each_paid and with_chips
                else None,
                seat not in self.live_seats,
            )
            for seat in order
        ]
        community, chip = self.typed("community").strip(), self.typed("chip").strip() or 1
        if not with_chips:
            return settle(players, 0, self.house, community, chip)
        sides = [
            (
                self.typed(f"pot-{n}"),
                [self.name(s) for s in order if s not in self.seats_in(f"out-{n}")],
            )
            for n in self.side_pots
        ]
        pot, rake = None if self.each_paid else self.typed("pot"), self.typed("rake").strip() or 0
        return settle(players, pot, self.house, community, chip, rake, sides)

    @property
    def clockwise(self) -> Sequence[int]:
        return self.seats

    @cached_property
    def result(self) -> Settlement | Stud8Error:
        try:
            return self.settle_in(self.clockwise)
        except Stud8Error as error:
            if error.field != "paid" or error.seat is None or self.typed(place_of(error)).strip():
                return error
            who = quote(self.name(error.seat))  # the library's own words are about Python
            return IllegalInput(
                f"Say what {who} put in, or give the size of the pot.", "paid", error.seat
            )

    # Events

    def on_fold(self, event: Event) -> Self:
        name = f"folded-{event.value}"
        return self.filled({name: "" if self.typed(name) else "yes"})

    def on_add(self, event: Event) -> Self:
        check_names([f"Player {seat + 1}" for seat in range(len(self.seats) + 1)])
        more = self.filled({"seats": str(len(self.seats) + 1)})
        return more.at_slot(more.first_gap(next(iter(more.room))))

    def on_remove(self, event: Event) -> Self:
        if len(self.seats) == 2 or (gone := int(event.value)) not in self.seats:
            return self
        moved = {
            f"{key}-{seat}": self.typed(f"{key}-{seat + 1}")
            for seat in self.seats[gone:]
            for key in _PER_SEAT
        }
        for number in self.side_pots:
            out = [seat for seat in self.seats_in(f"out-{number}") if seat != gone]
            moved[f"out-{number}"] = " ".join(str(s - 1 if s > gone else s) for s in out)
        fewer = self.filled(moved | {"seats": str(len(self.seats) - 1)}).at_slot(None)
        is_blank = not any(self.typed(f"{key}-{gone}") for key in _PER_SEAT)
        return (
            fewer if is_blank else fewer.losing(self.name(gone), f"{self.name(gone)} was removed.")
        )

    def on_side_pot(self, event: Event) -> Self:
        """Add a side pot, or take the last one away. Whoever is out of one is out of the next."""
        count = len(self.side_pots)
        if event.value == "remove":
            return self.filled({"sides": str(max(count - 1, 0))})
        new = {f"pot-{count + 1}": "", f"out-{count + 1}": self.typed(f"out-{count}")}
        return self.filled(new | {"sides": str(min(count + 1, MOST_PLAYERS - 1))})

    def on_out(self, event: Event) -> Self:
        number, seat = event.value.split()
        out = set(self.seats_in(f"out-{number}")) ^ {int(seat)}
        return self.filled({f"out-{number}": " ".join(map(str, sorted(out)))})

    def on_community(self, event: Event) -> Self:
        if self.has_community:
            return self.filled({"community": ""}).at_slot(None)
        return self.at_slot(Slot("community", 0))

    # Its parts

    def box(self, label: str, name: str, placeholder: str | None = None) -> h.Node:
        """A field for an amount. Any message about it goes elsewhere, so that it never moves."""
        is_wrong = isinstance(self.result, Stud8Error) and place_of(self.result) == name
        invalid = controls.invalid(is_wrong and self.typed(name).strip())
        return controls.text_field(
            label,
            name,
            self.typed(name),
            aria_invalid=invalid,
            inputmode="decimal",
            placeholder=placeholder,
        )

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
            style=f"--length:{min(len(self.name(seat)), 12)}",
        )
        spot = replace(spot, heading=name, key=f"seat {seat}")
        if f"cards-{seat}" not in self.room:
            return replace(spot, cards=Cards(), note="folded", look="out")
        return self.slots(spot, f"cards-{seat}")

    def community_spot(self) -> list[Spot]:
        spot = Spot("Community card", self.held("community"))
        return [self.slots(spot, "community")] if self.has_community else []

    def add_button(self) -> h.Node:
        has_room = len(self.seats) < MOST_PLAYERS
        return has_room and button(
            "+ Another player", "add", aria_label="Another player", look="s8-pill", data_once=True
        )

    def _short_name(self, seat: int) -> str:
        """A short label that tells this player apart: part of their name, or their seat."""
        names = [self.name(other) for other in self.seats]
        for short in ([name[:6] for name in names], [name.split()[-1][:6] for name in names]):
            if short[seat] != "Player" and short.count(short[seat]) == 1:
                return short[seat]
        return str(seat + 1)

    def pile(self, number: int) -> h.Element:
        """One pile's size and, for a side pot, who is in it."""
        field, name = (
            f"pot-{number}" if number else "pot",
            pot_name(number, 1 + len(self.side_pots)),
        )
        players = [
            button(
                self._short_name(seat),
                "out",
                f"{number} {seat}",
                pressed=seat not in self.seats_in(f"out-{number}"),
                look="s8-pill",
                aria_label=f"{self.name(seat)} is in the {name}",
            )
            for seat in (self.live_seats if number else ())
        ]
        is_new = number == len(self.side_pots) and not self.typed(field)
        return h.div(".s8-counted", data_key=field, data_grab=is_new)[
            self.box(capital(name), field), players or self._pile_buttons()
        ]

    def _pile_buttons(self) -> h.Node:
        count = len(self.side_pots)
        return [
            count + 1 < len(self.live_seats)
            and button("+ Side pot", "side-pot", "add", look="s8-pill", data_once=True),
            bool(count)
            and button(
                "−", "side-pot", "remove", look="s8-pill", aria_label="Remove the last side pot"
            ),
        ]

    def typed_hands(self, error: Stud8Error | None) -> h.Node:
        labels = {f"cards-{seat}": f"{self.name(seat)}'s cards" for seat in self.seats}
        labels |= {"community": "Community card"} if self.has_community else {}
        return [self.cards_field(label, field, error) for field, label in labels.items()]

    def rare_things(self) -> h.Node:
        """What only a rare hand needs."""

        def player(seat: int) -> h.Node:
            name, is_out = self.name(seat), seat not in self.live_seats
            return bar(
                h.span(".s8-whose")[name],
                button("Folded", "fold", seat, pressed=is_out, aria_label=f"{name} folded"),
                len(self.seats) > 2
                and button("Remove", "remove", seat, aria_label=f"Remove {name}", data_once=True),
            )

        shared = "No community card" if self.has_community else "Add a community card"
        return [
            bar(select("Count the chips by", "mode", self.typed("mode"), _MODES)),
            bar(
                self.box("Smallest chip", "chip", placeholder="1"), self.box("Rake, if any", "rake")
            ),
            h.div(".s8-group.s8-players")[[player(seat) for seat in self.seats]],
            bar(button(shared, "community")),
        ]

"""A showdown in fields that can be edited, and the widget that divides it as they change."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Any, Self

import htpy as h

from stud8lib.coach import explain
from stud8lib.coach.explain import doubts
from stud8lib.game.cards import Cards
from stud8lib.game.chips import Amount, amount, as_typed
from stud8lib.game.errors import Stud8Error, expect
from stud8lib.game.settle import settle
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import MOST_PLAYERS, Player, Showdown, check_names
from stud8lib.practice.links import check_is_plain
from stud8lib.views import cards, controls, showdown
from stud8lib.views.chips import columns
from stud8lib.views.controls import bar, button, fading, fold, lines, note, problem, select
from stud8lib.views.interaction import Event, kept, live
from stud8lib.widgets.base import Widget, place_of
from stud8lib.widgets.house_choice import HouseChoice

_PER_SEAT = ("name", "cards", "paid", "folded")
_MODES = {"paid": "What each put in", "pot": "One pot's size"}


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
    return form


@dataclass(frozen=True, kw_only=True)
class PotForm(Widget):
    settled: Mapping[str, str] = kept({})  # the last form that could be settled

    def update(self, event: Event) -> Self:
        after = super().update(event)
        is_new = isinstance(after.result, Settlement) and after.form != after.settled
        return replace(after, settled=after.form) if is_new else after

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

    @property
    def seats(self) -> range:
        return range(min(int(self.typed("seats")), MOST_PLAYERS))

    @property
    def each_paid(self) -> bool:
        return self.typed("mode") == "paid"

    def name(self, seat: int) -> str:
        return " ".join(self.typed(f"name-{seat}").split()) or f"Player {seat + 1}"

    @cached_property
    def result(self) -> Settlement | Stud8Error:
        players = [
            Player(
                self.name(seat),
                self.typed(f"cards-{seat}"),
                self.typed(f"paid-{seat}").strip() or None if self.each_paid else None,
                bool(self.typed(f"folded-{seat}")),
            )
            for seat in self.seats
        ]
        try:
            return settle(
                players,
                None if self.each_paid else self.typed("pot"),
                self.house,
                self.typed("community").strip(),
                self.typed("chip").strip() or 1,
                self.typed("rake").strip() or 0,
            )
        except Stud8Error as error:
            return error

    def most_cards(self, name: str) -> int:
        return 1 if name == "community" else 7 - bool(self.cards_in("community"))

    def on_fold(self, event: Event) -> Self:
        name = f"folded-{event.value}"
        return self.filled({name: "" if self.typed(name) else "yes"})

    def on_add(self, event: Event) -> Self:
        check_names([f"Player {seat + 1}" for seat in range(len(self.seats) + 1)])
        return self.filled({"seats": str(len(self.seats) + 1)})

    def on_remove(self, event: Event) -> Self:
        if len(self.seats) == 2:
            return self
        moved = {
            f"{key}-{seat}": self.typed(f"{key}-{seat + 1}")
            for seat in self.seats[int(event.value) :]
            for key in _PER_SEAT
        }
        name = self.name(int(event.value))
        fewer = replace(self.filled(moved | {"seats": str(len(self.seats) - 1)}), picking="")
        return fewer.losing(name, f"{name} was removed.")

    @cached_property
    def taken(self) -> Cards:
        return self.cards_in("community", *(f"cards-{seat}" for seat in self.seats))

    def paid_field(self, label: str, seat: int, error: Stud8Error | None) -> h.Node:
        return self.each_paid and self.text_field(label, f"paid-{seat}", error, inputmode="decimal")

    def pot_field(self, error: Stud8Error | None) -> h.Node:
        return not self.each_paid and self.text_field("Pot", "pot", error, inputmode="decimal")

    def mode_field(self) -> h.Element:
        return select("Chips given as", "mode", self.typed("mode"), _MODES)

    def player_fields(self, error: Stud8Error | None, with_paid: bool) -> h.Node:
        def one(seat: int) -> h.Element:
            name, field, folded = (
                self.name(seat),
                f"cards-{seat}",
                bool(self.typed(f"folded-{seat}")),
            )
            return h.div(".s8-group", role="group", aria_label=f"Seat {seat + 1}")[
                bar(
                    self.text_field(
                        "Name", f"name-{seat}", error, placeholder=f"Player {seat + 1}"
                    ),
                    with_paid and self.paid_field("Total put in", seat, error),
                ),
                self.cards_field(f"{name}'s cards", field, error, self.taken),
                h.div(".s8-preview")[cards.loose(self.cards_in(field))],
                bar(
                    button("✓ Folded" if folded else "Folded?", "fold", seat, pressed=folded),
                    len(self.seats) > 2
                    and button(
                        "Remove", "remove", seat, aria_label=f"Remove {name}", data_once=True
                    ),
                ),
            ]

        room = len(self.seats) < MOST_PLAYERS
        return [
            h.div(".s8-players")[[one(seat) for seat in self.seats]],
            h.div(".s8-group")[bar(button("Add a player", "add", enabled=room, data_focus=True))],
        ]

    def extra_fields(self, error: Stud8Error | None) -> h.Node:
        return [
            bar(
                self.text_field(
                    "Smallest chip", "chip", error, inputmode="decimal", placeholder="1"
                ),
                self.text_field("Rake, if any", "rake", error, inputmode="decimal"),
            ),
            self.cards_field("Community card, if any", "community", error, self.taken),
        ]


_MORE = "Change the cards, players or rules"


def _dragged(text: str) -> Amount:
    """A slider writes its number one way only, so `1.125` needs no question."""
    return amount(Decimal(text) if re.fullmatch(r"[0-9]{1,20}\.[0-9]{1,8}", text) else text)


@dataclass(frozen=True)
class Divide(PotForm):
    kind = "divide"
    top: Amount = 0  # the most that a column shows. It must not change under a finger

    def on_edit(self, event: Event) -> Self:
        dragged = {
            name.replace("drag-", "paid-"): as_typed(_dragged(text))
            for name, text in event.fields.items()
            if name.startswith("drag-")
        }
        return self.filled(dragged) if dragged else self._rescaled()

    def resumed(self) -> Self:
        return super().resumed()._rescaled()

    def _rescaled(self) -> Self:
        """A third of the height is left to drag into, unless the columns already fit well."""
        if not isinstance(self.result, Settlement):
            return self
        chip = self.result.showdown.chip
        most = max(seat.paid for seat in self.result.showdown.seats)
        fits = 0 < most <= self.top <= 3 * most
        return self if fits else replace(self, top=max(most * 4 // (3 * chip), 10) * chip)

    def on_nudge(self, event: Event) -> Self:
        result = self.shown
        if result is None or result.showdown.pot is None:
            return self
        pot = result.showdown.pot + int(event.value) * result.showdown.chip
        return self.filled({"pot": as_typed(max(pot, 0))})

    def _amounts(self, result: Settlement, error: Stud8Error | None) -> h.Node:
        """What the reader varies comes first, so that nothing above it ever changes size."""

        def box(label: str, name: str) -> h.Element:
            invalid = bool(self.message(name, error))
            return controls.text_field(
                label,
                name,
                self.typed(name),
                aria_invalid=controls.invalid(invalid),
                inputmode="decimal",
            )

        if not self.each_paid:
            less, more = (
                button(s, "nudge", n, aria_label=word)
                for s, n, word in (("−", -1, "One chip less"), ("+", 1, "One chip more"))
            )
            return bar(box("Pot", "pot"), less, more, self.house_field())
        fields = [box(f"{self.name(seat)} put in", f"paid-{seat}") for seat in self.seats]
        if result.showdown.pot is not None:
            return bar(fields)
        top = max(self.top, *(seat.paid for seat in result.showdown.seats), result.showdown.chip)
        return columns(result, top, fields)

    def view(self) -> h.Node:
        result = self.shown
        assert result is not None  # it starts from a settlement
        error = self.result if isinstance(self.result, Stud8Error) else None
        is_amount = error is not None and place_of(error).startswith(("paid", "pot"))
        waiting = h.p(".s8-waiting")[f"This waits for what is under “{_MORE}”."]
        differences = explain.other_houses(result)
        return [
            h.div(".s8-amounts")[self._amounts(result, error)],
            h.div(".s8-overlaid")[
                h.div(".s8-over")[problem(str(error)) if is_amount else bool(error) and waiting],
                fading(
                    bool(error),
                    h.div(data_say=True)[showdown.pot_lines(result)],
                    [note(doubt) for doubt in doubts(result.showdown)],
                    showdown.paid_felt(result),
                    showdown.totals(result),
                    note(explain.unconfirmed(result.showdown.house)),
                    bool(differences) and lines(differences),
                    fold("Why", showdown.ruling(result)),
                ),
            ],
            fold(
                _MORE,
                bar(self.mode_field(), self.each_paid and self.house_field()),
                self.player_fields(error, with_paid=False),
                self.extra_fields(error),
                problem(str(error) if error and not error.field else ""),
            ),
        ]


@live
def divide(result: Settlement) -> Divide:
    """Show how a pot from `s8.settle` is divided, and let the reader change any part of it.

    >>> widgets.divide(result)
    """
    expect(result, Settlement, "a result of settle()")
    form = form_of(result.showdown)
    return Divide(form=form, settled=form, houses=HouseChoice(result.showdown.house))._rescaled()

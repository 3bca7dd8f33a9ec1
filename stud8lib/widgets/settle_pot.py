"""Settle a pot while the table waits: the cards first, and then the chips as they lie."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

import htpy as h

from stud8lib.coach import aloud, explain, story
from stud8lib.game import notation
from stud8lib.game.cards import Card, Cards
from stud8lib.game.chips import as_typed
from stud8lib.game.errors import MalformedInput, Stud8Error, expect, located
from stud8lib.game.hands import high_of, low_of
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import MOST_PLAYERS, Showdown
from stud8lib.game.words import named, the_pot
from stud8lib.practice.links import pot_link, read_pot_link
from stud8lib.views import showdown
from stud8lib.views.cards import prose
from stud8lib.views.controls import (
    bar,
    box,
    button,
    copy_button,
    fading,
    fold,
    main_bar,
    news,
    note,
    problem,
    stage,
)
from stud8lib.views.deck import card_keys, keypad
from stud8lib.views.felt import Spot, felt, seat_row
from stud8lib.views.interaction import Event, kept, live
from stud8lib.views.readings import as_it_won
from stud8lib.widgets.base import place_of
from stud8lib.widgets.card_entry import Slot
from stud8lib.widgets.house_choice import choice_of
from stud8lib.widgets.pot_form import PotForm, form_of

# An empty pot has always been stored under these, whatever its form has opened on since.
_STORED_AS = {"seats": "2", "mode": "paid"}
_EMPTY = {"seats": "2", "mode": "pot", "order": ""}


def ruling_text(result: Settlement) -> str:
    passages = ["\n".join([part.title, *part.lines]) for part in story.ruling(result)]
    house = result.showdown.house
    heading = f"Stud/8 ruling. House rules: {house.name}. {explain.unconfirmed(house)}".strip()
    doubts = explain.doubts(result.showdown)
    return "\n\n".join([heading, *doubts, *passages, *explain.other_houses(result)])


def _form_of(given: Showdown) -> dict[str, str]:
    """A pot of 0 is one that hasn't been counted."""
    return {name: text for name, text in form_of(given).items() if (name, text) != ("pot", "0")}


def _hands(result: Settlement) -> set[frozenset[Card]]:
    return {frozenset(hand) for hand in result.showdown.hands.values()}


def _figures_in(doubt: str) -> list[str]:
    """The amounts in a doubt. We know it by them, so that rewording it won't ask again."""
    return re.findall(r"\d[\d.,]*\d|\d", doubt)


@lru_cache(maxsize=256)
def _so_far(cards: Cards, is_whole: bool) -> str:
    if not cards.known:
        return ""
    low = low_of(cards.known)
    return f"{high_of(cards.known)}{f', {low}' if low else ''}{'' if is_whole else ' so far'}"


@dataclass(frozen=True)
class SettlePot(PotForm):
    """A real pot. If the form has an `order`, we don't yet know how its seats go round."""

    kind = "settle_pot"
    confirmed: tuple[str, ...] = kept(())  # doubts that the host has been asked about

    @property
    def setting(self) -> object:
        is_empty = "order" in self.form
        chip = {"chip": self.typed("chip")} if "chip" in self.form else {}
        return super(SettlePot, replace(self, form=_STORED_AS | chip) if is_empty else self).setting

    @property
    def live_only(self) -> str:
        return "" if self.is_dealt else "This settles a real pot from its cards and its piles."

    # How far the host has got

    def is_short(self, field: str) -> bool:
        """Whether a hand needs more cards. If everyone else has folded, it needn't be shown."""
        return len(self.live_seats) > 1 and super().is_short(field)

    @cached_property
    def ready(self) -> Slot | None:
        """The slot for the next card. There's always one until every hand is whole."""
        return super().ready or (self.first_gap(next(iter(self.room))) if self.room else None)

    @property
    def is_dealt(self) -> bool:
        return not any(map(self.is_short, self.room))

    @property
    def amounts(self) -> list[str]:
        """The fields for chips that are on show."""
        if self.each_paid:
            return [f"paid-{seat}" for seat in self.seats]
        return (
            ["pot", *(f"pot-{number}" for number in self.side_pots)] if "pot" in self.form else []
        )

    @property
    def has_chips(self) -> bool:
        return any(self.typed(name).strip() for name in self.amounts)

    @cached_property
    def winners(self) -> Settlement | Stud8Error | None:
        """The ruling on the cards alone, among the hands that are whole, once two of them are."""
        try:
            for field in self.room:
                with located(field):
                    notation.cards(self.typed(field))
            if self.is_dealt:
                return self.settle_in(self.seats, with_chips=False)
        except Stud8Error as error:
            return error
        with suppress(Stud8Error):
            whole = [seat for seat in self.live_seats if not self.is_short(f"cards-{seat}")]
            return self.settle_in(whole, with_chips=False)
        return None

    @cached_property
    def tied(self) -> list[int]:
        """The seats that share a half, if this house gives a tied half's odd chip by seat."""
        if "seat" not in (self.house.odd_chip_high, self.house.odd_chip_low):
            return []
        pots = self.result.pots if isinstance(self.result, Settlement) else ()
        names = {
            name for pot in pots for half in pot.halves if half.is_tied for name in half.winners
        }
        return [seat for seat in self.seats if self.name(seat) in names]

    @property
    def clockwise(self) -> Sequence[int]:
        return list(dict.fromkeys([*self.seats_in("order"), *self.seats]))

    @cached_property
    def unplaced(self) -> list[int]:
        """The tied seats that we must ask about, since their order would move an odd chip."""
        placed = self.seats_in("order")
        rest = [seat for seat in self.tied if seat not in placed] if "order" in self.form else []
        for seat in rest:
            others = [other for other in self.clockwise if other not in (*placed, seat)]
            first, last = (
                self.settle_in(placed + one) for one in ([seat, *others], [*others, seat])
            )
            if first.awards != last.awards:
                return rest
        return []

    @property
    def queries(self) -> list[str]:
        found = explain.doubts(self.result.showdown) if isinstance(self.result, Settlement) else []
        confirmed = list(map(_figures_in, self.confirmed))
        return [doubt for doubt in found if _figures_in(doubt) not in confirmed]

    @cached_property
    def value(self) -> Settlement | None:
        """The payout, once nothing is left to ask."""
        return None if self.unplaced or self.queries else super().value

    @cached_property
    def link(self) -> str:
        """The link to this pot. Before the chips are counted, it has just the cards."""
        ruled = self.value if self.has_chips else self.is_dealt and self.winners
        return pot_link(ruled.showdown) if isinstance(ruled, Settlement) else ""

    # Events

    def update(self, event: Event) -> Self:
        after = super().update(event)
        is_opened = event.action in ("link", "paste")
        if after.typed("order") and after.tied != self.tied and not is_opened:
            after = after.filled({"order": ""})  # it was the order of other players
        is_given = is_opened or "house" in event.fields or self.houses.given
        return after if is_given or "house" not in after.form else after._off_the_link(self)

    def _off_the_link(self, before: Self) -> Self:
        """Go back to the reader's own house once a link's cards have been changed.

        A link brings the house that its pot was settled under, which may not suit the next pot.
        """
        old, new = before.shown or before.winners, self.winners
        if not (self.is_dealt and isinstance(old, Settlement) and isinstance(new, Settlement)):
            return self
        if _hands(old) == _hands(new):
            return self
        form = {name: text for name, text in self.form.items() if name != "house"} | {"order": ""}
        own = replace(self, form=form, settled=form)
        said = f"These aren't the link's cards, so the house is now your own: {own.house.name}."
        return replace(own, news=said if own.house != self.house else "")

    def on_count(self, event: Event) -> Self:
        return self.filled({"pot": self.typed("pot")})

    def on_first(self, event: Event) -> Self:
        return self.filled({"order": f"{self.typed('order')} {int(event.value)}".strip()})

    def on_confirm(self, event: Event) -> Self:
        return replace(self, confirmed=(*self.confirmed, *self.queries))

    def on_new(self, event: Event) -> Self:
        """Clear the table. The smallest chip stays, since it's the same all night."""
        chip = {"chip": self.typed("chip")} if self.typed("chip") else {}
        blank = replace(self, form=_EMPTY | chip, settled={}, confirmed=(), picking="")
        return blank.losing("the last pot")

    def _opened(self, linked: Showdown) -> Self:
        """Show a link's pot. We trust its amounts and its seats only as far as its maker was asked.

        That's about any doubt, and about the order of any players whose odd chip depends on it.
        """
        form = _form_of(linked)
        opened = replace(self, form=form | {"order": ""}, confirmed=tuple(explain.doubts(linked)))
        opened = opened.with_house(linked.house)
        while opened.unplaced:
            opened = opened.on_first(Event("first", str(opened.unplaced[0])))
        return opened.losing("your pot").at_slot(None)

    def on_link(self, event: Event) -> Self:
        linked = read_pot_link(event.value)
        return self._opened(linked) if linked else self

    def on_paste(self, event: Event) -> Self:
        with located("link"):
            linked = read_pot_link(self.typed("link"))
            if linked is None:
                raise MalformedInput("This isn't a link to a pot. One ends in #pot= and a code.")
        return self._opened(linked)

    # The felt

    def _takings(self, name: str) -> h.Node:
        """What a player gets: chips once they're counted, and until then a share."""
        if not (self.is_dealt and isinstance(self.winners, Settlement)):
            return None
        if not self.has_chips:
            return h.b(".s8-fraction")[aloud.shares(self.winners.pots[0]).get(name, "")]
        won = self.shown and not self.unplaced and self.shown.awards.get(name)
        return fading(self.value is None, showdown.stack(won, "")) if won else None

    def _spot(self, seat: int) -> Spot:
        field, name = f"cards-{seat}", self.name(seat)
        cards, ruled = self.held(field), self.value or self.winners
        spot = Spot(
            name,
            cards,
            _so_far(Cards(cards + self.held("community")), len(cards) >= self.hand_size),
        )
        if self.ready is None and isinstance(ruled, Settlement) and name in ruled.highs:
            spot = as_it_won(spot, ruled)
        takings = self._takings(name)
        if not cards and len(self.seats) > 2:
            takings = button("×", "remove", seat, aria_label=f"Remove {name}", data_once=True)
        is_active = self.ready and self.ready.field == field
        return self.seat(seat, replace(spot, aside=takings, spotlight="ready" if is_active else ""))

    def _spare_seats(self) -> h.Node:
        """Hidden empty seats, with which the script can add a player before Python is here."""
        if any(self.typed(f"cards-{seat}") for seat in self.seats):
            return None
        full = self.filled({"seats": str(MOST_PLAYERS)})
        spare = range(len(self.seats), MOST_PLAYERS)
        return h.template[
            [seat_row(full.seat(seat, Spot(full.name(seat), Cards()))) for seat in spare]
        ]

    def _felt(self) -> h.Node:
        if self.each_paid:
            boxes = [self.box(f"{self.name(seat)} put in", f"paid-{seat}") for seat in self.seats]
            chips: h.Node = h.div(".s8-counted")[boxes]
        else:
            chips = [self.pile(number) for number in range(len(self.amounts))]
        terms = showdown.terms_of(self.value.showdown, with_piles=False) if self.value else ""
        foot: h.Node = [
            chips,
            terms and h.p[terms],
            not (self.amounts or self.ready) and self.add_button(),
            self._spare_seats(),
        ]
        spots = [*self.community_spot(), *map(self._spot, self.seats)]
        return felt(spots, foot=foot, layout="plain")

    # The words

    def _still_needed(self) -> h.Node:
        """The next thing that the count needs, if the host just hasn't got to it yet."""
        for number in self.side_pots:
            if self.seats_in(f"out-{number}") == self.seats_in(f"out-{number - 1}"):
                return box("", "Who isn't in the side pot?", "Tap whoever was all-in before it.")
        if not all(self.typed(name).strip() for name in self.amounts):
            asked = (
                "what each player put in, ante included" if self.each_paid else "each pile's size"
            )
            return box("", "How many chips?", f"Type {asked}.")
        return None

    def _payout(self, result: Settlement) -> h.Element:
        first = the_pot(result.pots_as_awarded[0].name)
        headline = f"Pay {first} first" if result.has_side_pots else explain.payout(result)
        notes = [*explain.doubts(result.showdown), *explain.other_houses(result)]
        if result.has_odd_chip:
            notes.append(explain.unconfirmed(result.showdown.house))
        said = [h.p[prose(line)] for line in aloud.how_to_pay(result)]
        return box("right", headline, "", h.div(data_say=True)[said], note(" ".join(notes)))

    def _ruling(self, winners: Settlement) -> h.Node:
        if not self.has_chips:
            return box("right", explain.outcome(winners), aloud.deciding_reason(winners))
        if needed := self._still_needed():
            return needed
        if isinstance(self.result, Stud8Error):
            return problem(str(self.result))
        if self.queries:
            said = " ".join([*self.queries, "Correct it, or confirm it."])
            confirm = bar(button("These amounts are right", "confirm"))
            return box("wrong", "Is an amount mistyped?", said, confirm)
        if self.unplaced:
            which = "next" if self.typed("order") else "first"
            names = bar([button(self.name(seat), "first", seat) for seat in self.unplaced])
            tied = named(map(self.name, self.unplaced), opens=True)
            why = f"{tied} tie, and here an odd chip goes by seat."
            return box("", f"Who sits {which}, clockwise from the dealer?", why, names)
        return self._payout(self.result)

    def _said(self) -> h.Node:
        if isinstance(self.winners, Stud8Error):
            is_shown = place_of(self.winners) in self.room and self.typed(place_of(self.winners))
            return not is_shown and problem(str(self.winners))
        if self.winners and self.ready is None:
            return self._ruling(self.winners)
        so_far = f"So far: {explain.outcome(self.winners)}" if self.winners else ""
        waiting = h.p(".s8-until-ready")["The ruling will appear as soon as the page has loaded."]
        return [h.p(".s8-so-far", data_say=True)[so_far], not self.is_dealt and waiting]

    def _entry(self) -> h.Element:
        """The deck, and the fields for typing, which stay in the page for whoever is using them."""
        error = self.winners if isinstance(self.winners, Stud8Error) else None
        is_mistyped = error and place_of(error) in self.room
        more = len(self.seats) < MOST_PLAYERS and button(
            "+ Player", "add", aria_label="Another player", data_once=True
        )
        tools = [button("Done", "slot", "") if self.is_dealt else more, button("⌫ Undo", "erase")]
        return h.div(".s8-entry")[
            h.details(open=bool(is_mistyped))[h.summary["Type or paste"], self.typed_hands(error)],
            self.ready and keypad(card_keys(self.used(self.ready)), tools),
        ]

    def _buttons(self) -> h.Node:
        if self.ready:
            return None
        if self.amounts:
            onward: h.Node = copy_button(
                "Share the ruling", self.page + self.link, primary=True, enabled=bool(self.link)
            )
        else:
            onward = button("Count the chips", "count", primary=True, data_focus=True)
        return main_bar(button("New pot", "new", data_once=True), onward)

    def menu(self) -> h.Node:
        sharing = bool(self.link) and bar(
            copy_button("Copy the link", self.page + self.link),
            copy_button("Copy as text", ruling_text(self.value)) if self.value else None,
        )
        return [
            bar(self.house_field()),
            self.rare_things(),
            bool(self.amounts) and bar(self.add_button()),
            sharing,
            bar(
                self.text_field("A shared link", "link", data_enter="paste"),
                button("Open", "paste"),
            ),
        ]

    def view(self) -> h.Node:
        dock = [news(self.news), self._said(), self._entry(), self._buttons()]
        result = self.value
        why = result is not None and fold(
            "The ruling in full", showdown.ruling(result), showdown.totals(result)
        )
        return [stage(self._felt(), None, dock, data_echo="deck", data_tool="settle"), why]


@live
def settle_pot(result: Settlement | None = None) -> SettlePot:
    """Settle a real pot from its cards and piles. It starts empty, or from a result of `s8.settle`.

    >>> widgets.settle_pot(result)
    """
    if result is None:
        houses = choice_of(None)
        chip = {} if houses.chip == 1 else {"chip": as_typed(houses.chip)}
        return SettlePot(form=_EMPTY | chip, houses=houses)
    expect(result, Settlement, "a result of settle()")
    form = _form_of(result.showdown)
    return SettlePot(form=form, settled=form, houses=choice_of(result.showdown.house))

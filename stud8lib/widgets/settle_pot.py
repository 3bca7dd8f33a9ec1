"""Settle a pot while the table waits: the cards first, and then the chips as they lie."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import Self

import htpy as h

from stud8lib.coach import aloud, explain, story
from stud8lib.earlier.records import EMPTY_POT, doubted_amounts
from stud8lib.game import notation
from stud8lib.game.cards import Card, Cards
from stud8lib.game.chips import as_typed, money
from stud8lib.game.errors import MalformedInput, Stud8Error, expect, located
from stud8lib.game.hands import high_of, low_of
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import MOST_PLAYERS, Showdown
from stud8lib.game.words import capital
from stud8lib.practice.links import pot_link, read_pot_link
from stud8lib.views import showdown
from stud8lib.views.controls import (
    bar,
    box,
    button,
    copy_button,
    fading,
    main_bar,
    news,
    problem,
    stage,
)
from stud8lib.views.deck import card_keys, keypad
from stud8lib.views.felt import Spot, felt, seat_row
from stud8lib.views.interaction import Event, kept, live
from stud8lib.views.readings import as_it_won
from stud8lib.views.ruling import asking, ruling_in_rows
from stud8lib.widgets.base import place_of
from stud8lib.widgets.card_entry import Slot
from stud8lib.widgets.house_choice import choice_of
from stud8lib.widgets.pot_entry import Entrant, PotEntry, entry_of, form_of
from stud8lib.widgets.pot_form import PotForm
from stud8lib.widgets.pot_ruling import (
    chips_that_fit,
    tied_by_seat,
    unasked_side_pot,
    unplaced,
    winners,
)


def ruling_text(result: Settlement) -> str:
    passages = ["\n".join([part.title, *part.lines]) for part in story.ruling(result)]
    house = result.showdown.house
    heading = f"Stud/8 ruling. House rules: {house.name}. {explain.unconfirmed(house)}".strip()
    doubts = [doubt.sentence for doubt in explain.doubts(result.showdown)]
    return "\n\n".join([heading, *doubts, *passages, *explain.other_houses(result)])


def _entry_of(given: Showdown) -> PotEntry:
    """A pot of 0 is one that hasn't been counted."""
    entry = entry_of(given)
    blanks = ("",) * len(entry.piles)
    return replace(entry, counting="not yet", piles=blanks) if given.pot == 0 else entry


def _hands(result: Settlement) -> set[frozenset[Card]]:
    return {frozenset(hand) for hand in result.showdown.hands.values()}


@lru_cache(maxsize=256)
def _so_far(cards: Cards, is_whole: bool) -> str:
    if not cards.known:
        return ""
    low = low_of(cards.known)
    return f"{high_of(cards.known)}{f', {low}' if low else ''}{'' if is_whole else ' so far'}"


@dataclass(frozen=True)
class SettlePot(PotForm):
    kind = "settle_pot"
    confirmed: tuple[str, ...] = kept(())  # the amounts of each doubt that the host has waved away

    @property
    def setting(self) -> object:
        if self.houses.given:
            return super().setting
        chip = {"chip": self.entry.chip} if self.entry.chip else {}
        return super(SettlePot, replace(self, form=EMPTY_POT | chip)).setting

    @property
    def live_only(self) -> str:
        return "" if self.is_dealt else "This settles a real pot from its cards and its piles."

    # How far the host has got

    def is_short(self, field: str) -> bool:
        """Whether a hand needs more cards. If everyone else has folded, it needn't be shown."""
        return len(self.entry.in_pot(0)) > 1 and super().is_short(field)

    @cached_property
    def ready(self) -> Slot | None:
        """The slot for the next card. There's always one until every hand is whole."""
        return super().ready or (self.first_gap(next(iter(self.room))) if self.room else None)

    @property
    def is_dealt(self) -> bool:
        return not any(map(self.is_short, self.room))

    @cached_property
    def winners(self) -> Settlement | Stud8Error | None:
        """The ruling on the cards alone. Until all are dealt, it's among the hands that are."""
        entry = self.entry
        with_one_pot = replace(entry, side_pots=0)
        try:
            for field in self.room:
                with located(field):
                    notation.cards(self.typed(field))
            if self.is_dealt:
                return winners(with_one_pot if unasked_side_pot(entry) else entry, self.house)
        except Stud8Error as error:
            return error
        with suppress(Stud8Error):
            whole = [seat for seat in entry.in_pot(0) if not self.is_short(f"cards-{seat}")]
            return winners(with_one_pot, self.house, whole) if len(whole) > 1 else None
        return None

    @cached_property
    def unplaced(self) -> list[int]:
        return unplaced(self.entry, self.result) if isinstance(self.result, Settlement) else []

    @property
    def doubts(self) -> list[explain.Doubt]:
        found = explain.doubts(self.result.showdown) if isinstance(self.result, Settlement) else []
        return [
            doubt for doubt in found if doubt.amounts not in map(doubted_amounts, self.confirmed)
        ]

    @cached_property
    def value(self) -> Settlement | None:
        """The payout, once nothing is left to ask."""
        return None if self._question or self.unplaced or self.doubts else super().value

    @cached_property
    def link(self) -> str:
        """The link to this pot. Before the chips are counted, it has just the cards."""
        is_uncounted = self.is_dealt and not (any(self.entry.amounts.values()) or self._question)
        ruled = self.winners if is_uncounted else self.value
        return pot_link(ruled.showdown) if isinstance(ruled, Settlement) else ""

    # Events

    def update(self, event: Event) -> Self:
        after = super().update(event)
        is_opened = event.action in ("link", "paste")
        if after.entry.placed and after._tied != self._tied and not is_opened:
            after = after.with_entry(after.entry.seated([]))  # it was the order of other players
        is_given = is_opened or "house" in event.fields or self.houses.given
        return after if is_given or "house" not in after.form else after._off_the_link(self)

    @property
    def _tied(self) -> list[int]:
        return tied_by_seat(self.entry, self.result) if isinstance(self.result, Settlement) else []

    def _off_the_link(self, before: Self) -> Self:
        """Go back to the reader's own house once a link's cards have been changed.

        A link brings the house that its pot was settled under, which may not suit the next pot.
        """
        old, new = before.shown or before.winners, self.winners
        if not (self.is_dealt and isinstance(old, Settlement) and isinstance(new, Settlement)):
            return self
        if _hands(old) == _hands(new):
            return self
        form = form_of(replace(self.entry.seated([]), is_clockwise=False))
        own = replace(self, form=form, settled=form)
        said = f"These aren't the link's cards, so the house is now your own: {own.house.name}."
        return replace(own, news=said if own.house != self.house else "")

    def on_all_in(self, event: Event) -> Self:
        if (seat := int(event.value)) not in self.entry.in_pot(0):
            return self
        was = bool(self.entry.players[seat].all_in)
        return self.with_entry(self.entry.changed(seat, all_in=int(not was), is_ranked=was))

    def on_less(self, event: Event) -> Self:
        return self.with_entry(self.entry.compared(int(event.value) if event.value else None))

    def on_count(self, event: Event) -> Self:
        return self.with_entry(replace(self.entry, counting="piles"))

    def on_chip(self, event: Event) -> Self:
        return self.with_entry(replace(self.entry, chip=event.value))

    def on_first(self, event: Event) -> Self:
        return self.with_entry(self.entry.seated([*self.entry.placed, int(event.value)]))

    def on_confirm(self, event: Event) -> Self:
        return replace(self, confirmed=(*self.confirmed, *(one.amounts for one in self.doubts)))

    def on_new(self, event: Event) -> Self:
        """Clear the table. The names and the smallest chip are the same all night, so they stay."""
        named = [Entrant(one.name) for one in self.entry.players if one.name.strip()]
        players = (*named, *[Entrant()] * (2 - len(named)))
        form = form_of(PotEntry(players, chip=self.entry.chip))
        blank = replace(self, form=form, settled={}, confirmed=(), picking="")
        return blank.losing("the last pot")

    def _opened(self, linked: Showdown) -> Self:
        """Show a link's pot. We trust its amounts and its seats only as far as its maker was asked.

        That's about any doubt, and about the order of any players whose odd chip depends on it.
        """
        form = form_of(replace(_entry_of(linked), is_clockwise=False))
        opened = replace(self, form=form, confirmed=()).with_house(linked.house)
        while opened.unplaced:
            opened = opened.on_first(Event("first", str(opened.unplaced[0])))
        return opened.on_confirm(Event("confirm")).losing("your pot").at_slot(None)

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
        """What a player gets: chips once they're counted, and until then a share of one pot."""
        if self.entry.to_compare or not (self.is_dealt and isinstance(self.winners, Settlement)):
            return None
        if any(self.entry.amounts.values()):
            won = self.shown and not self.unplaced and self.shown.awards.get(name)
            return fading(self.value is None, showdown.stack(won, "")) if won else None
        main, *sides = self.winners.pots
        return not (sides or self._question) and h.b(".s8-fraction")[aloud.shares(main).get(name)]

    def _pill(self, seat: int) -> h.Node:
        """Beside an empty hand, the way to leave it out. Beside any other, whether it's all-in."""
        entry = self.entry
        one, name, is_crowded = entry.players[seat], entry.name(seat), len(entry.in_pot(0)) > 2
        pill = partial(button, look="s8-pill", value=seat)
        if not one.cards and is_crowded:
            if one == Entrant() and entry.counting != "paid":
                return pill("×", "remove", aria_label=f"Remove {name}", data_once=True)
            return pill("Folded", "fold", aria_label=f"Leave out {name}", data_once=True)
        can_be = (is_crowded or bool(one.all_in)) and entry.counting != "paid"
        label = f"{name} was all-in"
        return can_be and pill("All-in", "all-in", pressed=bool(one.all_in), aria_label=label)

    def _spot(self, seat: int) -> Spot:
        field, name = f"cards-{seat}", self.entry.name(seat)
        cards, ruled = self.held(field), self.value or self.winners
        so_far = _so_far(Cards(cards + self.held("community")), len(cards) >= self.room[field])
        spot = Spot(name, cards, so_far)
        if self.ready is None and isinstance(ruled, Settlement) and name in ruled.highs:
            spot = spot if self._question else as_it_won(spot, ruled)
        is_active = self.ready and self.ready.field == field
        aside = [h.span(".s8-takings")[self._takings(name) or None], self._pill(seat)]
        return self.seat(seat, replace(spot, aside=aside, spotlight="ready" if is_active else ""))

    def _spare_seats(self) -> h.Node:
        """Hidden empty seats, with which the script can add a player before Python is here."""
        if any(one.cards for one in self.entry.players):
            return None
        full = self.filled({"seats": str(MOST_PLAYERS)})
        spare = range(len(self.entry.players), MOST_PLAYERS)
        return h.template[[seat_row(full._spot(seat)) for seat in spare]]

    def _felt(self) -> h.Node:
        has_folded = any(one.folded for one in self.entry.players)
        foot: h.Node = [
            self.entry.counting == "paid" and h.div(".s8-counted")[self.paid_boxes()],
            (has_folded or not self.ready) and self.more_players(),
            self._spare_seats(),
        ]
        spots = [*self.community_spot(), *map(self._spot, self.entry.in_pot(0))]
        return felt(spots, foot=foot, layout="plain")

    # The words

    @cached_property
    def _question(self) -> h.Node:
        """What we must know about the side pots before we can say who wins."""
        entry = self.entry
        if entry.counting == "paid":
            how = "Type what each player put in, ante included."
            return not all(entry.amounts.values()) and box("", "How many chips?", how)
        if pair := entry.to_compare:
            names = [button(entry.name(seat), "less", seat, data_once=True) for seat in pair]
            same = button("The same", "less", "", data_once=True)
            return box("", "Who was all-in for less?", "", bar(names, same))
        how = "There's a side pot, so tap All-in beside whoever isn't in it."
        return unasked_side_pot(entry) and box("", "Who was all-in?", how)

    def _about_the_chips(self) -> h.Node:
        """Whatever stands between the amounts that have been typed and a payout."""
        entry = self.entry
        if chips := chips_that_fit(entry):
            fitting = [button(money(chip), "chip", as_typed(chip)) for chip in chips]
            return asking("What's your smallest chip?", "", fitting)
        if not (entry.amounts and all(entry.amounts.values())):
            return None
        if isinstance(self.result, Stud8Error):
            return problem(str(self.result))
        if self.doubts:
            said = " ".join([*(one.sentence for one in self.doubts), "Correct it, or confirm it."])
            confirm = button("These amounts are right", "confirm")
            return asking("Is an amount mistyped?", said, confirm)
        if self.unplaced:
            which = "next" if entry.placed else "first"
            names = [button(entry.name(seat), "first", seat) for seat in self.unplaced]
            why = "They tie, and here an odd chip goes by seat."
            return asking(f"Who sits {which}, clockwise from the dealer?", why, names)
        return None

    def _ruling(self, uncounted: Settlement) -> h.Node:
        entry, obstacle = self.entry, self._about_the_chips()
        if self._question or (entry.counting == "paid" and obstacle):
            return self._question or obstacle
        fields = list(entry.amounts) if entry.counting == "piles" else []
        is_blank = not any(entry.amounts.values())
        piles = [
            h.span(data_grab=is_blank and field == fields[-1])[
                self.box(capital(pot.name), field, data_enter="edit")
            ]
            for field, pot in zip(fields, uncounted.pots, strict=False)
        ]
        return ruling_in_rows(self.value or uncounted, piles, obstacle)

    def _said(self) -> h.Node:
        if isinstance(self.winners, Stud8Error):
            is_shown = place_of(self.winners) in self.room and self.typed(place_of(self.winners))
            return not is_shown and problem(str(self.winners))
        if self.winners and self.ready is None:
            return self._ruling(self.winners)
        has_one_pot = not any(one.all_in for one in self.entry.players)
        so_far = f"So far: {explain.outcome(self.winners)}" if self.winners and has_one_pot else ""
        waiting = h.p(".s8-until-ready")["The ruling will appear as soon as the page has loaded."]
        return [h.p(".s8-so-far", data_say=True)[so_far], not self.is_dealt and waiting]

    def _deck(self) -> h.Element:
        """The deck, and the fields for typing, which stay in the page for whoever is using them."""
        error = self.winners if isinstance(self.winners, Stud8Error) else None
        is_mistyped = error and place_of(error) in self.room
        more = len(self.entry.players) < MOST_PLAYERS and button(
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
        if self.entry.amounts:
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
            sharing,
            bar(
                self.text_field("A shared link", "link", data_enter="paste"),
                button("Open", "paste"),
            ),
        ]

    def view(self) -> h.Node:
        dock = [news(self.news), self._said(), self._deck(), self._buttons()]
        return stage(self._felt(), None, dock, data_echo="deck", data_tool="settle")


@live
def settle_pot(result: Settlement | None = None) -> SettlePot:
    """Settle a real pot from its cards and piles. It starts empty, or from a result of `s8.settle`.

    >>> widgets.settle_pot(result)
    """
    if result is None:
        houses = choice_of(None)
        empty = PotEntry(chip="" if houses.chip == 1 else as_typed(houses.chip))
        return SettlePot(form=form_of(empty), houses=houses)
    expect(result, Settlement, "a result of settle()")
    form = form_of(_entry_of(result.showdown))
    return SettlePot(form=form, settled=form, houses=choice_of(result.showdown.house))

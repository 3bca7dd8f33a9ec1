"""Settle a disputed pot: a ruling to read aloud, copy or share."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Any, Self

import htpy as h

from stud8lib.coach import explain, story
from stud8lib.coach.explain import doubts
from stud8lib.game.cards import Card
from stud8lib.game.chips import as_typed, money
from stud8lib.game.errors import MalformedInput, Stud8Error, expect, located
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Showdown
from stud8lib.practice.links import pot_link, read_pot_link
from stud8lib.views import showdown
from stud8lib.views.chips import chips
from stud8lib.views.controls import (
    bar,
    box,
    button,
    copy_button,
    fading,
    fold,
    lines,
    news,
    note,
    problem,
)
from stud8lib.views.interaction import Event, kept, live
from stud8lib.widgets.base import place_of
from stud8lib.widgets.divide import PotForm, form_of
from stud8lib.widgets.house_choice import choice_of


def ruling_text(result: Settlement, differences: list[str]) -> str:
    passages = ["\n".join([part.title, *part.lines]) for part in story.ruling(result)]
    house = result.showdown.house
    heading = f"Stud/8 ruling. House rules: {house.name}. {explain.unconfirmed(house)}".strip()
    return "\n\n".join([heading, *doubts(result.showdown), *passages, *differences])


def _hands(result: Settlement) -> set[frozenset[Card]]:
    return {frozenset(hand) for hand in result.showdown.hands.values()}


def _figures_in(doubt: str) -> list[str]:
    """A doubt that was confirmed is known by its amounts, however it has been worded since."""
    return re.findall(r"\d[\d.,]*\d|\d", doubt)


@dataclass(frozen=True)
class SettlePot(PotForm):
    """Nothing is called an error until the host has asked for a ruling."""

    kind = "settle_pot"
    asked: bool = kept(False)
    rulings: int = 0  # how often one was asked for: each time, it is brought into view
    shared: bool = kept(False)  # opened from a link, so the ruling goes above the form

    confirmed: tuple[str, ...] = kept(())  # doubts that the host has been asked about

    @property
    def queries(self) -> list[str]:
        found = doubts(self.shown.showdown) if self.asked and self.shown else []
        confirmed = list(map(_figures_in, self.confirmed))
        return [doubt for doubt in found if _figures_in(doubt) not in confirmed]

    def with_value(self, value: Any) -> Self:
        return replace(super().with_value(value), asked=True)

    def update(self, event: Event) -> Self:
        """A link's house is for the link's cards. Other cards are the reader's own pot."""
        after = super().update(event)
        if not (self.shown and after.shown and "house" in self.form) or self.houses.given:
            return after
        is_same = _hands(self.shown) == _hands(after.shown)
        if is_same or event.action in ("link", "paste") or "house" in event.fields:
            return after
        form = {name: text for name, text in after.form.items() if name != "house"}
        own = replace(after, form=form, settled=form)
        said = f"These aren't the link's cards, so the house is now your own: {own.house.name}."
        return replace(own, news=said if own.house != after.house else "")

    def on_confirm(self, event: Event) -> Self:
        return replace(self, confirmed=(*self.confirmed, *self.queries), rulings=self.rulings + 1)

    @property
    def link(self) -> str:
        is_settled = self.asked and isinstance(self.result, Settlement) and not self.queries
        return pot_link(self.shown.showdown) if is_settled and self.shown else ""

    def message(self, name: str, error: Stud8Error | None = None) -> str:
        """Once a ruling is asked for, an untouched field is at fault too."""
        is_untouched = error and name not in self.form and place_of(error) == name
        return super().message(name, error) or (
            str(error) if is_untouched and self.picking != name else ""
        )

    def on_settle(self, event: Event) -> Self:
        return replace(self, asked=True, picking="", rulings=self.rulings + 1)

    def _opened(self, linked: Showdown) -> Self:
        """Whoever made the link was asked about any doubt, so here it is only stated."""
        opened = replace(self, form=form_of(linked), confirmed=tuple(doubts(linked)))
        opened = opened.losing("your pot", "The link has taken the place of your own pot.")
        return replace(opened, asked=True, shared=True).with_house(linked.house)

    def on_link(self, event: Event) -> Self:
        linked = read_pot_link(event.value)
        return self._opened(linked) if linked else self

    def on_paste(self, event: Event) -> Self:
        with located("link"):
            linked = read_pot_link(self.typed("link"))
            if linked is None:
                raise MalformedInput("This isn't a link to a pot. One ends in #pot= and a code.")
        return self._opened(linked)

    def _ruling(self, result: Settlement) -> h.Element:
        link, differences = self.page + pot_link(result.showdown), explain.other_houses(result)
        house = result.showdown.house
        terms = f"Smallest chip: {money(result.showdown.chip)}. House rules: {house.name}."
        paid = [
            h.li[h.span[name], " ", chips(amount)]
            for name, amount in result.awards.items()
            if amount
        ]
        return h.div(".s8-ruling", data_key="ruling")[
            h.div(".s8-verdict.s8-right", data_say=True, data_show=str(self.rulings))[
                h.p(".s8-headline")[h.b["Who gets what"]],
                h.ul(".s8-payout")[paid],
                [h.p[line] for line in explain.returns(result)],
                [h.p[h.b["Check the amounts. "], doubt] for doubt in doubts(result.showdown)],
                note(f"{terms} {explain.unconfirmed(house)}"),
            ],
            showdown.paid_felt(result),
            showdown.pot_lines(result),
            lines(differences or ["Every house in this book pays this the same way."]),
            bar(
                copy_button("Copy as text", ruling_text(result, differences)),
                copy_button("Copy link", link),
            ),
            fold("The ruling, to read aloud", showdown.ruling(result), showdown.totals(result)),
            fold("Show the link", h.p[h.a(href=link)[link] if self.page else link]),
        ]

    def _query(self) -> h.Node:
        said = " ".join([*self.queries, "Correct it above, or confirm it."])
        confirm = bar(button("These amounts are right", "confirm"))
        return bool(self.queries) and box("wrong", "Is an amount mistyped?", said, confirm)

    def view(self) -> h.Node:
        error = self.result if self.asked and isinstance(self.result, Stud8Error) else None
        shown = self.shown if self.asked else None
        ruling = fading(bool(error), self._query() or self._ruling(shown)) if shown else None
        return [
            h.div(".s8-above")[self.shared and ruling],
            h.div(".s8-form", data_enter="settle")[
                bar(self.mode_field(), self.house_field(), self.pot_field(error)),
                self.player_fields(error, with_paid=True),
                self.extra_fields(error),
                bar(button("Settle the pot", "settle", primary=True)),
            ],
            h.div(".s8-below")[
                news(self.news),
                bool(error) and problem(f"No ruling yet. {error}"),
                not self.shared and ruling,
            ],
            fold(
                "Open a shared link",
                bar(self.text_field("Link", "link", data_enter="paste"), button("Open", "paste")),
            ),
        ]


@live
def settle_pot(result: Settlement | None = None) -> SettlePot:
    """Show the form for settling a real pot. It starts empty, or from a result of `s8.settle`.

    >>> widgets.settle_pot(result)
    """
    if result is None:
        houses = choice_of(None)
        chip = {} if houses.chip == 1 else {"chip": as_typed(houses.chip)}
        return SettlePot(form={"seats": "2", "mode": "paid"} | chip, houses=houses)
    expect(result, Settlement, "a result of settle()")
    form = form_of(result.showdown)
    return SettlePot(asked=True, form=form, settled=form, houses=choice_of(result.showdown.house))

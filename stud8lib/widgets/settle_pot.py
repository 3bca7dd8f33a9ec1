"""Settle a disputed pot: a ruling to read aloud, copy or share."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import htpy as h

from stud8lib.coach import explain
from stud8lib.game.errors import MalformedInput, Stud8Error, located
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Showdown
from stud8lib.practice.links import pot_link, read_pot_link
from stud8lib.views import ledger
from stud8lib.views.controls import bar, button, copy_button, fold, lines, note, problem, title
from stud8lib.widgets.base import Effects, Event
from stud8lib.widgets.parts.pot_form import PotForm, form_of

_BLANK = {"seats": "2", "mode": "paid"}


def ruling_text(result: Settlement, differences: list[str]) -> str:
    passages = ["\n".join([part.title, *part.lines]) for part in explain.ruling(result)]
    house = result.showdown.house
    heading = f"Stud/8 ruling. House rules: {house.name}. {explain.unconfirmed(house)}".strip()
    return "\n\n".join([heading, *passages, *differences])


@dataclass(frozen=True)
class SettlePot(PotForm):
    """Nothing is called an error until the host has asked for a ruling."""

    asked: bool = False
    erased: Mapping[str, str] | None = None
    shared: bool = False  # opened from a link, so the ruling goes above the form

    opens_links: ClassVar[bool] = True

    def on_settle(self, event: Event) -> Self:
        return replace(self, asked=True, picking="")

    def on_restart(self, event: Event) -> Self:
        return replace(self, form=_BLANK, erased=self.form, asked=False, shared=False, picking="")

    def on_restore(self, event: Event) -> Self:
        return replace(self, form=self.erased or self.form, erased=None)

    def _opened(self, showdown: Showdown) -> Self:
        return replace(self, form=form_of(showdown), asked=True, shared=True).with_house(
            showdown.house
        )

    def on_link(self, event: Event) -> Self:
        showdown = read_pot_link(event.value)
        return self._opened(showdown) if showdown else self

    def on_paste(self, event: Event) -> Self:
        with located("link"):
            showdown = read_pot_link(self.typed("link"))
            if showdown is None:
                raise MalformedInput("This is not a link to a pot. One ends in #pot= and a code.")
        return self._opened(showdown)

    def effects(self, event: Event) -> Effects:
        if event.action == "link" or not (self.asked or event.action == "restart"):
            return {}
        settled = self.result if isinstance(self.result, Settlement) else None
        return {"fragment": pot_link(settled.showdown) if settled else ""}

    def _ruling(self, result: Settlement) -> h.Element:
        link, differences = self.page + pot_link(result.showdown), explain.other_houses(result)
        return h.div(".s8-group.s8-ruling", data_key="ruling")[
            title(f"The ruling (house rules: {result.showdown.house.name})"),
            note(explain.unconfirmed(result.showdown.house)),
            ledger.ledger(result),
            h.div(data_say=True)[lines(explain.takings(result, name) for name in result.awards)],
            lines(differences or ["Every house in this book pays this the same way."]),
            bar(
                copy_button("Copy as text", ruling_text(result, differences)),
                copy_button("Copy link", link),
            ),
            fold("Show the link", h.p[h.a(href=link)[link] if self.page else link]),
        ]

    def view(self) -> h.Node:
        result = self.result if self.asked else None
        error = result if isinstance(result, Stud8Error) else None
        ruling = self._ruling(result) if isinstance(result, Settlement) else None
        return [
            h.div(".s8-above")[self.shared and ruling],
            h.div(".s8-form", data_enter="settle")[
                bar(self.mode_field(), self.house_field(), self.pot_field(error)),
                self.player_fields(error, with_paid=True),
                self.extra_fields(error),
                bar(
                    button("Settle the pot", "settle", primary=True),
                    button("Bring it back", "restore")
                    if self.erased and self.form == _BLANK
                    else button("Start again", "restart"),
                ),
            ],
            h.div(".s8-below")[
                bool(error) and problem(f"No ruling yet. {error}"),
                ruling and (note("The ruling is at the top.") if self.shared else ruling),
            ],
            fold(
                "Open a shared link",
                bar(self.text_field("Link", "link", data_enter="paste"), button("Open", "paste")),
            ),
        ]


def settle_pot(result: Settlement | None = None) -> SettlePot:
    """An empty form, or one filled in from a settlement."""
    if result is None:
        return SettlePot(form=_BLANK)
    return SettlePot(asked=True, form=form_of(result.showdown), given_house=result.showdown.house)

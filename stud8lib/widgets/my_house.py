"""Choose the house that the book's tools follow, or describe your own."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Self

import htpy as h

from stud8lib.game.errors import located
from stud8lib.game.houses import OPTIONS, TITLES, House, house
from stud8lib.game.words import capital
from stud8lib.views.controls import bar, button, fold, news, select
from stud8lib.views.interaction import Event, live
from stud8lib.widgets.base import Widget
from stud8lib.widgets.house_choice import choice_of


@dataclass(frozen=True)
class MyHouse(Widget):
    """A form for a house of your own. It starts from your last one, or else the chosen one."""

    kind = "my_house"
    live_only = "This is a form for choosing your house rules."

    @property
    def start(self) -> House:
        return self.houses.own or self.house

    def typed(self, name: str) -> str:
        return self.form.get(
            name, self.houses.own.title if self.houses.own and name == "title" else ""
        )

    @property
    def value(self) -> House:
        return self.house

    def with_value(self, value: Any) -> Self:
        return replace(self, houses=replace(self.houses, chosen=house(value)))

    def _value(self, rule: str) -> Any:
        typed = (value for value in OPTIONS[rule].choices if str(value) == self.typed(rule))
        return next(typed, getattr(self.start, rule))

    def on_save(self, event: Event) -> Self:
        rules = {rule: self._value(rule) for rule in TITLES}
        with located("title"):
            title = " ".join(self.typed("title").split()) or "My house"
            own = replace(self.start, id="own", title=title, unconfirmed=(), **rules)
        saved = replace(self, houses=replace(self.houses, own=own)).with_chosen_house(own)
        return replace(saved, news=f"The book now follows {own.name}.")

    def _rule_field(self, rule: str) -> h.Node:
        choices = {
            str(value): capital(replace(self.start, **{rule: value}).in_words(rule))
            for value in OPTIONS[rule].choices
        }
        return select(TITLES[rule], rule, str(self._value(rule)), choices)

    def view(self) -> h.Node:
        return [
            bar(self.house_field()),
            fold(
                "Describe your own house",
                h.div(".s8-rules")[
                    self.text_field("Its name", "title", placeholder="My house"),
                    [self._rule_field(rule) for rule in TITLES],
                ],
                bar(button("Use these rules", "save", primary=True)),
                news(self.news),
            ),
        ]


@live
def my_house() -> MyHouse:
    """Let the reader choose the house rules that the tools follow, or describe their own.

    >>> widgets.my_house()
    """
    return MyHouse(houses=choice_of(None))

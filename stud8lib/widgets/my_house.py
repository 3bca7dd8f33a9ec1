"""Choose the house that the book's tools follow, or describe your own."""

from dataclasses import dataclass, replace
from typing import Any, Self

import htpy as h

from stud8lib.game.errors import located
from stud8lib.game.houses import CHOICES, House, house
from stud8lib.game.words import capital
from stud8lib.views.controls import bar, button, fold, news, select
from stud8lib.views.houses import TITLES, in_words
from stud8lib.widgets.base import Effects, Event
from stud8lib.widgets.parts.house_choice import HouseChoice

_VALUES: dict[str, tuple[Any, ...]] = {"cap": (3, 4, 5, 6, None), **CHOICES}


@dataclass(frozen=True)
class MyHouse(HouseChoice):
    """A rule that the reader has not touched is that of their own house, or of the chosen one."""

    kind = "my_house"

    @property
    def start(self) -> House:
        return self.own or self.house

    def typed(self, name: str) -> str:
        return self.form.get(name, self.own.title if self.own and name == "title" else "")

    @property
    def value(self) -> House:
        return self.house

    def with_value(self, value: Any) -> Self:
        return replace(self, chosen=house(value))

    def _value(self, rule: str) -> Any:
        typed = (value for value in _VALUES[rule] if str(value) == self.typed(rule))
        return next(typed, getattr(self.start, rule))

    def on_save(self, event: Event) -> Self:
        rules = {rule: self._value(rule) for rule in TITLES}
        with located("title"):
            title = " ".join(self.typed("title").split()) or "My house"
            own = replace(self.start, id="own", title=title, unconfirmed=(), **rules)
        return replace(self, own=own, chosen=own, news=f"The book now follows {own.name}.")

    def effects(self, event: Event) -> Effects:
        is_saved = event.action == "save" and not self.error[1]
        return self.choice_stored() if is_saved else super().effects(event)

    def _rule_field(self, rule: str) -> h.Element:
        choices = {
            str(value): capital(in_words(replace(self.start, **{rule: value}), rule))
            for value in _VALUES[rule]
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


def my_house() -> MyHouse:
    """The choice is kept in the reader's browser."""
    return MyHouse()

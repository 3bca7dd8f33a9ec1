"""The part of a widget that lets the reader choose the house rules."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import htpy as h

from stud8lib.game.chips import Amount
from stud8lib.game.houses import HOUSES, LESSON, House, house, house_record, recorded_house
from stud8lib.views.controls import select
from stud8lib.widgets.base import Effects, Event, Widget

ENTRY, VERSION = "house", 2


def house_key(rules: House) -> str:
    """A house as text that a form can hold."""
    record = house_record(rules)
    return record if isinstance(record, str) else json.dumps(record)


@lru_cache(maxsize=16)
def keyed_house(key: str) -> House:
    return recorded_house(json.loads(key) if key.startswith("{") else key)


def fixed(rules: str | House | None) -> House | None:
    return None if rules is None else house(rules)


@dataclass(frozen=True, kw_only=True)
class HouseChoice(Widget):
    """Unless the author or a link names a house, it follows the reader's choice, and sets it."""

    given_house: House | None = None
    usual: House = LESSON  # the course's, until the reader chooses
    chip: Amount = 1
    chosen: House | None = None
    own: House | None = None  # the one that the reader has made
    others: tuple[House, ...] = ()  # more of their own, which an import brought together

    @property
    def follows_reader(self) -> bool:
        return self.given_house is None and "house" not in self.form

    @property
    def house(self) -> House:
        key = self.form.get("house")
        return keyed_house(key) if key else self.given_house or self.chosen or self.usual

    @property
    def setting(self) -> object:
        return (self.form, self.given_house) + (() if self.chip == 1 else (self.chip,))

    @property
    def storage(self) -> tuple[str, ...]:
        return () if self.given_house else (ENTRY,)

    def in_course(self, house: House, chip: Amount) -> Self:
        return replace(self, usual=house, chip=chip)

    def with_house(self, rules: House) -> Self:
        return self.filled(dict.fromkeys(("house", "offered"), house_key(rules)))

    def update(self, event: Event) -> Self:
        if not (self.follows_reader and "house" in event.fields):
            return super().update(event)
        others = {name: text for name, text in event.fields.items() if name != "house"}
        chosen = replace(self, chosen=keyed_house(event.fields["house"]))
        return super(HouseChoice, chosen).update(replace(event, fields=others))

    def on_stored(self, event: Event) -> Self:
        if ENTRY not in event.data:
            return replace(self, chosen=None, own=None, others=()) if event.value == "all" else self
        with suppress(ValueError, TypeError, KeyError, RecursionError):
            saved = json.loads(event.data[ENTRY])
            if saved["version"] in (1, VERSION):
                own = recorded_house(saved["own"]) if saved["own"] else None
                others = tuple(map(recorded_house, saved.get("others", ())))
                return replace(self, chosen=recorded_house(saved["chosen"]), own=own, others=others)
        unread = "Your saved house rules cannot be read. Please choose them again."
        return replace(self, error=("", unread))

    def choice_stored(self) -> Effects:
        own = self.own and house_record(self.own)
        saved: dict[str, object] = {
            "version": VERSION,
            "chosen": house_record(self.house),
            "own": own,
        }
        saved["others"] = [house_record(other) for other in self.others]
        return {"put": {ENTRY: json.dumps(saved)}}

    def effects(self, event: Event) -> Effects:
        is_chosen = self.follows_reader and "house" in event.fields
        return {**super().effects(event), **(self.choice_stored() if is_chosen else {})}

    def house_field(self) -> h.Element:
        linked = keyed_house(self.form.get("offered", LESSON.id))
        more = (self.usual, self.own, *self.others, self.given_house, linked, self.house)
        choices = {house_key(rules): rules.name for rules in (*HOUSES.values(), *more) if rules}
        return select("House rules", "house", house_key(self.house), choices)

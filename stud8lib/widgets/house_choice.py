"""The part of a widget that says which house rules it follows."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import htpy as h

from stud8lib.game.chips import Amount
from stud8lib.game.course import this_course
from stud8lib.game.errors import MalformedInput
from stud8lib.game.houses import HOUSES, LESSON, House, house, house_record, recorded_house
from stud8lib.views.controls import select
from stud8lib.views.interaction import Event

HOUSE_ENTRY, VERSION = "house", 2


def house_key(rules: House) -> str:
    """A house as text that a form can hold."""
    record = house_record(rules)
    return record if isinstance(record, str) else json.dumps(record)


@lru_cache(maxsize=16)
def keyed_house(key: str) -> House:
    return recorded_house(json.loads(key) if key.startswith("{") else key)


@dataclass(frozen=True)
class HouseChoice:
    """The houses that a widget knows of. If its author gave none, the reader chooses."""

    given: House | None = LESSON
    usual: House = LESSON  # the course's, until the reader chooses
    chip: Amount = 1
    chosen: House | None = None
    own: House | None = None  # the one that the reader has made
    others: tuple[House, ...] = ()  # more of their own, which an import brought together

    def as_stored(self, event: Event) -> Self:
        """Take the reader's choice from the browser's storage."""
        if HOUSE_ENTRY not in event.data:
            return replace(self, chosen=None, own=None, others=()) if event.value == "all" else self
        with suppress(ValueError, TypeError, KeyError, RecursionError):
            saved = json.loads(event.data[HOUSE_ENTRY])
            if saved["version"] in (1, VERSION):
                own = recorded_house(saved["own"]) if saved["own"] else None
                others = tuple(map(recorded_house, saved.get("others", ())))
                return replace(self, chosen=recorded_house(saved["chosen"]), own=own, others=others)
        raise MalformedInput("Your saved house rules can't be read. Please choose them again.")

    @property
    def entry(self) -> dict[str, str]:
        """What the browser stores of the choice."""
        saved = {
            "version": VERSION,
            "chosen": house_record(self.chosen or self.usual),
            "own": self.own and house_record(self.own),
            "others": [house_record(other) for other in self.others],
        }
        return {HOUSE_ENTRY: json.dumps(saved)}

    def field(self, current: House, linked: House) -> h.Node:
        more = (self.usual, self.own, *self.others, self.given, linked, current)
        choices = {house_key(rules): rules.name for rules in (*HOUSES.values(), *more) if rules}
        return select("House rules", "house", house_key(current), choices)


def choice_of(rules: str | House | None) -> HouseChoice:
    """The choice for a new widget, which starts from the house and the chip of its course."""
    return HouseChoice(None if rules is None else house(rules), *this_course())

"""The part of a widget that lets the reader choose the house rules."""

from dataclasses import dataclass, replace
from typing import Self

import htpy as h

from stud8lib.game.houses import HOUSES, LESSON, House
from stud8lib.views.controls import select
from stud8lib.widgets.base import Widget


def _key(house: House) -> str:
    return house.id if house.is_standard else "own"


@dataclass(frozen=True, kw_only=True)
class HouseChoice(Widget):
    given_house: House = LESSON  # the author's or a link's, offered beside the book's profiles

    @property
    def house(self) -> House:
        return HOUSES.get(self.typed("house"), self.given_house)

    def with_house(self, house: House) -> Self:
        offered = self.given_house if house.is_standard else house
        return replace(self.filled({"house": _key(house)}), given_house=offered)

    def house_field(self) -> h.Element:
        choices = {_key(house): house.name for house in (*HOUSES.values(), self.given_house)}
        return select("House rules", "house", _key(self.house), choices)

"""Telling a reader how a house differs from the book's."""

from collections.abc import Iterable

import htpy as h

from stud8lib.game.houses import LESSON, TITLES, House
from stud8lib.views.controls import lines


def how_they_differ(houses: Iterable[House]) -> h.Node:
    """Each rule in which these houses differ from the book's, for whoever is marked under them."""

    def changes(house: House) -> list[str]:
        changed = (rule for rule in TITLES if house.in_words(rule) != LESSON.in_words(rule))
        return [f"{TITLES[rule]}: {house.in_words(rule)}." for rule in changed]

    return [
        h.div(".s8-house")[h.b[f"How {house.name} differs from the book"], lines(said)]
        for house in dict.fromkeys(houses)
        if (said := changes(house))
    ]

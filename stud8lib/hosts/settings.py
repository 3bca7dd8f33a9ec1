"""A course's house and chip, from its `_config.yml`, and the deals that follow them."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from stud8lib.game.chips import Amount, as_typed, smallest_chip
from stud8lib.game.deal import Hand
from stud8lib.game.errors import MalformedInput, expect, in_file, quote
from stud8lib.game.houses import LESSON, RULES, House, house, house_record, recorded_house
from stud8lib.game.settle import Dealer
from stud8lib.game.settlement import Settlement
from stud8lib.game.words import listed
from stud8lib.practice.drills import Drill, drill

_published: list[tuple[House, Amount]] = []  # in a published page, which has no folder to look in


def read_yaml(path: Path) -> dict[str, Any]:
    """Empty if there is no such file."""
    if not path.is_file():
        return {}
    import yaml  # which a published page doesn't have, or need

    with in_file(path.name):
        try:
            read = yaml.safe_load(path.read_bytes())
        except yaml.YAMLError as error:
            raise MalformedInput(" ".join(str(error).split())) from error
        expect(read, dict | None, "names with values, as in title: My course")
    return read or {}


def _known(given: object, names: tuple[str, ...]) -> dict[str, Any]:
    expect(given, dict, f"values for any of {listed(names)}")
    assert isinstance(given, dict)
    for name in given.keys() - set(names):
        raise MalformedInput(f"There's no setting called {quote(name)}, only {listed(names)}.")
    return given


def course_rules(folder: Path) -> tuple[House, Amount]:
    """The house and the smallest chip, from the nearest `_config.yml` in or above the folder."""
    files = (place / "_config.yml" for place in (folder.resolve(), *folder.resolve().parents))
    config = next((read_yaml(file) for file in files if file.is_file()), {})
    with in_file("_config.yml"):
        settings = _known(config.get("stud8") or {}, ("house", "chip"))
        rules = settings.get("house", "lesson")
        if isinstance(rules, dict):
            names: dict[str, Any] = {"id": "course", "title": "This course"}
            rules = House(**names | _known(rules, (*names, *RULES)))
        return house(rules), smallest_chip(settings.get("chip", 1))


def course_record(rules: House, chip: Amount) -> str:
    """How a published page is told of its course. It's empty if that is as in this book."""
    return "" if (rules, chip) == (LESSON, 1) else json.dumps([house_record(rules), as_typed(chip)])


def join_course(record: str) -> None:
    rules, chip = json.loads(record)
    _published[:] = [(recorded_house(rules), smallest_chip(chip))]


def this_course() -> tuple[House, Amount]:
    return _published[0] if _published else course_rules(Path())


def course_house() -> House:
    """The house of the course that you're working in, from its `_config.yml`, or else this book's.

    >>> s8.course_house().title
    'This book'
    """
    return this_course()[0]


def in_this_course(given: object) -> object:
    """A deal that names no house, as the course would play it. Anything else is left as it is."""
    match given:
        case Settlement() if given.showdown.unnamed:
            return Dealer(given.showdown.in_course(*this_course())).settle()
        case Hand():
            return given.in_course(*this_course())
        case Drill(names_no_house=True):
            rules, chip = this_course()
            dealt = drill(given.topic, given.seed, rules)
            return replace(dealt, question=dealt.question.in_chips(chip))
        case Mapping():
            return {name: in_this_course(one) for name, one in given.items()}
        case list() | tuple() if any(isinstance(one, Settlement) for one in given):
            return list(map(in_this_course, given))
    return given

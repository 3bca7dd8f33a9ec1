"""Choosing a deal's house and smallest chip: the caller's, else the course's, else this book's.

That happens once, when the deal is made. The deal then carries both wherever it's shown.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from stud8lib.game.chips import Amount, AmountLike, amount, as_typed, money, smallest_chip
from stud8lib.game.errors import (
    IllegalInput,
    MalformedInput,
    Stud8Error,
    expect,
    in_file,
    located,
    quote,
)
from stud8lib.game.houses import LESSON, OPTIONS, House, house, house_record, recorded_house
from stud8lib.game.words import listed, squeezed

CONFIG = "_config.yml"


class Terms(NamedTuple):
    house: House = LESSON
    chip: Amount = 1


_joined: list[Terms] = []  # a published page has no folder to look in, so it's told its course


def read_yaml(content: bytes) -> dict[str, Any]:
    try:
        import yaml  # only a course needs it
    except ImportError as error:
        raise MalformedInput("Reading it needs PyYAML: pip install pyyaml") from error
    try:
        read = yaml.safe_load(content)
    except yaml.YAMLError as error:
        raise MalformedInput(" ".join(str(error).split())) from error
    expect(read, dict | None, "names with values, as in title: My course")
    return read or {}


def _known(given: Any, names: tuple[str, ...]) -> dict[str, Any]:
    expect(given, dict, f"values for any of {listed(names)}")
    for name in given.keys() - set(names):
        raise MalformedInput(f"There's no setting called {quote(name)}, only {listed(names)}.")
    return dict(given)


@lru_cache(maxsize=8)
def _terms_in(config: bytes) -> Terms:
    """Other tools have a `_config.yml` too, so we leave it unread unless it has our key."""
    if not re.search(rb"stud8\W*:", config.replace(b"\0", b"")):  # UTF-16 is full of zeros
        return Terms()
    with in_file(CONFIG):
        settings = _known(read_yaml(config).get("stud8") or {}, ("house", "chip"))
        rules = settings.get("house", LESSON)
        if isinstance(rules, dict):
            names: dict[str, Any] = {"id": "course", "title": "This course"}
            rules = House(**names | _known(rules, (*names, *OPTIONS)))
        return Terms(house(rules), smallest_chip(settings.get("chip", 1)))


def course_terms(folder: Path) -> Terms:
    """The terms set by the nearest `_config.yml`, in the folder or above it."""
    with suppress(OSError):  # a folder that we can't look in is no course of ours
        start = folder.resolve()
        for place in (start, *start.parents):
            if (file := place / CONFIG).is_file():
                return _terms_in(file.read_bytes())
    return Terms()


def this_course() -> Terms:
    return _joined[0] if _joined else course_terms(Path())


def course_house() -> House:
    """The house of the course that you're working in, from its `_config.yml`, or else this book's.

    >>> s8.course_house().title
    'This book'
    """
    return this_course().house


def course_record(course: Terms) -> str:
    """A course's terms as text for a published page. It's empty if they're this book's."""
    record = [house_record(course.house), as_typed(course.chip)]
    return "" if course == Terms() else json.dumps(record)


def join_course(record: str) -> None:
    rules, chip = json.loads(record)
    _joined[:] = [Terms(recorded_house(rules), smallest_chip(chip))]


def _check_payable(amounts: Iterable[AmountLike | None], chip: Amount) -> None:
    """Refuse an amount that the course's chip can't pay, and say how to use a smaller one."""
    for given in amounts:
        try:
            chips = amount(given or 0)
        except Stud8Error:  # whoever reads the amount properly will say what's wrong
            continue
        if chips % chip:
            cure = "a smaller chip=" if chips % 1 else "chip=1"
            raise IllegalInput(
                f"{quote(given)} isn't a multiple of this course's smallest chip, {money(chip)}."
                f" Change the amount, or pass {cure} for this deal."
            )


def choose_terms(
    rules: str | House | None, chip: AmountLike | None, amounts: Iterable[AmountLike | None] = ()
) -> Terms:
    """Fill in whichever of the house and the chip the caller has left out.

    `rules="lesson"` means this book's game, chip and all, so that a chapter stays true to its text
    in any course. If the chip is the course's, it must be able to pay each of the `amounts`.
    """
    is_the_lesson = isinstance(rules, str) and squeezed(rules) == LESSON.id
    needs_the_course = not is_the_lesson and (rules is None or chip is None)
    usual = this_course() if needs_the_course else Terms()
    if chip is None and usual.chip != 1:
        _check_payable(amounts, usual.chip)
    with located("chip"):
        unit = usual.chip if chip is None else smallest_chip(chip)
    return Terms(usual.house if rules is None else house(rules), unit)

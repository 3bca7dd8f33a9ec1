"""What a course's `_config.yml` says of its game, under the key `stud8`."""

from pathlib import Path
from typing import Any

import yaml

from stud8lib.game.chips import Amount, smallest_chip
from stud8lib.game.errors import MalformedInput, expect, in_file, quote
from stud8lib.game.houses import RULES, House, house
from stud8lib.game.words import listed


def read_yaml(path: Path) -> dict[str, Any]:
    """Empty if there is no such file."""
    with in_file(path.name):
        try:
            read = yaml.safe_load(path.read_bytes()) if path.is_file() else None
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

"""A reader's work in a widget, and the record that it's stored as."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any, NamedTuple, TypeAlias

from stud8lib.earlier.records import SET_ASIDE_AS
from stud8lib.game.errors import MalformedInput

VERSION = 1
DAMAGED = "Your saved work here is damaged, or from a newer edition of the book."

# All that a reader has done in a widget: text, numbers, and tuples and mappings of them.
Work: TypeAlias = Mapping[str, Any]


class Record(NamedTuple):
    work: Work
    aside: Sequence[tuple[str, Work]]  # what can be brought back, and what each is
    typed: Mapping[str, str]  # the page closed before this had been sent
    is_done: bool


def kept_fields(holder: Any) -> dict[str, Any]:
    return {one.name: getattr(holder, one.name) for one in fields(holder) if "kept" in one.metadata}


def write_record(work: Work, **more: object) -> str:
    return json.dumps({"version": VERSION, "work": work, **more}, separators=(",", ":"))


def _with_tuples(stored: Any) -> Any:
    if isinstance(stored, dict):
        return {name: _with_tuples(part) for name, part in stored.items()}
    return tuple(map(_with_tuples, stored)) if isinstance(stored, list) else stored


def read_record(text: str, opened: Work) -> Record:
    """A stored record, if each of its fields holds the kind of thing that the widget opens with."""
    try:
        saved = _with_tuples(json.loads(text))
        work = saved.get("work", {})
        given = [(work.get(name, usual), usual) for name, usual in opened.items()]
        is_sound = all(usual is None or type(one) is type(usual) for one, usual in given)
        aside = [
            (str(SET_ASIDE_AS.get(what, what)), dict(one)) for what, one in saved.get("aside", ())
        ]
        if is_sound and saved["version"] == VERSION:
            return Record(work, aside, dict(saved.get("typed", ())), saved.get("done") is True)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        pass
    raise MalformedInput(DAMAGED)

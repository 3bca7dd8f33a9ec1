"""The file that carries all of a reader's work from one browser to another."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from stud8lib.game.errors import MalformedInput
from stud8lib.practice.progress import VERSION, Attempt, read_attempt

FILE_FORMAT = "stud8-practice"
FILE_LIMIT = 50_000_000  # about 300,000 answers

_ENTRY = re.compile(r"house|place|sprint|(?:work|done|code|paper)/.{1,300}")


class Imported(NamedTuple):
    """`entries` are the rest of the reader's work, by name, as the browser stores them."""

    attempts: list[Attempt]
    entries: dict[str, str]
    damaged: int


def write_file(attempts: Iterable[Attempt], store: Mapping[str, str]) -> str:
    entries = {name: text for name, text in store.items() if _ENTRY.fullmatch(name)}
    records = [attempt.record for attempt in attempts]
    saved = {"format": FILE_FORMAT, "version": VERSION, "attempts": records, "entries": entries}
    return json.dumps(saved, separators=(",", ":"))


def _is_entry(name: str, text: str) -> bool:
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        return bool(_ENTRY.fullmatch(name)) and isinstance(json.loads(text)["version"], int)
    return False


def read_file(content: str | bytes) -> Imported:
    try:
        saved = json.loads(content)
    except (ValueError, RecursionError):
        saved = None
    if not isinstance(saved, dict) or saved.get("format") != FILE_FORMAT:
        raise MalformedInput("This is not a whole progress file exported from the Practice page.")
    if saved.get("version") not in range(1, VERSION + 1):
        raise MalformedInput("This progress file is from a newer edition of the book.")
    records, given = saved.get("attempts"), saved.get("entries", {})
    if not (isinstance(records, list) and isinstance(given, dict)):
        raise MalformedInput("This progress file has lost its list of answers.")
    attempts = [one for record in records if (one := read_attempt(record, saved["version"]))]
    entries = {name: text for name, text in given.items() if _is_entry(name, text)}
    return Imported(attempts, entries, len(records) + len(given) - len(attempts) - len(entries))

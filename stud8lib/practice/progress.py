"""Practice progress as it is stored: one record for the first try at each question.

A record is written once under its own key and never changed, so two tabs cannot overwrite each
other, and merging two histories is a union.
"""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass

from stud8lib.game.errors import IllegalInput, MalformedInput
from stud8lib.practice.editions import EDITIONS, Seed

VERSION = 2
PREFIX = "stud8.practice."
FILE_FORMAT = "stud8-practice"
FILE_LIMIT = 10_000_000
TOO_LARGE = f"A progress file can be {FILE_LIMIT // 10**6} MB at most."

_TYPES = {
    "topic": str,
    "edition": int,
    "seed": int,
    "target": str,
    "at": int,
    "right": bool,
    "mistakes": list,
}


@dataclass(frozen=True)
class Attempt:
    """`at` is in milliseconds since 1970. `target` is the mistake that the question aimed at."""

    topic: str
    seed: Seed
    target: str
    at: int
    right: bool
    mistakes: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return f"{PREFIX}{self.topic}.{self.seed}"

    @property
    def record(self) -> dict[str, object]:
        return {**vars(self), "edition": self.seed.edition, "seed": self.seed.number}

    @property
    def stored(self) -> str:
        return json.dumps({"version": VERSION, **self.record}, separators=(",", ":"))


def _attempt(record: object, version: object) -> Attempt:
    if isinstance(record, dict) and version == 1:  # there was only one edition to name
        record = {**record, "edition": 1}
    if not (
        version in (1, VERSION)
        and isinstance(record, dict)
        and all(type(record.get(name)) is kind for name, kind in _TYPES.items())
        and record["topic"] in EDITIONS.get(record["edition"], ())
        and all(isinstance(mistake, str) for mistake in record["mistakes"])
    ):
        raise MalformedInput("One of the answers in this file is damaged.")
    topic, edition, number, target, at, right, mistakes = (record[name] for name in _TYPES)
    return Attempt(topic, Seed(edition, number), target, at, right, tuple(mistakes))


def read_store(store: Mapping[str, str]) -> tuple[list[Attempt], int]:
    """The attempts in the browser's storage, and the number of entries that cannot be read."""
    attempts = []
    for text in store.values():
        with suppress(ValueError, RecursionError):
            record = json.loads(text)
            if isinstance(record, dict):
                attempts.append(_attempt(record, record.get("version")))
    return attempts, len(store) - len(attempts)


def merged(*histories: Iterable[Attempt]) -> tuple[Attempt, ...]:
    """One attempt for each question, oldest first. An earlier history wins over a later one."""
    by_key = {attempt.key: attempt for history in reversed(histories) for attempt in history}
    return tuple(sorted(by_key.values(), key=lambda attempt: (attempt.at, attempt.key)))


def write_file(attempts: Iterable[Attempt]) -> str:
    records = [attempt.record for attempt in attempts]
    return json.dumps({"format": FILE_FORMAT, "version": VERSION, "attempts": records})


def read_file(text: str) -> list[Attempt]:
    if len(text) > FILE_LIMIT:
        raise IllegalInput(TOO_LARGE)
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError):
        saved = None
    if not isinstance(saved, dict) or saved.get("format") != FILE_FORMAT:
        raise MalformedInput("This is not a whole progress file exported from the Practice page.")
    if saved.get("version") not in (1, VERSION):
        raise MalformedInput("This progress file is from a newer edition of the book.")
    if not isinstance(saved.get("attempts"), list):
        raise MalformedInput("This progress file has lost its list of answers.")
    return [_attempt(record, saved["version"]) for record in saved["attempts"]]

"""Practice progress as it is stored: one record for the first try at each question.

A record is written once under its own key and never changed, so two tabs cannot overwrite each
other, and merging two histories is a union.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from stud8lib.coach.questions.base import Question, Verdict
from stud8lib.practice.editions import EDITIONS, TOPICS, Seed
from stud8lib.practice.fingerprints import fingerprint

VERSION = 3
PREFIX = "stud8.practice."
ELSEWHERE = 0  # the edition of a question that was no drill. Its seed is its fingerprint

_FIELDS = ("topic", "edition", "seed", "target", "at", "right", "mistakes")
_TYPES = (str, int, int, str, int, bool, list)


class Attempt(NamedTuple):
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
    def is_drill(self) -> bool:
        return self.seed.edition != ELSEWHERE

    @property
    def record(self) -> dict[str, object]:
        return self._asdict() | {"edition": self.seed.edition, "seed": self.seed.number}

    @property
    def stored(self) -> str:
        return json.dumps({"version": VERSION, **self.record}, separators=(",", ":"))


def attempt_at(
    question: Question, verdict: Verdict | None, now: int, drill: tuple[str, Seed] | None = None
) -> Attempt:
    """With no verdict, the reader asked for the answer. `drill` is the topic and seed, if any."""
    topic, seed = drill or (question.topic, Seed(ELSEWHERE, fingerprint(question)))
    blamed = (verdict.mistakes[0].id,) if verdict and verdict.mistakes else ()
    return Attempt(topic, seed, question.aim, now, bool(verdict and verdict.right), blamed)


def read_attempt(record: object, version: object) -> Attempt | None:
    """None if it is damaged, or from a newer edition of the book."""
    if not isinstance(record, dict) or version not in range(1, VERSION + 1):
        return None
    if version == 1:  # there was only one edition to name
        record = {**record, "edition": 1}
    values: list[Any] = [record.get(name) for name in _FIELDS]
    topic, edition, number, target, at, right, mistakes = values
    if tuple(map(type, values)) != _TYPES or not all(isinstance(one, str) for one in mistakes):
        return None
    if topic not in (TOPICS if edition == ELSEWHERE else EDITIONS.get(edition, ())):
        return None
    return Attempt(topic, Seed(edition, number), target, at, right, tuple(mistakes))


def read_store(store: Mapping[str, str]) -> tuple[list[Attempt], int]:
    """The attempts among the browser's entries, and the number that cannot be read."""
    texts = [text for name, text in store.items() if name.startswith(PREFIX)]
    attempts = []
    for text in texts:
        with suppress(ValueError, RecursionError):
            record = json.loads(text)
            if isinstance(record, dict) and (one := read_attempt(record, record.get("version"))):
                attempts.append(one)
    return attempts, len(texts) - len(attempts)

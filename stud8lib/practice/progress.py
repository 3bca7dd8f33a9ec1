"""A reader's progress as it is stored, and the file that carries it to another browser.

There is one record for the first try at each question. It's written once under its own key and
never changed, so two tabs can't overwrite each other, and merging two histories is a union.
"""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from stud8lib.game.errors import MalformedInput
from stud8lib.practice.drills import Seed
from stud8lib.practice.fingerprints import fingerprint
from stud8lib.practice.topics import EDITIONS, TOPICS
from stud8lib.questions.base import Question, Verdict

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
    """Record a try. With no verdict they asked for the answer. `drill` is its topic and seed."""
    topic, seed = drill or (question.topic, Seed(ELSEWHERE, fingerprint(question)))
    blamed = (verdict.mistakes[0].id,) if verdict and verdict.mistakes else ()
    return Attempt(topic, seed, question.aim, now, bool(verdict and verdict.right), blamed)


def read_attempt(record: object, version: object) -> Attempt | None:
    """Read a stored try, or give None if it's damaged or from a newer edition."""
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


FILE_FORMAT = "stud8-practice"
FILE_LIMIT = 50_000_000  # about 300,000 answers

LONGEST_ENTRY_NAME = 320

# A file takes every entry but these, which are about this browser: its taps that are waiting, its
# count of reviews, its Python switch and its last warning. Answers have a list of their own.
_THIS_BROWSERS = re.compile(rf"waiting/.*|reviews|python|warned|{re.escape(PREFIX)}.*", re.DOTALL)


class Imported(NamedTuple):
    """`entries` are the rest of the reader's work, by name, as the browser stores them."""

    attempts: list[Attempt]
    entries: dict[str, str]
    damaged: int


def is_a_report(name: str) -> bool:
    """Whether this entry holds a class's hand-ins, which aren't the reader's own work."""
    return bool(re.fullmatch(r"work/.+/report-[0-9a-f]{8}/[0-9]+", name))


def _student_in(record: str) -> str:
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return str(json.loads(record)["work"]["student"].casefold())
    return ""


def others_papers(store: Mapping[str, str]) -> list[str]:
    """The entries for the homework of anyone but the student whose paper is open just now."""
    present = {_student_in(text) for name, text in store.items() if name.startswith("work/")} - {""}
    papers = (name for name in store if name.startswith("paper/"))
    return [name for name in papers if _student_in(store[name]) not in present]


def write_file(attempts: Iterable[Attempt], store: Mapping[str, str]) -> str:
    private = {*filter(_THIS_BROWSERS.fullmatch, store), *filter(is_a_report, store)}
    private.update(others_papers(store))
    entries = {name: text for name, text in store.items() if name not in private}
    records = [attempt.record for attempt in attempts]
    saved = {"format": FILE_FORMAT, "version": VERSION, "attempts": records, "entries": entries}
    return json.dumps(saved, separators=(",", ":"))


def _is_entry(name: str, text: str) -> bool:
    if len(name) > LONGEST_ENTRY_NAME or _THIS_BROWSERS.fullmatch(name):
        return False
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        return isinstance(json.loads(text)["version"], int)
    return False


def read_file(content: str | bytes) -> Imported:
    try:
        saved = json.loads(content)
    except (ValueError, RecursionError):
        saved = None
    if not isinstance(saved, dict) or saved.get("format") != FILE_FORMAT:
        raise MalformedInput("This isn't a whole progress file exported from the Practice page.")
    if saved.get("version") not in range(1, VERSION + 1):
        raise MalformedInput("This progress file is from a newer edition of the book.")
    records, given = saved.get("attempts"), saved.get("entries", {})
    if not (isinstance(records, list) and isinstance(given, dict)):
        raise MalformedInput("This progress file has lost its list of answers.")
    attempts = [one for record in records if (one := read_attempt(record, saved["version"]))]
    entries = {name: text for name, text in given.items() if _is_entry(name, text)}
    return Imported(attempts, entries, len(records) + len(given) - len(attempts) - len(entries))

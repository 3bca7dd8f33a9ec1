"""A student's hand-in, as a file or as text."""

import json
import re
import unicodedata
from contextlib import suppress
from typing import Any, NamedTuple

from stud8lib.game.errors import IllegalInput, MalformedInput
from stud8lib.game.showdown import NAME_LIMIT
from stud8lib.practice import links
from stud8lib.practice.papers import read_paper_link
from stud8lib.questions.written import Written

FILE_FORMAT, VERSION = "stud8-hand-in", 2
FILE_LIMIT = 100_000

DAMAGE = (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError)
PAYLOAD = re.compile(r"[\w-]*\.?[0-9a-f]{0,8}")  # of a code, with its checksum


class HandIn(NamedTuple):
    """`assignment` is the paper's link. An answer is empty if the question was left blank.

    `at` is when it was finished, in milliseconds since 1970, or 0 if that isn't known.
    """

    name: str
    assignment: str
    answers: tuple[Written, ...]
    at: int = 0

    @property
    def record(self) -> dict[str, object]:
        return {"format": FILE_FORMAT, "version": VERSION, **self._asdict()}

    @property
    def text(self) -> str:
        return json.dumps(self.record, separators=(",", ":"))

    @property
    def code(self) -> str:
        """The hand-in as text to paste. It has no quotes to curl, and can be broken into lines."""
        return f"{FILE_FORMAT}:{links.sealed(links.packed(self.record))}"

    @property
    def file_name(self) -> str:
        title = read_paper_link(self.assignment).title or "homework"
        words = re.findall(r"[^\W_]+", f"stud8 {title[:30]} {self.name[:40]}")
        return f"{'-'.join(words)}.json"


def student_name(typed: str) -> str:
    letters = (" " if unicodedata.category(one) in ("Cc", "Cs") else one for one in typed)
    name = " ".join(unicodedata.normalize("NFC", "".join(letters)).split())
    if not 0 < len(name) <= NAME_LIMIT:
        raise IllegalInput(f"Type your name first, in up to {NAME_LIMIT} characters.", "name")
    return name


def _written(entries: Any) -> Written:
    return tuple(one if isinstance(one, str) else tuple(map(int, one)) for one in entries)


def read_hand_in(content: bytes) -> HandIn:
    if len(content) > FILE_LIMIT:
        raise IllegalInput(f"It's over the limit of {FILE_LIMIT // 1000} KB for a hand-in.")
    with suppress(*DAMAGE):
        code = re.fullmatch(rf"{FILE_FORMAT}:({PAYLOAD.pattern})", content.decode("latin-1"))
        saved = links.unpacked(links.unsealed(code[1])) if code else json.loads(content)
        if saved["format"] == FILE_FORMAT and saved["version"] in (1, VERSION):
            answers, at = tuple(map(_written, saved["answers"])), int(saved.get("at", 0))
            if 0 <= at < 10**14:
                return HandIn(student_name(saved["name"]), saved["assignment"].strip(), answers, at)
    raise MalformedInput("It's damaged, from a newer edition of the book, or not a hand-in at all.")

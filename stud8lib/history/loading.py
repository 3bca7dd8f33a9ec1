"""From a file of many hands to the hands that replay, and the reasons why others do not."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

from stud8lib.game.errors import IllegalInput, MalformedInput, Stud8Error, expect, in_file, quote
from stud8lib.game.words import counted, listed
from stud8lib.history import phh, pokerstars
from stud8lib.history.record import BadHand, Cancelled, OtherGame
from stud8lib.history.replay import RecordedHand, replay

SIZE_LIMIT = 50_000_000
HAND_LIMIT = 200_000  # characters; a real hand has about 3,000
TOO_LARGE = f"This is over the limit of {SIZE_LIMIT // 10**6} MB. Split it into smaller files."

_ENCODINGS = ["utf-8", "windows-1252", "iso-8859-1"]  # the last reads any byte, so none is guessed
_PASSAGE = re.compile(rb".{200}.*?\n\r?\n|.+", re.DOTALL)  # up to a blank line: about one hand
# Between hands, these say nothing: a line with no letters, a PHH comment and a PHH table's name.
_WORDS = re.compile(r"^(?![ \t]*+(?:#|\[[\w'\".-]+\][ \t]*(?:#|$))).*?[^\W\d_]", re.MULTILINE)
_FORMATS = {"pokerstars": pokerstars, "phh": phh}


class Entry(NamedTuple):
    """The text of one hand, not yet read. With no `format`, it is text that is in no hand."""

    format: str
    line: int
    text: str


@dataclass(frozen=True)
class Skipped:
    """A hand that didn't load. `game` is set if that's because it's of another game."""

    line: int
    reason: str
    game: str = ""
    cancelled: bool = False
    is_note: bool = False  # text that is no hand at all


@dataclass(frozen=True)
class Histories:
    hands: tuple[RecordedHand, ...]
    skipped: tuple[Skipped, ...]

    def __repr__(self) -> str:
        return f"<Histories: {summary(len(self.hands), self.skipped)}>"


def summary(loaded: int, skipped: Sequence[Skipped]) -> str:
    games = Counter(skip.game for skip in skipped)
    cancelled = sum(skip.cancelled for skip in skipped)
    notes = [skip.line for skip in skipped if skip.is_note]
    broken = games.pop("", 0) - cancelled - len(notes)
    text = f"{counted(loaded, 'Stud/8 hand')} loaded."
    if games:
        others = listed(f"{count:,} of {game}" for game, count in games.most_common(12))
        text += f" Skipped {counted(games.total(), 'hand')} of other games: {others}."
    if cancelled:
        text += f" The site cancelled {counted(cancelled, 'hand')}."
    if broken:
        text += f" {counted(broken, 'hand')} couldn't be replayed."
    if notes:
        more = f", and in {counted(len(notes) - 1, 'other place')}," if notes[1:] else ""
        text += f" The text at line {notes[0]}{more} wasn't read as a hand."
    return text


def _hands_in(text: str) -> Iterator[tuple[str, int, int]]:
    """The format, the start and the end of each hand, in order."""
    for index, (start, end) in enumerate(pairwise([0, *pokerstars.starts(text), len(text)])):
        stretch = text[start:end]
        spans = list(phh.spans(stretch))
        if index:  # every stretch but the first begins with a PokerStars header
            before_phh = stretch[: spans[0][0]] if spans else stretch
            yield "pokerstars", start, start + pokerstars.length(before_phh)
        yield from (("phh", start + first, start + last) for first, last in spans)


def split_hands(text: str) -> tuple[Entry, ...]:
    """Each hand, in either format, and any other text that comes before, between or after them."""
    if len(text) > SIZE_LIMIT:
        raise IllegalInput(TOO_LARGE)
    text = re.sub(r"\r\n?", "\n", text).replace("\ufeff", "").replace("\xa0", " ")
    hands = list(_hands_in(text))
    if not hands:
        begins = f"It begins {quote(text.lstrip())}." if text.strip() else "It holds no text."
        raise MalformedInput(
            f"No hand history was found. {begins} The formats that can be read are PokerStars text"
            " in English, and PHH (.phh or .phhs)."
        )
    entries, line, done = [], 1, 0
    for name, start, end in [*hands, ("", len(text), len(text))]:
        between = text[done:start]
        if words := _WORDS.search(between):
            first = line + between.count("\n", 0, words.start())
            entries.append(Entry("", first, between[words.start() :].strip()))
        if name:
            entries.append(Entry(name, line + between.count("\n"), text[start:end]))
        line, done = line + text.count("\n", done, end), end
    return tuple(entries)


def _not_a_hand(entry: Entry) -> Skipped:
    if pokerstars.has_summary(entry.text):
        reason = "This hand has lost its first line, or isn't from PokerStars."
        return Skipped(entry.line, f"Line {entry.line}: {reason}")
    reason = f"{quote(entry.text)} isn't a hand in PokerStars text or PHH."
    return Skipped(entry.line, f"Line {entry.line}: {reason}", is_note=True)


def read_entry(entry: Entry) -> RecordedHand | Skipped:
    if not entry.format:
        return _not_a_hand(entry)
    try:
        if len(entry.text.rstrip()) > HAND_LIMIT:
            raise BadHand(entry.line, f"The hand is over {HAND_LIMIT:,} characters long.")
        return replay(_FORMATS[entry.format].read_hand(entry.text, entry.line))
    except OtherGame as error:
        return Skipped(entry.line, str(error), error.game)
    except BadHand as error:
        return Skipped(error.line, str(error), cancelled=isinstance(error, Cancelled))


def read_histories(text: str) -> Histories:
    read = [read_entry(entry) for entry in split_hands(text)]
    return Histories(
        tuple(one for one in read if isinstance(one, RecordedHand)),
        tuple(one for one in read if isinstance(one, Skipped)),
    )


def decoded(data: bytes) -> str:
    """Turn a file into text, a hand at a time, so that a stray byte spoils no other hand."""
    passages = (UnicodeDammit(one, user_encodings=_ENCODINGS) for one in _PASSAGE.findall(data))
    return "".join(passage.unicode_markup or "" for passage in passages)


def load_histories(path: str | PathLike[str]) -> Histories:
    """Replay every Stud/8 hand in a file of PokerStars text or PHH.

    >>> hands = s8.load_histories("session.txt").hands  # doctest: +SKIP
    """
    expect(path, str | PathLike, "the name of a file")
    try:
        with Path(path).open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise Stud8Error(f"Can't open {quote(Path(path).name)}: {reason}.") from error
    with in_file(Path(path).name):
        if len(data) > SIZE_LIMIT:
            raise IllegalInput(TOO_LARGE)
        return read_histories(decoded(data))

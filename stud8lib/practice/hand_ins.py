"""A student's hand-in, as a file or as text, and finding each one in what a class sends."""

import json
import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import PurePosixPath
from typing import Any, NamedTuple, TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from stud8lib.game.errors import IllegalInput, MalformedInput, quote
from stud8lib.game.showdown import NAME_LIMIT
from stud8lib.practice import links
from stud8lib.practice.papers import Written, read_paper_link

FILE_FORMAT, VERSION = "stud8-hand-in", 2
FILE_LIMIT = 100_000
TOTAL_LIMIT = 50_000_000  # bytes, of a zip, and of all that is read once zips are unpacked
MOST_FILES = 10_000

_DAMAGE = (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError)
_ZIP_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_CODE = re.compile(rf"{FILE_FORMAT}:([\w-]*\.?[0-9a-f]{{0,8}})")
_DOCUMENTS = {"[Content_Types].xml", "mimetype"}  # a word processor's file is a zip with one

File: TypeAlias = tuple[str, bytes]  # its name, and what it holds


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
        """For pasting. No editor will curl its quotes, and it can be broken across lines."""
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
    with suppress(*_DAMAGE):
        code = _CODE.fullmatch(content.decode("latin-1"))
        saved = links.unpacked(links.unsealed(code[1])) if code else json.loads(content)
        if saved["format"] == FILE_FORMAT and saved["version"] in (1, VERSION):
            answers, at = tuple(map(_written, saved["answers"])), int(saved.get("at", 0))
            if 0 <= at < 10**14:
                return HandIn(student_name(saved["name"]), saved["assignment"].strip(), answers, at)
    raise MalformedInput("It's damaged, from a newer edition of the book, or not a hand-in at all.")


def _pasted(name: str, content: bytes) -> list[File]:
    """The hand-ins that were pasted into a text or a web page, or else the file as it is."""
    if f"{FILE_FORMAT}:".encode() not in content:
        return [(name, content)]
    text = re.sub(r"<[^<>]*>|[\s>]", "", content.decode("latin-1"))
    apart = text.replace(FILE_FORMAT, f" {FILE_FORMAT}")  # or a short one swallows the next
    codes = [code[0].encode("latin-1") for code in _CODE.finditer(apart)]
    numbered = [(f"{name}, number {n}", code) for n, code in enumerate(codes, 1)]
    return [(name, codes[0])] if len(codes) == 1 else numbered or [(name, content)]


def _inside(name: str, content: bytes, depth: int = 2) -> Iterator[File]:
    """A zip's files, or else the file itself. A student's own zip can be inside the class's."""
    if not (depth and content.startswith(b"PK")):
        yield from _pasted(name, content)
        return
    if len(content) > TOTAL_LIMIT:
        raise IllegalInput(f"{quote(name)} is over the limit of {TOTAL_LIMIT // 10**6} MB.", "file")
    try:
        archive = ZipFile(BytesIO(content))
    except _ZIP_DAMAGE:
        archive = None
    if archive is None or _DOCUMENTS & set(archive.namelist()):
        yield name, content[: FILE_LIMIT + 1]
        return
    for entry in archive.infolist():
        parts = PurePosixPath(entry.filename).parts
        if entry.is_dir() or any(part.startswith((".", "__MACOSX")) for part in parts):
            continue
        inner = b""  # if it's locked or damaged, it is named with the others that are
        if entry.compress_type in (ZIP_STORED, ZIP_DEFLATED):  # which can be read a part at a time
            with suppress(*_ZIP_DAMAGE), archive.open(entry) as file:
                inner = file.read(FILE_LIMIT + 1)
        yield from _inside(entry.filename, inner, depth - 1)


def unpacked(files: Iterable[File]) -> Iterator[File]:
    """Each thing that might be a hand-in, going by what a file holds and never by its name."""
    found, total = (one for file in files for one in _inside(*file)), 0
    for count, (name, whole) in enumerate(found, 1):
        content = whole[: FILE_LIMIT + 1]
        if count > MOST_FILES or (total := total + len(content)) > TOTAL_LIMIT:
            raise IllegalInput(
                f"A report can take {MOST_FILES:,} files, or {TOTAL_LIMIT // 10**6} MB once they're"
                f" unzipped. {quote(name)} goes over that.",
                "file",
            )
        yield name, content

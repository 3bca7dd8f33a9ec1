"""Finding each hand-in in what a class sends: folders, zips, e-mails and pasted text.

Nothing is passed over in silence. Whatever can't be read comes out too, with the reason.
"""

import base64
import email
import html
import json
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from stud8lib.game.errors import IllegalInput, quote
from stud8lib.history.loading import decoded
from stud8lib.practice import links
from stud8lib.practice.hand_ins import DAMAGE, FILE_FORMAT, PAYLOAD

TOTAL_LIMIT = 50_000_000  # bytes, of one file, and of all that comes out of zips
MOST_FILES = 10_000
DEEPEST = 5  # zips or e-mails, one inside another

_ZIP_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_DOCUMENTS = {"[Content_Types].xml", "mimetype"}  # a word processor's file is a zip with one
_TOOLS = {".git", "node_modules", "_build"}
_OUR_REPORT = {"report.html", "gradebook.csv", "report.csv"}
_TOO_LARGE = f"It's over the limit of {TOTAL_LIMIT // 10**6} MB."

# Every code starts the same way, so we can find one even if its label wasn't copied.
_OPENING = links.packed({"format": FILE_FORMAT})[:32]
_CODE_START = re.compile(rf"(?i:{FILE_FORMAT}:)|(?<!(?i:{FILE_FORMAT}:))(?={_OPENING})")
_RECORD_START = re.compile(rf"(?=\{{\W{{0,20}}format\W{{1,9}}{FILE_FORMAT})")
_RECORD_END = re.compile(r"(?<=[\d\]])\s{0,9}\}")
_UNREAD = (
    "Part of it looks like a hand-in, but it's been cut or changed, or it's not a hand-in at all."
    " See whose mark is missing, and ask them to send it again."
)
_MAIL_HEADERS = re.compile(rb"(?:From .*\n)?(?:[\w-]+:.*\n|[ \t].*\n)*?(?i:content-type):")
_NEXT_MAIL = re.compile(rb"\n(?=From \S+ .{0,40}\d{4}\r?\n)")  # in a mailbox of several


class File(NamedTuple):
    """Its `name` is its whole path, through any zips. `trouble` says why it can't be read."""

    name: str
    content: bytes = b""
    trouble: str = ""


def files_at(path: Path, above: frozenset[Path] = frozenset()) -> Iterator[File]:
    """A file, or every file under a folder, apart from a report that we wrote there."""
    name = path.as_posix().encode(errors="replace").decode()
    try:
        if not path.is_dir():
            size = min(path.stat().st_size, TOTAL_LIMIT + 1)
            if size:  # a pipe has none, and opening it would wait for ever
                with path.open("rb") as file:
                    yield File(name, file.read(size))
            else:
                yield File(name)
        elif path.resolve() not in above:  # a link can lead back to a folder that we're in
            names = {one.name for one in path.iterdir()}
            if above and (path.name in _TOOLS or names & {"pyvenv.cfg", ".stud8-book.json"}):
                yield File(name, trouble="It's a folder that a program made for itself.")
                return
            for one in sorted(names - _OUR_REPORT if ".stud8-report.json" in names else names):
                yield from files_at(path / one, above | {path.resolve()})
    except OSError as error:
        yield File(name, trouble=f"It can't be opened: {error.strerror}.")


def _in_base64(words: bytes) -> list[str]:
    """How these words look inside a code. That depends on where they fall, in one of three ways."""
    shifted = (base64.urlsafe_b64encode(bytes(shift) + words).decode() for shift in range(3))
    return [one.rstrip("=")[start:-1] for one, start in zip(shifted, (0, 2, 3), strict=True)]


# Traces of a hand-in's start, middle and end, as a file or as a code, to look for in lower case.
_SIGNS = re.compile(
    "|".join(
        [rf"{FILE_FORMAT}:", rf"format\W{{1,9}}{FILE_FORMAT}", r"answers\W{1,4}\[\[[\[\]\\\"]"]
        + [
            re.escape(sign.lower())
            for words in (b'"stud8-hand-in"', b'"assignment":"#set=', b'],"at":1')
            for sign in _in_base64(words)
        ]
    )
)


def _records(text: str) -> tuple[list[str], str]:
    """Each hand-in file's text, as some students paste it, and whatever is left around them."""
    first, *starts = _RECORD_START.split(text)
    records, left = [], [first]
    for start in starts:
        record, *after = _RECORD_END.split(start, maxsplit=1)
        is_in_a_csv = record.startswith('{""')  # which doubles its quotes
        records.append((record.replace('""', '"') if is_in_a_csv else record) + "}")
        left += after
    return records, "\n".join(left)


def _codes(text: str) -> tuple[list[str], str]:
    """Each hand-in's code, even if it's wrapped, quoted or broken up by tags, and what's left."""

    def unless_it_has_a_code(tag: re.Match[str]) -> str:
        return tag[0] if _SIGNS.search(tag[0].lower()) else ""

    unquoted = re.sub(r"(?m)^[> ]+", "", text)
    joined = unquoted.encode("ascii", "ignore").translate(None, b" \t\r\n\f\v=").decode()
    first, *starts = _CODE_START.split(re.sub(r"<[^<>]*>", unless_it_has_a_code, joined))
    codes, left = [], [first]
    for start in starts:
        payload = found[0] if (found := PAYLOAD.match(start)) else ""
        codes.append(f"{FILE_FORMAT}:{payload}")
        left.append(start.removeprefix(payload))
    return codes, " ".join(left)


def _pasted(content: bytes) -> list[bytes]:
    """The hand-ins in a text or a web page, whole or not. A hand-in's own file has just itself.

    If the rest of the text still has signs of one, an empty one stands for whatever that is.
    """
    with suppress(*DAMAGE):
        if json.loads(content)["format"] == FILE_FORMAT:
            return [content]
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), decoded(content))
    records, around = _records(text)
    codes, left = _codes(around)
    unread = [""] if _SIGNS.search(left.lower()) else []
    return [one.encode(errors="replace") for one in (*codes, *records, *unread)]


def _numbered(name: str, contents: list[bytes]) -> list[File]:
    if len(contents) == 1:
        return [File(name, contents[0], "" if contents[0] else _UNREAD)]
    return [
        File(f"{name}, number {n}", content) if content else File(f"{name}, the rest", b"", _UNREAD)
        for n, content in enumerate(contents, 1)
    ]


def _in_mail(file: File) -> list[File]:
    """The hand-ins in the words of a saved e-mail, and then its attachments."""
    pasted, attached = list[bytes](), []
    for message in _NEXT_MAIL.split(file.content):
        try:
            parts = list(email.message_from_bytes(message).walk())
        except RecursionError:
            attached.append(File(file.name, trouble="It has an e-mail that's nested too deeply."))
            continue
        for part in parts:
            around = (*map(":".join, part.raw_items()), part.preamble or "", part.epilogue or "")
            pasted += _pasted("\n".join(around).encode(errors="replace"))  # such as in the subject
            content = part.get_payload(decode=True)
            if not isinstance(content, bytes):  # it's made of the parts that come next
                continue
            if part.get_filename() or part.get_content_maintype() != "text":
                name = part.get_filename("attachment").encode(errors="replace").decode()
                attached.append(File(f"{file.name}, {name}", content))
            else:
                pasted += _pasted(content)
    once_each = list(dict.fromkeys(pasted))  # an e-mail often has its words as text and as HTML
    return _numbered(file.name, once_each) + attached


def _unzipped(archive: ZipFile, entry: ZipInfo, name: str) -> File:
    if entry.flag_bits & 1:
        return File(name, trouble="It's locked with a password. Unzip it, and add what's inside.")
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others can't be read in parts
        return File(name, trouble="It's zipped in an unusual way. Unzip it, and add what's inside.")
    if entry.file_size > TOTAL_LIMIT:
        return File(name, trouble=_TOO_LARGE)
    with suppress(*_ZIP_DAMAGE), archive.open(entry) as file:
        return File(name, file.read(entry.file_size + 1))
    return File(name, trouble="This part of the zip is damaged.")


def _in_zip(file: File) -> Iterator[File]:
    try:
        archive = ZipFile(BytesIO(file.content))
    except _ZIP_DAMAGE:
        yield File(file.name, trouble="It's a damaged zip, perhaps cut short. Download it again.")
        return
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
    if _DOCUMENTS & set(archive.namelist()):
        yield File(file.name, trouble="It's a document or a spreadsheet. Save it as text or CSV.")
    elif not entries:
        yield File(file.name, trouble="It's an empty zip.")
    else:
        for entry in entries:
            yield _unzipped(archive, entry, f"{file.name}/" + entry.filename.replace("\\", "/"))


def _too_much(name: str) -> IllegalInput:
    return IllegalInput(
        f"A report can take {MOST_FILES:,} files, or {TOTAL_LIMIT // 10**6} MB once they're"
        f" unzipped. {quote(name)} goes over that.",
        "file",
    )


def _inside(file: File, depth: int, sizes: Counter[int]) -> Iterator[File]:
    """Unpack one file. `sizes` counts the bytes at each depth, so none is counted twice."""
    is_zip = file.content.startswith(b"PK")
    sizes[depth] += len(file.content)
    if (depth and sizes[depth] > TOTAL_LIMIT) or (is_zip and len(file.content) > TOTAL_LIMIT):
        raise _too_much(file.name)
    if file.trouble:
        yield file
    elif len(file.content) > TOTAL_LIMIT:
        yield File(file.name, trouble=_TOO_LARGE)
    elif not (is_zip or _MAIL_HEADERS.match(file.content, endpos=100_000)):
        is_hidden = file.name.rpartition("/")[2].startswith(".")  # such as a Mac's .DS_Store
        yield from _numbered(file.name, _pasted(file.content)) or ([] if is_hidden else [file])
    elif depth == DEEPEST:
        yield File(file.name, trouble=f"It's inside {DEEPEST} other files. Add it by itself.")
    else:
        no_luck = [File(file.name, trouble="It's an e-mail with no hand-in in it.")]
        for one in _in_zip(file) if is_zip else _in_mail(file) or no_luck:
            yield from _inside(one, depth + 1, sizes)


def unpacked(files: Iterable[tuple[str, bytes] | File], already: int = 0) -> Iterator[File]:
    """Each thing that might be a hand-in, to go in a report that `already` has that many."""
    sizes = Counter[int]()
    found = (one for file in files for one in _inside(File(*file), 0, sizes))
    for count, file in enumerate(found, already + 1):
        if count > MOST_FILES:
            raise _too_much(file.name)
        yield file

"""Finding each hand-in in what a class sends: folders, zips, e-mails and pasted text.

Nothing is passed over in silence. Whatever can't be read comes out too, with the reason.
"""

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
_CODE_START = re.compile(rf"{FILE_FORMAT}:(?!{_OPENING})|(?={_OPENING})")
_RECORD_START = re.compile(rf"(?=\{{\W{{0,20}}format\W{{1,9}}{FILE_FORMAT})")
_RECORD_END = re.compile(r"(?<=[\d\]])\s{0,9}\}")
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


def _codes(text: str) -> Iterator[str]:
    """Find each hand-in's code, even if it's wrapped, quoted or broken up by tags."""

    def unless_it_has_a_code(tag: re.Match[str]) -> str:
        return tag[0] if _CODE_START.search(tag[0]) else ""

    unquoted = re.sub(r"(?m)^[> ]+", "", text)
    joined = unquoted.encode("ascii", "ignore").translate(None, b" \t\r\n\f\v=").decode()
    for rest in _CODE_START.split(re.sub(r"<[^<>]*>", unless_it_has_a_code, joined))[1:]:
        payload = PAYLOAD.match(rest)
        yield f"{FILE_FORMAT}:{payload[0] if payload else ''}"


def _records(text: str) -> Iterator[str]:
    """Find each hand-in file's text, as some students paste it. A CSV doubles its quotes."""
    for rest in _RECORD_START.split(text)[1:]:
        record = _RECORD_END.split(rest, maxsplit=1)[0] + "}"
        yield record.replace('""', '"') if record.startswith('{""') else record


def _pasted(content: bytes) -> list[bytes]:
    """The hand-ins in a text or a web page, whole or not. A hand-in's own file has just itself."""
    with suppress(*DAMAGE):
        if json.loads(content)["format"] == FILE_FORMAT:
            return [content]
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), decoded(content))
    return [one.encode(errors="replace") for one in (*_codes(text), *_records(text))]


def _numbered(name: str, contents: list[bytes]) -> list[File]:
    if len(contents) == 1:
        return [File(name, contents[0])]
    return [File(f"{name}, number {n}", content) for n, content in enumerate(contents, 1)]


def _in_mail(file: File) -> list[File]:
    """The hand-ins in the words of a saved e-mail, and then its attachments."""
    pasted, attached = list[bytes](), []
    for message in _NEXT_MAIL.split(file.content):
        for part in email.message_from_bytes(message).walk():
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

"""A student's hand-in file, and a class's files as one report. No score in a file is trusted."""

import csv
import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from io import StringIO
from typing import Any, NamedTuple

from stud8lib.coach.mistakes.base import Section
from stud8lib.game.errors import IllegalInput, MalformedInput, Stud8Error, quote
from stud8lib.game.showdown import NAME_LIMIT
from stud8lib.practice.papers import Marked, Paper, Written, read_paper_link, score, verdict_on

FILE_FORMAT, VERSION = "stud8-hand-in", 1
FILE_LIMIT = 100_000
MOST_FILES = 2000
MOST_SECONDS = 600  # a longer time on one question was spent away from it

_DAMAGE = (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError)


class HandIn(NamedTuple):
    """`assignment` is the paper's link. An answer is empty if the question was left blank."""

    name: str
    assignment: str
    answers: tuple[Written, ...]
    seconds: tuple[float, ...]

    @property
    def text(self) -> str:
        saved = {"format": FILE_FORMAT, "version": VERSION, **self._asdict()}
        return json.dumps(saved, separators=(",", ":"))

    @property
    def file_name(self) -> str:
        words = re.findall(r"[^\W_]+", self.name) or ["hand-in"]
        return f"stud8-{'-'.join(words)}.json"


def student_name(typed: str) -> str:
    letters = (" " if unicodedata.category(one) in ("Cc", "Cs") else one for one in typed)
    name = " ".join("".join(letters).split())
    if not 0 < len(name) <= NAME_LIMIT:
        raise IllegalInput(f"Type your name first, in up to {NAME_LIMIT} characters.", "name")
    return name


def _written(entries: Any) -> Written:
    return tuple(one if isinstance(one, str) else tuple(map(int, one)) for one in entries)


def read_hand_in(content: bytes) -> HandIn:
    if len(content) > FILE_LIMIT:
        raise IllegalInput(f"It's over the limit of {FILE_LIMIT // 1000} KB for a hand-in.")
    with suppress(*_DAMAGE):
        saved = json.loads(content)
        if (saved["format"], saved["version"]) == (FILE_FORMAT, VERSION):
            seconds = tuple(min(max(0.0, float(one)), MOST_SECONDS) for one in saved["seconds"])
            answers, name = tuple(map(_written, saved["answers"])), student_name(saved["name"])
            return HandIn(name, saved["assignment"].strip(), answers, seconds)
    raise MalformedInput("It's damaged, from a newer edition of the book, or no hand-in at all.")


class Student(NamedTuple):
    name: str
    marks: list[Marked]

    @property
    def faults(self) -> Counter[tuple[str, Section]]:
        return Counter(one.fault for one in self.marks if not one.right)


@dataclass(frozen=True)
class Report:
    """`remarks` name each file that was left out, or that needs a look."""

    paper: Paper | None
    students: Sequence[Student]
    remarks: Sequence[str]

    @cached_property
    def faults(self) -> dict[tuple[str, Section], int]:
        """How many students showed each, the commonest first."""
        counts = Counter(fault for student in self.students for fault in student.faults)
        return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))

    def csv(self) -> str:
        """With a byte-order mark, by which a spreadsheet knows UTF-8."""
        table = StringIO()
        writer = csv.writer(table)
        writer.writerow(
            ["Student", "Right", "Asked", "Median seconds", *(t for t, _ in self.faults)]
        )
        for student in self.students:
            is_formula = unicodedata.normalize("NFKC", student.name)[:1] in "=+-@"
            right, out_of, seconds = score(student.marks)
            counts = map(student.faults.__getitem__, self.faults)
            name = f"'{student.name}" if is_formula else student.name
            writer.writerow([name, right, out_of, seconds and round(seconds, 1), *counts])
        return "\ufeff" + table.getvalue()


def _marks(hand_in: HandIn, paper: Paper) -> list[Marked]:
    if (theirs := read_paper_link(hand_in.assignment)) != paper:
        raise IllegalInput(f"It's for another assignment, {quote(theirs.title)}.")
    if not len(hand_in.answers) == len(hand_in.seconds) == len(paper):
        raise MalformedInput("It's damaged: it has the wrong number of answers.")
    return [
        Marked(paper.topic(step), verdict_on(paper[step], answer), hand_in.seconds[step])
        for step, answer in enumerate(hand_in.answers)
    ]


def make_report(files: Iterable[tuple[str, bytes]], assignment: str = "") -> Report:
    """The assignment is the one that is given, or else the one that most of the files are for."""
    remarks = []

    @contextmanager
    def or_left_out(file: str) -> Iterator[None]:
        try:
            yield
        except Stud8Error as error:
            remarks.append(f"{quote(file)} is left out. {error}")

    given = read_paper_link(assignment) if assignment.strip() else None
    read, papers = [], Counter[Paper]()
    for count, (file, content) in enumerate(files, 1):
        if count > MOST_FILES:
            raise IllegalInput(f"A report can take {MOST_FILES:,} files at most.", "file")
        with or_left_out(file):
            hand_in = read_hand_in(content)
            papers[read_paper_link(hand_in.assignment)] += 1
            read.append((file, hand_in))
    if not papers:
        return Report(given, [], remarks)

    paper = given or max(papers, key=papers.__getitem__)
    students, namesakes = [], defaultdict[str, dict[object, str]](dict)
    for file, hand_in in read:
        with or_left_out(file):
            name, marks = hand_in.name, _marks(hand_in, paper)
            earlier = namesakes[name.casefold()]  # their files, by their answers
            if hand_in.answers in earlier:
                raise IllegalInput(f"It's a duplicate of {quote(earlier[hand_in.answers])}.")
            earlier[hand_in.answers] = file
            if len(earlier) > 1:
                name = f"{name} ({len(earlier)})"
                remarks.append(f"{quote(file)} repeats a name, so it is listed as {name}.")
            students.append(Student(name, marks))
    return Report(paper, sorted(students, key=lambda one: one.name.casefold()), remarks)

"""A class's hand-ins, marked again and set side by side. No score in a file is trusted."""

import csv
import re
import unicodedata
from calendar import month_name
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from io import StringIO
from itertools import product
from time import time
from typing import NamedTuple

from stud8lib.coach.mistakes.base import Section
from stud8lib.game.errors import IllegalInput, MalformedInput, Stud8Error
from stud8lib.practice.class_files import File, unpacked
from stud8lib.practice.hand_ins import HandIn, read_hand_in
from stud8lib.practice.marks import Marked, score
from stud8lib.practice.papers import Paper, read_paper_link
from stud8lib.questions.written import verdict_on

DAY = 24 * 60 * 60 * 1000  # in milliseconds. A student's clock may be this far ahead of ours

_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u2032\u00b4`", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")  # these can't be seen at all
)
_FINISHED = "Finished (UTC)"  # the one column that a spreadsheet should read as dates
_MONTHS = "|".join(f"{one}|{one[:3]}" for one in month_name[1:])
_NUMBER_OR_DATE = re.compile(rf"(?=.*\d)(?:[\W\de]|{_MONTHS}|sept|[ap]m)+|true|false", re.I)


def _plain(name: str) -> str:
    """A name in a form that ignores letter case, and which dash or apostrophe was typed."""
    return unicodedata.normalize("NFKC", name.translate(_LOOKALIKES)).casefold()


def _alphabetical(name: str) -> tuple[str, str]:
    """A key that sorts Á with A and Ø with O, going by each letter's Unicode name."""

    def bare(letter: str) -> str:
        made_of = re.match(r"LATIN SMALL \w+ (?:DOTLESS )?(\w+)", unicodedata.name(letter, ""))
        return made_of[1].lower() if made_of else letter

    return "".join(map(bare, _plain(name))), name


class Student(NamedTuple):
    """One student's work on one homework. `is_ahead` if it's dated in the future."""

    file: str
    hand_in: HandIn
    paper: Paper
    marks: list[Marked]
    is_ahead: bool

    @property
    def folder(self) -> str:
        return self.file.rpartition("/")[0]

    @property
    def finished(self) -> int:
        """When they finished, or 0 if there's no date that we can believe."""
        return 0 if self.is_ahead else self.hand_in.at

    @property
    def name(self) -> str:
        return self.hand_in.name

    @property
    def date(self) -> str:
        at = self.hand_in.at
        return f"{datetime.fromtimestamp(at / 1000, UTC):%Y-%m-%d %H:%M}" if at else ""

    @property
    def mark_and_source(self) -> str:
        right, out_of = score(self.marks)
        dated = f", dated {self.date}" if self.date else ""
        ahead = ", which is in the future" if self.is_ahead else ""
        return f"{right} of {out_of} in “{self.file}”{dated}{ahead}"


class Row(NamedTuple):
    """A row of the gradebook. For each homework's link it has the hand-ins, the latest first.

    `has_namesake` if there's another row with the same name.
    """

    label: str
    work: dict[str, list[Student]]
    has_namesake: bool


@dataclass(frozen=True)
class Report:
    """How one homework went. Its `title` is different from every other's."""

    title: str
    paper: Paper
    students: Sequence[Student]

    @cached_property
    def faults(self) -> dict[tuple[str, Section], list[str]]:
        """Who showed each, the commonest first."""
        names = defaultdict(list)
        for student in self.students:
            for fault in filter(None, {one.fault for one in student.marks if not one.right}):
                names[fault].append(student.name)
        return dict(sorted(names.items(), key=lambda item: (-len(item[1]), item[0])))

    @cached_property
    def misses(self) -> Counter[int]:
        """How many students missed each question, by its place in the paper."""
        return Counter(
            step
            for step in range(len(self.paper))
            for student in self.students
            if not student.marks[step].right
        )


def _as_text(words: str) -> str:
    """Add apostrophes wherever a spreadsheet would see a formula, a number or a date.

    Some spreadsheets start a new cell at a semicolon or a tab, so a formula could start there too.
    """
    plain = unicodedata.normalize("NFKC", words).strip()
    is_a_value = plain.startswith(tuple("=+-@")) or _NUMBER_OR_DATE.fullmatch(plain)
    inside = re.sub(r"""([;\t][\s"]*)(?=[=+@＝＋－＠-])""", r"\1'", words)
    return f"'{inside}" if is_a_value else inside


def _csv(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Each row ends with its notes, but if there are none at all, that column is left off.

    The text starts with a byte-order mark, by which a spreadsheet knows UTF-8. A name with a
    semicolon in it is quoted, so that it stays in one cell.
    """
    table, heads = StringIO(), [*heads, "Notes"] if any(row[-1] for row in rows) else heads
    plain_writer, quoting_writer = (
        csv.writer(table),
        csv.writer(table, quoting=csv.QUOTE_NONNUMERIC),
    )
    for row in (heads, *rows):
        writer = quoting_writer if ";" in str(row[0]) else plain_writer
        writer.writerow(
            _as_text(cell) if isinstance(cell, str) and head != _FINISHED else cell
            for head, cell in zip(heads, row, strict=False)
        )
    return "\ufeff" + table.getvalue()


@dataclass(frozen=True)
class Gradebook:
    """`remarks` name each file that was left out, and each name that handed in more than once."""

    reports: Sequence[Report]
    rows: Sequence[Row]
    remarks: Sequence[str]

    @cached_property
    def marks(self) -> dict[str, list[list[int]]]:
        """Each student's scores on each homework: one for each hand-in, the latest first."""
        links = [report.paper.link for report in self.reports]
        return {
            row.label: [
                [score(one.marks).right for one in row.work.get(link, [])] for link in links
            ]
            for row in self.rows
        }

    @property
    def scores(self) -> dict[str, list[int | None]]:
        """The score that counts for each homework, or None if they didn't hand it in."""
        return {name: [one[0] if one else None for one in row] for name, row in self.marks.items()}

    @property
    def heads(self) -> list[str]:
        return ["Student", *(f"{one.title} (of {len(one.paper)})" for one in self.reports)]

    def _notes(self, row: Row) -> str:
        """Where each mark came from, wherever a name has more than one."""
        notes = []
        for report in self.reports:
            theirs = row.work.get(report.paper.link, [])
            if len(theirs) > 1 or (theirs and row.has_namesake):
                notes.append(f"{report.title}: {'; '.join(one.mark_and_source for one in theirs)}.")
        return " ".join(notes)

    def scores_csv(self) -> str:
        scores = self.scores
        rows = [[row.label, *scores[row.label], self._notes(row)] for row in self.rows]
        return _csv(self.heads, rows)

    def answers_csv(self) -> str:
        """A row for each hand-in. A question is 1 if right, 0 if wrong and empty if left blank."""
        most = max((len(report.paper) for report in self.reports), default=0)
        heads = ["Student", "Right", "Asked", "Homework", _FINISHED]
        rows: list[Sequence[object]] = []
        for report, row in product(self.reports, self.rows):
            theirs = row.work.get(report.paper.link, [])
            for one in theirs:
                results = [mark.verdict and int(mark.right) for mark in one.marks]
                about = [row.label, *score(one.marks), report.title, one.date]
                note = f"From “{one.file}”." if len(theirs) > 1 or row.has_namesake else ""
                note += "" if one is theirs[0] else " A later one counts."
                rows.append([*about, *results, *[None] * (most - len(results)), note])
        return _csv([*heads, *(f"Q{n + 1}" for n in range(most))], rows)


def _marks(hand_in: HandIn, paper: Paper) -> list[Marked]:
    if len(hand_in.answers) != len(paper):
        raise MalformedInput("It's damaged: it has the wrong number of answers.")
    return [
        Marked(paper.topic(step), verdict_on(paper[step], answer))
        for step, answer in enumerate(hand_in.answers)
    ]


def _distinct(name: str, taken: Counter[str]) -> str:
    """The name, with a number after it if it has been used before."""
    taken[name] += 1
    return name if taken[name] == 1 else _distinct(f"{name}, number {taken[name]}", taken)


def _rows(work: dict[str, list[Student]], labels: Counter[str]) -> list[Row]:
    """The rows for one name. `work` has its hand-ins for each homework, the latest first.

    A hand-in only replaces an earlier one from the same folder. Any other could be the work of a
    second student with this name, so it gets a row of its own.
    """
    folders = [{one.folder for one in theirs} for theirs in work.values()]
    apart = {folder for several in folders if len(several) > 1 for folder in several}
    places = defaultdict[str, dict[str, list[Student]]](dict)
    for link, theirs in work.items():
        for one in theirs:
            place = one.folder if one.folder in apart else ""
            later = places[place].get(link)
            if later and not 0 < one.finished < later[0].finished:
                place = one.file
            places[place].setdefault(link, []).append(one)
    name = min((theirs[0] for theirs in work.values()), key=lambda one: one.finished).name
    return [
        Row(_distinct(f"{name} ({place})" if place else name, labels), theirs, len(places) > 1)
        for place, theirs in sorted(places.items())
    ]


def _remark(title: str, theirs: list[Student], rows: int) -> str:
    """Say that a name has several hand-ins for one homework, and what we did about it."""
    marks = "; ".join(one.mark_and_source for one in theirs)
    ruling = (
        "The latest counts. If they're from different students, each mark is in the CSV too."
        if rows == 1
        else f"We can't tell if they're one student's, or which counts, so they're in {rows} rows."
    )
    return f"{theirs[0].name} has {len(theirs)} hand-ins for {title}: {marks}. {ruling}"


def _marked(files: Iterable[File], only: Paper | None, now: int) -> tuple[list[Student], list[str]]:
    """Each hand-in with its marks, and a remark for every other file. Mere copies come last."""
    papers: dict[str, Paper] = {}  # by link, so that each question is dealt and marked once
    students: dict[object, Student] = {}
    remarks, copies, names = [], [], Counter[str]()
    for file in files:
        name = _distinct(file.name, names)
        try:
            if file.trouble:
                raise MalformedInput(file.trouble)
            hand_in = read_hand_in(file.content)
            theirs = read_paper_link(hand_in.assignment)
            if only and theirs != only:
                raise IllegalInput(f"It's for another homework, “{theirs.title}”.")
            paper = papers.setdefault(theirs.link, theirs)
            new = Student(name, hand_in, paper, _marks(hand_in, paper), hand_in.at > now + DAY)
            # Namesakes can give the same answers, but they won't finish in the same millisecond.
            same = _plain(new.name), paper.link, hand_in.answers, hand_in.at or new.folder
            if (first := students.setdefault(same, new)) is not new:
                copies.append(f"“{name}” is left out. It has the same answers as “{first.file}”.")
        except Stud8Error as error:
            remarks.append(f"“{name}” is left out. {error}")
    return list(students.values()), remarks + copies


def gradebook_of(found: Iterable[File], assignment: str = "", now: int = 0) -> Gradebook:
    """Mark files that are already unpacked. `now` is in milliseconds, or 0 for the clock."""
    only = read_paper_link(assignment) if assignment.strip() else None
    students, remarks = _marked(found, only, now or int(time() * 1000))
    students.sort(key=lambda one: (one.hand_in.at, one.paper.title))
    papers, taken = {one.paper.link: one.paper for one in students}, Counter[str]()
    titles = {link: _distinct(paper.title or "Homework", taken) for link, paper in papers.items()}

    by_name = defaultdict[str, dict[str, list[Student]]](dict)
    for one in sorted(students, key=lambda one: -one.finished):
        by_name[_plain(one.name)].setdefault(one.paper.link, []).append(one)
    rows, labels = [], Counter[str]()
    for name in sorted(by_name, key=_alphabetical):
        rows += (its_rows := _rows(by_name[name], labels))
        remarks += [
            _remark(titles[link], theirs, sum(link in row.work for row in its_rows))
            for link, theirs in by_name[name].items()
            if len(theirs) > 1
        ]
    reports = [
        Report(titles[link], paper, [row.work[link][0] for row in rows if link in row.work])
        for link, paper in papers.items()
    ]
    return Gradebook(reports, rows, remarks)


def make_gradebook(files: Iterable[tuple[str, bytes] | File], assignment: str = "") -> Gradebook:
    """Mark these files: for every homework, or just for the one whose link you give."""
    return gradebook_of(unpacked(files), assignment)

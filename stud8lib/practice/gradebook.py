"""A class's hand-ins, marked again and set side by side. No score in a file is trusted."""

import csv
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from io import StringIO
from typing import NamedTuple

from stud8lib.coach.mistakes.base import Section
from stud8lib.game.errors import IllegalInput, MalformedInput, Stud8Error
from stud8lib.practice.hand_ins import File, HandIn, read_hand_in, unpacked
from stud8lib.practice.papers import Marked, Paper, read_paper_link, score, verdict_on


class Student(NamedTuple):
    """One student's work on one homework."""

    file: str
    hand_in: HandIn
    marks: list[Marked]

    @property
    def name(self) -> str:
        return self.hand_in.name

    @property
    def date(self) -> str:
        at = self.hand_in.at
        return f"{datetime.fromtimestamp(at / 1000, UTC):%Y-%m-%d %H:%M}" if at else ""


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


def _csv(rows: Iterable[Sequence[object]]) -> str:
    """It starts with a byte-order mark, by which a spreadsheet knows UTF-8."""

    def as_text(cell: object) -> object:
        first = unicodedata.normalize("NFKC", cell)[:1] if isinstance(cell, str) else ""
        return f"'{cell}" if first and first in "=+-@" else cell  # or it would run as a formula

    table = StringIO()
    csv.writer(table).writerows(map(as_text, row) for row in rows)
    return "\ufeff" + table.getvalue()


@dataclass(frozen=True)
class Gradebook:
    """`remarks` name each file that was left out."""

    reports: Sequence[Report]
    remarks: Sequence[str]

    @cached_property
    def scores(self) -> dict[str, list[int | None]]:
        """Each student's score on each homework, or None if they didn't hand it in."""
        names: dict[str, str] = {}
        rows: dict[str, list[int | None]] = {}
        for column, report in enumerate(self.reports):
            for student in report.students:
                name = names.setdefault(student.name.casefold(), student.name)
                rows.setdefault(name, [None] * len(self.reports))[column] = score(
                    student.marks
                ).right
        return {names[key]: rows[names[key]] for key in sorted(names)}

    @property
    def heads(self) -> list[str]:
        return ["Student", *(f"{one.title} (of {len(one.paper)})" for one in self.reports)]

    def scores_csv(self) -> str:
        return _csv([self.heads, *([name, *row] for name, row in self.scores.items())])

    def answers_csv(self) -> str:
        """A row for each hand-in. A question is 1 if right, 0 if wrong and empty if left blank."""
        most = max((len(report.paper) for report in self.reports), default=0)
        heads = ["Student", "Right", "Asked", "Homework", "Finished (UTC)"]
        rows: list[Sequence[object]] = [[*heads, *(f"Q{n + 1}" for n in range(most))]]
        for report in self.reports:
            for one in report.students:
                results = [mark.verdict and int(mark.right) for mark in one.marks]
                about = [one.name, *score(one.marks), report.title, one.date]
                rows.append([*about, *results, *[None] * (most - len(results))])
        return _csv(rows)


def _marks(hand_in: HandIn, paper: Paper) -> list[Marked]:
    if len(hand_in.answers) != len(paper):
        raise MalformedInput("It's damaged: it has the wrong number of answers.")
    return [
        Marked(paper.topic(step), verdict_on(paper[step], answer))
        for step, answer in enumerate(hand_in.answers)
    ]


def _replaced(earlier: Student, later: Student) -> str:
    if earlier.hand_in.answers == later.hand_in.answers:
        return f"“{earlier.file}” is left out. It has the same answers as “{later.file}”."
    right, out_of = score(earlier.marks)
    how = (
        "which is later"
        if later.hand_in.at > earlier.hand_in.at
        else "as we can't tell which is later"
    )
    return (
        f"{later.name} handed in twice. “{later.file}” counts, {how}."
        f" “{earlier.file}” had {right} of {out_of}."
    )


def make_gradebook(files: Iterable[File], assignment: str = "") -> Gradebook:
    """It has every homework that the files are for, unless you give one's link."""
    only = read_paper_link(assignment) if assignment.strip() else None
    papers: dict[str, Paper] = {}  # by link, so that each question is dealt and marked once
    handed_in, remarks = defaultdict[str, list[Student]](list), []
    for file, content in unpacked(files):
        try:
            hand_in = read_hand_in(content)
            theirs = read_paper_link(hand_in.assignment)
            if only and theirs != only:
                raise IllegalInput(f"It's for another homework, “{theirs.title}”.")
            marks = _marks(hand_in, papers.setdefault(theirs.link, theirs))
            handed_in[theirs.link].append(Student(file, hand_in, marks))
        except Stud8Error as error:
            remarks.append(f"“{file}” is left out. {error}")

    def first_finished(link: str) -> tuple[int, str]:
        return min(one.hand_in.at for one in handed_in[link]), papers[link].title

    reports, titles = [], Counter[str]()
    for link in sorted(handed_in, key=first_finished):
        counted: dict[str, Student] = {}
        for student in sorted(handed_in[link], key=lambda one: one.hand_in.at):
            if earlier := counted.get(student.name.casefold()):
                remarks.append(_replaced(earlier, student))
            counted[student.name.casefold()] = student
        title = papers[link].title or "Homework"
        titles[title] += 1
        title += f", number {titles[title]}" if titles[title] > 1 else ""
        reports.append(Report(title, papers[link], [counted[name] for name in sorted(counted)]))
    return Gradebook(reports, remarks)

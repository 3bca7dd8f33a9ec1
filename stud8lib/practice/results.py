"""A gradebook as a page: first the questions to go over with the class, and then the scores."""

from collections.abc import Callable
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from stud8lib.coach.mistakes.base import Section
from stud8lib.game.words import capital, counted, listed
from stud8lib.practice.gradebook import Gradebook, Report
from stud8lib.practice.marks import score
from stud8lib.practice.sheets import document
from stud8lib.questions.choice import MultipleChoice
from stud8lib.views.controls import fold, lines, note, stage, title

MOST_TO_TEACH, MOST_TO_PROJECT = 5, 3
SCREENFUL = 350  # characters, beside a felt on a small projector
_HOW_TO_PROJECT = (
    "Page Down or a clicker takes you through any questions that were missed most."
    " Each student's marks are at the end."
)


def _cell(scores: list[int]) -> str:
    """The score that counts, and then any earlier ones under the same name."""
    earlier = f" (earlier: {listed(scores[1:])})" if scores[1:] else ""
    return f"<td>{scores[0] if scores else '–'}{earlier}</td>"


def _scores(book: Gradebook) -> h.Element:
    """The table of scores. Its many cells hold only numbers, so we write them as plain HTML."""
    rows = [
        h.tr[h.th(scope="row")[name], Markup("".join(map(_cell, row)))]
        for name, row in book.marks.items()
    ]
    heads = h.thead[h.tr[[h.th(scope="col")[head] for head in book.heads]]]
    return h.div(".s8-class", tabindex=0, role="region", aria_label="The gradebook")[
        h.table(".s8-grid")[heads, h.tbody[rows]]
    ]


class Slide(NamedTuple):
    """One screen for the projector: a missed question, alone or with some of its answer."""

    report: Report
    step: int
    answer: list[str]

    def view(self, buttons: h.Node = None) -> h.Element:
        report, question = self.report, self.report.paper[self.step]
        missed = f"Missed by {report.misses[self.step]} of {len(report.students)} in {report.title}"
        heading = h.div(".s8-asking", data_say=True)[
            title(f"{self.step + 1}. {question.prompt}"), note(missed)
        ]
        options = isinstance(question, MultipleChoice) and lines(question.options)
        said = h.div(data_say=True)[lines(self.answer)] if self.answer else options
        return stage(question.picture(), said, buttons, heading)


def _screenfuls(sentences: list[str]) -> list[list[str]]:
    """Split a long answer over several screens, since a clicker can't scroll."""
    screens: list[list[str]] = []
    for sentence in sentences:
        if not screens or sum(map(len, screens[-1])) + len(sentence) > SCREENFUL:
            screens.append([])
        screens[-1].append(sentence)
    return screens


def slides(book: Gradebook) -> list[Slide]:
    """Each homework's most-missed questions, starting with the latest homework."""
    return [
        Slide(report, step, answer)
        for report in reversed(book.reports)
        for step, _ in report.misses.most_common(MOST_TO_PROJECT)
        for answer in ([], *_screenfuls(report.paper[step].working()))
    ]


def overview(book: Gradebook) -> h.Node:
    """How each homework went, with nobody's name."""

    def summary(report: Report) -> str:
        right, out_of = score(mark for one in report.students for mark in one.marks)
        students = counted(len(report.students), "student")
        return f"{report.title}: {students}, {right / out_of:.0%} right"

    warning = f"Please read the {counted(len(book.remarks), 'remark')} below about these files."
    return [
        [title(summary(report), data_say=True) for report in book.reports],
        bool(book.remarks) and note(warning, data_say=True),
    ]


def _to_teach(report: Report, where: Callable[[Section], h.Node]) -> h.Node:
    count = len(report.students)
    again = [
        h.li[h.b[name], f": {len(who)} of {count}. ", where(section), fold("Who", h.p[listed(who)])]
        for (name, section), who in list(report.faults.items())[:MOST_TO_TEACH]
    ]
    return bool(again) and [h.h3[f"{report.title}: What to teach again"], h.ol(".s8-lines")[again]]


def by_student(book: Gradebook, where: Callable[[Section], h.Node]) -> h.Node:
    """All that names a student. `where` shows the place in the book that teaches something."""
    return [
        bool(book.remarks) and h.div(".s8-verdict")[lines(book.remarks)],
        bool(book.reports) and _scores(book),
        [_to_teach(report, where) for report in book.reports],
    ]


def _in_words(section: Section) -> str:
    return f"{capital(section.chapter.replace('-', ' ').lstrip('0'))}: “{section.heading}”."


def report_files(book: Gradebook) -> dict[str, str]:
    """The report's three files. The page folds its names away, in case it's projected."""
    body: list[h.Node] = [
        h.section[h.h1["Stud/8 class report"], overview(book), note(_HOW_TO_PROJECT)],
        [h.section(class_={"s8-unanswered": not one.answer})[one.view()] for one in slides(book)],
        h.section[fold("Show each student's marks", by_student(book, _in_words))],
    ]
    page = document("Stud/8 class report", body, look="s8-projected")
    return {
        "report.html": page,
        "gradebook.csv": book.scores_csv(),
        "report.csv": book.answers_csv(),
    }

"""A gradebook as a page: the scores, and for each homework what to go over."""

from collections.abc import Callable

import htpy as h
from markupsafe import Markup

from stud8lib.coach.mistakes.base import Section
from stud8lib.game.words import capital, counted, listed
from stud8lib.practice.gradebook import Gradebook, Report
from stud8lib.practice.papers import score
from stud8lib.practice.sheets import document
from stud8lib.questions.choice import MultipleChoice
from stud8lib.views.controls import fold, lines, note, stage, title

MOST_TO_TEACH, MOST_TO_PROJECT = 5, 3


def _scores(book: Gradebook) -> h.Element:
    """Its cells are many, and only whole numbers, so they are not made one by one."""
    rows = [
        h.tr[
            h.th(scope="row")[name],
            Markup("".join(f"<td>{'–' if right is None else right}</td>" for right in scores)),
        ]
        for name, scores in book.scores.items()
    ]
    heads = h.thead[h.tr[[h.th(scope="col")[head] for head in book.heads]]]
    return h.div(".s8-class", tabindex=0, role="region", aria_label="The gradebook")[
        h.table(".s8-grid")[heads, h.tbody[rows]]
    ]


def _to_project(report: Report, step: int) -> h.Element:
    question = report.paper[step]
    missed = note(f"Missed by {report.misses[step]} of {len(report.students)}")
    heading = h.div(".s8-asking")[title(f"{step + 1}. {question.prompt}"), missed]
    options = isinstance(question, MultipleChoice) and lines(question.options)
    answer = fold("Show the answer", lines(question.working()))
    return stage(question.picture(), [options, answer], None, heading)


def _homework(report: Report, where: Callable[[Section], h.Node]) -> h.Node:
    count, whole = len(report.students), score(m for one in report.students for m in one.marks)
    summary = f"{report.title}: {counted(count, 'student')}, {whole.right / whole.out_of:.0%} right"
    again = [
        h.li[h.b[name], f": {len(who)} of {count}. ", where(section), fold("Who", h.p[listed(who)])]
        for (name, section), who in list(report.faults.items())[:MOST_TO_TEACH]
    ]
    hardest = [_to_project(report, step) for step, _ in report.misses.most_common(MOST_TO_PROJECT)]
    return [
        h.h3(data_say=True)[summary],
        bool(again) and [title("What to teach again"), h.ol(".s8-lines")[again]],
        hardest,
    ]


def class_report(book: Gradebook, where: Callable[[Section], h.Node]) -> h.Node:
    """`where` shows the place in the book that teaches something."""
    return [
        bool(book.remarks) and h.div(".s8-verdict", data_say=True)[lines(book.remarks)],
        bool(book.reports) and _scores(book),
        [_homework(report, where) for report in book.reports],
    ]


def _in_words(section: Section) -> str:
    return f"{capital(section.chapter.replace('-', ' ').lstrip('0'))}: “{section.heading}”."


def report_files(book: Gradebook) -> dict[str, str]:
    body = [h.h1["Stud/8 class report"], class_report(book, _in_words)]
    page = document("Stud/8 class report", body, look="s8-projected")
    return {
        "report.html": page,
        "gradebook.csv": book.scores_csv(),
        "report.csv": book.answers_csv(),
    }

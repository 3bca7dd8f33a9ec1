"""How a paper went: for one reader, and for a class."""

from collections.abc import Callable, Sequence

import htpy as h
from markupsafe import Markup

from stud8lib.coach.mistakes.base import Section
from stud8lib.game.words import capital, counted
from stud8lib.practice.hand_ins import Report
from stud8lib.practice.papers import Marked, by_skill, score
from stud8lib.practice.sheets import document
from stud8lib.views.controls import grid, lines, note, title

MOST_TO_TEACH = 5


def _seconds(seconds: float | None) -> str:
    return "–" if seconds is None else f"{seconds:.0f}"


def skills_table(marks: Sequence[Marked]) -> h.Element:
    rows = [
        (skill, f"{right} of {out_of}", _seconds(seconds))
        for skill, (right, out_of, seconds) in by_skill(marks).items()
    ]
    return grid(["Skill", "Right", "Median seconds"], rows)


def _chart(report: Report) -> h.Element:
    """Its numbers head the columns of the table too."""
    return h.ol(".s8-bars", aria_label="How many students made each mistake")[
        [
            h.li[name, h.span(style=f"--share:{count / len(report.students):.3f}")[h.i, h.b[count]]]
            for (name, _), count in report.faults.items()
        ]
    ]


def _students_table(report: Report) -> h.Element:
    """Its cells are many, and only whole numbers, so they are not made one by one."""
    numbers = [h.th(scope="col", title=name)[n] for n, (name, _) in enumerate(report.faults, 1)]
    rows = []
    for student in report.students:
        (right, out_of, seconds), faults = score(student.marks), student.faults
        cells = [
            f"{right}/{out_of}",
            _seconds(seconds),
            *(faults[one] or "" for one in report.faults),
        ]
        row = Markup("".join(f"<td>{cell}</td>" for cell in cells))
        rows.append(h.tr[h.th(scope="row")[student.name], row])
    heads = [h.th(scope="col")[head] for head in ("Student", "Right", "Secs")]
    return h.div(".s8-class", tabindex=0, role="region", aria_label="Students by mistake")[
        h.table(".s8-grid")[h.thead[h.tr[heads, numbers]], h.tbody[rows]]
    ]


def class_report(report: Report, where: Callable[[Section], h.Node]) -> h.Node:
    """`where` shows the place in the book that teaches something."""
    remarks = bool(report.remarks) and h.div(".s8-verdict.s8-wrong")[lines(report.remarks)]
    if not (report.paper and report.students):
        return remarks
    students, marks = len(report.students), [m for one in report.students for m in one.marks]
    commonest = list(report.faults.items())[:MOST_TO_TEACH]
    again = [
        h.li[h.b[name], f": {count} of {students}. ", where(section)]
        for (name, section), count in commonest
    ]
    summary = f"{counted(students, 'student')}, {score(marks).right / len(marks):.0%} right."
    return [
        title([report.paper.title or "Homework", f": {summary}"], data_say=True),
        remarks,
        h.h3["What to teach again"],
        h.ol(".s8-lines")[again] if again else note("Nothing: nobody missed a question."),
        bool(again) and [h.h3["Students who made each mistake"], _chart(report)],
        h.h3["Students by mistake"],
        note(
            "Each numbered column is the mistake with that number above. Secs is the median time."
        ),
        _students_table(report),
        h.h3["The class by skill"],
        skills_table(marks),
    ]


def _in_words(section: Section) -> str:
    return f"{capital(section.chapter.replace('-', ' ').lstrip('0'))}: “{section.heading}”."


def report_files(report: Report) -> dict[str, str]:
    page = document(
        "Stud/8 class report", [h.h1["Stud/8 class report"], class_report(report, _in_words)]
    )
    return {"report.html": page, "report.csv": report.csv()}

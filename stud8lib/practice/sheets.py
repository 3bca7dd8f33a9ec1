"""Questions on paper: a worksheet and its key, each one self-contained page of HTML."""

from collections.abc import Callable, Iterator

import htpy as h
from markupsafe import Markup

from stud8lib.coach.rulings import MISTAKES
from stud8lib.practice.worksheet import Worksheet
from stud8lib.questions.base import Question
from stud8lib.questions.parts import AnyPart, Choice, Five
from stud8lib.views import cards
from stud8lib.views.controls import title
from stud8lib.views.houses import how_they_differ
from stud8lib.views.style import stylesheet

LEGEND = (
    "Shaded cards were dealt face down. Seats are numbered clockwise from the"
    " dealer. Tick or write your answers."
)
_GRID_LEGEND = (
    "Each cell has a question's blanks in order, and five cards are given by their ranks."
    " Where suits or an equally good five matter, see the working."
)

Versions = dict[str, list[Question]]  # by letter


def _blank(question: Question, part: AnyPart) -> h.Element:
    if isinstance(part, Choice) and not isinstance(part, Five):
        boxes = [h.span[h.span(".s8-box"), question.worded(one)] for one in part.options]
        return h.p(".s8-blank")[f"{part.label} ", boxes]
    return h.p(".s8-blank")[f"{part.label} ", h.span(".s8-rule")]


def on_paper(number: str, question: Question) -> h.Node:
    blanks = [_blank(question, part) for part in question.parts]
    return [title(f"{number}. {question.prompt}"), question.picture(), blanks]


def in_the_key(number: str, question: Question, with_deal: bool = True) -> h.Node:
    answers = [
        h.div[f"{part.label} ", h.b[cards.prose(part.written(question.answer[part]))]]
        for part in question.parts_due(question.answer)
    ]
    wrong = MISTAKES.get(question.aim)
    return [
        title(f"{number}. {question.prompt}"),
        with_deal and question.picture(),
        h.div(".s8-answers")[answers],
        question.worked_on_paper(),
        h.p(".s8-note")[h.b["Watch for: "], f"{wrong.title}. {wrong.truth}"] if wrong else None,
    ]


def document(name: str, body: h.Node, styles: str = "", look: str = "s8-sheet") -> str:
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title[name],
        h.style[Markup(stylesheet("sheet") + styles)],
    ]
    return str(h.html(lang="en")[head, h.body(class_=["s8", look])[body]])


def _foot(letter: str, words: str) -> str:
    quoted = "".join(f"\\{ord(one):06x}" for one in words)  # a name stays text in CSS too
    return f'@page version-{letter} {{ @bottom-center {{ content: "{quoted}" counter(page); }} }}'


def _dealt(sheet: Worksheet) -> Versions:
    return {letter: sheet.questions(letter) for letter in sheet.letters}


def _versions(
    dealt: Versions, name: str, about: str, intro: h.Node, show: Callable[[str, Question], h.Node]
) -> Iterator[tuple[h.Node, str]]:
    """Each version, with the style that names it at the foot of its pages.

    Not every browser prints that, so each question's number has its version's letter too.
    """
    is_lettered = len(dealt) > 1
    for letter, version in dealt.items():
        heading = f"Stud/8 {name}" + (f", version {letter}" if is_lettered else "")
        questions = [
            h.li[show(f"{letter if is_lettered else ''}{number}", question)]
            for number, question in enumerate(version, 1)
        ]
        section = h.section(style=f"page: version-{letter}")[
            h.header[h.h1[heading], h.p[about]], intro, h.ol(".s8-questions")[questions]
        ]
        yield section, _foot(letter, f"{heading} · {about} · page ")


def _in_brief(question: Question) -> str:
    return " / ".join(
        part.brief(question.answer[part]) for part in question.parts_due(question.answer)
    )


def _marking_grid(dealt: Versions, about: str) -> h.Element:
    """Every answer in one table, whose type shrinks so that it stays on one page."""
    columns = [map(_in_brief, version) for version in dealt.values()]
    rows = [
        h.tr[h.th(scope="row")[number], [h.td[cell] for cell in row]]
        for number, row in enumerate(zip(*columns, strict=True), 1)
    ]
    heads = h.tr[h.td, [h.th(scope="col")[letter] for letter in dealt]]
    points = min(10, 480 / len(rows) / (1 + len(dealt) / 10))
    return h.section[
        h.header[h.h1["Stud/8 marking grid"], h.p[about]],
        h.p(".s8-note")[_GRID_LEGEND],
        h.table(".s8-marking", style=f"font-size: {points:.1f}pt")[h.thead[heads], h.tbody[rows]],
    ]


def worksheet_page(sheet: Worksheet) -> str:
    """The students' sheet. It leaves out the seed, from which anyone could make the key."""
    intro = [h.p(".s8-blank")["Name ", h.span(".s8-rule")], h.p(".s8-note")[LEGEND]]
    rules = how_they_differ(sheet.every_house)
    about = f"Sheet {sheet.code} · House: {sheet.houses}"
    sections, feet = zip(
        *_versions(_dealt(sheet), "worksheet", about, [intro, rules], on_paper), strict=True
    )
    return document(f"Stud/8 worksheet {sheet.code}", sections, "".join(feet))


def key_page(sheet: Worksheet) -> str:
    about = f"Sheet {sheet.code} · Seed {sheet.seed} · House: {sheet.houses}"
    dealt = _dealt(sheet)
    sections, feet = zip(*_versions(dealt, "answer key", about, None, in_the_key), strict=True)
    body: h.Node = [_marking_grid(dealt, about), sections]
    return document(f"Stud/8 answer key, seed {sheet.seed}", body, "".join(feet))


PAGES = {"worksheet.html": worksheet_page, "key.html": key_page}

"""A printed worksheet and its key, each one self-contained page of HTML."""

from collections.abc import Callable

import htpy as h
from markupsafe import Markup

from stud8lib.coach import story
from stud8lib.coach.mistakes import RULES
from stud8lib.coach.questions.parts import AnyPart, Choice, Five
from stud8lib.coach.questions.pots import DividePot
from stud8lib.practice.drills import Drill
from stud8lib.practice.worksheet import Worksheet
from stud8lib.views import cards
from stud8lib.views.controls import lines, title
from stud8lib.views.scenes import picture
from stud8lib.views.style import stylesheet

_LEGEND = (
    "Shaded cards were dealt face down. Seats are numbered clockwise from the"
    " dealer. Tick or write your answers."
)


def _blank(part: AnyPart) -> h.Element:
    if isinstance(part, Choice) and not isinstance(part, Five):
        boxes = [h.span[h.span(".s8-box"), option] for option in part.options]
        return h.p(".s8-blank")[f"{part.label} ", boxes]
    return h.p(".s8-blank")[f"{part.label} ", h.span(".s8-rule")]


def _asked(drill: Drill) -> h.Node:
    return [_blank(part) for part in drill.question.parts]


def _answered(drill: Drill) -> h.Node:
    question = drill.question
    steps: h.Node = lines(question.working())
    if isinstance(question, DividePot):
        steps = [
            h.p[h.b[f"{passage.title}. "], cards.prose(" ".join(passage.lines))]
            for passage in story.ruling(question.result)
        ]

    wrong = RULES[drill.target]
    return [
        h.div(".s8-answers")[
            [
                h.div[f"{p.label} ", h.b[cards.prose(p.written(question.answer[p]))]]
                for p in question.parts
            ]
        ],
        steps,
        h.p(".s8-note")[h.b["Watch for: "], f"{wrong.title}. {wrong.truth}"],
    ]


def _page(sheet: Worksheet, name: str, intro: h.Node, body: Callable[[Drill], h.Node]) -> str:
    label = f"Seed {sheet.seed} · House: {sheet.house.name}"
    foot = f"Stud/8 {name}, seed {sheet.seed}, {sheet.house.name}, page "
    quoted = "".join(f"\\{ord(letter):06x}" for letter in foot)  # a name stays text in CSS too

    def version(letter: str) -> h.Element:
        return h.section[
            h.header[
                h.h1[f"Stud/8 {name}", (f", version {letter}" if sheet.versions > 1 else "")],
                h.p[label],
            ],
            intro,
            h.ol[
                [
                    h.li[title(drill.question.prompt), picture(drill.question), body(drill)]
                    for drill in sheet.drills(letter)
                ]
            ],
        ]

    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title[f"Stud/8 {name}, seed {sheet.seed}"],
        h.style[Markup(stylesheet("sheet") + f':root {{ --s8-foot: "{quoted}"; }}')],
    ]
    return str(h.html(lang="en")[head, h.body(".s8.s8-sheet")[map(version, sheet.letters)]])


def worksheet_page(sheet: Worksheet) -> str:
    intro = [h.p(".s8-blank")["Name ", h.span(".s8-rule")], h.p(".s8-note")[_LEGEND]]
    return _page(sheet, "worksheet", intro, _asked)


def key_page(sheet: Worksheet) -> str:
    return _page(sheet, "answer key", None, _answered)


PAGES = {"worksheet.html": worksheet_page, "key.html": key_page}

"""The screens of an exam or a homework: its front, a question, its end and its score."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

import htpy as h

from stud8lib.game.errors import Stud8Error
from stud8lib.game.notation import cards
from stud8lib.game.words import counted, listed
from stud8lib.practice.marks import by_skill, score
from stud8lib.practice.papers import (
    EXAM_QUESTIONS,
)
from stud8lib.practice.topics import TOPICS
from stud8lib.questions.reply import ANSWER
from stud8lib.views.cards import loose
from stud8lib.views.controls import (
    bar,
    box,
    button,
    copy_button,
    link_to,
    main_bar,
    news,
    note,
    page_link,
    select,
    text_field,
)
from stud8lib.views.houses import how_they_differ
from stud8lib.widgets.question_view import question_view

if TYPE_CHECKING:
    from stud8lib.widgets.exam import Exam

PASS = 0.8  # of the players' check. web/home.js goes by the same mark


def _topic_line(topic: str, right: int, out_of: int) -> h.Element:
    """One topic's score, with a link to where it's taught if it was missed."""
    is_clean = right == out_of
    sign = h.b(role="img", aria_label="right" if is_clean else "missed")["✓" if is_clean else "✗"]
    count = out_of > 1 and h.small[f" {right} of {out_of}"]
    section = next(one.section for one in TOPICS.values() if one.title == topic)
    name = topic if is_clean else link_to(section, topic)
    return h.li(class_="s8-right" if is_clean else "s8-wrong")[sign, " ", name, count]


def _finishing_line(right: int, out_of: int) -> h.Element:
    """The end of the players' check, which is the end of the lesson too."""
    said = "You can read a split pot" if right >= PASS * out_of else "You've finished the lesson"
    missed = "What you missed will come back in Practice." if right < out_of else ""
    return h.div(".s8-felt.s8-finish", data_say=True)[
        loose(cards("5c 4d 3s 2h As")),
        h.p(".s8-headline")[h.b[said]],
        h.p[f"You got {right} of {out_of} right. {missed}"],
    ]


def _copy_button(exam: Exam) -> h.Node:
    with suppress(Stud8Error):  # it needs a name
        return copy_button("Copy it as text", exam.hand_in.code)
    return None


def _front(exam: Exam) -> h.Node:
    if not exam.paper_link:
        return choice()
    if exam.claimed:
        return _is_this_you(exam)
    paper = exam.questions
    terms = f"{counted(len(paper), 'question')}. House rules: {paper.sheet.houses}."
    name = "" if exam.is_covered else exam.typed("name")
    return [
        box("", paper.title or "Homework", f"{terms} At the end, you'll hand it in."),
        how_they_differ(paper.sheet.every_house),
        h.div(data_enter="begin")[
            bar(
                text_field("Your name", "name", name, exam.message("name")),
                button("Start the homework", "begin", primary=True, data_focus=True),
            )
        ],
        note(
            "Type your name as your teacher knows it, since you can't change it later."
            " If you already have a paper on this computer, the same name brings it back."
        ),
    ]


def _is_this_you(exam: Exam) -> h.Node:
    name, free = exam.claimed, exam.free_name
    said = f"Someone called {name} already has a paper for this homework on this computer."
    return [
        box("", "Is this you?", said),
        h.div(".s8-options")[
            button("Yes, open my paper", "claim", "mine"),
            button(f"No, give me a blank one, as {free}", "claim", "blank"),
            button("Let me change the name", "claim", data_focus=True),
        ],
        note("A name with a number is a separate paper, with its own row in the gradebook."),
    ]


def choice() -> h.Element:
    return h.div(".s8-options")[
        button("Take the players' check: 10 questions", "new", "check", primary=True),
        button(f"Sit the dealers' exam: {EXAM_QUESTIONS} questions", "new"),
    ]


def _whose(exam: Exam) -> h.Node:
    """Name the student, beside a button that puts their paper away for the next one."""
    return (
        exam.is_private
        and h.div(".s8-whose")[
            h.span[f"{exam.student}'s paper"],
            button("Switch student", "restart", data_key="switch"),
        ]
    )


def _question(exam: Exam) -> h.Node:
    total = len(exam.questions)
    numbers = {
        str(n): f"{n + 1} of {total}{' •' if n != exam.step and _is_begun(exam, n) else ''}"
        for n in range(total)
    }
    buttons = main_bar(
        button("Skip", "step", exam.step + 1, data_key="skip", data_once=True),
        button("Answer", "check", exam.step, primary=True, data_focus=True),
    )
    which = [select("Question ", "question", str(exam.step), numbers), _whose(exam)]
    return question_view(exam.reply, None, exam.prefix, which, buttons=buttons)


def _is_begun(exam: Exam, step: int) -> bool:
    """Whether anything is entered for a question. It doesn't deal it, which would be slow."""
    entries = {**exam.entries.picks, **exam.form}
    is_entered = any(one for name, one in entries.items() if name.startswith(f"{ANSWER}{step}:"))
    return is_entered or bool(exam.parked.get(str(step), (False, ()))[1])


def _end(exam: Exam) -> h.Node:
    blank = [n for n in range(len(exam.questions)) if not exam.answer_at(n)]
    begun = (n for n in range(len(exam.questions)) if n not in blank)
    unpushed = [n for n in begun if exam.at_step(n).reply.left_in_the_middle]
    open_ones = {"Not answered": blank, "With chips still in the middle": unpushed}
    said = " ".join(
        f"{how}: {listed(n + 1 for n in steps)}." for how, steps in open_ones.items() if steps
    )
    is_whole, first_open = not said, min(blank + unpushed, default=exam.step)
    said = said or "You've answered them all."
    return [
        _whose(exam),
        box(
            "",
            "That was the last question",
            f"{said} Once you finish, you can't change your answers.",
        ),
        bar(
            button("Finish", "finish", primary=is_whole, data_focus=True, data_once=True),
            button("Go back", "step", first_open, primary=not is_whole),
        ),
    ]


def _result(exam: Exam) -> h.Node:
    """The score, a tick or a cross for each topic, and one thing to do next."""
    right, out_of = score(exam.marks)
    said = f"This is {exam.student}'s paper." if exam.student else ""
    topics = [_topic_line(title, *one) for title, one in by_skill(exam.marks).items()]
    handing_in = [
        h.div(data_enter="save")[
            bar(
                not exam.student and exam.text_field("Your name", "name"),
                button("Download my hand-in", "save", primary=True),
                _copy_button(exam),
            )
        ],
        news(exam.news),
    ]
    onward = [
        not exam.is_homework and page_link("Play a hand", "play-a-hand", not exam.misses),
        bool(exam.misses) and button("Go over your misses", "miss", exam.misses[0], primary=True),
    ]
    scored = box("right" if right == out_of else "", f"You got {right} of {out_of} right", said)
    is_going_over = bool(exam.misses) and not exam.is_at_the_score
    return [
        h.div(data_show="score")[
            _finishing_line(right, out_of) if exam.is_the_check else scored,
            exam.is_homework and handing_in,
            h.ul(".s8-topics")[topics],
            not is_going_over and (exam.misses or not exam.is_homework) and main_bar(onward),
        ],
        is_going_over and exam.going_over(),
        exam.is_homework and bar(button("Done, next student", "restart", primary=True)),
    ]


def screen(exam: Exam) -> h.Node:
    if exam.is_sitting:
        return _end(exam) if exam.is_at_the_end else _question(exam)
    return _result(exam) if exam.is_over and not exam.is_covered else _front(exam)

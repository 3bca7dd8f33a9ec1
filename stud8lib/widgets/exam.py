"""The exam, and a teacher's homework: a paper with no labels, hints or verdicts until its end."""

from __future__ import annotations

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Any, Self

import htpy as h

from stud8lib.game.errors import IllegalInput, Stud8Error, located
from stud8lib.game.houses import House
from stud8lib.game.notation import cards
from stud8lib.game.showdown import NAME_LIMIT
from stud8lib.game.words import counted, listed
from stud8lib.practice.drills import seed_at
from stud8lib.practice.hand_ins import HandIn, student_name
from stud8lib.practice.marks import by_skill, score
from stud8lib.practice.papers import PLAYERS_CHECK, Paper, players_check, read_paper_link
from stud8lib.practice.topics import TOPICS
from stud8lib.practice.worksheet import plan_worksheet
from stud8lib.questions.reply import ANSWER
from stud8lib.questions.written import Written, written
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
from stud8lib.views.interaction import Event, kept, live
from stud8lib.widgets.base import Work, as_work
from stud8lib.widgets.house_choice import choice_of
from stud8lib.widgets.question_view import question_view
from stud8lib.widgets.sitting import Sitting

QUESTIONS = 20
PASS = 0.8  # of the players' check. web/home.js goes by the same mark
PAPERS, VERSION = "paper/", 1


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


@dataclass(frozen=True)
class Exam(Sitting):
    """A paper to sit. Students can share a computer, so each homework is stored by name too."""

    kind = "exam"
    live_only = "This sets a test or a homework, and marks it at the end."
    paper_link: str = kept("")
    is_homework: bool = kept(False)
    has_begun: bool = kept(False)
    is_at_the_end: bool = kept(False)  # past the last question, and not yet handed in
    is_at_the_score: bool = kept(False)  # they've finished, and not yet asked to see their misses
    finished_at: int = kept(0)
    student: str = kept("")  # who is sitting the homework. It never changes once they've begun
    opened_as: str = kept("")  # what they typed to get it back: "ann 2" for an imported copy
    is_covered: bool = False  # it's finished, and whoever is here may not be its student
    claimed: str = ""  # a name that has a paper here already, while we ask if it's theirs
    papers: Mapping[str, str] = field(default_factory=dict)  # every student's, as they are stored

    @cached_property
    def questions(self) -> Paper:
        if not self.paper_link:
            raise IllegalInput("Start the exam first.")
        return read_paper_link(self.paper_link)

    def topic_of(self, step: int) -> str:
        return self.questions.topic(step)

    @property
    def link(self) -> str:
        return self.paper_link if self.is_homework else ""

    @property
    def is_sitting(self) -> bool:
        return self.has_begun and not self.is_over

    @property
    def is_private(self) -> bool:
        return bool(self.student)

    @property
    def given_work(self) -> Work:
        return {"paper_link": self.paper_link, "is_homework": True} if self.is_homework else {}

    @property
    def storage(self) -> tuple[str, ...]:
        return (*super().storage, PAPERS)

    @property
    def _entry_name(self) -> str:
        """Where this student's paper is stored: under the link's checksum, and their name."""
        checksum = self.paper_link.rpartition(".")[2]
        return f"{PAPERS}{checksum}/{self.opened_as or self.student.casefold()}"

    @property
    def _entry(self) -> dict[str, str]:
        paper = {"version": VERSION, "work": self.work}
        return {self._entry_name: json.dumps(paper, separators=(",", ":"))}

    def resumed(self) -> Self:
        return replace(super().resumed(), is_covered=self.is_over and self.is_private)

    def update(self, event: Event) -> Self:
        """Whatever a student does is stored under their name. A covered paper is put away first."""
        if event.is_passive:
            return super().update(event)
        if self.is_covered:
            return self._opened(self.paper_link).update(event)
        after = super().update(event)
        if not after.student:
            return after
        after = replace(after, papers={**after.papers, **after._entry})
        is_act = event.action != "link" and "put" not in after.effects
        return after.doing(put=after._entry) if is_act else after

    @property
    def _is_the_check(self) -> bool:
        return not self.is_homework and self.questions.title == PLAYERS_CHECK

    def _with_score_stored(self) -> Self:
        """Store the score of a finished players' check, for the front page to show."""
        if not (self.is_over and self._is_the_check):
            return self
        right, out_of = score(self.marks)
        scored = {"version": VERSION, "right": right, "out_of": out_of}
        return self.doing(put={"check": json.dumps(scored)})

    def _with_stored_paper(self) -> Self:
        try:
            saved = as_work(json.loads(self.papers[self._entry_name]))
            if saved["version"] == VERSION:
                return self.with_work({**self.work, **saved["work"], "opened_as": self.opened_as})
        except (ValueError, TypeError, KeyError):
            pass
        raise IllegalInput(
            "The paper saved under this name is damaged, or from a newer edition of the book."
            " You can still have a blank one.",
        )

    def on_stored(self, event: Event) -> Self:
        """Take in the stored papers, and follow this student's if another tab has changed it."""
        papers = {name: text for name, text in event.data.items() if name.startswith(PAPERS)}
        known = {} if event.value == "all" else self.papers
        after = replace(super().on_stored(event), papers={**known, **papers})
        return after._with_stored_paper() if self.student and self._entry_name in papers else after

    def with_value(self, value: Any) -> Self:
        """Open the homework that has this link."""
        return self if value == self.value else self._opened(str(value))

    def _with_paper(self, paper: Paper, is_homework: bool) -> Self:
        fresh = replace(self.begun(), finished_at=0, has_begun=False, is_at_the_end=False)
        papers = {**self._entry, **self.papers} if self.student else self.papers
        fresh = replace(fresh, student="", opened_as="", is_covered=False, papers=papers)
        fresh = replace(fresh, claimed="")
        fresh = replace(fresh, form={k: text for k, text in fresh.form.items() if k != "name"})
        fresh = replace(fresh, paper_link=paper.link, is_homework=is_homework)
        said = "Your last paper has been set aside." if self.is_sitting else ""
        is_lost = self.has_begun and not self.is_private
        return fresh.losing("your last paper", said) if is_lost else fresh

    def _opened(self, link: str) -> Self:
        return self._with_paper(read_paper_link(link), is_homework=True)

    def on_arrive(self, event: Event) -> Self:
        """Ask who's there again, since a new visit may be another student's."""
        return self._opened(self.paper_link) if self.is_homework else self._with_score_stored()

    def on_link(self, event: Event) -> Self:
        return self._opened(event.value) if "=" in event.value else self

    def on_paste(self, event: Event) -> Self:
        with located("link"):
            return self._opened(self.typed("link"))

    def on_new(self, event: Event) -> Self:
        """Deal a new exam, or the players' check if the value is `check`."""
        house, chip, seed = self.house, self.houses.chip, seed_at(event.now, "exam")
        paper = Paper("The exam", plan_worksheet(seed, "", QUESTIONS, 1, house, chip))
        if event.value == "check":
            paper = players_check(event.now, house, chip)
        return self._with_paper(paper, is_homework=False).on_begin(event)

    def on_edit(self, event: Event) -> Self:
        chosen = event.fields.get("question")
        return self._moved_to(int(chosen)) if chosen else super().on_edit(event)

    def on_choose(self, event: Event) -> Self:
        """Pick an option. Nothing is marked until the paper is over, even after one tap."""
        if self.is_over:
            return super().on_choose(event)
        return self.with_reply(self.reply.on_choose(event))

    def _has_a_paper(self, student: str) -> bool:
        return replace(self, student=student)._entry_name in self.papers

    @property
    def _free_name(self) -> str:
        """What a second student with the claimed name can go by: Sam 2, or else Sam 3."""
        names = (f"{self.claimed[: NAME_LIMIT - 4]} {number}" for number in count(2))
        return next(name for name in names if not self._has_a_paper(name))

    def on_begin(self, event: Event) -> Self:
        """Start the paper. If the name has one already, ask first whose that is."""
        if self.has_begun or not self.paper_link:
            return self
        student = student_name(self.typed("name")) if self.is_homework else ""
        if self._has_a_paper(student):
            return replace(self, claimed=student)
        return replace(self, has_begun=True, student=student)

    def on_claim(self, event: Event) -> Self:
        """Give the claimed name its paper back, a `blank` one, or the chance to be changed."""
        if not (self.claimed and event.value):
            return replace(self, claimed="")
        begun = replace(self, has_begun=True, claimed="")
        if event.value == "blank":
            return replace(begun, student=self._free_name)
        theirs = replace(begun, student=self.claimed, opened_as=self.claimed.casefold())
        return replace(theirs._with_stored_paper(), is_covered=False)

    def _moved_to(self, step: int) -> Self:
        if not self.is_sitting:
            return self
        return replace(self.at_step(step), is_at_the_end=step >= len(self.questions))

    def on_step(self, event: Event) -> Self:
        return self._moved_to(int(event.value))

    def on_check(self, event: Event) -> Self:
        """Move on if the answer is whole. It's marked only once the paper is over."""
        if self.is_over:
            return super().on_check(event)
        if event.value not in ("", str(self.step)):
            return self  # the second half of a double tap
        given = self.with_reply(self.reply.on_check(event))
        if given.entries.checked is None:
            return given
        return given.entering(checked=None, misses=0, focus="")._moved_to(self.step + 1)

    def _answer_at(self, step: int) -> Written:
        with suppress(Stud8Error):
            return written(self.at_step(step).reply.with_fives_completed().given())
        return ()

    def on_finish(self, event: Event) -> Self:
        if not self.is_sitting:
            return self
        answers = tuple(map(self._answer_at, range(len(self.questions))))
        finished = replace(self, finished_at=event.now, is_at_the_score=True)
        return finished.ended(answers, event.now)._with_score_stored()

    def on_miss(self, event: Event) -> Self:
        return replace(super().on_miss(event), is_at_the_score=False)

    @property
    def hand_in(self) -> HandIn:
        """What goes to the teacher. A paper from an early edition asks for its name at the end."""
        name = self.student or student_name(self.typed("name"))
        return HandIn(name, self.paper_link, self.answers, self.finished_at)

    def on_save(self, event: Event) -> Self:
        name = self.hand_in.file_name
        saved = self.downloading(name, self.hand_in.text)
        return replace(
            saved,
            news=f"Look for {name} in your downloads, and send it to your teacher."
            " If it isn't there, copy your hand-in as text and send that.",
        )

    def _copy_button(self) -> h.Node:
        with suppress(Stud8Error):  # it needs a name
            return copy_button("Copy it as text", self.hand_in.code)
        return None

    def _front(self) -> h.Node:
        if not self.paper_link:
            return self._choice()
        if self.claimed:
            return self._is_this_you()
        paper = self.questions
        terms = f"{counted(len(paper), 'question')}. House rules: {paper.sheet.houses}."
        name = "" if self.is_covered else self.typed("name")
        return [
            box("", paper.title or "Homework", f"{terms} At the end, you'll hand it in."),
            how_they_differ(paper.sheet.every_house),
            h.div(data_enter="begin")[
                bar(
                    text_field("Your name", "name", name, self.message("name")),
                    button("Start the homework", "begin", primary=True, data_focus=True),
                )
            ],
            note(
                "Type your name as your teacher knows it, since you can't change it later."
                " If you already have a paper on this computer, the same name brings it back."
            ),
        ]

    def _is_this_you(self) -> h.Node:
        name, free = self.claimed, self._free_name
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

    def _choice(self) -> h.Element:
        return h.div(".s8-options")[
            button("Take the players' check: 10 questions", "new", "check", primary=True),
            button(f"Sit the dealers' exam: {QUESTIONS} questions", "new"),
        ]

    def _whose(self) -> h.Node:
        """Name the student, beside a button that puts their paper away for the next one."""
        return (
            self.is_private
            and h.div(".s8-whose")[
                h.span[f"{self.student}'s paper"],
                button("Switch student", "restart", data_key="switch"),
            ]
        )

    def _question(self) -> h.Node:
        total = len(self.questions)
        numbers = {
            str(n): f"{n + 1} of {total}{' •' if n != self.step and self._is_begun(n) else ''}"
            for n in range(total)
        }
        buttons = main_bar(
            button("Skip", "step", self.step + 1, data_key="skip", data_once=True),
            button("Answer", "check", self.step, primary=True, data_focus=True),
        )
        which = [select("Question ", "question", str(self.step), numbers), self._whose()]
        return question_view(self.reply, None, self.prefix, which, buttons=buttons)

    def _is_begun(self, step: int) -> bool:
        """Whether anything is entered for a question. It doesn't deal it, which would be slow."""
        entries = {**self.entries.picks, **self.form}
        is_entered = any(
            one for name, one in entries.items() if name.startswith(f"{ANSWER}{step}:")
        )
        return is_entered or bool(self.parked.get(str(step), (False, ()))[1])

    def _end(self) -> h.Node:
        blank = [n for n in range(len(self.questions)) if not self._answer_at(n)]
        begun = (n for n in range(len(self.questions)) if n not in blank)
        unpushed = [n for n in begun if self.at_step(n).reply.left_in_the_middle]
        open_ones = {"Not answered": blank, "With chips still in the middle": unpushed}
        said = " ".join(
            f"{how}: {listed(n + 1 for n in steps)}." for how, steps in open_ones.items() if steps
        )
        is_whole, first_open = not said, min(blank + unpushed, default=self.step)
        said = said or "You've answered them all."
        return [
            self._whose(),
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

    def _result(self) -> h.Node:
        """The score, a tick or a cross for each topic, and one thing to do next."""
        right, out_of = score(self.marks)
        said = f"This is {self.student}'s paper." if self.student else ""
        topics = [_topic_line(title, *one) for title, one in by_skill(self.marks).items()]
        handing_in = [
            h.div(data_enter="save")[
                bar(
                    not self.student and self.text_field("Your name", "name"),
                    button("Download my hand-in", "save", primary=True),
                    self._copy_button(),
                )
            ],
            news(self.news),
        ]
        onward = [
            not self.is_homework and page_link("Play a hand", "play-a-hand", not self.misses),
            bool(self.misses)
            and button("Go over your misses", "miss", self.misses[0], primary=True),
        ]
        scored = box("right" if right == out_of else "", f"You got {right} of {out_of} right", said)
        is_going_over = bool(self.misses) and not self.is_at_the_score
        return [
            h.div(data_show="score")[
                _finishing_line(right, out_of) if self._is_the_check else scored,
                self.is_homework and handing_in,
                h.ul(".s8-topics")[topics],
                not is_going_over and (self.misses or not self.is_homework) and main_bar(onward),
            ],
            is_going_over and self.going_over(),
            self.is_homework and bar(button("Done, next student", "restart", primary=True)),
        ]

    def menu(self) -> h.Node:
        paste = self.text_field("A homework's link", "link", data_enter="paste")
        return not self.is_sitting and [
            bool(self.paper_link) and self._choice(),
            bar(self.house_field()),
            bar(paste, button("Open", "paste")),
        ]

    def view(self) -> h.Node:
        if self.is_sitting:
            return h.div(".s8-sitting")[self._end() if self.is_at_the_end else self._question()]
        is_on_show = self.is_over and not self.is_covered
        return h.div(".s8-sitting")[self._result() if is_on_show else self._front()]


@live
def exam(rules: str | House | None = None) -> Exam:
    """Set the reader a fresh exam. This widget also opens the links that `homework` makes.

    >>> widgets.exam()
    """
    return Exam(houses=choice_of(rules))

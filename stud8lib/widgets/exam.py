"""The exam, and a teacher's homework: a paper with no labels, hints or verdicts until its end."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any, Self

import htpy as h

from stud8lib.game.errors import IllegalInput, MalformedInput, Stud8Error, located
from stud8lib.game.houses import House
from stud8lib.game.showdown import NAME_LIMIT
from stud8lib.practice.drills import seed_at
from stud8lib.practice.hand_ins import HandIn, student_name
from stud8lib.practice.marks import score
from stud8lib.practice.papers import (
    EXAM_QUESTIONS,
    PLAYERS_CHECK,
    Paper,
    players_check,
    read_paper_link,
)
from stud8lib.practice.worksheet import plan_worksheet
from stud8lib.questions.written import Written, written
from stud8lib.views.controls import (
    bar,
    button,
)
from stud8lib.views.interaction import Event, kept, live
from stud8lib.widgets.exam_view import choice, screen
from stud8lib.widgets.house_choice import choice_of
from stud8lib.widgets.records import Work, read_record, write_record
from stud8lib.widgets.sitting import Sitting

PAPERS = "paper/"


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

    def _entry(self, name: str = "") -> str:
        """Where a paper is stored: under the link's checksum, and this name or the student's."""
        checksum = self.paper_link.rpartition(".")[2]
        return f"{PAPERS}{checksum}/{(name or self.opened_as or self.student).casefold()}"

    def resumed(self) -> Self:
        return replace(super().resumed(), is_covered=self.is_over and self.is_private)

    def update(self, event: Event) -> Self:
        """Whatever a student does is stored under their name. A covered paper is put away first."""
        if event.is_passive:
            return super().update(event)
        if self.is_covered:
            return self._opened(self.paper_link).update(event)
        after = super().update(event)
        return after._filed() if after.student else after

    def _filed(self) -> Self:
        return self.doing(put={self._entry(): write_record(self.work)})

    @property
    def is_the_check(self) -> bool:
        return not self.is_homework and self.questions.title == PLAYERS_CHECK

    def _with_score_stored(self) -> Self:
        """Store the score of a finished players' check, for the front page to show."""
        if not (self.is_over and self.is_the_check):
            return self
        right, out_of = score(self.marks)
        scored = {"version": 1, "right": right, "out_of": out_of}
        return self.doing(put={"check": json.dumps(scored)})

    def _with_stored_paper(self) -> Self:
        try:
            saved = read_record(self.shelf.get(self._entry(), ""), self.work)
        except MalformedInput as error:
            raise IllegalInput(
                "The paper saved under this name is damaged, or from a newer edition of the book."
                " You can still have a blank one.",
            ) from error
        return self.with_work({**self.work, **saved.work, "opened_as": self.opened_as})

    def on_stored(self, event: Event) -> Self:
        """Follow this student's paper if another tab has changed it."""
        after = super().on_stored(event)
        return after._with_stored_paper() if self.student and self._entry() in event.data else after

    def with_value(self, value: Any) -> Self:
        """Open the homework that has this link."""
        return self if value == self.value else self._opened(str(value))

    def _with_paper(self, paper: Paper, is_homework: bool) -> Self:
        left = self._filed() if self.student and self._entry() not in self.shelf else self
        fresh = replace(left.begun(), finished_at=0, has_begun=False, is_at_the_end=False)
        fresh = replace(fresh, student="", opened_as="", is_covered=False, claimed="")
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
        paper = Paper("The exam", plan_worksheet(seed, "", EXAM_QUESTIONS, 1, house, chip))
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

    @property
    def free_name(self) -> str:
        """What a second student with the claimed name can go by: Sam 2, or else Sam 3."""
        names = (f"{self.claimed[: NAME_LIMIT - 4]} {number}" for number in count(2))
        return next(name for name in names if self._entry(name) not in self.shelf)

    def on_begin(self, event: Event) -> Self:
        """Start the paper. If the name has one already, ask first whose that is."""
        if self.has_begun or not self.paper_link:
            return self
        student = student_name(self.typed("name")) if self.is_homework else ""
        if student and self._entry(student) in self.shelf:
            return replace(self, claimed=student)
        return replace(self, has_begun=True, student=student)

    def on_claim(self, event: Event) -> Self:
        """Give the claimed name its paper back, a `blank` one, or the chance to be changed."""
        if not (self.claimed and event.value):
            return replace(self, claimed="")
        begun = replace(self, has_begun=True, claimed="")
        if event.value == "blank":
            return replace(begun, student=self.free_name)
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

    def answer_at(self, step: int) -> Written:
        with suppress(Stud8Error):
            return written(self.at_step(step).reply.with_fives_completed().given())
        return ()

    def on_finish(self, event: Event) -> Self:
        if not self.is_sitting:
            return self
        answers = tuple(map(self.answer_at, range(len(self.questions))))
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

    def menu(self) -> h.Node:
        paste = self.text_field("A homework's link", "link", data_enter="paste")
        return not self.is_sitting and [
            bool(self.paper_link) and choice(),
            bar(self.house_field()),
            bar(paste, button("Open", "paste")),
        ]

    def view(self) -> h.Node:
        return h.div(".s8-sitting")[screen(self)]


@live
def exam(rules: str | House | None = None) -> Exam:
    """Set the reader a fresh exam. This widget also opens the links that `homework` makes.

    >>> widgets.exam()
    """
    return Exam(houses=choice_of(rules))

"""The exam, and a teacher's homework: a paper with no labels, hints or verdicts until its end."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import htpy as h

from stud8lib.game.errors import IllegalInput, Stud8Error, located
from stud8lib.game.houses import House
from stud8lib.game.words import counted, listed
from stud8lib.practice.editions import seed_at
from stud8lib.practice.hand_ins import HandIn, student_name
from stud8lib.practice.papers import Paper, Written, read_paper_link, score, written
from stud8lib.practice.worksheet import plan_worksheet
from stud8lib.views.controls import bar, button, fold, news, note
from stud8lib.views.results import skills_table
from stud8lib.views.verdicts import box
from stud8lib.widgets.base import Effects, Event, Loss, Work, as_work, kept
from stud8lib.widgets.parts.house_choice import HouseChoice, fixed
from stud8lib.widgets.parts.sitting import Sitting

QUESTIONS = 20
PAPERS, VERSION = "paper/", 1


@dataclass(frozen=True)
class Exam(Sitting, HouseChoice):
    """Students can share a computer, so each one's homework is also stored under their name."""

    kind = "exam"
    paper_link: str = kept("")
    is_homework: bool = kept(False)
    has_begun: bool = kept(False)
    is_at_the_end: bool = kept(False)  # past the last question, and not yet handed in
    student: str = kept("")  # who is sitting the homework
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
        """A link ends with its checksum."""
        return f"{PAPERS}{self.paper_link.rpartition('.')[2]}/{self.student.casefold()}"

    def update(self, event: Event) -> Self:
        after = super().update(event)
        if not after.student or event.action == "stored":
            return after
        paper = json.dumps({"version": VERSION, "work": after.work}, separators=(",", ":"))
        return replace(after, papers={**after.papers, after._entry_name: paper})

    def _with_stored_paper(self) -> Self:
        try:
            saved = as_work(json.loads(self.papers[self._entry_name]))
            if saved["version"] == VERSION:
                return replace(self, **saved["work"] | {"student": self.student}).resumed()
        except (ValueError, TypeError, KeyError):
            pass
        raise IllegalInput(
            "The paper saved under this name is damaged, or from a newer edition of the book."
            " For a blank one, add an initial to your name.",
            "name",
        )

    def on_stored(self, event: Event) -> Self:
        """A paper that its student has taken further in another tab moves on here too."""
        papers = {name: text for name, text in event.data.items() if name.startswith(PAPERS)}
        known = {} if event.value == "all" else self.papers
        after = replace(super().on_stored(event), papers={**known, **papers})
        return after._with_stored_paper() if self.student and self._entry_name in papers else after

    def with_value(self, value: Any) -> Self:
        """The link to a homework."""
        return self if value == self.value else self._opened(str(value))

    def loss(self, event: Event) -> Loss | None:
        is_leaving = event.action in ("new", "link", "paste", "arrive")
        if not (is_leaving and self.has_begun) or self.is_private:
            return None
        return Loss(
            "your last paper", "Your last paper has been set aside." if self.is_sitting else ""
        )

    def _with_paper(self, paper: Paper, is_homework: bool) -> Self:
        fresh = replace(self.begun(0), has_begun=False, is_at_the_end=False, student="")
        fresh = replace(fresh, form={k: text for k, text in fresh.form.items() if k != "name"})
        return replace(fresh, paper_link=paper.link, is_homework=is_homework)

    def _opened(self, link: str) -> Self:
        return self._with_paper(read_paper_link(link), is_homework=True)

    def on_arrive(self, event: Event) -> Self:
        """It may be another student, so ask who."""
        return self._opened(self.paper_link) if self.is_homework else self

    def on_link(self, event: Event) -> Self:
        return self._opened(event.value) if "=" in event.value else self

    def on_paste(self, event: Event) -> Self:
        with located("link"):
            return self._opened(self.typed("link"))

    def on_new(self, event: Event) -> Self:
        seed = seed_at(event.now, "exam")
        sheet = plan_worksheet(seed, "", QUESTIONS, 1, self.house, self.chip)
        return self._with_paper(Paper("The exam", sheet), is_homework=False).on_begin(event)

    def on_begin(self, event: Event) -> Self:
        if self.has_begun or not self.paper_link:
            return self
        student = student_name(self.typed("name")) if self.is_homework else ""
        begun = replace(self, has_begun=True, student=student)
        begun = begun._with_stored_paper() if begun._entry_name in self.papers else begun
        return replace(begun, shown_at=event.now)

    def on_tick(self, event: Event) -> Self:
        return replace(self, shown_at=self.shown_at or event.now)

    def _moved_to(self, step: int, now: int) -> Self:
        if not self.is_sitting:
            return self
        timed = replace(self, shown_at=now) if self.is_at_the_end else self.clocked(now)
        return replace(timed.at_step(step), is_at_the_end=step >= len(self.questions))

    def on_step(self, event: Event) -> Self:
        return self._moved_to(int(event.value), event.now)

    def on_check(self, event: Event) -> Self:
        """While the paper is being sat, a whole answer just leads on to the next question."""
        marked = super().on_check(event)
        if self.is_over or marked.checked is None:
            return marked
        return replace(marked, solved=(), checked=None, focus="")._moved_to(
            self.step + 1, event.now
        )

    def _answer_at(self, step: int) -> Written:
        with suppress(Stud8Error):
            return written(self.at_step(step).with_fives_completed().given())
        return ()

    def on_finish(self, event: Event) -> Self:
        if not self.is_sitting:
            return self
        return self.ended(tuple(map(self._answer_at, range(len(self.questions)))))

    @property
    def hand_in(self) -> HandIn:
        seconds = tuple(round(one.seconds, 1) for one in self.marks)
        return HandIn(student_name(self.typed("name")), self.paper_link, self.answers, seconds)

    def on_save(self, event: Event) -> Self:
        return replace(
            self, news=f"Saved {self.hand_in.file_name}. Send that file to your teacher."
        )

    def effects(self, event: Event) -> Effects:
        effects = dict(super().effects(event))
        is_act = event.action not in ("stored", "resume", "other-tab", "page", "link")
        if is_act and self._entry_name in self.papers:
            effects.setdefault("put", {self._entry_name: self.papers[self._entry_name]})
        if event.action == "save" and not self.error[1]:
            effects["download"] = {"name": self.hand_in.file_name, "text": self.hand_in.text}
        return effects | dict(self.misses_stored(event.now) if event.action == "finish" else {})

    def main_buttons(self, beside: h.Node) -> h.Node:
        if self.is_over:
            return super().main_buttons(beside)
        is_last = self.step + 1 == len(self.questions)  # when a second tap could land on Finish
        return [button("Answer", "check", primary=True, data_focus=True, data_once=is_last), beside]

    def _front(self) -> h.Node:
        if not self.paper_link:
            return bar(button("Start the exam", "new", primary=True), self.house_field())
        paper = self.questions
        terms = f"{counted(len(paper), 'question')}. House rules: {paper.sheet.house.name}."
        return [
            box("", paper.title or "Homework", f"{terms} At the end you save a file to hand in."),
            h.div(data_enter="begin")[
                bar(
                    self.text_field("Your name", "name"),
                    button("Start the homework", "begin", primary=True),
                )
            ],
            note("If you've already started on this computer, type the same name to carry on."),
            bar(button("Take the exam instead", "new")),
        ]

    def _question(self) -> h.Node:
        whose = f" · {self.student}'s paper" if self.student else ""
        return h.div(data_tick=None if self.shown_at else 0)[
            self.asked(
                button("Back", "step", self.step - 1, enabled=self.step > 0, data_key="back"),
                button("Skip", "step", self.step + 1, data_key="skip"),
                key=self.prefix,
                steps=note(f"Question {self.step + 1} of {len(self.questions)}{whose}"),
                summary="",
            )
        ]

    def _end(self) -> h.Node:
        blank = [n for n in range(len(self.questions)) if not self._answer_at(n)]
        begun = (n for n in range(len(self.questions)) if n not in blank)
        unpushed = [n for n in begun if self.at_step(n).left_in_the_middle]
        open_ones = {"Not answered": blank, "With chips still in the middle": unpushed}
        said = " ".join(
            f"{how}: {listed(n + 1 for n in steps)}." for how, steps in open_ones.items() if steps
        )
        said = said or "Every one is answered."
        return [
            box("", "That was the last question", f"{said} Once you finish, no answer can change."),
            bar(
                button("Finish", "finish", primary=True, data_focus=True, data_once=True),
                button("Go back", "step", min(blank + unpushed, default=self.step)),
            ),
        ]

    def _result(self) -> h.Node:
        right, asked, _ = score(self.marks)
        handing_in = [
            h.div(data_enter="save")[
                bar(
                    self.text_field("Your name", "name"),
                    button("Save my hand-in", "save", primary=True),
                )
            ],
            news(self.news),
        ]
        return [
            box(
                "right" if right == asked else "",
                f"{right} of {asked} right",
                f"That is {right / asked:.0%}.",
            ),
            self.is_homework and handing_in,
            skills_table(self.marks),
            self.going_over(),
            h.div(".s8-group")[bar(button("Sit a fresh exam", "new"), self.house_field())],
        ]

    def view(self) -> h.Node:
        if self.is_sitting:
            return h.div(".s8-sitting")[self._end() if self.is_at_the_end else self._question()]
        paste = bar(self.text_field("Link", "link", data_enter="paste"), button("Open", "paste"))
        return [
            h.div(".s8-sitting")[self._result() if self.is_over else self._front()],
            fold("Open a homework link", paste),
        ]


def exam(rules: str | House | None = None) -> Exam:
    """Twenty fresh questions from across the book. It also opens the links of `homework`."""
    return Exam(given_house=fixed(rules))

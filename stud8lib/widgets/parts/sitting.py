"""The part of a widget that takes a run of answers with no verdicts, and then goes over them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import htpy as h

from stud8lib.game.words import counted
from stud8lib.practice.hand_ins import MOST_SECONDS
from stud8lib.practice.papers import Marked, Written, read_written, to_read_again, verdict_on
from stud8lib.practice.progress import attempt_at
from stud8lib.views.controls import button, note, title
from stud8lib.views.verdicts import box, link_to
from stud8lib.widgets.base import Effects, Event, kept
from stud8lib.widgets.parts.series import Series


@dataclass(frozen=True, kw_only=True)
class Sitting(Series):
    answers: tuple[Written, ...] = kept(())  # as they were handed in. An empty one is a blank
    spent: Mapping[str, int] = kept({})  # milliseconds, by step
    is_over: bool = kept(False)
    shown_at: int = 0  # when the clock was last read. Time away from the page does not count

    @property
    def is_finished(self) -> None:
        return None

    @property
    def on_paper(self) -> tuple[()]:
        """Its questions are dealt only when a reader starts it, so there are none to print."""
        return ()

    @property
    def is_tall(self) -> bool:
        """Buttons that stayed in view would cover the result."""
        return super().is_tall and not self.is_over

    def topic_of(self, step: int) -> str:
        return self.questions[step].topic

    @cached_property
    def marks(self) -> list[Marked]:
        def marked(step: int, answer: Written) -> Marked:
            verdict = verdict_on(self.questions[step], answer)
            return Marked(self.topic_of(step), verdict, self.spent.get(str(step), 0) / 1000)

        return [marked(step, answer) for step, answer in enumerate(self.answers)]

    @property
    def value(self) -> Any:
        """Each question's topic, verdict and seconds, once it is over."""
        return self.marks if self.is_over else None

    @property
    def misses(self) -> list[int]:
        return [step for step, one in enumerate(self.marks) if not one.right]

    def resumed(self) -> Self:
        return replace(super().resumed(), shown_at=0)

    def begun(self, now: int) -> Self:
        return replace(self.unanswered(), answers=(), spent={}, is_over=False, shown_at=now)

    def clocked(self, now: int) -> Self:
        """With the time since the clock was last read put down to the question on show."""
        passed = min(max(now - self.shown_at, 0), MOST_SECONDS * 1000) if self.shown_at else 0
        spent = {**self.spent, str(self.step): self.spent.get(str(self.step), 0) + passed}
        return replace(self, spent=spent, shown_at=now)

    def ended(self, answers: tuple[Written, ...]) -> Self:
        over = replace(self, answers=answers, is_over=True)
        return over._going_over(over.misses[0]) if over.misses else over

    def _going_over(self, step: int) -> Self:
        widget, answer = self.at_step(step), self.answers[step]
        given = read_written(widget.question, answer) if answer else {}
        widget = widget.with_answer({part.label: value for part, value in given.items()})
        wrong = widget.verdict.wrong_parts if widget.verdict else ()
        return replace(widget, focus=widget.slots[wrong[0]]) if wrong else widget

    def on_miss(self, event: Event) -> Self:
        return self._going_over(int(event.value)) if int(event.value) in self.misses else self

    def on_hint(self, event: Event) -> Self:
        return super().on_hint(event) if self.is_over else self

    def on_tell(self, event: Event) -> Self:
        return super().on_tell(event) if self.is_over else self

    def misses_stored(self, now: int) -> Effects:
        """So that Practice brings them back."""
        missed = (attempt_at(self.questions[n], self.marks[n].verdict, now) for n in self.misses)
        return {"store": {one.key: one.stored for one in missed}}

    def feedback(self) -> h.Node:
        is_blank = self.is_over and not self.answers[self.step] and self.told is None
        return super().feedback() or (is_blank and box("", "You left this one blank."))

    def going_over(self) -> h.Node:
        """Each miss in turn on the felt, with its mistake, and then what to read again."""
        if not self.misses:
            return None
        tabs = [
            button(n + 1, "miss", n, pressed=n == self.step, aria_label=f"Question {n + 1}")
            for n in self.misses
        ]
        sections = [h.li[link_to(section)] for section in to_read_again(self.marks)]
        return h.div(".s8-group")[
            title(counted(len(self.misses), "question") + " to go over"),
            h.div(".s8-bar")[tabs],
            self.asked(key=f"miss {self.step}", steps=note(f"Question {self.step + 1}")),
            h.div(".s8-group")[title("To read again"), h.ul(".s8-lines")[sections]],
        ]

"""What the exam and the sprint share: answers with no verdicts, and then a look at each miss."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import htpy as h

from stud8lib.game.words import counted
from stud8lib.practice.marks import Marked
from stud8lib.practice.progress import attempt_at
from stud8lib.questions.written import Written, verdict_on
from stud8lib.views.controls import box, button, select, title
from stud8lib.views.interaction import Event, kept
from stud8lib.widgets.question_view import feedback, question_view
from stud8lib.widgets.series import Series


@dataclass(frozen=True, kw_only=True)
class Sitting(Series):
    """Takes a run of answers with no verdicts, and then goes over them."""

    answers: tuple[Written, ...] = kept(())  # as they were handed in. An empty one is a blank
    is_over: bool = kept(False)

    @property
    def is_finished(self) -> None:
        return None

    @property
    def on_paper(self) -> tuple[()]:
        """None to print, since they're dealt only when a reader starts."""
        return ()

    def topic_of(self, step: int) -> str:
        return self.questions[step].topic

    @cached_property
    def marks(self) -> list[Marked]:
        def marked(step: int, answer: Written) -> Marked:
            verdict = verdict_on(self.questions[step], answer)
            return Marked(self.topic_of(step), verdict)

        return [marked(step, answer) for step, answer in enumerate(self.answers)]

    @property
    def value(self) -> Any:
        """Each question's topic and verdict, once it is over."""
        return self.marks if self.is_over else None

    @property
    def misses(self) -> list[int]:
        return [step for step, one in enumerate(self.marks) if not one.right]

    def begun(self) -> Self:
        return replace(self.unanswered(), answers=(), is_over=False)

    def ended(self, answers: tuple[Written, ...], now: int) -> Self:
        """Finish with these answers, and store the misses so that Practice brings them back."""
        over = replace(self, answers=answers, is_over=True)
        missed = (attempt_at(over.questions[n], over.marks[n].verdict, now) for n in over.misses)
        over = over.doing(store={one.key: one.stored for one in missed if one.topic})
        return over._going_over(over.misses[0]) if over.misses else over

    def _going_over(self, step: int) -> Self:
        widget = self.at_step(step)
        reply = widget.reply.with_written(self.answers[step])
        focus = reply.slots[reply.wrong[0]] if reply.wrong else reply.focus
        return widget.with_reply(reply).entering(focus=focus)

    def on_miss(self, event: Event) -> Self:
        return self._going_over(int(event.value)) if int(event.value) in self.misses else self

    def on_edit(self, event: Event) -> Self:
        chosen = event.fields.get("miss")
        return self.on_miss(Event("miss", chosen)) if chosen else self

    def on_hint(self, event: Event) -> Self:
        return self.with_reply(self.reply.on_hint(event)) if self.is_over else self

    def on_tell(self, event: Event) -> Self:
        return super().on_tell(event) if self.is_over else self

    def folded(self) -> None:
        return None

    def going_over(self) -> h.Node:
        """Each miss in turn on the felt, with its likely cause."""
        if not self.misses:
            return None
        later = [step for step in self.misses if step > self.step]
        onward = bool(later) and button(
            "Next miss", "miss", later[0], primary=True, data_focus=True
        )
        numbers = {str(step): f"Question {step + 1}" for step in self.misses}
        which = select("Go over", "miss", str(self.step), numbers)
        is_blank = not (self.answers[self.step] or feedback(self.reply))
        said = is_blank and box("", "You left this one blank.")
        return h.div(".s8-group")[
            title(counted(len(self.misses), "question") + " to go over"),
            question_view(self.reply, onward, f"miss {self.step}", which, said=said),
        ]

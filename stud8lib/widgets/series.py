"""Asking several questions in turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import htpy as h

from stud8lib.game.errors import Stud8Error
from stud8lib.questions.base import Question
from stud8lib.questions.reply import ANSWER, TOLD, Phase
from stud8lib.views.controls import button, onward_button
from stud8lib.views.interaction import Event, kept
from stud8lib.widgets.asking import Asking


@dataclass(frozen=True, kw_only=True)
class Series(Asking):
    """Puts several questions in turn."""

    step: int = kept(0)
    solved: tuple[int, ...] = kept(())  # the steps that are done, rightly or not
    parked: Mapping[str, tuple[bool, tuple[str, ...]]] = kept({})  # other steps' typing and moves

    @property
    def questions(self) -> Sequence[Question]:
        raise NotImplementedError

    @property
    def question(self) -> Question:
        return self.questions[self.step]

    @property
    def prefix(self) -> str:
        return f"{ANSWER}{self.step}:"

    @property
    def is_finished(self) -> bool | None:
        return len(self.tried) == len(self.questions)

    @property
    def tried(self) -> set[int]:
        return {*self.solved, *([self.step] if self.reply.is_tried else [])}

    @property
    def on_paper(self) -> Sequence[Question]:
        return self.questions

    def at_step(self, step: int) -> Self:
        """Go to another question. If it has been done, its verdict or its answer shows again."""
        step, entries = min(max(step, 0), len(self.questions) - 1), self.entries
        here = {str(self.step): (entries.typing, entries.moves)} if self.question.piles else {}
        parked = {**self.parked, **here}
        typing, moves = parked.get(str(step), (entries.typing, ()))
        moved = replace(self, step=step, parked=parked).entering(
            typing=typing,
            moves=moves,
            checked=None,
            warned=None,
            misses=0,
            hints=0,
            taking=False,
            told=None,
        )
        if step not in self.solved:
            return moved
        if moved._has_an_answer():
            return moved.entering(checked=moved.reply.entered)
        return moved.entering(hints=TOLD, told=0)

    def unanswered(self) -> Self:
        return replace(super().unanswered(), step=0, solved=(), parked={})

    def _has_an_answer(self) -> bool:
        """Whether what's entered was ready to mark. Chips left in the middle may mean it wasn't."""
        try:
            is_right = not self.question.differences(self.reply.given(), self.question.answer)
        except Stud8Error:
            return False
        return is_right or not self.reply.left_in_the_middle

    def sign_of(self, step: int) -> str:
        """A tick or a cross for a step that's done, or a dot if the reader was shown its answer."""
        if step not in self.solved:
            return ""
        phase = (self if step == self.step else self.at_step(step)).reply.phase
        return {Phase.RIGHT: "✓", Phase.ANSWERING: "•"}.get(phase, "✗")

    def on_step(self, event: Event) -> Self:
        return self.at_step(int(event.value))

    def _noted(self) -> Self:
        is_new = self.reply.is_done and self.step not in self.solved
        return replace(self, solved=(*self.solved, self.step)) if is_new else self

    def on_check(self, event: Event) -> Self:
        return super().on_check(event)._noted()

    def on_tell(self, event: Event) -> Self:
        return super().on_tell(event)._noted()

    @property
    def next_step(self) -> int | None:
        """The next that is still to do, going round to any that were skipped."""
        count = len(self.questions)
        later = ((self.step + ahead) % count for ahead in range(1, count))
        return next((step for step in later if step not in self.solved), None)

    def onward(self) -> h.Node:
        if self.next_step is None:
            return onward_button()
        return button("Continue", "step", self.next_step, primary=True, data_focus=True)

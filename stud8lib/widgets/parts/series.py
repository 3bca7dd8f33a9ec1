"""The part of a widget that puts several questions in turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from stud8lib.coach.questions.base import Question
from stud8lib.game.errors import Stud8Error
from stud8lib.widgets.base import Event, kept
from stud8lib.widgets.parts.asking import Asking
from stud8lib.widgets.parts.entries import ANSWER


@dataclass(frozen=True, kw_only=True)
class Series(Asking):
    step: int = kept(0)
    solved: tuple[int, ...] = kept(())
    parked: Mapping[str, tuple[bool, tuple[str, ...]]] = kept({})  # other steps' typing and moves

    @cached_property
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
        return len(self.solved) == len(self.questions)

    @property
    def on_paper(self) -> Sequence[Question]:
        return self.questions

    def at_step(self, step: int) -> Self:
        """A step that was solved is shown with its verdict again."""
        step = min(max(step, 0), len(self.questions) - 1)
        here = {str(self.step): (self.typing, self.moves)} if self.piles else {}
        parked = {**self.parked, **here}
        typing, moves = parked.get(str(step), (self.typing, ()))
        moved = replace(self, step=step, parked=parked, typing=typing, moves=moves)
        moved = replace(moved, checked=None, warned=None, hints=0, taking=False, told=None)
        return replace(moved, checked=moved.entered) if moved._is_right() else moved

    def unanswered(self) -> Self:
        return replace(super().unanswered(), step=0, solved=(), parked={})

    def _is_right(self) -> bool:
        try:
            is_solved = self.step in self.solved
            return is_solved and not self.question.differences(self.given(), self.question.answer)
        except Stud8Error:
            return False

    def on_step(self, event: Event) -> Self:
        return self.at_step(int(event.value))

    def on_check(self, event: Event) -> Self:
        marked = super().on_check(event)
        is_new = marked.verdict and marked.verdict.right and self.step not in self.solved
        return replace(marked, solved=(*self.solved, self.step)) if is_new else marked

"""The part of a widget that puts several questions in turn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import htpy as h

from stud8lib.coach.questions.base import Question
from stud8lib.views.controls import button
from stud8lib.widgets.base import Event
from stud8lib.widgets.parts.asking import ANSWER, Asking


@dataclass(frozen=True, kw_only=True)
class Series(Asking):
    step: int = 0

    @cached_property
    def questions(self) -> Sequence[Question]:
        raise NotImplementedError

    @property
    def question(self) -> Question:
        return self.questions[self.step]

    @property
    def prefix(self) -> str:
        return f"{ANSWER}{self.step}:"

    def on_step(self, event: Event) -> Self:
        step = min(max(int(event.value), 0), len(self.questions) - 1)
        return replace(self, step=step, checked=None, hints=0)

    def next_button(self, label: str) -> h.Node:
        solved = bool(self.verdict and self.verdict.right)
        more = self.step + 1 < len(self.questions)
        return more and button(label, "step", self.step + 1, primary=solved, data_key="next")

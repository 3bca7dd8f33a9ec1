"""A showdown that a teacher works out for the class, a step at a time."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import htpy as h

from stud8lib.coach import story
from stud8lib.coach.story import HANDS, Step
from stud8lib.game.errors import expect
from stud8lib.game.settle import Dealer
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Showdown
from stud8lib.questions.awards import DividePot
from stud8lib.views.controls import box, button, main_bar, note, stage
from stud8lib.views.interaction import Event, kept, live
from stud8lib.views.showdown import terms_of
from stud8lib.widgets.base import Widget
from stud8lib.widgets.question_view import answer_fold


class _Settling(DividePot):
    def story(self) -> list[Step]:
        opening = Step(f"Who gets what? {terms_of(self.showdown)}".strip(), "The deal")
        read = Step("Read each hand for high and for low.", HANDS, tuple(self.result.highs))
        return [opening, read, *super().story(), story.ending(self.result)]


@dataclass(frozen=True)
class Reveal(Widget):
    kind = "reveal"
    showdown: Showdown
    told: int | None = kept(None)  # the step on show

    @cached_property
    def question(self) -> DividePot:
        return _Settling(self.showdown)

    @property
    def setting(self) -> object:
        return self.showdown

    @property
    def value(self) -> Settlement:
        return Dealer(self.showdown).settle()

    def with_value(self, value: Any) -> Reveal:
        expect(value, Settlement, "a result of settle()")
        return Reveal(value.showdown)

    def on_turn(self, event: Event) -> Reveal:
        last = len(self.question.steps) - 1
        return replace(self, told=min(max((self.told or 0) + int(event.value), 0), last))

    @property
    def on_a_page(self) -> list[DividePot]:
        return [DividePot(self.showdown)]

    def folded(self) -> h.Node:
        return answer_fold(DividePot(self.showdown))

    def view(self) -> h.Node:
        steps, at = self.question.steps, min(self.told or 0, len(self.question.steps) - 1)
        buttons = main_bar(
            button("Back", "turn", -1, enabled=at > 0),
            button("Next", "turn", 1, enabled=at + 1 < len(steps), primary=True),
        )
        where = note(f"{at + 1} of {len(steps)}", aria_current="step")
        said = box("", steps[at].title, steps[at].sentence, where)
        return stage(self.question.picture(steps[at]), said, buttons)


@live
def reveal(result: Settlement) -> Reveal:
    """Show a result of `s8.settle` being worked out a step at a time, in type for a projector.

    >>> widgets.reveal(result)
    """
    expect(result, Settlement, "a result of settle()")
    return Reveal(result.showdown)

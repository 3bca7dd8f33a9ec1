"""One showdown, a step at a time: for the reader to work through, or for a teacher to show."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import htpy as h

from stud8lib.coach.story import Step
from stud8lib.game.errors import expect
from stud8lib.game.settle import Dealer
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Showdown
from stud8lib.questions.awards import DividePot
from stud8lib.questions.base import Question
from stud8lib.questions.fives import PickFives
from stud8lib.questions.winners import WhoWins, contested
from stud8lib.views.controls import box, button
from stud8lib.views.felt import Spot
from stud8lib.views.interaction import Event, live
from stud8lib.views.readings import both_ways
from stud8lib.views.showdown import spots_of, terms_of
from stud8lib.widgets.asking import Series, feedback, question_view, stepper
from stud8lib.widgets.base import Widget


@dataclass(frozen=True)
class Exercise(Series):
    kind = "exercise"
    showdown: Showdown

    @cached_property
    def questions(self) -> list[Question]:
        """One for each player's cards, and then the winners and the chips."""
        fives = [PickFives({name: hand}) for name, hand in self.showdown.hands.items()]
        return [*fives, WhoWins(self.showdown), DividePot(self.showdown)]

    @property
    def explained(self) -> Question:
        return self.questions[-1]

    @property
    def setting(self) -> object:
        return self.showdown

    @property
    def names(self) -> list[str]:
        return list(self.showdown.hands)

    def on_check(self, event: Event) -> Self:
        """A right answer leads straight on, and stays on the felt."""
        marked = super().on_check(event)
        if marked.solved == self.solved or self.step + 1 == len(self.questions):
            return marked
        onward = next(
            n for n in range(self.step + 1, len(self.questions) + 1) if n not in marked.solved
        )
        return replace(marked.at_step(onward), news=self.question.working()[-1])

    def on_tell(self, event: Event) -> Self:
        """It opens where the reader has got to."""
        opened = super().on_tell(event)
        first = 2 * min(self.step, len(self.names))
        return opened.entering(told=first) if event.value else opened

    def spots(self) -> Sequence[Spot]:
        """A hand that has been read stays read. While reading, any other hand can be tapped."""

        def shown(spot: Spot) -> Spot:
            step = self.names.index(spot.name) if spot.name in self.names else self.step
            if step == self.step:
                return spot
            is_marked = self.reply.verdict is not None and self.step >= len(self.names)
            spot = both_ways(spot) if step in self.solved and not is_marked else spot
            if self.step >= len(self.names):
                return spot
            read = button("", "step", step, look="s8-cover", aria_label=f"Read {spot.name}'s hand")
            done = step in self.solved and h.span(".s8-marker.s8-won.s8-done")["✓"]
            return replace(spot, press=read, aside=done)

        return [shown(spot) for spot in spots_of(self.showdown)]

    def _steps(self) -> h.Element:
        count = len(self.names)
        stages = {"Cards": range(count), "Winners": [count], "Chips": [count + 1]}

        def tab(name: str, steps: Sequence[int]) -> h.Element:
            left = [step for step in steps if step not in self.solved]
            label = name if left else f"✓ {name}"
            return button(
                label, "step", (left or steps)[0], pressed=self.step in steps, data_key=name
            )

        return h.div(".s8-steps")[[tab(name, steps) for name, steps in stages.items()]]

    def view(self) -> h.Node:
        said = feedback(self.reply) or (self.news and box("right", "✓ Right", self.news))
        steps, spots = self._steps(), self.spots()
        return question_view(self.reply, key=self.prefix, steps=steps, spots=spots, said=said)


@live
def exercise(result: Settlement) -> Exercise:
    """Take the reader through a result of `s8.settle`: the cards, the winners, then the chips.

    >>> widgets.exercise(result)
    """
    return Exercise(contested(result))


class _Settling(DividePot):
    def story(self) -> list[Step]:
        opening = f"Cards, then winners, then chips. {terms_of(self.showdown)}".strip()
        return [Step(opening, "The deal"), *super().story()]


@dataclass(frozen=True)
class Reveal(Widget):
    kind = "reveal"
    showdown: Showdown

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

    def view(self) -> h.Node:
        question = self.question
        return h.div(class_=["s8-question s8-large", {"s8-tall": len(self.showdown.hands) > 3}])[
            question.picture(self.reply.step_told or question.steps[0]),
            h.div(".s8-dock")[stepper(self.reply)],
        ]


@live
def reveal(result: Settlement) -> Reveal:
    """Show a result of `s8.settle` being worked out a step at a time, in type for a projector.

    >>> widgets.reveal(result)
    """
    expect(result, Settlement, "a result of settle()")
    return Reveal(result.showdown)

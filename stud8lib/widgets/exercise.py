"""One showdown in three steps on one felt: cards, winners, chips."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import htpy as h

from stud8lib.coach.questions.base import Question
from stud8lib.coach.questions.cards import PickFives
from stud8lib.coach.questions.pots import DividePot, WhoWins, contested
from stud8lib.coach.story import Step
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Showdown
from stud8lib.views import scenes, verdicts
from stud8lib.views.controls import button
from stud8lib.views.felt import Spot
from stud8lib.views.readings import both_ways
from stud8lib.views.showdown import spots_of
from stud8lib.widgets.base import Event
from stud8lib.widgets.parts.series import Series


@dataclass(frozen=True)
class Exercise(Series):
    kind = "exercise"
    showdown: Showdown

    @cached_property
    def questions(self) -> list[Question]:
        """One for each player's cards, and then the winners and the chips."""
        fives = [PickFives({name: hand}) for name, hand in self.showdown.hands.items()]
        return [*fives, WhoWins(self.showdown), DividePot(self.showdown)]

    @cached_property
    def story(self) -> Sequence[Step]:
        return self.questions[-1].story()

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
        return opened if opened.told is None else replace(opened, told=first)

    def picture(self, step: Step) -> h.Node:
        return scenes.picture(self.questions[-1], step)

    def spots(self) -> Sequence[Spot]:
        """A hand that has been read stays read. While reading, any other hand can be tapped."""

        def shown(spot: Spot) -> Spot:
            step = self.names.index(spot.name) if spot.name in self.names else self.step
            if step == self.step:
                return spot
            is_marked = self.verdict is not None and self.step >= len(self.names)
            spot = both_ways(spot) if step in self.solved and not is_marked else spot
            if self.step >= len(self.names):
                return spot
            read = button("", "step", step, look="s8-cover", aria_label=f"Read {spot.name}'s hand")
            done = step in self.solved and h.span(".s8-marker.s8-won.s8-done")["✓"]
            return replace(spot, press=read, aside=done)

        return [shown(spot) for spot in spots_of(self.showdown)]

    def feedback(self) -> h.Node:
        return super().feedback() or (self.news and verdicts.box("right", "✓ Right", self.news))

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
        return self.asked(key=self.prefix, steps=self._steps())


def exercise(result: Settlement) -> Exercise:
    """A checked exercise from any settled deal: both fives, then the winners, then the chips."""
    return Exercise(contested(result))

"""One showdown, a step at a time: for the reader to work through, or for a teacher to show."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import htpy as h

from stud8lib.coach import story
from stud8lib.coach.story import HANDS, Step
from stud8lib.game.errors import expect
from stud8lib.game.settle import Dealer
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Showdown
from stud8lib.questions.awards import DividePot
from stud8lib.questions.base import Question
from stud8lib.questions.fives import PickFives
from stud8lib.questions.winners import WhoWins, contested
from stud8lib.views.controls import box, button, fold, main_bar, note, stage
from stud8lib.views.felt import Spot
from stud8lib.views.interaction import live
from stud8lib.views.readings import both_ways
from stud8lib.views.showdown import ruling, spots_of, terms_of
from stud8lib.views.table import words
from stud8lib.widgets.asking import Series, question_view
from stud8lib.widgets.base import Widget


@lru_cache(maxsize=16)
def _questions(showdown: Showdown) -> list[Question]:
    """One for each player's cards, and then the winners and the chips."""
    fives = [PickFives({name: hand}) for name, hand in showdown.hands.items()]
    return [*fives, WhoWins(showdown), DividePot(showdown)]


@dataclass(frozen=True)
class Exercise(Series):
    kind = "exercise"
    showdown: Showdown
    lesson: str = ""

    @property
    def questions(self) -> list[Question]:
        return _questions(self.showdown)

    @property
    def setting(self) -> object:
        return self.showdown

    @property
    def names(self) -> list[str]:
        return list(self.showdown.hands)

    @property
    def _steps_due(self) -> list[int]:
        """With three hands or more, only the first has to be read card by card."""
        count = len(self.names)
        return [*range(count if count < 3 else 1), count, count + 1]

    @property
    def is_finished(self) -> bool:
        return set(self._steps_due) <= set(self.solved)

    @property
    def next_step(self) -> int | None:
        """The hands are read before the winners are asked for, and the rest go round in order."""
        left = [step for step in self._steps_due if step not in (*self.solved, self.step)]
        return min(left, key=lambda n: len(self.names) <= n < self.step, default=None)

    def spots(self) -> Sequence[Spot]:
        """A hand that has been read stays read. While reading, any other hand can be tapped."""

        def shown(spot: Spot) -> Spot:
            step = self.names.index(spot.name) if spot.name in self.names else self.step
            if step == self.step:
                return spot
            is_marked = self.reply.is_over and self.step >= len(self.names)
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
            left = [step for step in steps if step in self._steps_due and step not in self.solved]
            label = name if left else f"✓ {name}"
            return button(
                label, "step", (left or steps)[0], pressed=self.step in steps, data_key=name
            )

        return h.div(".s8-steps")[[tab(name, steps) for name, steps in stages.items()]]

    def view(self) -> h.Node:
        is_at_the_end = self.lesson and self.is_finished and self.reply.is_done
        lesson = is_at_the_end and h.div(data_show=True)[words(f"**{self.lesson}**")]
        steps, spots = self._steps(), self.spots()
        return question_view(self.reply, self.onward(), self.prefix, steps, spots, lesson)

    def folded(self) -> h.Node:
        return fold("Show the answer", ruling(Dealer(self.showdown).settle()), words(self.lesson))


@live
def exercise(result: Settlement, lesson: str = "") -> Exercise:
    """Take the reader through a result of `s8.settle`: the cards, the winners, then the chips.

    `lesson` is a sentence for them to read once they've finished.

    >>> widgets.exercise(result)
    """
    expect(lesson, str, "a sentence")
    return Exercise(contested(result), lesson)


class _Settling(DividePot):
    def story(self) -> list[Step]:
        opening = Step(f"Who gets what? {terms_of(self.showdown)}".strip(), "The deal")
        read = Step("Read each hand for high and for low.", HANDS, tuple(self.result.highs))
        return [opening, read, *super().story(), story.ending(self.result)]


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

    def typing_switch(self) -> None:
        """There's nothing here to answer."""

    def view(self) -> h.Node:
        steps, at = self.question.steps, min(self.entries.told or 0, len(self.question.steps) - 1)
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

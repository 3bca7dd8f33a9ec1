"""One showdown for the reader to work through: the cards, the winners, and then the chips."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import htpy as h

from stud8lib.game.errors import expect
from stud8lib.game.settle import Dealer
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Showdown
from stud8lib.questions.awards import DividePot
from stud8lib.questions.base import Question
from stud8lib.questions.fives import PickFives
from stud8lib.questions.winners import WhoWins, contested
from stud8lib.views.cards import with_bold
from stud8lib.views.controls import button, fold
from stud8lib.views.felt import Spot
from stud8lib.views.interaction import live
from stud8lib.views.readings import both_ways
from stud8lib.views.showdown import ruling, spots_of
from stud8lib.views.table import words
from stud8lib.widgets.question_view import question_view
from stud8lib.widgets.series import Series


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
    def on_a_page(self) -> list[Question]:
        """Just the chips, since that takes all the other steps."""
        return self.questions[-1:]

    @property
    def names(self) -> list[str]:
        return list(self.showdown.hands)

    @property
    def _steps_due(self) -> list[int]:
        """The steps that must be done. With three hands or more, only the first is read."""
        count = len(self.names)
        return [*range(count if count < 3 else 1), count, count + 1]

    @property
    def is_finished(self) -> bool:
        return set(self._steps_due) <= self.tried

    @property
    def next_step(self) -> int | None:
        """The next step to do: any hand that's unread, and then the winners and the chips."""
        left = [step for step in self._steps_due if step not in (*self.solved, self.step)]
        return min(left, key=lambda n: len(self.names) <= n < self.step, default=None)

    def spots(self) -> Sequence[Spot]:
        """The seats, with each hand that's been read marked. While reading, a tap opens another."""

        def shown(spot: Spot) -> Spot:
            step = self.names.index(spot.name) if spot.name in self.names else self.step
            if step == self.step:
                return spot
            is_marked = self.reply.is_over and self.step >= len(self.names)
            spot = both_ways(spot) if step in self.solved and not is_marked else spot
            if self.step >= len(self.names):
                return spot
            read = button("", "step", step, look="s8-cover", aria_label=f"Read {spot.name}'s hand")
            sign = self.sign_of(step)
            done = sign and h.span(class_=["s8-marker s8-won", {"s8-done": sign == "✓"}])[sign]
            return replace(spot, press=read, aside=done, look=spot.look or "put-by")

        return [shown(spot) for spot in spots_of(self.showdown)]

    def _steps(self) -> h.Element:
        count = len(self.names)
        stages = {"Cards": range(count), "Winners": [count], "Chips": [count + 1]}

        def tab(name: str, steps: Sequence[int]) -> h.Node:
            left = [step for step in steps if step in self._steps_due and step not in self.solved]
            signs = {self.sign_of(step): step for step in reversed(steps)}
            worst = "" if left else next(sign for sign in "✗•✓" if sign in signs)
            label, goes_to = f"{worst} {name}".strip(), left[0] if left else signs[worst]
            return button(label, "step", goes_to, pressed=self.step in steps, data_key=name)

        return h.div(".s8-steps")[[tab(name, steps) for name, steps in stages.items()]]

    def _moral(self) -> h.Element:
        return words(with_bold(self.lesson and f"**{self.lesson}**"))

    def view(self) -> h.Node:
        is_at_the_end = self.lesson and self.is_finished and self.reply.is_done
        lesson = is_at_the_end and h.div(data_show=True)[self._moral()]
        steps, spots = self._steps(), self.spots()
        return question_view(self.reply, self.onward(), self.prefix, steps, spots, lesson)

    def folded(self) -> h.Node:
        return fold("Show the answer", ruling(Dealer(self.showdown).settle()), self._moral())


@live
def exercise(result: Settlement, lesson: str = "") -> Exercise:
    """Take the reader through a result of `s8.settle`: the cards, the winners, then the chips.

    `lesson` is a sentence for them to read once they've finished.

    >>> widgets.exercise(result)
    """
    expect(lesson, str, "a sentence")
    return Exercise(contested(result), lesson)

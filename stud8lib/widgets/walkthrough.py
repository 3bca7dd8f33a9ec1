"""A walk through one hand, asking who is first and how much."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import htpy as h

from stud8lib.coach.questions.table import HowMuch, WhoIsFirst
from stud8lib.game.deal import Hand
from stud8lib.game.errors import IllegalInput, expect
from stud8lib.views.controls import button, fold, lines, news, note
from stud8lib.widgets.base import Event, kept
from stud8lib.widgets.parts.series import Series


@dataclass(frozen=True)
class Walkthrough(Series):
    kind = "walkthrough"
    hand: Hand
    actions: tuple[str, ...]
    missed: tuple[int, ...] = kept(())  # the steps that went wrong, or were looked up, at first

    @cached_property
    def questions(self) -> list[WhoIsFirst | HowMuch]:
        """Who is first on each street, and each amount that is not plain to see."""
        asked: list[WhoIsFirst | HowMuch] = []
        hand = self.hand
        for action in self.actions:
            if hand.opening:
                asked.append(WhoIsFirst(hand))
            kind = hand.legal(action)
            follows = kind == "call" and hand.to_act not in hand.betting.wagers
            if hand.options[kind] and not follows and kind != "bring-in":
                asked.append(HowMuch(hand, kind))
            hand = hand.act(kind)
        return asked

    @property
    def setting(self) -> object:
        return self.hand, self.hand.act(*self.actions)

    def _missing(self) -> Self:
        is_first = self.step not in (*self.solved, *self.missed)
        return replace(self, missed=(*self.missed, self.step)) if is_first else self

    def on_check(self, event: Event) -> Self:
        marked = super().on_check(event)
        return marked._missing() if marked.verdict else marked

    def on_tell(self, event: Event) -> Self:
        return super().on_tell(event)._missing()

    def view(self) -> h.Node:
        count, is_last = len(self.questions), self.step + 1 == len(self.questions)
        is_right = bool(self.verdict and self.verdict.right)
        everything = (f"{one.prompt} {' '.join(one.working())}" for one in self.questions)
        right = len(set(self.solved) - set(self.missed))
        closing = f"That is the whole hand. You got {right} of {count} right first time."
        return [
            self.asked(
                button("Back", "step", self.step - 1, enabled=self.step > 0, data_key="back"),
                button(
                    "Next",
                    "step",
                    self.step + 1,
                    enabled=not is_last,
                    primary=is_right and not is_last,
                    data_key="next",
                ),
                key=self.prefix,
                steps=note(f"Question {self.step + 1} of {count}"),
            ),
            news(closing if is_last and (self.verdict or self.told is not None) else ""),
            fold("The whole hand, with every answer", lines(everything)),
        ]


def walkthrough(hand: Hand, actions: str) -> Walkthrough:
    """Step through these actions, separated by spaces, asking who is first and how much."""
    expect(hand, Hand, "a hand from deal()")
    expect(actions, str, "actions as text, such as 'bring-in call'")
    widget = Walkthrough(hand, tuple(actions.replace(",", " ").split()))
    if not widget.questions:
        raise IllegalInput("These actions leave nothing to ask.")
    return widget

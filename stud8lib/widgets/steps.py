"""Questions in a series: an exercise on one showdown, or a walk through one hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import htpy as h

from stud8lib.coach.questions.base import AnyQuestion
from stud8lib.coach.questions.cards import PickFives
from stud8lib.coach.questions.pots import DividePot, WhoWins
from stud8lib.coach.questions.table import HowMuch, WhoIsFirst
from stud8lib.game.errors import IllegalInput
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Showdown
from stud8lib.game.table import Hand
from stud8lib.views.controls import bar, button, fold, lines, note
from stud8lib.views.ledger import ledger, showdown_scene
from stud8lib.views.questions import scene
from stud8lib.views.table import table
from stud8lib.widgets.base import Event
from stud8lib.widgets.one_question import contested
from stud8lib.widgets.parts.asking import ANSWER, Asking


@dataclass(frozen=True, kw_only=True)
class Series(Asking):
    step: int = 0

    @cached_property
    def questions(self) -> Sequence[AnyQuestion]:
        raise NotImplementedError

    @property
    def question(self) -> AnyQuestion:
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


@dataclass(frozen=True)
class Exercise(Series):
    showdown: Showdown

    @cached_property
    def questions(self) -> tuple[PickFives, WhoWins, DividePot]:
        return PickFives(self.showdown), WhoWins(self.showdown), DividePot(self.showdown)

    def view(self) -> h.Node:
        names = ("Cards", "Winners", "Chips")
        return [
            showdown_scene(self.showdown),
            bar(
                [
                    button(f"{i + 1} {n}", "step", i, pressed=i == self.step)
                    for i, n in enumerate(names)
                ]
            ),
            self.prompt(self.prefix),
            self.answer_form(self.next_button("Next step")),
            fold("Worked answer", ledger(self.questions[2].dealer.result)),
        ]


@dataclass(frozen=True)
class Walkthrough(Series):
    hand: Hand
    actions: tuple[str, ...]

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

    def view(self) -> h.Node:
        question = self.questions[self.step]
        told = self.verdict and self.verdict.right
        everything = (f"{one.prompt} {' '.join(one.working())}" for one in self.questions)
        return [
            note(f"Question {self.step + 1} of {len(self.questions)}"),
            table(question.hand) if told and isinstance(question, WhoIsFirst) else scene(question),
            self.prompt(self.prefix),
            self.answer_form(
                button("Back", "step", self.step - 1, enabled=self.step > 0, data_key="back"),
                self.next_button("Next"),
            ),
            self.worked_answer(self.prefix),
            fold("The whole hand, with every answer", lines(everything)),
        ]


def exercise(result: Settlement) -> Exercise:
    """A checked exercise from any settled deal: both fives, then the winners, then the chips."""
    return Exercise(contested(result))


def walkthrough(hand: Hand, actions: str) -> Walkthrough:
    """Step through these actions, separated by spaces, asking who is first and how much."""
    widget = Walkthrough(hand, tuple(actions.replace(",", " ").split()))
    if not widget.questions:
        raise IllegalInput("These actions leave nothing to ask.")
    return widget

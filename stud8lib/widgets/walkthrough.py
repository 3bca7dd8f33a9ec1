"""A walk through one hand, asking who is first and how much."""

from dataclasses import dataclass
from functools import cached_property

import htpy as h

from stud8lib.coach.questions.table import HowMuch, WhoIsFirst
from stud8lib.game.deal import Hand
from stud8lib.game.errors import IllegalInput
from stud8lib.views.controls import button, fold, lines, note
from stud8lib.views.questions import scene
from stud8lib.views.table import table
from stud8lib.widgets.parts.series import Series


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


def walkthrough(hand: Hand, actions: str) -> Walkthrough:
    """Step through these actions, separated by spaces, asking who is first and how much."""
    widget = Walkthrough(hand, tuple(actions.replace(",", " ").split()))
    if not widget.questions:
        raise IllegalInput("These actions leave nothing to ask.")
    return widget

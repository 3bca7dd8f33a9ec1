"""One showdown in three steps: cards, winners, chips."""

from dataclasses import dataclass
from functools import cached_property

import htpy as h

from stud8lib.coach.questions.cards import PickFives
from stud8lib.coach.questions.pots import DividePot, WhoWins
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Showdown
from stud8lib.views.controls import bar, button, fold
from stud8lib.views.ledger import ledger, showdown_scene
from stud8lib.widgets.ask import contested
from stud8lib.widgets.parts.series import Series


@dataclass(frozen=True)
class Exercise(Series):
    showdown: Showdown

    @cached_property
    def questions(self) -> tuple[PickFives, WhoWins, DividePot]:
        return PickFives(self.showdown.hands), WhoWins(self.showdown), DividePot(self.showdown)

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
            fold("Worked answer", ledger(self.questions[2].result)),
        ]


def exercise(result: Settlement) -> Exercise:
    """A checked exercise from any settled deal: both fives, then the winners, then the chips."""
    return Exercise(contested(result))

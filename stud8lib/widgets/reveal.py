"""A worked answer in large type, revealed a step at a time for a projector."""

from dataclasses import dataclass, replace
from typing import Self

import htpy as h

from stud8lib.coach.explain import Passage, ruling
from stud8lib.game.settle import Dealer
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Showdown
from stud8lib.views.cards import prose
from stud8lib.views.controls import bar, button, fold, lines, title
from stud8lib.views.ledger import showdown_scene
from stud8lib.widgets.base import Event, Widget


@dataclass(frozen=True)
class Reveal(Widget):
    showdown: Showdown
    shown: int = 0

    @property
    def steps(self) -> list[tuple[Passage, str]]:
        passages = ruling(Dealer(self.showdown).settle())
        return [(passage, line) for passage in passages for line in passage.lines]

    def on_move(self, event: Event) -> Self:
        return replace(self, shown=min(max(self.shown + int(event.value), 0), len(self.steps)))

    def view(self) -> h.Node:
        steps = self.steps
        told = steps[: self.shown]
        current = [line for passage, line in told if passage == told[-1][0]]
        return [
            showdown_scene(self.showdown),
            bar(
                button("Back", "move", -1, enabled=self.shown > 0),
                button("Reveal next", "move", 1, enabled=self.shown < len(steps), primary=True),
                h.p(".s8-note")[f"{self.shown} of {len(steps)}"],
            ),
            h.div(".s8-large")[
                bool(told)
                and [
                    title(told[-1][0].title),
                    [h.p[prose(line)] for line in current[:-1]],
                    h.p(data_say=True)[h.b[prose(current[-1])]],
                ]
            ],
            fold("Every step", lines(f"{passage.title}. {line}" for passage, line in steps)),
        ]


def reveal(result: Settlement) -> Reveal:
    """The deal stays on screen while each step of its settlement is revealed."""
    return Reveal(result.showdown)

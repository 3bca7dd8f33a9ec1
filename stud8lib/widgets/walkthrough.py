"""Following a hand whose actions are given, and asking who is first and how much."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import htpy as h

from stud8lib.game.deal import Hand
from stud8lib.game.errors import IllegalInput, expect, quote
from stud8lib.questions.turns import HowMuch, WhoIsFirst
from stud8lib.views.controls import fold, lines, news, note
from stud8lib.views.interaction import Event, kept, live
from stud8lib.widgets.question_view import question_view
from stud8lib.widgets.series import Series


def scripted_actions(hand: Hand, actions: str, seat: str | None = None) -> tuple[str, ...]:
    """An author's actions, one by one. Anything wrong with them fails here, in their cell."""
    expect(hand, Hand, "a hand from deal()")
    expect(actions, str, "actions as text, such as 'bring-in call'")
    if seat is not None and seat not in list(hand.boards):
        raise IllegalInput(f"There's no player called {quote(seat)} in this hand.")
    steps = tuple(actions.replace(",", " ").split())
    hand.act(*steps)
    return steps


@lru_cache(maxsize=16)
def _questions(hand: Hand, actions: tuple[str, ...]) -> list[WhoIsFirst | HowMuch]:
    """Who is first on each street, and each amount that is not plain to see."""
    asked: list[WhoIsFirst | HowMuch] = []
    for action in actions:
        if hand.opening:
            asked.append(WhoIsFirst(hand))
        kind = hand.legal(action)
        follows = kind == "call" and hand.to_act not in hand.betting.wagers
        if hand.options[kind] and not follows and kind != "bring-in":
            asked.append(HowMuch(hand, kind))
        hand = hand.act(kind)
    return asked


@dataclass(frozen=True)
class Walkthrough(Series):
    kind = "walkthrough"
    hand: Hand
    actions: tuple[str, ...]
    missed: tuple[int, ...] = kept(())  # the steps that went wrong, or were looked up, at first

    @property
    def questions(self) -> list[WhoIsFirst | HowMuch]:
        return _questions(self.hand, self.actions)

    @property
    def setting(self) -> object:
        return self.hand, self.hand.act(*self.actions)

    @property
    def is_by_choosing(self) -> bool:
        return self.question.is_by_choosing

    def _missing(self, before: Walkthrough) -> Self:
        is_first = self.step not in (*before.solved, *self.missed)
        return replace(self, missed=(*self.missed, self.step)) if is_first else self

    def on_check(self, event: Event) -> Self:
        marked = super().on_check(event)
        return marked._missing(self) if marked.reply.wrong else marked

    def on_tell(self, event: Event) -> Self:
        return super().on_tell(event)._missing(self)

    def view(self) -> h.Node:
        count, right = len(self.questions), len(set(self.solved) - set(self.missed))
        closing = f"That's the whole hand. You got {right} of {count} right first time."
        said = self.is_finished and self.reply.is_done and news(closing)
        place = note(f"{self.step + 1} of {count}")
        return question_view(self.reply, self.onward(), self.prefix, place, said=said)

    def folded(self) -> h.Node:
        everything = (f"{one.prompt} {' '.join(one.working())}" for one in self.questions)
        return fold("Show the whole hand, with every answer", lines(everything))


@live
def walkthrough(hand: Hand, actions: str) -> Walkthrough:
    """Step through these actions in a hand from `s8.deal`, asking who is first and how much.

    >>> widgets.walkthrough(hand, "bring-in complete call bet call")
    """
    widget = Walkthrough(hand, scripted_actions(hand, actions))
    if not widget.questions:
        raise IllegalInput("These actions leave nothing to ask.")
    return widget

"""Following a hand whose actions are given: who is first and how much, or which cards are live."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import htpy as h

from stud8lib.coach.explain import low_ranks
from stud8lib.game.cards import Cards, unseen
from stud8lib.game.deal import Hand
from stud8lib.game.errors import IllegalInput, expect, quote
from stud8lib.game.hands import low_of
from stud8lib.game.words import STREETS, capital, counted, percent
from stud8lib.odds.draws import low_chance, low_outs
from stud8lib.questions.turns import HowMuch, WhoIsFirst
from stud8lib.views.chances import deck_grid, marks_for
from stud8lib.views.controls import bar, button, fold, lines, news, note, select
from stud8lib.views.interaction import Event, kept, live
from stud8lib.views.table import acting, table_felt, table_spots
from stud8lib.widgets.asking import Series, question_view
from stud8lib.widgets.base import Widget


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
        return marked._missing() if marked.reply.verdict else marked

    def on_tell(self, event: Event) -> Self:
        return super().on_tell(event)._missing()

    def view(self) -> h.Node:
        count, is_last = len(self.questions), self.step + 1 == len(self.questions)
        is_right = self.reply.is_right
        everything = (f"{one.prompt} {' '.join(one.working())}" for one in self.questions)
        right = len(set(self.solved) - set(self.missed))
        closing = f"That is the whole hand. You got {right} of {count} right first time."
        return [
            question_view(
                self.reply,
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
            news(
                closing if is_last and (self.reply.verdict or self.reply.told is not None) else ""
            ),
            fold("The whole hand, with every answer", lines(everything)),
        ]


@live
def walkthrough(hand: Hand, actions: str) -> Walkthrough:
    """Step through these actions in a hand from `s8.deal`, asking who is first and how much.

    >>> widgets.walkthrough(hand, "bring-in complete call bet call")
    """
    expect(hand, Hand, "a hand from deal()")
    expect(actions, str, "actions as text, such as 'bring-in call'")
    widget = Walkthrough(hand, tuple(actions.replace(",", " ").split()))
    if not widget.questions:
        raise IllegalInput("These actions leave nothing to ask.")
    return widget


@dataclass(frozen=True)
class Track(Widget):
    kind = "track"
    hand: Hand
    actions: tuple[str, ...]
    street: int = kept(3)

    @cached_property
    def streets(self) -> dict[int, Hand]:
        """The hand as each street is dealt."""
        hand = self.hand
        dealt = {hand.street: hand}
        for action in self.actions:
            hand = hand.act(action)
            dealt.setdefault(hand.street, hand)
        return dealt

    @property
    def value(self) -> Hand:
        return self.streets[self.street]

    def with_value(self, value: Any) -> Self:
        """A street's number, or a hand on that street."""
        street = value.street if isinstance(value, Hand) else value
        if street not in list(self.streets):
            raise IllegalInput(f"This hand has no street {quote(street)}.")
        return replace(self, street=int(street))

    def on_street(self, event: Event) -> Self:
        return replace(self, street=int(event.value))

    @property
    def setting(self) -> object:
        return self.hand, self.hand.act(*self.actions)

    def view(self) -> h.Node:
        hand, name = self.streets[self.street], self.typed("seat")
        marks = marks_for(hand, name, hand.street)
        own = Cards(card for card, mark in marks.items() if mark == "own")
        outs, others = low_outs(own, unseen(marks)), [card for card in marks if card not in own]
        if name not in hand.boards:
            said = f"{name} has folded."
        elif len(own) == 7:
            said = f"{name} has all seven cards, and finishes with {low_of(own) or 'no low'}."
        elif made := low_of(own):
            said = f"{name} has made {made}, and {counted(len(outs), 'card')} would improve it."
        else:
            said = (
                f"{name} holds {low_ranks(own)}. Of {len(unseen(marks))} unseen cards, {len(outs)}"
                f" help, and the chance of a low is {percent(low_chance(own, others))}."
            )
        spots = acting(table_spots(hand, hand.street, [name], amounts=False), name)
        return [
            h.div(".s8-steps")[
                [
                    button(
                        capital(STREETS[street]), "street", street, pressed=street == self.street
                    )
                    for street in self.streets
                ]
            ],
            h.div(data_show=f"{self.street} {name}")[
                table_felt(hand, hand.street, spots, h.p(".s8-call", data_say=True)[said], False),
                deck_grid(marks | dict.fromkeys(outs if name in hand.boards else (), "low")),
            ],
            bar(
                select("Seen from the seat of", "seat", name, {s.name: s.name for s in hand.seats})
            ),
        ]


@live
def track(hand: Hand, actions: str, seat: str) -> Track:
    """Show the live and dead cards, street by street, as the player called `seat` sees them.

    >>> widgets.track(hand, "bring-in call check check", seat="Nora")
    """
    expect(hand, Hand, "a hand from deal()")
    expect(actions, str, "actions as text, such as 'bring-in call'")
    if seat not in list(hand.boards):
        raise IllegalInput(f"There is no player called {quote(seat)} in this hand.")
    steps = tuple(actions.replace(",", " ").split())
    hand.act(*steps)  # an illegal action should fail here, in the author's cell
    return Track(hand, steps, hand.street, form={"seat": seat})

"""Following a hand whose actions are given: who is first and how much, or which cards are live."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self

import htpy as h

from stud8lib.coach.facts import coach_line, seen_by
from stud8lib.game.cards import unseen
from stud8lib.game.deal import Hand
from stud8lib.game.errors import IllegalInput, expect, quote
from stud8lib.game.hands import low_of
from stud8lib.game.words import percent
from stud8lib.odds.draws import low_chance
from stud8lib.questions.turns import HowMuch, WhoIsFirst
from stud8lib.views.chances import needed_cards
from stud8lib.views.controls import (
    bar,
    button,
    fold,
    lines,
    main_bar,
    note,
    onward_button,
    select,
    stage,
)
from stud8lib.views.interaction import Event, kept, live
from stud8lib.views.table import table_felt, table_spots, words
from stud8lib.widgets.asking import Series, question_view
from stud8lib.widgets.base import Widget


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
        said = self.is_finished and self.reply.is_done and note(closing, data_say=True)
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

    def menu(self) -> h.Node:
        names = {seat.name: seat.name for seat in self.hand.seats}
        return bar(select("Sit in the seat of", "seat", self.typed("seat"), names))

    def view(self) -> h.Node:
        hand, name = self.streets[self.street], self.typed("seat")
        seen, is_in = seen_by(hand, name, hand.street), name in hand.boards
        said = coach_line(seen) if is_in else "You've folded."
        if is_in and len(seen.own) < 7 and not low_of(seen.own):
            chance = low_chance(seen.own, unseen([*seen.own, *seen.unseen]))
            said += f" You'll get there {percent(chance)} of the time." if chance else ""
        spots = table_spots(hand, hand.street, [name], amounts=False)
        back = button(
            "Back",
            "street",
            self.street - 1,
            enabled=self.street - 1 in self.streets,
            data_key="back",
        )
        later = [street for street in self.streets if street > self.street]
        onward = (
            button("Deal on", "street", later[0], primary=True, data_key="on")
            if later
            else onward_button()
        )
        return stage(
            table_felt(hand, hand.street, spots, (), name),
            [words(said), is_in and needed_cards(seen.own, seen.unseen)],
            main_bar(back, onward),
        )


@live
def track(hand: Hand, actions: str, seat: str) -> Track:
    """Show the live and dead cards, street by street, as the player called `seat` sees them.

    >>> widgets.track(hand, "bring-in call check check", seat="Nora")
    """
    steps = scripted_actions(hand, actions, str(seat))
    return Track(hand, steps, hand.street, form={"seat": seat})

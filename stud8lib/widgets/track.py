"""The deck as one player sees it, street by street."""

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
from stud8lib.views.controls import bar, button, select
from stud8lib.views.deck import deck_grid, marks_for
from stud8lib.views.table import acting, table_felt, table_spots
from stud8lib.widgets.base import Event, Widget, kept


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


def track(hand: Hand, actions: str, seat: str) -> Track:
    """Follow these actions, separated by spaces, through the eyes of the player called `seat`."""
    expect(hand, Hand, "a hand from deal()")
    expect(actions, str, "actions as text, such as 'bring-in call'")
    if seat not in list(hand.boards):
        raise IllegalInput(f"There is no player called {quote(seat)} in this hand.")
    steps = tuple(actions.replace(",", " ").split())
    hand.act(*steps)  # an illegal action should fail here, in the author's cell
    return Track(hand, steps, hand.street, form={"seat": seat})

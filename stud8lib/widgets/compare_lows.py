"""Two lows, compared rank by rank."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import htpy as h

from stud8lib.coach.explain import low_ranks, why_beaten
from stud8lib.game.cards import Card, Cards, rank_label
from stud8lib.game.errors import MalformedInput, Stud8Error, located, quote
from stud8lib.game.hands import all_lows, best, low_of
from stud8lib.game.notation import cards, ranks
from stud8lib.game.words import capital
from stud8lib.views.cards import prose, tag
from stud8lib.views.controls import bar, button, fading, note, passing_bar
from stud8lib.views.deck import keypad, rank_keys
from stud8lib.views.felt import Spot, felt
from stud8lib.views.interaction import Event, kept, live
from stud8lib.views.readings import compared
from stud8lib.widgets.card_entry import CardEntry

SIDES = ("first", "second")


def _hand(text: str) -> Cards:
    """Read a low as cards. Their suits are made up, just to tell a pair's cards apart."""
    read = ranks(text)
    return Cards(Card(rank, read[:index].count(rank)) for index, rank in enumerate(read))


def _form(first: str, second: str) -> dict[str, str]:
    for text in (first, second):
        _hand(text)  # a mistyped low should fail here, in the author's cell
    return {"first": first, "second": second}


def _beaten_by(count: int) -> str:
    return {0: "no low beats it", 1: "1 low beats it"}.get(count, f"{count} lows beat it")


def _comparison(hands: Mapping[str, Cards], with_slots: Callable[[Spot, str], Spot]) -> h.Node:
    lows = {side: low_of(hand) for side, hand in hands.items()}
    winners = best(lows, lows)
    said = [
        f"The {side} hand has {low_ranks(hands[side])}, so it's no low."
        for side in SIDES
        if not lows[side]
    ]
    if len(winners) > 1:
        said.append("All five ranks match, so the lows tie.")
    elif winners and (top := lows[winners[0]]):
        said.append(f"The {winners[0]} hand wins.")
        said += [
            why_beaten(f"The {side} hand", low, top)
            for side, low in lows.items()
            if low and low != top
        ]
    spots = [Spot(capital(side), hand).marking(hand, "suitless") for side, hand in hands.items()]
    names = [spot.name for spot in spots]
    spots, decided = compared(spots, "low", names, capital(winners[0]) if winners else "")

    def finished(spot: Spot, side: str) -> Spot:
        low = lows[side]
        place = f" · {_beaten_by(all_lows().index(low))}" if low else ""
        made = tag("low", f"Lo {low}") if side in winners else spot.note
        return with_slots(replace(spot, note=[made, place]), side)

    return [
        felt(list(map(finished, spots, SIDES)), foot=decided),
        h.p(".s8-outcome", data_say=True)[prose(" ".join(said))],
    ]


@dataclass(frozen=True)
class CompareLows(CardEntry):
    kind = "compare_lows"
    readable: Mapping[str, str] = kept({})  # the last text that could be read, on each side

    @property
    def setting(self) -> object:
        return self.form

    @property
    def hands(self) -> dict[str, Cards]:
        return {side: _hand(self.readable[side]) for side in SIDES}

    @property
    def value(self) -> tuple[str, ...]:
        return tuple(self.readable[side] for side in SIDES)

    def with_value(self, value: Any) -> Self:
        if not (isinstance(value, tuple | list) and len(value) == 2):
            raise MalformedInput(f"This needs two lows, but was given {quote(value)}.")
        form = _form(*value)
        return replace(self, form=form, readable=form)

    def _error(self, side: str) -> Stud8Error | None:
        try:
            with located(side):
                _hand(self.typed(side))
        except Stud8Error as error:
            return error
        return None

    def update(self, event: Event) -> Self:
        after = super().update(event)
        read = {side: after.typed(side) for side in SIDES if not after._error(side)}
        return replace(after, readable={**after.readable, **read})

    @property
    def room(self) -> dict[str, int]:
        return {side: len(hand) for side, hand in self.hands.items()}

    def held(self, field: str) -> Cards:
        return self.hands[field]

    def on_tap(self, event: Event) -> Self:
        """Change the chosen card to the rank that was tapped."""
        if (slot := self.ready) is None:
            return self
        held = list(self.hands[slot.field])
        held[slot.place : slot.place + 1] = cards(event.value)
        return self.filled({slot.field: "-".join(rank_label(one.rank) for one in held)}).at_slot(
            None
        )

    def view(self) -> h.Node:
        errors = {side: self._error(side) for side in SIDES}
        is_stale = any(errors.values())
        keys = self.ready and not is_stale
        fields = [self.text_field(f"{capital(side)} low", side, errors[side]) for side in SIDES]
        return [
            fading(is_stale, _comparison(self.hands, self.slots)),
            keys and keypad(rank_keys(), button("Done", "slot", ""), data_show="deck"),
            h.div(".d-print-none")[note("Tap a card to change it, or type a low."), bar(fields)],
            not keys and passing_bar(),
        ]


@live
def compare_lows(first: str, second: str) -> CompareLows:
    """Compare two lows rank by rank, and let the reader change them. Whole cards will do too.

    >>> widgets.compare_lows("8-6-4-2-A", "8-7-3-2-A")
    """
    form = _form(first, second)
    return CompareLows(form, form=form)

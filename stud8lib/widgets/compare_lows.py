"""Two lows, compared rank by rank."""

import re
from dataclasses import dataclass
from typing import Self

import htpy as h

from stud8lib.coach.explain import PLACES, deciding_place, low_ranks, why_beaten
from stud8lib.game.cards import Card, Cards, rank_label
from stud8lib.game.errors import Stud8Error, located
from stud8lib.game.hands import Low, all_lows, low_of
from stud8lib.game.notation import ranks
from stud8lib.game.words import capital
from stud8lib.views.cards import prose
from stud8lib.views.controls import bar, button, note
from stud8lib.widgets.base import Event, Widget

SIDES = ("first", "second")


def _rank_by_rank(first: Low, second: Low) -> h.Element:
    place = deciding_place(first, second)
    looks = [{"s8-decides": index == place} for index in range(5)]
    heads = ["decides" if index == place else PLACES[index] for index in range(5)]
    return h.table(".s8-ranks")[
        h.thead[
            h.tr[h.td, [h.th(scope="col", class_=looks[i])[h.small[heads[i]]] for i in range(5)]]
        ],
        h.tbody[
            [
                h.tr[
                    h.th(scope="row")[capital(side)],
                    [h.td(class_=looks[i])[rank_label(rank)] for i, rank in enumerate(low.ranks)],
                ]
                for side, low in zip(SIDES, (first, second), strict=True)
            ]
        ],
    ]


def _comparison(hands: dict[str, Cards]) -> h.Node:
    lows = {side: low for side, hand in hands.items() if (low := low_of(hand))}
    said = [
        f"The {side} has no low: {low_ranks(hands[side])}." for side in SIDES if side not in lows
    ]
    if len(set(lows.values())) < len(lows):
        said.append("All five ranks match, so the lows tie.")
    elif lows:
        winner = max(lows, key=lows.__getitem__)
        said.append(f"The {winner} wins.")
        said += [
            f"{why_beaten(low, lows[winner])}." for side, low in lows.items() if side != winner
        ]
    places = (
        f"{low} is number {all_lows().index(low) + 1}" for low in dict.fromkeys(lows.values())
    )
    return [
        len(lows) == 2 and _rank_by_rank(*lows.values()),
        h.p(data_say=True)[h.b[prose(" ".join(said))]],
        bool(lows) and note(f"Of the {len(all_lows())} lows, {' and '.join(places)}."),
    ]


@dataclass(frozen=True)
class CompareLows(Widget):
    def on_rank(self, event: Event) -> Self:
        rank, _, side = event.value.partition(" ")
        return self.filled({side: f"{self.typed(side)}-{rank}".lstrip("-")})

    def on_erase(self, event: Event) -> Self:
        return self.filled({event.value: re.sub(r"\W?(10|.)$", "", self.typed(event.value))})

    def _field(self, side: str, error: Stud8Error | None) -> h.Element:
        picking, label = self.picking == side, f"{capital(side)} low"
        keys = [button(rank_label(n), "rank", f"{rank_label(n)} {side}") for n in range(1, 14)]
        word = "Done" if picking else "Pick"
        return h.div(".s8-cards-field", data_key=side)[
            bar(
                self.text_field(label, side, error, placeholder="8-6-4-2-A"),
                button(word, "picker", side, aria_label=f"{word}: {label}"),
            ),
            picking and h.div(".s8-keys")[keys, button("⌫", "erase", side, aria_label="Erase")],
        ]

    def view(self) -> h.Node:
        hands, errors = {}, {}
        for side in SIDES:
            try:
                with located(side):  # suits play no part in a low, so any will do
                    hands[side] = Cards(Card(rank, 0) for rank in ranks(self.typed(side)))
            except Stud8Error as error:
                errors[side] = error
        return [
            [self._field(side, errors.get(side)) for side in SIDES],
            not errors and _comparison(hands),
        ]


def compare_lows(first: str, second: str) -> CompareLows:
    """Each low is five to seven ranks, such as `8-6-4-2-A`, or whole cards."""
    return CompareLows(form={"first": first, "second": second})

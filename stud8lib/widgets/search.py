"""Step or play through the 21 selections, keeping the best so far each way."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import htpy as h
from markupsafe import Markup

from stud8lib.coach.explain import in_short
from stud8lib.game.cards import Cards
from stud8lib.game.hands import Selection, Selections, selections
from stud8lib.game.notation import CardsLike, exactly
from stud8lib.game.words import capital
from stud8lib.views.cards import face, tag
from stud8lib.views.controls import button, fading
from stud8lib.views.felt import dealt, felt
from stud8lib.views.readings import both_ways, lifting
from stud8lib.widgets.base import Event, kept
from stud8lib.widgets.parts.one_hand import OneHand

END = 21  # one step past the last selection, where the two winners are shown
PAUSE_MS = 700


@lru_cache(maxsize=4)
def _selections(hand: Cards) -> Selections:
    return selections(hand)


@lru_cache(maxsize=256)
def _cell(hand: Cards, index: int, is_current: bool, best: tuple[str, ...]) -> Markup:
    """The five in their places among the seven, and what they make each way."""
    one = _selections(hand)[index]
    five = [face(card) if card in one.cards else h.i(".s8-gap") for card in hand]
    low = h.b[str(one.low).replace("-", "")] if one.low else None
    sides = bool(best) and h.span(".s8-unseen")[f", best {' and '.join(best)}"]
    inside: h.Node = [
        h.span(".s8-five")[five],
        " ",
        h.span(".s8-makes")[in_short(one.high), " ", low],
    ]
    look = " ".join(["s8-cell", *(f"s8-best-{side}" for side in best)])
    return Markup(button([inside, sides], "jump", index, pressed=is_current, look=look))


def _made(one: Selection) -> str:
    return f"{capital(str(one.high))}; {f'low {one.low}' if one.low else 'no low'}"


@dataclass(frozen=True)
class Search(OneHand):
    kind = "search"
    step: int = kept(0)
    playing: bool = False

    def restarted(self) -> Self:
        return replace(self, step=0, playing=False)

    def resumed(self) -> Self:
        return replace(super().resumed(), playing=False)

    def on_move(self, event: Event) -> Self:
        return replace(self, step=min(max(self.step + int(event.value), 0), END), playing=False)

    def on_jump(self, event: Event) -> Self:
        return replace(self, step=int(event.value), playing=False)

    def on_play(self, event: Event) -> Self:
        return replace(self, playing=not self.playing, step=self.step % END)

    def on_tick(self, event: Event) -> Self:
        step = self.step + 1 if self.playing else self.step
        return replace(self, step=step, playing=self.playing and step < END)

    def view(self) -> h.Node:
        every, spot = _selections(self.hand), dealt("", self.hand)
        seen = every[: self.step + 1]
        high = max(one.high for one in seen)
        low = max((one.low for one in seen if one.low), default=None)

        def best(index: int) -> tuple[str, ...]:
            one = every[index]
            sides = {"high": one.high == high, "low": low and one.low == low}
            return tuple(side for side in sides if sides[side] and index <= self.step)

        if self.step == END:
            spot = replace(both_ways(spot), note="The two winners")
        else:
            now = every[self.step]
            spot = replace(lifting(spot, now.cards), note=f"{self.step + 1} of 21: {_made(now)}")
        foot = [
            "Best of all 21: " if self.step == END else "Best so far: ",
            tag("high", capital(str(high)) if self.step == END else in_short(high)),
            " ",
            tag("low", str(low)) if low else "no low",
        ]
        play = "Pause" if self.playing else "Play again" if self.step == END else "Play"
        spotlight = f"{self.hand} {self.step}" if self.spotlight else None
        search = [
            h.div(
                data_say=not self.playing, data_tick=self.playing and PAUSE_MS, data_show=spotlight
            )[felt([spot], foot=h.p(".s8-best")[foot], layout="plain")],
            h.div(".s8-bar.s8-main")[
                button("Back", "move", -1, enabled=self.step > 0),
                button("Next", "move", 1, enabled=self.step < END),
                button(play, "play", primary=True),
            ],
            h.div(".s8-cells")[[_cell(self.hand, i, i == self.step, best(i)) for i in range(END)]],
        ]
        return [
            fading(self.is_stale, search),
            h.div(".s8-group")[self.deal_buttons(), self.hand_field()],
        ]


def search(hand: CardsLike) -> Search:
    """The search through every five of these seven cards."""
    return Search(exactly(hand, 7, 7, "A hand"))

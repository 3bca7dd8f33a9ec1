"""Step or play through the 21 selections, keeping the best so far each way."""

from dataclasses import dataclass, replace
from typing import Self

import htpy as h

from stud8lib.game.cards import Cards
from stud8lib.game.hands import selections
from stud8lib.game.notation import CardsLike
from stud8lib.game.words import capital
from stud8lib.views import cards
from stud8lib.views.controls import bar, button, fold, note, title
from stud8lib.views.values import view_of
from stud8lib.widgets.base import Event
from stud8lib.widgets.parts.one_hand import OneHand, seven

LAST = 20
PAUSE_MS = 1100


@dataclass(frozen=True)
class Search(OneHand):
    step: int = 0
    playing: bool = False

    def restarted(self) -> Self:
        return replace(self, step=0, playing=False)

    def on_move(self, event: Event) -> Self:
        return replace(self, step=min(max(self.step + int(event.value), 0), LAST), playing=False)

    def on_jump(self, event: Event) -> Self:
        return replace(self, step=int(event.value), playing=False)

    def on_play(self, event: Event) -> Self:
        return replace(self, playing=not self.playing, step=self.step % LAST)

    def on_tick(self, event: Event) -> Self:
        step = self.step + self.playing
        return replace(self, step=step, playing=self.playing and step < LAST)

    def _search(self, hand: Cards) -> h.Node:
        every = selections(hand)
        seen, now = every[: self.step + 1], every[self.step]
        high = max(one.high for one in seen)
        low = max((one.low for one in seen if one.low), default=None)

        def key(index: int) -> h.Element:
            best = {"high": every[index].high == high, "low": low and every[index].low == low}
            sides = [side for side in best if index <= self.step and best[side]]
            label = f"Selection {index + 1}, best {' and '.join(sides)}"
            tags = [cards.tag(side, side[0].upper()) for side in sides]
            face = h.span(role="img", aria_label=label)[tags] if sides else index + 1
            return button(face, "jump", index, pressed=index == self.step)

        return [
            h.div(".s8-felt", data_tick=self.playing and PAUSE_MS)[cards.dealt(hand, now.cards)],
            h.p(".s8-now", data_say=not self.playing)[
                h.b[f"Selection {self.step + 1} of 21. "],
                f"{capital(str(now.high))}; {f'low {now.low}' if now.low else 'no low'}.",
            ],
            bar(
                button("Back", "move", -1, enabled=self.step > 0),
                button("Next", "move", 1, enabled=self.step < LAST, primary=True),
                button("Pause" if self.playing else "Play", "play"),
            ),
            h.div(".s8-keys")[[key(index) for index in range(LAST + 1)]],
            note("H and L mark the best so far for high and for low, with any that are as good."),
            title("Best of all 21" if self.step == LAST else "Best so far"),
            cards.reading("high", high),
            cards.reading("low", low),
            fold("All 21 as a list", view_of(every)),
        ]

    def view(self) -> h.Node:
        return [
            h.div(".s8-search")[isinstance(self.read, Cards) and self._search(self.read)],
            h.div(".s8-group")[self.deal_buttons(), self.hand_field()],
        ]


def search(hand: CardsLike) -> Search:
    """The search through every five of these seven cards."""
    return Search(form=seven(hand))

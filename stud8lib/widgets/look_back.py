"""Looking back over a finished hand, as both Play and Replay do."""

from dataclasses import dataclass, replace
from typing import Self

import htpy as h

from stud8lib.coach import prices
from stud8lib.coach.prices import Moment
from stud8lib.game.words import STREETS, YOU, capital
from stud8lib.odds.equity import Equity
from stud8lib.practice.shares import Shares
from stud8lib.views.cards import with_bold
from stud8lib.views.controls import button, main_bar, stage
from stud8lib.views.interaction import Event
from stud8lib.views.table import moment_felt, words
from stud8lib.widgets.base import Widget

_SHORT = {3: "3rd", 4: "4th", 5: "5th", 6: "6th", 7: "7th"}


@dataclass(frozen=True, kw_only=True)
class LookBack(Widget):
    """A widget that can look back. It works out a little at each tick, so taps still answer."""

    is_looking_back: bool = False
    looking_at: int | None = None  # the moment that the reader has tapped
    is_peeking: bool = False  # at the others' cards

    @property
    def looked_back_on(self) -> Shares:
        raise NotImplementedError

    def not_looking_back(self) -> Self:
        return replace(self, is_looking_back=False, looking_at=None, is_peeking=False)

    def resumed(self) -> Self:
        return super().resumed().not_looking_back()

    def on_look(self, event: Event) -> Self:
        at = int(event.value) if event.value else None
        return replace(self, is_looking_back=bool(self.looked_back_on.moments), looking_at=at)

    def on_peek(self, event: Event) -> Self:
        return replace(self, is_peeking=not self.is_peeking)

    def worked_on(self) -> Self:
        self.looked_back_on.work_on()
        return self

    def look_back(self, reader: str, *buttons: h.Node) -> h.Element:
        """One moment on the felt, with a bar for each. The `reader` is called You."""
        played = self.looked_back_on
        shares, moments = played.found, played.moments
        name = YOU if played.name == reader else played.name
        weighed = [one for one in moments if one.call]
        is_ready = all(one in shares for one in weighed)
        mistake = prices.worst(shares) if is_ready and played.is_fair else None
        moment = mistake or (weighed or moments)[-1]
        if self.looking_at is not None:
            moment = moments[min(self.looking_at, len(moments) - 1)]
        said = "Working it out…"
        if is_ready and moment in shares:
            said = prices.weighed(moment, shares[moment], name, played.is_fair)
            if played.is_fair and (moment == mistake or self.looking_at is None):
                is_on_it = moment == mistake or len(weighed) == 1
                where = "" if is_on_it else f"on {STREETS[moment.hand.street]} street, "
                said = f"**{prices.verdict(shares, name)}** {capital(where + said)}"
            else:
                said = f"**{prices.heading(moment, name)}.** {capital(said)}"
        caption = "The bar is the share of the pot, and the line is the price of a call."
        bars = [
            _bar(number, one, shares, one == moment, one == mistake)
            for number, one in enumerate(moments)
        ]
        peek = played.is_fair and button("Their cards", "peek", pressed=self.is_peeking)
        return stage(
            moment_felt(moment.hand, played.name, name, self.is_peeking or not played.is_fair),
            [words(with_bold(said)), h.div(".s8-shares", role="group", aria_label=caption)[bars]],
            main_bar(peek, *buttons),
            data_tick=0 if len(shares) < len(moments) else None,
            data_show="looking back",
        )


def _bar(
    number: int, one: Moment, shares: dict[Moment, Equity | None], is_shown: bool, is_worst: bool
) -> h.Node:
    """A share as a bar, with the price as a line across it."""
    share, street = shares.get(one), _SHORT[one.hand.street]
    figure = prices.figure(share) if one in shares else "…"
    price = f"{one.price:.0%}" if one.call else ""
    sizes = f"--share:{float(share.shares[0]) if share else 0:.2f};--price:{one.price:.2f}"
    under = f"needs {price}" if price else one.action.kind
    return button(
        [
            h.b[figure],
            h.span(style=sizes)[h.i(".s8-had"), price and h.u],
            h.small[street, h.br, price and h.em["needs "], price or one.action.kind],
        ],
        "look",
        number,
        pressed=is_shown,
        look="s8-worst" if is_worst else "",
        aria_label=f"{street} street: {figure}, {under}",
    )

"""Looking back over a finished hand, as both Play and Replay do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import htpy as h

from stud8lib.coach.commentary import Beat
from stud8lib.coach.hindsight import Street, looking_back, mattered_most, streets_of
from stud8lib.game.deal import Hand
from stud8lib.game.words import STREETS, YOU, capital, whose
from stud8lib.views.cards import with_bold
from stud8lib.views.controls import button, main_bar, stage
from stud8lib.views.interaction import Event
from stud8lib.views.table import turned_up_felt, words
from stud8lib.widgets.base import Widget

_SHORT = {3: "3rd", 4: "4th", 5: "5th", 6: "6th", 7: "7th"}


@dataclass(frozen=True, kw_only=True)
class LookBack(Widget):
    """A widget that can look back. It works out the shares a step at each tick, so taps still
    answer.
    """

    looking_at: int = 0  # the street on show, or 0 if they aren't looking back
    worked: int = 0  # how many steps are done

    @property
    def looked_back_on(self) -> tuple[Hand, str]:
        """The finished hand, and whose share it is."""
        raise NotImplementedError

    @property
    def _streets(self) -> list[Street]:
        return streets_of(*self.looked_back_on)

    @property
    def _steps_left(self) -> list[tuple[Street, int]]:
        """The work still to do, starting with the street that the sentence is about."""
        first = mattered_most(self._streets)
        streets = sorted(self._streets, key=lambda street: street != first)
        return [(one, step) for one in streets for step in range(len(one.steps))][self.worked :]

    def not_looking_back(self) -> Self:
        return replace(self, looking_at=0, worked=0)

    def resumed(self) -> Self:
        return super().resumed().not_looking_back()

    def on_look(self, event: Event) -> Self:
        """Show the street that was tapped, or at first the one that mattered most."""
        return replace(self, looking_at=int(event.value or mattered_most(self._streets).number))

    def worked_on(self) -> Self:
        for street, step in self._steps_left[:1]:
            street.work_out(step)
        return replace(self, worked=self.worked + 1)

    def _bar(self, street: Street, is_known: bool) -> h.Node:
        figure, share = (street.figure, street.share or 0) if is_known else ("…", 0)
        return button(
            [h.b[figure], h.i(style=f"--share:{share:.2f}"), h.small[_SHORT[street.number]]],
            "look",
            street.number,
            pressed=street.number == self.looking_at,
            aria_label=f"{capital(STREETS[street.number])} street: {figure}",
        )

    def look_back(self, beats: Sequence[Beat], reader: str, *buttons: h.Node) -> h.Element:
        """Draw the street on show, with a bar for each share. The `reader` is called You."""
        (hand, name), streets = self.looked_back_on, self._streets
        name, street = YOU if name == reader else name, streets[self.looking_at - 3]
        unknown = {one.number for one, _ in self._steps_left}
        moment = [beat.hand for beat in beats if beat.street == street.number][-1]
        pot = "main pot" if hand.settlement and hand.settlement.has_side_pots else "pot"
        caption = f"{whose(name, opens=True)} share of the {pot}, if nobody else folds"
        is_known = street.number not in unknown
        said = looking_back(streets, street, name, pot) if is_known else "Working it out…"
        bars = h.div(".s8-hindsight", role="group", aria_label=caption)[
            h.small(aria_hidden="true")[caption],
            [self._bar(one, one.number not in unknown) for one in streets],
        ]
        return stage(
            turned_up_felt(moment, street.number, reader),
            [words(with_bold(said)), bars],
            main_bar(*buttons),
            data_tick=0 if unknown else None,
            data_show="looking back",
        )

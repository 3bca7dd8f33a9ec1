"""The part of a widget that steps through a worked answer on its own felt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import htpy as h
from markupsafe import Markup

from stud8lib.coach.story import Step
from stud8lib.views.cards import prose
from stud8lib.views.controls import button
from stud8lib.widgets.base import Event, Widget, kept


def _words(step: Step) -> Markup:
    title = Markup("<small>{} </small>").format(step.title) if step.title else Markup()
    return title + prose(step.sentence)


@dataclass(frozen=True, kw_only=True)
class Telling(Widget):
    told: int | None = kept(None)  # the step on show, while the worked answer is open
    all_told: bool = kept(False)  # whether the steps are shown as a list

    @cached_property
    def story(self) -> Sequence[Step]:
        raise NotImplementedError

    @property
    def step_told(self) -> Step | None:
        return None if self.told is None else self.story[min(self.told, len(self.story) - 1)]

    def on_tell(self, event: Event) -> Self:
        return replace(self, told=0 if event.value else None, all_told=False)

    def on_turn(self, event: Event) -> Self:
        return replace(
            self, told=min(max((self.told or 0) + int(event.value), 0), len(self.story) - 1)
        )

    def on_all(self, event: Event) -> Self:
        return replace(self, all_told=not self.all_told)

    def stepper(self) -> h.Element:
        """Every step is in the page. The styles show just one, for as long as a host is running."""
        at, last = self.told or 0, len(self.story) - 1
        steps = [
            h.li(aria_current="step", data_say=index == self.told)[_words(step)]
            if index == at
            else Markup("<li>{}</li>").format(_words(step))  # htpy is slow for so many
            for index, step in enumerate(self.story)
        ]
        buttons = h.div(".s8-bar.s8-paging")[
            button("Back", "turn", -1, enabled=at > 0),
            button("Next", "turn", 1, enabled=at < last, primary=True),
            button(
                f"{at + 1} of {last + 1}",
                "all",
                pressed=self.all_told,
                aria_label=f"{at + 1} of {last + 1}: list every step",
            ),
        ]
        shown = None if self.told is None or self.all_told else str(self.told)
        return h.div(class_=["s8-story", {"s8-all": self.all_told}], data_show=shown)[
            last > 0 and buttons, h.ol[steps]
        ]

    def worked(self, summary: str = "Worked answer") -> h.Element:
        return h.details(".s8-fold.s8-worked", data_do="tell", open=self.told is not None)[
            h.summary[summary], self.stepper()
        ]

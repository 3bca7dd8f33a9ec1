"""Make a worksheet and its key, with nothing to install."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

import htpy as h

from stud8lib.game.chips import Amount, AmountLike, as_typed, smallest_chip
from stud8lib.game.errors import Stud8Error
from stud8lib.game.houses import House
from stud8lib.game.settlement import Settlement
from stud8lib.practice.editions import SeedLike, drill_seed, seed_at
from stud8lib.practice.worksheet import Worksheet, plan_worksheet
from stud8lib.views.controls import bar, button, news
from stud8lib.views.sheets import PAGES
from stud8lib.widgets.base import Effects, Event, Loss
from stud8lib.widgets.parts.house_choice import fixed
from stud8lib.widgets.parts.setting_work import SettingWork, deals_field


@dataclass(frozen=True)
class Worksheets(SettingWork):
    """With no seed yet, it takes a fresh one as soon as it is running."""

    kind = "worksheets"

    @property
    def sheet(self) -> Worksheet:
        seed, topics, count, versions = map(self.typed, ("seed", "topics", "count", "versions"))
        chip = self.typed("chip").strip() or 1
        return plan_worksheet(seed, topics, count, versions, self.house, chip, self.typed("deals"))

    @property
    def value(self) -> Worksheet | None:
        with suppress(Stud8Error):
            return self.sheet
        return None

    def with_value(self, value: Any) -> Self:
        """A seed, or a whole worksheet."""
        if not isinstance(value, Worksheet):
            return self.filled({"seed": str(drill_seed(value))})
        form = {"seed": str(value.seed), "versions": str(value.versions)}
        return self.filled(form | {"chip": as_typed(value.chip)}).with_questions_of(value)

    def in_course(self, house: House, chip: Amount) -> Self:
        widget = super().in_course(house, chip)
        return (
            widget if chip == 1 or self.typed("chip") else widget.filled({"chip": as_typed(chip)})
        )

    def loss(self, event: Event) -> Loss | None:
        return Loss("the last seed") if event.action == "new" else None

    def on_new(self, event: Event) -> Self:
        return self.filled({"seed": str(seed_at(event.now, "sheet"))})

    def on_tick(self, event: Event) -> Self:
        return self if "seed" in self.form else self.on_new(event)

    def on_save(self, event: Event) -> Self:
        seeded = self.on_tick(event)
        return replace(seeded, news=f"Made {event.value} for seed {seeded.sheet.seed}.")

    def effects(self, event: Event) -> Effects:
        if event.action != "save" or self.error[1]:
            return super().effects(event)
        return {"download": {"name": event.value, "text": PAGES[event.value](self.sheet)}}

    def view(self) -> h.Node:
        return [
            h.div(data_tick=None if "seed" in self.form else 0)[
                bar(self.text_field("Seed", "seed"), button("New seed", "new"))
            ],
            bar(
                self.text_field("Questions", "count", inputmode="numeric"),
                self.text_field("Versions", "versions", inputmode="numeric"),
                self.text_field("Smallest chip", "chip", inputmode="decimal", placeholder="1"),
                self.house_field(),
            ),
            self.question_fields(),
            h.div(".s8-group")[
                bar(
                    button("Download the worksheet", "save", "worksheet.html", primary=True),
                    button("Download the key", "save", "key.html", primary=True),
                ),
                news(self.news),
            ],
        ]


def worksheets(
    seed: SeedLike = None,
    rules: str | House | None = None,
    chip: AmountLike | None = None,
    deals: Sequence[Settlement] = (),
) -> Worksheets:
    """The same sheets as the `stud8 worksheet` command makes."""
    form = {} if seed is None else {"seed": str(drill_seed(seed))}
    form |= {"count": "12", "versions": "1"}
    form |= {} if chip is None else {"chip": as_typed(smallest_chip(chip))}
    form |= deals_field(deals)
    return Worksheets(form=form, given_house=fixed(rules))

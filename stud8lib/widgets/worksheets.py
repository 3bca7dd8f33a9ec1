"""Make a worksheet and its key, with nothing to install."""

from dataclasses import dataclass, replace
from typing import Self

import htpy as h

from stud8lib.game.houses import House
from stud8lib.game.luck import Luck
from stud8lib.practice.editions import CURRENT, TOPICS, Seed, SeedLike, drill_seed
from stud8lib.practice.worksheet import Worksheet, plan_worksheet
from stud8lib.views.controls import bar, button, news
from stud8lib.views.sheets import PAGES
from stud8lib.widgets.base import Effects, Event, Loss
from stud8lib.widgets.parts.house_choice import HouseChoice, fixed


@dataclass(frozen=True)
class Worksheets(HouseChoice):
    @property
    def sheet(self) -> Worksheet:
        seed, topics, count, versions = map(self.typed, ("seed", "topics", "count", "versions"))
        return plan_worksheet(seed, topics, count, versions, self.house)

    def on_topic(self, event: Event) -> Self:
        chosen = set(self.typed("topics").split()) ^ {event.value}
        return self.filled({"topics": " ".join(topic for topic in TOPICS if topic in chosen)})

    def loss(self, event: Event) -> Loss | None:
        return Loss("the last seed") if event.action == "new" else None

    def on_new(self, event: Event) -> Self:
        return self.filled({"seed": str(Seed(CURRENT, Luck("sheet", event.now).below(10**6)))})

    def on_save(self, event: Event) -> Self:
        return replace(self, news=f"Made {event.value} for seed {self.sheet.seed}.")

    def effects(self, event: Event) -> Effects:
        if event.action != "save" or self.error[1]:
            return super().effects(event)
        return {"download": {"name": event.value, "text": PAGES[event.value](self.sheet)}}

    def view(self) -> h.Node:
        chosen = self.typed("topics").split()
        return [
            bar(self.text_field("Seed", "seed"), button("New seed", "new")),
            bar(
                self.text_field("Questions", "count", inputmode="numeric"),
                self.text_field("Versions", "versions", inputmode="numeric"),
                self.house_field(),
            ),
            h.div(".s8-topics", role="group", aria_label="Topics")[
                "Topics (choose none for all)",
                bar(
                    [
                        button(t.title, "topic", name, pressed=name in chosen)
                        for name, t in TOPICS.items()
                    ]
                ),
            ],
            h.div(".s8-group")[
                bar(
                    button("Download the worksheet", "save", "worksheet.html", primary=True),
                    button("Download the key", "save", "key.html", primary=True),
                ),
                news(self.news),
            ],
        ]


def worksheets(seed: SeedLike = 1, rules: str | House | None = None) -> Worksheets:
    """The same sheets as the `stud8 worksheet` command makes."""
    form = {"seed": str(drill_seed(seed)), "count": "12", "versions": "1"}
    return Worksheets(form=form, given_house=fixed(rules))

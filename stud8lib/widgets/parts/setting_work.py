"""The part of a widget with which a teacher chooses questions: topics, and deals of their own."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import htpy as h

from stud8lib.game.errors import expect
from stud8lib.game.settlement import Settlement
from stud8lib.practice.editions import TOPICS
from stud8lib.practice.links import pot_link
from stud8lib.practice.worksheet import Worksheet
from stud8lib.views.controls import bar, button, fold, problem, text_area
from stud8lib.widgets.base import Event
from stud8lib.widgets.parts.house_choice import HouseChoice


def deals_field(deals: Iterable[Settlement]) -> dict[str, str]:
    expect(deals, list | tuple, "a list of results of settle()")
    for deal in deals:
        expect(deal, Settlement, "a result of settle()")
    links = "\n".join(pot_link(deal.showdown) for deal in deals)
    return {"deals": links} if links else {}


@dataclass(frozen=True, kw_only=True)
class SettingWork(HouseChoice):
    def with_questions_of(self, sheet: Worksheet) -> Self:
        form = {"count": str(sheet.count), "topics": " ".join(sheet.topics)}
        form |= {"deals": "\n".join(map(pot_link, sheet.deals))}
        return self.filled(form).with_house(sheet.house)

    def on_topic(self, event: Event) -> Self:
        chosen = set(self.typed("topics").split()) ^ {event.value}
        return self.filled({"topics": " ".join(topic for topic in TOPICS if topic in chosen)})

    def question_fields(self) -> h.Node:
        chosen = self.typed("topics").split()
        topics = [
            button(topic.title, "topic", name, pressed=name in chosen)
            for name, topic in TOPICS.items()
        ]
        label = "Links from Settle a pot, one to a line. These deals are asked first."
        return [
            h.div(".s8-topics", role="group", aria_label="Topics")[
                "Topics (choose none for all)", bar(topics)
            ],
            fold("Deals of your own", text_area(label, "deals", self.typed("deals"))),
            problem(self.message("deals")),
        ]

"""Set a homework, and get the one link that a class needs."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

import htpy as h

from stud8lib.game.errors import Stud8Error
from stud8lib.game.houses import House
from stud8lib.game.settlement import Settlement
from stud8lib.game.words import counted
from stud8lib.practice.editions import Seed, seed_at
from stud8lib.practice.papers import Paper, read_paper_link
from stud8lib.practice.worksheet import plan_worksheet
from stud8lib.views.controls import bar, button, copy_button, fading, fold, note
from stud8lib.views.verdicts import box
from stud8lib.widgets.base import Event, Loss, kept
from stud8lib.widgets.parts.house_choice import fixed
from stud8lib.widgets.parts.setting_work import SettingWork, deals_field


@dataclass(frozen=True)
class Homework(SettingWork):
    kind = "homework"
    made: str = kept("")  # the link that was last made

    @property
    def link(self) -> str:
        """It opens none. This is so that the page tells it its address."""
        return ""

    def on_link(self, event: Event) -> Self:
        return self

    @property
    def value(self) -> str | None:
        return self.made or None

    def with_value(self, value: Any) -> Self:
        if value == self.value:
            return self
        paper = read_paper_link(str(value))
        titled = self.filled({"title": paper.title})
        return replace(titled.with_questions_of(paper.sheet), made=paper.link)

    def _paper(self, seed: Seed) -> Paper:
        topics, count, deals = map(self.typed, ("topics", "count", "deals"))
        sheet = plan_worksheet(seed, topics, count, 1, self.house, self.chip, deals)
        return Paper(" ".join(self.typed("title").split()), sheet)

    def loss(self, event: Event) -> Loss | None:
        return Loss("the last link") if event.action == "make" and self.made else None

    def on_make(self, event: Event) -> Self:
        return replace(self, made=self._paper(seed_at(event.now, "homework")).link)

    def _made(self, paper: Paper) -> h.Node:
        is_current = False
        with suppress(Stud8Error):
            is_current = self._paper(paper.sheet.seed) == paper
        address = f"{self.page.rpartition('/')[0]}/exam.html{self.made}" if self.page else self.made
        how = (
            "Send it to your class." if self.page else "Put it after the address of the exam page."
        )
        said = f"{counted(len(paper), 'question')}, under {paper.sheet.house.name}. {how}"
        link = h.a(href=address)[address] if self.page else address
        shown = box(
            "right",
            f"The link to {paper.title or 'your homework'} is ready",
            said,
            bar(copy_button("Copy the link", address)),
            fold("Show the link", h.p[link]),
        )
        return [
            fading(not is_current, h.div(data_show=is_current and self.made)[shown]),
            note("" if is_current else "Make the link again."),
        ]

    def view(self) -> h.Node:
        return [
            bar(
                self.text_field("Title", "title", placeholder="Week 1"),
                self.text_field("Fresh questions", "count", inputmode="numeric"),
                self.house_field(),
            ),
            self.question_fields(),
            h.div(".s8-group")[bar(button("Make the link", "make", primary=True))],
            self._made(read_paper_link(self.made)) if self.made else None,
        ]


def homework(rules: str | House | None = None, deals: Sequence[Settlement] = ()) -> Homework:
    """Its link opens on the exam page."""
    return Homework(form={"count": "10", **deals_field(deals)}, given_house=fixed(rules))

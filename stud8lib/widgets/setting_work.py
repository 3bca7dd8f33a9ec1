"""A teacher's forms for setting work: a worksheet with its key, and a homework's link."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self, cast

import htpy as h

from stud8lib.game.chips import AmountLike, as_typed, smallest_chip
from stud8lib.game.errors import Stud8Error, expect
from stud8lib.game.houses import House
from stud8lib.game.luck import Luck
from stud8lib.game.settlement import Settlement
from stud8lib.game.words import counted
from stud8lib.practice.drills import Seed, SeedLike, drill_seed, read_topics, seed_at
from stud8lib.practice.papers import Paper, read_paper_link
from stud8lib.practice.sheets import PAGES
from stud8lib.practice.topics import CURRENT, TOPICS
from stud8lib.practice.worksheet import Own, Worksheet, own_link, plan_worksheet
from stud8lib.questions.choice import MultipleChoice
from stud8lib.views.controls import (
    bar,
    box,
    button,
    copy_button,
    fading,
    fold,
    news,
    note,
    problem,
    text_area,
)
from stud8lib.views.interaction import Event, kept, live
from stud8lib.widgets.base import Widget, place_of
from stud8lib.widgets.house_choice import HouseChoice, choice_of


def _own(given: Any) -> Own:
    """A result of `settle`, or the question that `ask_choice` is showing."""
    question = getattr(getattr(given, "state", given), "question", None)
    if type(question) is MultipleChoice:
        return question
    expect(given, Settlement, "a result of settle(), or a question from ask_choice()")
    return cast(Settlement, given).showdown


def deals_field(deals: Iterable[object], houses: HouseChoice) -> dict[str, str]:
    expect(deals, list | tuple, "a list of results of settle()")
    links = "\n".join(own_link(_own(deal), houses.given or houses.usual) for deal in deals)
    return {"deals": links} if links else {}


@dataclass(frozen=True, kw_only=True)
class SettingWork(Widget):
    def with_questions_of(self, sheet: Worksheet) -> Self:
        form = {"count": str(sheet.count), "topics": " ".join(sheet.topics)}
        form |= {"deals": "\n".join(own_link(deal, sheet.house) for deal in sheet.deals)}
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


@dataclass(frozen=True)
class Worksheets(SettingWork):
    """The form for a worksheet. If it has no seed, it takes one once it's running."""

    kind = "worksheets"
    live_only = "This is a form that makes a worksheet and its key."
    making: str = ""  # the name of the page that's been asked for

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
        """Fill in the form from a seed, or from a whole worksheet."""
        if not isinstance(value, Worksheet):
            return self.filled({"seed": str(drill_seed(value))})
        form = {"seed": str(value.seed), "versions": str(value.versions)}
        return self.filled(form | {"chip": as_typed(value.chip)}).with_questions_of(value)

    def on_new(self, event: Event) -> Self:
        fresh = self.filled({"seed": str(seed_at(event.now, "sheet"))})
        return fresh.losing("the last seed") if "seed" in self.form else fresh

    def resumed(self) -> Self:
        return replace(super().resumed(), making="")

    def _seeded(self, event: Event) -> Self:
        return self if "seed" in self.form else self.on_new(event)

    def on_save(self, event: Event) -> Self:
        """Say that the page is on its way. It can take seconds, so the next tick makes it."""
        seeded = self._seeded(event)
        said = f"Making {event.value} for seed {seeded.sheet.seed}…"
        return replace(seeded, making=event.value, news=said)

    def on_tick(self, event: Event) -> Self:
        if not self.making:
            return self._seeded(event)
        name, rested = self.making, replace(self, making="", news="")
        try:
            made = rested.downloading(name, PAGES[name](self.sheet))
        except Stud8Error as error:  # raising would leave it ticking for ever
            return replace(rested, error=(place_of(error), str(error)))
        return replace(made, news=f"Made {name} for seed {self.sheet.seed}.")

    def view(self) -> h.Node:
        return [
            h.div(data_tick=0 if self.making or "seed" not in self.form else None)[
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
                note(self.value.missing if self.value and not self.typed("topics") else ""),
            ],
        ]


@live
def worksheets(
    seed: SeedLike = None,
    rules: str | House | None = None,
    chip: AmountLike | None = None,
    deals: Sequence[object] = (),
) -> Worksheets:
    """Show the form that makes a worksheet and its key, as the `stud8 worksheet` command does.

    >>> widgets.worksheets(seed="4-1")
    """
    houses = choice_of(rules)
    form = {} if seed is None else {"seed": str(drill_seed(seed))}
    form |= {"count": "12", "versions": "1"}
    form |= {} if chip is None else {"chip": as_typed(smallest_chip(chip))}
    form |= deals_field(deals, houses)
    if chip is None and houses.chip != 1:
        form["chip"] = as_typed(houses.chip)
    return Worksheets(form=form, houses=houses)


@dataclass(frozen=True)
class Homework(SettingWork):
    kind = "homework"
    live_only = "This is a form that makes a homework's link."
    made: str = kept("")  # the link that was last made

    @property
    def link(self) -> str:
        """Empty, and not None, because only a widget with a link is told the page's address."""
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
        sheet = plan_worksheet(seed, topics, count, 1, self.house, self.houses.chip, deals)
        return Paper(" ".join(self.typed("title").split()), sheet)

    @property
    def _is_current(self) -> bool:
        """Whether the link that was last made is still what the form asks for."""
        with suppress(Stud8Error):
            paper = read_paper_link(self.made)
            return self._paper(paper.sheet.seed) == paper
        return False

    def on_make(self, event: Event) -> Self:
        """Make the link. Its seed comes from the form, so the same choices give the same link."""
        if self._is_current:
            return self
        seed = Luck("homework", self._paper(Seed(CURRENT, 0)).link).below(10**9)
        made = replace(self, made=self._paper(Seed(CURRENT, seed)).link)
        return made.losing("the last link") if self.made else made

    def _made(self, paper: Paper) -> h.Node:
        is_current = self._is_current
        address = f"{self.page.rpartition('/')[0]}/exam.html{self.made}" if self.page else self.made
        how = (
            "Send it to your class." if self.page else "Put it after the address of the exam page."
        )
        said = f"{counted(len(paper), 'question')}, under {paper.sheet.house.name}. {how}"
        said += " Another title gives other questions."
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


@live
def homework(
    rules: str | House | None = None,
    deals: Sequence[object] = (),
    topics: str | Sequence[str] = "",
    count: int = 10,
    title: str = "",
) -> Homework:
    """Show the form that makes a homework's link, filled in with whatever you give here.

    `deals` are asked first: results of `s8.settle`, and questions from `ask_choice`. Then come
    `count` fresh questions on the `topics`, or on all of them.

    >>> widgets.homework(title="Week 1", topics=["side-pots"], count=5, deals=[result])
    """
    expect(topics, str | list | tuple, "a list of topics")
    named = topics if isinstance(topics, str) else ",".join(map(str, topics))
    given = {"title": str(title), "topics": named and " ".join(read_topics(named, CURRENT))}
    form = {"count": str(count), **{name: text for name, text in given.items() if text}}
    houses = choice_of(rules)
    widget = Homework(form=form | deals_field(deals, houses), houses=houses)
    widget.on_make(Event("make"))  # so that the author hears of anything wrong
    return widget

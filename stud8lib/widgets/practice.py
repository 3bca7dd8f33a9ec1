"""Endless drills, with a spaced review of whatever was missed."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import htpy as h

from stud8lib.coach.rulings import MISTAKES
from stud8lib.game.errors import IllegalInput, in_file
from stud8lib.game.houses import House
from stud8lib.game.words import counted
from stud8lib.practice import progress
from stud8lib.practice.drills import Drill, Seed, drill, drill_seed
from stud8lib.practice.links import question_link, read_question_link
from stud8lib.practice.progress import Attempt, attempt_at
from stud8lib.practice.review import History, next_question
from stud8lib.practice.topics import EASIEST_FIRST, TOPICS
from stud8lib.questions.base import Question, Verdict
from stud8lib.views import controls
from stud8lib.views.controls import (
    bar,
    button,
    copy_button,
    file_field,
    fold,
    grid,
    news,
    note,
    problem,
    title,
)
from stud8lib.views.interaction import Event, kept, live
from stud8lib.widgets.asking import question_view
from stud8lib.widgets.base import Widget
from stud8lib.widgets.house_choice import choice_of, house_key, keyed_house

_NO_HISTORY = History()
_TOPICS = {"": "Mixed"} | {name: TOPICS[name].title for name in EASIEST_FIRST}
_LEVELS = {"": "Climbing", "1": "1: plain", "2": "2: closer", "3": "3: a full table"}


@dataclass(frozen=True)
class Practice(Widget):
    kind = "practice"
    topic: str = kept("")  # of the question on show; the form holds the reader's choice
    seed: str = kept("0")
    asked_under: str = kept("lesson")  # a link brings its own house
    is_review: bool = kept(False)
    is_unlabelled: bool = kept(False)  # until a mixed question is tried, its topic would be a hint
    history: History = field(default=_NO_HISTORY, metadata={"unsent": True})  # a page has its own
    damaged: int = 0

    @property
    def drill(self) -> Drill:
        if not self.topic:
            raise IllegalInput("Start a question first.")
        return drill(self.topic, self.seed, keyed_house(self.asked_under))

    @cached_property
    def question(self) -> Question:
        return self.drill.question.in_chips(self.houses.chip)

    @property
    def link(self) -> str:
        return "" if self.is_unlabelled else self._link

    @property
    def _link(self) -> str:
        seed, house = drill_seed(self.seed), keyed_house(self.asked_under)
        return question_link(self.topic, seed, house) if self.topic else ""

    @property
    def first_try(self) -> Attempt | None:
        return self.history.attempts.get((self.topic, drill_seed(self.seed)))

    def _asking(self, topic: str, seed: Seed, rules: House, is_review: bool = False) -> Self:
        fresh = replace(self.unanswered(), asked_under=house_key(rules), is_review=is_review)
        fresh = fresh.losing("the last question") if self.topic else fresh
        return replace(fresh, topic=topic, seed=str(seed), is_unlabelled=False)

    def _scored(self, verdict: Verdict | None, now: int) -> Self:
        attempt = attempt_at(self.question, verdict, now, (self.topic, self.drill.seed))
        scored = replace(self, history=self.history.adding([attempt]), is_unlabelled=False)
        first = scored.first_try or attempt
        return scored.doing(store={first.key: first.stored})

    def on_next(self, event: Event) -> Self:
        chosen = self.typed("topic"), int(self.typed("level") or 0)
        topic, seed, is_review = next_question(
            self.history, event.now, self.house, *chosen, after_a_review=self.is_review
        )
        return replace(
            self._asking(topic, seed, self.house, is_review), is_unlabelled=not chosen[0]
        )

    def on_edit(self, event: Event) -> Self:
        return self.on_next(event) if event.fields.keys() & {"topic", "level"} else self

    def on_check(self, event: Event) -> Self:
        marked = super().on_check(event)
        return marked._scored(marked.reply.verdict, event.now) if marked.reply.verdict else marked

    def on_tell(self, event: Event) -> Self:
        return super().on_tell(event)._scored(None, event.now)

    def on_link(self, event: Event) -> Self:
        linked = read_question_link(event.value)
        return self._asking(*linked) if linked else self

    @property
    def storage(self) -> tuple[str, ...]:
        return (*super().storage, progress.PREFIX)

    def on_stored(self, event: Event) -> Self:
        attempts, damaged = progress.read_store(event.data)
        after = super().on_stored(event)
        if event.value == "all":
            return replace(after, history=History(attempts), damaged=damaged)
        return replace(after, history=self.history.adding(attempts))

    def on_import(self, event: Event) -> Self:
        ((name, content),) = event.files
        with in_file(name):
            attempts, entries, damaged = progress.read_file(content)
        new = self.history.unknown(attempts)
        said = f"Imported {counted(len(new), 'new answer')}."
        said += f" {counted(damaged, 'damaged record')} had to be left out." if damaged else ""
        # The newest go first, in case the browser has no room for them all.
        stored = entries | {one.key: one.stored for one in reversed(new)}
        return replace(self, history=self.history.adding(new), news=said).doing(merge=stored)

    def on_export(self, event: Event) -> Self:
        text = progress.write_file(self.history.attempts.values(), event.data)
        return self.downloading("stud8-progress.json", text)

    def damage_report(self) -> h.Element:
        said = (
            f"Your saved progress has {counted(self.damaged, 'record')} that cannot be read."
            " Nothing has been overwritten, and you can go on practising."
        )
        return h.div(".s8-storage")[problem(said if self.damaged else "")]

    def export_fold(self) -> h.Element:
        return fold(
            "Export, import or erase",
            bar(
                button("Export all my work", "export", data_with_storage=True, id="export"),
                h.button(type="button", data_erase=True)["Erase all my work"],
            ),
            bar(file_field("Import my work", "import", progress.FILE_LIMIT)),
            problem(self.message("file")),
            news(self.news),
        )

    def _question(self) -> h.Node:
        link, tried = self._link, self.first_try
        scored = "right" if tried and tried.right else "a miss"
        kind = "review" if self.is_review else "question"
        seed = h.a(href=self.page + link)[self.seed] if self.page else self.seed
        onward = button("Next", "next", primary=bool(tried), aria_label="Next question")
        return [
            question_view(self.reply, onward, key=link, summary="Show the answer"),
            h.div(".s8-bar.s8-about-it")[
                h.p(".s8-note")[
                    "Question " if self.is_unlabelled else f"{TOPICS[self.topic].title}, {kind} ",
                    seed,
                    f". Only the first try counts, and yours was {scored}." if tried else ".",
                ],
                copy_button("Copy link", self.page + link) if self.page else None,
            ],
        ]

    def _by_topic(self) -> h.Node:
        history = self.history
        waiting = Counter(one.topic for one in history.schedule(self.house))
        rows = [
            (
                TOPICS[name].title,
                f"{history.right[name]} of {tried}",
                history.level(name),
                waiting[name] or "–",
            )
            for name in EASIEST_FIRST
            if (tried := history.tried[name]) or waiting[name]
        ]
        heads = ["Topic", "Right first time", "Level", "To review"]
        return (
            grid(heads, rows)
            if rows
            else note("Nothing yet. It starts easy, and climbs as you do.")
        )

    def _by_mistake(self) -> h.Node:
        history = self.history
        waiting = {one.mistake for one in history.schedule(self.house)}
        rows = [
            (MISTAKES[name].title, made, history.avoided[name], "Yes" if name in waiting else "No")
            for name, made in history.blamed.most_common()
            if name in MISTAKES
        ]
        heads = ["Mistake", "Made", "Avoided", "Comes back"]
        return bool(rows) and fold("By mistake", grid(heads, rows))

    def view(self) -> h.Node:
        asked_under = keyed_house(self.asked_under)
        is_other = self.topic and asked_under != self.house
        start = bar(button("Start practising", "next", primary=True))
        return [
            self.damage_report(),
            bar(
                controls.select("Topic", "topic", self.typed("topic"), _TOPICS),
                controls.select("Level", "level", self.typed("level"), _LEVELS),
            ),
            h.div(".s8-drill")[self._question() if self.topic else start],
            h.div(".s8-group")[
                bar(self.house_field()),
                note(f"The question on show is under {asked_under.name}." if is_other else ""),
            ],
            h.div(".s8-group")[
                title("Your progress"), self._by_topic(), self._by_mistake(), self.export_fold()
            ],
        ]


@live
def practice(rules: str | House | None = None) -> Practice:
    """Give the reader endless questions, and bring back the mistakes that they make.

    >>> widgets.practice()
    """
    return Practice(houses=choice_of(rules))

"""Endless drills, with a spaced review of whatever was missed."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import htpy as h

from stud8lib.coach.mistakes import RULES
from stud8lib.coach.questions.base import Question, Verdict
from stud8lib.game.errors import IllegalInput
from stud8lib.game.houses import House
from stud8lib.practice.climbing import next_question
from stud8lib.practice.denominations import question_in
from stud8lib.practice.drills import Drill, drill
from stud8lib.practice.editions import TOPICS, Seed, drill_seed
from stud8lib.practice.links import question_link, read_question_link
from stud8lib.practice.progress import Attempt, attempt_at
from stud8lib.practice.skills import SKILLS
from stud8lib.views import controls
from stud8lib.views.controls import bar, button, copy_button, fold, grid, note, title
from stud8lib.widgets.base import Effects, Event, Loss, kept
from stud8lib.widgets.parts.asking import Asking
from stud8lib.widgets.parts.house_choice import fixed, house_key, keyed_house
from stud8lib.widgets.parts.records import Records

_TOPICS = {"": "Mixed"} | {name: TOPICS[name].title for name in SKILLS}
_LEVELS = {"": "Climbing", "1": "1: plain", "2": "2: closer", "3": "3: a full table"}


@dataclass(frozen=True)
class Practice(Records, Asking):
    kind = "practice"
    topic: str = kept("")  # of the question on show; the form holds the reader's choice
    seed: str = kept("0")
    asked_under: str = kept("lesson")  # a link brings its own house
    is_review: bool = kept(False)
    is_unlabelled: bool = kept(False)  # until a mixed question is tried, its topic would be a hint

    @property
    def drill(self) -> Drill:
        if not self.topic:
            raise IllegalInput("Start a question first.")
        return drill(self.topic, self.seed, keyed_house(self.asked_under))

    @cached_property
    def question(self) -> Question:
        return question_in(self.drill.question, self.chip)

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

    def loss(self, event: Event) -> Loss | None:
        moves_on = event.action in ("next", "link") or event.fields.keys() & {"topic", "level"}
        return Loss("the last question") if moves_on and self.topic else None

    def _asking(self, topic: str, seed: Seed, rules: House, is_review: bool = False) -> Self:
        fresh = replace(self.unanswered(), asked_under=house_key(rules), is_review=is_review)
        return replace(fresh, topic=topic, seed=str(seed), is_unlabelled=False)

    def _scored(self, verdict: Verdict | None, now: int) -> Self:
        attempt = attempt_at(self.question, verdict, now, (self.topic, self.drill.seed))
        return replace(self, history=self.history.adding([attempt]), is_unlabelled=False)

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
        return marked._scored(marked.verdict, event.now) if marked.verdict else marked

    def on_tell(self, event: Event) -> Self:
        return Asking.on_tell(self._scored(None, event.now), event)

    def on_link(self, event: Event) -> Self:
        linked = read_question_link(event.value)
        return self._asking(*linked) if linked else self

    def effects(self, event: Event) -> Effects:
        tried = self.first_try if event.action in ("check", "tell") else None
        return {"store": {tried.key: tried.stored}} if tried else super().effects(event)

    def _question(self) -> h.Node:
        link, tried = self._link, self.first_try
        scored = "right" if tried and tried.right else "a miss"
        kind = "review" if self.is_review else "question"
        seed = h.a(href=self.page + link)[self.seed] if self.page else self.seed
        onward = button("Next", "next", primary=bool(tried), aria_label="Next question")
        return [
            self.asked(onward, key=link, summary="Show the answer"),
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
            for name in SKILLS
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
            (RULES[name].title, made, history.avoided[name], "Yes" if name in waiting else "No")
            for name, made in history.blamed.most_common()
            if name in RULES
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


def practice(rules: str | House | None = None) -> Practice:
    """The drills, with progress kept in the reader's browser."""
    return Practice(given_house=fixed(rules))

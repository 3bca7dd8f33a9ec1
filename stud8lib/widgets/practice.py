"""Endless drills, with a spaced review of whatever was missed."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import htpy as h

from stud8lib.coach.rulings import MISTAKES
from stud8lib.game.errors import in_file
from stud8lib.game.houses import House
from stud8lib.game.words import counted
from stud8lib.practice import progress
from stud8lib.practice.drills import Drill, Seed, drill, drill_seed
from stud8lib.practice.links import question_link, read_question_link
from stud8lib.practice.progress import Attempt, attempt_at
from stud8lib.practice.review import History, next_question, summary
from stud8lib.practice.topics import EASIEST_FIRST, TOPICS
from stud8lib.questions.base import Question, Verdict
from stud8lib.questions.reply import Reply
from stud8lib.views.controls import (
    bar,
    box,
    button,
    copy_button,
    file_field,
    fold,
    grid,
    main_bar,
    news,
    note,
    problem,
    select,
    stage,
)
from stud8lib.views.interaction import Event, kept, live
from stud8lib.widgets.asking import Asking
from stud8lib.widgets.house_choice import choice_of, house_key, keyed_house
from stud8lib.widgets.question_view import question_view

_NO_HISTORY = History()
ROUND = 10
_TOPICS = {"": "Mixed"} | {name: TOPICS[name].title for name in EASIEST_FIRST}
_LEVELS = {"": "Climbing", "1": "1: plain", "2": "2: closer", "3": "3: a full table"}


@dataclass(frozen=True)
class Practice(Asking):
    kind = "practice"
    live_only = "This deals endless questions, and brings back the ones that you miss."
    topic: str = kept("")  # of the question on show; the form holds the reader's choice
    seed: str = kept("0")
    asked_under: str = kept("lesson")  # a link brings its own house
    is_review: bool = kept(False)
    is_unlabelled: bool = kept(False)  # until a mixed question is tried, its topic would be a hint
    scores: tuple[bool, ...] = kept(())  # the first tries in this round
    is_resting: bool = kept(False)  # between two rounds
    history: History = field(default=_NO_HISTORY, metadata={"unsent": True})  # a page has its own
    damaged: int = 0

    @property
    def drill(self) -> Drill:
        if not self.topic:
            return self._opening().drill
        return drill(self.topic, self.seed, keyed_house(self.asked_under), self.houses.chip)

    @property
    def first_try(self) -> Attempt | None:
        return self.history.attempts.get((self.topic, drill_seed(self.seed)))

    def update(self, event: Event) -> Self:
        """Make the opening question the reader's own work as soon as they start to answer it."""
        if not self.topic and hasattr(Reply, event.handler):
            return self._opening().update(event)
        after = super().update(event)
        is_new = after.history is not self.history and after.history.attempts
        return after.doing(put=summary(after.history, after.house)) if is_new else after

    @cached_property
    def question(self) -> Question:
        return self.drill.question

    @property
    def link(self) -> str:
        return "" if self.is_unlabelled else self._link

    @property
    def _link(self) -> str:
        seed, house = drill_seed(self.seed), keyed_house(self.asked_under)
        return question_link(self.topic, seed, house) if self.topic else ""

    def _asking(self, topic: str, seed: Seed, rules: House, is_review: bool = False) -> Self:
        fresh = replace(self.unanswered(), asked_under=house_key(rules), is_review=is_review)
        fresh = fresh.losing("the last question") if self.topic else fresh
        fresh = replace(fresh, scores=()) if len(self.scores) >= ROUND else fresh
        return replace(fresh, topic=topic, seed=str(seed), is_unlabelled=False, is_resting=False)

    def _scored(self, verdict: Verdict | None, now: int) -> Self:
        attempt = attempt_at(self.question, verdict, now, (self.topic, self.drill.seed))
        scores = self.scores if self.first_try else (*self.scores, attempt.right)
        history = self.history.adding([attempt])
        scored = replace(self, history=history, scores=scores, is_unlabelled=False)
        first = scored.first_try or attempt
        return scored.doing(store={first.key: first.stored})

    def _fresh(self, now: int) -> Self:
        chosen = self.typed("topic"), int(self.typed("level") or 0)
        topic, seed, is_review = next_question(
            self.history, now, self.house, *chosen, after_a_review=self.is_review
        )
        return replace(
            self._asking(topic, seed, self.house, is_review), is_unlabelled=not chosen[0]
        )

    def _opening(self) -> Self:
        """The question that the page was built with. It knows nothing of this reader."""
        house = self.houses.given or self.houses.usual
        topic, seed, _ = next_question(_NO_HISTORY, 0, house, "", 0, after_a_review=False)
        return replace(self._asking(topic, seed, house).filled(self.form), is_unlabelled=True)

    @property
    def _has_better_to_ask(self) -> bool:
        """Whether the opening question is untouched, and we've heard of answers or a house."""
        return not self.topic and bool(self.history.attempts or self.houses.chosen)

    def on_tick(self, event: Event) -> Self:
        """Swap the opening question. A tick comes only if no answer to it is on its way."""
        return self._fresh(event.now) if self._has_better_to_ask else self

    def on_next(self, event: Event) -> Self:
        if len(self.scores) >= ROUND and not self.is_resting:
            return replace(self, is_resting=True)
        return self._fresh(event.now)

    def on_edit(self, event: Event) -> Self:
        return self._fresh(event.now) if event.fields.keys() & {"topic", "level"} else self

    def on_check(self, event: Event) -> Self:
        marked = super().on_check(event)
        return marked._scored(marked.reply.verdict, event.now) if marked.reply.verdict else marked

    def on_tell(self, event: Event) -> Self:
        told = super().on_tell(event)
        return told._scored(None, event.now) if event.value else told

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
        said = []
        if any(map(progress.is_a_report, event.data)):
            said.append("The class's hand-ins aren't in this file. They stay on the report's page.")
        if left := len(progress.others_papers(event.data)):
            said.append(
                f"The file leaves out {counted(left, 'homework paper')} that may be someone else's."
                " To take yours, open one under your name, and then export again."
            )
        return replace(self.downloading("stud8-progress.json", text), news=" ".join(said))

    def damage_report(self) -> h.Element:
        said = (
            f"Your saved progress has {counted(self.damaged, 'record')} that can't be read."
            " Nothing has been overwritten, and you can go on practising."
        )
        return h.div(".s8-storage", data_tick=0 if self._has_better_to_ask else None)[
            problem(said if self.damaged else "")
        ]

    def export_fold(self) -> h.Node:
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

    def _by_topic(self) -> h.Node:
        history = self.history
        waiting = Counter(one.topic for one in history.schedule(self.house))
        rows = [
            (
                TOPICS[name].title,
                f"{history.right[name]} of {tried}" if tried else "–",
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
            for name, made in sorted(history.blamed.items(), key=lambda one: (-one[1], one[0]))
            if name in MISTAKES
        ]
        heads = ["Mistake", "Made", "Avoided", "Comes back"]
        return bool(rows) and fold("By mistake", grid(heads, rows))

    def menu(self) -> h.Node:
        asked_under = keyed_house(self.asked_under)
        is_other = self.topic and asked_under != self.house
        return [
            bar(
                select("Topic", "topic", self.typed("topic"), _TOPICS),
                select("Level", "level", self.typed("level"), _LEVELS),
                self.house_field(),
            ),
            note(f"This question uses the rules of {asked_under.name}." if is_other else ""),
            bar(
                button("Skip this question", "next"),
                bool(self.page and self.topic)
                and copy_button("Copy its link", self.page + self._link),
            ),
        ]

    def _finish(self) -> h.Node:
        right = sum(self.scores[:ROUND])  # a stored round may have run over
        said = "What you missed will come back." if right < ROUND else "That's a clean round."
        result = box("right" if 2 * right > ROUND else "", f"You got {right} of {ROUND}", said)
        again = button("Another round", "next", primary=True, data_focus=True)
        sprint = h.a(".s8-link", href="#sprint")["Try a sprint"]
        return stage(None, result, main_bar(sprint, again), data_show="finish")

    def _question(self) -> h.Node:
        number = min(len(self.scores) if self.first_try else len(self.scores) + 1, ROUND) or 1
        about = "" if self.is_unlabelled or not self.topic else f"{TOPICS[self.topic].title} · "
        place = note(f"{'Review · ' if self.is_review else ''}{about}{number} of {ROUND}")
        onward = button("Continue", "next", primary=True, data_focus=True)
        return question_view(self.reply, onward, f"{self.drill.topic} {self.drill.seed}", place)

    def view(self) -> h.Node:
        return [
            self._finish() if self.is_resting else self._question(),
            self.damage_report(),
            fold("Your progress", self._by_topic(), self._by_mistake()),
            self.export_fold(),
        ]


@live
def practice(rules: str | House | None = None) -> Practice:
    """Give the reader endless questions, and bring back the mistakes that they make.

    >>> widgets.practice()
    """
    return Practice(houses=choice_of(rules))

"""Endless drills, with a spaced review of whatever was missed."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import htpy as h

from stud8lib.coach.mistakes import RULES
from stud8lib.coach.questions.base import Question, Verdict
from stud8lib.game.errors import IllegalInput, located
from stud8lib.game.houses import LESSON, House, house
from stud8lib.game.words import counted
from stud8lib.practice import progress, review
from stud8lib.practice.drills import Drill, drill
from stud8lib.practice.editions import TOPICS, Seed
from stud8lib.practice.links import question_link, read_question_link
from stud8lib.practice.progress import Attempt
from stud8lib.views import controls
from stud8lib.views.controls import (
    bar,
    button,
    copy_button,
    fold,
    grid,
    lines,
    news,
    problem,
    title,
)
from stud8lib.widgets.base import Effects, Event
from stud8lib.widgets.parts.asking import Asking

_TOPICS = {"": "Mixed"} | {name: topic.title for name, topic in TOPICS.items()}
_LEVELS = {"": "Any", "1": "1: plain", "2": "2: closer", "3": "3: a full table"}
_BLOCKED = (
    "This browser is not letting the book save your progress. You can go on practising, and"
    " export your progress before you leave."
)


@dataclass(frozen=True)
class Practice(Asking):
    house: House = LESSON
    topic: str = ""  # of the question on show; the form holds the reader's choice
    seed: Seed = Seed(1, 0)  # noqa: RUF009  (it is frozen)
    asked_under: House = LESSON  # a link brings its own house
    is_review: bool = False
    scored: bool = False  # once for each showing, even if the record of it is erased meanwhile
    attempts: tuple[Attempt, ...] = ()
    unsaved: tuple[Attempt, ...] = ()  # not yet seen to come back from storage
    damaged: int = 0
    blocked: bool = False
    resetting: bool = False

    opens_links: ClassVar[bool] = True
    storage: ClassVar[str] = progress.PREFIX

    @property
    def drill(self) -> Drill:
        if not self.topic:
            raise IllegalInput("Start a question first.")
        return drill(self.topic, self.seed, self.asked_under)

    @property
    def question(self) -> Question:
        return self.drill.question

    @property
    def first_try(self) -> Attempt | None:
        here = (self.topic, self.seed)
        return next((one for one in reversed(self.attempts) if (one.topic, one.seed) == here), None)

    def _asking(self, topic: str, seed: Seed, rules: House, is_review: bool = False) -> Self:
        fresh = replace(self.unanswered(), scored=False)
        return replace(fresh, topic=topic, seed=seed, asked_under=rules, is_review=is_review)

    def _adding(self, attempts: list[Attempt]) -> Self:
        known = {attempt.key for attempt in self.attempts}
        new = [attempt for attempt in attempts if attempt.key not in known]
        everything = progress.merged(self.attempts, new)
        return replace(self, attempts=everything, unsaved=progress.merged(self.unsaved, new))

    def _scored(self, verdict: Verdict | None, now: int) -> Self:
        if self.scored:
            return self
        blamed = (verdict.mistakes[0].id,) if verdict and verdict.mistakes else ()
        right = bool(verdict and verdict.right)
        attempt = Attempt(self.topic, self.seed, self.drill.target, now, right, blamed)
        return replace(self._adding([attempt]), scored=True)

    def on_next(self, event: Event) -> Self:
        topic, seed, is_review = review.next_question(
            self.attempts,
            self.typed("topic"),
            event.now,
            self.house,
            self.seed,
            int(self.typed("level") or 0),
        )
        return self._asking(topic, seed, self.house, is_review)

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

    def on_store(self, event: Event) -> Self:
        """Everything in storage: sent at the start, and when another tab has changed it."""
        if event.data is None:
            return replace(self, blocked=True)
        stored, damaged = progress.read_store(event.data)
        return replace(self, attempts=progress.merged(stored, self.unsaved), damaged=damaged)

    def on_stored(self, event: Event) -> Self:
        """The host's word that it has written these keys."""
        saved = event.data or {}
        unsaved = tuple(attempt for attempt in self.unsaved if attempt.key not in saved)
        return replace(self, unsaved=unsaved, blocked=False)

    def on_import(self, event: Event) -> Self:
        with located("import"):
            after = self._adding(progress.read_file(event.value))
        added = counted(len(after.attempts) - len(self.attempts), "new answer")
        return replace(after, news=f"Imported {added}.")

    def on_too_large(self, event: Event) -> Self:
        raise IllegalInput(progress.TOO_LARGE, "import")

    def update(self, event: Event) -> Self:
        """Word from storage is no act of the reader's, so it leaves a message standing."""
        after = super().update(event)
        is_quiet = event.action in ("store", "stored")
        return replace(after, news=self.news, error=self.error) if is_quiet else after

    def on_export(self, event: Event) -> Self:
        return self

    def on_ask_reset(self, event: Event) -> Self:
        return replace(self, resetting=not self.resetting)

    def on_reset(self, event: Event) -> Self:
        cleared = replace(self.unanswered(), attempts=(), unsaved=(), damaged=0, resetting=False)
        return replace(cleared, topic="", news="Your progress has been erased.")

    def effects(self, event: Event) -> Effects:
        match event.action:
            case "check" | "tell" | "import" if self.unsaved:
                return {"store": {attempt.key: attempt.stored for attempt in self.unsaved}}
            case "next" | "edit" if self.topic:
                return {"fragment": question_link(self.topic, self.seed, self.asked_under)}
            case "export":
                text = progress.write_file(self.attempts)
                return {"download": {"name": "stud8-progress.json", "text": text}}
            case "reset":
                return {"forget": True, "fragment": ""}
        return {}

    def _question(self) -> h.Node:
        link, tried = question_link(self.topic, self.seed, self.asked_under), self.first_try
        scored = "right" if tried and tried.right else "a miss"
        kind = "review" if self.is_review else "question"
        seed = h.a(href=self.page + link)[str(self.seed)] if self.page else str(self.seed)
        onward = button("Next", "next", primary=bool(tried), aria_label="Next question")
        return [
            self.asked(onward, key=link, summary="Show the answer"),
            h.div(".s8-bar.s8-about-it")[
                h.p(".s8-note")[
                    f"{TOPICS[self.topic].title}, {kind} ",
                    seed,
                    f". Only the first try counts, and yours was {scored}." if tried else ".",
                ],
                copy_button("Copy link", self.page + link) if self.page else None,
            ],
        ]

    def _progress(self) -> h.Node:
        tried = Counter(attempt.topic for attempt in self.attempts)
        right = Counter(attempt.topic for attempt in self.attempts if attempt.right)
        reviews = review.schedule(self.attempts, self.house)
        waiting = Counter(one.topic for one in reviews)
        rows = [
            (
                topic.title,
                f"{right[name]} of {tried[name]}" if tried[name] else "–",
                waiting[name] or "–",
            )
            for name, topic in TOPICS.items()
        ]
        named = dict.fromkeys(RULES[one.mistake].title for one in reviews if one.mistake)
        return [
            title("Your progress"),
            grid(["Topic", "Right first time", "To review"], rows),
            bool(named) and fold("Mistakes that will come back", lines(named)),
        ]

    def _keeping(self) -> h.Element:
        return fold(
            "Export, import or reset",
            bar(
                button("Export progress", "export"),
                button("Keep it" if self.resetting else "Reset", "ask-reset"),
                self.resetting and button("Erase all my progress", "reset", data_show=True),
            ),
            bar(controls.file_field("Import progress", "import", progress.FILE_LIMIT)),
            problem(self.message("import")),
            news(self.news),
        )

    def view(self) -> h.Node:
        damaged = (
            f"Your saved progress has {counted(self.damaged, 'record')} that cannot be read."
            " Nothing has been overwritten, and you can go on practising."
        )
        start = bar(button("Start practising", "next", primary=True))
        return [
            h.div(".s8-storage")[
                problem(_BLOCKED if self.blocked else ""),
                problem(damaged if self.damaged else ""),
            ],
            bar(
                controls.select("Topic", "topic", self.typed("topic"), _TOPICS),
                controls.select("Level", "level", self.typed("level"), _LEVELS),
            ),
            h.div(".s8-drill")[self._question() if self.topic else start],
            h.div(".s8-group")[self._progress(), self._keeping()],
        ]


def practice(rules: str | House = "lesson") -> Practice:
    """The drills, with progress kept in the reader's browser."""
    return Practice(house(rules))

"""As many one-tap questions as the reader can answer in three minutes, or thirty with no clock."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self

import htpy as h

from stud8lib.game.errors import IllegalInput
from stud8lib.game.houses import House
from stud8lib.game.luck import Luck
from stud8lib.practice.drills import drill, seeds_for
from stud8lib.practice.marks import score
from stud8lib.questions.base import Question
from stud8lib.questions.written import written
from stud8lib.views.controls import bar, box, button, main_bar, note
from stud8lib.views.interaction import Event, kept, live
from stud8lib.widgets.house_choice import choice_of, house_key, keyed_house
from stud8lib.widgets.question_view import question_view
from stud8lib.widgets.sitting import Sitting

ENTRY, VERSION = "sprint", 1
MILLISECONDS = 180_000
UNTIMED_QUESTIONS = 30
RIGHTS_A_LEVEL = 6
DOUBLE_TAP_MS = 300
_TOPICS = ("is-low", "which-low", "which-low", "bring-in", "leader")


@lru_cache(maxsize=1024)
def _question(seed: int, step: int, level: int, house: House) -> Question:
    """Deal a question that one tap answers, which means one with no tie."""
    luck = Luck("sprint", VERSION, seed, step)
    topic = luck.pick(_TOPICS)
    for one in seeds_for(topic, luck.below(10**8), house, level=level, edition=3):
        question = drill(topic, one, house, chip=1).question
        if len(written(question.answer)[0]) == 1:
            break
    return question


@dataclass(frozen=True)
class Sprint(Sitting):
    kind = "sprint"
    live_only = "This is a three-minute sprint of quick questions."
    seed: int = kept(0)
    levels: tuple[int, ...] = kept(())  # of each question so far
    dealt_under: str = kept("lesson")
    ends_at: int = kept(0)  # 0 if it is untimed
    now: int = 0  # 0 until the page has shown the question, and ticked
    shown_at: int = 0  # when this question came up

    @cached_property
    def questions(self) -> Sequence[Question]:
        if not self.levels:
            raise IllegalInput("Start a sprint first.")
        house = keyed_house(self.dealt_under)
        return [_question(self.seed, step, level, house) for step, level in enumerate(self.levels)]

    @property
    def is_running(self) -> bool:
        return bool(self.levels) and not self.is_over

    @property
    def rights(self) -> int:
        return score(self.marks).right

    def with_value(self, value: Any) -> Self:
        if value != self.value:
            raise IllegalInput("A sprint's result can't be set.")
        return self

    @property
    def storage(self) -> tuple[str, ...]:
        return (*super().storage, ENTRY)

    @property
    def best(self) -> int:
        with suppress(ValueError, TypeError, KeyError, OverflowError):
            return int(json.loads(self.shelf[ENTRY])["best"])
        return 0

    def on_start(self, event: Event) -> Self:
        seed, ends_at = Luck("sprint", event.now).below(10**9), event.now + MILLISECONDS
        fresh = replace(self.begun(), seed=seed, shown_at=event.now, levels=(1,), now=0)
        under = house_key(self.house)
        fresh = replace(fresh, dealt_under=under, ends_at=ends_at if event.value else 0)
        return fresh.losing("the last sprint") if self.answers else fresh

    def on_stop(self, event: Event) -> Self:
        if not self.is_running:
            return self
        best = max(self.best, self.rights) if self.ends_at else self.best
        over = self.ended(self.answers, event.now)
        return over.doing(put={ENTRY: json.dumps({"version": VERSION, "best": best})})

    def on_tick(self, event: Event) -> Self:
        """Move the clock on. It starts at the first tick, when the first question is on show."""
        ticked = replace(self, now=event.now)
        if self.ends_at and not (self.now or self.answers):
            return replace(ticked, ends_at=event.now + MILLISECONDS)
        return ticked.on_stop(event) if 0 < self.ends_at <= event.now else ticked

    def on_choose(self, event: Event) -> Self:
        if not self.is_running:
            return super().on_choose(event)
        if 0 < self.ends_at <= event.now:
            return self.on_stop(event)
        chosen = self.reply.on_choose(event)
        if not any(chosen.entered) or 0 <= event.now - self.shown_at < DOUBLE_TAP_MS:
            return self
        done = replace(self, shown_at=event.now, answers=(*self.answers, written(chosen.given())))
        if not self.ends_at and len(done.answers) == UNTIMED_QUESTIONS:
            return done.on_stop(event)
        level = min(1 + done.rights // RIGHTS_A_LEVEL, 3)
        return replace(done, levels=(*self.levels, level), now=event.now).at_step(self.step + 1)

    def _running(self) -> h.Node:
        left = max(self.ends_at - self.now + 999, 0) // 1000
        clock = f"{left // 60}:{left % 60:02}" if self.now else "…"
        place = clock if self.ends_at else f"{self.step + 1} of {UNTIMED_QUESTIONS}"
        last = self.marks[-1].right if self.marks else None
        said = {None: "", True: "✓ ", False: "✗ "}[last] + f"{self.rights} right"
        tally = h.p(".s8-note")[h.b(data_say=True)[said], f" · {place}"]
        pause = 0 if not self.now else 1000 if self.ends_at else None
        return h.div(data_tick=pause)[
            question_view(
                self.reply, None, self.prefix, tally, buttons=main_bar(button("Stop", "stop"))
            )
        ]

    def view(self) -> h.Node:
        if self.is_running:
            return h.div(".s8-sitting")[self._running()]
        best = f"Your best against the clock is {self.best}." if self.best else ""
        result = f"{self.rights} right, out of {len(self.answers)}"
        return h.div(".s8-sitting")[
            box("", result, best) if self.is_over else note(best),
            bar(
                button(
                    "Start a three-minute sprint", "start", "timed", primary=True, data_focus=True
                ),
                button(f"{UNTIMED_QUESTIONS} questions, no clock", "start"),
            ),
            self.going_over(),
        ]


@live
def sprint(rules: str | House | None = None) -> Sprint:
    """Give the reader three minutes of one-tap questions, which get harder as they go.

    >>> widgets.sprint()
    """
    return Sprint(houses=choice_of(rules))

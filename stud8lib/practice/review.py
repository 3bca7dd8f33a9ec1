"""A reader's history, its spaced reviews, and what to ask next."""

import json
from collections import Counter
from collections.abc import Iterable
from copy import copy
from typing import NamedTuple, Self

from stud8lib.game.houses import LESSON, House
from stud8lib.game.luck import Luck
from stud8lib.practice.drills import Seed, seeds_for, targets, topics_for
from stud8lib.practice.progress import Attempt
from stud8lib.practice.topics import CURRENT, EASIEST_FIRST, TOPICS

DAY = 24 * 60 * 60 * 1000
GAP = 2  # other questions between a miss and its first review
RUN_A_LEVEL = 5
WAITS = (0, DAY, 3 * DAY, 7 * DAY, 21 * DAY)  # before each review; one right at each retires it


class Review(NamedTuple):
    """A mistake to ask about again or, where `mistake` is empty, a topic."""

    topic: str
    mistake: str
    passed: int
    due_at: int
    due_after: int  # a number of drills

    def is_due(self, now: int, drills: int) -> bool:
        return now >= self.due_at and drills >= self.due_after


def _missed(attempt: Attempt) -> list[tuple[str, str]]:
    """What to review after a wrong answer. If the targeted mistake fits, it's just that."""
    named = [attempt.target] if attempt.target in attempt.mistakes else attempt.mistakes
    found = [(homes, mistake) for mistake in named if (homes := topics_for(mistake))]
    missed = [(attempt.topic if attempt.topic in homes else homes[0], m) for homes, m in found]
    return missed or [(attempt.topic, "")]


class History:
    """One attempt for each question, oldest first, and all that follows from them.

    It is never changed once made. `adding` goes on from where it stands, so that a long history
    is not gone through again for each answer.
    """

    def __init__(self, attempts: Iterable[Attempt] = ()) -> None:
        self.attempts: dict[tuple[str, Seed], Attempt] = {}
        self.tried: Counter[str] = Counter()  # drills, by topic
        self.right: Counter[str] = Counter()
        self.drills = 0
        self.levels: dict[str, int] = {}  # by topic, where it is above 1
        self.runs: Counter[str] = Counter()  # rights in a row, or misses if negative; "" is for all
        self.blamed: Counter[str] = Counter()  # by mistake
        self.avoided: Counter[str] = Counter()  # drills that were set for it, and answered rightly
        self.last_topic = ""
        self._reviews: dict[tuple[str, str], Review] = {}
        for attempt in sorted(attempts, key=lambda attempt: attempt.at):
            self._note(attempt)

    def unknown(self, attempts: Iterable[Attempt]) -> list[Attempt]:
        """The attempts at questions that haven't been tried yet. Only a first try counts."""
        new = {(one.topic, one.seed): one for one in attempts}
        return [one for question, one in new.items() if question not in self.attempts]

    def adding(self, attempts: Iterable[Attempt]) -> Self:
        new = self.unknown(attempts)
        if not new:
            return self
        if len(new) > 1:
            return type(self)([*self.attempts.values(), *new])
        longer = copy(self)
        vars(longer).update({name: copy(part) for name, part in vars(self).items()})
        for attempt in new:
            longer._note(attempt)
        return longer

    def _note(self, attempt: Attempt) -> None:
        self.attempts[attempt.topic, attempt.seed] = attempt
        if attempt.is_drill:
            self._review(attempt)
            self.drills += 1
            self.tried[attempt.topic] += 1
            self.right[attempt.topic] += attempt.right
            self.avoided[attempt.target] += attempt.right
            self._climb(attempt)
        self.blamed.update(attempt.mistakes[:1])
        after = self.drills + GAP if attempt.is_drill else 0
        for key in () if attempt.right else _missed(attempt):
            self._reviews[key] = Review(*key, 0, attempt.at, after)

    def level(self, topic: str) -> int:
        """A topic's own, or higher after a run of right answers across topics."""
        return min(max(self.levels.get(topic, 1), 1 + self.runs[""] // RUN_A_LEVEL), 3)

    def _climb(self, attempt: Attempt) -> None:
        """Every second right in a row takes its topic up a level, and every second miss down."""
        step, self.last_topic = 1 if attempt.right else -1, attempt.topic
        for name in ("", attempt.topic):
            self.runs[name] = self.runs[name] + step if self.runs[name] * step > 0 else step
        if self.runs[attempt.topic] % 2 == 0:
            self.levels[attempt.topic] = min(max(self.levels.get(attempt.topic, 1) + step, 1), 3)

    @property
    def has_missed_twice(self) -> bool:
        """Whether there have just been two misses in a row, overall or in one topic."""
        return any(run < 0 and run % 2 == 0 for run in (self.runs[""], self.runs[self.last_topic]))

    @property
    def has_missed_again(self) -> bool:
        """Whether the easier question that followed two misses was missed too."""
        return self.runs[""] < -2 and self.runs[""] % 2 == 1

    def _review(self, attempt: Attempt) -> None:
        """Move on any review that this attempt was due to answer."""
        for key in ((attempt.topic, attempt.target), (attempt.topic, "")):
            review = self._reviews.get(key)
            if review and review.is_due(attempt.at, self.drills):
                passed = review.passed + 1 if attempt.right else 0
                del self._reviews[key]
                if passed < len(WAITS):
                    due = attempt.at + WAITS[passed], self.drills + 1 + GAP
                    self._reviews[key] = Review(*key, passed, *due)

    def schedule(self, house: House = LESSON) -> list[Review]:
        """Every review still to come, soonest first, unless this house has no drill for it."""
        reviews = [
            review
            for review in self._reviews.values()
            if any(review.mistake in ("", t.mistake) for t in targets(review.topic, CURRENT, house))
        ]
        return sorted(reviews, key=lambda review: (review.due_at, review.due_after))


def summary(history: History, house: House) -> dict[str, str]:
    """An entry that tells the front page, which runs no Python, when each review falls due."""
    due = {one.mistake or one.topic: one.due_at for one in reversed(history.schedule(house))}
    latest = max((one.at for one in history.attempts.values()), default=0)
    return {"reviews": json.dumps({"version": 1, "as_of": latest, "due": due})}


FIRST_TOPICS = 2


class Next(NamedTuple):
    topic: str
    seed: Seed
    is_review: bool


def _fresh_topic(history: History, luck: Luck) -> str:
    """Pick a topic. Each right answer opens another, and so does every third try."""
    opened = list(EASIEST_FIRST)[: FIRST_TOPICS + history.right.total() + history.drills // 3]
    others = [topic for topic in opened if topic != history.last_topic]
    return min(luck.sample(others, min(3, len(others))), key=history.tried.__getitem__)


def next_question(
    history: History,
    now: int,
    house: House,
    topic: str = "",
    level: int = 0,
    after_a_review: bool = False,
) -> Next:
    """Choose what to ask. With no `topic` they're mixed, and with no `level` it climbs.

    A review never follows another review, or a missed easier question, so something new comes.
    """
    may_review = not (after_a_review or history.has_missed_again)
    luck = Luck("next", now, history.drills)
    due = [
        review
        for review in history.schedule(house)
        if review.is_due(now, history.drills) and topic in ("", review.topic) and may_review
    ]
    beneath = TOPICS[history.last_topic].beneath if history.has_missed_twice else ""
    if beneath and not topic:
        topic, level, due = beneath, level or 1, []
    topic = due[0].topic if due else topic or _fresh_topic(history, luck)
    mistake, wanted = due[0].mistake if due else "", level or history.level(topic)
    levels = {one.level for one in targets(topic, CURRENT, house) if mistake in ("", one.mistake)}
    nearest = min(sorted(levels), key=lambda one: abs(one - wanted))
    seeds = seeds_for(topic, luck.below(10**8), house, mistake, nearest)
    return Next(topic, next(s for s in seeds if (topic, s) not in history.attempts), bool(due))

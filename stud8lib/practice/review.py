"""The spaced schedule: what to ask next, worked out from the attempts alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from stud8lib.game.houses import LESSON, House
from stud8lib.game.luck import Luck
from stud8lib.practice.drills import seeds_for, topics_for
from stud8lib.practice.editions import TOPICS, Seed
from stud8lib.practice.progress import Attempt

DAY = 24 * 60 * 60 * 1000
GAP = 2  # other questions between a miss and its first review
WAITS = (0, DAY, 3 * DAY, 7 * DAY, 21 * DAY)  # before each review; one right at each retires it


@dataclass(frozen=True)
class Review:
    """A mistake to ask about again or, where `mistake` is empty, a topic."""

    topic: str
    mistake: str
    passed: int
    due_at: int
    due_after: int  # a number of attempts

    def is_due(self, now: int, attempts: int) -> bool:
        return now >= self.due_at and attempts >= self.due_after


def _missed(attempt: Attempt, house: House) -> list[tuple[str, str]]:
    """What a wrong answer shows. If the targeted mistake fits, other fits are coincidence."""
    named = [attempt.target] if attempt.target in attempt.mistakes else attempt.mistakes
    found = [(homes, mistake) for mistake in named if (homes := topics_for(mistake, house))]
    missed = [(attempt.topic if attempt.topic in homes else homes[0], m) for homes, m in found]
    return missed or [(attempt.topic, "")]


def schedule(attempts: Sequence[Attempt], house: House = LESSON) -> list[Review]:
    """Every review still to come, soonest first."""
    reviews: dict[tuple[str, str], Review] = {}
    for number, attempt in enumerate(attempts):
        for key in ((attempt.topic, attempt.target), (attempt.topic, "")):
            review = reviews.get(key)
            if review and review.is_due(attempt.at, number):
                passed = review.passed + 1 if attempt.right else 0
                del reviews[key]
                if passed < len(WAITS):
                    reviews[key] = Review(
                        *key, passed, attempt.at + WAITS[passed], number + 1 + GAP
                    )
        for key in [] if attempt.right else _missed(attempt, house):
            reviews[key] = Review(*key, 0, attempt.at, number + 1 + GAP)
    return sorted(reviews.values(), key=lambda review: (review.due_at, review.due_after))


def next_question(
    attempts: Sequence[Attempt],
    topic: str,
    now: int,
    house: House = LESSON,
    avoid: Seed | None = None,
    level: int = 0,
) -> tuple[str, Seed, bool]:
    """The next topic and seed, and whether it is a review. An empty `topic` means mixed."""
    luck = Luck("next", now, len(attempts))
    due = [
        review
        for review in schedule(attempts, house)
        if review.is_due(now, len(attempts)) and topic in ("", review.topic)
    ]
    if due:
        topic = due[0].topic
    elif not topic:  # of three topics, the one practised least
        tried = Counter(attempt.topic for attempt in attempts)
        topic = min(luck.sample(TOPICS, 3), key=tried.__getitem__)
    seen = {avoid, *(attempt.seed for attempt in attempts if attempt.topic == topic)}
    mistake = due[0].mistake if due else ""  # it comes back at whichever level has it
    seeds = seeds_for(topic, luck.below(10**8), house, mistake, 0 if mistake else level)
    return topic, next(seed for seed in seeds if seed not in seen), bool(due)

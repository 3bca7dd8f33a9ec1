"""The marks for a run of questions, and the scores that they add up to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from stud8lib.coach.mistakes.base import Section
from stud8lib.coach.rulings import MISTAKES
from stud8lib.practice.topics import EASIEST_FIRST, TOPICS
from stud8lib.questions.base import Verdict


class Marked(NamedTuple):
    """A question's topic and its verdict, which is None if it was left blank."""

    topic: str
    verdict: Verdict | None

    @property
    def right(self) -> bool:
        return bool(self.verdict and self.verdict.right)

    @property
    def fault(self) -> tuple[str, Section] | None:
        """What a miss shows, and where that is taught. With no mistake to name, it is the topic."""
        if self.verdict and self.verdict.mistakes:
            rule = MISTAKES[self.verdict.mistakes[0].id]
            return rule.title, rule.section
        if not self.topic:  # a teacher's own question
            return None
        what = "other misses" if self.verdict else "left blank"
        return f"{TOPICS[self.topic].title}: {what}", TOPICS[self.topic].section


class Score(NamedTuple):
    right: int
    out_of: int


def score(marks: Iterable[Marked]) -> Score:
    every = list(marks)
    return Score(sum(one.right for one in every), len(every))


def by_skill(marks: Sequence[Marked]) -> dict[str, Score]:
    scores = {topic: score(one for one in marks if one.topic == topic) for topic in EASIEST_FIRST}
    return {TOPICS[topic].title: one for topic, one in scores.items() if one.out_of}

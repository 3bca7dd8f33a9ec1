"""Endless questions from a topic and a seed, each aimed at one mistake."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count

from stud8lib.coach.mistakes import RULES
from stud8lib.coach.questions.base import Question
from stud8lib.coach.questions.pots import PotQuestion
from stud8lib.game.houses import House, house
from stud8lib.game.luck import Luck
from stud8lib.practice.editions import (
    CURRENT,
    EDITIONS,
    Seed,
    SeedLike,
    drill_seed,
    read_topic,
)
from stud8lib.practice.topics import Target


@dataclass(frozen=True)
class Drill:
    topic: str
    seed: Seed
    target: str
    level: int
    question: Question


def targets(topic: str, edition: int, rules: House) -> list[Target]:
    """No deal could catch a rule that is right in this house, so it is left out."""
    every = EDITIONS[edition][topic].targets
    return [target for target in every if not RULES[target.mistake].is_right_in(rules)]


def _aim(topic: str, seed: Seed, rules: House) -> Target:
    return Luck("aim", seed.edition, topic, seed.number).pick(targets(topic, seed.edition, rules))


def _catches(question: Question, mistake: str, edition: int) -> bool:
    """Edition 1 chose its deals with no regard to `last_chip`, and must go on choosing the same."""
    if edition == 1 and isinstance(question, PotQuestion):
        rules = replace(question.house, last_chip="by-half")
        question = replace(question, showdown=replace(question.showdown, house=rules))
    return question.is_changed_by(RULES[mistake])


@lru_cache(maxsize=64)
def _dealt(topic: str, seed: Seed, rules: House) -> Drill:
    target = _aim(topic, seed, rules)
    luck = Luck("drill", seed.edition, topic, seed.number)
    while True:
        question = target.scene(luck, rules)
        if question and _catches(question, target.mistake, seed.edition):
            return Drill(
                topic, seed, target.mistake, target.level, replace(question, aim=target.mistake)
            )


def drill(topic: str, seed: SeedLike = None, rules: str | House = "lesson") -> Drill:
    """The question for this topic and seed: the same one everywhere, and in every release.

    With no seed, it is a fresh question, whose `seed` gives it again.
    """
    chosen = drill_seed(seed)
    return _dealt(read_topic(topic, chosen.edition), chosen, house(rules))


@lru_cache(maxsize=256)
def topics_for(mistake: str) -> list[str]:
    """The current topics that can aim at this mistake."""
    return [
        name
        for name, topic in EDITIONS[CURRENT].items()
        if any(target.mistake == mistake for target in topic.targets)
    ]


def seeds_for(
    topic: str, start: int, rules: House, mistake: str = "", level: int = 0, edition: int = CURRENT
) -> Iterator[Seed]:
    """Seeds from `start` on, for this mistake or any, and at this level or any."""
    for number in count(start):
        seed = Seed(edition, number)
        target = _aim(topic, seed, rules)
        if mistake in ("", target.mistake) and level in (0, target.level):
            yield seed

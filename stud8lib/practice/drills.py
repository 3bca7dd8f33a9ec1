"""Endless questions from a topic and a seed, each aimed at one mistake."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

from stud8lib.coach.mistakes import RULES
from stud8lib.coach.questions.base import Question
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
    question: Question


def targets(topic: str, edition: int, rules: House) -> list[Target]:
    """No deal could catch a rule that is right in this house, so it is left out."""
    every = EDITIONS[edition][topic].targets
    return [target for target in every if not RULES[target.mistake].is_right_in(rules)]


def _aim(topic: str, seed: Seed, rules: House) -> Target:
    return Luck("aim", seed.edition, topic, seed.number).pick(targets(topic, seed.edition, rules))


@lru_cache(maxsize=64)
def _dealt(topic: str, seed: Seed, rules: House) -> Drill:
    target = _aim(topic, seed, rules)
    luck = Luck("drill", seed.edition, topic, seed.number)
    while True:
        question = target.scene(luck, rules)
        if question and question.is_changed_by(RULES[target.mistake]):
            return Drill(topic, seed, target.mistake, question)


def drill(topic: str, seed: SeedLike = None, rules: str | House = "lesson") -> Drill:
    """The question for this topic and seed: the same one everywhere, and in every release.

    With no seed, it is a fresh question, whose `seed` gives it again.
    """
    chosen = drill_seed(seed)
    return _dealt(read_topic(topic, chosen.edition), chosen, house(rules))


@lru_cache(maxsize=256)
def topics_for(mistake: str, rules: House) -> list[str]:
    """The current topics that can aim at this mistake."""
    return [
        topic
        for topic in EDITIONS[CURRENT]
        if any(target.mistake == mistake for target in targets(topic, CURRENT, rules))
    ]


def seeds_for(topic: str, start: int, rules: House, mistake: str = "") -> Iterator[Seed]:
    """Current seeds from `start` on whose questions aim at this mistake, or at any."""
    seeds = (Seed(CURRENT, number) for number in count(start))
    return (seed for seed in seeds if mistake in ("", _aim(topic, seed, rules).mistake))

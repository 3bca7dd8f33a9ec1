"""Endless questions from a topic and a seed, each aimed at one mistake."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from stud8lib.coach.mistakes import RULES
from stud8lib.coach.questions.base import Question
from stud8lib.coach.questions.pots import PotQuestion
from stud8lib.game.errors import IllegalInput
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
from stud8lib.practice.search import NOT_FOUND, TRIES, search
from stud8lib.practice.topics import Target

# The drills for these mistakes need a raise, which a house with a cap of one bet does not allow.
_NEED_A_RAISE = ("half-a-bet-is-completed", "first-bettor-shows-first")


@dataclass(frozen=True)
class Drill:
    topic: str
    seed: Seed
    target: str
    level: int
    question: Question


def _is_mistake_in(rules: House, target: Target) -> bool:
    return not RULES[target.mistake].is_right_in(rules)


@lru_cache(maxsize=256)
def targets(topic: str, edition: int, rules: House) -> tuple[Target, ...]:
    """Those that a deal can catch under this house."""
    return tuple(
        target
        for target in EDITIONS[edition][topic].targets
        if _is_mistake_in(rules, target)
        and target.suits(rules)
        and not (rules.cap == 1 and target.mistake in _NEED_A_RAISE)
    )


def _aim(topic: str, seed: Seed, rules: House) -> Target:
    """The first pick is frozen with the seed. If the house rules it out, we pick again."""
    luck, possible = (
        Luck("aim", seed.edition, topic, seed.number),
        targets(topic, seed.edition, rules),
    )
    every = EDITIONS[seed.edition][topic].targets
    first = luck.pick([target for target in every if _is_mistake_in(rules, target)])
    return first if first in possible else luck.pick(possible)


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

    def attempt() -> Question | None:
        question = target.scene(luck, rules)
        return question if question and _catches(question, target.mistake, seed.edition) else None

    question = replace(search(attempt), aim=target.mistake)
    return Drill(topic, seed, target.mistake, target.level, question)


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
    for number in range(start, start + TRIES):
        seed = Seed(edition, number)
        target = _aim(topic, seed, rules)
        if mistake in ("", target.mistake) and level in (0, target.level):
            yield seed
    raise IllegalInput(NOT_FOUND)


def varied_seeds(topic: str, edition: int, rules: House, luck: Luck) -> Iterator[Seed]:
    """Endless seeds, which aim at each of the topic's targets before they repeat one."""
    unused: list[Target] = []

    def attempt() -> Seed | None:
        seed = Seed(edition, luck.below(10**9))
        return seed if _aim(topic, seed, rules) in unused else None

    while True:
        unused = unused or list(targets(topic, edition, rules))
        seed = search(attempt)
        unused.remove(_aim(topic, seed, rules))
        yield seed

"""Endless questions from a topic and a seed, each aimed at one mistake."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from stud8lib.coach.mistakes import RULES
from stud8lib.coach.rulings import RULINGS
from stud8lib.earlier.drills import as_edition_1_saw_it
from stud8lib.game.chips import Amount, AmountLike
from stud8lib.game.course import choose_terms
from stud8lib.game.errors import IllegalInput, MalformedInput, quote
from stud8lib.game.houses import House
from stud8lib.game.luck import NOT_FOUND, TRIES, Luck, keep_trying, read_seed
from stud8lib.game.words import listed, squeezed
from stud8lib.practice.set_ups import Target
from stud8lib.practice.topics import CURRENT, EDITIONS, TOPICS
from stud8lib.questions.base import Question

# The drills for these mistakes need a raise, which a house with a cap of one bet does not allow.
_NEED_A_RAISE = ("half-a-bet-is-completed", "first-bettor-shows-first")


_BY_NAME = {squeezed(name): key for key, topic in TOPICS.items() for name in (key, topic.title)}


class Seed(NamedTuple):
    """Written `2-4815` for edition 2, and as a bare number for edition 1."""

    edition: int
    number: int

    def __str__(self) -> str:
        return str(self.number) if self.edition == 1 else f"{self.edition}-{self.number}"


SeedLike: TypeAlias = Seed | int | str | None


def drill_seed(seed: SeedLike) -> Seed:
    """A seed as given or typed, or for None a fresh one in the current edition."""
    if seed is None:
        return Seed(CURRENT, read_seed(None))
    named = re.fullmatch(r"\s*(\d{1,3}) ?[-‐‑–—−] ?(\d+)\s*", str(seed))
    if named is None:
        return Seed(1, read_seed(str(seed)))
    if int(named[1]) not in EDITIONS:
        raise MalformedInput(
            f"The seed {quote(seed)} is mistyped, or from a newer edition of the book.", "seed"
        )
    return Seed(int(named[1]), read_seed(named[2]))


def seed_at(now: int, purpose: str) -> Seed:
    """A fresh seed for a widget, whose only source of chance is the time of an event."""
    return Seed(CURRENT, Luck(purpose, now).below(10**9))


def read_topic(text: str, edition: int) -> str:
    """A topic's id, from that or from its title."""
    topic = _BY_NAME.get(squeezed(text))
    if topic is not None and topic not in EDITIONS[edition]:
        raise MalformedInput(
            f"The topic {quote(text)} is newer than this seed. Use one that begins {CURRENT}-.",
            "seed",
        )
    if topic is None:
        raise MalformedInput(
            f"There's no topic called {quote(text)}. Choose from {listed(EDITIONS[edition])}.",
            "topics",
        )
    return topic


def read_topics(text: str, edition: int) -> tuple[str, ...]:
    """The topics that this text lists, in the edition's order. If it lists none, all of them."""
    words, chosen = re.findall(r"[^\s,;]+", text), set()
    while words:
        lengths = range(min(len(words), 8), 0, -1)
        count = next((n for n in lengths if squeezed("".join(words[:n])) in _BY_NAME), 1)
        chosen.add(read_topic(" ".join(words[:count]), edition))
        words = words[count:]
    return tuple(topic for topic in EDITIONS[edition] if topic in chosen or not chosen)


@dataclass(frozen=True)
class Drill:
    topic: str
    seed: Seed
    target: str
    level: int
    question: Question
    chip: Amount = 1


def _is_mistake_in(rules: House, target: Target) -> bool:
    return target.mistake in RULINGS or not RULES[target.mistake].is_right_in(rules)


@lru_cache(maxsize=256)
def targets(topic: str, edition: int, rules: House) -> tuple[Target, ...]:
    """A topic's targets, without those that no deal can catch under this house."""
    return tuple(
        target
        for target in EDITIONS[edition][topic]
        if _is_mistake_in(rules, target)
        and target.suits(rules)
        and not (rules.cap == 1 and target.mistake in _NEED_A_RAISE)
    )


def aim_of(topic: str, seed: Seed, rules: House) -> Target:
    """The target that a seed picks. If the house rules that one out, we pick again."""
    luck, possible = (
        Luck("aim", seed.edition, topic, seed.number),
        targets(topic, seed.edition, rules),
    )
    every = EDITIONS[seed.edition][topic]
    first = luck.pick([target for target in every if _is_mistake_in(rules, target)])
    return first if first in possible else luck.pick(possible)


@lru_cache(maxsize=64)
def _dealt(topic: str, seed: Seed, rules: House) -> Drill:
    target = aim_of(topic, seed, rules)
    luck = Luck("drill", seed.edition, topic, seed.number)

    def attempt() -> Question | None:
        question = target.set_up(luck, rules)
        judged = as_edition_1_saw_it(question) if question and seed.edition == 1 else question
        return question if judged and judged.catches(target.mistake) else None

    question = replace(keep_trying(attempt), aim=target.mistake)
    return Drill(topic, seed, target.mistake, target.level, question)


def drill(
    topic: str,
    seed: SeedLike = None,
    rules: str | House | None = None,
    chip: AmountLike | None = None,
) -> Drill:
    """The question for this topic and seed: the same one everywhere, and in every release.

    With no seed, it is a fresh question, whose `seed` gives it again. `rules` and `chip` are as
    for `settle`.

    >>> s8.drill("which-low", seed="4-1").topic
    'which-low'
    """
    chosen = drill_seed(seed)
    house, unit = choose_terms(rules, chip)
    dealt = _dealt(read_topic(topic, chosen.edition), chosen, house)
    return replace(dealt, question=dealt.question.in_chips(unit), chip=unit)


@lru_cache(maxsize=256)
def topics_for(mistake: str) -> list[str]:
    """The current topics that can aim at this mistake."""
    return [
        name
        for name, aims in EDITIONS[CURRENT].items()
        if any(target.mistake == mistake for target in aims)
    ]


def seeds_for(
    topic: str, start: int, rules: House, mistake: str = "", level: int = 0, edition: int = CURRENT
) -> Iterator[Seed]:
    """Seeds from `start` on, for this mistake or any, and at this level or any."""
    for number in range(start, start + TRIES):
        seed = Seed(edition, number)
        target = aim_of(topic, seed, rules)
        if mistake in ("", target.mistake) and level in (0, target.level):
            yield seed
    raise IllegalInput(NOT_FOUND)


def varied_seeds(topic: str, edition: int, rules: House, luck: Luck) -> Iterator[Seed]:
    """Endless seeds, which aim at each of the topic's targets before they repeat one."""
    unused: list[Target] = []

    def attempt() -> Seed | None:
        seed = Seed(edition, luck.below(10**9))
        return seed if aim_of(topic, seed, rules) in unused else None

    while True:
        unused = unused or list(targets(topic, edition, rules))
        seed = keep_trying(attempt)
        unused.remove(aim_of(topic, seed, rules))
        yield seed

"""Choosing the questions for a printed worksheet."""

import re
from dataclasses import dataclass, replace
from string import ascii_uppercase

from stud8lib.game.chips import Amount, AmountLike, smallest_chip
from stud8lib.game.errors import IllegalInput, MalformedInput, Stud8Error, located, quote
from stud8lib.game.houses import LESSON, House, house
from stud8lib.game.luck import Luck
from stud8lib.game.settle import Dealer
from stud8lib.game.showdown import Showdown
from stud8lib.practice.drills import (
    Drill,
    Seed,
    SeedLike,
    drill,
    drill_seed,
    read_topics,
    varied_seeds,
)
from stud8lib.practice.links import read_pot_link
from stud8lib.practice.progress import fingerprint
from stud8lib.questions.awards import DividePot
from stud8lib.questions.base import Question
from stud8lib.questions.winners import contested

COUNT_LIMIT = 60
VERSION_LIMIT = 8
DEALS_LIMIT = 20


@dataclass(frozen=True)
class Worksheet:
    """Every version has the teacher's own `deals`, and then the same topics on different deals."""

    seed: Seed
    house: House
    topics: tuple[str, ...]
    count: int
    versions: int
    chip: Amount = 1
    deals: tuple[Showdown, ...] = ()

    @property
    def letters(self) -> str:
        return ascii_uppercase[: self.versions]

    @property
    def code(self) -> str:
        """It matches a sheet to its key, and is too short to give the seed away."""
        terms = self.house, self.chip, self.deals
        own_terms = [] if terms == (LESSON, 1, ()) else [fingerprint(terms)]
        luck = Luck("code", self.seed, *self.topics, self.count, *own_terms)
        return "".join(luck.pick("BCDFGHJKLMNPQRSTVWXZ") for _ in range(3))

    def seeds(self, letter: str) -> list[tuple[str, Seed]]:
        """The topic and the seed of each drill in one version."""
        edition, number = self.seed.edition, self.seed.number
        luck = Luck("worksheet", edition, number, letter)
        spread = Luck("topics", edition, number).shuffled(self.topics)
        topics = sorted((spread * self.count)[: self.count], key=self.topics.index)
        if edition < 4:  # these editions are frozen, repeats and all
            return [(topic, Seed(edition, luck.below(10**9))) for topic in topics]
        seeds = {topic: varied_seeds(topic, edition, self.house, luck) for topic in self.topics}
        return [(topic, next(seeds[topic])) for topic in topics]

    def drills(self, letter: str) -> list[Drill]:
        return [drill(topic, seed, self.house) for topic, seed in self.seeds(letter)]

    def questions(self, letter: str) -> list[Question]:
        dealt = [one.question.in_chips(self.chip) for one in self.drills(letter)]
        return [*map(DividePot, self.deals), *dealt]


def _number(value: int | str, field: str, least: int, most: int) -> int:
    text = str(value).strip()
    if not (text.isdecimal() and len(text) < 9 and least <= int(text) <= most):
        raise IllegalInput(
            f"The {field} must be from {least} to {most}, not {quote(value)}.", field
        )
    return int(text)


def _deal(link: str, rules: House) -> Showdown:
    showdown = read_pot_link(link)
    if showdown is None:
        raise MalformedInput("This isn't a link to a pot.")
    contested(Dealer(showdown).settle())
    return replace(showdown, house=rules) if showdown.house == LESSON else showdown


def read_deals(text: str, rules: House) -> tuple[Showdown, ...]:
    """The pots that these links hold. One that names no other house is played under `rules`."""
    links, deals = re.findall(r"#pot=[\w.-]*", text), []
    if text.strip() and not links:
        raise MalformedInput("There's no link here. Make one with Settle a pot.", "deals")
    if len(links) > DEALS_LIMIT:
        raise IllegalInput(f"There can be {DEALS_LIMIT} deals of your own at most.", "deals")
    for number, link in enumerate(links, 1):
        try:
            deals.append(_deal(link, rules))
        except Stud8Error as error:
            raise type(error)(f"Deal {number}: {error}", "deals") from error
    return tuple(deals)


def plan_worksheet(
    seed: SeedLike,
    topics: str = "",
    count: int | str = 12,
    versions: int | str = 1,
    rules: str | House = "lesson",
    chip: AmountLike = 1,
    deals: str = "",
) -> Worksheet:
    """`topics` lists ids or titles, and empty means all. `deals` holds links to pots."""
    start, own = drill_seed(seed), read_deals(deals, house(rules))
    with located("chip"):
        unit = smallest_chip(chip)
    return Worksheet(
        start,
        house(rules),
        read_topics(topics, start.edition),
        _number(count, "count", 0 if own else 1, COUNT_LIMIT - len(own)),
        _number(versions, "versions", 1, VERSION_LIMIT),
        unit,
        own,
    )

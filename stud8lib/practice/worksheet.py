"""Choosing the questions for a printed worksheet."""

import re
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import TypeAlias

from stud8lib.game.chips import Amount, AmountLike, smallest_chip
from stud8lib.game.errors import IllegalInput, MalformedInput, Stud8Error, located, quote
from stud8lib.game.houses import LESSON, House, full_record, house
from stud8lib.game.luck import Luck
from stud8lib.game.settle import Dealer
from stud8lib.game.showdown import Showdown
from stud8lib.game.words import listed
from stud8lib.practice import links
from stud8lib.practice.drills import (
    Drill,
    Seed,
    SeedLike,
    drill,
    drill_seed,
    read_topics,
    varied_seeds,
)
from stud8lib.practice.fingerprints import fingerprint
from stud8lib.practice.topics import CURRENT, EDITIONS, TOPICS
from stud8lib.questions.awards import DividePot
from stud8lib.questions.base import Question
from stud8lib.questions.choice import MultipleChoice
from stud8lib.questions.winners import contested

COUNT_LIMIT = 60
VERSION_LIMIT = 8
DEALS_LIMIT = 20
_HOUSE = 2  # its place among the fields of a pot's link

Own: TypeAlias = Showdown | MultipleChoice  # a teacher's own pot to divide, or question


@dataclass(frozen=True)
class Worksheet:
    """A plan for a sheet. Each version has the teacher's `deals`, and then fresh questions."""

    seed: Seed
    house: House
    topics: tuple[str, ...]
    count: int
    versions: int
    chip: Amount = 1
    deals: tuple[Own, ...] = ()

    @property
    def letters(self) -> str:
        return ascii_uppercase[: self.versions]

    @property
    def code(self) -> str:
        """Three letters that match a sheet to its key, and are too few to give the seed away."""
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
        return [drill(topic, seed, self.house, self.chip) for topic, seed in self.seeds(letter)]

    def questions(self, letter: str) -> list[Question]:
        return [*self.own_questions, *(one.question for one in self.drills(letter))]

    @property
    def own_questions(self) -> list[Question]:
        return [DividePot(one) if isinstance(one, Showdown) else one for one in self.deals]

    @property
    def houses(self) -> str:
        """The name of its house, and of any other that one of the teacher's own pots is under."""
        others = [
            f"question {number}: {deal.house.name}"
            for number, deal in enumerate(self.deals, 1)
            if isinstance(deal, Showdown) and deal.house != self.house
        ]
        return f"{self.house.name} ({'; '.join(others)})" if others else self.house.name

    @property
    def every_house(self) -> list[House]:
        """Its own, and those of the teacher's pots and tables."""
        deals = (one if isinstance(one, Showdown) else one.hand for one in self.deals)
        return [self.house, *(deal.house for deal in deals if deal)]

    @property
    def missing(self) -> str:
        """What to say of an old seed, which still deals only the topics that it always has."""
        newer = [
            TOPICS[one].title for one in EDITIONS[CURRENT] if one not in EDITIONS[self.seed.edition]
        ]
        if not newer:
            return ""
        return (
            f"Seed {self.seed} is from an earlier edition, which has nothing on"
            f" {listed(map(quote, newer), 'or')}."
            f" For every topic, use {CURRENT}-{self.seed.number}."
        )


def _number(value: int | str, field: str, least: int, most: int) -> int:
    text = str(value).strip()
    if not (text.isdecimal() and len(text) < 9 and least <= int(text) <= most):
        raise IllegalInput(
            f"The {field} must be from {least} to {most}, not {quote(value)}.", field
        )
    return int(text)


def own_link(own: Own, sheets_house: House) -> str:
    """The link to a teacher's own deal, for a sheet.

    A pasted link that says just `lesson` takes the house that was picked for the sheet. So where
    that's another, we spell this book's house out, and the deal keeps it.
    """
    if isinstance(own, MultipleChoice):
        return links.choice_link(own)
    fields = links.pot_fields(own)
    if own.house == LESSON != sheets_house:
        fields[_HOUSE] = full_record(LESSON)
    return links.pot_link(own, fields)


def _deal(link: str, rules: House) -> Own:
    with_a_pot = link.startswith("#pot")
    kind, versions = ("pot", links.POT_FORMATS) if with_a_pot else ("ask", (links.CHOICE_FORMAT,))
    fields = links.fields_in(link, kind, versions)
    with links.or_damaged():
        own = links.read_pot_fields(fields) if with_a_pot else links.read_choice_fields(fields)
    if isinstance(own, MultipleChoice):
        return own
    if not contested(Dealer(own).settle()).in_the_middle:
        raise IllegalInput("Its chips haven't been counted. Count them, and copy the link again.")
    return replace(own, house=rules) if fields[_HOUSE] == LESSON.id else own


def read_deals(text: str, rules: House) -> tuple[Own, ...]:
    """What these links hold. A pot that names no other house is played under `rules`."""
    found, deals = re.findall(r"#(?:pot|ask)=[\w.-]*", text), []
    if text.strip() and not found:
        raise MalformedInput("There's no link here. Make one with Settle a pot.", "deals")
    if len(found) > DEALS_LIMIT:
        raise IllegalInput(f"There can be {DEALS_LIMIT} deals of your own at most.", "deals")
    for number, link in enumerate(found, 1):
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

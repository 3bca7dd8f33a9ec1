"""Choosing the questions for a printed worksheet."""

from dataclasses import dataclass
from string import ascii_uppercase

from stud8lib.game.errors import IllegalInput, quote
from stud8lib.game.houses import House, house
from stud8lib.game.luck import Luck
from stud8lib.practice.drills import Drill, drill
from stud8lib.practice.editions import Seed, SeedLike, drill_seed, read_topics

COUNT_LIMIT = 60
VERSION_LIMIT = 8


@dataclass(frozen=True)
class Worksheet:
    """Every version has the same topics in the same order, on different deals."""

    seed: Seed
    house: House
    topics: tuple[str, ...]
    count: int
    versions: int

    @property
    def letters(self) -> str:
        return ascii_uppercase[: self.versions]

    def drills(self, letter: str) -> list[Drill]:
        edition, number = self.seed.edition, self.seed.number
        luck = Luck("worksheet", edition, number, letter)
        spread = Luck("topics", edition, number).shuffled(self.topics)
        topics = sorted((spread * self.count)[: self.count], key=self.topics.index)
        return [drill(topic, Seed(edition, luck.below(10**9)), self.house) for topic in topics]


def _number(value: int | str, field: str, most: int) -> int:
    text = str(value).strip()
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= most):
        raise IllegalInput(f"The {field} must be from 1 to {most}, not {quote(value)}.", field)
    return int(text)


def plan_worksheet(
    seed: SeedLike,
    topics: str = "",
    count: int | str = 12,
    versions: int | str = 1,
    rules: str | House = "lesson",
) -> Worksheet:
    """`topics` lists ids or titles, separated by commas or spaces. Empty means all of them."""
    start = drill_seed(seed)
    return Worksheet(
        start,
        house(rules),
        read_topics(topics, start.edition),
        _number(count, "count", COUNT_LIMIT),
        _number(versions, "versions", VERSION_LIMIT),
    )

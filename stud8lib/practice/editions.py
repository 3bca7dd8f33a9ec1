"""The editions of the drills, and the seeds that name them.

A seed that someone has written down deals the same cards for ever. So a released edition is never
changed: to add a topic or a target, add an edition, which keeps every earlier topic's id.
"""

import re
from typing import NamedTuple, TypeAlias

from stud8lib.game.errors import MalformedInput, quote
from stud8lib.game.luck import Luck, read_seed
from stud8lib.game.words import listed, squeezed
from stud8lib.practice import edition_1, edition_2, edition_3, edition_4
from stud8lib.practice.topics import Topic

EDITIONS: dict[int, dict[str, Topic]] = {
    1: edition_1.TOPICS,
    2: edition_2.TOPICS,
    3: edition_3.TOPICS,
    4: edition_4.TOPICS,
}
CURRENT = max(EDITIONS)
TOPICS = EDITIONS[CURRENT]
_BY_NAME = {
    squeezed(name): key
    for topics in EDITIONS.values()
    for key, topic in topics.items()
    for name in (key, topic.title)
}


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
            f"There is no topic called {quote(text)}. Choose from {listed(EDITIONS[edition])}.",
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

"""Edition 4 of the drills. It has two more rulings than edition 3, and aims at each situation of a
ruling separately, so that a worksheet can avoid repeating one. It is frozen in the same way.
"""

from collections.abc import Iterator
from functools import partial

from stud8lib.coach.mistakes import RULINGS
from stud8lib.game.houses import House
from stud8lib.practice import edition_3
from stud8lib.practice.dealer_scenes import told
from stud8lib.practice.topics import Target, Topic


def _is_asked_in(ruling: str, number: int, house: House) -> bool:
    return number in RULINGS[ruling].situations_in(house)


def _situations(ruling: str, level: int) -> Iterator[Target]:
    for number in range(1, len(RULINGS[ruling].situations) + 1):
        scene, suits = partial(told, ruling, number), partial(_is_asked_in, ruling, number)
        yield Target(ruling, scene, level, suits)


def _by_situation(topic: Topic, new_ruling: str, level: int) -> Topic:
    targets = list(_situations(new_ruling, level))
    for old in topic.targets:
        targets += list(_situations(old.mistake, old.level)) or [old]  # pot-order has none
    return Topic(topic.title, tuple(targets))


TOPICS = edition_3.TOPICS | {
    "procedure": _by_situation(edition_3.TOPICS["procedure"], "several-chips", level=3),
    "rulings": _by_situation(edition_3.TOPICS["rulings"], "duplicate-card", level=2),
}

"""What to ask next: easy at first, harder with success, and with reviews in between."""

from typing import NamedTuple

from stud8lib.game.houses import House
from stud8lib.game.luck import Luck
from stud8lib.practice.drills import seeds_for, targets
from stud8lib.practice.editions import CURRENT, Seed
from stud8lib.practice.review import History
from stud8lib.practice.skills import SKILLS

FIRST_TOPICS = 2


class Next(NamedTuple):
    topic: str
    seed: Seed
    is_review: bool


def _fresh_topic(history: History, luck: Luck) -> str:
    """Each right answer opens another topic, and so does every third try, however it went."""
    opened = list(SKILLS)[: FIRST_TOPICS + history.right.total() + history.drills // 3]
    others = [topic for topic in opened if topic != history.last_topic]
    return min(luck.sample(others, min(3, len(others))), key=history.tried.__getitem__)


def next_question(
    history: History,
    now: int,
    house: House,
    topic: str = "",
    level: int = 0,
    after_a_review: bool = False,
) -> Next:
    """With no `topic` they are mixed, and with no `level` it climbs.

    No review follows another, or a step down that was missed, so something new always comes.
    """
    may_review = not (after_a_review or history.has_missed_again)
    luck = Luck("next", now, history.drills)
    due = [
        review
        for review in history.schedule(house)
        if review.is_due(now, history.drills) and topic in ("", review.topic) and may_review
    ]
    beneath = SKILLS[history.last_topic].beneath if history.has_missed_twice else ""
    if beneath and not topic:
        topic, level, due = beneath, level or 1, []
    topic = due[0].topic if due else topic or _fresh_topic(history, luck)
    mistake, wanted = due[0].mistake if due else "", level or history.level(topic)
    levels = {one.level for one in targets(topic, CURRENT, house) if mistake in ("", one.mistake)}
    nearest = min(sorted(levels), key=lambda one: abs(one - wanted))
    seeds = seeds_for(topic, luck.below(10**8), house, mistake, nearest)
    return Next(topic, next(s for s in seeds if (topic, s) not in history.attempts), bool(due))

"""Endless questions from a topic and a seed, each aimed at one mistake."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import count
from typing import TypeAlias

from stud8lib.coach.questions.base import AnyQuestion
from stud8lib.coach.questions.cards import IsThereALow, PickFives, WhichLow
from stud8lib.coach.questions.pots import DividePot, WhoWins
from stud8lib.game.errors import MalformedInput, quote
from stud8lib.game.houses import House, house
from stud8lib.game.luck import Luck, read_seed
from stud8lib.game.words import listed
from stud8lib.practice import scenes, shapes
from stud8lib.practice.shapes import Shape

Scene: TypeAlias = Callable[[Luck, House], AnyQuestion | None]

FORMAT = 1  # a change to any question that a seed gives needs a new number, and the old one kept


@dataclass(frozen=True)
class Topic:
    """`targets` pairs a mistake's id with a scene likely to catch it. Repeats add weight."""

    title: str
    targets: tuple[tuple[str, Scene], ...]


def _topic(
    title: str, scene: Callable[..., AnyQuestion | None], *targets: tuple[str, Shape]
) -> Topic:
    return Topic(title, tuple((mistake, partial(scene, shape)) for mistake, shape in targets))


TOPICS = {
    "bring-in": Topic(
        "Who brings in",
        (
            ("ace-brings-in", partial(scenes.first_to_act, range(3, 4))),
            ("razz-order", partial(scenes.first_to_act, range(3, 4))),
            ("door-tie-by-seat", scenes.equal_doors),
        ),
    ),
    "leader": Topic(
        "Who leads",
        (
            ("razz-order", partial(scenes.first_to_act, range(4, 8))),
            ("last-leader-leads", partial(scenes.first_to_act, range(4, 7))),
            ("four-flush-beats-pair", scenes.four_flush),
        ),
    ),
    "call": Topic(
        "How much to call",
        (
            ("ante-counts-toward-call", partial(scenes.facing_a_bet, range(3, 4))),
            ("completion-adds-full-bet", partial(scenes.facing_a_bet, range(3, 4))),
            ("forgets-own-wager", partial(scenes.facing_a_bet, range(3, 5))),
            ("open-pair-big-bet", partial(scenes.facing_a_bet, range(4, 5))),
            ("small-bet-on-late-streets", partial(scenes.facing_a_bet, range(5, 7))),
        ),
    ),
    "is-low": _topic(
        "Is there a low?",
        partial(scenes.one_hand, IsThereALow),
        ("ace-never-low", shapes.one_low),
        ("eight-does-not-qualify", shapes.one_low),
        ("pair-spoils-low", shapes.one_low),
        ("omaha-two-plus-three", shapes.one_low),
        ("straight-or-flush-spoils-low", shapes.one_straight),
        *[("counts-cards-not-ranks", shapes.one_near_low)] * 3,
        *[("razz-no-qualifier", shapes.one_near_low)] * 2,
    ),
    "which-low": _topic(
        "Which low wins",
        partial(scenes.one_pot, WhichLow),
        ("adds-low-ranks", shapes.two_lows),
        ("reads-low-upward", shapes.two_lows),
        ("top-card-only", shapes.close_lows),
        ("straight-or-flush-spoils-low", shapes.straight_and_low),
        ("sixth-card-breaks-low-tie", shapes.tied_low),
        ("suit-breaks-low-tie", shapes.tied_low),
        ("counts-cards-not-ranks", shapes.no_lows),
    ),
    "fives": _topic(
        "Pick both fives",
        partial(scenes.one_hand, PickFives),
        ("one-five-for-both", shapes.one_low),
        ("omaha-two-plus-three", shapes.one_low),
        ("ace-never-low", shapes.one_low),
        ("wheel-is-no-straight", shapes.one_wheel),
        ("counts-cards-not-ranks", shapes.one_near_low),
    ),
    "halves": _topic(
        "Who wins each half",
        partial(scenes.one_pot, WhoWins),
        ("three-pair", shapes.three_pair),
        ("nobody-scoops", shapes.two_lows),
        ("wheel-always-scoops", shapes.wheel_and_high),
        ("wheel-is-no-straight", shapes.wheel_and_high),
        ("sixth-card-breaks-high-tie", shapes.tied_high),
        ("suit-breaks-high-tie", shapes.tied_high),
        ("one-five-for-both", shapes.low_and_high),
    ),
    "divide": _topic(
        "Divide the pot",
        partial(scenes.one_pot, DividePot),
        ("every-low-is-paid", shapes.two_lows),
        ("low-half-held-over", shapes.no_lows),
        ("razz-no-qualifier", shapes.no_lows),
        ("nobody-scoops", shapes.two_lows),
        ("pair-spoils-low", shapes.low_and_high),
        ("winners-share-equally", shapes.either_tie),
    ),
    "quarters": _topic(
        "Quarters",
        scenes.equal_stakes,
        ("winners-share-equally", shapes.either_tie),
        ("award-is-profit", shapes.tied_low),
        ("suit-breaks-low-tie", shapes.tied_low),
        ("sixth-card-breaks-high-tie", shapes.tied_high),
    ),
    "side-pots": _topic(
        "Side pots",
        scenes.all_in,
        ("no-side-pots", shapes.three_handed),
        ("beaten-low-is-dead", shapes.three_handed),
        ("outside-low-splits-side-pot", shapes.one_low_of_three),
        ("folded-chips-left-out", shapes.three_handed),
    ),
    "odd-chips": Topic(
        "Odd chips",
        (
            ("odd-chip-to-low", partial(scenes.odd_pot, shapes.low_and_high)),
            ("odd-chip-to-low", partial(scenes.odd_pot, shapes.tied_low)),
            ("odd-chip-by-seat", partial(scenes.odd_pot, shapes.tied_low)),
            ("odd-chip-by-seat", partial(scenes.odd_pot, shapes.tied_high)),
            ("suit-breaks-low-tie", partial(scenes.odd_pot, shapes.tied_low)),
            ("merges-pots", scenes.two_odd_pots),
        ),
    ),
    "can-low": _topic(
        "Can it still make a low?",
        scenes.draw,
        *[("folded-cards-are-live", shapes.live_draw)] * 2,
        ("ace-never-low", shapes.live_draw),
        ("eight-does-not-qualify", shapes.live_draw),
        *[("counts-cards-not-ranks", shapes.dead_draw)] * 2,
        *[("razz-no-qualifier", shapes.dead_draw)] * 2,
    ),
}


@dataclass(frozen=True)
class Drill:
    topic: str
    seed: int
    target: str
    question: AnyQuestion


def read_topic(text: str) -> str:
    topic = "-".join(text.lower().replace("_", " ").split())
    if topic not in TOPICS:
        raise MalformedInput(
            f"There is no topic called {quote(text)}. Choose from {listed(TOPICS)}.", "topics"
        )
    return topic


def _aim(topic: str, seed: int) -> tuple[str, Scene]:
    return Luck("aim", FORMAT, topic, seed).pick(TOPICS[topic].targets)


@lru_cache(maxsize=64)
def drill(topic: str, seed: int, rules: str | House = "lesson") -> Drill:
    """The question for this topic and seed: the same one everywhere, and in every release."""
    topic, seed = read_topic(topic), read_seed(seed)
    target, scene = _aim(topic, seed)
    luck = Luck("drill", FORMAT, topic, seed)
    while True:
        question = scene(luck, house(rules))
        if question and question.is_changed_by(target):
            return Drill(topic, seed, target, question)


def topics_for(mistake: str) -> list[str]:
    """The topics that can aim at this mistake."""
    return [name for name, topic in TOPICS.items() if mistake in dict(topic.targets)]


def seeds_for(topic: str, start: int, mistake: str = "") -> Iterable[int]:
    """Seeds from `start` on whose questions aim at this mistake, or at any."""
    return (seed for seed in count(start) if mistake in ("", _aim(topic, seed)[0]))

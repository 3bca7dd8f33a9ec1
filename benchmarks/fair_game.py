"""How four ways of playing fare against the regulars, at four seats."""

from collections.abc import Callable, Iterator
from secrets import randbelow

from benchmarks.figure import Figure
from stud8lib.game.deal import Hand
from stud8lib.game.houses import LESSON
from stud8lib.practice.drills import Seed
from stud8lib.practice.opponents import EDITION, READER, choose, played
from stud8lib.practice.regulars import TIGHT

HANDS = 4000
Style = Callable[[Hand, Seed], str]


def preferring(*kinds: str) -> Style:
    return lambda hand, _: next(kind for kind in kinds if kind in hand.options)


def finished(style: Style, seed: Seed) -> Hand:
    actions: tuple[str, ...] = ()
    while (hand := played(4, LESSON, 1, seed, actions)[-1]).to_act:
        actions += (style(hand, seed),)
    return hand


def trial(style: Style, first: int) -> tuple[float, float]:
    """The reader's result in chips a hand, and the percentage of hands that reach a showdown."""
    hands = (finished(style, Seed(EDITION, first + number)) for number in range(HANDS))
    results = [hand.settlement for hand in hands if hand.settlement]
    won = sum(float(result.net[READER]) for result in results)
    return won / HANDS, 100 * sum(result.is_contested for result in results) / HANDS


def figures() -> Iterator[Figure]:
    first, quiet = randbelow(10**6), ("check", "call", "bring-in")
    calling, _ = trial(preferring(*quiet), first)
    yield Figure("Play: lost by calling everything", -calling, "a hand", least=8)
    raising, _ = trial(preferring("raise", "bet", "complete", *quiet), first)
    yield Figure("Play: lost by raising everything", -raising, "a hand", least=15)
    folding, _ = trial(preferring("fold", "bring-in"), first)
    sound, showdowns = trial(lambda hand, seed: choose(hand, seed, TIGHT), first)
    yield Figure("Play: sound play's gain over folding", sound - folding, "a hand", least=0.01)
    yield Figure("Play: hands that reach a showdown, with sound play", showdowns, "%", least=40)

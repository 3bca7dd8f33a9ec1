"""How four ways of playing fare against the regulars, at four seats."""

from collections.abc import Callable, Iterator
from secrets import randbelow
from statistics import mean

from benchmarks.figure import Figure
from stud8lib.game.deal import Hand
from stud8lib.game.houses import LESSON
from stud8lib.practice.drills import Seed
from stud8lib.practice.opponents import EDITION, READER, choose, played
from stud8lib.practice.regulars import TIGHT
from stud8lib.practice.shares import Shares

HANDS, DECISIONS = 4000, 500
Style = Callable[[Hand, Seed], str]


def preferring(*kinds: str) -> Style:
    return lambda hand, _: next(kind for kind in kinds if kind in hand.options)


def finished(style: Style, seed: Seed) -> tuple[Hand, ...]:
    actions: tuple[str, ...] = ()
    while (states := played(4, LESSON, 1, seed, actions))[-1].to_act:
        actions += (style(states[-1], seed),)
    return states


def trial(style: Style, first: int) -> tuple[float, float]:
    """The reader's result in chips a hand, and the percentage of hands that reach a showdown."""
    hands = (finished(style, Seed(EDITION, first + number))[-1] for number in range(HANDS))
    results = [hand.settlement for hand in hands if hand.settlement]
    won = sum(float(result.net[READER]) for result in results)
    return won / HANDS, 100 * sum(result.is_contested for result in results) / HANDS


def shares_found(shares: Shares) -> list[float]:
    while len(shares.found) < len(shares.moments):
        shares.work_on()
    return [float(shares.found[one].shares[0]) for one in shares.moments if one.call]


def looking_back(first: int) -> Iterator[Figure]:
    """Look back's shares at each call, against the shares with every card known."""
    gaps: list[float] = []
    while len(gaps) < DECISIONS:
        states = finished(
            preferring("check", "call", "bring-in"), Seed(EDITION, first := first + 1)
        )
        fair, true = (shares_found(Shares(states, READER, is_fair)) for is_fair in (True, False))
        gaps += [100 * (one - other) for one, other in zip(fair, true, strict=True)]
    yield Figure(
        "Look back: its average share, from the true one", abs(mean(gaps)), "points", most=3
    )
    yield Figure("  in any one decision, on average", mean(map(abs, gaps)), "points")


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
    yield from looking_back(first)

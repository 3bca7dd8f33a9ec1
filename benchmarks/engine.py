"""The engine beside its peers, in CPU time on the same hands."""

import sys
from collections import deque
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from itertools import starmap
from time import process_time

import pokerkit
import treys
from phevaluator import Card as PhCard
from phevaluator import evaluate_cards

import stud8lib as s8
from benchmarks.figure import Figure, peak_memory
from stud8lib.game.cards import DECK
from stud8lib.game.luck import Luck
from stud8lib.history.loading import read_histories
from stud8lib.odds.ranking import KEYS, TABLE, rank_seven
from tests.history.support import sample

HANDS = 500_000
THIRD, FIFTH = ["Ac2c3d", "KsKdQc"], ["KsKdQc9h4s", "Ac2c3d5h9c"]
BOTH_WAYS = (pokerkit.StandardHighHand, pokerkit.EightOrBetterLowHand)


def seconds(work: Callable[[], object], cold: bool = True) -> float:
    """A cold timing starts with the table empty, so that filling it is part of the cost."""
    if cold:
        TABLE.clear()
    start = process_time()
    work()
    return process_time() - start


def ranking() -> Iterator[Figure]:
    """Each library gets the same hands, already in its own card type. The best of three runs."""
    luck = Luck("benchmark")
    hands = [luck.sample(DECK, 7) for _ in range(HANDS)]

    def rates(
        rank: Callable, convert: Callable, count: int = HANDS, each: Callable = map
    ) -> list[float]:
        theirs = {card: convert(str(card)) for card in DECK}
        ready = [tuple(theirs[card] for card in hand) for hand in hands[:count]]
        return [
            count / seconds(lambda: deque(each(rank, ready), 0), cold=not run) for run in range(3)
        ]

    evaluator = treys.Evaluator()
    ours = rates(rank_seven, lambda text: KEYS[s8.card(text)])
    peers = {
        "phevaluator, high": rates(evaluate_cards, PhCard.to_id, each=starmap),
        "treys, high": rates(lambda h: evaluator.evaluate(h[:2], h[2:]), treys.Card.new, 20_000),
        "PokerKit, both": rates(
            lambda hand: [kind.from_game_or_none(hand) for kind in BOTH_WAYS],
            lambda text: next(pokerkit.Card.parse(text)),
            1000,
        ),
    }
    if find_spec("eval7"):
        import eval7

        peers["eval7, high"] = rates(eval7.evaluate, eval7.Card)
    yield Figure("Ranking: stud8lib, both, first run, filling its table", ours[0], "hands/s")
    yield Figure("Ranking: stud8lib, both", max(ours), "hands/s")
    targets = {"phevaluator, high": 2, "PokerKit, both": 300}
    for name, theirs in peers.items():
        yield Figure(f"Ranking: {name}", max(theirs), "hands/s")
        yield Figure(
            "  stud8lib against it", max(ours) / max(theirs), "times", least=targets.get(name)
        )


def pokerkit_sample(hands: list[str]) -> float:
    ranges = [pokerkit.parse_range(hand) for hand in hands]
    deck = pokerkit.Deck.STANDARD
    return seconds(
        lambda: pokerkit.calculate_equities(ranges, (), 7, 0, deck, BOTH_WAYS, sample_count=1000)
    )


def equity_memory(arguments: str) -> float:
    return peak_memory(f"import stud8lib; stud8lib.equity({arguments})")


def equity() -> Iterator[Figure]:
    ours = 100_000 / seconds(lambda: s8.equity(THIRD, samples=100_000, seed=1).shares)
    theirs = 1000 / pokerkit_sample(THIRD)
    yield Figure("Sampled equity, third street: stud8lib", ours, "deals/s")
    yield Figure("Sampled equity, third street: PokerKit", theirs, "deals/s")
    yield Figure("  stud8lib against it", ours / theirs, "times", least=100)
    theirs = pokerkit_sample(FIFTH)
    yield Figure("Fifth street: PokerKit samples 1,000 deals", theirs, "s")
    ours = seconds(lambda: s8.equity(FIFTH).shares)
    yield Figure("Fifth street: stud8lib counts all 671,580", ours, "s", most=round(theirs, 2))
    yield Figure("Counting all seven-card hands", seconds(s8.census), "s")
    if sys.platform == "linux":
        small, large = (equity_memory(f"{THIRD}, samples={n}") for n in (100_000, 1_000_000))
        yield Figure(
            "Peak memory, exact from fifth street", equity_memory(f"{FIFTH}"), "MB", most=100
        )
        yield Figure("Peak memory, 100,000 samples", small, "MB", most=100)
        yield Figure("Peak memory, 1,000,000 samples", large, "MB", most=round(1.1 * small))


def history(hands: int) -> str:
    return sample("raked-side-pot.txt") * hands


def histories() -> Iterator[Figure]:
    few, many = (seconds(lambda n=n: read_histories(history(n))) for n in (1000, 10_000))
    yield Figure("Loading 1,000 hands", few, "s")
    yield Figure("  10,000 against that", many / few, "times", most=12)


def figures() -> Iterator[Figure]:
    yield from histories()
    yield from ranking()
    yield from equity()

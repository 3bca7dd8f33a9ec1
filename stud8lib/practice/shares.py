"""A player's share of the pot at each moment of a finished hand, if nobody else had folded.

Against the regulars we go by what the player could see. Each regular is dealt only the down cards
with which they'd have played as they did. Against anyone else, all we have is hindsight.
"""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from time import perf_counter

from stud8lib.coach.facts import seen_by
from stud8lib.coach.prices import Moment, moments_of
from stud8lib.game.cards import Card, Cards, unseen
from stud8lib.game.deal import Hand
from stud8lib.game.luck import Luck
from stud8lib.game.words import ActionKind
from stud8lib.odds.equity import Equity, Outcome, outcome_of
from stud8lib.practice.regulars import Turn, decide, turn_in

DEALS = 600  # for each moment
ENOUGH_HANDS, MOST_TRIES = 150, 2000  # in looking for what one regular might hold
_SLICE = 0.022  # seconds of work at a time, so that a tap is never kept waiting

Down = tuple[Card, ...]


@lru_cache(maxsize=32768)
def _would(turn: Turn, action: ActionKind, down: Down) -> bool:
    return decide(turn, down) == action


def _likely_hands(
    states: Sequence[Hand], name: str, live: Cards
) -> Generator[None, None, list[Down]]:
    """A fair sample of the down cards that fit all that a regular has done in these states."""
    hand, luck = states[-1], Luck("down cards", name)
    turns = [
        (turn_in(state), hand.log[len(state.log)].kind, state.street)
        for state in states[:-1]
        if state.to_act == name
    ]
    pairs: list[Down] = []
    for pair in luck.shuffled(combinations(live, 2)):
        if all(_would(turn, did, pair) for turn, did, street in turns if street < 7):
            pairs.append(pair)
        if len(pairs) == ENOUGH_HANDS:
            break
        yield
    hands: list[Down] = []
    for number in range(MOST_TRIES if pairs and hand.street == 7 else 0):
        down = pairs[number % len(pairs)]
        if not hand.community:
            down = (*down, luck.pick([card for card in live if card not in down]))
        if all(_would(turn, did, down) for turn, did, street in turns if street == 7):
            hands.append(down)
        if len(hands) >= ENOUGH_HANDS and (number + 1) % len(pairs) == 0:  # each pair as often
            break
        yield
    return hands if hand.street == 7 else pairs


def _dealt_out(
    known: Sequence[Cards], hidden: Sequence[Sequence[Down]], live: Cards
) -> Generator[None, None, Equity | None]:
    """Give each hand one of its `hidden` choices, and deal the rest. The player's is the first."""
    luck, tally = Luck("share"), Counter[Outcome]()
    is_settled = all(len(cards) == 7 for cards in known)
    if sum(7 - len(cards) for cards in known) > len(live) or not all(hidden):
        return None
    for _ in range(1 if is_settled else 20 * DEALS):
        downs = [luck.pick(choices) for choices in hidden]
        taken = {card for down in downs for card in down}
        if len(taken) == sum(map(len, downs)):  # no card is in two hands
            hands = [[*cards, *down] for cards, down in zip(known, downs, strict=True)]
            for cards in hands:
                while len(cards) < 7:
                    if (card := luck.pick(live)) not in taken:
                        taken.add(card)
                        cards.append(card)
            tally[outcome_of(hands)] += 1
        if tally.total() == DEALS:
            break
        yield
    return Equity(tuple(known), len(live), is_settled, tally) if tally else None


def _as_it_looked(states: Sequence[Hand], name: str) -> Generator[None, None, Equity | None]:
    hand = states[-1]
    seen, shared = seen_by(hand, name, hand.street), [hand.community] if hand.community else []
    hidden: list[list[Down]] = [[()]]
    for rival in seen.boards:
        hidden.append((yield from _likely_hands(states, rival, seen.unseen)))
    known = [seen.own, *(Cards([*board, *shared]) for board in seen.boards.values())]
    return (yield from _dealt_out(known, hidden, seen.unseen))


def _with_hindsight(hand: Hand, name: str) -> Generator[None, None, Equity | None]:
    shared = [hand.community] if hand.community else []
    held = {seat.name: Cards([*seat.cards, *shared]).known for seat in hand.seats}
    known = [held[one] for one in dict.fromkeys([name, *hand.boards])]
    live = unseen(card for cards in held.values() for card in cards)
    return _dealt_out(known, [[()]] * len(known), live)


class Shares:
    """One player's shares, `found` a slice at a time. One is None if there were too many to deal.

    `states` are the hand as it was dealt, and after each action.
    """

    def __init__(self, states: Sequence[Hand], name: str, against_regulars: bool = False) -> None:
        self.states, self.name, self.is_fair = states, name, against_regulars
        self.moments = moments_of(states, name, 4 if against_regulars else 3)
        self.found: dict[Moment, Equity | None] = {}
        self._work = self._working()

    def _working(self) -> Iterator[None]:
        for one in sorted(self.moments, key=lambda one: not one.call):  # the verdict needs those
            if self.is_fair:
                work = _as_it_looked(self.states[: len(one.hand.log) + 1], self.name)
            else:
                work = _with_hindsight(one.hand, self.name)
            self.found[one] = yield from work

    def work_on(self) -> None:
        until = perf_counter() + _SLICE
        for _ in self._work:
            if perf_counter() > until:
                break

"""A finished hand with every card turned up: one player's share of the pot on each street."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from stud8lib.game.cards import HIDDEN, Cards, unseen
from stud8lib.game.chips import Amount, money
from stud8lib.game.deal import Hand
from stud8lib.game.pots import uncalled
from stud8lib.game.words import STREETS, named, whose
from stud8lib.odds.equity import Outcome, Runouts, equity_from

# The work comes in steps that are short enough for a tap to get in between two of them.
STEPS, SAMPLES_A_STEP, MOST_WORK_TO_COUNT = 8, 500, 60_000


@lru_cache(maxsize=5 * STEPS)
def _tally(runouts: Runouts) -> Counter[Outcome]:
    return sum(map(runouts.batch, range(runouts.batches)), Counter())


@dataclass(frozen=True)
class Street:
    """One street, for one player. Their share is against whoever was still in at the end of it.

    With no `steps`, it has no share to work out: they were alone, or too many to deal out.
    """

    number: int
    put_in: Amount
    rivals: int
    steps: Sequence[Runouts]

    def work_out(self, step: int) -> None:
        _tally(self.steps[step])

    @cached_property
    def share(self) -> float | None:
        if not self.steps:
            return None if self.rivals else 1.0
        tally: Counter[Outcome] = sum(map(_tally, self.steps), Counter())
        return float(equity_from(self.steps[0], tally).shares[0])

    @property
    def figure(self) -> str:
        """The share as text. We never round it to 0% or 100%."""
        if self.share is None:
            return "–"
        if 0 < self.share < 0.01 or 0.99 < self.share < 1:
            return "<1%" if self.share < 0.01 else ">99%"
        return f"{self.share:.0%}"

    def sentence(self, name: str, pot: str, there: str = "") -> str:
        """`you put in 20 there, and your share of the pot was about 15%`."""
        paid = f"{named(name)} put in {money(self.put_in) if self.put_in else 'nothing'}{there}"
        if not self.rivals:
            return f"{paid}, and everyone else folded" if self.put_in else "everyone else folded"
        if self.share is None:
            return f"{paid}, with too many players in for us to deal them all out"
        figure = self.figure.replace("<", "under ").replace(">", "over ")
        about = "about " if self.steps[0].samples and figure == self.figure else ""
        return f"{paid}, and {whose(name)} share of the {pot} was {about}{figure}"


def _street(hand: Hand, name: str, number: int) -> Street:
    folded = {one.player for one in hand.log if one.kind == "fold" and one.street <= number}
    shared = [hand.community] if hand.community and number == 7 else []
    held = {seat.name: Cards([*seat.cards[:number], *shared]).known for seat in hand.seats}
    rivals = [other for other in held if other not in {name, *folded}]
    hands = tuple(held[one] for one in (name, *rivals))
    live = unseen(card for cards in held.values() for card in cards)
    put_in = sum(one.chips for one in hand.log if (one.player, one.street) == (name, number))
    if number == max((one.street for one in hand.log if one.chips), default=0):
        put_in = max(put_in - uncalled(hand.seats).get(name, 0), 0)

    steps = [Runouts(hands, live, given=hands)]
    if not rivals or sum(7 - len(cards) for cards in hands) > len(live):
        steps = []
    elif steps[0].work > MOST_WORK_TO_COUNT:
        steps = [Runouts(hands, live, SAMPLES_A_STEP, seed, hands) for seed in range(STEPS)]
    return Street(number, put_in, len(rivals), steps)


@lru_cache(maxsize=4)
def streets_of(hand: Hand, name: str) -> list[Street]:
    """Each street that this player was dealt."""
    folds = (one.street for one in hand.log if (one.player, one.kind) == (name, "fold"))
    return [_street(hand, name, number) for number in range(3, next(folds, hand.street) + 1)]


def mattered_most(streets: Sequence[Street]) -> Street:
    """The one where they put in the most. Of equals it's the first, with the most still to come."""
    return max(streets, key=lambda street: street.put_in)


def looking_back(streets: Sequence[Street], street: Street, name: str, pot: str = "pot") -> str:
    where = f"{STREETS[street.number]} street"
    if street == mattered_most(streets):
        return f"With hindsight, **{where}** mattered most: {street.sentence(name, pot, ' there')}."
    return f"With hindsight, on **{where}** {street.sentence(name, pot)}."


def can_look_back(hand: Hand) -> list[str]:
    """The players whose cards we know, or nobody if a hand that stayed is hidden."""
    known = [seat.name for seat in hand.seats if HIDDEN not in seat.cards]
    return known if not hand.to_act and set(hand.boards) <= set(known) else []

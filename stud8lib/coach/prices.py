"""Looking back at each call and fold: its price, against the player's share of the pot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from stud8lib.game.chips import Amount, money
from stud8lib.game.deal import Action, Hand
from stud8lib.game.words import STREETS, agreeing, capital, named, whose
from stud8lib.odds.equity import Equity

MOST_BARS = 6
CLEAR = 0.05  # of the pot. We blame nobody for a smaller gap, once the doubt in a share is allowed


@dataclass(frozen=True, eq=False)
class Moment:
    """One of a player's turns, as the hand stood before they acted."""

    hand: Hand
    action: Action

    @property
    def call(self) -> Amount:
        """What it cost to call, if this is a call or a fold from fourth street on."""
        is_weighed = self.action.kind in ("call", "fold") and self.hand.street > 3
        return self.hand.options.get("call", 0) if is_weighed else 0

    @property
    def pot(self) -> Amount:
        """What the player could win by calling, if everyone who's still in calls too."""
        seats = self.hand.seats
        most = self.call + next(one.paid for one in seats if one.name == self.action.player)
        return sum(min(most, one.paid + (0 if one.folded else one.stack)) for one in seats)

    @property
    def price(self) -> float:
        """The share of the pot at which the call breaks even."""
        return float(self.call / self.pot)

    @property
    def price_to_the_end(self) -> float:
        """The same, if there's one more bet to call on each street that's left."""
        hand = self.hand
        more = sum(map(hand.stakes.bet, range(hand.street + 1, 8)))
        return float((self.call + more) / (self.pot + more * len(hand.boards)))

    def clear_loss(self, share: Equity | None) -> float:
        """The chips that this call or fold surely gave away, on average. Usually there are none."""
        if not (share and self.call):
            return 0
        least, most = share.intervals()[0]
        gap = self.price - most
        if self.action.kind == "fold":
            gap = least - max(self.price, self.price_to_the_end)
        return float(gap) * float(self.pot) if gap >= CLEAR else 0


def moments_of(states: Sequence[Hand], name: str, first_street: int) -> list[Moment]:
    """Each call and fold that had a price. If there's room, any other street has its last turn."""
    turns = [Moment(hand, after.log[-1]) for hand, after in pairwise(states) if hand.to_act == name]
    moments = []
    for street in range(first_street, 8):
        on_it = [one for one in turns if one.hand.street == street]
        moments += [one for one in on_it if one.call] or on_it[-1:]
    return moments if len(moments) <= MOST_BARS else [one for one in moments if one.call]


def figure(share: Equity | None) -> str:
    """A share as text. One that has been sampled is never 0% or 100%."""
    if share is None:
        return "–"
    part = float(share.shares[0])
    if share.exact or 0.01 <= part <= 0.99:
        return f"{part:.0%}"
    return "<1%" if part < 0.01 else ">99%"


def weighed(moment: Moment, share: Equity | None, name: str, is_fair: bool) -> str:
    """The price, and then the share. It blames nobody, and leaves its first capital to you."""
    rivals = [other for other in moment.hand.boards if other != moment.action.player]
    they = named(rivals) if len(rivals) < 3 else "they"
    plays = agreeing(rivals, "play")
    how = f"against the hands that {they} {plays} this way" if is_fair else "with hindsight"
    had = figure(share).replace("<", "under ").replace(">", "over ")
    about = "about " if share and not share.exact and had[0].isdigit() else ""
    said = f"{how}, {named(name)} had {about}{had}{'' if moment.call else ' of the pot'}."
    if share is None:
        said = "there were too many players in for us to deal them all out."
    if not moment.call:
        return said
    needs = f"calling {money(moment.call)} needed {moment.price:.0%} of the pot"
    if is_fair and moment.action.kind == "fold" and moment.hand.street < 7:
        needs += f", or {moment.price_to_the_end:.0%} to the end"
    return f"{needs}. {capital(said)}"


def heading(moment: Moment, name: str) -> str:
    """`Your call on fifth street`."""
    return f"{whose(name, opens=True)} {moment.action.kind} on {STREETS[moment.hand.street]} street"


def worst(shares: Mapping[Moment, Equity | None]) -> Moment | None:
    losses = {one: loss for one, share in shares.items() if (loss := one.clear_loss(share))}
    return max(losses, key=losses.__getitem__, default=None)


def verdict(shares: Mapping[Moment, Equity | None], name: str) -> str:
    """One sentence on all of a player's calls and folds."""
    if mistake := worst(shares):
        fault = "cost too much" if mistake.action.kind == "call" else "gave up too much"
        return f"{heading(mistake, name)} {fault}."
    calls = {one: share for one, share in shares.items() if one.call and one.action.kind == "call"}
    if calls and all(share and share.shares[0] >= one.price for one, share in calls.items()):
        worth = "calls were worth their" if len(calls) > 1 else "call was worth its"
        return f"{whose(name, opens=True)} {worth} price."
    if any(one.call for one in shares):
        return "There's no clear mistake here."
    return "There was no bet to call after third street."

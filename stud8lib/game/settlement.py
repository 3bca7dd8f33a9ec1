"""The record of a settled showdown, with every reason that an explanation needs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from stud8lib.game.chips import Amount, name_and_amount
from stud8lib.game.display import Shown
from stud8lib.game.hands import High, Low
from stud8lib.game.odd_chips import Claim
from stud8lib.game.showdown import Showdown
from stud8lib.game.words import Side


@dataclass(frozen=True)
class Share:
    """What one winner takes from one half. `claim` is their claim to any odd chip."""

    player: str
    amount: Amount
    hand: High | Low | None = None
    odd_chip: bool = False
    claim: Claim | None = None


@dataclass(frozen=True)
class Half:
    """With no low, the high half is the whole pot. `evened` means an odd chip went by evenness."""

    side: Side | Literal["uncontested"]
    amount: Amount
    shares: tuple[Share, ...]
    odd_chip_rule: str = "highest-of-five"
    evened: bool = False

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(share.player for share in self.shares)

    @property
    def is_tied(self) -> bool:
        return len(self.shares) > 1

    @property
    def odd_chips(self) -> tuple[str, ...]:
        return tuple(share.player for share in self.shares if share.odd_chip)


@dataclass(frozen=True)
class DividedPot:
    name: str
    amount: Amount
    players: tuple[str, ...]
    halves: tuple[Half, ...]
    paid_in: tuple[tuple[str, Amount], ...]
    rake: Amount

    @property
    def is_contested(self) -> bool:
        return self.high.side != "uncontested"

    @property
    def high(self) -> Half:
        return self.halves[0]

    @property
    def low(self) -> Half | None:
        return self.halves[1] if len(self.halves) > 1 else None


@dataclass(frozen=True, repr=False)
class Settlement(Shown):
    """Who gets what, and why, from `settle`. `highs` and `lows` hold each hand that was shown.

    >>> result.awards
    {'Nora': 60, 'Eli': 60}
    """

    showdown: Showdown
    highs: Mapping[str, High]
    lows: Mapping[str, Low | None]
    pots: tuple[DividedPot, ...]
    returned: Mapping[str, Amount]

    @cached_property
    def awards(self) -> dict[str, Amount]:
        """What each seat takes from the pots, gross."""
        awards: dict[str, Amount] = {seat.name: 0 for seat in self.showdown.seats}
        for pot in self.pots:
            for half in pot.halves:
                for share in half.shares:
                    awards[share.player] += share.amount
        return awards

    @property
    def net(self) -> dict[str, Amount]:
        """The award plus what was returned, less what was paid (nothing, given only `pot`)."""
        return {
            seat.name: self.awards[seat.name] + self.returned.get(seat.name, 0) - seat.paid
            for seat in self.showdown.seats
        }

    @cached_property
    def sides_won(self) -> dict[str, set[str]]:
        """For each seat, the halves that it wins or ties in any pot."""
        halves = [half for pot in self.pots for half in pot.halves]
        return {
            name: {half.side for half in halves if name in half.winners} for name in self.awards
        }

    def fives(self, side: str) -> dict[str, Any]:
        """What each hand that was shown makes for this side. Those with no low are left out."""
        made = self.lows if side == "low" else self.highs
        return {name: five for name, five in made.items() if five}

    @property
    def pots_as_awarded(self) -> tuple[DividedPot, ...]:
        """A dealer awards the last side pot first, and the main pot last."""
        return self.pots[::-1]

    @property
    def is_contested(self) -> bool:
        return any(pot.is_contested for pot in self.pots)

    @property
    def has_side_pots(self) -> bool:
        return len(self.pots) > 1

    @property
    def total(self) -> Amount:
        return sum(pot.amount for pot in self.pots)

    @property
    def has_odd_chip(self) -> bool:
        uneven = any(pot.low and pot.low.amount != pot.high.amount for pot in self.pots)
        return uneven or any(half.odd_chips for pot in self.pots for half in pot.halves)

    def rows(self) -> list[dict[str, object]]:
        """A row for each seat, as `pandas.DataFrame` or `csv.DictWriter` takes them.

        `wins_high` and `wins_low` are true for anyone who wins or ties that half of any pot.
        """
        return [
            {
                "player": seat.name,
                "cards": str(seat.cards),
                "folded": seat.folded,
                "high": str(self.highs[seat.name]) if seat.name in self.highs else None,
                "low": str(self.lows[seat.name]) if self.lows.get(seat.name) else None,
                "paid": seat.paid if self.showdown.pot is None else None,
                "returned": self.returned.get(seat.name, 0),
                "award": self.awards[seat.name],
                "net": self.net[seat.name] if self.showdown.pot is None else None,
                "category": self.highs[seat.name].category.label
                if seat.name in self.highs
                else None,
                "wins_high": "high" in self.sides_won[seat.name],
                "wins_low": "low" in self.sides_won[seat.name],
            }
            for seat in self.showdown.seats
        ]

    def __repr__(self) -> str:
        awards = ", ".join(name_and_amount(name, chips) for name, chips in self.awards.items())
        return f"<Settlement: {awards}>"

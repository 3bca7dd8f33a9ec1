"""Dividing a pot: cards, then winners, then chips."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from stud8lib.game import odd_chips
from stud8lib.game.chips import Amount, AmountLike
from stud8lib.game.errors import IllegalInput
from stud8lib.game.hands import High, Low, Reader, best
from stud8lib.game.houses import House
from stud8lib.game.notation import CardsLike
from stud8lib.game.odd_chips import Claim
from stud8lib.game.pots import Pot, build_pots, take_rake, uncalled
from stud8lib.game.settlement import DividedPot, Half, Settlement, Share
from stud8lib.game.showdown import Players, Showdown, SidePots, read_showdown
from stud8lib.game.words import Side, listed, pot_name, the_pot


class Dealer:
    """Settles one showdown. Each rule is one method, so a variation overrides just that one."""

    def __init__(self, showdown: Showdown, reader: Reader | None = None) -> None:
        self.showdown = showdown
        self.reader = reader or Reader()

    # Cards

    @cached_property
    def highs(self) -> dict[str, High]:
        return {name: self.reader.high(hand) for name, hand in self.showdown.hands.items()}

    @cached_property
    def lows(self) -> dict[str, Low | None]:
        return {name: self.reader.low(hand) for name, hand in self.showdown.hands.items()}

    def five(self, side: Side, name: str) -> High | Low:
        """The five cards that a winner of this half plays."""
        low = self.lows[name]
        return low if side == "low" and low else self.highs[name]

    # Winners, judged afresh in each pot among its own players

    def high_winners(self, players: Sequence[str]) -> list[str]:
        return best(self.highs, players)

    def low_winners(self, players: Sequence[str]) -> list[str]:
        return best(self.lows, players)

    # Chips

    def pots(self) -> list[Pot]:
        showdown = self.showdown
        if showdown.pot is None:
            return build_pots(showdown.seats)
        live = tuple(seat.name for seat in showdown.seats if not seat.folded)
        return [Pot(showdown.pot, live), *(Pot(size, names) for size, names in showdown.side_pots)]

    def halve(self, amount: Amount) -> tuple[Amount, Amount]:
        """The high half and the low half. The odd chip goes to high."""
        chip = self.showdown.chip
        low = amount // chip // 2 * chip
        return amount - low, low

    def divide(self, amount: Amount, players: Sequence[str]) -> tuple[Half, ...]:
        """Halve first. With no low among these players, high takes it all."""
        high_winners, low_winners = self.high_winners(players), self.low_winners(players)
        if not low_winners:
            return (self.share("high", amount, high_winners),)
        high_amount, low_amount = self.halve(amount)
        high = self.share("high", high_amount, high_winners)
        evenly = self.showdown.house.evens_out and high_winners == low_winners
        return high, self.share("low", low_amount, low_winners, high if evenly else None)

    def share(
        self, side: Side, amount: Amount, winners: Sequence[str], evening: Half | None = None
    ) -> Half:
        """A tie divides its own half, and odd chips go one each.

        `evening` is the high half, when the same players tied for it and the house evens out.
        """
        chip, house = self.showdown.chip, self.showdown.house
        each, left_over = divmod(int(amount // chip), len(winners))
        judged_as: Side = "high" if evening and house.last_chip == "as-high" else side
        in_line = self.odd_chip_order(judged_as, winners) if left_over else []
        lucky = odd_chips.evenly(in_line, evening.odd_chips if evening else ())[:left_over]
        shares = []
        for name in winners:
            chips = each + 1 if name in lucky else each
            claim = self.claim(judged_as, name) if left_over else None
            shares.append(Share(name, chips * chip, self.five(side, name), name in lucky, claim))
        evened = set(lucky) != set(in_line[:left_over])
        return Half(side, amount, tuple(shares), house.odd_chip(judged_as), evened)

    def odd_chip_order(self, side: Side, winners: Sequence[str]) -> list[str]:
        """The best claim comes first. Where no card counts, it is clockwise from the dealer."""
        claims = {name: claim for name in winners if (claim := self.claim(side, name))}
        return sorted(claims, key=claims.__getitem__, reverse=True) or list(winners)

    def claim(self, side: Side, name: str) -> Claim | None:
        """The card that speaks for a player when an odd chip goes by suit."""
        showdown = self.showdown
        rule = showdown.house.odd_chip(side)
        ranked = odd_chips.claims(rule, self.five(side, name), showdown.hands[name])
        return odd_chips.own_claim(ranked, showdown.community)

    def award(self, pot: Pot, name: str) -> DividedPot:
        """A mucked hand cannot win, and the only hand left in a pot takes it with no contest."""
        showing = [player for player in pot.players if player in self.showdown.hands]
        if not showing:
            raise IllegalInput(f"Nobody can take {the_pot(name)}: {listed(pot.players)} mucked.")
        if len(showing) > 1:
            halves = self.divide(pot.amount, showing)
        else:
            halves = (Half("uncontested", pot.amount, (Share(showing[0], pot.amount),)),)
        return DividedPot(name, pot.amount, pot.players, halves, pot.paid_in, pot.rake)

    def settle(self) -> Settlement:
        showdown = self.showdown
        pots = take_rake(self.pots(), showdown.rake)
        divided = [self.award(pot, pot_name(index, len(pots))) for index, pot in enumerate(pots)]
        highs, lows = (self.highs, self.lows) if showdown.is_shown_down else ({}, {})
        return Settlement(showdown, highs, lows, tuple(divided), uncalled(showdown.seats))


def settle(
    players: Players,
    pot: AmountLike | None = None,
    rules: str | House | None = None,
    community: CardsLike | None = None,
    chip: AmountLike | None = None,
    rake: AmountLike | Sequence[AmountLike] = 0,
    side_pots: SidePots = (),
) -> Settlement:
    """Divide a pot among `players`, in seat order: Players, or a mapping of names to cards.

    Give either `pot` or everyone's `paid`. `rake` is a total, which comes off the main pot
    first, or a list with an amount for each pot. In a course, `rules` and `chip` are the
    course's unless you give them. Anywhere else, or with `rules="lesson"`, they're this book's.

    >>> s8.settle({"Nora": "Ac 2d 3h 4s 6c Kd Qh", "Eli": "Js Jd Jc 9s 9h 8d 2c"}, pot=101).awards
    {'Nora': 50, 'Eli': 51}

    To settle the piles as they lie, `pot` is the main pot. Give each of the `side_pots`, in the
    order that they were made, as its size and who is in it.

    >>> hands = {"Nora": "Ac 2d 3h 4s 6c Kd Qh", "Eli": "Js Jd Jc 9s 9h 8d 2c"}
    >>> hands["Tessa"] = "Ad 2h 3s 5c 7d Kh Qs"
    >>> s8.settle(hands, pot=150, side_pots=[(100, ["Eli", "Tessa"])]).awards
    {'Nora': 75, 'Eli': 125, 'Tessa': 50}
    """
    return Dealer(read_showdown(players, pot, rules, community, chip, rake, side_pots)).settle()

"""Dividing a pot: cards, then winners, then chips."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from stud8lib.game.cards import Card, Cards
from stud8lib.game.chips import Amount, AmountLike
from stud8lib.game.errors import IllegalInput
from stud8lib.game.hands import High, Low, high_of, low_cards, low_from
from stud8lib.game.houses import House
from stud8lib.game.notation import CardsLike
from stud8lib.game.pots import Pot, build_pots, pot_name, take_rake, uncalled
from stud8lib.game.settlement import DividedPot, Half, Settlement, Share, Side
from stud8lib.game.showdown import Players, Showdown, read_showdown
from stud8lib.game.words import listed

H = TypeVar("H", High, Low)


def best(hands: Mapping[str, H | None], names: Sequence[str]) -> list[str]:
    """Those of `names` who hold the best hand: several if they tie, none if nobody has one."""
    held = {name: hand for name in names if (hand := hands[name])}
    return [name for name, hand in held.items() if hand == max(held.values())]


class Dealer:
    """Settles one showdown. Each rule is one method, so a variation overrides just that one."""

    def __init__(self, showdown: Showdown) -> None:
        self.showdown = showdown

    # Cards

    def high(self, hand: Cards) -> High:
        return high_of(hand)

    def low_cards(self, hand: Cards) -> list[Card]:
        return low_cards(hand)

    def low(self, hand: Cards) -> Low | None:
        return low_from(self.low_cards(hand))

    @cached_property
    def highs(self) -> dict[str, High]:
        return {name: self.high(hand) for name, hand in self.showdown.hands.items()}

    @cached_property
    def lows(self) -> dict[str, Low | None]:
        return {name: self.low(hand) for name, hand in self.showdown.hands.items()}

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
        return [Pot(showdown.pot, tuple(seat.name for seat in showdown.seats if not seat.folded))]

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
        return high, self.share("low", low_amount, low_winners, high.odd_chips if evenly else ())

    def share(
        self, side: Side, amount: Amount, winners: Sequence[str], wait: Sequence[str] = ()
    ) -> Half:
        """A tie divides its own half. Odd chips go one each, and last to those who must `wait`."""
        chip = self.showdown.chip
        each, odd = divmod(int(amount // chip), len(winners))
        by_suit = self.odd_chip_order(side, winners) if odd else []
        lucky = sorted(by_suit, key=lambda name: name in wait)[:odd]
        shares = tuple(
            Share(
                name,
                (each + (name in lucky)) * chip,
                self.lows[name] if side == "low" else self.highs[name],
                name in lucky,
                self.claim(side, name)[1] if odd else None,
            )
            for name in winners
        )
        return Half(side, amount, shares, evened=set(lucky) != set(by_suit[:odd]))

    def odd_chip_order(self, side: Side, winners: Sequence[str]) -> list[str]:
        return sorted(winners, key=lambda name: self.claim(side, name), reverse=True)

    def claim(self, side: Side, name: str) -> tuple[tuple[int, int], Card]:
        """The card that speaks for a player when an odd chip goes by suit, after its strength."""
        showdown, held = self.showdown, self.showdown.hands[name]
        rule = showdown.house.odd_chip_low if side == "low" else showdown.house.odd_chip_high
        if rule == "lowest-of-seven":
            claims = [((-card.low_rank, -card.suit), card) for card in held]
        elif rule == "highest-of-seven":
            claims = [((card.rank, card.suit), card) for card in held]
        else:  # each of the five ranks as the hand uses it, so an ace is low in a low or a wheel
            hand = (side == "low" and self.lows[name]) or self.highs[name]
            used = zip(hand.ranks, hand.cards, strict=True)
            claims = [((rank, card.suit), card) for rank, card in used]
        return max(claim for claim in claims if claim[1] != showdown.community)

    def settle(self) -> Settlement:
        showdown = self.showdown
        pots = take_rake(self.pots(), showdown.rake)
        divided = []
        for index, pot in enumerate(pots):
            name = pot_name(index, len(pots))
            showing = [player for player in pot.players if player in showdown.hands]
            if not showing:
                raise IllegalInput(f"Nobody can take the {name}: {listed(pot.players)} mucked.")
            halves = (
                self.divide(pot.amount, showing)
                if len(showing) > 1
                else (Half("uncontested", pot.amount, (Share(showing[0], pot.amount),)),)
            )
            divided.append(DividedPot(name, pot.amount, pot.players, halves, pot.paid_in, pot.rake))
        highs, lows = (self.highs, self.lows) if len(showdown.hands) > 1 else ({}, {})
        return Settlement(showdown, highs, lows, tuple(divided), uncalled(showdown.seats))


def settle(
    players: Players,
    pot: AmountLike | None = None,
    rules: str | House = "lesson",
    community: CardsLike | None = None,
    chip: AmountLike = 1,
    rake: AmountLike | Sequence[AmountLike] = 0,
) -> Settlement:
    """Divide a pot among `players`, in seat order: Players, or a mapping of names to cards.

    Give either `pot` or everyone's `paid`. `rake` is a total, which comes off the main pot
    first, or a list with an amount for each pot.
    """
    return Dealer(read_showdown(players, pot, rules, community, chip, rake)).settle()

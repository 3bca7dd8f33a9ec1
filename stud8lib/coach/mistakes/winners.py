"""Wrong ways to find the winners among hands that were read correctly."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from stud8lib.coach.mistakes.base import CardReader, PotReader, Section
from stud8lib.coach.mistakes.hands import LOWS, SEVEN
from stud8lib.game.cards import Cards
from stud8lib.game.hands import High, Low
from stud8lib.game.words import SIDES, Side, listed

DIVIDING, SIDE_POTS = "06-dividing-the-pot", "07-side-pots"


class _ComparesLows(CardReader):
    """Finds each low correctly, then sorts the lows by the wrong key."""

    section = Section(LOWS, "Compare from the top")

    def key(self, low: Low, hand: Cards) -> tuple[int, ...]:
        raise NotImplementedError

    def low(self, hand: Cards) -> Low | None:
        low = super().low(hand)
        return low and replace(low, key=self.key(low, hand))


class AddsLowRanks(_ComparesLows):
    id = "adds-low-ranks"
    title = "Adding up the cards"
    truth = "Compare lows one card at a time, from the highest down. The total doesn't matter."

    def key(self, low: Low, hand: Cards) -> tuple[int, ...]:
        return (sum(low.key),)

    def evidence(self, hands: Mapping[str, Cards], sides: Sequence[Side] = SIDES) -> list[str]:
        lows = filter(None, map(self.low, hands.values()))
        totals = listed(f"{low} totals {sum(low.ranks)}" for low in lows)
        return [f"Here {totals}, but the totals don't matter."]


class ReadsLowUpward(_ComparesLows):
    id = "reads-low-upward"
    title = "Reading a low from the bottom up"
    truth = "Start with the highest card of each low. The ace and the two matter last."

    def key(self, low: Low, hand: Cards) -> tuple[int, ...]:
        return low.key[::-1]


class TopCardOnly(_ComparesLows):
    id = "top-card-only"
    title = "Stopping at the top card"
    truth = "If the top cards match, go on to the next, and keep going through all five."

    def key(self, low: Low, hand: Cards) -> tuple[int, ...]:
        return low.key[:1]


class SixthCardBreaksLowTie(_ComparesLows):
    id = "sixth-card-breaks-low-tie"
    title = "Breaking a tied low with a sixth card"
    truth = "Two lows with the same five ranks tie. The other two cards don't play."
    section = Section(SEVEN, "Only five cards play")

    def key(self, low: Low, hand: Cards) -> tuple[int, ...]:
        unused = sorted(card.low_rank for card in hand if card not in low.cards)
        return (*low.key, *(-rank for rank in unused))


class SuitBreaksLowTie(_ComparesLows):
    id = "suit-breaks-low-tie"
    title = "Breaking a tied low by suit"
    truth = "Suits never break a tie between hands. The most that they decide is an odd chip."
    section = Section(SEVEN, "Only five cards play")

    def key(self, low: Low, hand: Cards) -> tuple[int, ...]:
        return (*low.key, low.cards[0].suit)


class KickersIgnored(CardReader):
    id = "kickers-ignored"
    title = "Calling it a tie too soon"
    truth = "Two high hands only tie if all five ranks match, so check the kickers."
    section = Section(SEVEN, "Any five of the seven")

    def high(self, hand: Cards) -> High:
        """Only the ranks in the hand's name count: its pairs or set, or else its top card."""
        high = super().high(hand)
        repeated = [rank for rank in high.ranks if high.ranks.count(rank) > 1]
        return replace(high, key=(high.category, *(repeated or high.ranks[:1])))


class SixthCardBreaksHighTie(CardReader):
    id = "sixth-card-breaks-high-tie"
    title = "Breaking a tied high with a sixth card"
    truth = "If all five ranks match, it's a tie. There's no sixth kicker."
    section = Section(SEVEN, "Only five cards play")

    def high(self, hand: Cards) -> High:
        high = super().high(hand)
        unused = sorted((card.rank for card in hand if card not in high.cards), reverse=True)
        return replace(high, key=(*high.key, *unused))


class SuitBreaksHighTie(CardReader):
    id = "suit-breaks-high-tie"
    title = "Breaking a tied high by suit"
    truth = SuitBreaksLowTie.truth
    section = Section(SEVEN, "Only five cards play")

    def high(self, hand: Cards) -> High:
        high = super().high(hand)
        return replace(high, key=(*high.key, high.cards[0].suit))


class EveryLowIsPaid(PotReader):
    id = "every-low-is-paid"
    title = "Paying every low"
    truth = "Only the best low wins. Second best gets nothing."
    section = Section(DIVIDING, "Split it in half first")

    def low_winners(self, players: Sequence[str]) -> list[str]:
        return [name for name in players if self.lows[name]]


class NobodyScoops(PotReader):
    id = "nobody-scoops"
    title = "Keeping the high winner out of the low"
    truth = "Every hand plays for both halves, and one player can win them both."
    section = Section(DIVIDING, "Split it in half first")

    def low_winners(self, players: Sequence[str]) -> list[str]:
        highs = self.high_winners(players)
        return super().low_winners([name for name in players if [name] != highs])


class WheelAlwaysScoops(PotReader):
    id = "wheel-always-scoops"
    title = "Giving a wheel both halves"
    truth = (
        "A wheel is the best low, but for high it's only a small straight, and that can be beaten."
    )
    section = Section(LOWS, "The wheel")

    def high_winners(self, players: Sequence[str]) -> list[str]:
        wheels = [name for name in players if (low := self.lows[name]) and low.ranks[0] == 5]
        return wheels or super().high_winners(players)


class BeatenLowIsDead(PotReader):
    id = "beaten-low-is-dead"
    title = "Leaving a beaten low out of the side pot"
    truth = "A low that loses the main pot can still win a side pot, if the better low isn't in it."
    section = Section(SIDE_POTS, "Each pot has its own low")

    def low_winners(self, players: Sequence[str]) -> list[str]:
        return [name for name in super().low_winners(list(self.lows)) if name in players]


class OutsideLowSplitsSidePot(PotReader):
    id = "outside-low-splits-side-pot"
    title = "Splitting a side pot for a low that isn't in it"
    truth = "A pot is only split if one of its own players has a low."
    section = Section(SIDE_POTS, "Each pot has its own low")

    def low_winners(self, players: Sequence[str]) -> list[str]:
        return super().low_winners(players) or (list(players) if any(self.lows.values()) else [])

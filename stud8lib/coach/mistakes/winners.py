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

    section = Section(LOWS, "Then compare from the top")

    def key(self, low: Low, hand: Cards) -> tuple[int, ...]:
        raise NotImplementedError

    def low(self, hand: Cards) -> Low | None:
        low = super().low(hand)
        return low and replace(low, key=self.key(low, hand))


class AddsLowRanks(_ComparesLows):
    id = "adds-low-ranks"
    title = "Adding up the ranks"
    truth = "Lows are compared card by card from the top, never by their totals."

    def key(self, low: Low, hand: Cards) -> tuple[int, ...]:
        return (sum(low.key),)

    def evidence(self, hands: Mapping[str, Cards], sides: Sequence[Side] = SIDES) -> list[str]:
        lows = filter(None, map(self.low, hands.values()))
        totals = listed(f"{low} totals {sum(low.ranks)}" for low in lows)
        return [f"Here {totals}, which decides nothing."]


class ReadsLowUpward(_ComparesLows):
    id = "reads-low-upward"
    title = "Reading a low from the bottom up"
    truth = "Start from the highest card of each low. The smallest cards matter last."

    def key(self, low: Low, hand: Cards) -> tuple[int, ...]:
        return low.key[::-1]


class TopCardOnly(_ComparesLows):
    id = "top-card-only"
    title = "Stopping at the top card"
    truth = "When the top cards match, go on to the next, through all five."

    def key(self, low: Low, hand: Cards) -> tuple[int, ...]:
        return low.key[:1]


class SixthCardBreaksLowTie(_ComparesLows):
    id = "sixth-card-breaks-low-tie"
    title = "Breaking a tied low with a sixth card"
    truth = "Two lows with the same five ranks tie. The cards left over do not play."
    section = Section(SEVEN, "Only five cards play")

    def key(self, low: Low, hand: Cards) -> tuple[int, ...]:
        unused = sorted(card.low_rank for card in hand if card not in low.cards)
        return (*low.key, *(-rank for rank in unused))


class SuitBreaksLowTie(_ComparesLows):
    id = "suit-breaks-low-tie"
    title = "Breaking a tied low by suit"
    truth = "Suits never break a tie between hands. At most they place one odd chip."
    section = Section(SEVEN, "Only five cards play")

    def key(self, low: Low, hand: Cards) -> tuple[int, ...]:
        return (*low.key, low.cards[0].suit)


class KickersIgnored(CardReader):
    id = "kickers-ignored"
    title = "Calling it a tie too soon"
    truth = "Two highs of the same kind tie only if all five ranks match. Go through every card."
    section = Section(SEVEN, "Any five of the seven")

    def high(self, hand: Cards) -> High:
        """Only the ranks in the hand's name count: its pairs or set, or else its top card."""
        high = super().high(hand)
        repeated = [rank for rank in high.ranks if high.ranks.count(rank) > 1]
        return replace(high, key=(high.category, *(repeated or high.ranks[:1])))


class SixthCardBreaksHighTie(CardReader):
    id = "sixth-card-breaks-high-tie"
    title = "Breaking a tied high with a sixth card"
    truth = "Two highs whose five cards rank alike tie. There is no sixth kicker."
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
    title = "Paying every low that qualifies"
    truth = "Qualifying only enters a hand for low. The best low takes the whole half."
    section = Section(DIVIDING, "Halve first")

    def low_winners(self, players: Sequence[str]) -> list[str]:
        return [name for name in players if self.lows[name]]


class NobodyScoops(PotReader):
    id = "nobody-scoops"
    title = "Keeping the high winner out of the low"
    truth = "Every hand competes for both halves, and one player may win both."
    section = Section(DIVIDING, "Halve first")

    def low_winners(self, players: Sequence[str]) -> list[str]:
        highs = self.high_winners(players)
        return super().low_winners([name for name in players if [name] != highs])


class WheelAlwaysScoops(PotReader):
    id = "wheel-always-scoops"
    title = "Giving a wheel both halves"
    truth = "A wheel is the best low, but for high it is a small straight and can be beaten."
    section = Section(LOWS, "The wheel")

    def high_winners(self, players: Sequence[str]) -> list[str]:
        wheels = [name for name in players if (low := self.lows[name]) and low.ranks[0] == 5]
        return wheels or super().high_winners(players)


class BeatenLowIsDead(PotReader):
    id = "beaten-low-is-dead"
    title = "Ruling a beaten low out of the side pot"
    truth = "A low that loses the main pot can still win a side pot that the better low is not in."
    section = Section(SIDE_POTS, "Each pot has its own low")

    def low_winners(self, players: Sequence[str]) -> list[str]:
        return [name for name in super().low_winners(list(self.lows)) if name in players]


class OutsideLowSplitsSidePot(PotReader):
    id = "outside-low-splits-side-pot"
    title = "Halving a side pot for a low outside it"
    truth = "A pot is halved only if one of its own players has a low."
    section = Section(SIDE_POTS, "Each pot has its own low")

    def low_winners(self, players: Sequence[str]) -> list[str]:
        return super().low_winners(players) or (list(players) if any(self.lows.values()) else [])

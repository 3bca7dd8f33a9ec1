"""Wrong ways to read a hand."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from stud8lib.coach.mistakes.base import CardReader, Section
from stud8lib.coach.neighbours import AnyLow
from stud8lib.game.cards import ACE, Card, Cards, rank_plural
from stud8lib.game.hands import QUALIFIER, WHEEL, Category, High, Low, high_of, low_cards, low_of
from stud8lib.game.showdown import Seat
from stud8lib.game.words import listed

SEVEN, LOWS = "02-seven-cards-two-hands", "03-reading-a-low"


class AceNeverLow(CardReader):
    id = "ace-never-low"
    title = "Playing the ace high only"
    truth = "For low, an ace is the lowest card there is, even while it also plays high."
    section = Section(LOWS, "First qualify")
    elsewhere = "The ace is always high in deuce-to-seven lowball."

    def low_cards(self, hand: Cards) -> list[Card]:
        return low_cards(card for card in hand if card.rank != ACE)


class EightDoesNotQualify(CardReader):
    id = "eight-does-not-qualify"
    title = "Leaving out the eight"
    truth = "Eight or better includes the eight."
    section = Section(LOWS, "First qualify")

    def low_cards(self, hand: Cards) -> list[Card]:
        return low_cards(hand, qualifier=7)


class NoQualifier(CardReader, AnyLow):
    id = "razz-no-qualifier"
    title = "Allowing a low that does not qualify"
    truth = "A low needs five different ranks of eight or lower. The least bad hand is not enough."
    section = Section(LOWS, "First qualify")
    elsewhere = "Any low can win in Razz and in Stud Hi-Lo Regular."


class PairSpoilsLow(CardReader):
    id = "pair-spoils-low"
    title = "Letting a pair spoil the low"
    truth = "A pair among the seven cards does no harm: only the five that you choose must differ."
    section = Section(LOWS, "Count ranks")

    def low_cards(self, hand: Cards) -> list[Card]:
        return low_cards(hand) if len({card.rank for card in hand}) == len(hand) else []


class CountsCards(CardReader):
    id = "counts-cards-not-ranks"
    title = "Counting low cards instead of low ranks"
    truth = "A second card of the same rank adds nothing to a low."
    section = Section(LOWS, "Count ranks")

    def low_cards(self, hand: Cards) -> list[Card]:
        return sorted((c for c in hand if c.low_rank <= QUALIFIER), key=lambda c: c.low_rank)


class StraightOrFlushSpoilsLow(CardReader):
    id = "straight-or-flush-spoils-low"
    title = "Counting a straight or flush against a low"
    truth = "Straights and flushes are ignored for low."
    section = Section(LOWS, "Straights and flushes")
    elsewhere = "They do count against you in deuce-to-seven lowball."

    def low(self, hand: Cards) -> Low | None:
        lows = filter(None, map(low_of, combinations(hand, 5)))
        plain = (low for low in lows if high_of(low.cards).category == Category.HIGH_CARD)
        return max(plain, default=None)


class OmahaConstruction(CardReader):
    id = "omaha-two-plus-three"
    title = "Using exactly two down cards"
    truth = "Any five of the seven may play, in any mix of down cards and up cards."
    section = Section(SEVEN, "Any five of the seven")
    elsewhere = "Two from the hand and three from the board is the rule in Omaha."

    def fives(self, hand: Cards) -> list[tuple[Card, ...]]:
        down = [card for card in hand if card not in hand.up]
        return [two + three for two in combinations(down, 2) for three in combinations(hand.up, 3)]

    def high(self, hand: Cards) -> High:
        return max(map(high_of, self.fives(hand)))

    def low(self, hand: Cards) -> Low | None:
        return max(filter(None, map(low_of, self.fives(hand))), default=None)


class OneFiveForBoth(CardReader):
    id = "one-five-for-both"
    title = "Using the same five cards both ways"
    truth = "The low is chosen afresh from all seven cards, whichever five played for high."
    section = Section(SEVEN, "Choose again for low")

    def low(self, hand: Cards) -> Low | None:
        return low_of(self.high(hand).cards)


class WheelIsNoStraight(CardReader):
    id = "wheel-is-no-straight"
    title = "Missing the straight in a wheel"
    truth = "A-2-3-4-5 is a straight for high, the lowest one."
    section = Section(LOWS, "The wheel")
    elsewhere = "It is only ace high in deuce-to-seven lowball."

    def high(self, hand: Cards) -> High:
        def read(five: Sequence[Card]) -> High:
            high = high_of(five)
            if high.ranks != (5, 4, 3, 2, 1):
                return high
            suited = high.category == Category.STRAIGHT_FLUSH
            category = Category.FLUSH if suited else Category.HIGH_CARD
            return replace(high, key=(category, *WHEEL), cards=Cards(sorted(five, reverse=True)))

        return max(map(read, combinations(hand, 5)))


class ThreePair(CardReader):
    id = "three-pair"
    title = "Counting three pair"
    truth = "Three pair would take six cards, and only five play."
    section = Section(SEVEN, "Only five cards play")

    def pairs(self, hand: Cards) -> list[int]:
        counts = Counter(card.rank for card in hand)
        return sorted((rank for rank, count in counts.items() if count == 2), reverse=True)

    def high(self, hand: Cards) -> High:
        high, pairs = super().high(hand), self.pairs(hand)
        if len(pairs) < 3:
            return high
        return replace(high, key=(Category.TWO_PAIR, ACE + 1, *pairs))  # above any two pair

    def evidence(self, hands: Mapping[str, Cards]) -> list[str]:
        return [
            f"{name} holds {listed(map(rank_plural, pairs))},"
            f" but plays {high_of(hand).cards.label}."
            for name, hand in hands.items()
            if len(pairs := self.pairs(hand)) == 3
        ]


class FoldedCardsAreLive(CardReader):
    id = "folded-cards-are-live"
    title = "Counting folded cards as live"
    truth = "A folded card is never dealt again."
    section = Section("10-exposed-cards", "Live and dead cards")

    def dead_cards(self, others: Iterable[Seat]) -> Cards:
        return super().dead_cards(seat for seat in others if not seat.folded)

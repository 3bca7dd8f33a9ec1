"""Wrong ways to read a hand."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from stud8lib.coach.mistakes.base import CardReader, Section
from stud8lib.coach.neighbours import AnyLow
from stud8lib.game.cards import ACE, RANK_NAMES, Card, Cards, rank_plural
from stud8lib.game.hands import QUALIFIER, WHEEL, Category, High, Low, high_of, low_cards, low_of
from stud8lib.game.showdown import Seat
from stud8lib.game.words import SIDES, Side, agreeing, does, listed

SEVEN, LOWS = "02-seven-cards-two-hands", "03-reading-a-low"


class AceNeverLow(CardReader):
    id = "ace-never-low"
    title = "Forgetting that an ace plays low"
    truth = "For low, an ace is the lowest card there is. It's even better than a two."
    section = Section(LOWS, "Eight or better")
    elsewhere = "In deuce-to-seven lowball an ace ranks above a king."

    def low_cards(self, hand: Cards) -> list[Card]:
        return low_cards(card for card in hand if card.rank != ACE)


class EightDoesNotQualify(CardReader):
    id = "eight-does-not-qualify"
    title = "Leaving out the eight"
    truth = "Eight or better means that the eight counts too."
    section = Section(LOWS, "Eight or better")

    def low_cards(self, hand: Cards) -> list[Card]:
        return low_cards(hand, qualifier=7)


class NoQualifier(CardReader, AnyLow):
    id = "razz-no-qualifier"
    title = "Giving low to a hand that doesn't qualify"
    truth = "A low needs five different ranks, eight or lower. Coming closest isn't enough."
    section = Section(LOWS, "Eight or better")
    elsewhere = "In some other stud games, such as Razz, any low can win."


class PairSpoilsLow(CardReader):
    id = "pair-spoils-low"
    title = "Thinking that a pair spoils the low"
    truth = "A pair doesn't hurt, as long as you can pick five different low ranks around it."
    section = Section(LOWS, "Pairs")

    def low_cards(self, hand: Cards) -> list[Card]:
        return low_cards(hand) if len({card.rank for card in hand}) == len(hand) else []


class CountsCards(CardReader):
    id = "counts-cards-not-ranks"
    title = "Counting the same low rank twice"
    truth = "A second card of the same rank doesn't help your low."
    section = Section(LOWS, "Pairs")

    def low_cards(self, hand: Cards) -> list[Card]:
        return sorted((c for c in hand if c.low_rank <= QUALIFIER), key=lambda c: c.low_rank)


class StraightOrFlushSpoilsLow(CardReader):
    id = "straight-or-flush-spoils-low"
    title = "Counting a straight or flush against a low"
    truth = "Straights and flushes don't count against a low."
    section = Section(LOWS, "Straights and flushes")
    elsewhere = "In deuce-to-seven lowball a straight or a flush does count against you."

    def low(self, hand: Cards) -> Low | None:
        lows = filter(None, map(low_of, combinations(hand, 5)))
        plain = (low for low in lows if high_of(low.cards).category == Category.HIGH_CARD)
        return max(plain, default=None)


class OmahaConstruction(CardReader):
    id = "omaha-two-plus-three"
    title = "Using exactly two down cards"
    truth = "You can play any five of your seven cards, whether they're down or up."
    section = Section(SEVEN, "Any five of the seven")
    elsewhere = "Two from the hand and three from the board is the rule in Omaha."
    fits_by_chance = True

    def shows_in(self, hand: Cards, five: Cards) -> bool:
        return sum(card in hand.up for card in five) == 3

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
    truth = "For low, you start again with all seven cards, whichever five you played for high."
    section = Section(SEVEN, "Choose again for low")

    def low(self, hand: Cards) -> Low | None:
        return low_of(self.high(hand).cards)


class WheelIsNoStraight(CardReader):
    id = "wheel-is-no-straight"
    title = "Missing the straight in a wheel"
    truth = "A-2-3-4-5 is a straight for high, as well as the best low."
    section = Section(LOWS, "The wheel")
    elsewhere = "In deuce-to-seven lowball A-2-3-4-5 is only ace high."

    def high(self, hand: Cards) -> High:
        def read(five: Sequence[Card]) -> High:
            high = high_of(five)
            if high.ranks != (5, 4, 3, 2, 1):
                return high
            suited = high.category == Category.STRAIGHT_FLUSH
            category = Category.FLUSH if suited else Category.HIGH_CARD
            return replace(high, key=(category, *WHEEL), cards=Cards(sorted(five, reverse=True)))

        return max(map(read, combinations(hand, 5)))


class FirstGoodHigh(CardReader):
    id = "first-good-high"
    title = "Stopping at the first good high hand"
    truth = "A low straight or flush can hide something better, so look at all seven cards."
    section = Section(SEVEN, "Choose again for low")

    def high(self, hand: Cards) -> High:
        low = low_of(hand)
        if low and high_of(low.cards).category >= Category.STRAIGHT:
            return high_of(low.cards)
        return super().high(hand)


class ThreePair(CardReader):
    id = "three-pair"
    title = "Counting three pair"
    truth = (
        "There's no such hand as three pair. You play your best two pairs and your best other card."
    )
    section = Section(SEVEN, "Only five cards play")

    def pairs(self, hand: Cards) -> list[int]:
        counts = Counter(card.rank for card in hand)
        return sorted((rank for rank, count in counts.items() if count == 2), reverse=True)

    def high(self, hand: Cards) -> High:
        high, pairs = super().high(hand), self.pairs(hand)
        if len(pairs) < 3:
            return high
        third = max(card for card in hand if card.rank == pairs[2])
        above_two_pair = (Category.TWO_PAIR, ACE + 1, *pairs)
        return High(above_two_pair, Cards([*high.cards[:4], third]))

    def evidence(self, hands: Mapping[str, Cards], sides: Sequence[Side] = SIDES) -> list[str]:
        return [
            f"{does(name, 'hold')} {listed(map(rank_plural, pairs))},"
            f" but {agreeing(name, 'play')} {high_of(hand).cards.label}:"
            f" the {RANK_NAMES[high_of(hand).ranks[4]]} is the kicker."
            for name, hand in hands.items()
            if len(pairs := self.pairs(hand)) == 3
        ]


class FoldedCardsAreLive(CardReader):
    id = "folded-cards-are-live"
    title = "Counting folded cards as outs"
    truth = "Once a card is folded, it's never dealt again."
    section = Section("10-exposed-cards", "Live and dead cards")

    def dead_cards(self, others: Iterable[Seat]) -> Cards:
        return super().dead_cards(seat for seat in others if not seat.folded)


class SeenCardsAreLive(CardReader):
    id = "seen-cards-are-live"
    title = "Counting cards that are in other hands"
    truth = "If you can see a card in someone else's hand, it can't come to you."
    section = FoldedCardsAreLive.section

    def dead_cards(self, others: Iterable[Seat]) -> Cards:
        return Cards()

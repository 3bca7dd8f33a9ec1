"""The games next door to Stud/8, as variations on its dealer."""

from collections.abc import Sequence
from itertools import combinations

from stud8lib.game.cards import Card, Cards
from stud8lib.game.chips import Amount
from stud8lib.game.hands import Low, Reader, low_cards
from stud8lib.game.settle import Dealer
from stud8lib.game.settlement import Half, Settlement
from stud8lib.game.showdown import Showdown


def unqualified_low(hand: Sequence[Card]) -> Low:
    """The best ace-to-five low in up to seven cards, however bad. Pairs count against it."""

    def read(five: Sequence[Card]) -> Low:
        ranks = [card.low_rank for card in five]
        used = sorted(five, key=lambda c: (ranks.count(c.low_rank), c.low_rank), reverse=True)
        repeats = sum(map(ranks.count, ranks))
        return Low((-repeats, *(-card.low_rank for card in used)), Cards(used))

    return max(map(read, combinations(sorted(hand, reverse=True), min(5, len(hand)))))


class StudHigh(Dealer):
    def low_winners(self, players: Sequence[str]) -> list[str]:
        return []


class AnyLow(Reader):
    """There is no qualifier."""

    def low_cards(self, hand: Cards) -> list[Card]:
        return low_cards(hand, qualifier=13)

    def low(self, hand: Cards) -> Low:
        return unqualified_low(hand)


class Razz(Dealer):
    def divide(self, amount: Amount, players: Sequence[str]) -> tuple[Half, ...]:
        return (self.share("low", amount, self.low_winners(players)),)


def under_each_game(showdown: Showdown) -> dict[str, Settlement]:
    dealers = {
        "Stud/8": Dealer(showdown),
        "Stud High": StudHigh(showdown),
        "Razz": Razz(showdown, AnyLow()),
        "Stud Hi-Lo Regular": Dealer(showdown, AnyLow()),
    }
    return {game: dealer.settle() for game, dealer in dealers.items()}

"""What every wrong rule has, and the two right readers that wrong rules vary."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

from stud8lib.coach import explain
from stud8lib.game import order
from stud8lib.game.betting import Round
from stud8lib.game.cards import Cards
from stud8lib.game.chips import Amount
from stud8lib.game.deal import Hand
from stud8lib.game.settle import Dealer
from stud8lib.game.settlement import Settlement


class Section(NamedTuple):
    """A heading in the book."""

    chapter: str
    heading: str


@dataclass(frozen=True)
class Mistake:
    """A wrong rule, explained on one deal."""

    id: str
    title: str
    explanation: str
    section: Section


class Rule:
    """A way to answer a question. A wrong one fills in these fields and overrides one step."""

    id: ClassVar[str]
    title: ClassVar[str]
    truth: ClassVar[str]
    section: ClassVar[Section]
    elsewhere: ClassVar[str] = ""  # a game or a house where the rule is right

    def evidence(self) -> list[str]:
        """Sentences that show, on this deal, where the rule goes wrong."""
        raise NotImplementedError

    def mistake(self) -> Mistake:
        explanation = " ".join([self.truth, *self.evidence(), self.elsewhere]).strip()
        return Mistake(self.id, self.title, explanation, self.section)


class CardReader(Rule, Dealer):
    """The real dealer, with the two steps that only a player takes."""

    @cached_property
    def result(self) -> Settlement:
        return self.settle()

    @cached_property
    def right(self) -> "CardReader":
        return CardReader(self.showdown)

    def net(self, name: str) -> Amount:
        return self.result.net[name]

    def dead_cards(self) -> Cards:
        """The other players' cards that have been seen, folded or not."""
        return Cards(card for seat in self.showdown.seats[1:] for card in seat.cards)

    def evidence(self) -> list[str]:
        """The hands and the winners that this rule gets wrong, or else the chips."""
        name, hand = next(iter(self.showdown.hands.items()))
        if len(hand) < 7:
            return [f"{name} holds {explain.low_ranks(hand)} in {hand.label}."]
        return self._misread_hands() + self._misjudged_half() or self._misplaced_chips()

    def _misread_hands(self) -> list[str]:
        lines = []
        for name, hand in self.showdown.hands.items():
            high, low, mine = self.right.highs[name], self.right.lows[name], self.lows[name]
            if self.highs[name].key[:6] != high.key:
                lines.append(explain.high_reading(name, high))
            if (mine and mine.ranks) != (low and low.ranks):
                lines.append(explain.low_reading(name, hand, low))
        return lines

    def _misjudged_half(self) -> list[str]:
        if len(self.showdown.hands) < 2:
            return []
        result = self.right.result
        for pot in result.pots:
            players = [name for name in pot.players if name in result.highs]
            if len(players) < 2:
                continue
            where = [f"Take the {pot.name}."] if result.pots[1:] else []
            if self.high_winners(players) != self.right.high_winners(players):
                return [*where, *explain.who_wins(result, pot, pot.high)]
            if self.low_winners(players) != self.right.low_winners(players):
                if not pot.low:
                    return [*where, explain.no_low(result, pot)]
                return [*where, *explain.who_wins(result, pot, pot.low)]
        return []

    def _misplaced_chips(self) -> list[str]:
        right = self.right.result
        wrong = [name for name, chips in right.awards.items() if chips != self.result.awards[name]]
        return [explain.takings(right, name) for name in wrong]


class TableReader(Rule):
    """The real order of action and the real amounts."""

    def __init__(self, hand: Hand) -> None:
        self.hand = hand

    def leader(self) -> str:
        return order.leader(self.hand.boards, self.hand.street, self.hand.house)

    def betting(self) -> Round:
        return self.hand.betting

    def first(self) -> str | None:
        return self.hand.led_by(self.leader()).to_act

    def cost(self, action: str) -> Amount | None:
        return self.betting().options(self.hand.betting.waiting[0]).get(action)

    def evidence(self) -> list[str]:
        """The reason for the turn. A question about an amount shows the reason for that itself."""
        return [self.hand.why_turn()]

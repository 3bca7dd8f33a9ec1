"""What every wrong rule has, and the three right readers that wrong rules vary."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

from stud8lib.coach import explain, turns
from stud8lib.game import order
from stud8lib.game.betting import Round
from stud8lib.game.cards import Cards
from stud8lib.game.chips import Amount
from stud8lib.game.deal import Hand
from stud8lib.game.hands import Reader
from stud8lib.game.houses import House
from stud8lib.game.settle import Dealer
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Seat
from stud8lib.game.terms import ActionKind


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
    """A way to answer a question. This class itself stands for the right way.

    A wrong one fills in these fields, and overrides one step of one of the readers below.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    truth: ClassVar[str]
    section: ClassVar[Section]
    elsewhere: ClassVar[str] = ""  # a game or a house where the rule is right

    @classmethod
    def is_right_in(cls, house: House) -> bool:
        """Under such a house it is no mistake, so it is neither drilled nor blamed."""
        return False

    @classmethod
    def mistake(cls, evidence: Iterable[str]) -> Mistake:
        """`evidence` shows, on one deal, where the rule goes wrong."""
        explanation = " ".join([cls.truth, *evidence, cls.elsewhere]).strip()
        return Mistake(cls.id, cls.title, explanation, cls.section)


class CardReader(Rule, Reader):
    """Reads one hand at a time, and remembers the cards seen in others."""

    def dead_cards(self, others: Iterable[Seat]) -> Cards:
        """The other players' cards that have been seen, folded or not."""
        return Cards(card for seat in others for card in seat.cards)

    def evidence(self, hands: Mapping[str, Cards]) -> list[str]:
        """The right reading of each hand that this rule gets wrong."""
        right, lines = Reader(), []
        for name, hand in hands.items():
            high, low, mine = right.high(hand), right.low(hand), self.low(hand)
            if self.high(hand).ranks != high.ranks:
                lines.append(explain.high_reading(name, high))
            if (mine and mine.ranks) != (low and low.ranks):
                lines.append(explain.low_reading(name, hand, low))
        return lines


class PotReader(Rule, Dealer):
    """The real dealer, with the step that only a player takes: working out the result."""

    @cached_property
    def result(self) -> Settlement:
        return self.settle()

    @cached_property
    def right(self) -> "PotReader":
        return PotReader(self.showdown)

    def net(self, name: str) -> Amount:
        return self.result.net[name]

    def evidence(self) -> list[str]:
        """The hands and the winners that this rule gets wrong, or else the chips."""
        misread = (
            self.reader.evidence(self.showdown.hands) if isinstance(self.reader, CardReader) else []
        )
        return misread + self._misjudged_half() or self._misplaced_chips()

    def _misjudged_half(self) -> list[str]:
        result = self.right.result
        for pot in result.pots:
            players = [name for name in pot.players if name in result.highs]
            if len(players) < 2:
                continue
            where = [f"Take the {pot.name}."] if result.has_side_pots else []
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

    def cost(self, action: ActionKind) -> Amount | None:
        return self.betting().options(self.hand.betting.waiting[0]).get(action)

    def evidence(self) -> list[str]:
        """The reason for the turn. A question about an amount shows the reason for that itself."""
        return [turns.why_turn(self.hand)]

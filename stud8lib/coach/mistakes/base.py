"""What every wrong rule has, and the three right readers that wrong rules vary."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import ClassVar, NamedTuple

from stud8lib.coach import explain
from stud8lib.coach.commentary import why_turn
from stud8lib.game import order, table_work
from stud8lib.game.betting import Round
from stud8lib.game.cards import Cards
from stud8lib.game.chips import Amount
from stud8lib.game.deal import Hand
from stud8lib.game.hands import Reader
from stud8lib.game.houses import House
from stud8lib.game.settle import Dealer
from stud8lib.game.settlement import DividedPot, Settlement
from stud8lib.game.showdown import Seat, Showdown
from stud8lib.game.words import SIDES, WAGERS, ActionKind, Side


class Section(NamedTuple):
    """A heading in the book."""

    chapter: str
    heading: str

    @property
    def is_in_the_lesson(self) -> bool:
        """The lesson is chapters 1 to 11. The rest is for dealers."""
        number = self.chapter.partition("-")[0]
        return number.isdigit() and int(number) <= 11


@dataclass(frozen=True)
class Mistake:
    """A wrong rule, explained on one deal."""

    id: str
    title: str
    truth: str
    evidence: tuple[str, ...]
    elsewhere: str
    section: Section

    @property
    def explanation(self) -> str:
        return " ".join([self.truth, *self.evidence, self.elsewhere]).strip()


class Rule:
    """A way to answer a question. This class itself stands for the right way.

    A wrong one fills in these fields, and overrides one step of one of the readers below.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    truth: ClassVar[str]
    section: ClassVar[Section]
    elsewhere: ClassVar[str] = ""  # a whole sentence on a game or a house where the rule is right
    fits_by_chance: ClassVar[bool] = False  # so often that a fit alone is no ground for blame

    @classmethod
    def is_right_in(cls, house: House) -> bool:
        """Under such a house it is no mistake, so it is neither drilled nor blamed."""
        return False

    @classmethod
    def mistake(cls, evidence: Iterable[str]) -> Mistake:
        """`evidence` shows, on one deal, where the rule goes wrong."""
        return Mistake(cls.id, cls.title, cls.truth, tuple(evidence), cls.elsewhere, cls.section)


class CardReader(Rule, Reader):
    """Reads one hand at a time, and remembers the cards seen in others."""

    def dead_cards(self, others: Iterable[Seat]) -> Cards:
        """The other players' cards that have been seen, folded or not."""
        return Cards(card for seat in others for card in seat.cards)

    def misread(
        self, hands: Mapping[str, Cards], sides: Sequence[Side] = SIDES
    ) -> list[tuple[str, Side]]:
        """Each hand, and each way, in which this rule plays the wrong ranks."""

        def ranks(reader: Reader, hand: Cards, side: Side) -> tuple[int, ...]:
            five = reader.high(hand) if side == "high" else reader.low(hand)
            return five.ranks if five else ()

        return [
            (name, side)
            for name, hand in hands.items()
            for side in sides
            if ranks(self, hand, side) != ranks(Reader(), hand, side)
        ]

    def evidence(self, hands: Mapping[str, Cards], sides: Sequence[Side] = SIDES) -> list[str]:
        """The right reading of each hand that this rule gets wrong."""
        return [
            explain.reading(name, hands[name], side) for name, side in self.misread(hands, sides)
        ]

    def shows_in(self, hand: Cards, five: Cards) -> bool:
        """Whether picking these five is something that this rule would do."""
        return True


class PotReader(Rule, Dealer):
    """The real dealer, with the step that only a player takes: working out the result."""

    reader: CardReader

    def __init__(self, showdown: Showdown, reader: CardReader | None = None) -> None:
        super().__init__(showdown, reader or CardReader())

    @cached_property
    def result(self) -> Settlement:
        return self.settle()

    @cached_property
    def right(self) -> "PotReader":
        return PotReader(self.showdown)

    def net(self, name: str) -> Amount:
        return self.result.net[name]

    def winners(self, side: Side, eligible: Sequence[str]) -> list[str]:
        players = [name for name in eligible if name in self.showdown.hands]
        return self.high_winners(players) if side == "high" else self.low_winners(players)

    @cached_property
    def misjudged(self) -> list[tuple[DividedPot, Side]]:
        """Each half of the real pots to which this rule gives the wrong winners."""
        return [
            (pot, side)
            for pot in self.right.result.pots_as_awarded
            for side in SIDES
            if pot.is_contested
            and self.winners(side, pot.players) != self.right.winners(side, pot.players)
        ]

    def has_premise(self) -> bool:
        """Whether the rule changes a winner. Just moving an odd chip isn't enough."""
        return bool(self.misjudged)

    def evidence(self) -> list[str]:
        """The hands and the winners that this rule gets wrong."""
        result = self.right.result
        sides = [side for side in SIDES if any(side == wrong for _, wrong in self.misjudged)]
        contests = (explain.winners_of(result, pot, side) for pot, side in self.misjudged)
        return self.reader.evidence(self.showdown.hands, sides) + list(chain(*contests))


class TableReader(Rule):
    """The real order of action and the real amounts."""

    def __init__(self, hand: Hand) -> None:
        self.hand = hand

    def leader(self) -> str:
        return order.leader(self.hand.lead_boards, self.hand.street, self.hand.house)

    def betting(self) -> Round:
        return self.hand.betting

    def first(self) -> str | None:
        return self.hand.led_by(self.leader()).to_act

    def cost(self, action: ActionKind) -> Amount | None:
        """To bet, complete or raise is one act, whatever a wrong rule would call it."""
        betting = self.betting()
        options = betting.options(self.hand.betting.waiting[0])
        return options.get(betting.wager_kind if action in WAGERS else action)

    def gathered(self) -> dict[str, Amount]:
        return table_work.gathered(self.hand, table_work.bets_in_front(self.hand))

    def shows_first(self) -> str | None:
        return table_work.shows_first(self.hand)

    def has_premise(self) -> bool:
        """Whether the thing that this rule is about is really there in this hand."""
        return True

    def evidence(self) -> list[str]:
        """The reason for the turn. A question about an amount shows the reason for that itself."""
        return [why_turn(self.hand)]

"""Questions about a hand in play."""

from collections.abc import Iterable
from dataclasses import dataclass

from stud8lib.coach.mistakes import TABLE_RULES
from stud8lib.coach.mistakes.base import TableReader
from stud8lib.coach.questions.base import Answer, Part, Question
from stud8lib.game.chips import as_typed, money
from stud8lib.game.deal import Hand
from stud8lib.game.hands import high_of
from stud8lib.game.words import STREETS, capital


@dataclass(frozen=True)
class TableQuestion(Question[TableReader]):
    hand: Hand

    def reader(self, mistake: str = "") -> TableReader:
        return (TABLE_RULES[mistake] if mistake else TableReader)(self.hand)

    def suspects(self) -> Iterable[str]:
        return TABLE_RULES


class WhoIsFirst(TableQuestion):
    @property
    def prompt(self) -> str:
        return f"{capital(STREETS[self.hand.street])} street. Who is first?"

    @property
    def parts(self) -> list[Part]:
        return [Part("first", "First to act", "one", tuple(self.hand.boards))]

    def solve(self, reader: TableReader) -> Answer:
        return {"first": reader.first() or ""}

    def hints(self) -> list[str]:
        if self.hand.street == 3:
            return [
                "Only the up cards matter, and the lowest one brings in.",
                "The ace is high. Equal ranks go clubs, diamonds, hearts, spades, lowest first.",
            ]
        shown = (f"{name} shows {high_of(board)}." for name, board in self.hand.boards.items())
        return ["Read each board as a high hand. Pairs count, and draws do not.", " ".join(shown)]

    def working(self) -> list[str]:
        return [self.hand.why_turn()]


@dataclass(frozen=True)
class HowMuch(TableQuestion):
    action: str = "call"

    @property
    def prompt(self) -> str:
        verb = self.action.replace("-", " ")
        return f"How much must {self.hand.to_act} put in now to {verb}?"

    @property
    def parts(self) -> list[Part]:
        return [Part("chips", "Chips", "number")]

    def solve(self, reader: TableReader) -> Answer:
        cost = reader.cost(self.action)
        return {"chips": as_typed(-1 if cost is None else cost)}

    def hints(self) -> list[str]:
        street, size = STREETS[self.hand.street], money(self.hand.betting.size)
        return [
            "Find the wager on this street, then take off what the player already has in on it.",
            f"A full bet on {street} street is {size}.",
        ]

    def working(self) -> list[str]:
        cost = money(self.hand.options[self.action])
        return [f"{self.hand.to_act} puts in {cost}.", self.hand.why_amount(self.action)]

"""Questions about a hand in play."""

from dataclasses import dataclass
from functools import cached_property

from stud8lib.coach import turns
from stud8lib.coach.mistakes import BETTING_RULES, ORDER_RULES
from stud8lib.coach.mistakes.base import Rule, TableReader
from stud8lib.coach.questions.base import Question
from stud8lib.coach.questions.parts import Answer, Number, OneOf
from stud8lib.coach.story import Step
from stud8lib.game.chips import money
from stud8lib.game.deal import Hand
from stud8lib.game.hands import high_of
from stud8lib.game.houses import House
from stud8lib.game.terms import ActionKind
from stud8lib.game.words import STREETS, capital


@dataclass(frozen=True)
class TableQuestion(Question):
    hand: Hand

    @property
    def setting(self) -> object:
        return self.hand

    @property
    def house(self) -> House:
        return self.hand.house

    def reader(self, rule: type[Rule]) -> TableReader:
        return rule(self.hand) if issubclass(rule, TableReader) else TableReader(self.hand)

    def evidence(self, rule: type[Rule]) -> list[str]:
        return self.reader(rule).evidence()

    def has_premise(self, rule: type[Rule]) -> bool:
        return self.reader(rule).has_premise()


class WhoIsFirst(TableQuestion):
    suspects = ORDER_RULES

    @property
    def topic(self) -> str:
        return "bring-in" if self.hand.street == 3 else "leader"

    @property
    def prompt(self) -> str:
        return f"{capital(STREETS[self.hand.street])} street. Who is first?"

    @cached_property
    def parts(self) -> tuple[OneOf]:
        return (OneOf("First to act", tuple(self.hand.boards)),)

    def solve(self, rule: type[Rule]) -> Answer:
        return {self.parts[0]: self.reader(rule).first()}

    def hints(self) -> list[str]:
        if self.hand.street == 3:
            return [
                "Only the up cards matter, and the lowest one brings in.",
                "The ace is high. Equal ranks go clubs, diamonds, hearts, spades, lowest first.",
            ]
        shown = (f"{name} shows {high_of(board)}." for name, board in self.hand.lead_boards.items())
        return ["Read each board as a high hand. Pairs count, and draws do not.", " ".join(shown)]

    def story(self) -> list[Step]:
        return [Step(turns.why_turn(self.hand))]


@dataclass(frozen=True)
class HowMuch(TableQuestion):
    action: ActionKind = "call"

    topic = "call"
    parts = (Number("Chips"),)
    suspects = BETTING_RULES

    @property
    def setting(self) -> object:
        return self.hand, self.action

    def evidence(self, rule: type[Rule]) -> list[str]:
        return super().evidence(rule) + self.working()

    @property
    def prompt(self) -> str:
        verb = self.action.replace("-", " ")
        return f"How much must {self.hand.to_act} put in to {verb}?"

    def solve(self, rule: type[Rule]) -> Answer:
        return {self.parts[0]: self.reader(rule).cost(self.action)}

    def hints(self) -> list[str]:
        street, size = STREETS[self.hand.street], money(self.hand.betting.size)
        return [
            "Find the wager on this street, then take off what the player already has in on it.",
            f"A full bet on {street} street is {size}.",
        ]

    def story(self) -> list[Step]:
        cost = money(self.hand.options[self.action])
        return [
            Step(f"{self.hand.to_act} puts in {cost}. {turns.why_amount(self.hand, self.action)}")
        ]

"""What questions about cards alone have in common, and the simplest: is there a low?"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from stud8lib.coach import story
from stud8lib.coach.explain import low_ranks
from stud8lib.coach.mistakes import LOW_RULES
from stud8lib.coach.mistakes.base import CardReader, Rule
from stud8lib.coach.story import Step
from stud8lib.game.cards import Cards
from stud8lib.game.hands import low_of
from stud8lib.game.notation import CardsLike, exactly
from stud8lib.game.words import Side
from stud8lib.questions import inputs
from stud8lib.questions.base import Departure, Question, Scene
from stud8lib.questions.parts import Answer, AnyPart, YesOrNo
from stud8lib.questions.reply import Reply
from stud8lib.views.felt import LONE_HAND, Spot, dealt, felt
from stud8lib.views.interaction import live
from stud8lib.views.readings import one_way


def reader_of(rule: type[Rule]) -> CardReader:
    """How someone who follows this rule reads a hand."""
    return rule() if issubclass(rule, CardReader) else CardReader()


@dataclass(frozen=True)
class CardQuestion(Question):
    """About cards alone, with no pot."""

    hands: Mapping[str, Cards]

    sides: ClassVar[Sequence[Side]] = ("low",)  # those that it asks about
    suspects = LOW_RULES

    @property
    def setting(self) -> object:
        return self.hands

    def departure(self, rule: type[Rule]) -> Departure:
        return Departure(len(reader_of(rule).misread(self.hands, self.sides)))

    def evidence(self, rule: type[Rule]) -> list[str]:
        return reader_of(rule).evidence(self.hands, self.sides)

    def spots(self) -> list[Spot]:
        return [dealt(name, hand) for name, hand in self.hands.items()]


class IsThereALow(CardQuestion):
    topic = "is-low"
    prompt = "Do these seven cards make a low?"
    hint = "Ignore every card above an eight, and any rank that repeats. Are there five left?"
    parts = (YesOrNo("Is there a low?"),)

    def solve(self, rule: type[Rule]) -> Answer:
        (hand,) = self.hands.values()
        return {self.parts[0]: reader_of(rule).low(hand) is not None}

    @property
    def point(self) -> str:
        (hand,) = self.hands.values()
        return f"Yes, it's {low}" if (low := low_of(hand)) else "There's no low here"

    @property
    def because(self) -> str:
        (hand,) = self.hands.values()
        return (
            super().because
            if low_of(hand)
            else f"A low takes five low ranks, and this hand has {low_ranks(hand)}."
        )

    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        return ["That isn't a low." if given[self.parts[0]] else "There's a low here."]

    def story(self) -> list[Step]:
        return story.readings(self.hands, self.sides)

    def scene(self, reply: Reply, spots: Sequence[Spot]) -> Scene:
        shown = one_way(spots[0], "low", slide=True) if reply.is_over else spots[0]
        return Scene(felt([shown], foot=inputs.pills(reply, self.parts[0]), layout="plain"))


@live
def ask_low(cards: CardsLike) -> Question:
    """Ask whether these seven cards make a low.

    >>> widgets.ask_low("Ac 2d 3h 4s 6c Kd Qh")
    """
    return IsThereALow({LONE_HAND: exactly(cards, 7, 7, "A hand")})

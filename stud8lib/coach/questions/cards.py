"""Questions about reading the cards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from stud8lib.coach import explain, story
from stud8lib.coach.mistakes import HAND_RULES, LOW_RULES
from stud8lib.coach.mistakes.base import CardReader, Rule
from stud8lib.coach.questions.base import Departure, Question
from stud8lib.coach.questions.parts import Answer, AnyPart, Five, Winners, YesOrNo
from stud8lib.coach.story import Step
from stud8lib.game.cards import Cards
from stud8lib.game.hands import best, high_of, low_of
from stud8lib.game.terms import SIDES, Side

QUALIFY_HINT = "A low is five different ranks, all eight or lower. The ace counts as one."
LONE_HAND = "This hand"  # what a sentence calls a hand that is shown by itself


def reader_of(rule: type[Rule]) -> CardReader:
    """How someone who follows this rule reads a hand."""
    return rule() if issubclass(rule, CardReader) else CardReader()


def low_readings(hands: Mapping[str, Cards]) -> list[str]:
    return [explain.reading(name, hand, "low") for name, hand in hands.items()]


def high_names(hands: Mapping[str, Cards]) -> str:
    return " ".join(f"{name} makes {high_of(hand)}." for name, hand in hands.items())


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


class IsThereALow(CardQuestion):
    topic = "is-low"
    prompt = "Do these seven cards make a low?"
    parts = (YesOrNo("Is there a low?"),)

    def solve(self, rule: type[Rule]) -> Answer:
        (hand,) = self.hands.values()
        return {self.parts[0]: reader_of(rule).low(hand) is not None}

    def hints(self) -> list[str]:
        return [QUALIFY_HINT, "Set aside every card above eight, then any rank that repeats."]

    def story(self) -> list[Step]:
        return story.readings(self.hands, self.sides)


class WhichLow(CardQuestion):
    topic = "which-low"
    prompt = "Who has the best low?"

    @cached_property
    def parts(self) -> tuple[Winners]:
        return (Winners("Best low", tuple(self.hands), "low"),)

    def solve(self, rule: type[Rule]) -> Answer:
        lows = {name: reader_of(rule).low(hand) for name, hand in self.hands.items()}
        return {self.parts[0]: frozenset(best(lows, lows))}

    def evidence(self, rule: type[Rule]) -> list[str]:
        return super().evidence(rule) + [step.sentence for step in self._contest()]

    def hints(self) -> list[str]:
        return [
            QUALIFY_HINT,
            "Say each low from its highest card down. The first difference decides.",
            " ".join(low_readings(self.hands)),
        ]

    def story(self) -> list[Step]:
        wins, *losses = self._contest()
        return [*story.readings(self.hands, self.sides), *losses, wins]

    def _contest(self) -> list[Step]:
        return story.contest(self.hands, "low", "Nobody has a low.")


class PickFives(CardQuestion):
    topic = "fives"
    prompt = "Pick the best five each way."
    sides = SIDES
    suspects = HAND_RULES

    @cached_property
    def parts(self) -> list[Five]:
        return [
            Five(f"For {side}" if name == LONE_HAND else f"{name}, for {side}", side, name, hand)
            for name, hand in self.hands.items()
            for side in SIDES
        ]

    def solve(self, rule: type[Rule]) -> Answer:
        reader, answer = reader_of(rule), dict[AnyPart, Cards]()
        for part in self.parts:
            five = reader.high(part.hand) if part.side == "high" else reader.low(part.hand)
            answer[part] = five.cards if five else Cards()
        return answer

    def hints(self) -> list[str]:
        return [
            "For high, look for five of a suit, then five in a row, then ranks that repeat.",
            f"For low, start again from all seven. {QUALIFY_HINT}",
            high_names(self.hands),
        ]

    def story(self) -> list[Step]:
        made = (
            f"{name} makes {high_of(hand)}, and {f'{low} for low' if low else 'no low'}."
            for name, hand in self.hands.items()
            for low in [low_of(hand)]
        )
        return [*story.readings(self.hands), Step(" ".join(made), players=tuple(self.hands))]

    def shows(self, rule: type[Rule], given: Answer) -> bool:
        picked = [part for part in self.parts if given[part]]
        is_wrong = set(self.differences(given, self.answer)) & set(picked)
        return bool(is_wrong) and all(reader_of(rule).shows_in(p.hand, given[p]) for p in picked)

    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        return [_slip(part, given[part]) for part in self.parts if part in wrong]


def _slip(part: Five, picked: Cards) -> str:
    reading = explain.reading(part.player, part.hand, part.side)
    if part.side == "high":
        same_kind = str(high_of(picked)) == str(high_of(part.hand))
        fault = "the kickers could be better" if same_kind else "there is better"
        return f"Your five make {high_of(picked)}, but {fault}. {reading}"
    if not picked:
        return reading
    low = low_of(picked)
    fault = f"make {low}, but there is lower" if low else "are not five different low ranks"
    return f"Your five {fault}. {reading}"

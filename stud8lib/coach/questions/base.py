"""What a question is, and how an answer to one is marked."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from stud8lib.coach.mistakes.base import Mistake, Rule
from stud8lib.coach.questions.parts import Answer, AnyPart
from stud8lib.game.houses import LESSON, House


@dataclass(frozen=True)
class Verdict:
    """`first_slip` explains the first wrong step, for when no mistake gives the answer."""

    wrong_parts: tuple[AnyPart, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    first_slip: str = ""

    @property
    def right(self) -> bool:
        return not self.wrong_parts


class Question(ABC):
    @property
    @abstractmethod
    def prompt(self) -> str: ...

    @property
    @abstractmethod
    def parts(self) -> Sequence[AnyPart]: ...

    @property
    @abstractmethod
    def suspects(self) -> Sequence[type[Rule]]:
        """The wrong rules that can be tried on this question."""

    @abstractmethod
    def solve(self, rule: type[Rule]) -> Answer:
        """The answer of someone who follows this rule."""

    @abstractmethod
    def evidence(self, rule: type[Rule]) -> list[str]:
        """Sentences that show, on this deal, where the rule goes wrong."""

    @abstractmethod
    def hints(self) -> list[str]: ...

    @abstractmethod
    def working(self) -> list[str]: ...

    @property
    def house(self) -> House:
        return LESSON

    def slip(self, part: AnyPart, given: Answer) -> str:
        """What is wrong with the answer to this part."""
        return " ".join(self.working())

    def asked(self, given: Answer) -> Sequence[AnyPart]:
        """The parts that need an answer. One answer can make a later part moot."""
        return self.parts

    @cached_property
    def answer(self) -> Answer:
        return self.solve(Rule)

    def differences(self, given: Answer, other: Answer) -> list[AnyPart]:
        return [
            part
            for part in self.asked(given)
            if part.meaning(given[part]) != part.meaning(other[part])
        ]

    def is_changed_by(self, rule: type[Rule]) -> bool:
        return bool(self.differences(self.solve(rule), self.answer))

    def mark(self, given: Answer) -> Verdict:
        wrong = self.differences(given, self.answer)
        if not wrong:
            return Verdict()
        fitting = [
            rule
            for rule in self.suspects
            if not rule.is_right_in(self.house) and not self.differences(given, self.solve(rule))
        ]
        mistakes = tuple(rule.mistake(self.evidence(rule)) for rule in fitting)
        return Verdict(tuple(wrong), mistakes, self.slip(wrong[0], given))

"""What a question is, and how an answer to one is marked."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from stud8lib.coach.mistakes.base import Mistake, Rule
from stud8lib.game.cards import Cards
from stud8lib.game.chips import signed_amount
from stud8lib.game.errors import IllegalInput, located
from stud8lib.game.hands import high_of
from stud8lib.game.notation import cards

R = TypeVar("R", bound=Rule)

# An answer is text for each part, as a form holds it. Several choices are kept one to a line.
Answer: TypeAlias = Mapping[str, str]

NO_LOW = "No low"


@dataclass(frozen=True)
class Part:
    """One thing to answer: choose one or some of `options`, pick five of `cards`, or a number."""

    key: str
    label: str
    kind: Literal["one", "some", "high", "low", "number", "signed"]
    options: tuple[str, ...] = ()
    cards: Cards = field(default_factory=Cards)

    def meaning(self, text: str) -> object:
        """What an answer comes to, so that equally good answers are equal."""
        if self.kind in ("number", "signed"):
            return signed_amount(text.strip() or "0")
        chosen = frozenset(text.splitlines())
        if self.kind in ("one", "some") or chosen == {NO_LOW}:
            if not chosen:
                raise IllegalInput("Choose an answer here first.")
            return chosen
        five = cards(text)
        if len(five) != 5:
            otherwise = f", or choose {NO_LOW}" if self.kind == "low" else ""
            raise IllegalInput(f"Pick five cards{otherwise}. You have picked {len(five)}.")
        return high_of(five) if self.kind == "high" else sorted(card.low_rank for card in five)


@dataclass(frozen=True)
class Verdict:
    """`first_slip` explains the first wrong step, for when no mistake gives the answer."""

    wrong_parts: tuple[str, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    first_slip: str = ""

    @property
    def right(self) -> bool:
        return not self.wrong_parts


class Question(ABC, Generic[R]):
    @property
    @abstractmethod
    def prompt(self) -> str: ...

    @property
    @abstractmethod
    def parts(self) -> list[Part]: ...

    @abstractmethod
    def reader(self, mistake: str = "") -> R:
        """The wrong rule with this id, or the right one, applied to this deal."""

    @abstractmethod
    def suspects(self) -> Iterable[str]:
        """The ids of the wrong rules that can be tried on this question."""

    @abstractmethod
    def solve(self, reader: R) -> Answer: ...

    @abstractmethod
    def hints(self) -> list[str]: ...

    @abstractmethod
    def working(self) -> list[str]: ...

    def slip(self, part: Part, given: Answer) -> str:
        """What is wrong with the answer to this part."""
        return " ".join(self.working())

    @cached_property
    def answer(self) -> Answer:
        return self.solve(self.reader())

    def meanings(self, answer: Answer) -> dict[str, object]:
        meanings = {}
        for part in self.parts:
            with located(part.key):
                meanings[part.key] = part.meaning(answer.get(part.key, ""))
        return meanings

    def is_changed_by(self, mistake: str) -> bool:
        return self.meanings(self.solve(self.reader(mistake))) != self.meanings(self.answer)

    def read(self, given: Answer) -> dict[str, object]:
        """A learner's answer. One that is unfinished or unreadable raises, and so costs no try."""
        if not any(given.get(part.key, "").strip() for part in self.parts):
            raise IllegalInput("Give your answer first.", self.parts[0].key)
        return self.meanings(given)

    def mark(self, given: Answer) -> Verdict:
        theirs, right = self.read(given), self.meanings(self.answer)
        wrong = [part for part in self.parts if theirs[part.key] != right[part.key]]
        if not wrong:
            return Verdict()
        readers = map(self.reader, self.suspects())
        fitting = [reader for reader in readers if self.meanings(self.solve(reader)) == theirs]
        return Verdict(
            tuple(part.key for part in wrong),
            tuple(reader.mistake() for reader in fitting),
            self.slip(wrong[0], given),
        )


AnyQuestion: TypeAlias = Question[Any]

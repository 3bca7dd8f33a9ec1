"""What a question is: how it is marked, worked and drawn."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import htpy as h

from stud8lib.coach.mistakes import RULES
from stud8lib.coach.mistakes.base import Mistake, Rule
from stud8lib.coach.story import Step
from stud8lib.game.chips import Amount
from stud8lib.game.errors import Stud8Error
from stud8lib.game.houses import LESSON, House
from stud8lib.questions.parts import Answer, AnyPart, OneOf, Picks, Piles, Winners, YesOrNo
from stud8lib.views.controls import lines
from stud8lib.views.felt import Spot, felt
from stud8lib.views.readings import at_step
from stud8lib.views.showdown import step_felt

if TYPE_CHECKING:
    from stud8lib.questions.reply import Reply


class Scene(NamedTuple):
    """A question as it is drawn to be answered."""

    felt: h.Node
    tools: h.Node = None  # words, options and fields that go with the felt


class Departure(NamedTuple):
    """How far a wrong rule strays from the right reading of a deal. Less is likelier."""

    hands_misread: int = 0
    halves_misjudged: int = 0


@dataclass(frozen=True, repr=False)
class Verdict:
    """`mistakes` are those that lead to the answer, likeliest first.

    The first of `slips` says what's wrong with it without giving the right one away. The rest do.
    """

    wrong_parts: tuple[AnyPart, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    slips: tuple[str, ...] = ()

    @property
    def right(self) -> bool:
        return not self.wrong_parts

    @property
    def cause(self) -> str:
        """It is only ever likely, since a guess or a slip could give the same answer."""
        title = self.mistakes[0].title if self.mistakes and self.mistakes[0].truth else ""
        return title and f"Likely cause: {title[0].lower()}{title[1:]}."

    def __str__(self) -> str:
        if self.right:
            return "Right."
        return " ".join(["Not quite.", *self.slips, self.cause]).strip()

    def __repr__(self) -> str:
        return f"<Verdict: {self}>"


@dataclass(frozen=True, kw_only=True)
class Question(ABC):
    aim: str = field(default="", compare=False)  # the id of the mistake that it was set to catch

    @property
    @abstractmethod
    def topic(self) -> str:
        """The id of the drills' topic that practises it."""

    @property
    @abstractmethod
    def setting(self) -> object:
        """All that was given to make it, which tells it from every other question on its topic."""

    @property
    @abstractmethod
    def prompt(self) -> str: ...

    @property
    @abstractmethod
    def parts(self) -> Sequence[AnyPart]: ...

    @property
    def suspects(self) -> Sequence[type[Rule]]:
        """The wrong rules that belong to what is asked."""
        return ()

    @abstractmethod
    def solve(self, rule: type[Rule]) -> Answer:
        """The answer of someone who follows this rule."""

    def evidence(self, rule: type[Rule]) -> list[str]:
        """Sentences that show, on this deal, where the rule goes wrong."""
        return []

    @property
    def hint(self) -> str:
        return ""

    @property
    @abstractmethod
    def point(self) -> str:
        """What the right answer means, as a headline: `Nora scoops!`"""

    @property
    def because(self) -> str:
        return self.steps[0].sentence

    @abstractmethod
    def story(self) -> list[Step]:
        """The worked answer, in a few steps."""

    @cached_property
    def steps(self) -> list[Step]:
        return self.story()

    def worded(self, text: str) -> str:
        """One of its sentences, ready to show."""
        return text

    def working(self) -> list[str]:
        return [self.point.rstrip("!") + ".", *(step.sentence for step in self.steps)]

    @abstractmethod
    def scene(self, reply: "Reply", spots: Sequence[Spot]) -> Scene:
        """The felt to answer on, with the reader's answer so far."""

    def spots(self) -> list[Spot]:
        """Its seats, if they are drawn in rows. A widget can mark them before they are shown."""
        return []

    def picture(self, step: Step | None = None) -> h.Node:
        """The felt with nothing to press: at a step of the worked answer, or as it's dealt."""
        spots = self.spots()
        if step and len(spots) > 1:
            return step_felt(spots, step)
        return felt(at_step(spots, step)[0] if step else spots, layout="plain")

    def worked_on_paper(self) -> h.Node:
        return lines(map(self.worded, self.working()))

    @property
    def piles(self) -> Piles | None:
        """The chips in the middle, if it is answered by pushing them."""
        return None

    def in_chips(self, chip: Amount) -> "Question":
        """The same question for chips that are worth this much each, and not 1."""
        return self

    @property
    def house(self) -> House:
        return LESSON

    @abstractmethod
    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        """What is wrong with the answer to these parts, with no guess at why. See `Verdict`."""

    def quibble(self, reply: "Reply") -> str:
        """Anything to say about how a right answer was reached."""
        return ""

    def is_answered_by(self, picks: Picks) -> bool:
        """Whether one tap, which makes these picks, is the whole answer."""
        first, *others = self.parts
        return self.has_two_answers or (isinstance(first, OneOf) and not others)

    @property
    def has_two_answers(self) -> bool:
        """Whether a miss gives the right answer away, so that another try is pointless."""
        match self.parts:
            case [YesOrNo()] | [OneOf(names=[_, _]) | Winners(names=[_, _])]:
                return True
        return False

    @property
    def is_by_choosing(self) -> bool:
        """Whether it can be started on without typing, picking cards or moving chips."""
        return isinstance(self.parts[0], YesOrNo | OneOf | Winners)

    def has_premise(self, rule: type[Rule]) -> bool:
        """Whether the thing that the rule is about is really there in this deal."""
        return True

    def departure(self, rule: type[Rule]) -> Departure:
        return Departure()

    def parts_due(self, given: Answer) -> Sequence[AnyPart]:
        """The parts that need an answer. One answer can make a later part moot."""
        return self.parts

    @cached_property
    def answer(self) -> Answer:
        return self.solve(Rule)

    @cached_property
    def verdicts(self) -> dict[object, Verdict]:
        """The verdicts given so far, which we keep because marking tries every wrong rule."""
        return {}

    def differences(self, given: Answer, other: Answer) -> list[AnyPart]:
        return [
            part
            for part in self.parts_due(given)
            if part.meaning(given[part]) != part.meaning(other[part])
        ]

    def answer_with(self, mistake: str) -> Answer:
        """The answer of someone who makes the mistake with this id."""
        return self.solve(RULES[mistake])

    def catches(self, mistake: str) -> bool:
        return bool(self.differences(self.answer_with(mistake), self.answer))

    def fits(self, rule: type[Rule], given: Answer) -> bool:
        """Whether someone who follows this wrong rule would give this answer."""
        if rule.is_right_in(self.house):
            return False
        try:
            return not self.differences(given, self.solve(rule)) and self.has_premise(rule)
        except Stud8Error:  # say, the rake is more than the pot that this rule would build
            return False

    def culprits(self, given: Answer) -> list[type[Rule]]:
        """The rules that fit this wrong answer: least departure first, and then our own aim."""
        fitting = [rule for rule in self.suspects if self.fits(rule, given)]
        return sorted(fitting, key=lambda rule: (self.departure(rule), rule.id != self.aim))

    def may_be_chance(self, rule: type[Rule], given: Answer) -> bool:
        """Whether a rule that fits could so easily be a coincidence that we mustn't blame it."""
        return rule.fits_by_chance and rule.id != self.aim

    def mark(self, given: Answer) -> Verdict:
        wrong = self.differences(given, self.answer)
        if not wrong:
            return Verdict()
        mistakes = tuple(
            rule.mistake(self.evidence(rule))
            for rule in self.culprits(given)
            if not self.may_be_chance(rule, given)
        )
        return Verdict(tuple(wrong), mistakes, tuple(self.slips(given, wrong)))

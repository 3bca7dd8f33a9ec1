"""What a scene needs to know of the reader's answer, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import htpy as h

from stud8lib.coach.piles import Piles
from stud8lib.coach.questions.parts import Answer, AnyPart, Choice, OneOf, Picks, YesOrNo
from stud8lib.views.controls import button


class Scene(NamedTuple):
    felt: h.Node
    tools: h.Node = None  # above the Check button
    beside: h.Node = None  # beside it


@dataclass(frozen=True)
class Reply:
    slots: Mapping[AnyPart, str]  # the name under which each part's entry is kept
    picks: Mapping[AnyPart, Picks]
    focus: AnyPart  # the part that the cards are about just now
    fields: Mapping[AnyPart, h.Node]  # a box for each part that is being typed
    answer: Answer | None = None  # the right one, once the reader's has been marked
    given: Answer | None = None
    wrong: Sequence[AnyPart] = ()
    piles: Piles | None = None
    taking: h.Node = None  # the box for an amount to take out of a pile

    def grade(self, part: Choice[Any], option: int) -> str:
        """`right`, `wrong` or `missed` once marked; empty for an option that was rightly left."""
        if self.answer is None or part not in (self.given or ()):
            return ""
        is_picked, is_due = option in self.picks[part], option in part.picks_for(self.answer[part])
        if is_picked:
            return "right" if is_due else "wrong"
        return "missed" if is_due else ""

    def option(
        self, part: Choice[Any], option: int, text: str, look: str, name: str = ""
    ) -> h.Element:
        """A button for one option, which shows its own grade by a sign as well as a colour."""
        grade = self.grade(part, option)
        sign = {"right": "✓", "wrong": "✗", "missed": "→"}.get(grade)
        said = {"missed": "the answer"}.get(grade, grade)
        return button(
            [sign and h.span(".s8-sign-of")[sign], text],
            "choose",
            f"{self.slots[part]} {option}",
            pressed=option in self.picks[part],
            data_one=isinstance(part, YesOrNo | OneOf),
            look=f"{look} s8-{grade}" if grade else look,
            aria_label=", ".join(filter(None, [name or text, said])),
        )

    def tab(self, parts: Sequence[AnyPart], text: str, look: str = "") -> h.Element:
        """A button that turns the cards to the first of these parts that is wrong, if any is."""
        wrong = [part for part in parts if part in self.wrong]
        sign = "" if self.answer is None else "✗ " if wrong else "✓ "
        return button(
            sign + text,
            "focus",
            self.slots[(wrong or parts)[0]],
            pressed=self.focus in parts,
            look=f"s8-pill {'s8-wrong' if wrong else look}",
            data_key=text,
        )

"""The part of a widget that puts a question, takes an answer and marks it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Self

import htpy as h

from stud8lib.coach.questions.base import Question, Verdict
from stud8lib.coach.questions.parts import Answer, AnyPart, Choice, Five, Net, Number, Picks
from stud8lib.game.errors import IllegalInput, located
from stud8lib.views import cards, questions
from stud8lib.views.controls import bar, button, fold, lines, note, problem, title
from stud8lib.widgets.base import Event, Widget

ANSWER = "answer"


@dataclass(frozen=True, kw_only=True)
class Asking(Widget):
    picks: Mapping[str, Picks] = field(default_factory=dict)  # numbers are typed, so are in `form`
    checked: tuple[Picks | str, ...] | None = None  # the entries as they were last marked
    hints: int = 0

    check_label: ClassVar[str] = "Check"

    @property
    def question(self) -> Question:
        raise NotImplementedError

    @property
    def prefix(self) -> str:
        """What this question's fields begin with in the form."""
        return f"{ANSWER}:"

    def slot(self, part: AnyPart) -> str:
        """The name under which this part's entry is kept."""
        return f"{self.prefix}{self.question.parts.index(part)}"

    def picked(self, part: AnyPart) -> Picks:
        return self.picks.get(self.slot(part), ())

    @property
    def entered(self) -> tuple[Picks | str, ...]:
        return tuple(
            self.picked(part) or self.typed(self.slot(part)) for part in self.question.parts
        )

    def given(self) -> Answer:
        """The reader's answer. One that is unfinished or unreadable raises, and so costs no try."""
        question, given = self.question, dict[AnyPart, object]()
        if not any(self.entered):
            raise IllegalInput("Give your answer first.", self.slot(question.parts[0]))
        for part in question.parts:
            with located(self.slot(part)):
                if isinstance(part, Choice):
                    given[part] = part.read(self.picked(part))
                elif isinstance(part, Number) and part in question.asked(given):
                    given[part] = part.read(self.typed(self.slot(part)))
        return given

    @cached_property
    def verdict(self) -> Verdict | None:
        """The marking, for as long as the answer stays as it was marked."""
        return self.question.mark(self.given()) if self.checked == self.entered else None

    def unanswered(self) -> Self:
        form = {name: text for name, text in self.form.items() if not name.startswith(ANSWER)}
        return replace(self, form=form, picks={}, checked=None, hints=0)

    def on_choose(self, event: Event) -> Self:
        slot, _, option = event.value.partition(" ")
        for part in self.question.parts:
            if (
                isinstance(part, Choice)
                and self.slot(part) == slot
                and int(option) < len(part.options)
            ):
                with located(slot):
                    picks = part.toggled(self.picked(part), int(option))
                return replace(self, picks={**self.picks, slot: picks})
        return self  # a click that waited while the question changed

    def on_check(self, event: Event) -> Self:
        self.given()
        return replace(self, checked=self.entered)

    def on_hint(self, event: Event) -> Self:
        return replace(self, hints=min(self.hints + 1, len(self.question.hints())))

    def _part(self, part: AnyPart, verdict: Verdict | None) -> h.Element:
        name = self.slot(part)
        mark = "" if not verdict else " ✗" if part in verdict.wrong_parts else " ✓"
        if not isinstance(part, Choice):  # a phone's number pad has no minus sign
            mode = None if isinstance(part, Net) else "decimal"
            return self.text_field(part.label + mark, name, inputmode=mode, data_enter="check")

        def choice(label: h.Node, option: int) -> h.Element:
            return button(label, "choose", f"{name} {option}", pressed=option in self.picked(part))

        options = [choice(label, option) for option, label in enumerate(part.options)]
        body, side = [h.div[part.label, mark], bar(options)], None
        if isinstance(part, Five):
            keys = [choice(cards.face(c, cards.is_down(i)), i) for i, c in enumerate(part.hand)]
            heading = h.div(".s8-heading")[
                h.span[cards.tag(part.side, part.label), mark], options[7:]
            ]
            body, side = [heading, h.div(".s8-keys")[keys]], f"s8-{part.side}"
        return h.div(class_=["s8-part", side], role="group", aria_label=part.label, data_key=name)[
            body, problem(self.message(name))
        ]

    def prompt(self, key: str = "") -> h.Element:
        """The focus comes here when the control that had it has gone."""
        return title(
            self.question.prompt, tabindex=-1, data_focus=True, data_say=True, data_key=key
        )

    def answer_form(self, *more: h.Node) -> h.Node:
        """The inputs, the buttons with any `more` beside them, the hints and the marking."""
        question, verdict = self.question, self.verdict
        hints = question.hints()
        faulty = [part for part in question.parts if self.message(self.slot(part))]
        numbers = [part for part in question.parts if isinstance(part, Number)]
        return [
            [self._part(part, verdict) for part in question.parts if part not in numbers],
            bool(numbers) and bar([self._part(part, verdict) for part in numbers]),
            h.div(".s8-hints")[
                self.hints > 0 and h.div(".s8-verdict", data_say=True)[lines(hints[: self.hints])]
            ],
            h.div(".s8-bar", data_key="check")[
                button(self.check_label, "check", primary=not (verdict and verdict.right)),
                button("Hint", "hint", enabled=self.hints < len(hints)),
                more,
            ],
            # On a phone the part at fault can be a screen away from the button.
            len(question.parts) > 2
            and note(" ".join(f"See “{part.label}” above." for part in faulty)),
            h.div(".s8-marking")[questions.feedback(question, verdict) if verdict else None],
        ]

    def worked_answer(self, key: str | None = None) -> h.Element:
        return fold("Worked answer", questions.worked(self.question), key=key)

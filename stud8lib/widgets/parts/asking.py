"""The part of a widget that puts a question, takes an answer and marks it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

import htpy as h

from stud8lib.coach.questions.base import NO_LOW, Answer, AnyQuestion, Part, Verdict
from stud8lib.game.errors import IllegalInput, Stud8Error
from stud8lib.views import cards, questions
from stud8lib.views.controls import bar, button, fold, lines, note, problem, title
from stud8lib.widgets.base import Event, Widget

ANSWER = "answer"


@dataclass(frozen=True, kw_only=True)
class Asking(Widget):
    checked: Mapping[str, str] | None = None  # the answer as it was last marked
    hints: int = 0

    check_label: ClassVar[str] = "Check"

    @property
    def question(self) -> AnyQuestion:
        raise NotImplementedError

    @property
    def prefix(self) -> str:
        """What this question's fields begin with in the form."""
        return f"{ANSWER}:"

    @property
    def answer(self) -> Answer:
        return {part.key: self.typed(self.prefix + part.key) for part in self.question.parts}

    @cached_property
    def verdict(self) -> Verdict | None:
        """The marking, for as long as the answer stays as it was marked."""
        return self.question.mark(self.answer) if self.checked == self.answer else None

    def unanswered(self) -> Self:
        form = {name: text for name, text in self.form.items() if not name.startswith(ANSWER)}
        return replace(self, form=form, checked=None, hints=0)

    def on_choose(self, event: Event) -> Self:
        key, _, option = event.value.partition("\t")
        part = next((part for part in self.question.parts if part.key == key), None)
        if part is None or option not in (*part.options, *map(str, part.cards)):
            return self  # a click that waited while the question changed
        chosen = [one for one in self.answer[key].splitlines() if one != NO_LOW or one == option]
        if part.kind == "one" or (option == NO_LOW and option not in chosen):
            chosen = [option]
        elif option in chosen:
            chosen.remove(option)
        elif part.cards and len(chosen) == 5:
            raise IllegalInput("That is five already. Tap one to put it back.", self.prefix + key)
        else:
            chosen.append(option)
        return self.filled({self.prefix + key: "\n".join(chosen)})

    def on_check(self, event: Event) -> Self:
        try:
            self.question.read(self.answer)
        except Stud8Error as error:
            error.field = self.prefix + error.field
            raise
        return replace(self, checked=self.answer)

    def on_hint(self, event: Event) -> Self:
        return replace(self, hints=min(self.hints + 1, len(self.question.hints())))

    def _part(self, part: Part, verdict: Verdict | None) -> h.Element:
        name = self.prefix + part.key
        mark = "" if not verdict else " ✗" if part.key in verdict.wrong_parts else " ✓"
        if part.kind in ("number", "signed"):  # a phone's number pad has no minus sign
            mode = "decimal" if part.kind == "number" else None
            return self.text_field(part.label + mark, name, inputmode=mode, data_enter="check")
        chosen = self.typed(name).splitlines()

        def choice(label: h.Node, option: str) -> h.Element:
            return button(label, "choose", f"{part.key}\t{option}", pressed=option in chosen)

        keys = [choice(cards.face(c, cards.is_down(i)), str(c)) for i, c in enumerate(part.cards)]
        options = [choice(option, option) for option in part.options]
        side = f"s8-{part.kind}" if part.cards else None
        return h.div(class_=["s8-part", side], role="group", aria_label=part.label, data_key=name)[
            [
                h.div(".s8-heading")[h.span[cards.tag(part.kind, part.label), mark], options],
                h.div(".s8-keys")[keys],
            ]
            if part.cards
            else [h.div[part.label, mark], bar(options)],
            problem(self.message(name)),
        ]

    def prompt(self, key: str = "") -> h.Element:
        """The focus comes here when the control that had it has gone."""
        return title(
            self.question.prompt, tabindex=-1, data_focus=True, data_say=True, data_key=key
        )

    def answer_form(self, *more: h.Node, likeliest: str = "") -> h.Node:
        """The inputs, the buttons with any `more` beside them, the hints and the marking."""
        question, verdict = self.question, self.verdict
        hints = question.hints()
        faulty = [part for part in question.parts if self.message(self.prefix + part.key)]
        numbers = [part for part in question.parts if part.kind in ("number", "signed")]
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
            h.div(".s8-marking")[
                questions.feedback(question, verdict, likeliest) if verdict else None
            ],
        ]

    def worked_answer(self, key: str | None = None) -> h.Element:
        return fold("Worked answer", questions.worked(self.question), key=key)

"""The part of a widget that puts a question on the felt, and marks the answer there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import htpy as h

from stud8lib.coach.questions.base import Verdict
from stud8lib.coach.questions.parts import AnyPart, Award, Choice, Net, Winners
from stud8lib.coach.questions.table import TableQuestion
from stud8lib.coach.story import Step
from stud8lib.game.chips import Amount, as_typed, money, signed_amount
from stud8lib.game.errors import IllegalInput, Stud8Error, quote
from stud8lib.game.words import listed
from stud8lib.practice.progress import attempt_at
from stud8lib.views import controls, scenes, verdicts
from stud8lib.views.controls import button, problem, title
from stud8lib.views.felt import Spot
from stud8lib.views.scenes.reply import Reply
from stud8lib.widgets.base import Effects, Event, kept
from stud8lib.widgets.parts.entries import ANSWER, TAKE, Entries
from stud8lib.widgets.parts.telling import Telling

_WHILE_TOLD = ("tell", "turn", "all", "edit", "tick", "stored", "page", "arrive")


class Response(NamedTuple):
    """`answer` has a value under each part's label, once it is whole. `verdict` follows Check."""

    answer: dict[str, Any]
    verdict: Verdict | None


@dataclass(frozen=True, kw_only=True)
class Asking(Entries, Telling):
    checked: tuple[object, ...] | None = kept(None)  # the entries as they were last marked
    warned: tuple[object, ...] | None = None  # and when chips were last left in the middle
    hints: int = kept(0)

    @cached_property
    def story(self) -> Sequence[Step]:
        return self.question.story()

    @cached_property
    def verdict(self) -> Verdict | None:
        """The marking, for as long as the answer stays as it was marked."""
        return self.question.mark(self.given()) if self.checked == self.entered else None

    @property
    def value(self) -> Any:
        try:
            return Response({part.label: one for part, one in self.given().items()}, self.verdict)
        except Stud8Error:
            return Response({}, None)

    def with_value(self, value: Any) -> Self:
        """Give an answer and check it: by label, or alone if there is one part. None clears it."""
        if not isinstance(value, Response):
            return self.with_answer(value)
        answered = self.with_answer(value.answer)
        return answered if value.verdict else replace(answered, checked=None)

    def with_answer(self, given: Any) -> Self:
        widget = self.cleared()
        if given is None or given == {}:
            return widget
        parts = {part.label: part for part in self.slots}
        if not isinstance(given, Mapping):
            given = {next(iter(parts)): given}
        for label, one in given.items():
            if label not in parts:
                raise IllegalInput(f"There is no {quote(label)} to answer, only {listed(parts)}.")
            part, slot = parts[label], self.slots[parts[label]]
            if isinstance(part, Choice):
                widget = replace(widget, picks={**widget.picks, slot: part.picks_named(one)})
            else:
                widget = replace(widget.filled({slot: as_typed(signed_amount(one))}), typing=True)
        widget.given()  # which raises if it is unfinished
        return replace(widget, checked=widget.entered)

    def cleared(self, prefix: str = "") -> Self:
        """Without the entries whose names begin so: by default, those of the question on show."""
        prefix = prefix or self.prefix
        form = {name: text for name, text in self.form.items() if not name.startswith(prefix)}
        picks = {name: some for name, some in self.picks.items() if not name.startswith(prefix)}
        cleared = replace(self, form=form, picks=picks, focus="", moves=(), taking=False)
        return replace(cleared, checked=None, warned=None, hints=0, told=None)

    def unanswered(self) -> Self:
        return self.cleared(ANSWER)

    def update(self, event: Event) -> Self:
        """Doing anything else closes the worked answer, and gives the felt back to the reader."""
        is_closed = self.told is not None and event.action not in _WHILE_TOLD
        return super(Asking, replace(self, told=None) if is_closed else self).update(event)

    def on_check(self, event: Event) -> Self:
        ready = self.with_fives_completed()
        try:
            given = ready.given()
        except Stud8Error as error:
            return replace(ready, focus=error.field, error=(error.field, str(error)))
        if self.left_in_the_middle and self.warned != self.entered:
            left = money(self.left_in_the_middle)
            said = f"{left} is still in the middle. Push it, or press again to leave it."
            return replace(self, warned=self.entered, error=(ANSWER, said))
        wrong = self.question.differences(given, self.question.answer)
        focus = self.slots[wrong[0]] if wrong else self.focus
        return replace(ready, checked=ready.entered, focus=focus)

    def effects(self, event: Event) -> Effects:
        """A miss is stored, so that Practice brings its mistake back."""
        if event.action != "check" or self.verdict is None or self.verdict.right:
            return super().effects(event)
        miss = attempt_at(self.question, self.verdict, event.now)
        return {**super().effects(event), "store": {miss.key: miss.stored}}

    @property
    def left_in_the_middle(self) -> Amount:
        """It may be an answer, or an unfinished one. Asking only if it's wrong would be a hint."""
        return 0 if self.typing or self.piles is None else sum(self.piles.middle)

    def on_again(self, event: Event) -> Self:
        """What was right stays, and so does typing."""
        wrong = [self.slots[part] for part in self.verdict.wrong_parts] if self.verdict else []
        picks = {slot: picks for slot, picks in self.picks.items() if slot not in wrong}
        is_misdivided = any(isinstance(p, Award) and self.slots[p] in wrong for p in self.slots)
        return replace(self, picks=picks, moves=() if is_misdivided else self.moves, checked=None)

    def on_hint(self, event: Event) -> Self:
        return replace(self, hints=min(self.hints + 1, len(self.question.hints())), checked=None)

    def spots(self) -> Sequence[Spot]:
        return scenes.spots_for(self.question)

    def picture(self, step: Step) -> h.Node:
        return scenes.picture(self.question, step)

    def _box(self, label: str, name: str, action: str, mode: str | None = "decimal") -> h.Element:
        is_wrong = self.verdict and any(self.slots[p] == name for p in self.verdict.wrong_parts)
        invalid = bool(is_wrong) or self.error[0] == name
        return controls.text_field(
            label,
            name,
            self.typed(name),
            aria_invalid=controls.invalid(invalid),
            inputmode=mode,
            data_enter=action,
        )

    def _reply(self) -> Reply:
        verdict = self.verdict
        fields = {  # a phone's number pad has no minus sign
            part: self._box(part.label, slot, "check", None if isinstance(part, Net) else "decimal")
            for part, slot in self.slots.items()
            if self.is_typed(part)
        }
        taking = self.taking and [
            h.div(".s8-taking", data_grab=True)[self._box("Take out", TAKE, "take")],
            button("Take", "take"),
            button("Cancel", "taking"),
        ]
        return Reply(
            self.slots,
            {part: self.picked(part) for part in self.slots},
            self.focused,
            fields,
            self.question.answer if verdict else None,
            self.given() if verdict else None,
            verdict.wrong_parts if verdict else (),
            self.piles,
            taking,
        )

    def _other_miss(self, wrong: Sequence[AnyPart]) -> h.Node:
        """The cards show one half at a time, so a button leads on to the next that is wrong."""
        if len(wrong) < 2 or self.focused not in wrong or not isinstance(self.focused, Winners):
            return None
        part = wrong[(wrong.index(self.focused) + 1) % len(wrong)]
        return button(f"See {part.label.lower()}", "focus", self.slots[part], data_key="other")

    def feedback(self) -> h.Node:
        if self.error[0].startswith(ANSWER):
            return problem(self.error[1])
        if self.told is not None:
            return None
        if verdict := self.verdict:
            again = button("Try again", "again")
            return verdicts.feedback(
                self.question, verdict, self._other_miss(verdict.wrong_parts), again
            )
        hints = self.question.hints()[: self.hints]
        if hints:
            return verdicts.box("", f"Hint {len(hints)}", hints[-1])
        return None

    @property
    def is_tall(self) -> bool:
        """With more than three hands, the buttons stay in view while the felt scrolls."""
        if isinstance(self.question, TableQuestion):
            return len(self.question.hand.seats) > 6
        return sum(bool(spot.cards) for spot in self.spots()) > 3

    def main_buttons(self, beside: h.Node) -> h.Node:
        is_right = bool(self.verdict and self.verdict.right)
        return [
            button("Check", "check", primary=not is_right, data_focus=True),
            beside,
            button("Hint", "hint", enabled=self.hints < len(self.question.hints())),
        ]

    def asked(
        self,
        *more: h.Node,
        key: str = "",
        steps: h.Node = None,
        summary: str = "Worked answer",
        felt: h.Node = None,
    ) -> h.Element:
        """The whole question, with `more` buttons. When `key` changes it is brought into view.

        With no `summary` it has no worked answer.
        """
        question, step = self.question, self.step_told
        scene = scenes.to_answer(question, self._reply(), self.spots())
        buttons = h.div(".s8-bar.s8-main")[self.main_buttons(scene.beside), more]
        looks = {"s8-question": True, "s8-tall": self.is_tall}
        return h.div(class_=looks, data_show=(self.is_tall and key) or None)[
            h.div(".s8-asking", data_show=key or None)[
                title(question.prompt, data_say=True, data_key=key),
                steps,
            ],
            self.picture(step) if step else felt or scene.felt,
            h.div(".s8-dock")[
                h.div(".s8-controls", data_show=key or None)[not step and scene.tools, buttons],
                h.div(".s8-message")[self.feedback()],
                summary and self.worked(summary),
            ],
        ]

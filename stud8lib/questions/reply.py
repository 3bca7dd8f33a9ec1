"""The reader's answer as it is given: taps, typing and moves of chips, and then its marking."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, NamedTuple, Self

import htpy as h

from stud8lib.coach.story import Step
from stud8lib.game.chips import Amount, as_typed, money, signed_amount
from stud8lib.game.errors import IllegalInput, Stud8Error, located, quote
from stud8lib.game.words import listed
from stud8lib.questions.base import Question, Verdict
from stud8lib.questions.parts import (
    Answer,
    AnyPart,
    Award,
    Choice,
    Five,
    Net,
    Number,
    Picks,
    Piles,
    Winners,
    YesOrNo,
)
from stud8lib.views.controls import button, invalid, text_field
from stud8lib.views.interaction import Event, kept

ANSWER = "answer"
TAKE = f"{ANSWER}-take"


class Response(NamedTuple):
    """`answer` has a value under each part's label, and `verdict` is None until it's marked."""

    answer: dict[str, Any]
    verdict: Verdict | None


@dataclass(frozen=True, kw_only=True)
class Entries:
    """What a widget holds of an answer. Numbers are typed, so those are in its `form`."""

    picks: Mapping[str, Picks] = kept({})
    focus: str = kept("")  # the slot of the part that the cards are about just now
    moves: tuple[str, ...] = kept(())  # see `Piles.after`
    typing: bool = kept(False)  # whether awards are typed instead of pushed
    taking: bool = False
    checked: tuple[object, ...] | None = kept(None)  # the entries as they were last marked
    warned: tuple[object, ...] | None = None  # and when chips were last left in the middle
    misses: int = kept(0)
    hints: int = kept(0)  # 1 once the hint has been asked for, and 2 once the answer has
    told: int | None = kept(None)  # the step on show, while the worked answer is open


@dataclass(frozen=True, kw_only=True)
class Reply(Entries):
    """Those entries, read as the answer to one question."""

    question: Question
    worked: Question  # whose worked answer is on offer. It is usually the same one
    prefix: str  # what the names of this question's entries begin with
    form: Mapping[str, str]
    error: tuple[str, str]

    def typed(self, name: str) -> str:
        return self.form.get(name, "")

    @cached_property
    def slots(self) -> dict[AnyPart, str]:
        """The name under which each part's entry is kept."""
        return {part: f"{self.prefix}{index}" for index, part in enumerate(self.question.parts)}

    def picked(self, part: AnyPart) -> Picks:
        return self.picks.get(self.slots[part], ())

    @property
    def focused(self) -> AnyPart:
        return next((p for p in self.slots if self.slots[p] == self.focus), self.question.parts[0])

    @cached_property
    def piles(self) -> Piles | None:
        untouched = self.question.piles
        return untouched and reduce(Piles.after, self.moves, untouched)

    def is_typed(self, part: AnyPart) -> bool:
        return self.typing if isinstance(part, Award) else isinstance(part, Number)

    def _entry(self, part: AnyPart) -> object:
        if self.is_typed(part):
            return self.typed(self.slots[part]).strip()
        return money(self.piles.stacks.get(part.label, 0)) if self.piles else self.picked(part)

    @property
    def entered(self) -> tuple[object, ...]:
        return tuple(map(self._entry, self.slots))

    def given(self) -> Answer:
        """The reader's answer. One that is unfinished or unreadable raises, and so costs no try."""
        if self.piles and not self.typing and not self.piles.stacks:
            raise IllegalInput("Give the chips to the winners first.", ANSWER)
        given = dict[AnyPart, object]()
        for part, slot in self.slots.items():
            with located(slot):
                if isinstance(part, Choice):
                    given[part] = part.read(self.picked(part))
                elif isinstance(part, Number) and part in self.question.parts_due(given):
                    given[part] = self._number(part)
        return given

    def _number(self, part: Number) -> Amount:
        if self.piles and not self.is_typed(part):
            return self.piles.stacks.get(part.label, 0)
        text = self.typed(self.slots[part])
        return (
            0
            if isinstance(part, Award) and not text.strip() and self._is_all_given()
            else part.read(text)
        )

    def _is_all_given(self) -> bool:
        """Once every chip has been typed, an empty box plainly means nothing."""
        awards = [part for part in self.slots if isinstance(part, Award) and self._entry(part)]
        typed: Amount = 0
        for part in awards:
            with located(self.slots[part]):
                typed += part.read(self.typed(self.slots[part]))
        return self.question.piles is not None and typed == sum(self.question.piles.middle)

    @cached_property
    def verdict(self) -> Verdict | None:
        """The marking, for as long as the answer stays as it was marked."""
        if self.checked != self.entered:
            return None
        known, entry = self.question.verdicts, ("entered", self.checked)
        if entry not in known:
            known[entry] = self.question.mark(self.given())
        return known[entry]

    @property
    def left_in_the_middle(self) -> Amount:
        """It may be an answer, or an unfinished one. Asking only if it's wrong would be a hint."""
        return 0 if self.typing or self.piles is None else sum(self.piles.middle)

    @property
    def wrong(self) -> Sequence[AnyPart]:
        return self.verdict.wrong_parts if self.verdict else ()

    @property
    def is_right(self) -> bool:
        return bool(self.verdict and self.verdict.right)

    @property
    def is_over(self) -> bool:
        """Whether the right answer is on show. A first miss usually gets another try."""
        is_last_try = self.misses != 1 or self.question.has_two_answers
        return self.is_right or (self.verdict is not None and is_last_try)

    @property
    def is_done(self) -> bool:
        return self.is_over or self.hints > 1

    @cached_property
    def steps(self) -> list[Step]:
        """The worked answer, and then how the reader's likely mistake goes wrong here."""
        steps = self.worked.steps
        if not (self.verdict and self.verdict.cause):
            return steps
        mistake = self.verdict.mistakes[0]
        return [*steps, replace(steps[-1], sentence=mistake.explanation, title=self.verdict.cause)]

    @property
    def step_told(self) -> Step | None:
        return None if self.told is None else self.steps[min(self.told, len(self.steps) - 1)]

    # From Python

    @property
    def response(self) -> Response:
        return Response({part.label: one for part, one in self.given().items()}, self.verdict)

    def with_answer(self, given: Any) -> Self:
        """Give an answer and check it: by label, or alone if there is one part. None clears it."""
        if isinstance(given, Response):
            answered = self.with_answer(given.answer)
            return answered if given.verdict else replace(answered, checked=None)
        picks, form = {}, {}
        if given is None or given == {}:
            return self.cleared()
        parts = {part.label: part for part in self.slots}
        if not isinstance(given, Mapping):
            given = {next(iter(parts)): given}
        for label, one in given.items():
            if label not in parts:
                raise IllegalInput(f"There's no {quote(label)} to answer, only {listed(parts)}.")
            part = parts[label]
            if isinstance(part, Choice):
                picks[self.slots[part]] = part.picks_named(one)
            else:
                form[self.slots[part]] = as_typed(signed_amount(one))
        reply = self.cleared()
        reply = replace(reply, picks={**reply.picks, **picks}, form={**reply.form, **form})
        reply = replace(reply, typing=self.typing or bool(form))
        reply.given()  # which raises if it is unfinished
        return replace(reply, checked=reply.entered)

    def cleared(self) -> Self:
        form = {name: text for name, text in self.form.items() if not name.startswith(self.prefix)}
        picks = {name: one for name, one in self.picks.items() if not name.startswith(self.prefix)}
        blank = Entries(picks=picks, typing=self.typing)
        return replace(self, form=form, **vars(blank))

    # Events

    def with_fives_completed(self) -> Self:
        """On moving on, two cards that were tapped become the five that they leave."""
        fives = {
            s: p.completed(self.picked(p)) for p, s in self.slots.items() if isinstance(p, Five)
        }
        return replace(self, picks={**self.picks, **fives})

    def _without_wrong_winners(self) -> Self:
        """A pick that has been crossed out mustn't come back unnoticed, and cost the last try."""
        standing = {
            slot: tuple(one for one in self.picked(part) if self.grade(part, one) != "wrong")
            for part, slot in self.slots.items()
            if isinstance(part, Winners)
        }
        return replace(self, picks={**self.picks, **standing}, checked=None)

    def on_choose(self, event: Event) -> Self:
        slot, *numbers = event.value.split()
        part = next((part for part in self.slots if self.slots[part] == slot), None)
        tapped = tuple(map(int, numbers))
        if not isinstance(part, Choice) or max(tapped) >= len(part.options) or self.is_over:
            return self  # it's too late, or the click waited while the question changed
        if self.verdict and isinstance(part, Winners) and not self.question.is_answered_by(tapped):
            ready = self._without_wrong_winners()
            return ready if self.grade(part, tapped[0]) == "wrong" else ready.on_choose(event)
        before = self if part == self.focused else self.with_fives_completed()
        with located(slot):
            is_whole = self.question.is_answered_by(tapped)
            picks = tapped if is_whole else part.toggled(before.picked(part), tapped[0])
        picks = tuple(sorted(picks)) if isinstance(part, Winners) else picks
        is_high_done = isinstance(part, Five) and part.side == "high" and len(picks) == 5
        parts = list(self.slots)
        low = parts[parts.index(part) + 1] if is_high_done else None
        focus = self.slots[low] if low and not self.picked(low) else slot
        return replace(before, picks={**before.picks, slot: picks}, focus=focus)

    @property
    def is_one_tap(self) -> bool:
        return self.question.is_answered_by(self.picked(self.question.parts[0]))

    def on_focus(self, event: Event) -> Self:
        return replace(self.with_fives_completed(), focus=event.value)

    def on_move(self, event: Event) -> Self:
        return self._moved(event.value)

    def on_take(self, event: Event) -> Self:
        return self._moved(f"take {self.typed(TAKE)}")

    def _moved(self, move: str) -> Self:
        if self.piles is None or self.is_over:
            return self
        with located(ANSWER):
            self.piles.after(move)
        return replace(self, moves=(*self.moves, move), taking=False)

    def on_taking(self, event: Event) -> Self:
        opened = replace(self, taking=not self.taking)
        return opened if self.taking else replace(opened, form={**self.form, TAKE: ""})

    def on_undo_move(self, event: Event) -> Self:
        """Picking a pile up is not a move worth undoing."""
        if self.is_over:
            return self
        made = [index for index, move in enumerate(self.moves) if not move.startswith("hold")]
        return replace(self, moves=self.moves[: made[-1]] if made else ())

    def on_typing(self, event: Event) -> Self:
        return replace(self, typing=not self.typing)

    def on_check(self, event: Event) -> Self:
        if self.verdict:
            return self
        ready = self.with_fives_completed()
        try:
            given = ready.given()
        except Stud8Error as error:
            return replace(ready, focus=error.field, error=(error.field, str(error)))
        if self.left_in_the_middle and self.warned != self.entered:
            left = money(self.left_in_the_middle)
            said = f"There's still {left} in the middle. Give it out, or press Answer to leave it."
            return replace(self, warned=self.entered, error=(ANSWER, said))
        wrong = self.question.differences(given, self.question.answer)
        focus = self.slots[wrong[0]] if wrong else self.focus
        return replace(ready, checked=ready.entered, focus=focus, misses=self.misses + bool(wrong))

    def on_again(self, event: Event) -> Self:
        """What was right stays, and so does typing."""
        if self.is_over:
            return self
        wrong = [self.slots[part] for part in self.wrong]
        picks = {slot: picks for slot, picks in self.picks.items() if slot not in wrong}
        is_misdivided = any(isinstance(part, Award) for part in self.wrong)
        moves, focus = () if is_misdivided else self.moves, wrong[0] if wrong else self.focus
        return replace(self, picks=picks, moves=moves, focus=focus, checked=None)

    def on_hint(self, event: Event) -> Self:
        """The reader's chips stay where they've put them."""
        return replace(self.on_again(event), moves=self.moves, hints=self.hints or 1)

    def on_tell(self, event: Event) -> Self:
        return replace(self, told=0, hints=2) if event.value else replace(self, told=None)

    def on_turn(self, event: Event) -> Self:
        told = (self.told or 0) + int(event.value)
        return replace(self, told=min(max(told, 0), len(self.steps) - 1))

    # Controls, for a question's scene

    def field(self, label: str, name: str, action: str, mode: str | None = "decimal") -> h.Element:
        is_wrong = self.error[0] == name or any(self.slots[part] == name for part in self.wrong)
        return text_field(
            label,
            name,
            self.typed(name),
            aria_invalid=invalid(is_wrong),
            inputmode=mode,
            readonly=self.is_over,
            data_enter=action,
        )

    def box(self, part: AnyPart) -> h.Element:
        mode = None if isinstance(part, Net) else "decimal"  # a phone's number pad has no minus
        return self.field(part.label, self.slots[part], "check", mode)

    def grade(self, part: Choice[Any], option: int) -> str:
        """`right`, `wrong` or `missed` once marked; empty for an option that was rightly left."""
        if not self.verdict or part not in self.given():
            return ""
        is_picked = option in self.picked(part)
        if part not in self.wrong:
            return "right" if is_picked else ""
        if not (is_picked or self.is_over):
            return ""
        is_due = option in part.picks_for(self.question.answer[part])
        if is_picked:
            return "wrong" if not is_due else "right" if self.is_over else ""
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
            pressed=option in self.picked(part),
            look=f"{look} s8-{grade}" if grade else look,
            aria_label=", ".join(filter(None, [name or text, said])),
        )

    def tab(
        self, parts: Sequence[AnyPart], text: str, look: str = "", prompt: str | None = None
    ) -> h.Element:
        """A button that turns the cards to the first of these parts that is wrong, if any is."""
        wrong = [part for part in parts if part in self.wrong]
        sign = "" if self.verdict is None else "✗ " if wrong else "✓ "
        return button(
            sign + text,
            "focus",
            self.slots[(wrong or parts)[0]],
            pressed=self.focused in parts,
            look=f"s8-pill {'s8-wrong' if wrong else look}",
            data_key=text,
            data_prompt=prompt,
        )

    def pills(self, part: YesOrNo) -> h.Element:
        options = [self.option(part, n, text, "s8-pill") for n, text in enumerate(part.options)]
        return h.div(".s8-pills", role="group", aria_label=part.label)[options]

    def tie(self, part: Winners) -> h.Element:
        """With two hands, one tap says that they tie."""
        is_due = self.is_over and len(self.question.answer[part]) == 2
        look = "s8-pill s8-low s8-missed" if is_due and not self.is_right else "s8-pill s8-low"
        pressed = len(self.picked(part)) == 2
        return button("It's a tie", "choose", f"{self.slots[part]} 0 1", pressed=pressed, look=look)

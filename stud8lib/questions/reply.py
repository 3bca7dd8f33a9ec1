"""The reader's answer as it is given: taps, typing and moves of chips, and then its marking."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, reduce
from typing import Any, Self

from stud8lib.coach.story import Step
from stud8lib.game.chips import Amount, money
from stud8lib.game.errors import IllegalInput, Stud8Error, located
from stud8lib.questions.base import Question, Verdict
from stud8lib.questions.parts import (
    Answer,
    AnyPart,
    Award,
    Choice,
    Five,
    Number,
    Picks,
    Piles,
    Winners,
)
from stud8lib.questions.written import Written, verdict_on, written
from stud8lib.views.interaction import Event, kept

ANSWER = "answer"
TAKE = f"{ANSWER}-take"


HINTED, TOLD = 1, 2  # how much help has been asked for


class Phase(Enum):
    ANSWERING = auto()  # nothing has been marked, or the answer has changed since
    MISSED = auto()  # it's wrong, and there's another try to come
    WRONG = auto()  # it's wrong, and that was the last try
    RIGHT = auto()


@dataclass(frozen=True, kw_only=True)
class Entries:
    """What a widget holds of an answer. Numbers are typed, so those are in its `form`."""

    picks: Mapping[str, Picks] = kept({})
    focus: str = kept("")  # the slot of the part that the cards are about just now
    moves: tuple[str, ...] = kept(())  # see `Piles.after`
    typing: bool = kept(False)  # whether awards are typed instead of pushed
    taking: bool = False
    checked: Written | None = kept(None)  # the entries as they were last marked
    warned: Written | None = None  # and when chips were last left in the middle
    misses: int = kept(0)
    hints: int = kept(0)  # or HINTED, or TOLD
    told: int | None = kept(None)  # the step on show, while the worked answer is open


@dataclass(frozen=True, kw_only=True)
class Reply(Entries):
    """Those entries, read as the answer to one question."""

    question: Question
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

    def _entry(self, part: AnyPart) -> Picks | str:
        if self.is_typed(part):
            return self.typed(self.slots[part]).strip()
        return money(self.piles.stacks.get(part.label, 0)) if self.piles else self.picked(part)

    @property
    def entered(self) -> Written:
        """What's there for each part so far, whether or not it makes a whole answer."""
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
        is_nothing = isinstance(part, Award) and not text.strip() and self._is_all_given()
        return 0 if is_nothing else part.read(text)

    def _is_all_given(self) -> bool:
        """Whether the typed amounts use up every chip, so that an empty box must mean 0."""
        awards = [part for part in self.slots if isinstance(part, Award) and self._entry(part)]
        typed: Amount = 0
        for part in awards:
            with located(self.slots[part]):
                typed += part.read(self.typed(self.slots[part]))
        return self.question.piles is not None and typed == sum(self.question.piles.middle)

    @cached_property
    def verdict(self) -> Verdict | None:
        """The marking, for as long as the answer stays as it was marked."""
        is_marked = self.checked == self.entered
        return verdict_on(self.question, written(self.given())) if is_marked else None

    @property
    def left_in_the_middle(self) -> Amount:
        """The chips that haven't been pushed to anyone.

        We ask about them even if the answer is right, or the asking would be a hint.
        """
        return 0 if self.typing or self.piles is None else sum(self.piles.middle)

    @property
    def wrong(self) -> Sequence[AnyPart]:
        return self.verdict.wrong_parts if self.verdict else ()

    @cached_property
    def phase(self) -> Phase:
        """A first miss gets another try, unless there were only two answers to choose from."""
        if self.verdict is None:
            return Phase.ANSWERING
        if self.verdict.right:
            return Phase.RIGHT
        has_another_try = self.misses == 1 and not self.question.has_two_answers
        return Phase.MISSED if has_another_try else Phase.WRONG

    @property
    def is_over(self) -> bool:
        """Whether the right answer is on show, so that there are no more tries."""
        return self.phase in (Phase.RIGHT, Phase.WRONG)

    @property
    def is_done(self) -> bool:
        """Whether it counts as answered, which it also does once the reader has been told."""
        return self.is_over or self.hints == TOLD

    @property
    def is_tried(self) -> bool:
        """Whether it counts towards finishing a chapter, which a wrong answer does too."""
        return self.is_done or self.misses > 0

    @cached_property
    def steps(self) -> list[Step]:
        """The worked answer, and then how the reader's likely mistake goes wrong here."""
        steps = self.question.steps
        if not (self.verdict and self.verdict.cause):
            return steps
        mistake = self.verdict.mistakes[0]
        return [*steps, replace(steps[-1], sentence=mistake.explanation, title=self.verdict.cause)]

    @property
    def step_told(self) -> Step | None:
        return None if self.told is None else self.steps[min(self.told, len(self.steps) - 1)]

    def grade(self, part: Choice[Any], option: int) -> str:
        """`right`, `wrong` or `missed` once marked; empty for an option that was rightly left."""
        if self.phase is Phase.ANSWERING or part not in self.given():
            return ""
        is_picked = option in self.picked(part)
        if is_picked and part not in self.wrong:
            return "right"
        if not (is_picked or self.is_over):
            return ""
        is_due = option in part.right_picks(self.question.answer[part])
        if is_picked:
            return "wrong" if not is_due else "right" if self.is_over else ""
        return "" if not is_due else "missed" if part in self.wrong else "right"

    def with_written(self, entries: Written) -> Self:
        """Put this answer in place of the reader's, and mark it. A blank one clears theirs."""
        form = {name: text for name, text in self.form.items() if not name.startswith(self.prefix)}
        picks = {name: one for name, one in self.picks.items() if not name.startswith(self.prefix)}
        given = [
            (slot, one) for slot, one in zip(self.slots.values(), entries, strict=False) if one
        ]
        typed = {slot: one for slot, one in given if isinstance(one, str)}
        picks |= {slot: one for slot, one in given if isinstance(one, tuple)}
        fresh = Entries(picks=picks, typing=self.typing or bool(typed))
        reply = replace(self, form=form | typed, **vars(fresh))
        if not given:
            return reply
        reply.given()  # which raises if it's unfinished
        return replace(reply, checked=reply.entered)

    # Events

    def with_fives_completed(self) -> Self:
        """Turn any two cards that were tapped to be left out into the other five."""
        fives = {
            s: p.completed(self.picked(p)) for p, s in self.slots.items() if isinstance(p, Five)
        }
        return replace(self, picks={**self.picks, **fives})

    def _without_wrong_winners(self) -> Self:
        """Drop the picks that were crossed out, so that they can't cost the last try too."""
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
        is_whole = self.question.is_answered_by(tapped)
        if self.phase is Phase.MISSED and isinstance(part, Winners) and not is_whole:
            ready = self._without_wrong_winners()
            return ready if self.grade(part, tapped[0]) == "wrong" else ready.on_choose(event)
        before = self if part == self.focused else self.with_fives_completed()
        with located(slot):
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
        """Undo the last cut or push. Just picking a pile up doesn't count as a move."""
        if self.is_over:
            return self
        made = [index for index, move in enumerate(self.moves) if not move.startswith("hold")]
        return replace(self, moves=self.moves[: made[-1]] if made else ())

    def on_typing(self, event: Event) -> Self:
        return replace(self, typing=not self.typing)

    def on_check(self, event: Event) -> Self:
        if self.phase is not Phase.ANSWERING:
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
        marked = replace(ready, checked=ready.entered)
        if wrong := self.question.differences(given, self.question.answer):
            return replace(marked, focus=self.slots[wrong[0]], misses=self.misses + 1)
        return marked

    def on_again(self, event: Event) -> Self:
        """Clear what was wrong. A winner who was rightly picked stays, and so does typing."""
        if self.is_over:
            return self
        wrong = [self.slots[part] for part in self.wrong]
        redone = [self.slots[part] for part in self.wrong if not isinstance(part, Winners)]
        standing = self._without_wrong_winners().picks
        picks = {slot: picks for slot, picks in standing.items() if slot not in redone}
        is_misdivided = any(isinstance(part, Award) for part in self.wrong)
        moves, focus = () if is_misdivided else self.moves, wrong[0] if wrong else self.focus
        return replace(self, picks=picks, moves=moves, focus=focus, checked=None)

    def on_hint(self, event: Event) -> Self:
        """Show the hint, and start another try with the chips left where they are."""
        return replace(self.on_again(event), moves=self.moves, hints=self.hints or HINTED)

    def on_tell(self, event: Event) -> Self:
        return replace(self, told=0, hints=TOLD) if event.value else replace(self, told=None)

    def on_turn(self, event: Event) -> Self:
        told = (self.told or 0) + int(event.value)
        return replace(self, told=min(max(told, 0), len(self.steps) - 1))

"""The part of a widget that holds an answer as it is given: taps, typing and moves of chips."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Self

from stud8lib.coach.piles import Piles, in_the_middle, untouched
from stud8lib.coach.questions.base import Question
from stud8lib.coach.questions.parts import Answer, AnyPart, Award, Choice, Five, Number, Picks
from stud8lib.coach.questions.pots import DividePot
from stud8lib.game.chips import Amount, money
from stud8lib.game.errors import IllegalInput, located
from stud8lib.widgets.base import Event, Widget, kept

ANSWER = "answer"
TAKE = f"{ANSWER}-take"


@dataclass(frozen=True, kw_only=True)
class Entries(Widget):
    picks: Mapping[str, Picks] = kept({})  # numbers are typed, so are in `form`
    focus: str = kept("")  # the slot of the part that the cards are about just now
    moves: tuple[str, ...] = kept(())  # see `Piles.after`
    typing: bool = kept(False)  # whether awards are typed instead of pushed
    taking: bool = False

    @property
    def question(self) -> Question:
        raise NotImplementedError

    @property
    def prefix(self) -> str:
        """What this question's slots begin with."""
        return f"{ANSWER}:"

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
        if not isinstance(self.question, DividePot):
            return None
        return reduce(Piles.after, self.moves, untouched(self.question.showdown))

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
            raise IllegalInput("Push the chips to the seats first, or press Type.", ANSWER)
        given = dict[AnyPart, object]()
        for part, slot in self.slots.items():
            with located(slot):
                if isinstance(part, Choice):
                    given[part] = part.read(self.picked(part))
                elif isinstance(part, Number) and part in self.question.asked(given):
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
        question = self.question
        typed: Amount = 0
        for part in awards:
            with located(self.slots[part]):
                typed += part.read(self.typed(self.slots[part]))
        return isinstance(question, DividePot) and typed == in_the_middle(question.showdown)

    def with_fives_completed(self) -> Self:
        """On moving on, two cards that were tapped become the five that they leave."""
        fives = {
            s: p.completed(self.picked(p)) for p, s in self.slots.items() if isinstance(p, Five)
        }
        return replace(self, picks={**self.picks, **fives})

    def on_choose(self, event: Event) -> Self:
        slot, _, number = event.value.partition(" ")
        part = next((part for part in self.slots if self.slots[part] == slot), None)
        if not isinstance(part, Choice) or int(number) >= len(part.options):
            return self  # a click that waited while the question changed
        before = self if part == self.focused else self.with_fives_completed()
        with located(slot):
            picks = part.toggled(before.picked(part), int(number))
        is_high_done = isinstance(part, Five) and part.side == "high" and len(picks) == 5
        parts = list(self.slots)
        low = parts[parts.index(part) + 1] if is_high_done else None
        focus = self.slots[low] if low and not self.picked(low) else slot
        return replace(before, picks={**before.picks, slot: picks}, focus=focus)

    def on_focus(self, event: Event) -> Self:
        return replace(self.with_fives_completed(), focus=event.value)

    def on_move(self, event: Event) -> Self:
        return self._moved(event.value)

    def on_take(self, event: Event) -> Self:
        return self._moved(f"take {self.typed(TAKE)}")

    def _moved(self, move: str) -> Self:
        if self.piles is None:
            return self
        with located(ANSWER):
            self.piles.after(move)
        return replace(self, moves=(*self.moves, move), taking=False)

    def on_taking(self, event: Event) -> Self:
        opened = replace(self, taking=not self.taking)
        return opened if self.taking else opened.filled({TAKE: ""})

    def on_undo_move(self, event: Event) -> Self:
        """Picking a pile up is not a move worth undoing."""
        made = [index for index, move in enumerate(self.moves) if not move.startswith("hold")]
        return replace(self, moves=self.moves[: made[-1]] if made else ())

    def on_typing(self, event: Event) -> Self:
        return replace(self, typing=not self.typing)

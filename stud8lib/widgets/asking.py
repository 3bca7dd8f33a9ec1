"""What a widget that asks a question has, and the simplest one, which does nothing else."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import htpy as h

from stud8lib.game.chips import Amount
from stud8lib.game.errors import Stud8Error, expect
from stud8lib.practice import drills
from stud8lib.practice.drills import Drill, seed_at
from stud8lib.practice.fingerprints import fingerprint
from stud8lib.practice.progress import attempt_at
from stud8lib.questions.base import Question, Verdict
from stud8lib.questions.reply import ANSWER, Entries, Reply
from stud8lib.questions.written import written_from_python
from stud8lib.views.controls import bar, button
from stud8lib.views.houses import how_they_differ
from stud8lib.views.interaction import Event, kept, live
from stud8lib.widgets.base import Widget
from stud8lib.widgets.question_view import answer_fold, question_view
from stud8lib.widgets.records import Work, kept_fields

_NO_ENTRIES = Entries()


class Response(NamedTuple):
    """`answer` has a value under each part's label, and `verdict` is None until it's marked."""

    answer: dict[str, Any]
    verdict: Verdict | None


@dataclass(frozen=True, kw_only=True)
class Asking(Widget):
    """It holds the reader's answer so far. Any event that it has no method for goes to `reply`."""

    entries: Entries = _NO_ENTRIES

    @property
    def question(self) -> Question | None:
        """The one that's being asked just now, if any."""
        raise NotImplementedError

    @property
    def prefix(self) -> str:
        """How the names of this question's fields and picks begin."""
        return f"{ANSWER}:"

    @cached_property
    def _asked(self) -> Question | None:
        with suppress(Stud8Error):  # a paper that hasn't begun has no question yet
            return self.question
        return None

    @property
    def subject(self) -> str:
        return f"{fingerprint(self._asked):08x}"

    @cached_property
    def reply(self) -> Reply:
        assert self.question
        around: dict[str, Any] = {"prefix": self.prefix, "form": self.form, "error": self.error}
        return Reply(question=self.question, **around, **vars(self.entries))

    def with_reply(self, reply: Reply) -> Self:
        entries = Entries(**{one.name: getattr(reply, one.name) for one in fields(Entries)})
        return replace(self, entries=entries, form=reply.form, error=reply.error)

    def entering(self, **changes: Any) -> Self:
        return replace(self, entries=replace(self.entries, **changes))

    def unanswered(self) -> Self:
        form = {name: text for name, text in self.form.items() if not name.startswith(ANSWER)}
        return replace(self, form=form, entries=Entries(typing=self.entries.typing))

    @property
    def work(self) -> Work:
        return {**super().work, **kept_fields(self.entries)}

    def with_work(self, work: Work) -> Self:
        entered = self.entering(**{name: work[name] for name in kept_fields(self.entries)})
        return super(Asking, entered).with_work(work)

    @property
    def value(self) -> Any:
        try:
            answer = {part.label: one for part, one in self.reply.given().items()}
        except Stud8Error:  # it isn't finished
            return Response({}, None)
        return Response(answer, self.reply.verdict)

    def with_value(self, value: Any) -> Self:
        """Give an answer and have it marked. None clears it."""
        if value == self.value:
            return self
        if isinstance(value, Response):
            answered = self.with_value(value.answer)
            return answered if value.verdict else answered.entering(checked=None)
        reply = self.reply
        return self.with_reply(reply.with_written(written_from_python(reply.question, value)))

    # Events

    def update(self, event: Event) -> Self:
        """An open worked answer is put away once the reader does something else on the felt."""
        is_reading_on = event.is_passive or event.action in ("tell", "turn", "edit")
        widget = self if is_reading_on or self.entries.told is None else self.entering(told=None)
        return super(Asking, widget).update(event)

    def handled(self, event: Event) -> Self:
        if hasattr(self, event.handler):
            return super().handled(event)
        return self.with_reply(getattr(self.reply, event.handler)(event))

    def on_choose(self, event: Event) -> Self:
        chosen = self.with_reply(self.reply.on_choose(event))
        return chosen.on_check(event) if chosen.reply.is_one_tap else chosen

    def on_check(self, event: Event) -> Self:
        marked = self.with_reply(self.reply.on_check(event))
        verdict = not self.reply.verdict and marked.reply.verdict
        return marked.remembering(verdict, event.now) if verdict and not verdict.right else marked

    def on_again(self, event: Event) -> Self:
        """Start another try. If the reader has corrected a number already, this is that try."""
        is_corrected = self.entries.checked not in (None, self.reply.entered)
        return self.on_check(event) if is_corrected else self.with_reply(self.reply.on_again(event))

    def on_tell(self, event: Event) -> Self:
        return self.with_reply(self.reply.on_tell(event))

    def remembering(self, verdict: Verdict | None, now: int) -> Self:
        """Store a miss, so that Practice brings its mistake back."""
        miss = attempt_at(self.reply.question, verdict, now)
        return self.doing(store={miss.key: miss.stored}) if miss.topic else self

    # What goes with the question

    def menu_parts(self) -> list[h.Node]:
        """The question's house rules and, while there are chips to push, a way to type instead."""
        if self._asked is None:
            return super().menu_parts()
        label = "Use the chips" if self.entries.typing else "Type the amounts"
        has_chips = self._asked.piles is not None and not self.reply.is_over
        typing = has_chips and bar(button(label, "typing"))
        return [typing, *super().menu_parts(), how_they_differ([self._asked.house])]

    def folded(self) -> h.Node:
        return answer_fold(self._asked) if self._asked else None


@dataclass(frozen=True)
class Ask(Asking):
    kind = "ask"
    given_question: Question

    @property
    def question(self) -> Question:
        return self.given_question

    @property
    def setting(self) -> object:
        return self.question

    @property
    def on_paper(self) -> list[Question]:
        return [self.question]

    @property
    def is_finished(self) -> bool:
        return self.reply.is_tried

    @property
    def is_by_choosing(self) -> bool:
        return self.question.is_by_choosing

    def view(self) -> h.Node:
        return question_view(self.reply)


@dataclass(frozen=True)
class AskMore(Ask):
    """A drill's question, with a button that deals another on the same topic."""

    topic: str
    chip: Amount
    seed: str = kept("")  # of the one that was last dealt

    @cached_property
    def question(self) -> Question:
        first = self.given_question
        return (
            drills.drill(self.topic, self.seed, first.house, self.chip).question
            if self.seed
            else first
        )

    @property
    def setting(self) -> object:
        return self.given_question

    @property
    def is_by_choosing(self) -> bool:
        return False

    def on_deal(self, event: Event) -> Self:
        return replace(self.unanswered(), seed=str(seed_at(event.now, self.seed)))

    def view(self) -> h.Node:
        return question_view(self.reply, None, self.seed, button("Deal another", "deal"))


@live
def ask(drill: Drill, more: bool = False) -> Ask:
    """Ask a question from `s8.drill`, without scoring it. With `more`, the reader can deal others.

    >>> widgets.ask(s8.drill("which-low", seed="4-1"))
    """
    expect(drill, Drill, "a question from drill()")
    return AskMore(drill.question, drill.topic, drill.chip) if more else Ask(drill.question)

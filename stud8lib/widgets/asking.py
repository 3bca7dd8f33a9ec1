"""Putting questions on the felt: one alone, several in turn, or one at the end of a hand."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import htpy as h

from stud8lib.game.errors import Stud8Error, expect
from stud8lib.practice.drills import Drill
from stud8lib.questions.base import Question, Verdict
from stud8lib.questions.reply import ANSWER, Reply
from stud8lib.views.controls import (
    box,
    button,
    link_to,
    main_bar,
    note,
    onward_button,
    problem,
    stage,
    title,
)
from stud8lib.views.felt import Spot
from stud8lib.views.interaction import Event, kept, live
from stud8lib.widgets.base import Widget


def _miss(reply: Reply, verdict: Verdict) -> h.Element:
    """It keeps the right answer back while there's another try to come."""
    question, mistake = reply.question, verdict.mistakes[0] if verdict.mistakes else None
    in_view = [reply.focused] if reply.focused in reply.wrong else reply.wrong
    slip, *reasons = question.slips(reply.given(), in_view)
    headline = f"✗ {slip.removesuffix('.')}"
    if not reply.is_over:
        return box("wrong", headline, f"{verdict.cause} {mistake.truth}".strip() if mistake else "")
    why = " ".join(reasons).strip() or f"{question.working()[0]} {question.because}"
    return box(
        "wrong",
        headline,
        why,
        h.p(".s8-note", data_show=True)[verdict.cause, " ", link_to(mistake.section)]
        if mistake
        else None,
    )


def feedback(reply: Reply) -> h.Node:
    question, step = reply.question, reply.step_told
    if reply.error[0].startswith(ANSWER):
        return problem(reply.error[1])
    if step:
        count = f"{reply.steps.index(step) + 1} of {len(reply.steps)}" if reply.steps[1:] else ""
        where = note(" · ".join(filter(None, [count, step.title])), aria_current="step")
        return box("", reply.worked.point, step.sentence, where)
    if reply.is_right:
        return box("right", f"✓ {question.point}", question.because)
    if reply.verdict:
        return _miss(reply, reply.verdict)
    return box("", "Here's a hint", question.hint) if reply.hints == 1 else None


def paging(reply: Reply, at_the_end: h.Node) -> h.Element:
    """Through the worked answer. Back from its first step closes it."""
    at = reply.told or 0
    back = button("Back", *(("turn", "-1") if at else ("tell", "")), data_key="back")
    onward = button("Next", "turn", 1, primary=True, data_focus=True)
    return main_bar(back, onward if at + 1 < len(reply.steps) else at_the_end)


def _buttons(reply: Reply, onward: h.Node) -> h.Element:
    """One door to help, and one way on."""
    if reply.told is not None:
        return paging(reply, onward)
    if reply.hints or reply.is_over or not reply.question.hint:
        door = button("Show me why" if reply.is_over else "Show me the answer", "tell", "open")
    else:
        door = button("Show me", "hint")
    if reply.is_over:
        return main_bar(door, onward)
    if reply.verdict:
        return main_bar(door, button("Try again", "again", primary=True, data_focus=True))
    is_by_tap = reply.is_one_tap or (reply.question.is_answered_by((1,)) and not any(reply.entered))
    return main_bar(
        door, not is_by_tap and button("Answer", "check", primary=True, data_focus=True)
    )


def question_view(
    reply: Reply,
    onward: h.Node = None,
    key: str = "",
    steps: h.Node = None,
    spots: Sequence[Spot] = (),
    said: h.Node = None,
    buttons: h.Node = None,
) -> h.Element:
    """The whole question. When `key` changes, it is brought into view.

    `onward` is the button that leads on from it. `spots` and `buttons` replace the usual ones, and
    `said` goes after the verdict.
    """
    question, step = reply.question, reply.step_told
    scene = question.scene(reply, spots or question.spots())
    heading = h.div(".s8-asking")[title(question.prompt, data_say=True, data_key=key), steps]
    return stage(
        reply.worked.picture(step) if step else scene.felt,
        [not step and scene.tools, feedback(reply), said],
        buttons or _buttons(reply, onward or onward_button()),
        heading,
        data_show=key or None,
    )


@dataclass(frozen=True)
class Ask(Widget):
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
        return self.reply.is_done

    @property
    def is_by_choosing(self) -> bool:
        return self.question.is_by_choosing

    def view(self) -> h.Node:
        return question_view(self.reply)


@live
def ask(drill: Drill) -> Ask:
    """Ask a question from `s8.drill`, without scoring it.

    >>> widgets.ask(s8.drill("which-low", seed="4-1"))
    """
    expect(drill, Drill, "a question from drill()")
    return Ask(drill.question)


@dataclass(frozen=True, kw_only=True)
class Series(Widget):
    """Puts several questions in turn."""

    step: int = kept(0)
    solved: tuple[int, ...] = kept(())  # the steps that are done, rightly or not
    parked: Mapping[str, tuple[bool, tuple[str, ...]]] = kept({})  # other steps' typing and moves

    @property
    def questions(self) -> Sequence[Question]:
        raise NotImplementedError

    @property
    def question(self) -> Question:
        return self.questions[self.step]

    @property
    def prefix(self) -> str:
        return f"{ANSWER}{self.step}:"

    @property
    def is_finished(self) -> bool | None:
        return len(self.solved) == len(self.questions)

    @property
    def on_paper(self) -> Sequence[Question]:
        return self.questions

    def at_step(self, step: int) -> Self:
        """A step that was solved is shown with its verdict again."""
        step, entries = min(max(step, 0), len(self.questions) - 1), self.entries
        here = {str(self.step): (entries.typing, entries.moves)} if self.question.piles else {}
        parked = {**self.parked, **here}
        typing, moves = parked.get(str(step), (entries.typing, ()))
        moved = replace(self, step=step, parked=parked).entering(
            typing=typing,
            moves=moves,
            checked=None,
            warned=None,
            misses=0,
            hints=0,
            taking=False,
            told=None,
        )
        return moved.entering(checked=moved.reply.entered) if moved._is_right() else moved

    def unanswered(self) -> Self:
        return replace(super().unanswered(), step=0, solved=(), parked={})

    def _is_right(self) -> bool:
        try:
            is_solved = self.step in self.solved
            return is_solved and not self.question.differences(
                self.reply.given(), self.question.answer
            )
        except Stud8Error:
            return False

    def on_step(self, event: Event) -> Self:
        return self.at_step(int(event.value))

    def _noted(self) -> Self:
        is_new = self.reply.is_done and self.step not in self.solved
        return replace(self, solved=(*self.solved, self.step)) if is_new else self

    def on_check(self, event: Event) -> Self:
        return super().on_check(event)._noted()

    def on_tell(self, event: Event) -> Self:
        return super().on_tell(event)._noted()

    @property
    def next_step(self) -> int | None:
        """The next that is still to do, going round to any that were skipped."""
        count = len(self.questions)
        later = ((self.step + ahead) % count for ahead in range(1, count))
        return next((step for step in later if step not in self.solved), None)

    def onward(self) -> h.Element:
        if self.next_step is None:
            return onward_button()
        return button("Continue", "step", self.next_step, primary=True, data_focus=True)

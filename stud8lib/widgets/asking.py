"""Putting questions on the felt: one alone, several in turn, or one at the end of a hand."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import htpy as h
from markupsafe import Markup

from stud8lib.coach.mistakes.base import Mistake
from stud8lib.coach.story import Step
from stud8lib.game.errors import IllegalInput, Stud8Error, expect
from stud8lib.game.settlement import Settlement
from stud8lib.practice.drills import Drill
from stud8lib.questions.base import Question, Verdict
from stud8lib.questions.parts import Winners
from stud8lib.questions.reply import ANSWER, Reply
from stud8lib.questions.winners import WhoWins
from stud8lib.views.cards import prose
from stud8lib.views.controls import box, button, fold, lines, link_to, problem, title
from stud8lib.views.felt import Spot
from stud8lib.views.interaction import Event, kept, live
from stud8lib.views.showdown import paid_felt, pot_lines, ruling, totals
from stud8lib.widgets.base import Widget


def _words(step: Step) -> Markup:
    title = Markup("<small>{} </small>").format(step.title) if step.title else Markup()
    return title + prose(step.sentence)


def stepper(reply: Reply) -> h.Element:
    """Every step is in the page. The styles show just one, for as long as a host is running."""
    at, last = reply.told or 0, len(reply.worked.steps) - 1
    steps = [
        h.li(aria_current="step", data_say=index == reply.told)[_words(step)]
        if index == at
        else Markup("<li>{}</li>").format(_words(step))  # htpy is slow for so many
        for index, step in enumerate(reply.worked.steps)
    ]
    buttons = h.div(".s8-bar.s8-paging")[
        button("Back", "turn", -1, enabled=at > 0),
        button("Next", "turn", 1, enabled=at < last, primary=True),
        button(
            f"{at + 1} of {last + 1}",
            "all",
            pressed=reply.all_told,
            aria_label=f"{at + 1} of {last + 1}: list every step",
        ),
    ]
    shown = None if reply.told is None or reply.all_told else str(reply.told)
    return h.div(class_=["s8-story", {"s8-all": reply.all_told}], data_show=shown)[
        last > 0 and buttons, h.ol[steps]
    ]


def worked_fold(reply: Reply, summary: str) -> h.Element:
    return h.details(".s8-fold.s8-worked", data_do="tell", open=reply.told is not None)[
        h.summary[summary], stepper(reply)
    ]


def _other_miss(reply: Reply) -> h.Node:
    """The cards show one half at a time, so a button leads on to the next that is wrong."""
    wrong, focused = reply.wrong, reply.focused
    if len(wrong) < 2 or focused not in wrong or not isinstance(focused, Winners):
        return None
    part = wrong[(wrong.index(focused) + 1) % len(wrong)]
    return button(f"See {part.label.lower()}", "focus", reply.slots[part], data_key="other")


def _why(first: Mistake, others: list[Mistake]) -> h.Node:
    also = [h.li[h.b[f"{one.title}."], f" {one.truth} ", link_to(one.section)] for one in others]
    return [
        lines(first.evidence),
        h.p[first.elsewhere, " ", link_to(first.section)],
        bool(others) and [h.p["These lead to the same answer:"], h.ul(".s8-lines")[also]],
    ]


def _verdict_box(question: Question, verdict: Verdict, *buttons: h.Node) -> h.Element:
    """`buttons` are offered after a miss."""
    if verdict.right:
        return box("right", "✓ Right", question.working()[-1])
    why: h.Node
    if verdict.mistakes:
        first, *others = verdict.mistakes
        headline, sentence, why = first.title, first.truth, _why(first, others)
    else:
        headline, (sentence, *rest) = "Not quite", verdict.slips
        why = bool(rest) and lines(rest)
    after = h.div(".s8-after")[h.div(".s8-links")[buttons], why and fold("Why", why)]
    return box("wrong", f"✗ {headline}", sentence, after)


def feedback(reply: Reply) -> h.Node:
    if reply.error[0].startswith(ANSWER):
        return problem(reply.error[1])
    if reply.told is not None:
        return None
    if reply.verdict:
        again = button("Try again", "again")
        return _verdict_box(reply.question, reply.verdict, _other_miss(reply), again)
    hints = reply.question.hints()[: reply.hints]
    return box("", f"Hint {len(hints)}", hints[-1]) if hints else None


def question_view(
    reply: Reply,
    *more: h.Node,
    key: str = "",
    steps: h.Node = None,
    summary: str = "Worked answer",
    spots: Sequence[Spot] = (),
    felt: h.Node = None,
    said: h.Node = None,
    submit: h.Node = None,
    may_stick: bool = True,
) -> h.Element:
    """The whole question, with `more` buttons. When `key` changes it is brought into view.

    With no `summary` it has no worked answer. `spots`, `felt`, `said` and `submit` each take the
    place of the usual one.
    """
    question, step = reply.question, reply.step_told
    scene = question.scene(reply, spots or question.spots())
    buttons: h.Node = [submit, scene.beside]
    if submit is None:
        buttons = [
            button("Check", "check", primary=not reply.is_right, data_focus=True),
            scene.beside,
            button("Hint", "hint", enabled=reply.hints < len(question.hints())),
        ]
    is_tall = may_stick and (question.is_tall or sum(bool(spot.cards) for spot in spots) > 3)
    return h.div(class_=["s8-question", {"s8-tall": is_tall}], data_show=(is_tall and key) or None)[
        h.div(".s8-asking", data_show=key or None)[
            title(question.prompt, data_say=True, data_key=key), steps
        ],
        reply.worked.picture(step) if step else felt or scene.felt,
        h.div(".s8-dock")[
            h.div(".s8-controls", data_show=key or None)[
                not step and scene.tools, h.div(".s8-bar.s8-main")[buttons, more]
            ],
            h.div(".s8-message")[said or feedback(reply)],
            summary and worked_fold(reply, summary),
        ],
    ]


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
        return self.reply.is_right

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
    solved: tuple[int, ...] = kept(())
    parked: Mapping[str, tuple[bool, tuple[str, ...]]] = kept({})  # other steps' typing and moves

    @cached_property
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
            typing=typing, moves=moves, checked=None, warned=None, hints=0, taking=False, told=None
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

    def on_check(self, event: Event) -> Self:
        marked = super().on_check(event)
        is_new = marked.reply.is_right and self.step not in self.solved
        return replace(marked, solved=(*self.solved, self.step)) if is_new else marked


@dataclass(frozen=True, kw_only=True)
class Ending(Widget):
    """Has the reader read a showdown before its ledger opens."""

    opened: bool = kept(False)

    @property
    def settlement(self) -> Settlement | None:
        """The result, if the hand on show has reached its end."""
        raise NotImplementedError

    @property
    def question(self) -> WhoWins:
        if not (self.settlement and self.settlement.is_contested):
            raise IllegalInput("There is no showdown to read.")
        return WhoWins(self.settlement.showdown)

    def unanswered(self) -> Self:
        return replace(super().unanswered(), opened=False)

    def on_check(self, event: Event) -> Self:
        marked = super().on_check(event)
        return replace(marked, opened=self.opened or marked.reply.is_right)

    def on_open_ledger(self, event: Event) -> Self:
        return replace(self, opened=True).entering(checked=None)

    def ending(self, result: Settlement, spots: Sequence[Spot] | None = None) -> h.Node:
        """The showdown as a question and then, once it is answered or passed over, as paid."""
        paid = paid_felt(result, spots) if self.opened or not result.is_contested else None
        if not result.is_contested:
            return paid
        skip = button("Pay it", "open-ledger", enabled=not self.opened)
        return question_view(self.reply, skip, key="showdown", felt=paid)

    def ledger(self, result: Settlement, *after: h.Node) -> h.Node:
        is_open = self.opened or not result.is_contested
        return (
            is_open
            and h.div(".s8-ledger")[
                h.div(data_say=True, data_show=True)[pot_lines(result), after],
                totals(result),
                not result.is_contested and fold("Why", ruling(result)),
            ]
        )

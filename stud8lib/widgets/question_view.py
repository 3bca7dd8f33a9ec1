"""A question as the reader sees it: its felt, the verdict or the help, and its buttons."""

from collections.abc import Sequence

import htpy as h

from stud8lib.questions.base import Question, Verdict
from stud8lib.questions.reply import ANSWER, HINTED, Phase, Reply
from stud8lib.views.controls import (
    box,
    button,
    fold,
    lines,
    link_to,
    main_bar,
    note,
    onward_button,
    problem,
    stage,
    title,
)
from stud8lib.views.felt import Spot


def _miss(reply: Reply, verdict: Verdict) -> h.Element:
    """Say what's wrong and the likely cause. The right answer waits until the last try."""
    question, mistake = reply.question, verdict.mistakes[0] if verdict.mistakes else None
    in_view = [reply.focused] if reply.focused in reply.wrong else reply.wrong
    slip, *reasons = question.slips(reply.given(), in_view)
    headline = f"✗ {slip.removesuffix('.')}"
    if reply.phase is Phase.MISSED:
        return box("wrong", headline, f"{verdict.cause} {mistake.truth}".strip() if mistake else "")
    why = " ".join(reasons).strip() or f"{question.working()[0]} {question.because}"
    return box(
        "wrong",
        headline,
        question.worded(why),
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
        return box("", question.point, question.worded(step.sentence), where)
    if reply.phase is Phase.RIGHT:
        said = f"{question.quibble(reply)} {question.because}".strip()
        return box("right", f"✓ {question.point}", question.worded(said))
    if reply.verdict:
        return _miss(reply, reply.verdict)
    return box("", "Here's a hint", question.hint) if reply.hints == HINTED else None


def _paging(reply: Reply, at_the_end: h.Node) -> h.Element:
    """The buttons that step through a worked answer. Back from its first step closes it."""
    at = reply.told or 0
    back = button("Back", *(("turn", "-1") if at else ("tell", "")), data_key="back")
    onward = button("Next", "turn", 1, primary=True, data_focus=True)
    return main_bar(back, onward if at + 1 < len(reply.steps) else at_the_end)


def _buttons(reply: Reply, onward: h.Node) -> h.Element:
    """The two buttons under a question: one asks for help, and the other moves on."""
    if reply.told is not None:
        return _paging(reply, onward)
    if reply.hints or reply.is_over or not reply.question.hint:
        door = button("Show me why" if reply.is_over else "Show me the answer", "tell", "open")
    else:
        door = button("Show me", "hint")
    if reply.is_over:
        return main_bar(door, onward)
    if reply.phase is Phase.MISSED:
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
        question.picture(step) if step else scene.felt,
        [not step and scene.tools, feedback(reply), said],
        buttons or _buttons(reply, onward or onward_button()),
        heading,
        data_show=key or None,
    )


def answer_fold(question: Question) -> h.Node:
    return fold("Show the answer", lines(map(question.worded, question.working())))

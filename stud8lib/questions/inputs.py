"""The buttons and fields with which a question's scene takes the reader's answer."""

from collections.abc import Sequence
from typing import Any

import htpy as h

from stud8lib.questions.parts import AnyPart, Choice, Net, Winners, YesOrNo
from stud8lib.questions.reply import Phase, Reply
from stud8lib.views.controls import button, invalid, text_field


def field(reply: Reply, label: str, name: str, action: str, mode: str | None = "decimal") -> h.Node:
    """A field for a number. Pressing Enter in it sends the `action`."""
    is_wrong = reply.error[0] == name or any(reply.slots[part] == name for part in reply.wrong)
    return text_field(
        label,
        name,
        reply.typed(name),
        aria_invalid=invalid(is_wrong),
        inputmode=mode,
        readonly=reply.is_over,
        data_enter=action,
    )


def box(reply: Reply, part: AnyPart) -> h.Node:
    mode = None if isinstance(part, Net) else "decimal"  # a phone's number pad has no minus
    return field(reply, part.label, reply.slots[part], "check", mode)


def option(
    reply: Reply, part: Choice[Any], number: int, text: str, look: str, name: str = ""
) -> h.Node:
    """A button for one option, which shows its own grade by a sign as well as a colour."""
    grade = reply.grade(part, number)
    sign = {"right": "✓", "wrong": "✗", "missed": "→"}.get(grade)
    said = {"missed": "the answer"}.get(grade, grade)
    return button(
        [sign and h.span(".s8-sign-of")[sign], text],
        "choose",
        f"{reply.slots[part]} {number}",
        pressed=number in reply.picked(part),
        look=f"{look} s8-{grade}" if grade else look,
        aria_label=", ".join(filter(None, [name or text, said])),
    )


def tab(
    reply: Reply, parts: Sequence[AnyPart], text: str, look: str = "", prompt: str | None = None
) -> h.Node:
    """A button that turns the cards to the first of these parts that is wrong, if any is."""
    wrong = [part for part in parts if part in reply.wrong]
    sign = "" if reply.phase is Phase.ANSWERING else "✗ " if wrong else "✓ "
    return button(
        sign + text,
        "focus",
        reply.slots[(wrong or parts)[0]],
        pressed=reply.focused in parts,
        look=f"s8-pill {'s8-wrong' if wrong else look}",
        data_key=text,
        data_prompt=prompt,
    )


def pills(reply: Reply, part: YesOrNo) -> h.Element:
    options = [option(reply, part, n, text, "s8-pill") for n, text in enumerate(part.options)]
    return h.div(".s8-pills", role="group", aria_label=part.label)[options]


def tie(reply: Reply, part: Winners) -> h.Node:
    """A button that picks both of two hands, so that a tie takes one tap too."""
    is_missed = reply.phase is Phase.WRONG and len(reply.question.answer[part]) == 2
    look = "s8-pill s8-low s8-missed" if is_missed else "s8-pill s8-low"
    pressed = len(reply.picked(part)) == 2
    return button("It's a tie", "choose", f"{reply.slots[part]} 0 1", pressed=pressed, look=look)

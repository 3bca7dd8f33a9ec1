"""Giving each half to a seat with a marker."""

from collections.abc import Sequence
from dataclasses import replace

import htpy as h

from stud8lib.coach.questions.cards import WhichLow
from stud8lib.coach.questions.parts import NO_LOW, Winners
from stud8lib.coach.questions.pots import WhoWins
from stud8lib.game.words import capital
from stud8lib.views.felt import Spot, felt
from stud8lib.views.readings import both_ways, compared, sitting_out
from stud8lib.views.scenes.reply import Reply, Scene
from stud8lib.views.showdown import MARKERS


def _with_markers(spots: Sequence[Spot], parts: Sequence[Winners], reply: Reply) -> list[Spot]:
    def marker(part: Winners, name: str) -> h.Element:
        side = part.side or "high"
        text, look = MARKERS[side], f"s8-marker s8-{side}"
        return reply.option(part, part.names.index(name), text, look, f"{text}: {name} wins {side}")

    return [
        replace(spot, aside=[marker(part, spot.name) for part in parts if spot.name in part.names])
        for spot in spots
    ]


def _no_low(part: Winners, reply: Reply) -> h.Element:
    return reply.option(part, len(part.names), NO_LOW, "s8-choice s8-low")


def _judged(
    spots: Sequence[Spot], part: Winners, eligible: Sequence[str], reply: Reply
) -> tuple[list[Spot], str]:
    """The winner against whoever the reader got wrong, or else against the next best."""
    assert reply.answer is not None and reply.given is not None
    right, given = reply.answer[part], reply.given[part]
    winner = min(right, key=lambda name: (name not in given, name), default="")
    rival = min((right ^ given) - {winner}, default="")
    shown, decided = compared(spots, part.side or "high", eligible, winner, rival)
    if rival and rival not in eligible:
        return shown, f"{rival} is not in this pot"
    return shown, decided or "No hand here has five low ranks"


def which_low(question: WhichLow, reply: Reply, spots: Sequence[Spot]) -> Scene:
    (part,) = question.parts
    shown, said = _judged(spots, part, part.names, reply) if reply.answer else (spots, "")
    foot = said or "Tap Lo for the winner, or for all who tie."
    return Scene(felt(_with_markers(shown, [part], reply), foot=foot), beside=_no_low(part, reply))


def who_wins(question: WhoWins, reply: Reply, spots: Sequence[Spot]) -> Scene:
    """One pot at a time. Every seat has markers, since who is eligible is part of the question."""
    focus = next(part for part in question.parts if part == reply.focus)
    by_pot = {part.pot: [p for p in question.parts if p.pot == part.pot] for part in question.parts}
    pots, said = question.result.pots, "Tap Hi and Lo for the winners, and all who tie."
    eligible = [name for name in pots[focus.pot].players if name in focus.names]
    if focus in reply.wrong:
        spots, said = _judged(spots, focus, eligible, reply)
    elif reply.answer:
        spots, said = [both_ways(s) if s.name in eligible else sitting_out(s) for s in spots], ""
    head = None
    if question.result.has_side_pots:
        tabs = [reply.tab(parts, capital(pots[index].name)) for index, parts in by_pot.items()]
        head = h.div(".s8-pills")[tabs]
    marked = _with_markers(spots, by_pot[focus.pot], reply)
    return Scene(felt(marked, head, said), beside=_no_low(by_pot[focus.pot][1], reply))

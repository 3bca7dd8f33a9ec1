"""Picking the five that play, and saying whether a hand has a low."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import htpy as h
from markupsafe import Markup

from stud8lib.coach.questions.cards import IsThereALow, PickFives
from stud8lib.coach.questions.parts import NO_LOW, Five, YesOrNo
from stud8lib.game.cards import Cards
from stud8lib.game.words import capital, listed
from stud8lib.views.cards import prose
from stud8lib.views.controls import button
from stud8lib.views.felt import Spot, felt
from stud8lib.views.readings import both_ways, one_way
from stud8lib.views.scenes.reply import Reply, Scene


def _swap(part: Five, picked: Cards, right: Cards) -> tuple[Cards, Cards]:
    """The fewest cards to drop and to add. Of equally good fives, the nearest is the one meant."""
    fives = map(Cards, combinations(part.hand, 5))
    equals = [five for five in fives if part.meaning(five) == part.meaning(right)]
    nearest = max(equals, key=lambda five: len(set(five) & set(picked)))
    return Cards(c for c in picked if c not in nearest), Cards(
        c for c in nearest if c not in picked
    )


def _refuted(spot: Spot, part: Five, picked: Cards, right: Cards) -> tuple[Spot, str]:
    if not (picked and right):
        said = "These five make a low." if right else "There is no low here."
        return one_way(spot, "low"), said
    drop, add = _swap(part, picked, right)
    kept = [card for card in picked if card not in drop]
    idle = [card for card in part.hand if card not in (*picked, *add)]
    spot = spot.marking(kept, "lifted", part.side).marking(idle, "dimmed")
    ins, outs = (listed(card.label for card in cards) for cards in (add, drop))
    return spot.marking(drop, "drop").marking(add, "add", "lifted"), f"Play {ins}, not {outs}."


def _in_hand(spot: Spot, parts: Sequence[Five], active: Five, reply: Reply) -> tuple[Spot, str]:
    """The cards picked so far, and what to do next."""
    for part in parts:
        picked = part.value_of(reply.picks[part])
        spot = spot.marking(picked, *([part.side, "lifted"] if part == active else [part.side]))
    count = len(active.value_of(reply.picks[active]))
    if count == 2:
        onward = "Low" if active.side == "high" else "Check"
        return spot, f"Tap 3 more, or {onward} to leave these 2 out."
    if reply.picks[active] and not count:
        return spot, "You say that there is no low."
    if count:
        return spot, f"{count} of 5 for {active.side}."
    return spot, f"{capital(active.side)}: tap 5 to play, or 2 to leave out."


def pick_fives(question: PickFives, reply: Reply, spots: Sequence[Spot]) -> Scene:
    """One player at a time. The others in `spots` wait as they are."""
    active = next(part for part in question.parts if part == reply.focus)
    high, low = parts = [part for part in question.parts if part.player == active.player]
    spot = next(spot for spot in spots if spot.cards == active.hand)
    if reply.answer is None or reply.given is None:
        shown, said = _in_hand(spot, parts, active, reply)
    elif active in reply.wrong:
        shown, said = _refuted(spot, active, reply.given[active], reply.answer[active])
    elif reply.wrong:
        shown, said = one_way(spot, active.side), f"Your {active.side} is right."
    else:
        shown, said = both_ways(spot), ""

    def key_for(index: int, card: Markup) -> h.Node:
        value, pressed = f"{reply.slots[active]} {index}", index in reply.picks[active]
        return button(card, "choose", value, pressed=pressed, look="s8-key", data_key=index)

    seats = [replace(shown, key_for=key_for, press=None) if s is spot else s for s in spots]
    foot = [
        h.div(".s8-pills")[
            reply.tab([high], "High", "s8-high"),
            reply.tab([low], "Low", "s8-low"),
            reply.option(low, len(low.hand), NO_LOW, "s8-pill s8-low"),
        ],
        h.p(data_say=True)[prose(said)],
    ]
    return Scene(felt(seats, None, foot, "rows" if len(spots) > 1 else "plain"))


def yes_or_no(part: YesOrNo, reply: Reply) -> h.Element:
    options = [reply.option(part, i, text, "s8-pill") for i, text in enumerate(part.options)]
    return h.div(".s8-pills", role="group", aria_label=part.label)[options]


def is_there_a_low(question: IsThereALow, reply: Reply, spot: Spot) -> Scene:
    shown = one_way(spot, "low", slide=True) if reply.answer else spot
    return Scene(felt([shown], foot=yes_or_no(question.parts[0], reply), layout="plain"))

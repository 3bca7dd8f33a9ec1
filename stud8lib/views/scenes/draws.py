"""Hands that are still being dealt: their outs, and their chances."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import htpy as h

from stud8lib.coach.questions.draws import CAN, OUTS, CanMakeLow, WhichDraw
from stud8lib.game.cards import unseen
from stud8lib.game.hands import Reader, low_cards
from stud8lib.game.words import counted, percent
from stud8lib.odds.draws import low_chance, low_draw
from stud8lib.views.cards import loose
from stud8lib.views.controls import bar
from stud8lib.views.felt import Spot, dealt, felt
from stud8lib.views.readings import lifting
from stud8lib.views.scenes.fives import yes_or_no
from stud8lib.views.scenes.reply import Reply, Scene


def _drawing(spot: Spot) -> Spot:
    counting = low_cards(spot.cards)
    note = f"{counted(len(counting), 'low rank')}, {7 - len(spot.cards)} to come"
    return replace(lifting(spot, counting, "low"), note=note, order=tuple(counting))


def draw_felt(question: CanMakeLow, is_read: bool, is_counted: bool, *more: h.Node) -> h.Element:
    """Once counted, each dead out is ringed where it lies, and the live ones are laid out."""
    own = dealt("The hand", question.hand)
    wanted = low_draw(question.hand, unseen(question.hand), Reader()) or ()
    others = []
    for seat in question.others:
        spot = Spot(seat.name, seat.cards, "folded" if seat.folded else "showing", look="seen")
        if is_counted:
            spot = spot.marking([card for card in seat.cards if card in wanted], "dead")
            spot = spot.marking([card for card in seat.cards if card not in wanted], "dimmed")
        others.append(spot)
    outs = sorted(question.outs() or (), key=lambda card: card.low_rank)
    live = is_counted and [h.b[f"{counted(len(outs), 'out')} "], loose(outs)]
    foot: h.Node = [h.div(".s8-outs")[live], more]
    return felt([_drawing(own) if is_read else own, *others], foot=foot, layout="plain")


def can_make_low(question: CanMakeLow, reply: Reply) -> Scene:
    is_marked = reply.answer is not None
    shown = draw_felt(question, is_marked, is_marked, yes_or_no(CAN, reply))
    return Scene(shown, bar(reply.fields[OUTS]))


def with_chances(spots: Sequence[Spot], names: Collection[str]) -> list[Spot]:
    def shown(spot: Spot) -> Spot:
        chance = h.span(".s8-said.s8-low")[percent(low_chance(spot.cards))]
        return replace(read := _drawing(spot), note=[chance, " · ", read.note])

    return [shown(spot) if spot.name in names else spot for spot in spots]


def which_draw(question: WhichDraw, reply: Reply, spots: Sequence[Spot]) -> Scene:
    (part,) = question.parts
    seats = [
        replace(spot, aside=reply.option(part, i, "This", "s8-pill s8-low", f"This: {spot.name}"))
        for i, spot in enumerate(with_chances(spots, part.names if reply.answer else ()))
    ]
    return Scene(felt(seats, foot=""))

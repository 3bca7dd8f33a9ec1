"""Whose turn it is, and what it costs."""

from dataclasses import replace

import htpy as h

from stud8lib.coach.explain import deciding_place, in_short
from stud8lib.coach.questions.parts import OneOf
from stud8lib.coach.questions.table import HowMuch, WhoIsFirst
from stud8lib.game.cards import Card
from stud8lib.game.chips import money
from stud8lib.game.deal import Hand
from stud8lib.game.hands import high_of
from stud8lib.views.chips import chips
from stud8lib.views.controls import bar
from stud8lib.views.felt import Spot
from stud8lib.views.readings import sitting_out
from stud8lib.views.scenes.reply import Reply, Scene
from stud8lib.views.table import acting, street_so_far, table_felt, table_spots


def _telling_cards(hand: Hand, name: str, rival: str) -> list[Card]:
    """What settles it between two boards: the kicker that differs, or else the top rank."""
    mine, theirs = (high_of(hand.lead_boards[one]) for one in (name, rival))
    place = deciding_place(mine, theirs) if mine.category == theirs.category else None
    return [card for card in mine.cards if card.rank == mine.cards[place or 0].rank]


def _boards_read(hand: Hand, picked: str) -> list[Spot]:
    """The leader's board against the one that the reader picked, with the others dimmed."""
    rival = picked if picked in hand.boards else hand.leader

    def shown(spot: Spot) -> Spot:
        if spot.name not in hand.boards:
            return spot
        if hand.street > 3:
            named = h.span(".s8-did")[in_short(high_of(hand.lead_boards[spot.name]))]
            spot = replace(spot, aside=named)
        if spot.name == hand.leader:
            return spot.marking(_telling_cards(hand, spot.name, rival), "lifted", "decides")
        if spot.name == rival != hand.to_act:
            return spot.marking(_telling_cards(hand, rival, hand.leader), "loses")
        return sitting_out(spot)

    return acting([shown(s) for s in table_spots(hand, hand.street, amounts=False)], hand.to_act)


def first_felt(question: WhoIsFirst, is_solved: bool) -> h.Element:
    hand = question.hand
    spots = _boards_read(hand, "") if is_solved else table_spots(hand, hand.street, amounts=False)
    return table_felt(hand, hand.street, spots, "", amounts=False)


def seats_to_tap(spots: list[Spot], part: OneOf, reply: Reply) -> list[Spot]:
    def pressable(spot: Spot) -> Spot:
        if spot.name not in part.names:
            return spot
        option = part.names.index(spot.name)
        return replace(spot, look="", press=reply.option(part, option, "", "s8-cover", spot.name))

    return list(map(pressable, spots))


def who_is_first(question: WhoIsFirst, reply: Reply) -> Scene:
    hand, (part,) = question.hand, question.parts
    spots = table_spots(hand, hand.street, amounts=False)
    if reply.given:
        spots = _boards_read(hand, reply.given[part])

    foot = f"{hand.to_act} is first." if reply.given else "Tap a seat."
    return Scene(
        table_felt(hand, hand.street, seats_to_tap(spots, part, reply), foot, amounts=False)
    )


def cost_felt(question: HowMuch, is_solved: bool) -> h.Element:
    """Once solved, every wager shows its chips, and so does what the player must add."""
    hand = question.hand
    cost = hand.options[question.action]

    def shown(spot: Spot, stack: object) -> Spot:
        if spot.name != hand.to_act:
            return spot
        if is_solved:
            have = hand.betting.wagers.get(spot.name, 0)
            adds = h.span(".s8-did.s8-spoke")[
                f"{money(have)} in, adds " if have else "adds ", chips(cost)
            ]
            return replace(spot, aside=adds)
        is_short = cost == stack  # then the stack is part of the question
        return replace(spot, note=[spot.note, is_short and f" has {money(cost)}"])

    spots = table_spots(hand, hand.street, amounts=is_solved)
    seats = [shown(spot, seat.stack) for spot, seat in zip(spots, hand.seats, strict=True)]
    return table_felt(hand, hand.street, acting(seats, hand.to_act), street_so_far(hand), is_solved)


def how_much(question: HowMuch, reply: Reply) -> Scene:
    return Scene(cost_felt(question, reply.answer is not None), bar(*reply.fields.values()))

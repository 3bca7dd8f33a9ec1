"""A live dealer's work: bets to gather, a hand to call for, and a ruling to give."""

from dataclasses import replace

import htpy as h

from stud8lib.coach.questions.dealing import GatherBets, GiveRuling, WhoShowsFirst
from stud8lib.coach.story import Step
from stud8lib.game.cards import HIDDEN, Cards
from stud8lib.game.chips import money
from stud8lib.game.showdown import Seat
from stud8lib.game.words import capital
from stud8lib.views.cards import prose
from stud8lib.views.felt import Spot
from stud8lib.views.scenes.reply import Reply, Scene
from stud8lib.views.scenes.turns import seats_to_tap
from stud8lib.views.table import acting, street_so_far, table_felt, table_spots

_MID_DEAL = ("second up", "two up")


def bets_felt(question: GatherBets, step: Step | None = None) -> h.Element:
    """The middle is not counted, as a live dealer is never handed totals."""
    hand, street = question.hand, question.street
    piles = (step and step.piles) or ()
    gathered = " · ".join(f"{capital(name)} +{money(chips)}" for name, chips in piles)
    foot = gathered or "Count only these bets. Uncalled chips go back."
    return table_felt(hand, street, table_spots(hand, street), foot, amounts=False)


def gather_bets(question: GatherBets, reply: Reply) -> Scene:
    return Scene(bets_felt(question), h.div(".s8-gathering")[reply.fields.values()])


def showing_felt(question: WhoShowsFirst, is_solved: bool, reply: Reply | None = None) -> h.Element:
    hand, (part,) = question.hand, question.parts
    spots = table_spots(hand, 7, amounts=False)
    spots = acting(spots, question.answer[part] if is_solved else None)
    shown = seats_to_tap(spots, part, reply) if reply else spots
    return table_felt(hand, 7, shown, street_so_far(hand), amounts=False)


def _as_seen(question: GiveRuling, spot: Spot, seat: Seat) -> Spot:
    """The cards of one seat, as the mishap has left them."""
    held, sight = seat.cards, question.sight
    seats = [one.name for one in question.hand.seats]
    if seat.name != question.about:
        is_waiting = sight == "last up" and seats.index(seat.name) > seats.index(question.about)
        cards = [HIDDEN] * 2 if sight in _MID_DEAL else spot.cards[:6] if is_waiting else spot.cards
        return replace(spot, cards=Cards(cards))
    up = {
        "second up": [HIDDEN, held[2]],
        "two up": held[:2],
        "three up": held[:3],
        "last up": [*spot.cards[:6], held[-1]],
        "one hidden": [*held[:6], HIDDEN],
        "duplicate": [question.hand.boards[question.hand.leader][0], *spot.cards[1:]],
        "none": [],
    }
    return replace(spot, cards=Cards(up.get(sight, spot.cards)), look="acting")


def ruling_felt(question: GiveRuling) -> h.Element:
    hand = question.hand
    seen = list(hand.boards) if question.sight == "all" else ()
    spots = zip(table_spots(hand, hand.street, seen, amounts=False), hand.seats, strict=True)
    told = h.p(".s8-call.s8-situation")[prose(question.situation)]
    return table_felt(hand, hand.street, [_as_seen(question, *one) for one in spots], told, False)


def give_ruling(question: GiveRuling, reply: Reply) -> Scene:
    (part,) = question.parts
    if reply.given and not reply.wrong:  # two options can be right, so tick the one that was chosen
        reply = replace(reply, answer=reply.given)
    options = [reply.option(part, n, text, "s8-choice") for n, text in enumerate(part.options)]
    return Scene(
        ruling_felt(question), h.div(".s8-options", role="group", aria_label=part.label)[options]
    )

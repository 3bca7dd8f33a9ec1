"""A hand in play on the felt: seats clockwise from the dealer, each with its last action."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby

import htpy as h

from stud8lib.coach.commentary import Beat
from stud8lib.game.betting import Stakes
from stud8lib.game.cards import Cards
from stud8lib.game.chips import money
from stud8lib.game.deal import Action, Hand
from stud8lib.game.houses import LESSON
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Seat
from stud8lib.game.words import STREETS, capital
from stud8lib.views.cards import face, prose
from stud8lib.views.chips import chips
from stud8lib.views.controls import lines
from stud8lib.views.felt import Spot, dealt, felt
from stud8lib.views.readings import sitting_out

_UNPRICED = {"bring-in": "brings in", "complete": "completes"}


def _stakes_line(stakes: Stakes) -> str:
    bring_in = f", bring-in {money(stakes.bring_in)}" if stakes.bring_in else ""
    return f"{money(stakes.small_bet)}/{money(stakes.big_bet)}, ante {money(stakes.ante)}{bring_in}"


def _did(action: Action) -> str:
    return _UNPRICED.get(action.kind, f"{action.kind}s")


def _last_action(hand: Hand, street: int, seat: Seat, amounts: bool) -> h.Node:
    done = [one for one in hand.log if (one.player, one.street) == (seat.name, street)]
    if not done:
        return h.span(".s8-did")["folded" if seat.folded else "" if seat.stack else "all-in"]
    last = done[-1]
    wager = (amounts or last.all_in) and last.to > 0 and chips(last.to)
    return h.span(".s8-did.s8-spoke", data_key=len(done))[
        "all-in" if last.all_in else _did(last), " ", wager
    ]


def table_spots(
    hand: Hand, street: int, seen: Collection[str] = (), amounts: bool = True
) -> list[Spot]:
    """The seats as they stood on this street. `seen` names those whose down cards show."""
    spots = []
    for number, seat in enumerate(hand.seats, 1):
        held = Cards(seat.cards[:street])
        shared = hand.community if street == 7 and not seat.folded else None
        if seat.name in seen:
            spot = dealt(seat.name, Cards([*held, shared]) if shared else held, shared)
        else:
            spot = Spot(seat.name, held.face_down)
        stack = amounts and h.span(".s8-behind")[h.span(".s8-unseen")["stack "], money(seat.stack)]
        note: h.Node = [h.span(".s8-number")[h.span(".s8-unseen")["seat "], number], " ", stack]
        spot = replace(spot, note=note, aside=_last_action(hand, street, seat, amounts))
        spots.append(replace(sitting_out(spot), look="out") if seat.folded else spot)
    return spots


def acting(spots: Sequence[Spot], name: str | None) -> list[Spot]:
    return [replace(spot, look="acting") if spot.name == name else spot for spot in spots]


def table_felt(
    hand: Hand, street: int, spots: Sequence[Spot], foot: h.Node = None, amounts: bool = True
) -> h.Element:
    house = f" · {hand.house.name}" if hand.house != LESSON else ""
    shared = hand.community if street == 7 else None
    head = h.div(".s8-dealer")[
        h.div[
            h.b[f"{capital(STREETS[street])} street "], h.small[_stakes_line(hand.stakes), house]
        ],
        h.span(".s8-button")["Dealer ", h.span(aria_hidden="true")["↻"]],
        h.div(".s8-middle")[
            shared and [h.span(".s8-unseen")[" Community card "], face(shared, "shared")],
            amounts and h.span(".s8-pile")[h.small[" Pot "], chips(hand.pot)],
        ],
    ]
    return felt(spots, head, foot, "table")


def table(hand: Hand, seen: Collection[str] = (), foot: h.Node = None) -> h.Element:
    """The hand as it stands."""
    spots = acting(table_spots(hand, hand.street, seen), hand.to_act)
    return table_felt(hand, hand.street, spots, foot)


def beat_felt(beat: Beat, seen: Collection[str]) -> h.Element:
    spots = acting(table_spots(beat.hand, beat.street, seen), beat.player)
    said = h.p(".s8-call", data_say=True)[prose(beat.sentence)]
    return table_felt(beat.hand, beat.street, spots, said)


def pushed(hand: Hand, result: Settlement) -> Hand:
    """The table once the pot has gone to its winners' stacks."""
    seats = (
        replace(s, stack=s.stack + s.paid + result.net[s.name], paid=0, dead=0) for s in hand.seats
    )
    return replace(hand, seats=tuple(seats))


def street_so_far(hand: Hand) -> str:
    """This street's action without its amounts, which the reader is to work out."""
    done = [
        str(action) if action.all_in else f"{action.player} {_did(action)}"
        for action in hand.log
        if action.street == hand.street
    ]
    return f"{', '.join(done)}." if done else ""


def action_log(hand: Hand) -> h.Element:
    streets = groupby(hand.log, key=lambda action: action.street)
    return lines(
        f"{capital(STREETS[n])} street: {', '.join(map(str, acts))}." for n, acts in streets
    )

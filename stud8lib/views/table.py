"""The table during a hand: seats clockwise around the felt, and the action so far."""

from collections.abc import Collection
from itertools import groupby

import htpy as h

from stud8lib.game.betting import Stakes
from stud8lib.game.chips import money
from stud8lib.game.deal import Action, Hand
from stud8lib.game.showdown import Seat
from stud8lib.game.words import STREETS, capital
from stud8lib.views import cards
from stud8lib.views.controls import lines

_UNPRICED = {"bring-in": "brings in", "complete": "completes"}


def stakes_line(stakes: Stakes) -> str:
    bring_in = f", bring-in {money(stakes.bring_in)}" if stakes.bring_in else ""
    return f"{money(stakes.small_bet)}/{money(stakes.big_bet)}, ante {money(stakes.ante)}{bring_in}"


def _place(index: int, count: int) -> str:
    """Down the right side and back up the left; an odd seat out sits at the foot."""
    side = count // 2
    if count % 2 and index == side:
        return f"grid-area:{side + 2}/1/auto/4"
    return f"grid-area:{index + 2}/3" if index < side else f"grid-area:{count - index + 1}/1"


def _seat(
    hand: Hand, index: int, seat: Seat, is_open: bool, turn: bool, amounts: bool
) -> h.Element:
    held = seat.cards if is_open else seat.cards.face_down
    wager = hand.betting.wagers.get(seat.name, 0) if amounts and hand.to_act else 0
    acting = turn and seat.name == hand.to_act
    status = "to act" if acting else "folded" if seat.folded else "" if seat.stack else "all-in"
    down = [cards.face(card, True) for i, card in enumerate(held) if cards.is_down(i)]
    looks = {"s8-acting": acting, "s8-folded": seat.folded}
    return h.div(class_=["s8-seat", looks], style=_place(index, len(hand.seats)))[
        h.div(".s8-who")[h.span[f"{index + 1} ", h.b[seat.name]], " ", status and h.em[status]],
        h.div(".s8-held")[cards.row(down, "small"), cards.loose(held.up)],
        amounts
        and h.div(".s8-chips")[
            f"Stack {money(seat.stack)} ", wager > 0 and h.b[f"Bet {money(wager)}"]
        ],
    ]


def table(
    hand: Hand, seen: Collection[str] = (), turn: bool = True, amounts: bool = True
) -> h.Element:
    """`seen` names those whose down cards show. A question hides the `turn` or the `amounts`."""
    rows = max(1, len(hand.seats) // 2)
    return h.div(".s8-felt.s8-table")[
        h.div(".s8-dealer")[
            h.b[f"{capital(STREETS[hand.street])} street"],
            amounts and h.b[f" · Pot {money(hand.pot)}"],
            h.div[stakes_line(hand.stakes)],
            hand.community and h.div(".s8-shared")["Community card ", cards.face(hand.community)],
            h.span(".s8-dealer-seat")["Dealer"],
        ],
        h.div(".s8-middle", style=f"grid-area:2/2/span {rows}", aria_hidden="true")["↻"],
        [
            _seat(hand, index, seat, seat.name in seen, turn, amounts)
            for index, seat in enumerate(hand.seats)
        ],
    ]


def _unpriced(action: Action) -> str:
    did = _UNPRICED.get(action.kind, f"{action.kind}s")
    return str(action) if action.all_in else f"{action.player} {did}"


def street_so_far(hand: Hand) -> str:
    """This street's action without its amounts, which the reader is to work out."""
    done = [_unpriced(action) for action in hand.log if action.street == hand.street]
    return f"{', '.join(done)}." if done else ""


def action_log(hand: Hand) -> h.Element:
    streets = groupby(hand.log, key=lambda action: action.street)
    return lines(
        f"{capital(STREETS[n])} street: {', '.join(map(str, acts))}." for n, acts in streets
    )

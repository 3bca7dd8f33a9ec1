"""A showdown as it lies on the table, and the ledger that settles it."""

from collections.abc import Mapping

import htpy as h

from stud8lib.coach import explain
from stud8lib.game.cards import Cards
from stud8lib.game.chips import money, signed
from stud8lib.game.houses import LESSON
from stud8lib.game.settlement import DividedPot, Half, Settlement
from stud8lib.game.showdown import Seat, Showdown
from stud8lib.game.words import capital
from stud8lib.views import cards
from stud8lib.views.controls import grid, lines, title


def _seat(seat: Seat, with_paid: bool) -> h.Element:
    facts = [f"paid {money(seat.paid)}"] if with_paid else []
    if seat.folded or seat.mucked:
        facts.append("folded" if seat.folded else "mucked")
    return h.div(".s8-holder")[
        h.span[h.b[seat.name], " ", h.span(".s8-note")[", ".join(facts)], " "],
        not seat.folded and cards.dealt(seat.cards),
    ]


def hands_scene(hands: Mapping[str, Cards]) -> h.Element:
    return h.div(".s8-felt")[[_seat(Seat(name, hand), False) for name, hand in hands.items()]]


def showdown_scene(showdown: Showdown, chips: bool = True) -> h.Element:
    """The cards, and with `chips` the money, but nothing of the answer."""
    facts = [f"Pot: {money(showdown.pot or 0)}."] if showdown.pot is not None else []
    facts += [f"Smallest chip: {money(showdown.chip)}."] if showdown.chip != 1 else []
    facts += [f"Rake: {money(showdown.total_rake)}."] if showdown.total_rake else []
    facts += [f"House: {showdown.house.name}."] if showdown.house != LESSON else []
    shared = showdown.community
    return h.div(".s8-felt")[
        [
            _seat(seat, chips and showdown.pot is None)
            for seat in showdown.seats
            if chips or not seat.folded
        ],
        shared and h.div(".s8-holder")[h.b["Community card "], cards.loose([shared])],
        chips and bool(facts) and h.p(".s8-pot")[" ".join(facts)],
    ]


def hands(result: Settlement) -> h.Element:
    return h.div(".s8-hands")[
        [
            h.div[title(name), cards.reading("high", high), cards.reading("low", result.lows[name])]
            for name, high in result.highs.items()
        ]
    ]


def _half(half: Half) -> h.Element:
    return h.div(class_=["s8-half", f"s8-{half.side}"])[
        h.div(".s8-half-top")[f"{capital(half.side)} ", h.b[money(half.amount)]],
        h.div(".s8-shares")[
            [
                h.div[s.player, " ", h.b[money(s.amount)], s.odd_chip and h.small[" with odd chip"]]
                for s in half.shares
            ]
        ],
    ]


def flow(pot: DividedPot) -> h.Element:
    """The pot, flowing down to its halves and on to the players."""
    return h.div(".s8-flow")[
        h.div(".s8-flow-top")[h.b[explain.pot_title(pot)]],
        h.div(".s8-halves")[[_half(half) for half in pot.halves]],
    ]


def totals(result: Settlement) -> h.Element:
    seats, net = result.showdown.seats, result.net
    columns = {"Awarded": [money(result.awards[seat.name]) for seat in seats]}
    if result.showdown.pot is None:
        back = [money(result.returned.get(seat.name, 0)) for seat in seats]
        columns = {
            "Paid": [money(seat.paid) for seat in seats],
            **({"Back": back} if result.returned else {}),
            **columns,
            "Net": [signed(net[seat.name]) for seat in seats],
        }
    return grid(["Player", *columns], list(zip(result.awards, *columns.values(), strict=True)))


def ledger(result: Settlement) -> h.Element:
    """Cards, then winners, then chips."""
    return h.div(".s8-ledger")[
        hands(result),
        bool(result.returned) and lines(explain.returns(result)),
        [[flow(pot), lines(explain.pot_story(result, pot))] for pot in result.pots_as_awarded],
        totals(result),
    ]

"""A ruling at a glance: a row for each pot, in the order that they're paid."""

from collections.abc import Sequence

import htpy as h

from stud8lib.coach import aloud, explain
from stud8lib.game.chips import name_and_amount
from stud8lib.game.settlement import DividedPot, Half, Settlement
from stud8lib.game.words import SIDES, capital, listed
from stud8lib.views import showdown
from stud8lib.views.cards import prose, tag
from stud8lib.views.controls import bar, lines, note


def _takers(half: Half | None, is_counted: bool) -> h.Node:
    if half is None:
        return "No low"
    if not is_counted:
        return listed(half.winners)
    *others, last = (name_and_amount(share.player, share.amount) for share in half.shares)
    return [*(h.span[f"{share}, "] for share in others), last]


def _row(pot: DividedPot, heading: h.Node, is_counted: bool) -> h.Element:
    high = _takers(pot.high, is_counted)
    halves = [h.td[high], h.td[_takers(pot.low, is_counted)]]
    return h.tr(data_key=pot.name)[
        h.th(scope="row")[heading or (explain.pot_title(pot) if is_counted else capital(pot.name))],
        halves if pot.is_contested else h.td(colspan=2)[high, ", uncontested"],
    ]


def _reasons(result: Settlement) -> h.Node:
    if result.showdown.pot == 0:
        contests = ((pot, side) for pot in result.pots_as_awarded for side in SIDES)
        return lines(
            " ".join(explain.winners_of(result, pot, side))
            for pot, side in contests
            if pot.is_contested
        )
    unsure = explain.unconfirmed(result.showdown.house) if result.has_odd_chip else ""
    others = note(" ".join([*explain.other_houses(result), unsure]).strip())
    return [showdown.ruling(result), showdown.totals(result), others]


def asking(question: str, why: str, buttons: h.Node) -> h.Element:
    return h.div(".s8-query", data_key=question)[
        h.p(data_say=True)[h.b[question], " ", prose(why)], bar(buttons)
    ]


def ruling_in_rows(result: Settlement, piles: Sequence[h.Node], obstacle: h.Node) -> h.Element:
    """`piles` has a field for each pot, the main one first, once they're being counted.

    An `obstacle`, such as a question about an amount, takes the place of the remarks.
    """
    headings = dict(zip((pot.name for pot in result.pots), piles, strict=False))
    is_counted = result.showdown.pot != 0
    rows = [_row(pot, headings.get(pot.name), is_counted) for pot in result.pots_as_awarded]
    sides = h.tr[h.td, [h.th(scope="col")[tag(side, capital(side))] for side in SIDES]]
    remarks = " ".join([*aloud.remarks(result), showdown.terms_of(result.showdown, False)])
    summary = h.summary[h.span(data_say=True)[prose(remarks.strip())], " ", h.b["Why?"]]
    return h.div(".s8-verdict.s8-right.s8-ruling", data_key="ruling")[
        h.table(data_say=True)[h.thead[sides], h.tbody[rows]],
        obstacle or h.details[summary, _reasons(result)],
    ]

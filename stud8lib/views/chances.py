"""Chances: the deck as a grid of live and dead cards, and each hand's share of the pot."""

from collections.abc import Mapping
from functools import cache, lru_cache

import htpy as h
from markupsafe import Markup

from stud8lib.game.cards import ACE, SUIT_NAMES, Card, Cards, rank_label, unseen
from stud8lib.game.deal import Hand
from stud8lib.game.hands import QUALIFIER, low_of
from stud8lib.game.words import counted, percent, percentages
from stud8lib.odds.draws import high_outs, low_chance, low_outs
from stud8lib.odds.equity import Equity
from stud8lib.views import cards
from stud8lib.views.cards import suit_sign
from stud8lib.views.controls import note

RANKS, SUITS = (ACE, *range(2, ACE)), (3, 2, 1, 0)
MARKS = {  # each has a sign as well as a colour
    "live": ("·", "live"),
    "own": ("●", "in this hand"),
    "seen": ("○", "dead: in another hand"),
    "dead": ("×", "dead: folded"),
    "low": ("L", "helps the low"),
    "high": ("H", "helps the high"),
    "both": ("LH", "helps both"),
}
_GONE = ("own", "seen", "dead")


@cache
def _sign(mark: str) -> Markup:
    sign, meaning = MARKS[mark]
    return Markup(h.span(class_=["s8-sign", f"s8-{mark}"], role="img", aria_label=meaning)[sign])


def marks_for(hand: Hand, name: str, street: int) -> dict[Card, str]:
    """What one player has seen by this street."""
    marks = {hand.community: "own"} if hand.community and street == 7 else {}
    for seat in hand.seats:
        mark = "own" if seat.name == name else "dead" if seat.folded else "seen"
        held = Cards(seat.cards[:street])
        marks |= dict.fromkeys(held if seat.name == name else held.up, mark)
    return marks


def deck_grid(marks: Mapping[Card, str]) -> h.Element:
    rows = {suit: [marks.get(Card(rank, suit), "live") for rank in RANKS] for suit in SUITS}
    left = [
        sum(mark not in _GONE for mark in column) for column in zip(*rows.values(), strict=True)
    ]
    used = {mark for row in rows.values() for mark in row}
    heads = [
        h.th(scope="col", class_={"s8-low": rank == ACE or rank <= QUALIFIER})[rank_label(rank)]
        for rank in RANKS
    ]
    return h.div(".s8-deck")[
        h.table[
            h.thead[h.tr[h.td, heads]],
            h.tbody[
                [
                    h.tr[
                        h.th(scope="row", aria_label=SUIT_NAMES[suit])[suit_sign(suit)],
                        [h.td[_sign(mark)] for mark in row],
                    ]
                    for suit, row in rows.items()
                ],
                h.tr[h.th(scope="row")["Live"], [h.td[count] for count in left]],
            ],
        ],
        h.p(".s8-legend")[
            [h.span[_sign(mark), f" {MARKS[mark][1]} "] for mark in MARKS if mark in used]
        ],
    ]


def needed_cards(own: Cards, live: Cards) -> h.Node:
    """The four cards of each low rank that a draw lacks, with the dead ones crossed out."""
    if low_of(own) or not low_outs(own, live):
        return None
    lacking = [rank for rank in RANKS[:QUALIFIER] if all(card.rank != rank for card in own)]

    def shown(card: Card) -> Markup:
        return cards.face(card) if card in live else cards.face(card, "crossed")

    fours = ([[shown(Card(rank, suit)), " "] for suit in SUITS] for rank in lacking)
    return h.div(".s8-needed")[
        h.small["Cards you need, with dead ones crossed out: "],
        [h.span(".s8-row")[four] for four in fours],
    ]


def dead_cards_grid(hand: Hand, name: str, street: int) -> Markup:
    return _kept_grid(tuple(marks_for(hand, name, street).items()))


@lru_cache(maxsize=2)
def _kept_grid(marks: tuple[tuple[Card, str], ...]) -> Markup:
    """The grid as HTML. We keep the last few, since most actions change no card."""
    return Markup(deck_grid(dict(marks)))


@lru_cache(maxsize=8)
def outs_grid(hand: Cards, live: Cards, dead: Cards) -> Markup:
    """The deck with one hand's outs marked, and what they come to."""
    own, lows, highs = hand.known, low_outs(hand, live), high_outs(hand, live)
    marks = dict.fromkeys(unseen(live), "seen") | dict.fromkeys(dead, "dead")
    marks |= dict.fromkeys(own, "own") | dict.fromkeys(highs, "high")
    marks |= {card: "both" if card in highs else "low" for card in lows}
    said = "This hand has all seven cards, so it has no outs."
    if len(hand) < 7:
        chance = percent(low_chance(own, unseen([*own, *live])))
        said = (
            f"Its low has {counted(len(lows), 'out')}, and {counted(len(highs), 'card')} would"
            f" lift it to a better kind of high. It finishes with a low {chance} of the time."
            " Helping isn't the same as winning."
        )
    return Markup(h.fragment[deck_grid(marks), note(said)])


_LABELS = {
    "share": "Share of pot",
    "scoop": "Scoops",
    "high": "Wins high",
    "low": "Wins low",
    "quartered": "Quartered",
    "nothing": "Nothing",
}


def method(result: Equity) -> str:
    if result.deals == 1 and result.exact:
        return "Every card has been dealt, so this is the result."
    if result.exact:
        return f"Exact: all {result.deals:,} deals of the {result.unseen} unseen cards."
    return (
        f"Sampled: {result.deals:,} deals of the {result.unseen} unseen cards, from seed"
        f" {result.seed}. Under each figure is its 95% interval."
    )


def equity_table(result: Equity) -> h.Element:
    columns = {name: [*map(percent, result.chances(name))] for name in _LABELS}
    columns["share"] = percentages(result.shares, places=1)
    intervals = {name: result.intervals(name) for name in _LABELS}

    def figure(measure: str, seat: int) -> h.Element:
        low, high = intervals[measure][seat]
        return h.div[
            h.dt[_LABELS[measure]],
            h.dd[
                h.b[columns[measure][seat]],
                not result.exact and h.small[f" {100 * low:.1f}–{100 * high:.1f}"],
            ],
        ]

    return h.div[
        [
            h.div(".s8-odds")[
                h.div(".s8-reading")[h.b[f"Hand {seat + 1} "], cards.loose(hand)],
                h.dl[[figure(measure, seat) for measure in _LABELS]],
            ]
            for seat, hand in enumerate(result.hands)
        ],
        note(method(result)),
    ]


SHARE_LEGEND = h.p(".s8-legend")[
    h.span[h.i(".s8-swatch.s8-scooped"), "from scoops"],
    h.span[h.i(".s8-swatch.s8-split"), "from split pots"],
]


def share_bar(share: float, scoops: float, figure: str) -> h.Element:
    """A hand's share of the pot, in two parts: from the pots that it scoops, and from the rest."""
    parts = {"s8-scooped": scoops, "s8-split": share - scoops}
    return h.div(".s8-share")[
        h.span(aria_hidden="true")[
            [h.i(class_=look, style=f"width:{part:.1%}") for look, part in parts.items()]
        ],
        h.b[figure],
        h.span(".s8-unseen")[f" of the pot, and it scoops {percent(scoops)} of the time"],
    ]

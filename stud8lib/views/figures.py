"""Figures for the chapters: drawn from the engine, with nothing to click."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

import htpy as h

from stud8lib.coach import explain
from stud8lib.coach.commentary import why_turn
from stud8lib.coach.neighbours import under_each_game
from stud8lib.coach.rulings import find_ruling
from stud8lib.game import notation
from stud8lib.game.cards import RANK_NAMES, unseen
from stud8lib.game.chips import money, name_and_amount
from stud8lib.game.deal import Hand
from stud8lib.game.errors import MalformedInput, expect, quote
from stud8lib.game.hands import all_lows, best_high, five_of
from stud8lib.game.houses import HOUSES, RULEBOOKS, TITLES, House
from stud8lib.game.notation import CardsLike, exactly
from stud8lib.game.settlement import Settlement
from stud8lib.game.words import SIDES, STREETS, Side, capital, listed
from stud8lib.odds.draws import read_draw
from stud8lib.views.cards import loose, tag
from stud8lib.views.chances import outs_grid
from stud8lib.views.controls import fold, grid, lines, note
from stud8lib.views.felt import Spot, dealt, felt
from stud8lib.views.readings import one_way
from stud8lib.views.showdown import as_it_lies, paid_felt, pot_lines, ruling, spots_of
from stud8lib.views.stored import FELT, output
from stud8lib.views.text import plain_text

_SAMPLES = (
    *("9h 8h 7h 6h 5h", "Qs Qh Qd Qc 4d", "8s 8h 8d Kc Ks", "Ad Jd 7d 4d 2d", "7c 6d 5s 4h 3c"),
    *("6s 6h 6c Ad 9s", "Ks Kd 5h 5c Jd", "Ah Ac 10s 7d 3h", "As Qd 9c 6h 2s"),
)


@dataclass(frozen=True)
class Figure:
    html: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return plain_text(FELT.sub("", self.html))


def figure(*content: h.Node) -> Figure:
    return Figure(output(*content))


def showdown(result: Settlement) -> Figure:
    """Show the cards and chips of a result of `s8.settle`, without the answer.

    >>> widgets.showdown(result)
    """
    expect(result, Settlement, "a result of settle()")
    return figure(as_it_lies(result.showdown))


def high_rankings() -> Figure:
    """Show the nine kinds of high hand, best first.

    >>> widgets.high_rankings()
    """
    highs = sorted(map(best_high, _SAMPLES), reverse=True)
    rows = [(capital(high.category.label), loose(high.cards)) for high in highs]
    return figure(grid(["Best first", "For example"], rows, words=True))


def low_ladder() -> Figure:
    """Show every low, best first.

    >>> widgets.low_ladder()
    """
    rungs = groupby(all_lows(), key=lambda low: low.ranks[0])
    return figure(
        [
            [
                tag("low", f"{capital(RANK_NAMES[top])}-high lows"),
                h.ol(".s8-ladder", start=all_lows().index(lows[0]) + 1)[
                    [h.li[str(x)] for x in lows]
                ],
            ]
            for top, lows in ((top, list(group)) for top, group in rungs)
        ]
    )


def awards_in_words(result: Settlement) -> str:
    return listed(name_and_amount(name, chips) for name, chips in result.awards.items() if chips)


def outcomes(results: Mapping[str, Settlement]) -> Figure:
    """Show what each of several results of `s8.settle` pays, with a label for each.

    >>> widgets.outcomes({"A split": result})
    """
    expect(results, Mapping, "a mapping of labels to results of settle()")
    for result in results.values():
        expect(result, Settlement, "a result of settle()")
    rows = [(label, awards_in_words(result)) for label, result in results.items()]
    return figure(grid(["Outcome", "Who gets what"], rows, words=True))


def by_house(result: Settlement) -> Figure:
    """Show what one deal pays under each house's rules. `result` comes from `s8.settle`.

    >>> widgets.by_house(result)
    """
    expect(result, Settlement, "a result of settle()")
    rows = []
    for house, settled in explain.under_each_house(result).items():
        awards = awards_in_words(settled)
        rows.append(
            (house.name, f"{awards} (unconfirmed)" if house.odd_chips_unconfirmed else awards)
        )
    return figure(as_it_lies(result.showdown), grid(["House", "Who gets what"], rows, words=True))


def neighbours(result: Settlement) -> Figure:
    """Show what one result of `s8.settle` would pay in each of the stud games.

    >>> widgets.neighbours(result)
    """
    expect(result, Settlement, "a result of settle()")
    rows = []
    for game, settled in under_each_game(result.showdown).items():
        halves = [half for pot in settled.pots for half in pot.halves]
        shares = [
            h.div[tag(half.side), f" {share.player}, {money(share.amount)}: {share.hand}"]
            for half in halves
            for share in half.shares
        ]
        rows.append((game, shares))
    return figure(grid(["Game", "Who wins"], rows, words=True))


def house_rules() -> Figure:
    """Show how the houses differ, rule by rule.

    >>> widgets.house_rules()
    """

    def cell(house: House, rule: str) -> str:
        words = capital(house.in_words(rule))
        return f"{words} (unconfirmed)" if rule in house.unconfirmed else words

    return figure(
        [
            grid(
                ["House", label],
                [(one.title, cell(one, rule)) for one in HOUSES.values()],
                words=True,
            )
            for rule, label in TITLES.items()
        ],
        note(
            "Unconfirmed: the source is silent or couldn't be read, so this book's rule stands in."
        ),
    )


def by_rulebook(ruling: str) -> Figure:
    """Show where each rulebook gives a ruling, and how it differs.

    >>> widgets.by_rulebook("misdeal")
    """
    known = find_ruling(ruling)

    names = {book: HOUSES[book].title for book in RULEBOOKS}
    cited = (
        f"{names[book]}, {known.sources.get(book, 'no such rule found')}" for book in RULEBOOKS
    )
    differences = [
        h.li[h.b[f"{names[book]}: "], differs] for book, differs in known.differences.items()
    ]
    return figure(h.ul(".s8-sources")[h.li[" · ".join(cited)], differences])


def ranked(side: Side, *hands: CardsLike) -> Figure:
    """Show hands of five to seven cards in order, for `"high"` or `"low"`. Ties share a place.

    >>> widgets.ranked("low", "8c 6d 4h 2s Ac", "8d 7c 3s 2d Ah")
    """
    if side not in SIDES:
        raise MalformedInput(f'Hands are ranked for "high" or for "low", not {quote(side)}.')
    held = [exactly(hand, 5, 7, "A hand") for hand in hands]
    fives = {hand: five_of(hand, side) for hand in held}
    keys = {hand: (1, *five.key) if five else (0,) for hand, five in fives.items()}
    spots = []
    for hand in sorted(held, key=keys.__getitem__, reverse=True):
        place = 1 + sum(key > keys[hand] for key in keys.values())
        spots.append(one_way(Spot(f"{place}." if fives[hand] else "", hand), side, slide=True))
    return figure(felt(spots, layout="plain"))


def paid(result: Settlement) -> Figure:
    """Show a result of `s8.settle` and what it pays, with the reasons folded beneath.

    >>> widgets.paid(result)
    """
    expect(result, Settlement, "a result of settle()")
    shown = paid_felt(result, spots_of(result.showdown))
    return figure(shown, pot_lines(result), fold("Why", ruling(result)))


def turn(hand: Hand) -> Figure:
    """Show this street's betting in a hand from `s8.deal`, and what the next player may do.

    >>> widgets.turn(hand.act("bring-in"))
    """
    expect(hand, Hand, "a hand from deal()")
    done = [str(action) for action in hand.log if action.street == hand.street]
    house = f", under {hand.house.name}" if hand.house.id != "lesson" else ""
    setting = f"{capital(STREETS[hand.street])} street, bets of {money(hand.betting.size)}{house}."
    if not hand.to_act:
        outcome, reasons = "The hand is over.", []
    else:
        outcome = f"{hand.to_act} may {hand.choices()}."
        reasons = [hand.why_amount(kind) for kind, cost in hand.options.items() if cost]
        reasons.append(hand.betting.bar_to_raising(hand.to_act))
    return figure(
        h.div(".s8-verdict.s8-turn")[
            note(f"{setting} {listed(done, 'and then')}{'.' if done else ''}"),
            h.p[h.b[outcome]],
            fold("Why", lines(filter(None, [why_turn(hand), *reasons]))),
        ]
    )


def outs(cards: CardsLike, dead: CardsLike = "") -> Figure:
    """Show the deck, with the cards that would help this hand marked.

    >>> widgets.outs("Ac 2d 3h 4s Kc", dead="5d")
    """
    (_, live), held = read_draw(cards, dead), notation.cards(cards)
    return figure(
        felt([dealt("", held)], layout="plain"), outs_grid(held, live, unseen([*held, *live]))
    )

"""Figures for the chapters: drawn from the engine, with nothing to click."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

import htpy as h

from stud8lib.coach import explain
from stud8lib.coach.mistakes import find_ruling
from stud8lib.coach.mistakes.rulings import BOOKS
from stud8lib.coach.neighbours import under_each_game
from stud8lib.game.cards import RANK_NAMES
from stud8lib.game.chips import money
from stud8lib.game.errors import expect
from stud8lib.game.hands import all_lows, best_high
from stud8lib.game.houses import HOUSES, House
from stud8lib.game.settlement import Settlement
from stud8lib.game.words import capital, listed
from stud8lib.views import cards, houses
from stud8lib.views.controls import grid, note
from stud8lib.views.showdown import as_it_lies
from stud8lib.views.style import output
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
        return plain_text(self.html)


def figure(*content: h.Node) -> Figure:
    return Figure(output(*content))


def showdown(result: Settlement) -> Figure:
    """The deal alone, with no answer."""
    expect(result, Settlement, "a result of settle()")
    return figure(as_it_lies(result.showdown))


def high_rankings() -> Figure:
    """The nine kinds of high hand, best first."""
    highs = sorted(map(best_high, _SAMPLES), reverse=True)
    rows = [(capital(high.category.label), cards.loose(high.cards)) for high in highs]
    return figure(grid(["Best first", "For example"], rows, words=True))


def low_ladder() -> Figure:
    """Every low, best first."""
    rungs = groupby(all_lows(), key=lambda low: low.ranks[0])
    return figure(
        [
            [
                cards.tag("low", f"{capital(RANK_NAMES[top])} lows"),
                h.ol(".s8-ladder", start=all_lows().index(lows[0]) + 1)[
                    [h.li[str(x)] for x in lows]
                ],
            ]
            for top, lows in ((top, list(group)) for top, group in rungs)
        ]
    )


def awards_in_words(result: Settlement) -> str:
    return listed(f"{name} {money(chips)}" for name, chips in result.awards.items() if chips)


def outcomes(results: Mapping[str, Settlement]) -> Figure:
    """What each of several pots pays, under a label for each."""
    expect(results, Mapping, "a mapping of labels to results of settle()")
    for result in results.values():
        expect(result, Settlement, "a result of settle()")
    rows = [(label, awards_in_words(result)) for label, result in results.items()]
    return figure(grid(["Outcome", "Awards"], rows, words=True))


def by_house(result: Settlement) -> Figure:
    """One deal, settled under each house."""
    expect(result, Settlement, "a result of settle()")
    rows = []
    for house, settled in explain.under_each_house(result).items():
        awards = awards_in_words(settled)
        rows.append(
            (house.name, f"{awards} (unconfirmed)" if house.odd_chips_unconfirmed else awards)
        )
    return figure(as_it_lies(result.showdown), grid(["House", "Awards"], rows, words=True))


def neighbours(result: Settlement) -> Figure:
    """One deal, settled under each stud game."""
    expect(result, Settlement, "a result of settle()")
    rows = []
    for game, settled in under_each_game(result.showdown).items():
        halves = [half for pot in settled.pots for half in pot.halves]
        shares = [
            h.div[cards.tag(half.side), f" {share.player}, {money(share.amount)}: {share.hand}"]
            for half in halves
            for share in half.shares
        ]
        rows.append((game, shares))
    return figure(grid(["Game", "Who is paid"], rows, words=True))


def house_rules() -> Figure:
    """The house profiles, rule by rule."""

    def cell(house: House, rule: str) -> str:
        words = capital(houses.in_words(house, rule))
        return f"{words} (unconfirmed)" if rule in house.unconfirmed else words

    return figure(
        [
            grid(
                ["House", label],
                [(one.title, cell(one, rule)) for one in HOUSES.values()],
                words=True,
            )
            for rule, label in houses.TITLES.items()
        ],
        note(
            "Unconfirmed: the source is silent or could not be read, so this book's rule stands in."
        ),
    )


def by_rulebook(ruling: str) -> Figure:
    """Where each rulebook gives a ruling, and how it differs or what it adds."""
    known = find_ruling(ruling)

    names = {book: HOUSES[book].title for book in BOOKS}
    cited = (f"{names[book]}, {known.sources.get(book, 'no such rule found')}" for book in BOOKS)
    differences = [
        h.li[h.b[f"{names[book]}: "], differs] for book, differs in known.differences.items()
    ]
    return figure(h.ul(".s8-sources")[h.li[" · ".join(cited)], differences])

"""A student's own function, tried against the engine. The first deal that it fails is shown."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import Any

import htpy as h

from stud8lib.game.cards import DECK, Cards
from stud8lib.game.errors import MalformedInput, quote
from stud8lib.game.hands import high_of, low_of
from stud8lib.game.luck import Luck
from stud8lib.game.settle import settle
from stud8lib.game.words import listed
from stud8lib.views.controls import box
from stud8lib.views.felt import dealt, felt
from stud8lib.views.figures import Figure, figure
from stud8lib.views.readings import one_way
from stud8lib.views.showdown import paid_felt

TRIALS = 300
POT = 120  # it halves, and each half divides by two or three
_NARROW = [card for card in DECK if card.low_rank <= 9]  # for plenty of lows and of ties

Function = Callable[..., Any]


def _deals(players: int) -> Iterator[dict[str, Cards]]:
    luck = Luck("checks", players)
    for trial in range(TRIALS):
        cards = luck.shuffled(_NARROW if trial % 4 else DECK)
        names = ("Nora", "Eli", "Tessa")[:players]
        yield {name: Cards(cards[7 * n : 7 * n + 7]) for n, name in enumerate(names)}


def _checked(
    function: Function,
    players: int,
    fault: Callable[[Function, dict[str, Cards]], str],
    show: Function,
) -> Figure:
    if not callable(function):
        raise MalformedInput(f"Give the function itself, with no brackets, not {quote(function)}.")
    for number, hands in enumerate(_deals(players), 1):
        try:
            said = fault(function, hands)
        except Exception as error:
            said = f"Your function raised {type(error).__name__}: {error}."
        if said:
            return figure(show(hands), box("wrong", f"✗ Deal {number} of {TRIALS}", said))
    return figure(box("right", "✓ Right", f"It agrees with the engine on all {TRIALS} deals."))


def _read(side: Any, hands: dict[str, Cards]) -> h.Node:
    return felt([one_way(dealt(name, hand), side) for name, hand in hands.items()], layout="plain")


def _high_fault(best_five: Function, hands: dict[str, Cards]) -> str:
    (hand,) = hands.values()
    given = best_five(hand)
    five = set(given) if isinstance(given, tuple | list | set) else set()
    if len(five) != 5 or not five <= set(hand):
        return f"Your function gave {quote(given)}, which isn't five of these cards."
    if high_of(five) == high_of(hand):
        return ""
    return f"Your five are {Cards(sorted(five)).label}, but {high_of(hand).cards.label} are better."


def _low_fault(low_key: Function, hands: dict[str, Cards]) -> str:
    keys = {name: low_key(hand) for name, hand in hands.items()}
    lows = {name: low_of(hand) for name, hand in hands.items()}
    for name, due in lows.items():
        if (keys[name] is None) != (due is None):
            return f"{name} has {due or 'no low'}, but your function gave {quote(keys[name])}."
    made = {name: low for name, low in lows.items() if low}
    for (first, ours), (second, theirs) in combinations(made.items(), 2):
        by_key = keys[first] < keys[second], keys[first] == keys[second]
        if by_key != (ours > theirs, ours == theirs):
            verb = "beats" if ours > theirs else "ties" if ours == theirs else "loses to"
            return f"{ours} {verb} {theirs}, but your keys are {keys[first]} and {keys[second]}."
    return ""


def _division_fault(divide: Function, hands: dict[str, Cards]) -> str:
    result = settle(hands, POT, "lesson")
    (pot,) = result.pots
    given = divide(POT, list(pot.high.winners), list(pot.low.winners) if pot.low else [])
    due = {name: chips for name, chips in result.awards.items() if chips}
    if isinstance(given, dict) and {name: chips for name, chips in given.items() if chips} == due:
        return ""
    paid = listed(f"{name} {chips}" for name, chips in due.items())
    return f"A pot of {POT} pays {paid}, but your function gave {quote(given)}."


def check_high(function: Function) -> Figure:
    """Try a student's function against the engine. It should pick the best five of seven cards.

    >>> widgets.check_high(lambda seven: seven[:5])
    """
    return _checked(function, 1, _high_fault, partial(_read, "high"))


def check_low(function: Function) -> Figure:
    """Try a student's function against the engine.

    Given seven cards, it should return None for no low, or else a key that's less for a better low.

    >>> widgets.check_low(lambda seven: None)
    """
    return _checked(function, 3, _low_fault, partial(_read, "low"))


def check_division(function: Function) -> Figure:
    """Try a student's function against the engine. It should give each winner's chips, by name.

    >>> widgets.check_division(lambda pot, high_winners, low_winners: {high_winners[0]: pot})
    """
    return _checked(
        function, 3, _division_fault, lambda hands: paid_felt(settle(hands, POT, "lesson"))
    )

"""Whether a call is worth its price: what it costs, against what it brings back on average."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import htpy as h

from stud8lib.game import notation
from stud8lib.game.cards import Cards
from stud8lib.game.chips import Amount, AmountLike, amount, money
from stud8lib.game.errors import IllegalInput, expect
from stud8lib.game.showdown import check_names
from stud8lib.game.words import YOU
from stud8lib.odds.equity import Equity, equity, plan_runouts
from stud8lib.questions.base import Question
from stud8lib.questions.choice import MultipleChoice
from stud8lib.questions.parts import Answer, AnyPart
from stud8lib.views.felt import dealt, felt
from stud8lib.views.interaction import live

WORTH_IT, TOO_DEAR = "Yes, it's worth it", "No, it costs too much"
MARGIN = 0.1  # of the call. Anything closer than this isn't a fair question


@dataclass(frozen=True, kw_only=True)
class WorthItsPrice(MultipleChoice):
    """Is this call worth it? All the cards show and no bets follow, so it's only sums."""

    hands: Mapping[str, Cards]
    terms: str
    oversight: str  # what somebody who gets it wrong has probably left out

    @property
    def setting(self) -> object:
        return "price", self.hands, self.terms

    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        return [self.oversight]

    def felt(self) -> h.Node:
        spots = [dealt(name, hand) for name, hand in self.hands.items()]
        return felt(spots, foot=self.terms, layout="plain")


def _chances(hands: list[Cards], needed: float) -> Equity:
    """Count the deals if that's quick. Or else sample them, and at length only if it's close."""
    if plan_runouts(hands).samples:
        rough = equity(hands, samples=20_000, seed=1)
        least, most = rough.intervals()[0]
        if most < needed * (1 - MARGIN) or least > needed * (1 + MARGIN):
            return rough
    return equity(hands, seed=1)


def _reason(share: float, scoops: float, something: float, pot: Amount, call: Amount) -> str:
    wins = f"You win half the pot {something:.0%} of the time, and never scoop."
    if scoops or round(2 * share - something, 9):
        wins = f"Counting scoops and splits, your share of the pot is {share:.0%}."
    back = share * float(pot + call)
    return (
        f"{wins} The pot will be {money(pot + call)}, so on average your {money(call)}"
        f" brings back {back:.{0 if call >= 10 else 2}f}."
    )


def _oversight(share: float, something: float, price: float) -> str:
    """`something` is the chance of winning anything, and `price` is the share that's needed."""
    if share > price:
        return (
            f"You may have forgotten the chips already in the pot: you need only {price:.0%} of it."
        )
    if something >= price:
        return "You may have counted the whole pot, when you'll often win only half of it."
    return (
        f"You may have overrated your chances: you win anything only {something:.0%} of the time."
    )


@live
def ask_price(
    cards: notation.CardsLike,
    against: Mapping[str, notation.CardsLike],
    pot: AmountLike,
    call: AmountLike,
) -> Question:
    """Ask whether a last call is worth its price. The `pot` includes the bet that's to be called.

    >>> widgets.ask_price("2c 3d 6h 7s Kc Qd", {"Eli": "Js Jd Jc 9h Th Kd"}, pot=100, call=20)
    """
    expect(against, Mapping, "a mapping of names to cards")
    check_names([YOU, *against])
    given = {YOU: cards, **against}
    hands = {name: notation.exactly(held, 3, 7, name) for name, held in given.items()}
    size, cost = amount(pot), amount(call)
    if not 0 < cost <= size:
        raise IllegalInput("The call must be more than nothing, and no more than the pot.")
    price = float(cost / (size + cost))  # the share of the pot at which the call breaks even
    found = _chances(list(hands.values()), price)
    share, scoops, nothing = (float(found.chances(m)[0]) for m in ("share", "scoop", "nothing"))
    if abs(share / price - 1) < MARGIN:
        raise IllegalInput("This call is too close to its price to make a fair question.")
    return WorthItsPrice(
        text="Is this call worth its price?",
        options=(WORTH_IT, TOO_DEAR),
        accepted=(WORTH_IT if share > price else TOO_DEAR,),
        reason=_reason(share, scoops, 1 - nothing, size, cost),
        hands=hands,
        oversight=_oversight(share, 1 - nothing, price),
        terms=f"The pot is {money(size)}, and it's {money(cost)} to call. No more bets follow.",
    )

"""A ruling in few words, to read out while the table waits."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from stud8lib.coach import explain
from stud8lib.game.chips import money
from stud8lib.game.hands import Category, High, low_cards
from stud8lib.game.settlement import DividedPot, Half, Settlement
from stud8lib.game.words import capital, does, listed, named, the_pot, whose

_SIGNS = {"1": "All", "1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾", "1/6": "⅙"}


def shares(pot: DividedPot) -> dict[str, str]:
    """Each winner's part of a pot, such as ¾, whatever its size."""
    parts: dict[str, Fraction] = {}
    for half in pot.halves:
        for name in half.winners:
            parts[name] = parts.get(name, 0) + Fraction(1, len(pot.halves) * len(half.winners))
    return {name: _SIGNS.get(str(part), str(part)) for name, part in parts.items()}


def _closest_calls(result: Settlement, pot: DividedPot) -> Iterator[tuple[int, str]]:
    """Each thing that somebody might dispute, with how close it is. A tie is the closest."""
    for half in pot.halves:
        winner, top = half.winners[0], half.shares[0].hand
        every: Any = result.highs if half.side == "high" else result.lows
        rivals = {n: every[n] for n in pot.players if every.get(n) and n not in half.winners}
        if half.is_tied:
            same = f"{does(half.winners, 'have')} the same five ranks for {half.side}"
            yield 9, f"{same}, and suits don't break a tie."
        elif top and rivals:
            rival = max(rivals, key=rivals.__getitem__)
            beaten = rivals[rival]
            has = f"{does(winner, 'have')} {top}"
            if isinstance(top, High) and top.category != beaten.category:
                yield (
                    0,
                    f"{has}, and {does(rival, 'have', opens=False)} only {beaten}.",
                )
            else:
                why = explain.why_beaten(rival, beaten, top)
                yield (
                    3 + (explain.deciding_place(top, beaten) or 0),
                    f"{has}. {why}",
                )
        if half.side == "low" and result.highs[winner].category in (
            Category.STRAIGHT,
            Category.FLUSH,
        ):
            kind = result.highs[winner].category.label
            yield 1, f"{whose(winner, opens=True)} {top} is a good low. A {kind} doesn't spoil it."
    hands = result.showdown.hands
    if short := [name for name in hands if len(low_cards(hands[name])) == 4]:
        has = f"{does(short[0], 'have')} only {explain.low_ranks(hands[short[0]])}"
        yield 3, f"{has}, and a low takes five."
    if not pot.low:
        yield 2, "Nobody has five different ranks of eight or lower, so high takes it all."


def deciding_reason(result: Settlement) -> str:
    """The one reason that's likeliest to settle an argument about who wins the main pot."""
    if not result.pots[0].is_contested:
        return explain.how_it_ended(result)
    return max(_closest_calls(result, result.pots[0]), key=lambda call: call[0])[1]


def _paying(half: Half) -> str:
    """`76 to Eli for high`, or `38 each to Nora and Tessa for low`."""
    amounts = {share.amount for share in half.shares}
    if half.is_tied and len(amounts) == 1:
        return f"{money(amounts.pop())} each to {named(half.winners)} for {half.side}"
    paid = listed(f"{money(share.amount)} to {named(share.player)}" for share in half.shares)
    return f"{paid} for {half.side}"


def _cutting(result: Settlement, pot: DividedPot) -> Iterator[str]:
    pile, winners = the_pot(pot.name), {name for half in pot.halves for name in half.winners}
    if pot.rake:
        yield f"Take a rake of {money(pot.rake)} out of {pile}."
    if len(winners) == 1:
        yield f"{capital(pile)}, {money(pot.amount)}, all goes to {named(winners)}."
        return
    if pot.low:
        yield f"Cut {pile} in half: {_paying(pot.high)}, and {_paying(pot.low)}."
        if pot.high.amount != pot.low.amount:
            yield "The odd chip goes to high."
    else:
        yield f"Nobody in {pile} has a low, so it's {_paying(pot.high)}."
    for half in pot.halves:
        yield from list(explain.how_shared(result, half))[1:]  # why each odd chip went where it did


def how_to_pay(result: Settlement) -> list[str]:
    """What to do with each pile, in the order that a dealer does it."""
    piles = [" ".join(_cutting(result, pot)) for pot in result.pots_as_awarded]
    return [*explain.returns(result), *piles]

"""A ruling in few words, to read out while the table waits."""

from collections.abc import Iterator
from fractions import Fraction

from stud8lib.coach import explain
from stud8lib.game.chips import money
from stud8lib.game.hands import Category, Low, low_cards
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


def _reasons(result: Settlement, pot: DividedPot) -> Iterator[str]:
    """Each thing that somebody might dispute about a contested pot, the likeliest first."""
    contests = []
    for half in reversed(pot.halves):  # lows are misread more often than highs
        if half.is_tied:
            same = f"{does(half.winners, 'have')} the same five ranks for {half.side}"
            yield f"{same}, and suits don't break a tie."
        (winner, *_), fives = half.winners, result.fives(half.side)
        if rivals := [name for name in pot.players if name in fives and name != winner]:
            rival = max(rivals, key=fives.__getitem__)
            contests.append((winner, fives[winner], rival, fives[rival]))
    for winner, top, rival, beaten in contests:
        if isinstance(top, Low) or top.category == beaten.category:
            yield f"{does(winner, 'have')} {top}. {explain.why_beaten(rival, beaten, top)}"
    for name, hand in result.showdown.hands.items():
        if name in pot.players and len(low_cards(hand)) == 4:
            yield f"{does(name, 'have')} only {explain.low_ranks(hand)}, and a low takes five."
    if not pot.low:
        yield "Nobody has five different ranks of eight or lower, so high takes it all."
    for name in pot.low.winners if pot.low else ():
        if (kind := result.highs[name].category) in (Category.STRAIGHT, Category.FLUSH):
            low = f"{whose(name, opens=True)} {result.lows[name]}"
            yield f"{low} is a good low. A {kind.label} doesn't spoil it."
    for winner, top, rival, beaten in contests:
        yield f"{does(winner, 'have')} {top}, and {does(rival, 'have', opens=False)} only {beaten}."


def deciding_reason(result: Settlement) -> str:
    """The one reason that's likeliest to settle an argument about who wins the main pot."""
    main, *_ = result.pots
    return next(_reasons(result, main)) if main.is_contested else explain.how_it_ended(result)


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
    if pot.low and pot.amount and not pot.low.amount:
        yield f"{capital(pile)} is a single chip, which can't be cut. It's {_paying(pot.high)}."
    elif pot.low:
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

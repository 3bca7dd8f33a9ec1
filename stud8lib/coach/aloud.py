"""A ruling in few words, to read out while the table waits."""

from collections.abc import Iterator
from fractions import Fraction

from stud8lib.coach import explain
from stud8lib.game.hands import Category, Low, low_cards
from stud8lib.game.settlement import DividedPot, Settlement
from stud8lib.game.words import does, the_pot, whose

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


def remarks(result: Settlement) -> Iterator[str]:
    """The few things that a ruling's rows don't show."""
    main, *sides = result.pots
    yield from (doubt.sentence for doubt in explain.doubts(result.showdown))
    yield from explain.returns(result)
    if result.showdown.pot != 0:
        for half in (half for pot in result.pots_as_awarded for half in pot.halves):
            yield from list(explain.how_shared(result, half))[1:]  # why each odd chip went there
    elif sides:
        left_out = [name for name in main.players if name not in sides[-1].players]
        yield f"Pay {the_pot(sides[-1].name)} first. {does(left_out, 'be')}n't in it."
    else:
        yield next(_reasons(result, main)) if main.is_contested else explain.how_it_ended(result)

"""A worked answer as steps: one sentence each, with what the felt shows while it is said."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from stud8lib.coach import explain
from stud8lib.game.cards import Cards
from stud8lib.game.chips import Amount, money
from stud8lib.game.hands import best, high_of, low_of
from stud8lib.game.settlement import DividedPot, Half, Settlement
from stud8lib.game.words import SIDES, Side, capital, listed

HANDS = "The hands"


class Pile(NamedTuple):
    label: str
    amount: Amount


@dataclass(frozen=True)
class Step:
    """The hands of `players` are shown read for `side`, or both ways if that is None.

    With `winners`, the hands are being compared, and `rival` is the one whose loss is explained.
    `piles` are in the middle, and `stacks` have been pushed to the seats.
    """

    sentence: str
    title: str = ""
    players: tuple[str, ...] = ()
    side: Side | None = None
    winners: tuple[str, ...] = ()
    rival: str = ""
    piles: tuple[Pile, ...] | None = None
    stacks: Mapping[str, Amount] = field(default_factory=dict)


class Passage(NamedTuple):
    title: str
    lines: tuple[str, ...]


def readings(hands: Mapping[str, Cards], sides: Sequence[Side] = SIDES) -> list[Step]:
    return [
        Step(explain.reading(name, hand, side), HANDS, (name,), side)
        for name, hand in hands.items()
        for side in sides
    ]


def contest(hands: Mapping[str, Cards], side: Side, nobody: str) -> list[Step]:
    """Who wins this side, and then why each other hand does not."""
    if side == "high":
        highs = {name: high_of(hand) for name, hand in hands.items()}
        entrants, winners, lines = list(highs), best(highs, highs), explain.contest(side, highs)
    else:
        lows = {name: low for name, hand in hands.items() if (low := low_of(hand))}
        if not lows:
            return [Step(nobody, players=tuple(hands), side=side)]
        entrants, winners, lines = list(lows), best(lows, lows), explain.contest(side, lows)
    rivals = ["", *(name for name in entrants if name not in winners)]
    return [
        Step(line, "", tuple(hands), side, tuple(winners), rival)
        for line, rival in zip(lines, rivals, strict=True)
    ]


def pot_contest(result: Settlement, pot: DividedPot, side: Side) -> list[Step]:
    hands = {name: hand for name, hand in result.showdown.hands.items() if name in pot.players}
    return contest(hands, side, explain.no_low(result, pot))


def _pushed(result: Settlement, pot: DividedPot, half: Half) -> Iterator[str]:
    if half.side == "uncontested":
        yield from explain.who_wins(result, pot, half)
    elif half.is_tied:
        yield from explain.how_shared(result, half)
    else:
        yield f"{half.winners[0]} takes {money(half.amount)} for {half.side}."


def _pot(result: Settlement, pot: DividedPot, stacks: dict[str, Amount]) -> Iterator[Step]:
    """One pot's steps, each with only this pot's piles. It adds what it pays to `stacks`."""
    whole = (Pile(capital(pot.name), pot.amount),)
    steps = [Step(line) for line in explain.how_built(result, pot)]
    for side in SIDES if pot.is_contested else ():
        steps += pot_contest(result, pot, side)
    yield from (replace(step, piles=whole, stacks=dict(stacks)) for step in steps)
    piles = tuple(Pile(capital(half.side), half.amount) for half in pot.halves)
    for line in explain.how_halved(pot):
        yield Step(line, piles=piles, stacks=dict(stacks))
    for half in pot.halves:
        piles = piles[1:]
        for share in half.shares:
            stacks[share.player] = stacks.get(share.player, 0) + share.amount
        read = None if half.side == "uncontested" else half.side
        shown = tuple(name for name in half.winners if name in result.highs)
        for line in _pushed(result, pot, half):
            yield Step(line, "", shown, read, half.winners, piles=piles, stacks=dict(stacks))


def settling(result: Settlement) -> list[Step]:
    """The whole settlement in the order that a dealer works, from the last side pot to the main."""
    steps = readings({name: result.showdown.hands[name] for name in result.highs})
    waiting = tuple(Pile(capital(pot.name), pot.amount) for pot in result.pots_as_awarded)
    steps += [Step(line, "Uncalled chips", piles=waiting) for line in explain.returns(result)]
    stacks: dict[str, Amount] = {}
    for pot in result.pots_as_awarded:
        waiting = waiting[1:]
        for step in _pot(result, pot, stacks):
            piles = (*(step.piles or ()), *waiting)
            steps.append(replace(step, title=explain.pot_title(pot), piles=piles))
    return [*steps, ending(result)]


def ending(result: Settlement) -> Step:
    paid = {name: chips for name, chips in result.awards.items() if chips}
    sentence = listed(f"{name} takes {money(chips)}" for name, chips in paid.items())
    said = f"{sentence or 'There is nothing to award'}."
    return Step(said, "The result", tuple(result.highs), piles=(), stacks=paid)


def ruling(result: Settlement) -> list[Passage]:
    """The settlement to read aloud, with each player's result in full."""
    passages = [
        Passage(title, tuple(step.sentence for step in steps))
        for title, steps in groupby(settling(result)[:-1], key=lambda step: step.title)
    ]
    totals = [explain.takings(result, name) for name in result.awards]
    if result.showdown.pot is None:
        nets = [explain.net_result(result, name) for name in result.awards]
        totals = [f"{takes} {net}" for takes, net in zip(totals, nets, strict=True)]
    return [*passages, Passage("The result", tuple(totals))]

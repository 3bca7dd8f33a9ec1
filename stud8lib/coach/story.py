"""A worked answer as a few steps, each with what the felt shows while it is said."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, NamedTuple

from stud8lib.coach import explain
from stud8lib.game.cards import Cards
from stud8lib.game.chips import Amount, money
from stud8lib.game.hands import best, five_of
from stud8lib.game.settlement import DividedPot, Settlement
from stud8lib.game.words import SIDES, Side, capital, does

HANDS = "The hands"


class Pile(NamedTuple):
    label: str
    amount: Amount


@dataclass(frozen=True)
class Step:
    """The hands of `players` are shown read for `side`, or both ways if that is None.

    With `winners`, the hands are being compared.
    `piles` are in the middle, and `stacks` have been pushed to the seats.
    """

    sentence: str
    title: str = ""
    players: tuple[str, ...] = ()
    side: Side | None = None
    winners: tuple[str, ...] = ()
    piles: tuple[Pile, ...] | None = None
    stacks: Mapping[str, Amount] = field(default_factory=dict)
    won: Mapping[str, Collection[str]] = field(default_factory=dict)  # at the end, each one's sides


class Passage(NamedTuple):
    title: str
    lines: tuple[str, ...]


def readings(hands: Mapping[str, Cards], sides: Sequence[Side] = SIDES) -> list[Step]:
    return [
        Step(explain.reading(name, hand, side), HANDS, (name,), side)
        for name, hand in hands.items()
        for side in sides
    ]


def contest(hands: Mapping[str, Cards], side: Side, nobody: str) -> Step:
    """Who wins this side, and why each other hand doesn't."""
    fives: dict[str, Any] = {
        name: five for name, hand in hands.items() if (five := five_of(hand, side))
    }
    said = " ".join(explain.contest(side, fives)) if fives else nobody
    return Step(said, "", tuple(hands), side, tuple(best(fives, fives)))


def pot_contest(result: Settlement, pot: DividedPot, side: Side) -> Step:
    hands = {name: hand for name, hand in result.showdown.hands.items() if name in pot.players}
    return contest(hands, side, explain.no_low(result, pot))


def _pot(result: Settlement, pot: DividedPot, stacks: dict[str, Amount]) -> Iterator[Step]:
    """One pot's steps, each with only this pot's piles. It adds what it pays to `stacks`."""
    piles = tuple(Pile(capital(half.side), half.amount) for half in pot.halves)
    no_low = [explain.no_low(result, pot)] if pot.is_contested and not pot.low else []
    if opening := [*explain.how_built(result, pot), *explain.how_halved(pot), *no_low]:
        yield Step(" ".join(opening), piles=piles, stacks=dict(stacks))
    for half in pot.halves:
        piles = piles[1:]
        for share in half.shares:
            stacks[share.player] = stacks.get(share.player, 0) + share.amount
        if half.side == "uncontested":
            step = Step(next(explain.who_wins(result, pot, half)), winners=half.winners)
        else:
            step = pot_contest(result, pot, half.side)
        shared = " ".join(explain.how_shared(result, half))
        pushed = shared or f"{does(half.winners, 'get')} {money(half.amount)}."
        yield replace(step, sentence=f"{step.sentence} {pushed}", piles=piles, stacks=dict(stacks))


def settling(result: Settlement) -> list[Step]:
    """The whole settlement in the order that a dealer works, from the last side pot to the main."""
    waiting = tuple(Pile(capital(pot.name), pot.amount) for pot in result.pots_as_awarded)
    stacks = dict(result.returned)
    steps = [
        Step(line, "Uncalled chips", piles=waiting, stacks=result.returned)
        for line in explain.returns(result)
    ]
    for pot in result.pots_as_awarded:
        waiting = waiting[1:]
        for step in _pot(result, pot, stacks):
            piles = (*(step.piles or ()), *waiting)
            steps.append(replace(step, title=explain.pot_title(pot), piles=piles))
    return steps


def ending(result: Settlement) -> Step:
    """Each player's stack has what they won, and any bet that went back to them."""
    pushed = {name: won + result.returned.get(name, 0) for name, won in result.awards.items()}
    stacks = {name: chips for name, chips in pushed.items() if chips}
    said = f"{explain.payout(result)}."
    return Step(
        said, "The result", tuple(result.highs), piles=(), stacks=stacks, won=result.sides_won
    )


def ruling(result: Settlement) -> list[Passage]:
    """The settlement to read aloud, with each hand and each player's result in full."""
    hands = readings({name: result.showdown.hands[name] for name in result.highs})
    passages = [
        Passage(title, tuple(step.sentence for step in steps))
        for title, steps in groupby([*hands, *settling(result)], key=lambda step: step.title)
    ]
    totals = [explain.takings(result, name) for name in result.awards]
    if result.showdown.pot is None:
        nets = [explain.net_result(result, name) for name in result.awards]
        totals = [f"{takes} {net}" for takes, net in zip(totals, nets, strict=True)]
    return [*passages, Passage("The result", tuple(totals))]

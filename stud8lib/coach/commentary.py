"""A hand in play, told a beat at a time: each street, each action, and how it ended."""

from collections.abc import Iterable
from typing import NamedTuple

from stud8lib.coach.turns import why_turn
from stud8lib.game.chips import money
from stud8lib.game.deal import Hand
from stud8lib.game.pots import uncalled
from stud8lib.game.words import STREETS, capital, listed


class Beat(NamedTuple):
    """`street` is the one on show: a round's last action is seen before the next cards are."""

    hand: Hand
    street: int
    sentence: str
    player: str | None = None  # whose seat to look at
    is_action: bool = False


def _street(hand: Hand, street: int) -> Beat:
    said = f"{capital(STREETS[street])} street."
    if street == 7 and hand.community:
        said += f" The deck is short, so the {hand.community.label} is everyone's."
    if street < hand.street or not hand.to_act:
        return Beat(hand, street, f"{said} There is no betting, as too few have chips left.")
    return Beat(hand, street, f"{said} {why_turn(hand)}", hand.to_act)


def how_it_ended(hand: Hand) -> str:
    pot = money(hand.pot - sum(uncalled(hand.seats).values()))
    if len(hand.boards) == 1:
        return f"Everyone else has folded, so {listed(hand.boards)} wins the pot of {pot}."
    return f"The betting is over. {listed(hand.boards)} go to the showdown, for {pot}."


def beats(states: Iterable[Hand]) -> list[Beat]:
    """`states` are the hand as it was dealt, and after each action."""
    told: list[Beat] = []
    for hand in states:
        dealt = told[-1].street if told else 2
        if told:
            action = hand.log[-1]
            told.append(Beat(hand, action.street, f"{action}.", action.player, is_action=True))
        told += [_street(hand, street) for street in range(dealt + 1, hand.street + 1)]
        if not hand.to_act:
            winner = next(iter(hand.boards)) if len(hand.boards) == 1 else None
            told.append(Beat(hand, hand.street, how_it_ended(hand), winner))
    return told

"""A hand in play, in words: each street, each action, and why it is this player's turn."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from stud8lib.coach.explain import deciding_place
from stud8lib.game.cards import HIDDEN, RANK_NAMES
from stud8lib.game.chips import money
from stud8lib.game.deal import Hand
from stud8lib.game.hands import high_of
from stud8lib.game.order import best_boards, break_tie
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
        return Beat(
            hand, street, f"{said} There's no more betting, because too few players have chips."
        )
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


def why_turn(hand: Hand) -> str:
    if not hand.to_act:
        return "The hand is over."
    if not hand.opening:
        return f"Play goes clockwise from {hand.log[-1].player} to {hand.to_act}."
    reason = why_leader(hand)
    if hand.leader != hand.to_act:
        reason += f" {hand.leader} is all-in, so the turn goes clockwise to {hand.to_act}."
    return reason


def why_leader(hand: Hand) -> str:
    if any(HIDDEN in board for board in hand.boards.values()):
        unknown = "Some up cards are unknown, so we can't check that."
        return f"The record has {hand.leader} first. {unknown}"
    if hand.street == 3:
        return _why_low_card(hand)
    tied = best_boards(hand.lead_boards)
    reason = _why_tie_is_broken(hand, tied) if len(tied) > 1 else _why_best_board(hand)
    if hand.community:
        counts = "counts" if hand.house.community_leads else "doesn't count"
        return f"{reason} In this house the community card {counts} for the lead."
    return (
        f"{reason} The last card is dealt down, so that hasn't changed."
        if hand.street == 7
        else reason
    )


def _why_low_card(hand: Hand) -> str:
    door = hand.boards[hand.leader][0]
    reason = f"{hand.leader} has the lowest card showing, the {door.label}."
    if sum(board[0].rank == door.rank for board in hand.boards.values()) > 1:
        reason += " Suits break the tie: clubs are lowest, then diamonds, hearts and spades."
    return reason


def _why_tie_is_broken(hand: Hand, tied: list[str]) -> str:
    first, boards = hand.leader, hand.lead_boards
    if first != break_tie(boards, tied, hand.house):
        rule = f"The record has {first} first"
    elif hand.house.tied_boards == "suit":
        rule = f"{first} has the highest card by suit, the {max(hand.boards[first]).label}"
    else:
        rule = f"{first} is first clockwise from the dealer"
    return f"{listed(tied)} tie for the best board with {high_of(boards[first])}. {rule}."


def _why_best_board(hand: Hand) -> str:
    top, second, *_ = sorted(map(high_of, hand.lead_boards.values()), reverse=True)
    reason = f"{hand.leader} has the best hand showing, {top}"
    place = deciding_place(top, second)
    if str(second) == str(top) and place is not None:
        mine, theirs = RANK_NAMES[top.ranks[place]], RANK_NAMES[second.ranks[place]]
        reason += f", with the {mine} beating the {theirs} beside it"
    return f"{reason}."


_FOR_YOU = {"is": "are", "has": "have"}


def to_you(sentence: str, name: str) -> str:
    """A sentence about this player, said to them: `You call 10`."""

    def addressed(found: re.Match[str]) -> str:
        is_first = sentence[: found.start()].rstrip()[-1:] in ("", ".")
        verb, you = found[2] or "", "You" if is_first else "you"
        if found[1]:
            return f"{you}r"
        return f"{you} {_FOR_YOU.get(verb, verb.removesuffix('s'))}".strip()

    return re.sub(rf"\b{re.escape(name)}\b(?:('s)| (\w+s)\b)?", addressed, sentence)

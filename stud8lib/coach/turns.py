"""Why this player is first, and why that is the amount."""

from stud8lib.game.cards import HIDDEN, RANK_NAMES, rank_plural
from stud8lib.game.chips import money
from stud8lib.game.deal import Hand
from stud8lib.game.hands import high_of
from stud8lib.game.houses import House
from stud8lib.game.order import Boards, best_boards, leader
from stud8lib.game.terms import ActionKind
from stud8lib.game.words import STREETS, listed


def why_turn(hand: Hand) -> str:
    if not hand.to_act:
        return "The hand is over."
    if not hand.opening:
        return f"Play goes clockwise from {hand.log[-1].player} to {hand.to_act}."
    reason = why_leader(hand.boards, hand.street, hand.house, hand.leader)
    if hand.leader != hand.to_act:
        reason += f" {hand.leader} is all-in, so the turn goes clockwise to {hand.to_act}."
    return reason


def why_leader(boards: Boards, street: int, house: House, first: str) -> str:
    if any(HIDDEN in board for board in boards.values()):
        return f"The record has {first} first. Some up cards are unknown, so it cannot be checked."
    if street == 3:
        door = boards[first][0]
        equal = sum(board[0].rank == door.rank for board in boards.values()) > 1
        by_suit = f" Equal {rank_plural(door.rank)} go by suit: clubs, diamonds, hearts, spades."
        return f"{first} shows the lowest door card, the {door.label}." + (by_suit if equal else "")
    hand, tied = high_of(boards[first]), best_boards(boards)
    if len(tied) > 1:
        if first != leader(boards, street, house):
            rule = f"The record has {first} first"
        elif house.tied_boards == "suit":
            rule = f"{first} has the highest card by suit, the {max(boards[first]).label}"
        else:
            rule = f"{first} is first clockwise from the dealer"
        return f"{listed(tied)} tie for the best board with {hand}. {rule}."
    second = max(high_of(board) for name, board in boards.items() if name != first)
    reason = f"{first} shows the best high board, {hand}"
    if str(second) == str(hand):
        mine, theirs = next(p for p in zip(hand.ranks, second.ranks, strict=True) if p[0] != p[1])
        reason += f", with the {RANK_NAMES[mine]} beating the {RANK_NAMES[theirs]} beside it"
    return f"{reason}." + (" The last card changes no board." if street == 7 else "")


def why_amount(hand: Hand, action: ActionKind) -> str:
    betting, street, name = hand.betting, hand.street, hand.betting.waiting[0]
    chips, have = betting.options(name)[action], betting.wagers.get(name, 0)
    size = f"the {'small' if street <= 4 else 'big'} bet of {money(betting.size)}"
    if action in ("fold", "check"):
        return "Folding gives up the hand." if action == "fold" else "There is no bet to match."
    if action == "bring-in":
        target = betting.bring_in or 0
        reason = f"The bring-in is {money(target)}"
    elif action == "call":
        target = betting.level
        reason = f"The wager on this street stands at {money(target)}"
        if betting.bets > 1 and target == betting.bets * betting.size:
            reason += f" ({betting.bets} bets of {money(betting.size)})"
    else:
        target = betting.next_level
        reason = {
            "bet": f"On {STREETS[street]} street a bet is {size}",
            "complete": f"Completing brings the wager up to {money(target)}, a full bet",
            "raise": f"A raise adds {size}, to make {money(target)}",
        }[action]
    if action == "raise" and betting.full % betting.size:
        reason = f"An all-in of half a bet or more counts as a full bet. {reason}"
    elif action == "complete" and (street > 3 or betting.bets):
        reason = f"An all-in of under half a bet does not count as a bet. {reason}"
    if have:
        reason += f", and {name} already has {money(have)} in, which leaves {money(target - have)}"
    if chips < target - have:
        return f"{reason}. {name} has only {money(chips)}, and would be all-in."
    return f"{reason}." + (" The ante does not count." if street == 3 and action == "call" else "")

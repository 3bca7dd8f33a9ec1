"""Why this player is first, and why that is the amount."""

from stud8lib.coach.explain import deciding_place
from stud8lib.game.cards import HIDDEN, RANK_NAMES, rank_plural
from stud8lib.game.chips import money
from stud8lib.game.deal import Hand
from stud8lib.game.hands import high_of
from stud8lib.game.order import best_boards, break_tie
from stud8lib.game.terms import ActionKind
from stud8lib.game.words import STREETS, listed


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
        unknown = "Some up cards are unknown, so it cannot be checked."
        return f"The record has {hand.leader} first. {unknown}"
    if hand.street == 3:
        return _why_low_card(hand)
    tied = best_boards(hand.lead_boards)
    reason = _why_tie_is_broken(hand, tied) if len(tied) > 1 else _why_best_board(hand)
    if hand.community:
        counts = "counts" if hand.house.community_leads else "does not count"
        return f"{reason} In this house the community card {counts} for the lead."
    return f"{reason} The last card changes no board." if hand.street == 7 else reason


def _why_low_card(hand: Hand) -> str:
    door = hand.boards[hand.leader][0]
    reason = f"{hand.leader} shows the lowest door card, the {door.label}."
    if sum(board[0].rank == door.rank for board in hand.boards.values()) > 1:
        reason += f" Equal {rank_plural(door.rank)} go by suit: clubs, diamonds, hearts, spades."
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
    reason = f"{hand.leader} shows the best high board, {top}"
    place = deciding_place(top, second)
    if str(second) == str(top) and place is not None:
        mine, theirs = RANK_NAMES[top.ranks[place]], RANK_NAMES[second.ranks[place]]
        reason += f", with the {mine} beating the {theirs} beside it"
    return f"{reason}."


def _why_wager(hand: Hand, action: ActionKind) -> str:
    betting, to = hand.betting, money(hand.betting.next_level)
    size = f"the {'small' if hand.street <= 4 else 'big'} bet of {money(betting.size)}"
    if action == "bet":
        return f"On {STREETS[hand.street]} street a bet is {size}"
    if action == "raise":
        reason = f"A raise adds {size}, to make {to}"
        if betting.full % betting.size:
            return f"An all-in of half a bet or more counts as a full bet. {reason}"
        return reason
    if betting.bets:
        return (
            "An all-in that adds under half a bet does not count as a raise. Completing the raise"
            f" adds {size} to the {money(betting.full)} before it, to make {to}"
        )
    reason = f"Completing brings the wager up to {to}, a full bet"
    if hand.street > 3:
        return f"An all-in of under half a bet does not count as a bet. {reason}"
    return reason


def why_amount(hand: Hand, action: ActionKind) -> str:
    betting, street, name = hand.betting, hand.street, hand.betting.waiting[0]
    chips, have = betting.options(name)[action], betting.wagers.get(name, 0)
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
        target, reason = betting.next_level, _why_wager(hand, action)
    if have:
        reason += f", and {name} already has {money(have)} in, which leaves {money(target - have)}"
    if chips < target - have:
        return f"{reason}. {name} has only {money(chips)}, and would be all-in."
    return f"{reason}." + (" The ante does not count." if street == 3 and action == "call" else "")

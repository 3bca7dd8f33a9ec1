"""A live dealer's work that the payout does not show: gathering bets, and the order of showing."""

from collections.abc import Mapping

from stud8lib.game.chips import Amount
from stud8lib.game.deal import Hand
from stud8lib.game.pots import build_pots, uncalled
from stud8lib.game.words import WAGERS, pot_name


def bets_in_front(hand: Hand) -> dict[str, Amount]:
    """What each player put out in the round that has just ended, less anything uncalled."""
    street, returned = hand.log[-1].street, uncalled(hand.seats)
    bets = {action.player: action.to for action in hand.log if action.street == street}
    return {name: max(bet - returned.get(name, 0), 0) for name, bet in bets.items()}


def gathered(hand: Hand, bets: Mapping[str, Amount]) -> dict[str, Amount]:
    """How much of these bets goes into each pot. A player's latest chips are in their last pots."""
    pots, left = build_pots(hand.seats), dict(bets)
    into: dict[str, Amount] = {}
    for index, pot in reversed(list(enumerate(pots))):
        taken = {name: min(chips, left.get(name, 0)) for name, chips in pot.paid_in}
        left = {name: chips - taken.get(name, 0) for name, chips in left.items()}
        into = {pot_name(index, len(pots)): sum(taken.values()), **into}
    return into


def last_round(hand: Hand) -> tuple[list[str], list[str]]:
    """Who acted on seventh street, and who of them put the wager up, each in order."""
    actions = [action for action in hand.log if action.street == 7]
    return [one.player for one in actions], [one.player for one in actions if one.kind in WAGERS]


def shows_first(hand: Hand) -> str | None:
    """The last to bet or raise on seventh street or, with no bet, the first to act on it.

    None where the rulebooks set no order, or it is not simply that.
    """
    acted, raised = last_round(hand)
    if hand.to_act or len(hand.boards) < 2 or not acted:
        return None
    if hand.house.rulebook == "tda" and any(not seat.stack for seat in hand.seats):
        return None  # every hand is turned up at once
    name = raised[-1] if raised else acted[0]
    outermost = [pot for pot in build_pots(hand.seats) if len(pot.players) > 1][-1]
    return name if name in outermost.players else None

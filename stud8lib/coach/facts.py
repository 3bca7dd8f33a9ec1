"""What a coach can tell a player: facts about their hand as it goes, and then how it went.

`Seen` is all that the facts are made from, so they can't give away anyone's down cards.
"""

from collections.abc import Mapping
from typing import NamedTuple

from stud8lib.coach.commentary import to_you
from stud8lib.coach.explain import winning_hands
from stud8lib.game.cards import RANK_NAMES, Cards, unseen
from stud8lib.game.chips import money, signed
from stud8lib.game.deal import Hand
from stud8lib.game.hands import high_of, low_cards, low_of
from stud8lib.game.settlement import Settlement
from stud8lib.game.words import capital, listed
from stud8lib.odds.draws import low_outs


class Seen(NamedTuple):
    """What one player can see. `boards` are the up cards of each opponent who is still in."""

    own: Cards
    boards: Mapping[str, Cards]
    unseen: Cards

    @property
    def outs(self) -> Cards:
        return low_outs(self.own, self.unseen)


def seen_by(hand: Hand, name: str, street: int) -> Seen:
    shared = [hand.community] if hand.community and street == 7 else []
    dealt = {seat.name: Cards(seat.cards[:street]) for seat in hand.seats}
    own = Cards([*dealt.pop(name), *shared])
    boards = {other: held.up for other, held in dealt.items() if other in hand.boards}
    showing = (card for held in dealt.values() for card in held.up)
    return Seen(own, boards, unseen([*own, *showing]))


def _your_hand(seen: Seen) -> str:
    own, outs = seen.own, seen.outs
    high, needed = str(high_of(own)).replace(" high", "-high"), 5 - len(low_cards(own))
    if low := low_of(own):
        return f"You have {high}, and **{'an' if low.ranks[0] == 8 else 'a'} {low} low**."
    if len(own) == 7:
        return f"You finish with **{high}**, and no low."
    if min(7 - len(own), len({card.rank for card in outs})) < needed:
        return f"You have **{high}**, and you can't make a low now."
    live = f"**{len(outs)} of the {len(seen.unseen)}** unseen cards"
    if needed == 1:
        return f"You have {high}, and {live} would make your low."
    needs = f"Your low needs {RANK_NAMES[needed]} more ranks"
    if needed == 7 - len(own):
        return f"You have {high}. {needs}, so every card has to help."
    return f"You have {high}. {needs}, and {live} help."


def _their_boards(seen: Seen) -> str:
    """Three cards stay hidden, so a low needs two different low ranks among the four up cards."""
    boards = seen.boards.items()
    barred = [name for name, up in boards if len(low_cards(up)) + 4 - len(up) < 2]
    if not barred:
        return ""
    if len(barred) == len(boards) > 1:
        return "Nobody else can make a low."
    who = listed(barred) if len(barred) < 3 else f"{capital(RANK_NAMES[len(barred)])} players"
    return f"{who} can't make a low."


def coach_line(seen: Seen) -> str:
    return f"{_your_hand(seen)} {_their_boards(seen)}".strip()


def how_it_went(result: Settlement, name: str) -> tuple[str, str]:
    """A headline about what this player won or lost, and a sentence on the winning hands."""
    (seat,) = (seat for seat in result.showdown.seats if seat.name == name)
    won, net = (
        result.awards[name],
        signed(result.net[name]) if result.net[name] else "you break even",
    )
    halves = [half for pot in result.pots for half in pot.halves]
    ours = [half for half in halves if name in half.winners]
    hands = to_you(winning_hands(result, result.pots[0]), name)
    if seat.folded:
        return f"You folded: {net}", hands
    if not won:
        return f"Not this time: {net}", hands
    if won == result.total:
        return (f"You scoop! {net}", hands) if result.highs else (f"You win! {net}", hands)
    if len(ours) > 1:
        return f"You win a share of both halves: {net}", hands
    if ours[0].is_tied and len(halves) > 1:
        how = "Quartered" if len(ours[0].winners) == 2 else f"A tie for {ours[0].side}"
        return f"{how}: you put in {money(seat.paid)} and got {money(won)} back", hands
    return (
        f"You win the {ours[0].side} half: {net}" if len(halves) > 1 else f"A tie: {net}"
    ), hands

"""What a coach can tell a player: facts about their hand as it goes, and then how it went.

`Seen` is all that the facts are made from, so they can't give away anyone's down cards.
"""

from collections.abc import Mapping
from typing import NamedTuple

from stud8lib.game.cards import RANK_NAMES, Cards, unseen
from stud8lib.game.chips import money, signed
from stud8lib.game.deal import Hand
from stud8lib.game.hands import Category, high_of, low_cards, low_of
from stud8lib.game.settlement import DividedPot, Settlement
from stud8lib.game.words import capital, does, listed, the_pot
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
    best, needed = high_of(own), 5 - len(low_cards(own))
    has_nothing_yet = len(own) < 5 and best.category is Category.HIGH_CARD
    high = "no pair" if has_nothing_yet else str(best).replace(" high", "-high")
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
        return f"You have {high}. {needs}, so you can't afford a single miss."
    return f"You have {high}. {needs}, and {live} help."


def _their_boards(seen: Seen) -> str:
    """Say who can't make a low: it takes two low ranks among the four up cards."""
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


def the_start(own: Cards) -> str:
    """Whether three cards are one of the good starts that "Play to scoop" teaches."""
    high, lows = high_of(own), sorted(card.low_rank for card in low_cards(own))
    if high.category == Category.THREE_OF_A_KIND:
        return "Three of a kind is **the best start of all**."
    if len(lows) == 3:
        if len({card.suit for card in own}) == 1:
            return "Three small cards of one suit are **a good start**."
        if lows[2] - lows[0] == 2:
            return "Three small cards in a row are **a good start**."
        if lows[0] == 1 and lows[2] < 6:
            return "An ace with two cards under six is **a good start**."
        return (
            "You have three low cards, but **not one of the good starts**, which can win high too."
        )
    if high.category == Category.ONE_PAIR and high.ranks[0] >= 11:
        return "A big pair is **a fair start**, but it's playing for half whenever a low comes in."
    return "This **isn't a good start**. Look for three small cards that can also make a high."


def _part_won(pot: DividedPot, name: str) -> str:
    """`the side pot`, `the low half of the main pot` or `a share of the main pot`."""
    ours = [half for half in pot.halves if name in half.winners]
    if any(half.is_tied for half in ours):
        return f"a share of {the_pot(pot.name)}"
    if len(ours) == len(pot.halves):
        return the_pot(pot.name)
    return f"the {ours[0].side} half of {the_pot(pot.name)}"


def how_it_went(result: Settlement, name: str) -> str:
    """A headline that tells this player what they won or lost."""
    (seat,) = (seat for seat in result.showdown.seats if seat.name == name)
    won, change = result.awards[name], result.net[name]
    net = signed(change) if change else "you break even"
    if seat.folded:
        return f"You folded: {net}"
    if not won:
        winners = [other for other, chips in result.awards.items() if chips]
        if len(winners) == 1 and result.highs:
            return f"{does(winners, 'scoop')}: you're down {money(-change)}"
        return f"Not this time: {net}"
    if won == result.total:
        return f"You scoop! {net}" if result.highs else f"You win! {net}"
    if result.has_side_pots:
        pots = [pot for pot in result.pots_as_awarded if any(name in h.winners for h in pot.halves)]
        return f"You win {listed(_part_won(pot, name) for pot in pots)}: {net}"
    (pot,) = result.pots
    half, *other = (half for half in pot.halves if name in half.winners)
    if other:
        return f"You win a share of both halves: {net}"
    if not pot.low:
        return f"A tie: {net}"
    if half.is_tied:
        how = "Quartered" if len(half.winners) == 2 else f"A tie for {half.side}"
        return f"{how}: you put in {money(won - change)} and got {money(won)} back"
    return f"You win the {half.side} half: {net}"

"""A hand in play, in words: each street, each action, and why it is this player's turn."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from stud8lib.coach.explain import deciding_place
from stud8lib.game.cards import HIDDEN, RANK_NAMES
from stud8lib.game.chips import Amount, money
from stud8lib.game.deal import Hand
from stud8lib.game.hands import high_of
from stud8lib.game.order import best_boards, break_tie
from stud8lib.game.pots import uncalled
from stud8lib.game.words import STREETS, YOU, capital, does, named, whose


def as_you(hand: Hand, name: str) -> Hand:
    """The hand with this player called You, so that whatever is said of it is said to them."""

    def called(player: str) -> str:
        return YOU if player == name else player

    def by_player(chips: Mapping[str, Amount]) -> dict[str, Amount]:
        return {called(player): amount for player, amount in chips.items()}

    betting = replace(
        hand.betting,
        stacks=by_player(hand.betting.stacks),
        wagers=by_player(hand.betting.wagers),
        acted_at=by_player(hand.betting.acted_at),
        waiting=tuple(map(called, hand.betting.waiting)),
        forced=hand.betting.forced and called(hand.betting.forced),
    )
    seats = tuple(replace(seat, name=called(seat.name)) for seat in hand.seats)
    log = tuple(replace(action, player=called(action.player)) for action in hand.log)
    return replace(hand, seats=seats, log=log, leader=called(hand.leader), betting=betting)


class Beat(NamedTuple):
    """One moment of a hand: an action, a street's cards coming out, or the end of the betting.

    `street` is the one on show, since a round's last action is seen before the next cards are.
    """

    hand: Hand
    street: int
    kind: Literal["action", "street", "end"]
    player: str | None = None  # whose seat to look at

    @property
    def is_action(self) -> bool:
        return self.kind == "action"

    def sentence(self, reader: str = "") -> str:
        """What has just happened, as it's said to the player called `reader` or to an onlooker."""
        hand = as_you(self.hand, reader)
        if self.kind == "action":
            return f"{hand.log[-1]}."
        return _street_dealt(hand, self.street) if self.kind == "street" else _betting_over(hand)


def _street_dealt(hand: Hand, street: int) -> str:
    said = f"{capital(STREETS[street])} street."
    if street == 7 and hand.community:
        said += f" The deck is short, so the {hand.community.label} is everyone's."
    if street < hand.street or not hand.to_act:
        return f"{said} There's no more betting, because too few players have chips."
    return f"{said} {why_turn(hand)}"


def _betting_over(hand: Hand) -> str:
    left, pot = list(hand.boards), money(hand.pot - sum(uncalled(hand.seats).values()))
    if len(left) == 1:
        return f"Everyone else has folded, so {does(left, 'win', opens=False)} the pot of {pot}."
    return f"The betting is over. {does(left, 'go')} to the showdown, for {pot}."


def beats(states: Iterable[Hand]) -> list[Beat]:
    """`states` are the hand as it was dealt, and after each action."""
    told: list[Beat] = []
    for hand in states:
        dealt = told[-1].street if told else 2
        if told:
            told.append(Beat(hand, hand.log[-1].street, "action", hand.log[-1].player))
        for street in range(dealt + 1, hand.street + 1):
            told.append(
                Beat(hand, street, "street", hand.to_act if street == hand.street else None)
            )
        if not hand.to_act:
            winner = next(iter(hand.boards)) if len(hand.boards) == 1 else None
            told.append(Beat(hand, hand.street, "end", winner))
    return told


def why_turn(hand: Hand) -> str:
    if not hand.to_act:
        return "The hand is over."
    if not hand.opening:
        return f"Play goes clockwise from {named(hand.log[-1].player)} to {named(hand.to_act)}."
    reason = why_leader(hand)
    if hand.leader != hand.to_act:
        all_in = f"{does(hand.leader, 'be')} all-in"
        reason += f" {all_in}, so the turn goes clockwise to {named(hand.to_act)}."
    return reason


def why_leader(hand: Hand) -> str:
    if any(HIDDEN in board for board in hand.boards.values()):
        unknown = "Some up cards are unknown, so we can't check that."
        return f"The record has {named(hand.leader)} first. {unknown}"
    if hand.street == 3:
        return _why_low_card(hand)
    tied = best_boards(hand.lead_boards)
    reason = _why_tie_is_broken(hand, tied) if len(tied) > 1 else _why_best_board(hand)
    if hand.community:
        counts = "counts" if hand.house.community_leads else "doesn't count"
        return f"{reason} In this house the community card {counts} for the lead."
    if hand.street == 7:
        return f"{reason} The last card is dealt down, so it doesn't count."
    return reason


def _why_low_card(hand: Hand) -> str:
    door = hand.boards[hand.leader][0]
    reason = f"{does(hand.leader, 'have')} the lowest card showing, the {door.label}."
    if sum(board[0].rank == door.rank for board in hand.boards.values()) > 1:
        reason += " Suits break the tie: clubs are lowest, then diamonds, hearts and spades."
    return reason


def _why_tie_is_broken(hand: Hand, tied: list[str]) -> str:
    first, boards = hand.leader, hand.lead_boards
    if first != break_tie(boards, tied, hand.house):
        rule = f"The record has {named(first)} first"
    elif hand.house.tied_boards == "suit":
        rule = (
            f"{does(first, 'have')} the highest card by suit, the {max(hand.boards[first]).label}"
        )
    else:
        rule = f"{does(first, 'be')} first clockwise from the dealer"
    return f"{does(tied, 'tie')} for the best board with {high_of(boards[first])}. {rule}."


def _why_best_board(hand: Hand) -> str:
    top, second, *_ = sorted(map(high_of, hand.lead_boards.values()), reverse=True)
    reason = f"{does(hand.leader, 'have')} the best hand showing, {top}"
    place = deciding_place(top, second)
    if str(second) == str(top) and place is not None:
        mine, theirs = RANK_NAMES[top.ranks[place]], RANK_NAMES[second.ranks[place]]
        reason += f", and the {mine} kicker beats the {theirs}"
    return f"{reason}."


def why_not_leader(hand: Hand, name: str) -> str:
    """Why this player's up cards aren't the ones that lead, without saying whose are."""
    if hand.street == 3:
        return f"{whose(name, opens=True)} {hand.boards[name][0].label} isn't the lowest card."
    board = high_of(hand.lead_boards[name])
    rank = "only ties for" if name in best_boards(hand.lead_boards) else "isn't"
    return f"{does(name, 'show')} {board}, which {rank} the highest."
